//! 256-bit vectors.
//!
//! SAFETY, for each intrinsic below: these types are reached only after [`is_available`] has held.

use std::arch::x86_64::*;

use super::byte_planes::{BytePlanes, Lanes8};
use super::row::{ROW_LANES, Row, Word};
use super::vector::{Isa, LaneSet, Lanes, Lanes32};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[derive(Clone)]
pub(super) struct Avx2;

impl Isa for Avx2 {
    type U16 = BytePlanes<U8x32>;
    type U32 = U32x8;
    type Row = U16x16;

    #[inline(always)]
    fn run<R>(kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        unsafe { enabled(kernel) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct U32x8(__m256i);

operators!(U32x8: BitAnd::bitand = _mm256_and_si256, BitOr::bitor = _mm256_or_si256, BitXor::bitxor = _mm256_xor_si256);
operators!(U32x8: Add::add = _mm256_add_epi32, Sub::sub = _mm256_sub_epi32);

impl Lanes for U32x8 {
    word_views!(u32, 8);
    /// The sources, and all ones in the lanes that take them.
    type Route = (Self, Self);

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(unsafe { _mm256_set1_epi32(word as i32) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn nonzero(self) -> LaneSet {
        let zero = unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, Self::zero().0))) };
        zero as LaneSet ^ Self::EVERY_LANE
    }

    #[inline(always)]
    fn route(sources: Self, into: LaneSet) -> Self::Route {
        let bits = unsafe { _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128) };
        (sources, Self(unsafe { _mm256_cmpeq_epi32((Self::splat(into) & Self(bits)).0, bits) }))
    }

    #[inline(always)]
    fn take_lanes(self, other: Self, (sources, into): Self::Route) -> Self {
        Self(unsafe { _mm256_blendv_epi8(self.0, _mm256_permutevar8x32_epi32(other.0, sources.0), into.0) })
    }
}

impl Lanes32 for U32x8 {
    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(unsafe { _mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(unsafe { _mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(unsafe { _mm256_max_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn transpose_quads([Self(a), Self(b), Self(c), Self(d)]: [Self; 4]) -> [Self; 4] {
        unsafe {
            let (low_ab, low_cd) = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d));
            let (high_ab, high_cd) = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d));
            [
                Self(_mm256_unpacklo_epi64(low_ab, low_cd)),
                Self(_mm256_unpackhi_epi64(low_ab, low_cd)),
                Self(_mm256_unpacklo_epi64(high_ab, high_cd)),
                Self(_mm256_unpackhi_epi64(high_ab, high_cd)),
            ]
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct U8x32(__m256i);

operators!(U8x32: BitAnd::bitand = _mm256_and_si256, BitOr::bitor = _mm256_or_si256, BitXor::bitxor = _mm256_xor_si256);
operators!(U8x32: Add::add = _mm256_add_epi8, Sub::sub = _mm256_sub_epi8);

impl U8x32 {
    // It stays within each half, and gives 0 for an index with its top bit set.
    methods!(shuffle = _mm256_shuffle_epi8);

    #[inline(always)]
    fn from_quads([a, b, c, d]: [u64; 4]) -> Self {
        Self(unsafe { _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64) })
    }
}

/// A byte shuffle stays within each half of the vector, so each half of the source is shuffled in turn.
#[derive(Clone, Copy)]
pub(super) struct HalfShuffles {
    from_same_half: U8x32,
    from_other_half: U8x32,
    kept: U8x32,
}

impl Lanes for U8x32 {
    word_views!(u8, 32);
    type Route = HalfShuffles;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(unsafe { _mm256_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn nonzero(self) -> LaneSet {
        !(unsafe { _mm256_movemask_epi8(self.is_zero().0) }) as LaneSet
    }

    #[inline(always)]
    fn route(sources: Self, into: LaneSet) -> HalfShuffles {
        const ONES: u64 = u64::MAX / 255;
        let own_byte = Self::from_quads([0, ONES, 2 * ONES, 3 * ONES]);
        let own_bit = Self::from_quads([0x8040_2010_0804_0201; 4]);
        let own_half = Self::from_quads([0, 0, 16 * ONES, 16 * ONES]);
        let kept = (Self(unsafe { _mm256_set1_epi32(into as i32) }).shuffle(own_byte) & own_bit).is_zero();
        let same_half = (sources & Self::splat(16)).equals(own_half);
        HalfShuffles {
            from_same_half: sources | kept | same_half.is_zero(),
            from_other_half: sources | kept | same_half,
            kept,
        }
    }

    #[inline(always)]
    fn take_lanes(self, other: Self, route: HalfShuffles) -> Self {
        let halves_swapped = Self(unsafe { _mm256_permute2x128_si256::<1>(other.0, other.0) });
        (self & route.kept) | other.shuffle(route.from_same_half) | halves_swapped.shuffle(route.from_other_half)
    }
}

impl Lanes8 for U8x32 {
    methods!(min = _mm256_min_epu8, max = _mm256_max_epu8, saturating_sub = _mm256_subs_epu8);
    methods!(equals = _mm256_cmpeq_epi8);

    #[inline(always)]
    fn blend(self, set: Self, clear: Self) -> Self {
        Self(unsafe { _mm256_blendv_epi8(clear.0, set.0, self.0) })
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        Self(unsafe { _mm256_srli_epi16::<4>(self.0) }) & Self::splat(15)
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // The load reads exactly the array.
        Self(unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())) }).shuffle(self)
    }
}

#[derive(Clone, Copy)]
pub(super) struct U16x16(__m256i);

operators!(U16x16: BitAnd::bitand = _mm256_and_si256, BitOr::bitor = _mm256_or_si256, BitXor::bitxor = _mm256_xor_si256);
operators!(U16x16: Add::add = _mm256_add_epi16);

impl Row for U16x16 {
    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self(unsafe { _mm256_set1_epi16(word as i16) })
    }

    #[inline(always)]
    fn load(words: &[Word]) -> Self {
        // The load reads exactly these words, each of which is a `u16`.
        Self(unsafe { _mm256_loadu_si256(words[..ROW_LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [Word]) {
        // Likewise.
        unsafe { _mm256_storeu_si256(words[..ROW_LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(unsafe { _mm256_min_epu16(self.0, other.0) })
    }

    #[inline(always)]
    fn zero_lanes(self) -> Self {
        Self(unsafe { _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }
}
