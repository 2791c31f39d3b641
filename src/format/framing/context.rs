//! What the input so far means for the text that comes next.

use std::sync::Arc;

use super::answered::Answered;
use super::title::{RuleTitles, Title};
use crate::format::csv::Table;
use crate::format::formats::Format;
use crate::format::json::ValueStream;
use crate::format::line::FieldPosition;
use crate::format::opensudoku::Document;
use crate::format::options::ReadOptions;
use crate::format::text::{Heading, RecordKind, Settings};
use crate::{BlockShape, PuzzleKind};

/// What the input has shown itself to be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum InputKind {
    #[default]
    Undecided,
    /// It has been reported as being in no known format, and no puzzle has turned up since.
    Unknown,
    Puzzles,
}

#[derive(Default)]
pub(super) struct Context {
    pub(super) options: ReadOptions,
    pub(super) heading: Heading,
    /// The options with the heading added.
    pub(super) settings: Arc<Settings>,
    pub(super) title: Option<Title>,
    pub(super) rule_titles: RuleTitles,
    pub(super) table: Option<Arc<Table>>,
    pub(super) json: ValueStream,
    pub(super) xml: Option<Document>,
    pub(super) previous: Option<RecordKind>,
    pub(super) answered: Option<Answered>,
    /// Whether the rest of a line that was refused for its length is still to be passed.
    pub(super) is_in_long_line: bool,
    pub(super) input_kind: InputKind,
}

impl Context {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self { settings: Arc::new(options.settings.clone()), options, ..Self::default() }
    }

    /// Whether a line of 81 digits and blanks would be a plain Sudoku with nothing more to it.
    pub(super) fn takes_classic_lines(&self) -> bool {
        let is_inside_something =
            self.json.is_open() || self.xml.is_some() || self.is_in_long_line || self.answered.is_some();
        let has_rules_above = self.heading.is_set()
            || !self.rule_titles.lines.is_empty()
            || self.title.as_ref().is_some_and(|title| !title.rule_lines.is_empty());
        let Settings { rules, block, diagonal, symbols, .. } = &*self.settings;
        let has_classic_settings = !diagonal
            && rules.is_none_or(PuzzleKind::has_blocks)
            && block.is_none_or(|block| Some(block) == BlockShape::usual(9))
            && symbols.is_standard()
            && matches!(self.options.format, None | Some(Format::Line | Format::Csv));
        has_classic_settings && !is_inside_something && !has_rules_above && self.input_kind != InputKind::Unknown
    }

    /// Where a puzzle stands among other fields, once a first line has shown whether there is a header.
    pub(super) fn field_position(&self) -> Option<FieldPosition> {
        if self.previous != Some(RecordKind::Line) || self.title.is_some() || self.settings.shortest <= 1 {
            return None;
        }
        match &self.table {
            Some(table) => table.position(),
            None => Some(FieldPosition::Anywhere),
        }
    }

    /// Notes a record of one line, good or bad, which uses up the title above it.
    pub(super) fn note_line(&mut self) {
        self.previous = Some(RecordKind::Line);
        self.title = None;
    }
}
