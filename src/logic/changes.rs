//! Where candidates have changed, so that a search need not look again where it has found nothing.

use std::cell::RefCell;
use std::ops::BitOrAssign;

use crate::model::{CellIndex, DigitSet, HouseIndex};

/// A bit for each of some cells. Far cells share a bit, so two of these can only show that they have no cell in common.
pub type CellMarks = u64;

#[inline]
pub fn cell_mark(cell: CellIndex) -> CellMarks {
    1 << (cell % CellMarks::BITS as usize)
}

/// The houses and the cells in which a candidate has changed, and the digits of those candidates.
#[derive(Clone, Copy)]
pub struct Changes {
    /// A bit for each house.
    pub houses: u128,
    pub cells: CellMarks,
    pub digits: DigitSet,
}

impl Changes {
    pub const NONE: Self = Self { houses: 0, cells: 0, digits: DigitSet::EMPTY };

    /// Every house and every digit of a grid.
    pub fn all(houses: usize, size: usize) -> Self {
        Self { houses: u128::MAX >> (u128::BITS as usize - houses), cells: CellMarks::MAX, digits: DigitSet::all(size) }
    }

    #[inline]
    pub fn has_house(self, house: HouseIndex) -> bool {
        self.houses >> house & 1 == 1
    }
}

impl BitOrAssign for Changes {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.houses |= other.houses;
        self.cells |= other.cells;
        self.digits |= other.digits;
    }
}

/// For each rung of the ladder that has found nothing, what has changed since.
#[derive(Default)]
pub struct SearchHistory(RefCell<Vec<Changes>>);

impl SearchHistory {
    pub fn add(&mut self, changes: Changes) {
        self.0.get_mut().iter_mut().for_each(|since| *since |= changes);
    }

    /// `None` if the rung has yet to come up empty.
    pub fn since_searched(&self, rung: usize) -> Option<Changes> {
        self.0.borrow().get(rung).copied()
    }

    /// Every earlier rung has found nothing before.
    pub fn found_nothing(&self, rung: usize) {
        let mut rungs = self.0.borrow_mut();
        match rungs.get_mut(rung) {
            Some(since) => *since = Changes::NONE,
            None => rungs.push(Changes::NONE),
        }
    }
}
