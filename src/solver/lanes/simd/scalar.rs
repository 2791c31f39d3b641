//! Vectors as plain arrays, for any CPU. They also state what each operation means.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::row::PlainRow;
use super::vector::{Isa, LaneSet, Lanes, Lanes16, Lanes32, MOST_ENTRIES};

#[derive(Clone)]
pub(super) struct Scalar;

impl Isa for Scalar {
    type U16 = Array<u16, 8>;
    type U32 = Array<u32, 4>;
    type Row = PlainRow;

    fn run<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

/// Plain words for the killer engine, for a search that could keep no second lane busy.
#[derive(Clone)]
pub(in crate::solver) struct OneLane;

impl Isa for OneLane {
    type U16 = Array<u16, 1>;
    type U32 = Array<u32, 4>;
    type Row = PlainRow;

    fn run<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(in crate::solver) struct Array<T, const N: usize>([T; N]);

impl<T: Copy, const N: usize> Array<T, N> {
    #[inline]
    fn zip_with(self, other: Self, operation: impl Fn(T, T) -> T) -> Self {
        Self(from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

macro_rules! array_operators {
    ($word:ty, $lanes:literal: $($operator:ident::$method:ident = $operation:ident),*) => {$(
        impl $operator for Array<$word, $lanes> {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip_with(other, <$word>::$operation)
            }
        }
    )*};
}

macro_rules! array_lanes {
    ($word:ty, $lanes:literal) => {
        array_operators!($word, $lanes: BitAnd::bitand = bitand, BitOr::bitor = bitor, BitXor::bitxor = bitxor);
        array_operators!($word, $lanes: Add::add = wrapping_add, Sub::sub = wrapping_sub);

        impl Lanes for Array<$word, $lanes> {
            type Word = $word;
            type Route = (Self, LaneSet);
            const LANES: usize = $lanes;

            fn splat(word: $word) -> Self {
                Self([word; $lanes])
            }

            fn get(&self, lane: usize) -> $word {
                self.0[lane % self.0.len()]
            }

            fn set(&mut self, lane: usize, word: $word) {
                self.0[lane % self.0.len()] = word;
            }

            fn without(self, other: Self) -> Self {
                self.zip_with(other, |a, b| a & !b)
            }

            fn nonzero(self) -> LaneSet {
                (0..$lanes).fold(0, |lanes, lane| lanes | LaneSet::from(self.0[lane] != 0) << lane)
            }

            fn route(sources: Self, into: LaneSet) -> Self::Route {
                (sources, into)
            }

            fn take_lanes(self, other: Self, (sources, into): Self::Route) -> Self {
                let source = |lane| other.get(sources.get(lane) as usize);
                Self(from_fn(|lane| if into >> lane & 1 == 1 { source(lane) } else { self.0[lane] }))
            }
        }
    };
}

array_lanes!(u16, 8);
array_lanes!(u32, 4);
array_lanes!(u16, 1);

impl Lanes32 for Array<u32, 4> {
    fn shift_left(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits))
    }

    fn shift_right(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits))
    }

    fn max(self, other: Self) -> Self {
        self.zip_with(other, Ord::max)
    }
}

impl<const N: usize> Array<u16, N> {
    #[inline]
    fn zip_bytes(self, other: Self, operation: impl Fn(u8, u8) -> u8) -> Self {
        self.zip_with(other, |a, b| {
            let (a, b) = (a.to_le_bytes(), b.to_le_bytes());
            u16::from_le_bytes([operation(a[0], b[0]), operation(a[1], b[1])])
        })
    }
}

impl<const N: usize> Lanes16 for Array<u16, N>
where
    Self: Lanes<Word = u16>,
{
    const INDEX_BITS: u32 = MOST_ENTRIES.ilog2();
    const IS_TUNED: bool = N == 1;
    type Table = [u16; MOST_ENTRIES];

    fn table(entries: &Self::Table) -> Self::Table {
        *entries
    }

    #[inline]
    fn look_up(self, part: u32, table: &Self::Table) -> Self {
        self.zip_with(self, |word, _| table[usize::from(word >> (part * Self::INDEX_BITS)) % MOST_ENTRIES])
    }

    fn add_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, u8::wrapping_add)
    }

    fn sub_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, u8::wrapping_sub)
    }

    fn saturating_sub_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, u8::saturating_sub)
    }

    fn min_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, Ord::min)
    }

    fn swap_bytes(self) -> Self {
        self.zip_with(self, |word, _| word.swap_bytes())
    }

    fn max_by_high_byte(self, other: Self) -> Self {
        self.zip_with(other, Ord::max)
    }

    fn where_zero(self, test: Self) -> Self {
        self.zip_with(test, |word, test| select_unpredictable(test == 0, word, 0))
    }

    fn or_else(self, other: Self) -> Self {
        self.zip_with(other, |word, other| select_unpredictable(word == 0, other, word))
    }
}
