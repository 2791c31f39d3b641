//! Lanes of 16 bits as two planes: their low bytes in one register, and their high bytes in another.
//!
//! AVX2 and WebAssembly can only look up bytes by nibbles. With a lane's bytes side by side, an index takes four
//! instructions; apart, it takes one or two and serves twice the lanes. Work on a plane that is masked off is compiled away.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::vector::{LaneSet, Lanes, Lanes16, MOST_ENTRIES};

/// What a plane needs of its lanes besides.
pub(super) trait Lanes8: Lanes<Word = u8> {
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// All ones in the lanes that are equal, and 0 in the others.
    fn equals(self, other: Self) -> Self;
    /// `set` where `self` is all ones, and `clear` where it is 0.
    fn blend(self, set: Self, clear: Self) -> Self;
    fn high_nibbles(self) -> Self;
    /// The entries that the lanes name. Each lane is below 16.
    fn look_up(self, table: &[u8; 16]) -> Self;

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::zero())
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
#[cfg_attr(target_arch = "x86_64", repr(align(64)))] // One cache line holds both planes.
pub(super) struct BytePlanes<P> {
    low: P,
    high: P,
}

/// Implements methods that treat both planes alike.
macro_rules! on_both_planes {
    ($($method:ident = $operation:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self { low: self.low.$operation(other.low), high: self.high.$operation(other.high) }
        }
    )*};
}

macro_rules! bitwise {
    ($($operator:ident::$method:ident),*) => {$(
        impl<P: Lanes8> $operator for BytePlanes<P> {
            type Output = Self;
            on_both_planes!($method = $method);
        }
    )*};
}

bitwise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<P: Lanes8> Add for BytePlanes<P> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let low = self.low + other.low;
        let carries = self.low.saturating_sub(low).min(P::splat(1));
        Self { low, high: self.high + other.high + carries }
    }
}

impl<P: Lanes8> Sub for BytePlanes<P> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let borrows = other.low.saturating_sub(self.low).min(P::splat(1));
        Self { low: self.low - other.low, high: self.high - other.high - borrows }
    }
}

impl<P: Lanes8> BytePlanes<P> {
    /// All ones in the lanes that are 0.
    #[inline(always)]
    fn is_zero(self) -> P {
        (self.low | self.high).is_zero()
    }
}

impl<P: Lanes8> Lanes for BytePlanes<P> {
    type Word = u16;
    type Route = P::Route;
    const LANES: usize = P::LANES;

    on_both_planes!(without = without);

    #[inline(always)]
    fn splat(word: u16) -> Self {
        let [low, high] = word.to_le_bytes();
        Self { low: P::splat(low), high: P::splat(high) }
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> u16 {
        u16::from_le_bytes([self.low.get(lane), self.high.get(lane)])
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, word: u16) {
        let [low, high] = word.to_le_bytes();
        self.low.set(lane, low);
        self.high.set(lane, high);
    }

    #[inline(always)]
    fn nonzero(self) -> LaneSet {
        (self.low | self.high).nonzero()
    }

    #[inline(always)]
    fn route(sources: Self, into: LaneSet) -> P::Route {
        P::route(sources.low, into)
    }

    #[inline(always)]
    fn take_lanes(self, other: Self, route: P::Route) -> Self {
        Self { low: self.low.take_lanes(other.low, route), high: self.high.take_lanes(other.high, route) }
    }

    #[inline(always)]
    fn fill_lanes(self, lanes: LaneSet, word: u16) -> Self {
        let (chosen, word) = (P::zero().fill_lanes(lanes, u8::MAX), Self::splat(word));
        Self { low: chosen.select(word.low, self.low), high: chosen.select(word.high, self.high) }
    }
}

impl<P: Lanes8> Lanes16 for BytePlanes<P> {
    const INDEX_BITS: u32 = 4;
    /// The low bytes of the entries, and their high bytes.
    type Table = [[u8; 16]; 2];

    on_both_planes!(add_bytes = add, sub_bytes = sub, saturating_sub_bytes = saturating_sub, min_bytes = min);

    #[inline(always)]
    fn table(entries: &[u16; MOST_ENTRIES]) -> Self::Table {
        [0, 8].map(|shift| std::array::from_fn(|index| (entries[index] >> shift) as u8))
    }

    #[inline(always)]
    fn look_up(self, part: u32, [low, high]: &Self::Table) -> Self {
        let plane = if part < 2 { self.low } else { self.high };
        let nibbles = if part.is_multiple_of(2) { plane & P::splat(15) } else { plane.high_nibbles() };
        Self { low: nibbles.look_up(low), high: nibbles.look_up(high) }
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self { low: self.high, high: self.low }
    }

    #[inline(always)]
    fn max_by_high_byte(self, other: Self) -> Self {
        let high = self.high.max(other.high);
        Self { low: high.equals(other.high).blend(other.low, self.low), high }
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        let is_zero = test.is_zero();
        Self { low: self.low & is_zero, high: self.high & is_zero }
    }

    #[inline(always)]
    fn or_else(self, other: Self) -> Self {
        let is_zero = self.is_zero();
        Self { low: is_zero.blend(other.low, self.low), high: is_zero.blend(other.high, self.high) }
    }

    #[inline(always)]
    fn single<const BITS: u32>(self) -> Self {
        let low_less_one = self.low + P::splat(u8::MAX);
        let others = if BITS <= 9 {
            // A ninth bit gives back the 1, and leaves every low bit standing.
            self.low & (low_less_one + self.high)
        } else {
            // The high byte lends, by adding all ones, where the low one is 0.
            (self.low & low_less_one) | (self.high & (self.high + self.low.is_zero()))
        };
        self.where_zero(Self { low: others, high: P::splat(0) })
    }
}
