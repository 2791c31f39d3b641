//! 128-bit vectors on 64-bit Arm.
//!
//! SAFETY, for each intrinsic below: these types are reached only after [`is_available`] has held.

use std::arch::aarch64::*;

use super::row::PlainRow;
use super::vector::{Isa, LaneSet, Lanes, Lanes16, Lanes32, MOST_ENTRIES};

pub(super) fn is_available() -> bool {
    // The byte shuffles below take the low byte of a word to come first.
    cfg!(target_endian = "little") && std::arch::is_aarch64_feature_detected!("neon")
}

#[derive(Clone)]
pub(super) struct Neon;

impl Isa for Neon {
    type U16 = U16x8;
    type U32 = U32x4;
    type Row = PlainRow;

    #[inline(always)]
    fn run<R>(kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        unsafe { enabled(kernel) }
    }
}

/// Each lane's own bit of a [`LaneSet`].
#[inline(always)]
fn lane_bits<V: Lanes>() -> V {
    let mut bits = V::zero();
    for lane in 0..V::LANES {
        bits.set(lane, (1 << lane).into());
    }
    bits
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct U32x4(uint32x4_t);

operators!(U32x4: BitAnd::bitand = vandq_u32, BitOr::bitor = vorrq_u32, BitXor::bitxor = veorq_u32);
operators!(U32x4: Add::add = vaddq_u32, Sub::sub = vsubq_u32);

impl Lanes for U32x4 {
    word_views!(u32, 4);
    /// The index of each byte's source. One out of range keeps the byte.
    type Route = uint8x16_t;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(unsafe { vdupq_n_u32(word) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(unsafe { vbicq_u32(self.0, other.0) })
    }

    #[inline(always)]
    fn nonzero(self) -> LaneSet {
        unsafe { vaddvq_u32(vandq_u32(vtstq_u32(self.0, self.0), lane_bits::<Self>().0)) }
    }

    #[inline(always)]
    fn route(sources: Self, into: LaneSet) -> uint8x16_t {
        unsafe {
            let bytes = vmlaq_n_u32(vdupq_n_u32(0x0302_0100), sources.0, 0x0404_0404);
            vreinterpretq_u8_u32(vornq_u32(bytes, vtstq_u32(vdupq_n_u32(into), lane_bits::<Self>().0)))
        }
    }

    #[inline(always)]
    fn take_lanes(self, other: Self, route: uint8x16_t) -> Self {
        Self(unsafe {
            vreinterpretq_u32_u8(vqtbx1q_u8(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(other.0), route))
        })
    }
}

impl Lanes32 for U32x4 {
    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(unsafe { vshlq_u32(self.0, vdupq_n_s32(bits as i32)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(unsafe { vshlq_u32(self.0, vdupq_n_s32(-(bits as i32))) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(unsafe { vmaxq_u32(self.0, other.0) })
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct U16x8(uint16x8_t);

operators!(U16x8: BitAnd::bitand = vandq_u16, BitOr::bitor = vorrq_u16, BitXor::bitxor = veorq_u16);
operators!(U16x8: Add::add = vaddq_u16, Sub::sub = vsubq_u16);

impl U16x8 {
    #[inline(always)]
    fn bytes(self) -> uint8x16_t {
        unsafe { vreinterpretq_u8_u16(self.0) }
    }

    #[inline(always)]
    fn from_bytes(bytes: uint8x16_t) -> Self {
        Self(unsafe { vreinterpretq_u16_u8(bytes) })
    }

    /// Turns indices of words into indices of their two bytes.
    #[inline(always)]
    fn byte_indices(self) -> Self {
        Self(unsafe { vmlaq_n_u16(vdupq_n_u16(0x0100), self.0, 0x0202) })
    }
}

impl Lanes for U16x8 {
    word_views!(u16, 8);
    /// The index of each byte's source. One out of range keeps the byte.
    type Route = uint8x16_t;

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self(unsafe { vdupq_n_u16(word) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(unsafe { vbicq_u16(self.0, other.0) })
    }

    #[inline(always)]
    fn nonzero(self) -> LaneSet {
        unsafe { vaddvq_u16(vandq_u16(vtstq_u16(self.0, self.0), lane_bits::<Self>().0)) }.into()
    }

    #[inline(always)]
    fn route(sources: Self, into: LaneSet) -> uint8x16_t {
        let kept = Self::splat(u16::MAX).where_zero(Self::splat(into as u16) & lane_bits());
        (sources.byte_indices() | kept).bytes()
    }

    #[inline(always)]
    fn take_lanes(self, other: Self, route: uint8x16_t) -> Self {
        Self::from_bytes(unsafe { vqtbx1q_u8(self.bytes(), other.bytes(), route) })
    }
}

impl Lanes16 for U16x8 {
    const INDEX_BITS: u32 = 5;
    type Table = [u16; 32];

    #[inline(always)]
    fn table(entries: &[u16; MOST_ENTRIES]) -> [u16; 32] {
        std::array::from_fn(|index| entries[index])
    }

    #[inline(always)]
    fn look_up(self, part: u32, table: &[u16; 32]) -> Self {
        let shifted = Self(unsafe { vshlq_u16(self.0, vdupq_n_s16(-((part * Self::INDEX_BITS) as i16))) });
        let indices = (shifted & Self::splat(31)).byte_indices().bytes();
        // The load reads exactly the array.
        Self::from_bytes(unsafe { vqtbl4q_u8(vld1q_u8_x4(table.as_ptr().cast()), indices) })
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        Self::from_bytes(unsafe { vaddq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn saturating_sub_bytes(self, other: Self) -> Self {
        Self::from_bytes(unsafe { vqsubq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self::from_bytes(unsafe { vrev16q_u8(self.bytes()) })
    }

    #[inline(always)]
    fn max_by_high_byte(self, other: Self) -> Self {
        Self(unsafe { vmaxq_u16(self.0, other.0) })
    }

    #[inline(always)]
    fn min_bytes(self, other: Self) -> Self {
        Self::from_bytes(unsafe { vminq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn sub_bytes(self, other: Self) -> Self {
        Self::from_bytes(unsafe { vsubq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        self & Self(unsafe { vceqzq_u16(test.0) })
    }
}
