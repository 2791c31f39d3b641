//! Quick tests of where a technique can apply at all, each kept until the candidates that it rests on change.
//!
//! Most searches find nothing. A screen shows that for a whole family of techniques at once, and never hides a deduction.

mod chains;
mod placements;
mod sets;
mod tips;

use std::cell::{Cell, OnceCell};

pub use self::chains::ChainVictims;
pub use self::sets::AlmostLockedSet;
use self::tips::WingTips;
use super::board::PencilGrid;
use super::changes::Changes;
use crate::bits::bits;
use crate::model::{CellSet, Digit, DigitSet, HouseIndex};

pub struct Screens {
    /// A bit for each house of which anything is kept.
    screened: Cell<u128>,
    /// For each house.
    has_subset: Vec<OnceCell<bool>>,
    almost_locked: Vec<OnceCell<Vec<AlmostLockedSet>>>,
    /// For each digit.
    strays: Vec<OnceCell<CellSet>>,
    chain_victims: OnceCell<Option<ChainVictims>>,
    wing_tips: OnceCell<Vec<WingTips>>,
}

impl Screens {
    pub fn new(board: &PencilGrid) -> Self {
        Self {
            screened: Cell::new(0),
            has_subset: board.houses().map(|_| OnceCell::new()).collect(),
            almost_locked: board.houses().map(|_| OnceCell::new()).collect(),
            strays: (0..board.size).map(|_| OnceCell::new()).collect(),
            chain_victims: OnceCell::new(),
            wing_tips: OnceCell::new(),
        }
    }

    pub fn forget(&mut self, changes: Changes) {
        let screened = self.screened.replace(self.screened.get() & !changes.houses);
        for house in bits(screened & changes.houses) {
            self.has_subset[house].take();
            self.almost_locked[house].take();
        }
        for digit in bits(changes.digits.0) {
            self.strays[digit].take();
        }
        self.chain_victims.take();
        self.wing_tips.take();
    }

    fn note(&self, house: HouseIndex) -> HouseIndex {
        self.screened.set(self.screened.get() | 1 << house);
        house
    }

    /// Whether a naked or hidden subset of any size removes a candidate from a house.
    #[inline]
    pub fn has_subset(&self, board: &PencilGrid, house: HouseIndex) -> bool {
        *self.has_subset[house].get_or_init(|| sets::has_subset(board, self.note(house)))
    }

    /// Those of two to five cells in a house.
    #[inline]
    pub fn almost_locked_sets(&self, board: &PencilGrid, house: HouseIndex) -> &[AlmostLockedSet] {
        self.almost_locked[house].get_or_init(|| sets::almost_locked(board, self.note(house)))
    }

    /// The only cells from which reasoning about this digit alone can remove it.
    #[inline]
    pub fn strays(&self, board: &PencilGrid, digit: Digit) -> &CellSet {
        self.strays[usize::from(digit - 1)].get_or_init(|| placements::strays(board, digit))
    }

    /// Those of the `digits` that have [strays](Self::strays).
    pub fn with_strays(&self, board: &PencilGrid, digits: DigitSet) -> DigitSet {
        digits.iter().filter(|&digit| !self.strays(board, digit).is_empty()).collect()
    }

    pub fn wing_tips(&self, board: &PencilGrid) -> &[WingTips] {
        self.wing_tips.get_or_init(|| WingTips::all(board))
    }

    /// The only candidates that chains can remove; `None` if there are too many candidates to tell quickly.
    pub fn chain_victims(&self, board: &PencilGrid) -> Option<&ChainVictims> {
        self.chain_victims.get_or_init(|| ChainVictims::new(board)).as_ref()
    }
}

#[cfg(test)]
impl Screens {
    /// Screens that let every search through, as far as they can.
    pub fn open(board: &PencilGrid) -> Self {
        Self {
            has_subset: board.houses().map(|_| true.into()).collect(),
            strays: board.all_digits().iter().map(|digit| board.cells_with(digit).into()).collect(),
            chain_victims: None.into(),
            ..Self::new(board)
        }
    }
}
