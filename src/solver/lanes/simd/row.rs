//! Sixteen words of one node side by side, for a kernel that has only one node to work on.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor};

use super::scalar::Array;
use super::vector::Lanes;

/// One word of such a node.
pub(in crate::solver) type Word = Array<u16, 1>;

pub(in crate::solver) const ROW_LANES: usize = 16;

/// A vector of [`ROW_LANES`] words, whatever the width of the instruction set. Addition wraps within each lane.
pub(in crate::solver) trait Row:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Add<Output = Self>
{
    fn splat(word: u16) -> Self;
    /// From the first words of the slice.
    fn load(words: &[Word]) -> Self;
    fn store(self, words: &mut [Word]);
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// All ones in the lanes that are 0, and 0 in the others.
    fn zero_lanes(self) -> Self;
    fn is_zero(self) -> bool;

    /// `self` in the lanes where it is not 0, and `other` in the others.
    #[inline(always)]
    fn or_else(self, other: Self) -> Self {
        self | (other & self.zero_lanes())
    }

    /// `self` in the lanes where it has one bit, and 0 in the others.
    #[inline(always)]
    fn single(self) -> Self {
        self & (self & (self + Self::splat(u16::MAX))).zero_lanes()
    }
}

/// A plain array, which the compiler cuts into whatever vectors it has.
#[derive(Clone, Copy)]
pub(in crate::solver) struct PlainRow([u16; ROW_LANES]);

impl PlainRow {
    #[inline(always)]
    fn zip_with(mut self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..ROW_LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! row_operators {
    ($($operator:ident::$method:ident = $operation:ident),*) => {$(
        impl $operator for PlainRow {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip_with(other, u16::$operation)
            }
        }
    )*};
}

row_operators!(BitAnd::bitand = bitand, BitOr::bitor = bitor, BitXor::bitxor = bitxor, Add::add = wrapping_add);

impl Row for PlainRow {
    fn splat(word: u16) -> Self {
        Self([word; ROW_LANES])
    }

    #[inline]
    fn load(words: &[Word]) -> Self {
        let words = &words[..ROW_LANES];
        Self(from_fn(|lane| words[lane].get(0)))
    }

    #[inline]
    fn store(self, words: &mut [Word]) {
        words[..ROW_LANES].copy_from_slice(&self.0.map(Word::splat));
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a & !b)
    }

    #[inline]
    fn min(self, other: Self) -> Self {
        self.zip_with(other, Ord::min)
    }

    #[inline]
    fn zero_lanes(self) -> Self {
        self.zip_with(self, |word, _| u16::from(word == 0).wrapping_neg())
    }

    fn is_zero(self) -> bool {
        self.0 == [0; ROW_LANES]
    }
}
