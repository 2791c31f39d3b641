//! Which instruction set to use.

use std::sync::LazyLock;

use super::vector::Isa;

/// The name of the instruction set that [`Strategy::Auto`](crate::Strategy::Auto) uses for grids up to 16x16.
///
/// It is the best of `avx512`, `avx2`, `neon`, `simd128` and `scalar` that the CPU has, and no better than the one that the
/// environment variable `SUMOKU_SIMD` names.
pub fn instruction_set() -> &'static str {
    InstructionSet::chosen().0.name()
}

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Avx512,
    Avx2,
    Neon,
    Simd128,
    Scalar,
}

impl Level {
    const ALL: [Self; 5] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Simd128, Self::Scalar];

    fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
            Self::Scalar => "scalar",
        }
    }

    fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => super::avx512::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => super::avx2::is_available(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => super::neon::is_available(),
            Self::Simd128 => cfg!(target_feature = "simd128"),
            other => other == Self::Scalar,
        }
    }
}

/// Work that is generic over the instruction set.
pub(in crate::solver) trait ForIsa {
    type Output;
    fn with<I: Isa>(self) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct InstructionSet(Level);

impl InstructionSet {
    /// Best first.
    pub(in crate::solver) fn available() -> impl Iterator<Item = Self> {
        Level::ALL.into_iter().filter(|level| level.is_available()).map(Self)
    }

    pub(in crate::solver) fn chosen() -> Self {
        static CHOSEN: LazyLock<InstructionSet> =
            LazyLock::new(|| InstructionSet::best_within(&std::env::var("SUMOKU_SIMD").unwrap_or_default()));
        *CHOSEN
    }

    fn best_within(cap: &str) -> Self {
        let cap = Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(cap.trim()));
        Self::available().find(|set| cap.is_none_or(|cap| set.0 >= cap)).unwrap_or(Self(Level::Scalar))
    }

    pub(in crate::solver) fn select<F: ForIsa>(self, work: F) -> F::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => work.with::<super::avx512::Avx512>(),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => work.with::<super::avx2::Avx2>(),
            #[cfg(target_arch = "aarch64")]
            Level::Neon => work.with::<super::neon::Neon>(),
            // Nothing can cap it there, and the constant guard keeps the scalar kernels out of the download.
            #[cfg(target_feature = "simd128")]
            _ if cfg!(target_feature = "simd128") => work.with::<super::simd128::Simd128>(),
            _ => work.with::<super::scalar::Scalar>(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cap_is_never_exceeded() {
        assert_eq!(InstructionSet::best_within("Scalar").0, Level::Scalar);
        assert!(InstructionSet::best_within("avx2").0 >= Level::Avx2);
        assert_eq!(InstructionSet::best_within("").0, InstructionSet::available().next().unwrap().0);
    }
}
