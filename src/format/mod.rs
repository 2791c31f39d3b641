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

mod csv;
mod formats;
mod fpuzzles;
mod frame;
mod framing;
mod grid;
mod iss;
mod json;
mod keen;
mod killer;
mod line;
mod link;
mod marks;
mod multi_grid;
mod opensudoku;
mod options;
mod position;
mod ps;
mod reader;
mod short;
mod solo;
mod sumocue;
mod text;
mod unknown;

pub use formats::{Format, WriteError, write, write_with_solution};
pub use frame::Frame;
pub use framing::Silence;
#[cfg(feature = "web")]
pub(crate) use link::page_fragment;
pub use options::{Encoding, EncodingError, ReadOptions};
pub use reader::Reader;
pub use text::{Columns, ReadError, Record, Symbols, SymbolsError};
#[cfg(feature = "picture")]
pub(crate) use text::{Settings, Unapplied, counted};
