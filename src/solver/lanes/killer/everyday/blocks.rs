//! The houses of one 9x9 grid, with a block in each lane.
//!
//! ```text
//!  word        0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15
//!  block       0  1  2        3  4  5        6  7  8              the first cell of each
//!  word       16 17 18 19 ...                                     the second cell of each, and so on
//! ```
//!
//! The words between hold no cell and stay 0, so a step that leaves a band or a stack finds nothing.

use super::Grid;
use crate::model::CellIndex;
use crate::solver::lanes::simd::{Lanes, ROW_LANES as LANES, Row, Word, unrolled};
use crate::solver::lanes::triads::matchable;

/// From a block's lane to that of the block below.
const STEP_DOWN: usize = 5;

/// After the cells come those that pad short sums. They hold the digits 10, 11 and 12.
pub(super) const SPARE_WORD: usize = 9 * LANES;
pub(super) const WORDS: usize = 10 * LANES;

pub(super) const WORD_OF: [u8; 81] = {
    let mut words = [0; 81];
    let mut cell: CellIndex = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        words[cell] = (LANES * (3 * (row % 3) + column % 3) + STEP_DOWN * (row / 3) + column / 3) as u8;
        cell += 1;
    }
    words
};

/// The three triads of each block in one direction. The lanes lie between two margins as wide, which stay 0.
type PaddedTriads = [[Word; 3 * LANES]; 3];

/// Every digit in every cell.
pub(super) fn empty_grid() -> Grid {
    let mut grid = [Word::zero(); _];
    WORD_OF.iter().for_each(|&word| grid[usize::from(word)] = Word::splat(0x1FF));
    (0..3).for_each(|spare| grid[SPARE_WORD + spare] = Word::splat(1 << (9 + spare)));
    grid
}

#[derive(Clone)]
pub(super) struct Blocks {
    /// Those of the rows, and of the columns.
    triads: [PaddedTriads; 2],
    pub(super) empty_grid: Grid,
}

impl Blocks {
    pub(super) fn new() -> Self {
        Self { triads: [[[Word::zero(); 3 * LANES]; 3]; 2], empty_grid: empty_grid() }
    }

    /// Applies the triad rule and singles. Gives `false` if a cell is empty, or a block lacks or repeats a digit.
    #[inline(always)]
    pub(super) fn sweep<R: Row>(&mut self, grid: &mut Grid) -> bool {
        let mut cells = [R::splat(0); 9];
        unrolled!(for place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            cells[place] = R::load(&grid[LANES * place..]);
        });
        let [rows, columns] = &mut self.triads;
        unrolled!(for line in [0, 1, 2] {
            (cells[3 * line] | cells[3 * line + 1] | cells[3 * line + 2]).store(&mut rows[line][LANES..]);
            (cells[line] | cells[line + 3] | cells[line + 6]).store(&mut columns[line][LANES..]);
        });
        let (across, down) = (allowed::<R>(rows, 1), allowed::<R>(columns, STEP_DOWN));

        let (mut once, mut twice) = (R::splat(0), R::splat(0));
        unrolled!(for place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            cells[place] = cells[place] & across[place / 3] & down[place % 3];
            twice = twice | (once & cells[place]);
            once = once | cells[place];
        });
        let (mut own, mut placed, mut parity) = (cells, R::splat(0), R::splat(0));
        unrolled!(for place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            cells[place] = cells[place].without(twice).or_else(cells[place]);
            own[place] = cells[place].single();
            placed = placed | own[place];
            parity = parity ^ own[place];
        });
        let mut least = R::splat(u16::MAX);
        unrolled!(for place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            let candidates = cells[place].without(placed) | own[place];
            least = least.min(candidates);
            candidates.store(&mut grid[LANES * place..]);
        });
        let digits = R::load(&self.empty_grid);
        ((placed ^ parity) | digits.without(once) | (digits & least.zero_lanes())).is_zero()
    }
}

/// The digits that the other two blocks, which lie `step` lanes apart, leave to each triad of a block.
#[inline(always)]
fn allowed<R: Row>(triads: &PaddedTriads, step: usize) -> [R; 3] {
    let [mut second, mut third] = [[R::splat(0); 3]; 2];
    unrolled!(for line in [0, 1, 2] {
        second[line] = R::load(&triads[line][LANES + step..]) | R::load(&triads[line][LANES - 2 * step..]);
        third[line] = R::load(&triads[line][LANES + 2 * step..]) | R::load(&triads[line][LANES - step..]);
    });
    [matchable(0, second, third), matchable(1, second, third), matchable(2, second, third)]
}
