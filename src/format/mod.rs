//! Reading and writing puzzles in the forms that people and other programs use.
//!
//! A [`Reader`] recognises each puzzle of a stream from its content, [`str::parse`] reads a single one, and
//! [`write()`] writes one.
//!
//! ```
//! use sumoku::Puzzle;
//! use sumoku::format::{Format, write};
//!
//! let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
//! assert_eq!(write(&puzzle, Format::Json)?, r#"{"N":4,"rules":"sudoku","givens":"1.....2..3.....4"}"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod classic;
mod csv;
mod draft;
mod error;
mod fpuzzles;
mod grid;
mod heading;
mod iss;
mod json;
mod killer;
mod line;
mod link;
mod lz;
mod options;
mod parser;
mod ps;
mod reader;
mod recognise;
mod record;
mod short;
mod solo;
mod source;
mod strings;
mod symbols;
mod writer;

use std::fmt;

pub use error::ReadError;
pub use options::ReadOptions;
pub use reader::Reader;
pub use record::{Columns, Record};
pub use symbols::{Symbols, SymbolsError};
pub use writer::{WriteError, write};

use crate::Puzzle;

/// The most bytes that one puzzle's text may take, also after decompression.
const MAX_TEXT: usize = 1 << 20;

/// A way of writing a puzzle down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The native JSON, which holds every puzzle, or an array of givens.
    Json,
    /// The givens on one line, row by row.
    Line,
    /// A table with a column of puzzles.
    Csv,
    /// The givens as rows, with or without borders.
    Grid,
    /// A killer typed as a map or a list of cages.
    Killer,
    /// The `3x3::k:` string of SumoCue and JSudoku.
    Ps,
    /// A killer in 81 characters: sums, and pointers that lead to them.
    Short,
    /// A string of the Interactive Sudoku Solver.
    Iss,
    /// The JSON of f-puzzles, or a link that carries it.
    Fpuzzles,
    /// A link that opens the puzzle in SudokuPad.
    SudokuPad,
    /// A game id of Solo, from Simon Tatham's puzzles.
    Solo,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Json,
        Self::Line,
        Self::Csv,
        Self::Grid,
        Self::Killer,
        Self::Ps,
        Self::Short,
        Self::Iss,
        Self::Fpuzzles,
        Self::SudokuPad,
        Self::Solo,
    ];

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Line => "line",
            Self::Csv => "csv",
            Self::Grid => "grid",
            Self::Killer => "killer",
            Self::Ps => "ps",
            Self::Short => "short",
            Self::Iss => "iss",
            Self::Fpuzzles => "fpuzzles",
            Self::SudokuPad => "sudokupad",
            Self::Solo => "solo",
        }
    }

    /// The format of that name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// Whether [`write()`] writes this format.
    pub fn is_writable(self) -> bool {
        !matches!(self, Self::Csv | Self::Grid | Self::Short | Self::Solo)
    }

    /// The simplest one-line format that holds a puzzle's clues: [`Line`](Self::Line) for plain Sudoku, otherwise
    /// [`Json`](Self::Json). Writing the puzzle in it never fails.
    pub fn simplest_for(puzzle: &Puzzle) -> Self {
        let is_plain = puzzle.geometry().block_shape().is_some() && line::check(puzzle).is_ok();
        if is_plain { Self::Line } else { Self::Json }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
