//! The names of the kinds of puzzle.

use std::fmt;

/// The kinds of puzzle, which differ in whether a puzzle has blocks and cages. Jigsaw regions count as blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Blocks and no cages.
    Sudoku,
    /// Blocks and cages.
    Killer,
    /// Neither blocks nor cages.
    Latin,
    /// Cages and no blocks.
    Sumoku,
    /// No blocks, and cages with an operator, in which digits may repeat. Each is a [`Rule::CALC`](crate::Rule::CALC).
    KenKen,
}

impl PuzzleKind {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::Sudoku, Self::Killer, Self::Latin, Self::Sumoku, Self::KenKen];

    /// The name used in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sudoku => "sudoku",
            Self::Killer => "killer",
            Self::Latin => "latin",
            Self::Sumoku => "sumoku",
            Self::KenKen => "kenken",
        }
    }

    /// The rule set of that name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let is_named =
            |rules: &Self| [rules.name(), rules.printed_name()].iter().any(|own| own.eq_ignore_ascii_case(name));
        Self::ALL.iter().copied().find(is_named)
    }

    /// The name that people are shown, and that [`from_name`](Self::from_name) takes too. KenKen is a trademark.
    pub fn printed_name(self) -> &'static str {
        if self == Self::KenKen { "calcudoku" } else { self.name() }
    }

    /// Whether blocks apply.
    pub fn has_blocks(self) -> bool {
        matches!(self, Self::Sudoku | Self::Killer)
    }

    /// Whether there are cages.
    pub fn has_cages(self) -> bool {
        matches!(self, Self::Killer | Self::Sumoku | Self::KenKen)
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
