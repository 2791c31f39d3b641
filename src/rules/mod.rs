//! The rules beyond houses and cages, one to a file. docs/contributing/architecture.md says how to add one.

mod all_pairs;
mod arrow;
mod automaton;
mod between;
mod calc;
mod candidates;
mod chess;
mod clone;
mod common;
mod contains;
mod counting_circles;
mod cycle;
mod difference;
mod distinct;
mod double_arrow;
mod equal_sum;
mod extreme;
mod greater;
mod hidden_skyscraper;
mod index;
mod little_killer;
mod lockout;
mod nabner;
mod negative;
mod numbered_room;
mod outside;
mod pair;
mod palindrome;
mod parity;
mod pattern;
mod quad;
mod ratio;
mod regex;
mod region_sum;
mod renban;
mod same_values;
mod sandwich;
mod skyscraper;
mod squares;
mod sum;
mod sum_line;
#[cfg(test)]
mod tests;
mod thermo;
mod value_index;
mod weighted_sum;
mod whisper;
mod x_sum;
mod xv;
mod zipper;

pub(crate) use automaton::{MOST_MOVES, MOST_STATES};
pub(crate) use calc::{allowing_repeats, kenken_cage};
pub(crate) use regex::pattern_automaton;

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
        Self::PAIR,
        Self::ALL_PAIRS,
        Self::NABNER,
        Self::AUTOMATON,
        Self::REGEX,
        Self::WEIGHTED_SUM,
        Self::EQUAL_SUM,
        Self::ENTROPIC,
        Self::MODULAR,
        Self::ZIPPER,
        Self::LOCKOUT,
        Self::SUM_LINE,
        Self::DOUBLE_ARROW,
        Self::SKYSCRAPER,
        Self::HIDDEN_SKYSCRAPER,
        Self::X_SUM,
        Self::NUMBERED_ROOM,
        Self::COLUMN_INDEX,
        Self::ROW_INDEX,
        Self::BOX_INDEX,
        Self::VALUE_INDEX,
        Self::SAME_VALUES,
        Self::CLONE,
        Self::CONTAINS,
        Self::CONTAINS_EXACTLY,
        Self::COUNTING_CIRCLES,
        Self::MINIMUM,
        Self::MAXIMUM,
        Self::GLOBAL_ENTROPY,
        Self::GLOBAL_MOD,
    ];

    /// The rule of that name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name().eq_ignore_ascii_case(name))
    }
}
