//! What the caller knows about the input.

use std::str::FromStr;

use super::formats::Format;
use super::text::{SHORTEST, Settings, Symbols};
use crate::{BlockShape, PuzzleKind};

/// Settings for a [`Reader`](super::Reader). Each overrides what the input says; by default none is set.
///
/// ```
/// use sumoku::PuzzleKind;
/// use sumoku::format::{ReadOptions, Reader};
///
/// let options = ReadOptions::default().with_kind(Some(PuzzleKind::Latin));
/// let record = Reader::new(&b"1.....2..3.....4"[..], options).next().unwrap()?;
/// assert_eq!(record.puzzle().kind(), PuzzleKind::Latin);
/// # Ok::<(), sumoku::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(crate) settings: Settings,
    pub(super) format: Option<Format>,
    pub(super) encoding: Option<Encoding>,
}

impl ReadOptions {
    /// Says whether blocks apply. Cages always come from the input.
    pub fn with_kind(self, rules: Option<PuzzleKind>) -> Self {
        Self { settings: Settings { rules, ..self.settings }, ..self }
    }

    /// Gives every puzzle blocks of this shape, unless [`with_kind`](Self::with_kind) rules blocks out.
    pub fn with_blocks(self, block: Option<BlockShape>) -> Self {
        Self { settings: Settings { block, ..self.settings }, ..self }
    }

    /// Adds both diagonals as houses.
    pub fn with_diagonals(self, diagonal: bool) -> Self {
        Self { settings: Settings { diagonal, ..self.settings }, ..self }
    }

    /// Names the alphabet of lines and grids.
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        Self { settings: Settings { symbols, ..self.settings }, ..self }
    }

    /// Names the format, which is otherwise recognised from the content.
    pub fn with_format(self, format: Option<Format>) -> Self {
        let shortest = if format == Some(Format::Line) { 1 } else { SHORTEST };
        Self { format, settings: Settings { shortest, ..self.settings }, ..self }
    }

    /// Names the encoding, which is otherwise UTF-8. A byte-order mark overrides it.
    pub fn with_encoding(self, encoding: Option<Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Takes a puzzle as it was read, although the reading is in doubt or may lack a rule.
    pub fn with_partial(self, takes_partial: bool) -> Self {
        Self { settings: Settings { takes_partial, ..self.settings }, ..self }
    }

    pub(crate) fn takes_partial(&self) -> bool {
        self.settings.takes_partial
    }

    /// Lets a typed map leave out sums, as a setter's layout does.
    pub fn with_optional_sums(self, has_optional_sums: bool) -> Self {
        Self { settings: Settings { has_optional_sums, ..self.settings }, ..self }
    }
}

/// A character encoding, parsed from any of its names in the WHATWG Encoding Standard.
///
/// ```
/// use sumoku::format::{ReadOptions, Reader};
///
/// let options = ReadOptions::default().with_encoding(Some("windows-1252".parse()?));
/// let record = Reader::new(&b"title: Caf\xe9\n1.....2..3.....4"[..], options).next().unwrap()?;
/// assert_eq!(record.puzzle().label(), Some("Café"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

/// A name that no encoding has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no encoding has this name: try utf-8, windows-1252, utf-16le or macintosh")]
#[non_exhaustive]
pub struct EncodingError;

impl FromStr for Encoding {
    type Err = EncodingError;

    fn from_str(name: &str) -> Result<Self, EncodingError> {
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()).map(Self).ok_or(EncodingError)
    }
}
