//! The settings change the speed of a search and never its solutions.

use std::num::NonZeroUsize;

use proptest::prelude::*;

use super::{Propagate, Tuning};
use crate::testing::planted::{Planted, solutions};
use crate::{End, Limits, Puzzle, Solver, Strategy};

const MOST: usize = 300;

fn tuned(tuning: Tuning) -> Propagate {
    Propagate { tuning, ..Propagate::default() }
}

/// Restarts at the first conflict, and calls in threads at the first guess.
fn eager() -> Tuning {
    Tuning { first_conflict_limit: 1, sequential_guesses: 0, ..Tuning::default() }
}

proptest! {
    #![proptest_config(crate::testing::seeded(250))]

    #[test]
    fn derived_sums_and_restarts_keep_the_solutions(seed: u64) {
        let plant = if seed % 2 == 0 { Planted::new } else { Planted::with_kind };
        let Planted { puzzle, grid } = plant(seed, 1..=8);
        let expected = solutions(&mut *Strategy::Dlx.solver(), &puzzle, MOST);
        prop_assert!(expected.len() == MOST || expected.contains(grid.digits()) == puzzle.verify(&grid).is_ok());
        for derives_sums in [false, true] {
            for tuning in [Tuning::default(), eager()] {
                let found = solutions(&mut tuned(Tuning { derives_sums, ..tuning }), &puzzle, MOST);
                prop_assert_eq!(found.len(), expected.len());
                prop_assert!(found.len() == MOST || found == expected);
            }
        }
    }

    #[test]
    fn threads_count_each_solution_once(seed: u64, threads in 2..=4usize) {
        let Planted { puzzle, .. } = Planted::new(seed, 4..=8);
        let expected = Strategy::Dlx.solver().count(&puzzle, Some(MOST as u64), &Limits::default());
        let limits = Limits::default().with_threads(NonZeroUsize::new(threads).unwrap());
        let count = tuned(eager()).count(&puzzle, Some(MOST as u64), &limits);
        prop_assert_eq!((count.solutions, count.end), (expected.solutions, expected.end));
    }
}

#[test]
fn derived_sums_spare_an_everyday_killer_its_guesses() {
    let puzzle: Puzzle = include_str!("../../../puzzles/killer.json").parse().unwrap();
    let count =
        |derives_sums| tuned(Tuning { derives_sums, ..Tuning::default() }).count(&puzzle, None, &Limits::default());
    let (with, without) = (count(true), count(false));
    assert_eq!((with.solutions, with.end, with.guesses), (1, End::Exhausted, 0));
    assert_eq!((without.solutions, without.end), (1, End::Exhausted));
    assert!(without.guesses > 0);
}
