//! The few vector operations that the engines are written in, and the choice of instruction set.
//!
//! All `unsafe` code of the crate is in this module. Using an instruction that the CPU lacks is undefined behaviour,
//! so each backend's types are private, and the only way to them is [`InstructionSet::select`], on a value that
//! exists only once the CPU has been asked.
//!
//! A kernel is compiled for an instruction set by being inlined into [`Isa::run`]. That is why everything that
//! touches a vector is `#[inline(always)]`, and why kernels use plain loops where an iterator adaptor would read
//! better: a closure that is left out of line loses the instruction set, and runs ten times slower.

#![allow(unsafe_code)]

/// Implements a two-operand operator for a vector type by one intrinsic.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! operators {
    ($vector:ident: $($operator:ident::$method:ident = $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a value of this type exists only where the CPU has the instruction.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}

/// Implements two-operand methods by one intrinsic each.
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
macro_rules! methods {
    ($($method:ident = $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: as for the operators.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

/// Implements the methods that reach one lane, by viewing the vector as an array.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! word_views {
    ($word:ty, $lanes:literal) => {
        type Word = $word;
        const LANES: usize = $lanes;

        #[inline(always)]
        fn get(&self, lane: usize) -> $word {
            // SAFETY: the type is `#[repr(transparent)]` over a register of exactly this many integers.
            unsafe { (*std::ptr::from_ref(self).cast::<[$word; $lanes]>())[lane % $lanes] }
        }

        #[inline(always)]
        fn set(&mut self, lane: usize, word: $word) {
            // SAFETY: as for `get`, and every bit pattern is a valid vector.
            unsafe { (*std::ptr::from_mut(self).cast::<[$word; $lanes]>())[lane % $lanes] = word }
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
mod byte_planes;
mod dispatch;
#[cfg(target_arch = "aarch64")]
mod neon;
mod row;
mod scalar;
#[cfg(target_feature = "simd128")]
mod simd128;
mod slot;
#[cfg(test)]
mod tests;
mod vector;

pub use dispatch::instruction_set;
pub(in crate::solver) use dispatch::{ForIsa, InstructionSet};
pub(in crate::solver) use row::{ROW_LANES, Row, Word};
pub(in crate::solver) use scalar::OneLane;
pub(in crate::solver) use slot::{MOST_WORDS, Slot};
pub(in crate::solver) use vector::{Isa, LaneSet, Lanes, Lanes16, Lanes32, MOST_ENTRIES};

/// The items of a short list, for a loop that is best left as it is. The compiler would unroll it by four or eight, and
/// finding the way through those copies costs more than a few items do.
#[inline(always)]
#[allow(clippy::map_clone, reason = "only on x86-64 does the closure do more")]
pub(in crate::solver) fn short<T: Copy>(items: &[T]) -> impl Iterator<Item = T> {
    items.iter().map(
        #[inline(always)]
        |&item| {
            // SAFETY: this is no instruction at all. A loop that holds it is unrolled only if its length is known.
            #[cfg(target_arch = "x86_64")]
            unsafe {
                std::arch::asm!("", options(nomem, nostack, preserves_flags));
            }
            item
        },
    )
}

/// Repeats a block for each listed value, so that indices are constants and arrays stay in registers.
macro_rules! unrolled {
    (for $index:ident in [$($value:literal),*] $body:block) => {$({
        let $index: usize = $value;
        $body
    })*};
}
pub(super) use unrolled;
