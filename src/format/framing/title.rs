//! The lines of text between records.

use crate::format::text::{ParseError, ReadError, SourceText, excerpt, named_rule, trim};
use crate::format::unknown;

pub(super) struct Title {
    /// The last line, which may name a grid or be a table's header.
    pub(super) text: String,
    pub(super) lines: usize,
    /// What to say if this is no title after all.
    pub(super) error: ReadError,
    /// The lines that name a rule.
    pub(super) rule_lines: Vec<String>,
}

impl Title {
    /// The title that the line starts, or adds to.
    pub(super) fn with_line(above: Option<Self>, line: &SourceText) -> Self {
        let mut title = above.unwrap_or_else(|| Self {
            text: String::new(),
            lines: 0,
            error: unknown::text_error(line.trimmed()).within(line),
            rule_lines: Vec::new(),
        });
        title.text = line.text.to_string();
        title.lines += 1;
        if named_rule(&line.text).is_some() {
            title.rule_lines.push(line.trimmed().to_owned());
        }
        title
    }

    /// The error for a rule that it names, where no puzzle follows.
    pub(super) fn stray_rule_error(&self) -> Option<ReadError> {
        let cause = format!("`{}` names a rule that is not applied", excerpt(self.rule_lines.first()?));
        Some(ParseError::new(cause).help("if it is a remark, start it with #").on_line(self.error.line()))
    }

    /// Whether a record below it must look like a puzzle for this to be a title at all.
    pub(super) fn is_prose(&self) -> bool {
        self.lines > 1 || unknown::heads_cages(&self.text)
    }

    /// Whether it heads the player's progress in a .sdk file, which is no second puzzle.
    pub(super) fn is_saved_game(&self) -> bool {
        self.text.trim().eq_ignore_ascii_case("[State]")
    }

    /// The title as a puzzle's name. Captions such as `Cages:` and `[Puzzle]` are none.
    pub(super) fn label(&self) -> Option<String> {
        let text = trim(&self.text).trim_end_matches([',', ';']);
        // Excel's `sep=;` line names a delimiter.
        (!text.ends_with([':', '[', ']', '='])).then(|| text.to_owned())
    }
}

/// The titles that name a rule. One above a list of puzzles speaks for them all, until a title of its rank follows.
#[derive(Default)]
pub(super) struct RuleTitles {
    pub(super) lines: Vec<String>,
    /// Whether they stood above another title, as a collection's name does above its first puzzle's.
    are_of_collection: bool,
}

impl RuleTitles {
    /// Takes in the text and the `title:` line above a record.
    pub(super) fn update(&mut self, text: Option<&Title>, heading: Option<&str>) {
        let count = text.map_or(0, |title| title.lines) + usize::from(heading.is_some());
        if count == 0 {
            return;
        }
        let mut lines = text.map(|title| title.rule_lines.clone()).unwrap_or_default();
        lines.extend(heading.filter(|title| named_rule(title).is_some()).map(str::to_owned));
        if !lines.is_empty() || count > 1 || !self.are_of_collection {
            *self = Self { lines, are_of_collection: count > 1 };
        }
    }
}
