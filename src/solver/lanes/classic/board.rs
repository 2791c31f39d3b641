//! How a classic grid lies in a 32-bit lane.
//!
//! A word holds the candidates of three cells, one from each band, at the same place in their bands:
//!
//! ```text
//!  bit   29 28 ... 20   19 18 ... 10    9  8 ...  0
//!         g  9 ...  1    g  9 ...  1    g  9 ...  1
//!        cell 54 + n    cell 27 + n      cell n          in word n, from 0 to 26
//! ```
//!
//! So rows and blocks are sets of whole words, and all three bands are worked on at once. The guard bit `g` of a
//! field is 0. Adding [`ALL`] takes 1 from each field and sets the guard bit of those that were not empty.

use crate::model::{ClassicGrid, Digit};
use crate::solver::lanes::simd::{Lanes32, unrolled};

pub(super) const WORDS: usize = 27;
pub(super) const FIELD_BITS: u32 = 10;
/// The lowest bit of each field.
pub(super) const ONES: u32 = 1 | 1 << FIELD_BITS | 1 << (2 * FIELD_BITS);
/// The digits of the lowest field.
pub(super) const DIGITS: u32 = 0x1FF;
/// The digits of every field.
pub(super) const ALL: u32 = DIGITS * ONES;
pub(super) const GUARDS: u32 = (DIGITS + 1) * ONES;

/// One lane's words.
pub(super) type Node = [u32; WORDS];

/// The three blocks of a stack, one in each field: `[row][column]`.
pub(super) type Blocks<V> = [[V; 3]; 3];

/// Two runs of this many words cover a node. They overlap, so that each is a whole vector and none needs padding.
const RUN: usize = 16;
const RUN_STARTS: [usize; 2] = [0, WORDS - RUN];

/// The candidates that the givens leave, before any rule is applied.
#[inline(always)]
pub(super) fn node_of(givens: &ClassicGrid) -> Node {
    let mut node = Node::default();
    for start in RUN_STARTS {
        let mut run = [0; RUN];
        for band in 0..3 {
            for (word, &digit) in run.iter_mut().zip(&givens.0[band * WORDS + start..][..RUN]) {
                let candidates = if digit == 0 { DIGITS } else { 1u32.wrapping_shl(u32::from(digit) - 1) };
                *word |= candidates << (band as u32 * FIELD_BITS);
            }
        }
        node[start..][..RUN].copy_from_slice(&run);
    }
    node
}

/// The nodes of all lanes, in runs of four words. Word by word, a copy of one takes four times as long.
pub(super) struct Quads<V>([[V; 4]; WORDS.div_ceil(4)]);

impl<V: Lanes32> Quads<V> {
    pub(super) fn new() -> Self {
        Self([[V::zero(); 4]; WORDS.div_ceil(4)])
    }

    /// The last run overlaps the one before.
    #[inline(always)]
    fn start(run: usize) -> usize {
        (4 * run).min(WORDS - 4)
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, words: &[V; WORDS]) {
        unrolled!(for run in [0, 1, 2, 3, 4, 5, 6] {
            let at = Self::start(run);
            self.0[run] = V::transpose_quads([words[at], words[at + 1], words[at + 2], words[at + 3]]);
        });
    }

    #[inline(always)]
    pub(super) fn copy_lane(&self, lane: usize, node: &mut Node) {
        let first = lane % V::LANES / 4 * 4;
        unrolled!(for run in [0, 1, 2, 3, 4, 5, 6] {
            let quads = &self.0[run][lane % 4];
            let quad = [quads.get(first), quads.get(first + 1), quads.get(first + 2), quads.get(first + 3)];
            node[Self::start(run)..][..4].copy_from_slice(&quad);
        });
    }
}

/// Writes the digits of a lane whose every cell has one candidate.
#[inline(always)]
pub(super) fn write_grid<V: Lanes32>(words: &[V; WORDS], lane: usize, digits: &mut [Digit]) {
    for start in RUN_STARTS {
        let mut run = [0; RUN];
        for (saved, word) in run.iter_mut().zip(&words[start..]) {
            *saved = word.get(lane);
        }
        for band in 0..3 {
            for (digit, word) in digits[band * WORDS + start..][..RUN].iter_mut().zip(run) {
                // A float's exponent is a logarithm that every instruction set can take of a whole vector.
                let candidate = (word >> (band as u32 * FIELD_BITS) & DIGITS) as i32 as f32;
                *digit = (candidate.to_bits() >> 23).wrapping_sub(126) as u8;
            }
        }
    }
}

#[inline(always)]
pub(super) fn blocks_of<V: Lanes32>(words: &[V; WORDS], stack: usize) -> Blocks<V> {
    let at = 3 * stack;
    [
        [words[at], words[at + 1], words[at + 2]],
        [words[at + 9], words[at + 10], words[at + 11]],
        [words[at + 18], words[at + 19], words[at + 20]],
    ]
}

#[inline(always)]
pub(super) fn triads_of_rows<V: Lanes32>([a, b, c]: &Blocks<V>) -> [V; 3] {
    [a[0] | a[1] | a[2], b[0] | b[1] | b[2], c[0] | c[1] | c[2]]
}

#[inline(always)]
pub(super) fn triads_of_columns<V: Lanes32>([a, b, c]: &Blocks<V>) -> [V; 3] {
    [a[0] | b[0] | c[0], a[1] | b[1] | c[1], a[2] | b[2] | c[2]]
}

/// The stacks, for a loop that stays one. Unrolled, its three turns are mingled and their words spill to memory.
#[inline(always)]
pub(super) fn stacks() -> std::ops::Range<usize> {
    0..std::hint::black_box(3).min(3)
}

/// Turns each field's guard bit into all nine digits, or none.
#[inline(always)]
pub(super) fn spread_guards<V: Lanes32>(fields: V) -> V {
    let guards = fields & V::splat(GUARDS);
    guards - guards.shift_right(9)
}

/// Each field with those of the next band and of the one after that. The top two bits are left dirty.
#[inline(always)]
pub(super) fn other_bands<V: Lanes32>(fields: V) -> [V; 2] {
    [
        fields.shift_right(FIELD_BITS) | fields.shift_left(2 * FIELD_BITS),
        fields.shift_right(2 * FIELD_BITS) | fields.shift_left(FIELD_BITS),
    ]
}
