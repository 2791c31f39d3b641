//! The least and the most that a few cells can add up to, where those that see each other must differ.

use crate::logic::board::PencilGrid;
use crate::model::{CellIndex, Digit, DigitSet};

/// The search grows too fast for more cells than this.
const MOST_CELLS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extreme {
    Least,
    Most,
}

impl Extreme {
    pub fn opposite(self) -> Self {
        if self == Self::Least { Self::Most } else { Self::Least }
    }

    pub fn word(self) -> &'static str {
        if self == Self::Least { "least" } else { "most" }
    }

    /// Digits for the `cells`, out of the candidates of every cell in `table`, that have this extreme total.
    ///
    /// `None` if they cannot be filled, or are too many.
    pub fn filling(self, board: &PencilGrid, cells: &[CellIndex], table: &[DigitSet]) -> Option<Vec<Digit>> {
        if cells.len() > MOST_CELLS {
            return None;
        }
        let mut best = None;
        self.extend(board, cells, table, &mut Vec::new(), &mut best);
        best
    }

    fn extend(
        self,
        board: &PencilGrid,
        cells: &[CellIndex],
        table: &[DigitSet],
        chosen: &mut Vec<Digit>,
        best: &mut Option<Vec<Digit>>,
    ) {
        let Some(&cell) = cells.get(chosen.len()) else {
            if best.as_ref().is_none_or(|best| self.prefers(total(chosen), total(best))) {
                *best = Some(chosen.clone());
            }
            return;
        };
        let seen = cells.iter().zip(&*chosen).filter(|&(&other, _)| board.sees(cell, other));
        let mut options = table[cell] - seen.map(|(_, &digit)| digit).collect();
        // Each later cell can push this one at most one digit further from its best.
        for _ in chosen.len()..cells.len() {
            if options.is_empty() {
                break;
            }
            let digit = if self == Self::Least { options.lowest() } else { options.highest() };
            options -= DigitSet::of(digit);
            chosen.push(digit);
            self.extend(board, cells, table, chosen, best);
            chosen.pop();
        }
    }

    /// Whether a total lies further towards this extreme than another.
    pub fn prefers(self, total: i32, other: i32) -> bool {
        if self == Self::Least { total < other } else { total > other }
    }
}

pub fn total(digits: &[Digit]) -> i32 {
    digits.iter().copied().map(i32::from).sum()
}
