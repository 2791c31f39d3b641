//! 128-bit vectors in WebAssembly. A module either has them throughout or does not load, so nothing is detected.

#![allow(unused_unsafe, reason = "the shared macros expect unsafe intrinsics, and these are safe")]

use std::arch::wasm32::*;

use super::byte_planes::{BytePlanes, Lanes8};
use super::row::PlainRow;
use super::vector::{Isa, LaneSet, Lanes, Lanes32};

#[derive(Clone)]
pub(super) struct Simd128;

impl Isa for Simd128 {
    type U16 = BytePlanes<U8x16>;
    type U32 = U32x4;
    type Row = PlainRow;

    #[inline(always)]
    fn run<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

/// The index of each byte's source, and all ones in the bytes that take it.
#[derive(Clone, Copy)]
pub(super) struct ByteRoute {
    sources: v128,
    into: v128,
}

impl ByteRoute {
    #[inline(always)]
    fn take(self, kept: v128, other: v128) -> v128 {
        v128_bitselect(u8x16_swizzle(other, self.sources), kept, self.into)
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct U32x4(v128);

operators!(U32x4: BitAnd::bitand = v128_and, BitOr::bitor = v128_or, BitXor::bitxor = v128_xor);
operators!(U32x4: Add::add = u32x4_add, Sub::sub = u32x4_sub);

impl Lanes for U32x4 {
    word_views!(u32, 4);
    type Route = ByteRoute;

    methods!(without = v128_andnot);

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(u32x4_splat(word))
    }

    #[inline(always)]
    fn nonzero(self) -> LaneSet {
        LaneSet::from(u32x4_bitmask(u32x4_eq(self.0, Self::zero().0))) ^ Self::EVERY_LANE
    }

    #[inline(always)]
    fn route(sources: Self, into: LaneSet) -> ByteRoute {
        let own_bit = u32x4(1, 2, 4, 8);
        let first_bytes = u32x4_mul(sources.0, u32x4_splat(0x0404_0404));
        ByteRoute {
            sources: u32x4_add(first_bytes, u32x4_splat(0x0302_0100)),
            into: u32x4_eq(v128_and(u32x4_splat(into), own_bit), own_bit),
        }
    }

    #[inline(always)]
    fn take_lanes(self, other: Self, route: ByteRoute) -> Self {
        Self(route.take(self.0, other.0))
    }
}

impl Lanes32 for U32x4 {
    methods!(max = u32x4_max);

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(u32x4_shl(self.0, bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(u32x4_shr(self.0, bits))
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct U8x16(v128);

operators!(U8x16: BitAnd::bitand = v128_and, BitOr::bitor = v128_or, BitXor::bitxor = v128_xor);
operators!(U8x16: Add::add = u8x16_add, Sub::sub = u8x16_sub);

impl Lanes for U8x16 {
    word_views!(u8, 16);
    type Route = ByteRoute;

    methods!(without = v128_andnot);

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(u8x16_splat(byte))
    }

    #[inline(always)]
    fn nonzero(self) -> LaneSet {
        LaneSet::from(!u8x16_bitmask(self.is_zero().0))
    }

    #[inline(always)]
    fn route(sources: Self, into: LaneSet) -> ByteRoute {
        let own_byte = u8x16_swizzle(u32x4_splat(into), u64x2(0, u64::MAX / 255));
        let own_bit = u64x2_splat(0x8040_2010_0804_0201);
        ByteRoute { sources: sources.0, into: u8x16_eq(v128_and(own_byte, own_bit), own_bit) }
    }

    #[inline(always)]
    fn take_lanes(self, other: Self, route: ByteRoute) -> Self {
        Self(route.take(self.0, other.0))
    }
}

impl Lanes8 for U8x16 {
    methods!(min = u8x16_min, max = u8x16_max, saturating_sub = u8x16_sub_sat, equals = u8x16_eq);

    #[inline(always)]
    fn blend(self, set: Self, clear: Self) -> Self {
        Self(v128_bitselect(set.0, clear.0, self.0))
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        Self(u16x8_shr(self.0, 4)) & Self::splat(15)
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // SAFETY: the load reads exactly the array, and needs no alignment.
        Self(u8x16_swizzle(unsafe { v128_load(table.as_ptr().cast()) }, self.0))
    }
}
