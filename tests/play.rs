//! What `sumoku play` does before it takes over a terminal. The screens are tested in `src/cli/tui`.
#![cfg(feature = "play")]

mod common;

use common::sumoku;

#[test]
fn a_puzzle_without_a_solution_is_refused_with_its_diagnosis() {
    let run = sumoku(&["play", "11.............."], "");
    assert!(run.status == 1 && run.stderr.contains("row 1 has 1 twice"), "{run:?}");
}

#[test]
fn what_cannot_be_played_is_named() {
    let puzzle = "1234341221434...";
    for (arguments, cause) in [
        (&["play", puzzle][..], "needs a terminal"),
        (&["play", puzzle, "--number", "2"], "there is no puzzle 2"),
        (&["play", "missing.json"], "missing.json"),
    ] {
        let run = sumoku(arguments, "");
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
}
