//! Recognising the next piece of the input. Nothing here changes the context, so a scan can be repeated.

use std::sync::Arc;

use super::answered::Answered;
use super::context::{Context, InputKind};
use crate::format::csv::{self, Table};
use crate::format::formats::{self, Format};
use crate::format::json::{self, ValueStream};
use crate::format::opensudoku::{Document, Tag};
use crate::format::text::columns::is_empty_row;
use crate::format::text::{Cursor, Framed, Heading, ReadError, RecordKind, SourceText, Start, Wait, has_clue, row};
use crate::format::{grid, killer, line, multi_grid, unknown};

/// Text beyond this many lines in a row is no longer a title.
const MAX_TITLE_LINES: usize = 20;

/// A record, or something that lies between records, with the state that the input is left in.
pub(super) enum Piece<'a> {
    End,
    /// More of a line that was refused for its length.
    LongLine {
        has_ended: bool,
    },
    /// What came after a record that was answered early: an error if it continues that record.
    AfterAnswered(Option<ReadError>, Option<Answered>),
    Xml(Option<Tag<'a>>, Document),
    Json(Option<Result<SourceText<'a>, ReadError>>, ValueStream),
    Lines(Lines<'a>, Option<Answered>),
}

/// What one or more whole lines are.
pub(super) enum Lines<'a> {
    /// A blank line, a comment, a border and the like.
    Ignored,
    /// The start of a file that is not text, or holds no puzzles that can be read.
    Foreign(ReadError),
    Heading(SourceText<'a>),
    Title(SourceText<'a>),
    TableHeader(Arc<Table>),
    /// The player's progress in a .sdk file.
    SavedGame,
    /// Text that is neither a record nor a title.
    Stray(SourceText<'a>),
    Record(Format, Framed<'a>),
    /// A row that shows the title above it to be a table's header.
    FirstRow(Arc<Table>, Framed<'a>),
    /// A grid with a killer straight after it, or the reverse, which may be meant as one puzzle.
    FirstHalf(Format, Framed<'a>),
}

impl Lines<'_> {
    /// Whether the caller gets a record or an error for them.
    fn are_answered(&self) -> bool {
        !matches!(self, Self::Ignored | Self::Heading(_) | Self::Title(_) | Self::TableHeader(_) | Self::SavedGame)
    }
}

/// Passes the next piece.
pub(super) fn piece<'a>(context: &Context, cursor: &mut Cursor<'a>) -> Piece<'a> {
    if cursor.rest().is_empty() {
        cursor.need_more();
        return Piece::End;
    }
    if context.is_in_long_line {
        let end = memchr::memchr2(b'\n', b'\r', cursor.rest());
        cursor.skip(end.unwrap_or(cursor.rest().len()));
        return Piece::LongLine { has_ended: end.is_some() };
    }
    if let Some(answered) = &context.answered {
        let (error, answered) = answered.recheck(cursor, context.options.format);
        return Piece::AfterAnswered(error, answered);
    }
    if let Some(mut document) = context.xml.or_else(|| new_document(context, cursor)) {
        let tag = document.step(cursor);
        return Piece::Xml(tag, document);
    }
    if starts_json(context, cursor) || context.json.is_open() {
        let mut stream = context.json;
        let value = stream.step(cursor);
        return Piece::Json(value, stream);
    }
    let mut end = *cursor;
    let lines = match end.line() {
        Some(line) if has_content(context, &line, end) => lines(context, line, &mut end),
        _ => Lines::Ignored,
    };
    if !lines.are_answered() {
        *cursor = end;
        return Piece::Lines(lines, None);
    }
    let answered = Answered::keep_or_pass(cursor, end, context.previous, &context.settings);
    Piece::Lines(lines, answered)
}

fn new_document(context: &Context, cursor: &Cursor) -> Option<Document> {
    let may_be_xml = !context.json.is_open()
        && context.input_kind != InputKind::Unknown
        && matches!(context.options.format, None | Some(Format::OpenSudoku));
    if may_be_xml { Document::open(cursor) } else { None }
}

fn starts_json(context: &Context, cursor: &Cursor) -> bool {
    match context.options.format {
        None => json::starts(cursor),
        Some(Format::Json | Format::Fpuzzles) => json::has_bracket(cursor),
        Some(_) => false,
    }
}

/// Whether a line is more than a blank line or a comment.
fn has_content(context: &Context, line: &SourceText, after: Cursor) -> bool {
    // Tabs alone may be a spreadsheet's row of blanks.
    !line.is_ignorable()
        || line.text.starts_with("\t\t\t")
        || csv::is_hash_content(&line.text, context.table.as_deref(), &context.settings, formats::read_field, after)
}

/// Passes the other lines that belong with this one.
fn lines<'a>(context: &Context, mut line: SourceText<'a>, cursor: &mut Cursor<'a>) -> Lines<'a> {
    if context.previous.is_none() {
        if let Some(error) = unknown::identify(&line.text) {
            return Lines::Foreign(error.on_line(line.line));
        }
        if let Some(error) = unknown::identify_minizinc(line.trimmed(), *cursor) {
            return Lines::Foreign(error.within(&line));
        }
    }
    if let Some(table) = &context.table {
        if is_empty_row(&line.text) {
            return Lines::Ignored;
        }
        line = table.frame(line, &context.settings.symbols, cursor);
        if table.has_row(&line.text, &context.settings) {
            return Lines::Record(Format::Csv, (RecordKind::Line, Ok(line)));
        }
    }
    let is_puzzle_of_rules = context.heading.empty_grid_line().is_some()
        && killer::starts_with_rules(line.trimmed(), &context.heading, *cursor);
    if !is_puzzle_of_rules && Heading::is_line(line.trimmed()) {
        return Lines::Heading(line);
    }
    if line.trimmed().starts_with(json::SHORTCUT_SECTION) {
        return Lines::Ignored;
    }
    let start = Start::new(&line, context.previous, &context.settings);
    record(context, &start, cursor).unwrap_or_else(|| text(context, line, *cursor))
}

/// Passes the rest of what a format recognises here.
fn record<'a>(context: &Context, start: &Start<'_, 'a>, cursor: &mut Cursor<'a>) -> Option<Lines<'a>> {
    if !line::is_classic(start) {
        if let Some(error) = unknown::identify_code(start.text) {
            return Some(Lines::Record(Format::Line, (RecordKind::Line, Err(error.within(start.line)))));
        }
        if let Some(error) = multi_grid::refuse(start, cursor) {
            return Some(Lines::Record(Format::Grid, (RecordKind::Grid, Err(error))));
        }
        if grid::is_size_line(start, *cursor) {
            return Some(Lines::Ignored);
        }
    }
    let (format, framed @ (kind, _)) = formats::frame(start, context.options.format, cursor)?;
    Some(match format {
        Format::Grid if context.title.as_ref().is_some_and(|title| title.is_saved_game()) => Lines::SavedGame,
        Format::Line if context.table.is_none() => match table_under_title(context, start) {
            Some(table) => Lines::FirstRow(Arc::new(table), framed),
            None => Lines::Record(format, framed),
        },
        _ if is_before_other_half(context, kind, *cursor) => Lines::FirstHalf(format, framed),
        _ => Lines::Record(format, framed),
    })
}

fn table_under_title(context: &Context, row: &Start) -> Option<Table> {
    Table::from_first_row(&context.title.as_ref()?.text, &row.line.text, &row.fields()?)
}

/// Whether a killer comes straight after a grid, or a grid after a killer.
fn is_before_other_half(context: &Context, kind: RecordKind, mut ahead: Cursor) -> bool {
    let other_format = match kind {
        RecordKind::Grid => Format::Killer,
        RecordKind::Killer => Format::Grid,
        RecordKind::Line | RecordKind::FourByFour => return false,
    };
    let Some(next) = ahead.content(Wait::No) else { return false };
    let start = Start::new(&next, Some(RecordKind::Line), &context.settings);
    if kind == RecordKind::Killer && start.text.to_lowercase().starts_with("given") {
        return true;
    }
    let is_row_of_givens = row::width(&next.text, &context.settings.symbols).is_some_and(|width| width > 3);
    if is_row_of_givens != (other_format == Format::Grid) || Heading::is_line(start.text) {
        return false;
    }
    formats::frame(&start, context.options.format, &mut ahead).is_some_and(|(format, _)| format == other_format)
}

/// What a line is that starts no record.
fn text<'a>(context: &Context, line: SourceText<'a>, after: Cursor) -> Lines<'a> {
    let text = line.trimmed();
    if row::is_border(text) || is_empty_row(text) {
        return Lines::Ignored;
    }
    if let Some(table) = Table::from_header(&line.text) {
        return Lines::TableHeader(Arc::new(table));
    }
    // A mistyped sum or given under a killer must not pass for a title.
    let is_typo = context.previous == Some(RecordKind::Killer) && text.trim_matches('=').contains('=');
    let is_too_long = context.title.as_ref().is_some_and(|title| title.lines >= MAX_TITLE_LINES);
    if is_typo || is_too_long || has_clue(text) {
        return Lines::Stray(line);
    }
    let starts_grid = |next: &str| {
        row::is_border(next) || row::width(next, &context.settings.symbols).is_some_and(|width| width != 16)
    };
    let is_among_lines = matches!(context.previous, Some(RecordKind::Line | RecordKind::FourByFour));
    if is_among_lines && !after.is_before(Wait::No, starts_grid) { Lines::Stray(line) } else { Lines::Title(line) }
}
