//! What the unit tests share with each other, and with the integration tests.

#[cfg(feature = "game")]
#[path = "../tests/common/games.rs"]
pub(crate) mod games;
#[path = "../tests/common/planted.rs"]
pub(crate) mod planted;
#[path = "../tests/common/seeded.rs"]
mod seeded;

pub(crate) use seeded::seeded;
