//! 512-bit vectors, using only what every AVX-512 CPU since Skylake has.
//!
//! SAFETY, for each intrinsic below: these types are reached only after [`is_available`] has held.

use std::arch::x86_64::*;

use super::vector::{Isa, LaneSet, Lanes, Lanes16, Lanes32, MOST_ENTRIES};

pub(super) fn is_available() -> bool {
    super::avx2::is_available()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
}

#[derive(Clone)]
pub(super) struct Avx512;

impl Isa for Avx512 {
    type U16 = U16x32;
    type U32 = U32x16;
    type Row = super::avx2::U16x16;

    #[inline(always)]
    fn run<R>(kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        unsafe { enabled(kernel) }
    }
}

/// Truth tables for the three-operand logic instruction.
const MAJORITY: i32 = 0b1110_1000;
const SELECT: i32 = 0b1100_1010;

/// What does not depend on the width of a lane.
macro_rules! bitwise {
    () => {
        #[inline(always)]
        fn without(self, other: Self) -> Self {
            Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
        }

        #[inline(always)]
        fn majority(a: Self, b: Self, c: Self) -> Self {
            Self(unsafe { _mm512_ternarylogic_epi32::<MAJORITY>(a.0, b.0, c.0) })
        }

        #[inline(always)]
        fn select(self, set: Self, clear: Self) -> Self {
            Self(unsafe { _mm512_ternarylogic_epi32::<SELECT>(self.0, set.0, clear.0) })
        }

        type Route = (Self, LaneSet);

        #[inline(always)]
        fn route(sources: Self, into: LaneSet) -> Self::Route {
            (sources, into)
        }
    };
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct U32x16(__m512i);

operators!(U32x16: BitAnd::bitand = _mm512_and_si512, BitOr::bitor = _mm512_or_si512, BitXor::bitxor = _mm512_xor_si512);
operators!(U32x16: Add::add = _mm512_add_epi32, Sub::sub = _mm512_sub_epi32);

impl Lanes for U32x16 {
    word_views!(u32, 16);
    bitwise!();

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(unsafe { _mm512_set1_epi32(word as i32) })
    }

    #[inline(always)]
    fn nonzero(self) -> LaneSet {
        unsafe { _mm512_test_epi32_mask(self.0, self.0) }.into()
    }

    #[inline(always)]
    fn take_lanes(self, other: Self, (sources, into): Self::Route) -> Self {
        Self(unsafe { _mm512_mask_permutexvar_epi32(self.0, into as u16, sources.0, other.0) })
    }
}

impl Lanes32 for U32x16 {
    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(unsafe { _mm512_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(unsafe { _mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(unsafe { _mm512_max_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn transpose_quads([Self(a), Self(b), Self(c), Self(d)]: [Self; 4]) -> [Self; 4] {
        unsafe {
            let (low_ab, low_cd) = (_mm512_unpacklo_epi32(a, b), _mm512_unpacklo_epi32(c, d));
            let (high_ab, high_cd) = (_mm512_unpackhi_epi32(a, b), _mm512_unpackhi_epi32(c, d));
            [
                Self(_mm512_unpacklo_epi64(low_ab, low_cd)),
                Self(_mm512_unpackhi_epi64(low_ab, low_cd)),
                Self(_mm512_unpacklo_epi64(high_ab, high_cd)),
                Self(_mm512_unpackhi_epi64(high_ab, high_cd)),
            ]
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct U16x32(__m512i);

operators!(U16x32: BitAnd::bitand = _mm512_and_si512, BitOr::bitor = _mm512_or_si512, BitXor::bitxor = _mm512_xor_si512);
operators!(U16x32: Add::add = _mm512_add_epi16, Sub::sub = _mm512_sub_epi16);

impl Lanes for U16x32 {
    word_views!(u16, 32);
    bitwise!();

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self(unsafe { _mm512_set1_epi16(word as i16) })
    }

    #[inline(always)]
    fn nonzero(self) -> LaneSet {
        unsafe { _mm512_test_epi16_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn take_lanes(self, other: Self, (sources, into): Self::Route) -> Self {
        Self(unsafe { _mm512_mask_permutexvar_epi16(self.0, into, sources.0, other.0) })
    }
}

impl Lanes16 for U16x32 {
    const INDEX_BITS: u32 = 5;
    type Table = Self;

    #[inline(always)]
    fn table(entries: &[u16; MOST_ENTRIES]) -> Self {
        // The load reads the first half of the array.
        Self(unsafe { _mm512_loadu_si512(entries.as_ptr().cast()) })
    }

    #[inline(always)]
    fn look_up(self, part: u32, table: &Self) -> Self {
        let shift = (part * Self::INDEX_BITS) as i32;
        Self(unsafe { _mm512_permutexvar_epi16(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(shift)), table.0) })
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        Self(unsafe { _mm512_add_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn saturating_sub_bytes(self, other: Self) -> Self {
        Self(unsafe { _mm512_subs_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self(unsafe { _mm512_or_si512(_mm512_slli_epi16::<8>(self.0), _mm512_srli_epi16::<8>(self.0)) })
    }

    #[inline(always)]
    fn max_by_high_byte(self, other: Self) -> Self {
        Self(unsafe { _mm512_max_epu16(self.0, other.0) })
    }

    #[inline(always)]
    fn min_bytes(self, other: Self) -> Self {
        Self(unsafe { _mm512_min_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn sub_bytes(self, other: Self) -> Self {
        Self(unsafe { _mm512_sub_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        Self(unsafe { _mm512_maskz_mov_epi16(_mm512_testn_epi16_mask(test.0, test.0), self.0) })
    }

    #[inline(always)]
    fn or_else(self, other: Self) -> Self {
        Self(unsafe { _mm512_mask_mov_epi16(other.0, self.nonzero(), self.0) })
    }
}
