//! The cells that a drawing of a diagnosis points at.

use super::conflict::Clue;
use super::diagnosis::Diagnosis;
use super::repair::Change;
use crate::model::{Cell, Puzzle};

/// With more repairs than this, marking them all would point at nothing.
const MOST_MARKED: usize = 4;

/// Cells to mark, from the faintest mark to the strongest. A cell may be in several lists.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pointers {
    /// Clues that cannot all hold, or givens that could go.
    pub suspects: Vec<Cell>,
    /// Where a change or one more clue would make the puzzle proper.
    pub remedies: Vec<Cell>,
    /// Clues that plainly contradict each other.
    pub faults: Vec<Cell>,
}

impl Diagnosis {
    /// The cells that the likeliest findings are about.
    pub fn pointers(&self) -> Pointers {
        let puzzle = &self.puzzle;
        let pair = self.double_repairs.first();
        // The smallest conflict is the quickest to check, and all of them together cover most of the grid.
        let conflict = self.conflicts.first().filter(|_| pair.is_none());
        let mut suspects: Vec<Cell> = conflict.into_iter().flatten().flat_map(|&clue| cells_of(puzzle, clue)).collect();
        suspects.extend(self.redundant_givens().unwrap_or_default());

        let best = self.repairs.iter().take_while(|repair| repair.is_unique == self.repairs[0].is_unique);
        let changes = best.take(MOST_MARKED).map(|repair| repair.change).chain(pair.into_iter().flatten().copied());
        let mut remedies: Vec<Cell> = changes.flat_map(|change| changed_cells(puzzle, change)).collect();
        remedies.extend(self.cure());

        let faults = self.contradictions.iter().flat_map(|fault| fault.cells()).copied().collect();
        Pointers { suspects, remedies, faults }
    }

    /// A setter would sooner split a cage than give a digit.
    fn cure(&self) -> Vec<Cell> {
        let splits = self.suggested_splits.first().into_iter().chain(&self.combined_splits);
        let cut: Vec<Cell> = splits.flat_map(|split| &split.cells).copied().collect();
        if cut.is_empty() { self.suggested_givens.iter().map(|&(cell, _)| cell).collect() } else { cut }
    }
}

fn cells_of(puzzle: &Puzzle, clue: Clue) -> Vec<Cell> {
    match clue {
        Clue::Given(cell) => vec![cell],
        Clue::Cage(cage) => puzzle.cages()[cage].cells().to_vec(),
        Clue::Constraint(constraint) => puzzle.constraints()[constraint].cells().to_vec(),
    }
}

fn changed_cells(puzzle: &Puzzle, change: Change) -> Vec<Cell> {
    match change {
        Change::Sum { cage, .. } => cells_of(puzzle, Clue::Cage(cage)),
        Change::Swap { cages } => cages.map(|cage| cells_of(puzzle, Clue::Cage(cage))).concat(),
        Change::Move { cell, .. } | Change::Given { cell, .. } => vec![cell],
        Change::Value { constraint, .. } | Change::Operator { constraint, .. } => {
            cells_of(puzzle, Clue::Constraint(constraint))
        }
    }
}
