//! What the caller knows about the input.

use super::encoding::Encoding;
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
