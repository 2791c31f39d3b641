//! Traditional backtracking: the baseline that the other strategies are measured against.

use super::search::{Backtracker, in_order};
use crate::model::Puzzle;
use crate::solver::interface::Solver;
use crate::solver::limits::Limits;
use crate::solver::outcome::{OnSolution, Outcome};

/// Fills the blanks in reading order.
#[derive(Default)]
pub(crate) struct Traditional(Backtracker);

impl Solver for Traditional {
    fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome {
        self.0.search(puzzle, puzzle.givens().blanks(), in_order, limits, on_solution)
    }

    fn effort(&self) -> Option<Vec<u64>> {
        Some(self.0.effort())
    }
}
