//! `sumoku convert`.

use crate::common::sumoku;
use crate::puzzles;
use crate::samples::{LINE, MAP, SOLUTION, SUMS, striped_killer};

#[test]
fn a_batch_reads_back_from_each_format() {
    let input = format!("{}\n", "A<<<>>Z<<".repeat(9)).repeat(2);
    for format in ["json", "killer", "ps", "iss", "fpuzzles", "sudokupad"] {
        let run = sumoku(&["convert", "--no-solution", "--to", format], &input);
        assert_eq!((run.status, &*run.stderr), (0, ""));
        assert_eq!(puzzles(&run.stdout), [striped_killer(), striped_killer()], "{format}");
    }
}

#[test]
fn an_export_carries_the_solution_if_there_is_just_one() {
    let export = |flags: &[&str], puzzle: &str| {
        let run = sumoku(&[&["convert", "--to", "fpuzzles"], flags].concat(), puzzle);
        let object: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        let solution =
            object["solution"].as_array().map(|digits| digits.iter().map(ToString::to_string).collect::<String>());
        (run.status, solution, run.stderr.contains("the solution is left out"))
    };
    assert_eq!(export(&[], LINE), (0, Some(SOLUTION.into()), false));
    assert_eq!(export(&["--no-solution"], LINE), (0, None, false));
    assert_eq!(export(&[], &".".repeat(81)), (0, None, true));
}

#[test]
fn a_puzzle_that_does_not_fit_is_refused_and_the_rest_are_written() {
    let run = sumoku(&["convert", "--to", "line"], format!("{MAP}{SUMS}{LINE}"));
    assert_eq!((run.status, run.stdout), (2, format!("invalid\n{LINE}\n")));
    assert!(run.stderr.contains("stdin:1: the line format cannot hold cages"), "{}", run.stderr);
}

#[test]
fn labels_reach_convert_although_solve_ignores_them() {
    let input = format!("name,puzzle,solution\n{}", format!("Ann,{LINE},{SOLUTION}\n").repeat(5));
    assert_eq!(sumoku(&["convert", "--to", "json"], &input).stdout.matches("\"Ann\"").count(), 5);
    assert_eq!(sumoku(&["solve"], &input).stdout, format!("{SOLUTION}\n").repeat(5));
}
