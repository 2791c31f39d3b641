//! Finds the cells with two candidates that can be the tip of a wing on some body, all at once.

use super::sets::AlmostLockedSet;
use crate::bits::bits;
use crate::logic::board::PencilGrid;
use crate::model::{CellIndex, MAX_SIZE};

/// A bit for each of some tips.
type Tips = u64;

/// Cells with two candidates. Only large grids have more of them than one of these holds.
pub struct WingTips {
    cells: Vec<CellIndex>,
    /// For each cell of the grid.
    reaches: Vec<Reach>,
    in_house: Vec<Tips>,
}

/// What some cells are to the tips' lower digits, and to their higher ones.
#[derive(Clone, Copy, Default)]
struct Reach {
    /// One of the cells has that digit.
    has: [Tips; 2],
    /// One of them has it, and does not see the tip.
    keeps: [Tips; 2],
}

impl Reach {
    #[inline]
    fn with(self, other: Self) -> Self {
        let either = |own: [Tips; 2], other: [Tips; 2]| [own[0] | other[0], own[1] | other[1]];
        Self { has: either(self.has, other.has), keeps: either(self.keeps, other.keeps) }
    }
}

impl WingTips {
    pub fn all(board: &PencilGrid) -> Vec<Self> {
        let cells: Vec<CellIndex> = board.bivalue_cells().iter().collect();
        cells.chunks(Tips::BITS as usize).map(|cells| Self::new(board, cells)).collect()
    }

    fn new(board: &PencilGrid, cells: &[CellIndex]) -> Self {
        let (mut with_digit, mut in_house) = ([[0; 2]; MAX_SIZE], vec![0; board.houses().len()]);
        let mut seen_from_afar = vec![0; board.cells().len()];
        for (number, &cell) in cells.iter().enumerate() {
            let (tip, digits) = (1 << number, board.candidates(cell));
            with_digit[usize::from(digits.lowest() - 1)][0] |= tip;
            with_digit[usize::from(digits.highest() - 1)][1] |= tip;
            board.positions(cell).iter().for_each(|position| in_house[position.house] |= tip);
            board.far_peers(cell).iter().for_each(|&peer| seen_from_afar[peer] |= tip);
        }
        let mut reaches = vec![Reach::default(); board.cells().len()];
        for (digit, [lower, higher]) in board.all_digits().iter().zip(with_digit) {
            board.cells_with(digit).for_each(|cell| {
                reaches[cell].has[0] |= lower;
                reaches[cell].has[1] |= higher;
            });
        }
        for (cell, reach) in reaches.iter_mut().enumerate() {
            let seen = board.positions(cell).iter().fold(seen_from_afar[cell], |seen, own| seen | in_house[own.house]);
            reach.keeps = reach.has.map(|tips| tips & !seen);
        }
        Self { cells: cells.to_vec(), reaches, in_house }
    }

    /// The tips outside a body's house that have two of its digits and can take one away from it, each with whether it
    /// can take the lower and the higher.
    #[inline]
    pub fn linked_to(
        &self,
        board: &PencilGrid,
        body: &AlmostLockedSet,
    ) -> impl Iterator<Item = (CellIndex, [bool; 2])> {
        let Reach { has, keeps } =
            body.cells(board).fold(Reach::default(), |reach, cell| reach.with(self.reaches[cell]));
        let linked = has[0] & has[1] & !(keeps[0] & keeps[1]) & !self.in_house[body.house];
        bits(linked).map(move |tip| (self.cells[tip], keeps.map(|tips| tips >> tip & 1 == 0)))
    }
}
