//! What the formats share: a cursor over the input, the words and symbols in it, errors, and the raw puzzle.

pub(super) mod area_map;
mod clues;
pub(super) mod columns;
pub(super) mod constraint_line;
mod context;
mod cursor;
mod error;
mod fields;
pub(super) mod figures;
pub(super) mod givens;
mod heading;
pub(super) mod json;
pub(super) mod json_scan;
mod prose;
mod raw;
mod record;
pub(super) mod row;
pub(super) mod rule_lines;
pub(super) mod shapes;
mod symbols;
mod unsupported;
mod words;

pub(super) use clues::*;
pub use columns::Columns;
pub(crate) use context::*;
pub(super) use cursor::*;
pub use error::ReadError;
pub(crate) use error::{ENCODING_HELP, ParseError, Span, counted, excerpt, is_unprintable};
pub(super) use fields::*;
pub(super) use heading::Heading;
pub(super) use prose::rules_in_words;
pub(super) use raw::*;
pub use record::Record;
#[cfg(feature = "picture")]
pub(crate) use record::Unapplied;
pub(super) use symbols::characters;
pub use symbols::{Symbols, SymbolsError};
pub(super) use unsupported::*;
pub(super) use words::*;
