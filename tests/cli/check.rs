//! `check`.

use serde_json::{Value, json};

use crate::common::sumoku;
use crate::{CLASH, KILLER, SUDOKU, SUDOKU_SOLVED, TWO_SOLUTIONS, lines, program};

fn diagnosis(input: &str) -> String {
    sumoku(&["check", "--format", "grid"], input).stdout
}

#[test]
fn lines_give_only_the_verdict_and_a_summary() {
    let run = sumoku(&["check"], lines(&[SUDOKU, TWO_SOLUTIONS, CLASH, SUDOKU, SUDOKU]));
    assert_eq!(run.stdout, lines(&["unique", "multiple", "none", "unique", "unique"]));
    run.ends_with(1, "5 puzzles: 3 unique, 1 multiple, 1 none");
    assert_eq!(sumoku(&["check"], KILLER).status, 0);
}

#[test]
fn a_mistyped_sum_is_named() {
    let mistyped = KILLER.replace("f=11", "f=17");
    let text = diagnosis(&mistyped);
    assert!(text.contains("the sums total 411, not 405") && text.contains("r2c2 is probably 11, not 17"), "{text}");
    let record = &sumoku(&["check", "--format", "json"], &mistyped).records()[0];
    assert_eq!(record["repairs"][0], json!({"kind": "sum", "cage": 5, "cell": "r2c2", "sum": 11, "unique": true}));
}

#[test]
fn a_mistyped_sum_and_a_misplaced_cell_are_both_named() {
    let text = diagnosis(&KILLER.replace("aabbcccdd", "aabbbccdd").replace("y=8", "y=9"));
    assert!(text.contains("r7c1 may be 8, not 9") && text.contains("r1c5 may be in the 10 cage at r1c6"), "{text}");
}

#[test]
fn an_ambiguous_puzzle_shows_its_open_cells() {
    let text = diagnosis(TWO_SOLUTIONS);
    assert!(text.contains("2 solutions, which differ in 4 cells") && text.matches("1 3").count() == 4, "{text}");
    let record = &sumoku(&["check", "--format", "json", TWO_SOLUTIONS], "").records()[0];
    assert_eq!(record["open_cells"][1], json!({"cell": "r1c3", "digits": [1, 3]}));
    assert_eq!(record["suggested_givens"].as_array().map(Vec::len), Some(1));
}

#[test]
fn only_a_puzzle_without_cages_is_called_irreducible_or_not() {
    let record = |input| sumoku(&["check", "--format", "json"], input).records().remove(0);
    assert_eq!(record(SUDOKU_SOLVED)["irreducible"], false);
    assert_eq!(record(KILLER).get("irreducible"), None);
}

#[test]
fn stated_solutions_are_verified() {
    let wrong: String = SUDOKU_SOLVED.chars().rev().collect();
    let table = |solution: &str| format!("quizzes,solutions\n{SUDOKU},{SUDOKU_SOLVED}\n{SUDOKU},{solution}\n");
    assert_eq!(sumoku(&["check"], table(SUDOKU_SOLVED)).status, 0);
    sumoku(&["check"], table(&wrong)).ends_with(1, "stdin:3: the stated solution is wrong");
    let keyed = json!({"N": 9, "givens": SUDOKU, "solution": wrong}).to_string();
    let run = sumoku(&["check", "--format", "json"], keyed);
    assert_eq!((&run.records()[0]["stated_solution"], run.status), (&json!("wrong"), 1));
}

#[test]
fn a_letter_ties_the_parts_of_a_cage_in_the_drawing() {
    let text = diagnosis("size: 4\n7: r1c1 r3c3\n");
    assert!(text.contains("┏7a━") && text.contains("a━━━━"), "{text}");
    assert_eq!(text.lines().filter(|line| line.contains("a━")).count(), 2, "{text}");
}

#[test]
fn the_advice_for_an_ambiguous_puzzle_recalls_the_flags_that_it_depends_on() {
    let text = sumoku(&["check", "--format", "grid", "--rules", "latin", TWO_SOLUTIONS], "").stdout;
    assert!(text.contains("with the same input flags") && !diagnosis(TWO_SOLUTIONS).contains("flags"), "{text}");
}

#[test]
fn a_setter_is_offered_splits() {
    let draft = "aabb\ncdde\ncffe\ngghh\na=3 b=7 c=5 d=5 e=5 f=5 g=7 h=3\n";
    let record = &sumoku(&["check", "--setter", "--format", "json"], draft).records()[0];
    assert_eq!(record["suggested_splits"][0], json!({"cage": 0, "cells": ["r1c1"], "sum": 1}));
    assert_eq!(record["redundant_cages"], json!([0, 1, 2, 3, 4, 5, 6, 7]));
    assert_eq!(sumoku(&["check", "--format", "json"], draft).records()[0].get("suggested_splits"), None);
}

#[test]
fn no_given_is_advised_for_a_puzzle_with_rules_in_prose() {
    let puzzle =
        json!({"size": 4, "ruleset": "Digits a knight's move apart differ.", "grid": vec![vec![json!({}); 4]; 4]});
    let text = sumoku(&["check", "--partial", "--format", "grid"], puzzle.to_string()).stdout;
    assert!(text.contains("not applied") && !text.contains("given"), "{text}");
}

#[test]
fn a_draft_stars_what_leaves_one_solution_and_keeps_its_pencil_marks() {
    let drawn = |text: &str| {
        let output = program(&["check", "--setter", "--format", "grid", text]).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let plain = drawn(TWO_SOLUTIONS);
    assert!(plain.contains("*1*3") && plain.contains("r1c1: 1 leaves 1, 3 leaves 1"), "{plain}");
    let marks = r#"[{"type": "candidates", "cells": ["r1c1"], "digits": [1, 2]}]"#;
    let marked = drawn(&format!(r#"{{"N": 4, "givens": "{TWO_SOLUTIONS}", "constraints": {marks}}}"#));
    assert!(marked.contains(" 1-2°"), "{marked}");
}

#[test]
fn watch_answers_each_save_and_drops_a_stale_search() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let folder = tempfile::tempdir().unwrap();
    let (path, draft) = (folder.path().join("draft.txt"), folder.path().join("saving"));
    let save = |text: &str| {
        std::fs::write(&draft, text).unwrap();
        std::fs::rename(&draft, &path).unwrap();
    };
    save(TWO_SOLUTIONS);
    let mut watch = program(&["check", "--watch", "--setter", "--limit", "1000", "--format", "json", "--threads", "1"]);
    let mut child = watch.arg(&path).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut next_status =
        || serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()["status"].clone();
    let first = next_status();
    // Its diagnosis takes far longer than this pause.
    save(&".".repeat(625));
    std::thread::sleep(std::time::Duration::from_millis(300));
    save(SUDOKU);
    let second = next_status();
    save("1x");
    let third = next_status();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!([first, second, third], ["multiple", "unique", "invalid"]);
}
