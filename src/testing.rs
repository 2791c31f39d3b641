//! What the unit tests share.

#[path = "../tests/common/planted.rs"]
pub(crate) mod planted;

use proptest::test_runner::{Config, RngSeed};

use crate::generate::Request;
use crate::{BlockShape, Cage, Cell, Geometry, Grid, Limits, Puzzle, Solver};

/// A property test that tries the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(45), failure_persistence: None, ..Config::default() }
}
