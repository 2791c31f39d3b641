//! No command answers a puzzle that may not be the one given.

use serde_json::{Value, json};
use sumoku::format::{self, Format};
use sumoku::{Puzzle, PuzzleKind};

use crate::common::sumoku;
use crate::{CLASH, SUDOKU, SUDOKU_SOLVED, TWO_SOLUTIONS, lines};

const ONE_SOLUTION: &str = "12.4.4.221434321";

const COMMANDS: &[&[&str]] = &[
    &["solve"],
    &["solve", "--first"],
    &["solve", "--all"],
    &["solve", "--strategy", "mrv"],
    &["count"],
    &["check"],
    &["grade"],
    &["explain"],
    &["hint"],
    &["minimize"],
    &["shuffle"],
    &["convert", "--to", "line"],
    &["bench", "--strategy", "mrv", "-"],
];

/// The puzzle with each kind of thing that may be a rule, and the words that name it.
fn with_possible_rules(givens: &str) -> [(String, &'static str); 5] {
    let with = |key: &str, value: Value| json!({"N": 4, "givens": givens, key: value}).to_string();
    [
        (with("notes", json!("Corners are odd.")), "Corners are odd."),
        (with("label", json!("Anti-knight Sudoku")), "antiknight"),
        (with("rule", json!("no touching")), "no touching"),
        (with("kind", json!("windoku")), "windoku"),
        (with("dots", json!([[0, 1]])), "dots"),
    ]
}

#[test]
fn every_command_refuses_unless_one_solution_is_left() {
    let [(prose, words), ..] = with_possible_rules(TWO_SOLUTIONS);
    for command in COMMANDS {
        let run = sumoku(&[command, &["--quiet"][..]].concat(), &prose);
        run.ends_with(2, words);
        run.ends_with(2, "--partial");
    }
}

#[test]
fn an_id_in_json_that_states_its_rules_is_no_title() {
    let cages = json!([[{"x": 0, "y": 0}]]);
    let killer = |label| json!({"N": 4, "rules": "killer", "boxes": cages, "sums": [1], "label": label}).to_string();
    assert_eq!(sumoku(&["count"], killer("parity-case-7")).stdout, "72\n");
    sumoku(&["count"], killer("Parity Killer")).ends_with(2, "parity");
    sumoku(&["convert", "--to", "json"], "title: Parity\nsize: 4\n3: r1c1 r1c2\n").ends_with(2, "parity");
}

#[test]
fn each_kind_of_possible_rule_is_named() {
    for (text, words) in [TWO_SOLUTIONS, CLASH].into_iter().flat_map(with_possible_rules) {
        let run = sumoku(&["solve"], &text);
        run.ends_with(2, words);
        assert_eq!(run.stdout, "invalid\n");
        assert!(text.parse::<Puzzle>().unwrap_err().cause().contains(words));
    }
    for (text, _) in with_possible_rules(ONE_SOLUTION) {
        assert_eq!(sumoku(&["solve"], &text).stdout, "1234341221434321\n");
        assert_eq!(sumoku(&["solve", "--first", "--format", "json"], &text).records()[0]["status"], "solved");
    }
}

#[test]
fn partial_answers_as_read_and_says_so() {
    for (text, words) in with_possible_rules(TWO_SOLUTIONS) {
        let run = sumoku(&["count", "--partial"], &text);
        run.ends_with(0, words);
        assert_eq!(run.stdout, "2\n");
    }
}

#[test]
fn ordinary_titles_and_keys_are_no_rule() {
    let text = json!({"N": 4, "givens": TWO_SOLUTIONS, "label": "Sunday Sudoku 12", "id": 7, "source": "The Times"});
    assert_eq!(sumoku(&["count"], text.to_string()).stdout, "2\n");
}

#[test]
fn a_classic_line_among_others_passes_the_gate_too() {
    let open = format!("1{}", ".".repeat(80));
    let table =
        lines(&["puzzle,variant", &format!("{SUDOKU},"), &format!("{open},thermo"), &format!("{SUDOKU},thermo")]);
    assert_eq!(sumoku(&["solve", "--first"], table).stdout, lines(&[SUDOKU_SOLVED, "invalid", SUDOKU_SOLVED]));
}

#[test]
fn convert_needs_no_gate_for_text_that_it_carries_over() {
    let [notes, label, key, ..] = with_possible_rules(TWO_SOLUTIONS);
    assert!(sumoku(&["convert", "--to", "json"], notes.0).stdout.contains("Corners are odd."));
    assert!(sumoku(&["convert", "--to", "json"], label.0).stdout.contains("Anti-knight"));
    sumoku(&["convert", "--to", "json"], key.0).ends_with(2, key.1);
}

/// The puzzle as SumoKuBot would write it.
fn without_rules(puzzle: &str) -> Value {
    let json = format::write(&puzzle.parse().unwrap(), Format::Json).unwrap();
    let mut object: Value = serde_json::from_str(&json).unwrap();
    object.as_object_mut().unwrap().remove("rules");
    object
}

#[test]
fn the_library_reads_a_sumoku_without_rules_as_the_binary_does() {
    let text = without_rules(include_str!("../../puzzles/sumoku.json")).to_string();
    assert_eq!(text.parse::<Puzzle>().unwrap().kind(), PuzzleKind::Sumoku);
    assert_eq!(sumoku(&["solve", "--format", "json"], text).records()[0]["rules"], "sumoku");
}

#[test]
fn a_killer_with_two_sums_swapped_is_never_read_as_a_sumoku() {
    let mut refused = 0;
    // Swapping its last two sums puts two 1s in a block, which a sumoku allows.
    let sparse = r#"{"N":4,"boxes":[[{"x":0,"y":0}],[{"x":1,"y":1}],[{"x":2,"y":2}]],"sums":[1,2,1]}"#;
    for killer in [include_str!("../../puzzles/killer-4x4.json"), include_str!("../../puzzles/killer-6x6.json"), sparse]
    {
        let killer = without_rules(killer);
        let cages = killer["sums"].as_array().unwrap().len();
        for (one, other) in (0..cages).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let mut mistyped = killer.clone();
            mistyped["sums"].as_array_mut().unwrap().swap(one, other);
            match mistyped.to_string().parse::<Puzzle>() {
                Ok(puzzle) => assert_eq!(puzzle.kind(), PuzzleKind::Killer),
                Err(error) => {
                    assert!(error.cause().contains("--rules sumoku or --rules killer"), "{error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 0);
}
