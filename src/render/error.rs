//! Why something could not be drawn.

use std::io;

use crate::format::{ReadError, WriteError};

/// Why something could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A puzzle and its rules do not fit their part of the page.
    #[error("there is no room for it and its rules: use larger paper, a lower --per-page or an .svg")]
    NoRoom,
    /// The puzzle with this number is the cause.
    #[error("puzzle {0}")]
    Puzzle(usize, #[source] Box<RenderError>),
    /// An answer was planned for a puzzle that has none.
    #[error("an answer is missing")]
    NoAnswer,
    /// A text runs from right to left.
    #[error("right-to-left text cannot be set in a PDF")]
    RightToLeft,
    /// The font lacks this character.
    #[error("the PDF font has no {0:?} (U+{code:04X})", code = u32::from(*.0))]
    NoGlyph(char),
    /// This accent does not compose with its letter.
    #[error("the combining mark U+{:04X} cannot be placed in a PDF", u32::from(*.0))]
    CombiningMark(char),
    /// The font cannot be read or cut down, for this reason.
    #[error("cannot embed the font: {0}")]
    Font(String),
    /// The file would pass the format's limit.
    #[error("a PDF cannot be larger than 10 GB")]
    TooLarge,
    /// A collection's temporary file cannot be written.
    #[error("cannot keep the puzzles in a temporary file")]
    Keep(#[source] io::Error),
    /// A collection's temporary file cannot be read.
    #[error("cannot read the puzzles back from their temporary file")]
    ReadBack(#[source] io::Error),
    /// A puzzle cannot be written to a collection.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// A puzzle cannot be read from a collection.
    #[error(transparent)]
    Read(#[from] ReadError),
}
