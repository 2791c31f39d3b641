//! The settings of every property test, in the library, the binary and here.

use proptest::test_runner::{Config, RngSeed};

/// A property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(45), failure_persistence: None, ..Config::default() }
}
