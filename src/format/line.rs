//! The givens on one line, perhaps among other fields.

use super::writer::{Lacks, refuse_if, require_usual_blocks};
use crate::Puzzle;

/// Refuses a puzzle that would not read back from a line.
pub(super) fn check(puzzle: &Puzzle) -> Result<(), Lacks> {
    refuse_if(!puzzle.cages().is_empty(), "cages")?;
    refuse_if(puzzle.geometry().has_diagonals(), "diagonals")?;
    refuse_if(matches!(puzzle.size(), 1..=3 | 5), "a grid so small that its line reads as one row")?;
    require_usual_blocks(puzzle)
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, Lacks> {
    check(puzzle).map(|()| puzzle.givens().to_string())
}
