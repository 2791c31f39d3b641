//! The rule that links blocks.
//!
//! A triad is the three cells that a block shares with a row or a column. Within a band, a digit's triads form a
//! 3x3 matrix of rows and blocks that must contain a permutation, and likewise within a stack. That one rule covers
//! locked candidates, and carries a placed digit along its row and column. So singles need looking for in blocks only.

use std::ops::{BitAnd, BitOr};

/// The digits that can take one line of a block, because the triads of the other two blocks can share the other lines.
#[inline(always)]
pub(in crate::solver) fn matchable<V>(line: usize, second: [V; 3], third: [V; 3]) -> V
where
    V: Copy + BitAnd<Output = V> + BitOr<Output = V>,
{
    let (next, last) = ((line + 1) % 3, (line + 2) % 3);
    (second[next] & third[last]) | (second[last] & third[next])
}
