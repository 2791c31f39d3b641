//! The rules beyond houses and cages, one to a file. docs/contributing/architecture.md says how to add one.

mod arrow;
mod between;
mod calc;
mod candidates;
mod chess;
mod common;
mod difference;
mod distinct;
mod greater;
mod little_killer;
mod negative;
mod palindrome;
mod parity;
mod quad;
mod ratio;
mod region_sum;
mod renban;
mod sandwich;
mod sum;
#[cfg(test)]
mod tests;
mod thermo;
mod whisper;
mod xv;

pub(crate) use calc::{allowing_repeats, kenken_cage};

use crate::model::Rule;

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[
        Self::DISTINCT,
        Self::CANDIDATES,
        Self::ODD,
        Self::EVEN,
        Self::SUM,
        Self::LITTLE_KILLER,
        Self::ARROW,
        Self::SANDWICH,
        Self::REGION_SUM,
        Self::GREATER,
        Self::DIFFERENCE,
        Self::RATIO,
        Self::XV,
        Self::NEGATIVE,
        Self::ANTI_KNIGHT,
        Self::ANTI_KING,
        Self::THERMO,
        Self::WHISPER,
        Self::RENBAN,
        Self::PALINDROME,
        Self::BETWEEN,
        Self::QUAD,
        Self::CALC,
    ];

    /// The rule of that name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name().eq_ignore_ascii_case(name))
    }
}
