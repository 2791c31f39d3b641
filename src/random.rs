//! Seeded random numbers that are the same on every platform.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Cheap enough to start afresh for every line of a collection, which ChaCha is not.
pub(crate) type Random = Xoshiro256PlusPlus;

/// The numbers for item `number` of a seed's series. No item depends on another, so threads may take any.
#[inline]
pub(crate) fn stream(seed: u64, number: u64) -> Random {
    let series = Random::seed_from_u64(seed).next_u64();
    Random::seed_from_u64(series.wrapping_add(number))
}
