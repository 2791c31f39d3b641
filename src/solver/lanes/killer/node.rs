//! How a grid lies in the lanes: a 16-bit word for each cell, in which bit `d - 1` stands for the candidate `d`.

use arrayvec::ArrayVec;

use crate::model::{CagedCells, MAX_CAGED_SIZE};
use crate::solver::lanes::simd::{MOST_WORDS, Slot};

/// The cells in reading order, the combinations of some sums, then [`EXTRA_WORDS`].
pub(super) type Node<V> = [V; MOST_WORDS];

/// The first of those holds the number of candidates in the cells after the latest sweep.
pub(super) const COUNT_WORD: usize = 0;

/// The next holds the latest guess: its variable in the low byte, and in the high byte how many guesses led to the node.
pub(super) const GUESS_WORD: usize = 1;

/// The last holds the number of candidates when that guess was made, or 0 before any.
pub(super) const GUESSED_COUNT_WORD: usize = 2;

/// Those words before the first sweep.
pub(super) const EXTRA_WORDS: [u16; 3] = [u16::MAX, 0, 0];

/// Grids up to this size need fewer look-ups for each cell. Filters take it, or [`WIDE`], as their `DIGITS`.
pub(super) const NARROW: u32 = 9;
pub(super) const WIDE: u32 = MAX_CAGED_SIZE as u32;

/// The `DIGITS` of the filters for a size.
pub(super) fn digits_for(size: usize) -> u32 {
    if size as u32 <= NARROW { NARROW } else { WIDE }
}

/// No more cells than a house has.
pub(super) type Cells = ArrayVec<Slot, MAX_CAGED_SIZE>;

/// Room for a vector for each cell of a sum.
pub(super) type Terms<V> = [V; MAX_CAGED_SIZE];

pub(super) fn list(cells: CagedCells) -> Cells {
    cells.iter().map(Slot::new).collect()
}
