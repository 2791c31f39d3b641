//! The candidates that follow at a glance from the digits on a board.

use super::board::PencilGrid;
use super::clues::Clues;
use super::sums::KnownSum;
use crate::{Cell, DigitSet, Geometry, Grid, Limits, Puzzle};

/// What the placed digits leave for each cell and cage, by the filters that hints use.
///
/// It never looks at the solution, so the digits may be wrong. A cell or a cage that the puzzle lacks has no digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AutoNotes {
    geometry: Geometry,
    unseen: Vec<DigitSet>,
    candidates: Vec<DigitSet>,
    combinations: Vec<Vec<DigitSet>>,
}

impl AutoNotes {
    /// `digits` has the givens too; a grid of another size counts as the givens alone. Constraints that the `limits` leave
    /// no time for rule nothing out.
    pub fn new(puzzle: &Puzzle, digits: &Grid, limits: &Limits) -> Self {
        let digits = if digits.size() == puzzle.size() { digits } else { puzzle.givens() };
        let watch = limits.watch();
        let clues = Clues::new(puzzle, &watch).unwrap_or_else(|_| Clues::of_cages(puzzle));
        let board = PencilGrid::new(puzzle, clues, digits, watch);
        let unseen = board.candidate_table().to_vec();
        let mut candidates = unseen.clone();
        let mut fit_cage = |cage| {
            let sum = KnownSum::of_cage(&board, cage)?;
            let fit = sum.fit(&board);
            sum.cells.iter().zip(&fit.usable).for_each(|(&cell, &usable)| candidates[cell] = usable);
            Some(fit.combinations.clone())
        };
        let combinations = (0..board.cages.len()).map(|cage| fit_cage(cage).unwrap_or_default()).collect();
        for &(cell, allowed) in board.clues.limits.iter().flat_map(|limit| &limit.allowed) {
            candidates[cell] &= allowed;
        }
        for clue in &board.clues.primitives {
            let usable = clue.usable(&board, &clue.possible(&board));
            clue.cells.iter().zip(usable).for_each(|(&cell, usable)| candidates[cell] &= usable);
        }
        Self { geometry: puzzle.geometry(), unseen, candidates, combinations }
    }

    /// The digits that a blank cell sees in no other cell.
    pub fn unseen(&self, cell: Cell) -> DigitSet {
        self.look_up(&self.unseen, cell)
    }

    /// Those of them that also fit its cage's sum and each of its other clues.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.look_up(&self.candidates, cell)
    }

    /// The sets of digits that can still fill the blanks of a cage with a sum.
    pub fn combinations(&self, cage: usize) -> &[DigitSet] {
        self.combinations.get(cage).map_or(&[], Vec::as_slice)
    }

    fn look_up(&self, table: &[DigitSet], cell: Cell) -> DigitSet {
        if self.geometry.contains(cell) { table[self.geometry.index(cell)] } else { DigitSet::EMPTY }
    }
}
