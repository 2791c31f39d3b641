//! Clues that a puzzle could do without, one at a time, and keep just the solutions that it has.

use super::contradiction::SumCoverage;
use super::probe::{Probe, with_sums, without_constraint};
use super::repair::{reach, sums};
use crate::model::{Cell, Puzzle};
use crate::solver::{End, Goal, Status};

/// The puzzle must have one solution.
pub(super) fn redundant_givens(puzzle: &Puzzle, probe: &mut Probe) -> Option<Vec<Cell>> {
    let cells: Vec<Cell> = puzzle.givens().filled().map(|(cell, _)| cell).collect();
    let reduced: Vec<Puzzle> = cells.iter().map(|&cell| puzzle.with_digit(cell, None)).collect();
    let statuses = probe.statuses(&reduced)?;
    Some(
        cells.into_iter().zip(statuses).filter(|&(_, status)| status == Status::Unique).map(|(cell, _)| cell).collect(),
    )
}

/// The cages whose sum follows from the rest. `solutions` is their number, where that is known.
pub(super) fn redundant_sums(puzzle: &Puzzle, solutions: Option<u64>, probe: &mut Probe) -> Vec<usize> {
    // Sums that cover the grid make up its total, so each follows from the others.
    let is_covered = SumCoverage::of(puzzle).shortfall().is_some();
    let mut is_implied = |cage: usize, own: u32| match solutions {
        _ if probe.is_over() => false,
        Some(solutions) => has_no_more(&with_sums(puzzle, &[(cage, None)]), solutions, probe),
        None => reach(puzzle, cage).filter(|&sum| sum != own).all(|sum| {
            let status = probe.attempt(&with_sums(puzzle, &[(cage, Some(sum))]), Goal::FirstSolution).status;
            if status == Status::Interrupted {
                probe.give_up();
            }
            status == Status::NoSolution
        }),
    };
    sums(puzzle).filter(|&(cage, sum)| is_covered || is_implied(cage, sum)).map(|(cage, _)| cage).collect()
}

/// The constraints that follow from the rest, in a puzzle with this many solutions.
pub(super) fn redundant_constraints(puzzle: &Puzzle, solutions: u64, probe: &mut Probe) -> Vec<usize> {
    let constraints = puzzle.constraints().len();
    let is_implied = |&number: &usize| {
        if probe.is_over() {
            return false;
        }
        let without = without_constraint(puzzle, number);
        // A mark that another constraint depends on cannot go alone.
        without.constraints().len() + 1 == constraints && has_no_more(&without, solutions, probe)
    };
    (0..constraints).filter(is_implied).collect()
}

fn has_no_more(looser: &Puzzle, solutions: u64, probe: &mut Probe) -> bool {
    let count = probe.count(looser, solutions + 1);
    count.end == End::Exhausted && count.solutions == solutions
}
