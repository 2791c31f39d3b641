//! A cell or a cage, seen as a choice among sets of digits.

use crate::logic::board::{PencilGrid, is_pair};
use crate::logic::deduction::Reason;
use crate::logic::notation;
use crate::logic::state::{CageKinds, State};
use crate::logic::sums::KnownSum;
use crate::logic::wording::one_of;
use crate::model::{CellIndex, DigitSet};

pub enum CellOrCage<'a> {
    Cell(CellIndex),
    Sum(&'a KnownSum),
}

impl<'a> CellOrCage<'a> {
    /// The blank cells, then the sums.
    pub fn all(state: &'a State, kinds: CageKinds) -> Vec<Self> {
        let cells = state.board.cells().filter(|&cell| state.board.digit(cell).is_none());
        cells.map(Self::Cell).chain(state.cage_like_sums(kinds).map(Self::Sum)).collect()
    }

    pub fn cells(&self) -> &[CellIndex] {
        match self {
            Self::Cell(cell) => std::slice::from_ref(cell),
            Self::Sum(sum) => &sum.cells,
        }
    }

    /// Whether it cannot be filled without these digits.
    pub fn needs_one_of(&self, board: &PencilGrid, digits: DigitSet) -> bool {
        match self {
            Self::Cell(cell) => board.candidates(*cell).is_subset_of(digits),
            Self::Sum(sum) => sum.fit(board).combinations.iter().all(|set| set.intersects(digits)),
        }
    }

    /// Each two of its candidates of which it [needs one](Self::needs_one_of).
    pub fn needed_pairs(&self, board: &PencilGrid) -> Vec<DigitSet> {
        let digits = self.cells().iter().fold(DigitSet::EMPTY, |digits, &cell| digits | board.candidates(cell));
        let Self::Sum(sum) = self else { return Vec::from_iter(is_pair(digits.0).then_some(digits)) };
        let mut pairs = Vec::new();
        for lower in digits.iter() {
            // The other digit is in every combination that lacks this one.
            let narrow = |left: DigitSet, &set: &DigitSet| if set.contains(lower) { left } else { left & set };
            let higher = sum.fit(board).combinations.iter().fold(digits - DigitSet::all(lower.into()), narrow);
            higher.iter().for_each(|higher| pairs.push(DigitSet::of(lower) | DigitSet::of(higher)));
        }
        pairs
    }

    /// Says what it can hold.
    pub fn options(&self, board: &PencilGrid) -> Reason {
        match *self {
            Self::Cell(cell) => {
                let (name, digits) = (board.cell_name(cell), board.candidates(cell));
                let reason = Reason::new(format!("{name} is {}", one_of(digits)), [cell]).using_cells(board, [cell]);
                reason.in_brief(format!("{name} = {}", notation::sets(&[digits])))
            }
            Self::Sum(sum) => Reason { spoiler_free: None, ..sum.options(board) },
        }
    }
}
