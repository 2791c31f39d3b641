//! Taking one step through the input: a piece is scanned, and applied only if the buffered text was enough.

use std::mem;
use std::sync::Arc;

use super::buffer::NeedMoreInput;
use super::context::{Context, InputKind};
use super::scan::{self, Lines, Piece};
use super::title::Title;
use crate::format::formats::Format;
use crate::format::frame::Unparsed;
use crate::format::line::FieldPosition;
use crate::format::opensudoku::Tag;
use crate::format::options::ReadOptions;
use crate::format::text::{Cursor, Framed, Heading, ParseError, ReadError, RecordKind, SourceText, givens};
use crate::format::unknown;

const GRID_BESIDE_KILLER: &str =
    "the grid or killer next to this one (a killer's givens go to the left of its map; a `title:` sets puzzles apart)";

/// A record, or the error that stands in its place.
type Found = Result<Unparsed, ReadError>;

pub(crate) struct Framer {
    context: Context,
    pub(crate) is_finished: bool,
}

impl Framer {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self { context: Context::new(options), is_finished: false }
    }

    pub(crate) fn options(&self) -> &ReadOptions {
        &self.context.options
    }

    /// Whether the fast path for plain 9x9 lines may take over.
    pub(crate) fn takes_classic_lines(&self) -> bool {
        !self.is_finished && self.context.takes_classic_lines()
    }

    pub(crate) fn field_position(&self) -> Option<FieldPosition> {
        self.context.field_position()
    }

    /// Notes lines that the fast path has taken.
    pub(crate) fn note_classic_lines(&mut self) {
        self.context.input_kind = InputKind::Puzzles;
        self.context.note_line();
    }

    /// Passes a record that does not fit the buffer.
    pub(crate) fn refuse_long_text(&mut self, cursor: &mut Cursor) -> ReadError {
        let error = ParseError::too_long().within(&cursor.source(cursor.rest().len()));
        cursor.skip(cursor.rest().trim_ascii_end().len());
        self.context.is_in_long_line = true;
        self.context.answered = None;
        self.context.note_line();
        error
    }

    /// Passes a record, or something that lies between records.
    pub(crate) fn step(&mut self, cursor: &mut Cursor) -> Result<Option<Found>, NeedMoreInput> {
        let piece = scan::piece(&self.context, cursor);
        if cursor.has_run_out() {
            return Err(NeedMoreInput);
        }
        let line = cursor.line_number();
        if self.context.input_kind == InputKind::Puzzles {
            Ok(self.apply(piece, line))
        } else {
            Ok(self.apply_before_any_puzzle(piece, line))
        }
    }

    /// In a file of something else, stray numbers and brackets look like bad records. It gets only one error.
    fn apply_before_any_puzzle(&mut self, piece: Piece, line: u64) -> Option<Found> {
        let prose = self.context.title.as_ref().filter(|title| title.is_prose());
        let prose_error = prose.map(|title| title.error.clone());
        let is_reported = self.context.input_kind == InputKind::Unknown;
        let found = self.apply(piece, line)?;
        if let Ok(record) = &found {
            let is_puzzle = record.is_meant_as_puzzle(is_reported || prose_error.is_some());
            self.context.input_kind = if is_puzzle { InputKind::Puzzles } else { InputKind::Unknown };
        }
        if self.context.input_kind != InputKind::Unknown {
            return Some(found);
        }
        if is_reported {
            return None;
        }
        let better_error = prose_error.or_else(|| found.as_ref().ok()?.table_error());
        Some(better_error.map_or(found, Err))
    }

    /// Takes in a piece, after which the cursor stands on this line.
    fn apply(&mut self, piece: Piece, line: u64) -> Option<Found> {
        match piece {
            Piece::End => self.close(line),
            Piece::LongLine { has_ended } => {
                self.context.is_in_long_line = !has_ended;
                None
            }
            Piece::AfterAnswered(error, answered) => {
                self.context.answered = answered;
                error.map(Err)
            }
            Piece::Xml(tag, document) => {
                self.context.xml = Some(document);
                self.apply_tag(tag?)
            }
            Piece::Json(value, stream) => {
                self.context.json = stream;
                Some(self.record(Format::Json, (RecordKind::Line, value?)))
            }
            Piece::Lines(lines, answered) => {
                self.context.answered = answered;
                self.apply_lines(lines)
            }
        }
    }

    fn apply_tag(&mut self, tag: Tag) -> Option<Found> {
        match tag {
            Tag::Game(tag) => Some(self.record(Format::OpenSudoku, (RecordKind::Line, Ok(tag)))),
            Tag::Foreign(error) => Some(self.refuse_input(error)),
            Tag::End => {
                self.context.xml = None;
                None
            }
        }
    }

    fn apply_lines(&mut self, lines: Lines) -> Option<Found> {
        let context = &mut self.context;
        match lines {
            Lines::Ignored => {}
            Lines::Heading(line) => {
                context.heading.take_line(&line);
                context.settings = Arc::new(context.heading.under(&context.options.settings));
            }
            Lines::Title(line) => context.title = Some(Title::with_line(context.title.take(), &line)),
            Lines::TableHeader(table) => context.table = Some(table),
            Lines::SavedGame => context.title = None,
            Lines::Foreign(error) => return Some(self.refuse_input(error)),
            Lines::Stray(line) => {
                if context.input_kind == InputKind::Undecided && context.previous.is_none() {
                    context.input_kind = InputKind::Unknown;
                }
                context.note_line();
                return Some(Err(unknown::text_error(line.trimmed()).within(&line)));
            }
            Lines::Record(format, framed) => return Some(self.record(format, framed)),
            Lines::FirstRow(table, framed) => {
                context.table = Some(table);
                // A column's name is no title.
                context.title.take_if(|title| title.lines == 1);
                return Some(self.record(Format::Csv, framed));
            }
            Lines::FirstHalf(format, framed) => {
                let found = self.record(format, framed);
                return Some(found.map(|record| Unparsed { unapplied: Some(GRID_BESIDE_KILLER), ..record }));
            }
        }
        None
    }

    fn refuse_input(&mut self, error: ReadError) -> Found {
        self.is_finished = true;
        Err(error)
    }

    /// What is left at the end of the input.
    fn close(&mut self, last_line: u64) -> Option<Found> {
        self.is_finished = true;
        let context = &mut self.context;
        let has_records = context.previous.is_some();
        if !has_records
            && context.title.is_none()
            && let Some(line) = context.heading.empty_grid_line()
        {
            context.heading.warnings.push("no puzzle follows the heading, so it is read as an empty grid".into());
            let empty = SourceText { line, text: "".into() };
            return Some(self.record(Format::Killer, (RecordKind::Killer, Ok(empty))));
        }
        let title_error = match context.title.take() {
            Some(title) if has_records => title.stray_rule_error(),
            Some(title) => Some(title.error),
            None => None,
        };
        let error = context.json.close(last_line).or(title_error).or(context.heading.close());
        error.map(Err)
    }

    /// Gives a record the title, heading and table that stand above it.
    fn record(&mut self, format: Format, framed: Framed) -> Found {
        let is_second_half = self.may_be_second_half(&framed);
        let (kind, source) = framed;
        let context = &mut self.context;
        context.previous = Some(kind);

        let text_above = context.title.take();
        let label = match format {
            Format::Grid | Format::Killer => text_above.as_ref().and_then(Title::label),
            _ => None,
        };
        let unapplied = (is_second_half && label.is_none()).then_some(GRID_BESIDE_KILLER);
        let warnings = mem::take(&mut context.heading.warnings);
        let title = context.heading.take_title();
        context.rule_titles.update(text_above.as_ref(), title.as_ref().ok().and_then(Option::as_deref));

        // A killer's heading is its own, while one above a list of lines or grids speaks for them all.
        let settings = Arc::clone(&context.settings);
        if kind == RecordKind::Killer && context.heading.is_set() {
            context.heading = Heading::default();
            context.settings = Arc::new(context.options.settings.clone());
        }
        Ok(Unparsed {
            title: title?.or(label),
            source: source?.into_owned(),
            format,
            settings,
            table: if format == Format::Csv { context.table.clone() } else { None },
            warnings,
            rule_titles: context.rule_titles.lines.clone(),
            unapplied,
        })
    }

    /// Whether this record and the last may be meant as one killer and its givens.
    fn may_be_second_half(&self, (kind, source): &Framed) -> bool {
        use RecordKind::{FourByFour, Grid, Killer, Line};
        let has_own_heading = self.context.heading.is_new();
        match (self.context.previous, kind, source) {
            (Some(Grid), Killer, _) | (Some(Killer), Grid, _) => !has_own_heading,
            (Some(Line | FourByFour), Killer, Ok(source)) => {
                let first_line = source.text.lines().next();
                !has_own_heading && first_line.and_then(givens::assigned).is_some()
            }
            (Some(Killer), _, Ok(source)) => source.trimmed().to_lowercase().starts_with("given"),
            _ => false,
        }
    }
}
