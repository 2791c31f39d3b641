//! `convert --given`.

use crate::common::sumoku;
use crate::{TWO_SOLUTIONS, lines};

const AMBIGUOUS_KILLER: &str = include_str!("../../puzzles/killer-several.json");

fn with_givens(givens: &str, puzzle: &str) -> crate::common::Run {
    sumoku(&["convert", "--to", "line", "--given", givens], puzzle)
}

#[test]
fn the_command_that_check_suggests_makes_a_puzzle_unique() {
    let map = sumoku(&["convert", "--to", "killer"], AMBIGUOUS_KILLER).stdout;
    for puzzle in [AMBIGUOUS_KILLER, &map, TWO_SOLUTIONS, "................", r#"{"N": 3}"#] {
        let diagnosis = sumoku(&["check", "--format", "grid"], puzzle).stdout;
        let command = diagnosis.split_once("To make it unique: sumoku ").expect(&diagnosis).1.replace("FILE", "-");
        let settled = sumoku(&command.split_whitespace().collect::<Vec<_>>(), puzzle).stdout;
        let verdict = sumoku(&["check", "--format", "grid"], &settled).stdout;
        assert!(verdict.contains("Exactly one solution") && !verdict.contains("sumoku convert"), "{settled}");
    }
}

#[test]
fn givens_are_added_changed_and_removed() {
    assert_eq!(with_givens("R1C1=3, r1c2 = 1,r4c4=.", TWO_SOLUTIONS).stdout, lines(&["31.4.4.22143432."]));
    assert!(with_givens("r1c2=g", &".".repeat(256)).stdout.starts_with(".G."));
    let lettered =
        sumoku(&["convert", "--to", "line", "--symbols", "wxyz", "--given", "r1c1=y", ".x.............."], "");
    assert_eq!(lettered.stdout, lines(&["32.............."]));
}

#[test]
fn a_given_that_does_not_fit_is_refused() {
    for (given, message) in [("r5c1=1", "no cell `r5c1`"), ("r1c1=5", "no digit `5`"), ("r1c1", "as r2c8=4")] {
        let run = with_givens(given, TWO_SOLUTIONS);
        run.ends_with(2, message);
        // Without `=` the command line itself is wrong, and no puzzle is read.
        assert_eq!(run.stdout, if given.contains('=') { "invalid\n" } else { "" });
    }
}
