//! A deduction as data.

use super::Technique;
use super::board::Board;
use super::scale::Rating;
use crate::digits::{Digit, DigitSet};
use crate::geometry::{CellIndex, House, HouseIndex};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Candidate {
    pub(super) cell: CellIndex,
    pub(super) digit: Digit,
}

/// Some digits in each of some cells.
pub(super) type Marks = Vec<(CellIndex, DigitSet)>;

/// What a deduction changes.
#[derive(Debug)]
pub(super) enum Effect {
    Place(Candidate),
    Remove(Marks),
}

pub(super) struct Deduction {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) effect: Effect,
    /// Empty when grading.
    pub(super) reason: Reason,
}

/// Why a deduction holds.
#[derive(Default)]
pub(super) struct Reason {
    /// The argument, to be followed by ", so" and the effect.
    pub(super) text: String,
    /// The same without the digit that is placed, where `text` gives it away.
    pub(super) veiled: Option<String>,
    /// Where to look, such as "row 3".
    pub(super) area: String,
    pub(super) area_cells: Vec<CellIndex>,
    /// The area, if it is one house.
    pub(super) house: Option<House>,
    /// The cells that the argument is about.
    pub(super) cells: Vec<CellIndex>,
    /// The argument relies on every earlier removal of these digits from these cells.
    pub(super) premises: Marks,
}

impl Reason {
    pub(super) fn new(text: String, cells: impl IntoIterator<Item = CellIndex>) -> Self {
        Self { text, cells: cells.into_iter().collect(), ..Self::default() }
    }

    pub(super) fn veiled(self, text: String) -> Self {
        Self { veiled: Some(text), ..self }
    }

    pub(super) fn in_area(self, area: String, cells: impl IntoIterator<Item = CellIndex>) -> Self {
        Self { area, area_cells: cells.into_iter().collect(), ..self }
    }

    pub(super) fn in_houses(self, board: &Board, houses: &[HouseIndex]) -> Self {
        let house = if let [house] = *houses { Some(board.house_name(house)) } else { None };
        let cells = houses.iter().flat_map(|&house| board.house(house)).copied();
        Self { house, ..self.in_area(board.house_list(houses), cells) }
    }

    /// Sets the area to the argument's own cells.
    pub(super) fn in_own_cells(self, board: &Board) -> Self {
        let cells = self.cells.clone();
        self.in_area(board.cell_list(cells.iter().copied()), cells)
    }

    /// Notes that the argument relies on what these cells cannot be.
    pub(super) fn using_cells(mut self, board: &Board, cells: impl IntoIterator<Item = CellIndex>) -> Self {
        self.premises.extend(cells.into_iter().map(|cell| (cell, board.all_digits())));
        self
    }

    /// Notes that the argument relies on where these digits cannot go in a house.
    pub(super) fn using_house(mut self, board: &Board, house: HouseIndex, digits: DigitSet) -> Self {
        self.premises.extend(board.house(house).iter().map(|&cell| (cell, digits)));
        self
    }
}
