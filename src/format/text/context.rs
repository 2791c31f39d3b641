//! What framing and reading know besides the text.

use std::cell::OnceCell;

use super::cursor::{SourceText, Wait};
use super::error::ReadError;
use super::fields::{LineFields, SHORTEST, has_word_of_length};
use super::symbols::Symbols;
use crate::{BlockShape, Constraint, PuzzleKind};

/// The caller's options and the heading above a record. They override what the record says.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) rules: Option<PuzzleKind>,
    pub(crate) block: Option<BlockShape>,
    pub(crate) diagonal: bool,
    pub(crate) size: Option<usize>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) author: Option<String>,
    pub(crate) notes: Option<String>,
    pub(crate) symbols: Symbols,
    pub(crate) has_optional_sums: bool,
    /// Whether a reading that is in doubt is given all the same.
    pub(crate) takes_partial: bool,
    /// The fewest symbols that make a line a puzzle.
    pub(crate) shortest: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: None,
            block: None,
            diagonal: false,
            size: None,
            constraints: Vec::new(),
            author: None,
            notes: None,
            symbols: Symbols::default(),
            has_optional_sums: false,
            takes_partial: false,
            shortest: SHORTEST,
        }
    }
}

/// The kind of a record. The last one decides what an unclear line after it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RecordKind {
    /// One line, JSON, or another program's string. Text after it is a bad record.
    Line,
    /// A line of 16 symbols, which might have been the first row of a 16x16 grid.
    FourByFour,
    /// The rows of givens. Text after it is the next puzzle's title.
    Grid,
    /// A typed killer. Likewise.
    Killer,
}

/// A record's kind, and its text or what framing found wrong with it.
pub(crate) type Framed<'a> = (RecordKind, Result<SourceText<'a>, ReadError>);

/// A line that may start a record.
pub(crate) struct Start<'s, 'a> {
    pub(crate) line: &'s SourceText<'a>,
    /// The line without its surrounding spaces.
    pub(crate) text: &'s str,
    /// Whether a word of it has the length of a classic puzzle.
    pub(crate) may_be_classic: bool,
    fields: OnceCell<Option<LineFields<'s>>>,
    pub(crate) previous: Option<RecordKind>,
    pub(crate) settings: &'s Settings,
}

impl<'s, 'a> Start<'s, 'a> {
    pub(crate) fn new(line: &'s SourceText<'a>, previous: Option<RecordKind>, settings: &'s Settings) -> Self {
        let text = line.trimmed();
        let may_be_classic = has_word_of_length(text, 81);
        Self { line, text, may_be_classic, fields: OnceCell::new(), previous, settings }
    }

    /// Its likeliest puzzle field. Another program's string is known without the search for that.
    pub(crate) fn fields(&self) -> Option<LineFields<'s>> {
        *self.fields.get_or_init(|| LineFields::find(self.text, &self.settings.symbols, self.settings.shortest))
    }

    /// The line as a whole record.
    pub(crate) fn alone(&self, kind: RecordKind) -> Option<Framed<'a>> {
        Some((kind, Ok(self.line.clone())))
    }

    /// A program that sends one line at a time waits for an answer to each, even to a bad one.
    pub(crate) fn wait(&self) -> Wait {
        Wait::unless(matches!(self.previous, Some(RecordKind::Line | RecordKind::FourByFour)))
    }
}
