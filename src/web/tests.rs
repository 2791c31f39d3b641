use serde_json::{Value, json};

use super::wire::sentence;
use super::{Engine, read_picture};
use crate::testing::games::SAVE_VERSION_1;

const KILLER: &str = include_str!("../../puzzles/killer-6x6.json");

/// Makes a request with the fields of `base` too, as the page does.
fn try_call(base: &Value, mut request: Value, file: &str) -> Result<Value, String> {
    for field in ["puzzle", "progress", "save"].into_iter().filter(|&field| base.get(field).is_some()) {
        request.as_object_mut().unwrap().entry(field).or_insert(base[field].clone());
    }
    let reply: Value = serde_json::from_str(&Engine::default().call(&request.to_string(), file.as_bytes())).unwrap();
    reply.get("ok").cloned().ok_or_else(|| reply["error"].as_str().unwrap().to_owned())
}

fn call(base: &Value, request: Value) -> Value {
    try_call(base, request, "").unwrap()
}

fn open(text: &str) -> Result<Value, String> {
    try_call(&Value::Null, json!({"call": "open", "number": 0}), text)
}

fn start(text: &str) -> Value {
    call(&open(text).unwrap()["draft"], json!({"call": "start"}))
}

fn edit(mut draft: Value, edits: impl IntoIterator<Item = Value>) -> Value {
    for mut edit in edits {
        edit["call"] = json!("edit");
        draft = call(&draft, edit);
    }
    draft
}

fn blank(size: usize) -> Value {
    call(&Value::Null, json!({"call": "blank", "size": size}))
}

fn cages(draft: &Value) -> Vec<String> {
    let cages = draft["board"]["cages"].as_array().unwrap();
    itertools::sorted(cages.iter().map(|cage| format!("{}={}", cage["cells"], cage["value"]))).collect()
}

#[test]
fn hints_finish_a_game() {
    let mut game = start(KILLER);
    for _ in 0..500 {
        let Ok(hint) = try_call(&game, json!({"call": "hint"}), "") else { break };
        game = call(&game, json!({"call": "play", "move": "go_to", "progress": hint["outcome"], "seconds": 7}));
    }
    assert_eq!((&game["is_won"], &game["seconds"]), (&json!(true), &json!(7)));
}

#[test]
fn a_move_on_several_cells_is_undone_at_once_and_a_digit_tidies_the_notes() {
    let play = |game: &Value, mut request: Value| {
        request["call"] = json!("play");
        call(game, request)
    };
    let notes = |game: &Value| [0, 1, 2].map(|cell| game["board"]["cells"][cell]["notes"].to_string());
    let noted = play(&start(KILLER), json!({"move": "note", "cells": [0, 1, 2], "digit": 4}));
    assert_eq!(notes(&noted), ["[4]"; 3]);
    let entered = play(&noted, json!({"move": "enter", "cells": [0], "digit": 4}));
    assert_eq!(notes(&entered), ["[]"; 3]);
    let undone = play(&entered, json!({"move": "undo"}));
    assert_eq!(notes(&undone), ["[4]"; 3]);
    assert_eq!(notes(&play(&undone, json!({"move": "note", "cells": [1, 2], "digit": 4}))), ["[4]", "[]", "[]"]);
    assert_eq!(play(&undone, json!({"move": "undo"}))["can_undo"], false);
}

#[test]
fn a_wall_parts_a_cage_and_joins_it_again() {
    let drawn =
        edit(blank(4), [json!({"edit": "cage", "cells": [5, 4, 0]}), json!({"edit": "sum", "cell": 5, "sum": 6})]);
    assert_eq!(cages(&drawn), ["[0,4,5]=6"]);
    let parted = edit(drawn, [json!({"edit": "wall", "cells": [5, 4]})]);
    assert_eq!(cages(&parted), ["[0,4]=6", "[5]=null"]);
    assert_eq!(cages(&edit(parted, [json!({"edit": "wall", "cells": [5, 4]})])), ["[0,4,5]=6"]);
}

#[test]
fn a_sum_that_is_half_typed_can_be_finished() {
    let typed = [1, 99, 17].map(|sum| json!({"edit": "sum", "cell": 0, "sum": sum}));
    let drawn = edit(blank(9), [json!({"edit": "cage", "cells": [0, 1]})].into_iter().chain(typed));
    assert_eq!(cages(&drawn), ["[0,1]=17"]);
}

#[test]
fn the_likeliest_repair_undoes_a_slip() {
    let sound = edit(open(KILLER).unwrap()["draft"].clone(), [json!({"edit": "none"})]);
    let cage = &sound["board"]["cages"][0];
    let slip = json!({"edit": "sum", "cell": cage["cells"][0], "sum": cage["value"].as_u64().unwrap() + 1});
    let verdict = call(&edit(sound.clone(), [slip]), json!({"call": "check"}));
    assert_eq!((&verdict["status"], &verdict["repairs"][0]["puzzle"]), (&json!("none"), &sound["puzzle"]));
}

#[test]
fn a_link_holds_the_whole_puzzle() {
    for text in [KILLER, include_str!("../../puzzles/killer-jigsaw.json"), include_str!("../../puzzles/kenken.json")] {
        let draft = &open(text).unwrap()["draft"];
        let link = format!("https://example.org/play/#{}", call(draft, json!({"call": "link"})).as_str().unwrap());
        assert_eq!(&open(&link).unwrap()["draft"], draft);
    }
}

#[test]
fn what_the_gate_refuses_opens_with_a_warning() {
    let opened = open(r#"{"N": 4, "givens": "1...............", "notes": "Corners are odd."}"#).unwrap();
    let warning = opened["warnings"][0].as_str().unwrap();
    assert!(warning.contains("Corners are odd.") && !warning.contains("--"), "{warning}");
}

#[test]
fn a_save_opens_as_a_game_and_a_damaged_one_says_so() {
    assert_eq!(open(SAVE_VERSION_1).unwrap()["save"], SAVE_VERSION_1);
    assert!(open(&SAVE_VERSION_1.replace("\"played\"", "\"lost\"")).unwrap_err().contains("damaged"));
}

#[test]
fn bad_requests_get_an_error() {
    let game = start(KILLER);
    assert!(try_call(&game, json!({"call": "play", "move": "enter", "cells": [36], "digit": 1}), "").is_err());
    assert!(try_call(&game, json!({"call": "play", "move": "note", "cells": [0], "digit": 99}), "").is_err());
    assert!(try_call(&game, json!({"call": "play", "move": "cross_out", "cage": 99, "digits": [1]}), "").is_err());
    assert!(read_picture(r#"{"confirmed": []}"#, b"\x89PNG").starts_with(r#"{"error":"#));
}

#[test]
fn a_message_loses_its_advice_on_flags() {
    assert_eq!(sentence("it has two readings; --partial takes the first"), "It has two readings.");
    assert_eq!(sentence("r1c1 is a given"), "r1c1 is a given.");
}
