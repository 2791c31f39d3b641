//! The operations that every instruction set offers.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::row::Row;

/// An instruction set's vector types.
pub(in crate::solver) trait Isa: Clone + Send + 'static {
    type U16: Lanes16;
    type U32: Lanes32;
    type Row: Row;

    /// Runs a kernel, which must be `#[inline(always)]`, with the instruction set switched on.
    fn run<R>(kernel: impl FnOnce() -> R) -> R;
}

/// A set of lanes. Bit `n` stands for lane `n`.
pub(in crate::solver) type LaneSet = u32;

/// A vector of unsigned words. Arithmetic wraps within each lane.
pub(in crate::solver) trait Lanes:
    Copy
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    type Word: Copy + Default + Send + From<u8> + Into<u32> + TryFrom<u32>;
    /// A prepared plan for [`Self::take_lanes`].
    type Route: Copy;
    /// A power of two, at most 32.
    const LANES: usize;
    const EVERY_LANE: LaneSet = LaneSet::MAX >> (32 - Self::LANES);

    fn splat(word: Self::Word) -> Self;
    /// The word in a lane. Lanes wrap round, which costs less than a bounds check.
    fn get(&self, lane: usize) -> Self::Word;
    fn set(&mut self, lane: usize, word: Self::Word);
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// The lanes that are not 0.
    fn nonzero(self) -> LaneSet;
    /// Plans that each of the lanes `into` takes the lane that its word in `sources` names.
    fn route(sources: Self, into: LaneSet) -> Self::Route;
    /// Replaces some lanes by lanes of `other`.
    fn take_lanes(self, other: Self, route: Self::Route) -> Self;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(Self::Word::default())
    }

    /// Writes one word into some lanes.
    #[inline(always)]
    fn fill_lanes(self, lanes: LaneSet, word: Self::Word) -> Self {
        self.take_lanes(Self::splat(word), Self::route(Self::zero(), lanes))
    }

    /// The bits set in at least two of the three.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        (a & b) | (c & (a | b))
    }

    /// The bits of `set` where `self` has a 1, and those of `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        (set & self) | clear.without(self)
    }
}

/// What the classic engine needs of 32-bit lanes besides.
pub(in crate::solver) trait Lanes32: Lanes<Word = u32> {
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn max(self, other: Self) -> Self;

    /// Transposes each square of four vectors and four lanes, so that the four words of a lane lie side by side.
    #[inline(always)]
    fn transpose_quads(vectors: [Self; 4]) -> [Self; 4] {
        let mut transposed = vectors;
        for (row, vector) in transposed.iter_mut().enumerate() {
            for lane in 0..Self::LANES {
                vector.set(lane, vectors[lane % 4].get(lane - lane % 4 + row));
            }
        }
        transposed
    }
}

/// No instruction set looks up more entries at once.
pub(in crate::solver) const MOST_ENTRIES: usize = 64;

/// What the killer engine needs of 16-bit lanes besides.
pub(in crate::solver) trait Lanes16: Lanes<Word = u16> {
    /// How many bits one [`Self::look_up`] takes as its index; at least 4.
    const INDEX_BITS: u32;
    /// Whether common cases are worth code of their own. Wide plain arrays take too long to compile.
    const IS_TUNED: bool = true;
    /// A word for each index.
    type Table: Copy + Send + Sync;

    /// A table of as many entries as an index can name.
    fn table(entries: &[u16; MOST_ENTRIES]) -> Self::Table;
    /// The entries named by one part of each lane. The parts have [`Self::INDEX_BITS`] bits, and count from the lowest.
    fn look_up(self, part: u32, table: &Self::Table) -> Self;
    fn add_bytes(self, other: Self) -> Self;
    fn sub_bytes(self, other: Self) -> Self;
    fn saturating_sub_bytes(self, other: Self) -> Self;
    fn min_bytes(self, other: Self) -> Self;
    fn swap_bytes(self) -> Self;
    /// In each lane, the word with the greater high byte. A tie may go either way.
    fn max_by_high_byte(self, other: Self) -> Self;
    /// `self` in the lanes where `test` is 0, and 0 in the others.
    fn where_zero(self, test: Self) -> Self;

    /// `self` in the lanes where it is not 0, and `other` in the others.
    #[inline(always)]
    fn or_else(self, other: Self) -> Self {
        self | other.where_zero(self)
    }

    /// `self` in the lanes where it has one bit, and 0 in the others. No lane has a bit above the lowest `BITS`.
    #[inline(always)]
    fn single<const BITS: u32>(self) -> Self {
        self.where_zero(self & (self - Self::splat(1)))
    }
}
