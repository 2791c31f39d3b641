//! Picks the fastest engine for each puzzle.

use super::backtrack::{Backtracker, Order};
use super::{Limits, OnSolution, Outcome, Solver};
use crate::puzzle::Puzzle;

/// Not built yet: it backtracks.
#[derive(Default)]
pub(super) struct Auto {}

impl Solver for Auto {
    fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome {
        Backtracker::new(Order::FewestCandidates).search(puzzle, limits, on_solution)
    }
}
