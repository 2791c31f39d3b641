//! Minimum remaining values: forced cells are filled, and dead ends found, before anything is guessed.

use std::ops::ControlFlow;

use super::board::Board;
use super::search::Backtracker;
use crate::model::{CellIndex, Puzzle};
use crate::solver::interface::Solver;
use crate::solver::limits::{Limits, Watch};
use crate::solver::outcome::{End, OnSolution, Outcome};

/// Fills the blank with the fewest candidates.
#[derive(Default)]
pub(crate) struct Mrv(Backtracker);

impl Solver for Mrv {
    fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome {
        self.0.search(puzzle, puzzle.givens().blanks(), fewest_candidates, limits, on_solution)
    }

    fn effort(&self) -> Option<Vec<u64>> {
        Some(self.0.effort())
    }
}

fn fewest_candidates(board: &Board, blanks: &[CellIndex], watch: &Watch) -> ControlFlow<End, usize> {
    let (mut best, mut fewest) = (0, usize::MAX);
    for (place, &cell) in blanks.iter().enumerate() {
        board.check_time(watch)?;
        match board.candidates(cell).len() {
            0 | 1 => return ControlFlow::Continue(place),
            count if count < fewest => (best, fewest) = (place, count),
            _ => {}
        }
    }
    ControlFlow::Continue(best)
}
