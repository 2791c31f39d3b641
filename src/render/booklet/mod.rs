//! Lays puzzles out on pages, with the answers at the back.

mod design;
mod front;
mod matter;
mod pages;
mod plan;
#[cfg(test)]
mod tests;

pub use self::design::Design;
pub use self::matter::FrontMatter;
pub use self::pages::{Proof, typeset};
