//! Box ordering, where "box" means a cage. A small cage has few combinations, so a wrong digit in it fails early.

use super::search::{Backtracker, in_order};
use crate::model::{Cell, Puzzle};
use crate::solver::interface::Solver;
use crate::solver::limits::Limits;
use crate::solver::outcome::{OnSolution, Outcome};

/// Fills the blanks cage by cage, smallest cage first, and then the uncaged ones.
#[derive(Default)]
pub(crate) struct BoxOrdering(Backtracker);

impl Solver for BoxOrdering {
    fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome {
        let mut blanks = puzzle.givens().blanks();
        blanks.sort_by_key(|&cell| smallest_cage(puzzle, puzzle.geometry().cell(cell)));
        self.0.search(puzzle, blanks, in_order, limits, on_solution)
    }

    fn effort(&self) -> Option<Vec<u64>> {
        Some(self.0.effort())
    }
}

/// The size and number of a cell's cage or, failing that, of its smallest constraint.
fn smallest_cage(puzzle: &Puzzle, cell: Cell) -> (usize, usize) {
    if let Some(cage) = puzzle.cage_of(cell) {
        return (puzzle.cages()[cage].cells().len(), cage);
    }
    let numbered = puzzle.constraints().iter().zip(puzzle.cages().len()..);
    let holding = numbered.filter(|(constraint, _)| constraint.cells().contains(&cell));
    holding.map(|(constraint, number)| (constraint.cells().len(), number)).min().unwrap_or((usize::MAX, 0))
}
