//! Writing a puzzle, and the reasons why a format may not hold it.

use super::{Format, fpuzzles, iss, json, killer, line, link, ps};
use crate::{BlockShape, Puzzle};

/// A puzzle that a format cannot hold, or a format that is only read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {format} format cannot {}", match lacks { Some(Lacks(what)) => format!("hold {what}"), None => "be written".into() })]
pub struct WriteError {
    format: Format,
    lacks: Option<Lacks>,
}

/// What a format has no way to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lacks(String);

/// Writes a puzzle so that it reads back with the same rules and clues, or refuses.
///
/// The text has no final line ending. Puzzles written one after another, each followed by a line ending, read back
/// one by one. A format with no place for the label leaves it out.
///
/// ```
/// use sumoku::format::{Format, write};
///
/// let puzzle = r#"{"N": 4, "diagonal": true}"#.parse()?;
/// let error = write(&puzzle, Format::Line).unwrap_err();
/// assert_eq!(error.to_string(), "the line format cannot hold diagonals");
/// # Ok::<(), sumoku::format::ReadError>(())
/// ```
pub fn write(puzzle: &Puzzle, format: Format) -> Result<String, WriteError> {
    let text = match format {
        Format::Json => Ok(json::write(puzzle)),
        Format::Line => line::write(puzzle),
        Format::Killer => Ok(killer::map::write(puzzle)),
        Format::Ps => ps::write(puzzle),
        Format::Iss => iss::write(puzzle),
        Format::Fpuzzles => fpuzzles::write(puzzle),
        Format::SudokuPad => link::write(puzzle),
        Format::Csv | Format::Grid | Format::Short | Format::Solo => return Err(WriteError { format, lacks: None }),
    };
    text.map_err(|lacks| WriteError { format, lacks: Some(lacks) })
}

/// Refuses the puzzle if it `has` something that the format lacks.
pub(super) fn refuse_if(has: bool, what: &str) -> Result<(), Lacks> {
    if has { Err(Lacks(what.into())) } else { Ok(()) }
}

/// The puzzle's block shape, if it has one that does not follow from its size.
pub(super) fn unusual_blocks(puzzle: &Puzzle) -> Option<BlockShape> {
    puzzle.geometry().block_shape().filter(|&shape| Some(shape) != BlockShape::usual(puzzle.size()))
}

/// Refuses a puzzle whose blocks, or lack of them, do not follow from its size.
pub(super) fn require_usual_blocks(puzzle: &Puzzle) -> Result<(), Lacks> {
    match puzzle.geometry().block_shape() {
        shape if shape == BlockShape::usual(puzzle.size()) => Ok(()),
        Some(shape) => Err(Lacks(format!("{shape} blocks"))),
        None => Err(Lacks("a puzzle without blocks".into())),
    }
}
