//! What the caller knows about the input.

use super::{Format, Symbols};
use crate::{BlockShape, Rules};

/// Settings for a [`Reader`](super::Reader). Each overrides what the input says; by default none is set.
///
/// ```
/// use sumoku::Rules;
/// use sumoku::format::{ReadOptions, Reader};
///
/// let options = ReadOptions::default().with_rules(Some(Rules::Latin));
/// let record = Reader::new(&b"1.....2..3.....4"[..], options).next().unwrap()?;
/// assert_eq!(record.puzzle().rules(), Rules::Latin);
/// # Ok::<(), sumoku::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) rules: Option<Rules>,
    pub(super) block: Option<BlockShape>,
    pub(super) diagonal: bool,
    pub(super) symbols: Symbols,
    pub(super) format: Option<Format>,
}

impl ReadOptions {
    /// Says whether blocks apply. Cages always come from the input.
    pub fn with_rules(self, rules: Option<Rules>) -> Self {
        Self { rules, ..self }
    }

    /// Gives every puzzle blocks of this shape, unless [`with_rules`](Self::with_rules) rules blocks out.
    pub fn with_blocks(self, block: Option<BlockShape>) -> Self {
        Self { block, ..self }
    }

    /// Adds both diagonals as houses.
    pub fn with_diagonals(self, diagonal: bool) -> Self {
        Self { diagonal, ..self }
    }

    /// Names the alphabet of lines and grids.
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    /// Names the format, which is otherwise recognised from the content.
    pub fn with_format(self, format: Option<Format>) -> Self {
        Self { format, ..self }
    }

    /// Whether a line of 81 digits and blanks is a plain 9x9 Sudoku.
    pub(super) fn leaves_lines_classic(&self) -> bool {
        self.rules.is_none_or(Rules::has_blocks)
            && self.block.is_none_or(|block| Some(block) == BlockShape::usual(9))
            && !self.diagonal
            && self.symbols.is_standard()
            && matches!(self.format, None | Some(Format::Line | Format::Csv))
    }
}
