//! A game in progress and its saves. Nothing here knows of a screen or a file.

mod analysis;
mod hint;
mod history;
pub mod save;
mod selection;
mod solutions;
mod state;
#[cfg(test)]
mod tests;

pub use self::analysis::{Analysis, CageRemainder, Collision};
pub use self::hint::StagedHint;
pub use self::solutions::{CheckResult, SOLVER_TIMEOUT, Solutions};
pub use self::state::{Combination, Game, PlayStats, Refusal};
