//! Cutting the input into records, and the state between them: titles, headings, a table's header, a JSON array.

use std::sync::Arc;

use super::csv::{self, Table};
use super::formats::{self, Format};
use super::frame::Unparsed;
use super::line::{self, FieldPosition};
use super::opensudoku::{Document, Tag};
use super::options::ReadOptions;
use super::released::Released;
use super::text::columns::is_empty_row;
use super::text::{
    Cursor, Framed, Heading, Lookahead, NeedMoreInput, ParseError, ReadError, RecordKind, Settings, SourceText, Start,
    Wait, givens, has_clue, row,
};
use super::title::{RuleTitles, Title};
use super::{grid, json, killer, multi_grid, unknown};
use crate::{BlockShape, PuzzleKind};

/// Text beyond this many lines in a row is no longer a title.
const MAX_TITLE_LINES: usize = 20;

const GRID_BESIDE_KILLER: &str =
    "the grid or killer next to this one (a killer's givens go to the left of its map; a `title:` sets puzzles apart)";

type Text = Result<Unparsed, ReadError>;

/// What the input has shown itself to be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Verdict {
    #[default]
    Open,
    /// It has been reported as being in no known format, and no puzzle has turned up since.
    Unknown,
    Puzzles,
}

/// A step that needs more input is taken again, so nothing here may change before its last look ahead.
#[derive(Default)]
pub(super) struct Framer {
    pub(super) options: ReadOptions,
    heading: Heading,
    /// The options with the heading added.
    settings: Arc<Settings>,
    title: Option<Title>,
    rule_titles: RuleTitles,
    table: Option<Arc<Table>>,
    json: json::ValueStream,
    xml: Option<Document>,
    previous: Option<RecordKind>,
    released: Option<Released>,
    is_in_long_line: bool,
    verdict: Verdict,
    pub(super) is_finished: bool,
}

impl Framer {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self { settings: Arc::new(options.settings.clone()), options, ..Self::default() }
    }

    /// Whether a line of 81 digits and blanks would be a plain Sudoku with nothing more to it.
    pub(super) fn takes_classic_lines(&self) -> bool {
        let Settings { rules, block, diagonal, symbols, .. } = &*self.settings;
        !(self.json.is_open() || self.is_in_long_line || self.is_finished || self.heading.is_set() || *diagonal)
            && self.released.is_none()
            && self.xml.is_none()
            && self.verdict != Verdict::Unknown
            && self.title.as_ref().is_none_or(|title| title.rule_lines.is_empty())
            && self.rule_titles.lines.is_empty()
            && rules.is_none_or(PuzzleKind::has_blocks)
            && block.is_none_or(|block| Some(block) == BlockShape::usual(9))
            && symbols.is_standard()
            && matches!(self.options.format, None | Some(Format::Line | Format::Csv))
    }

    /// Where a puzzle stands among other fields, once a first line has shown whether there is a header.
    pub(super) fn field_position(&self) -> Option<FieldPosition> {
        let is_known = self.previous == Some(RecordKind::Line) && self.title.is_none() && self.settings.shortest > 1;
        is_known.then(|| self.table.as_deref().map_or(Some(FieldPosition::Anywhere), Table::position))?
    }

    /// Notes lines that the fast path has taken.
    pub(super) fn note_classic_lines(&mut self) {
        self.verdict = Verdict::Puzzles;
        self.note_line();
    }

    fn note_line(&mut self) {
        (self.previous, self.title) = (Some(RecordKind::Line), None);
    }

    /// Passes a record that does not fit the buffer.
    pub(super) fn refuse_long_text(&mut self, cursor: &mut Cursor) -> ReadError {
        let error = ParseError::too_long().within(&cursor.source(cursor.rest().len()));
        cursor.skip(cursor.rest().trim_ascii_end().len());
        (self.is_in_long_line, self.released) = (true, None);
        self.note_line();
        error
    }

    /// Passes a record, or something that lies between records.
    pub(super) fn step(&mut self, cursor: &mut Cursor) -> Lookahead<Text> {
        if self.verdict == Verdict::Puzzles {
            return self.next_text(cursor);
        }
        // In a file of something else, stray numbers and brackets look like bad records. It gets only one error.
        let prose = self.title.as_ref().filter(|title| title.is_prose()).map(|title| title.error.clone());
        let was_unknown = self.verdict == Verdict::Unknown;
        let Some(text) = self.next_text(cursor)? else { return Ok(None) };
        if let Ok(text) = &text {
            self.verdict = if text.is_meant_as_puzzle(was_unknown || prose.is_some()) {
                Verdict::Puzzles
            } else {
                Verdict::Unknown
            };
        }
        Ok(match self.verdict {
            Verdict::Unknown if was_unknown => None,
            Verdict::Unknown => Some(prose.or_else(|| text.as_ref().ok()?.table_error()).map_or(text, Err)),
            _ => Some(text),
        })
    }

    fn next_text(&mut self, cursor: &mut Cursor) -> Lookahead<Text> {
        if cursor.rest().is_empty() {
            return if cursor.is_at_eof() { Ok(self.close(cursor.line_number())) } else { Err(NeedMoreInput) };
        }
        if self.is_in_long_line {
            let end = memchr::memchr2(b'\n', b'\r', cursor.rest());
            self.is_in_long_line = end.is_none();
            cursor.skip(end.unwrap_or(cursor.rest().len()));
            return Ok(None);
        }
        if let Some(released) = self.released.clone() {
            let (error, released) = released.resume(cursor, self.options.format)?;
            self.released = released;
            return Ok(error.map(Err));
        }
        if self.xml.is_none()
            && !self.json.is_open()
            && self.verdict != Verdict::Unknown
            && matches!(self.options.format, None | Some(Format::OpenSudoku))
        {
            self.xml = Document::open(cursor)?;
        }
        if let Some(document) = &mut self.xml {
            match document.step(cursor)? {
                Some(Tag::Game(tag)) => return Ok(Some(self.finish(Format::OpenSudoku, (RecordKind::Line, Ok(tag))))),
                Some(Tag::Foreign(error)) => {
                    self.is_finished = true;
                    return Ok(Some(Err(error)));
                }
                Some(Tag::End) => self.xml = None,
                None => {}
            }
            return Ok(None);
        }
        let is_json = match self.options.format {
            None => json::starts(cursor)?,
            Some(format) => matches!(format, Format::Json | Format::Fpuzzles) && json::has_bracket(cursor),
        };
        if is_json || self.json.is_open() {
            return Ok(self.json.step(cursor)?.map(|source| self.finish(Format::Json, (RecordKind::Line, source))));
        }
        let mut end = *cursor;
        let (previous, settings) = (self.previous, cursor.is_silent().then(|| Arc::clone(&self.settings)));
        let text = match end.line()? {
            // Tabs alone may be a spreadsheet's row of blanks.
            Some(line)
                if !line.is_ignorable()
                    || line.text.starts_with("\t\t\t")
                    || csv::is_hash_content(
                        &line.text,
                        self.table.as_deref(),
                        &self.settings,
                        formats::read_field,
                        end,
                    )? =>
            {
                self.text(line, &mut end)?
            }
            _ => None,
        };
        match settings.filter(|_| text.is_some()) {
            Some(settings) => self.released = Released::new(previous, settings).hold(cursor, end),
            None => *cursor = end,
        }
        Ok(text)
    }

    /// What is left at the end of the input.
    fn close(&mut self, line: u64) -> Option<Text> {
        self.is_finished = true;
        if let Some(line) = self.heading.empty_grid_line().filter(|_| self.previous.is_none() && self.title.is_none()) {
            self.heading.warnings.push("no puzzle follows the heading, so it is read as an empty grid".into());
            return Some(self.finish(Format::Killer, (RecordKind::Killer, Ok(SourceText { line, text: "".into() }))));
        }
        let title = self.title.take();
        let title =
            title.and_then(|title| if self.previous.is_none() { Some(title.error) } else { title.stray_rule_error() });
        self.json.close(line).or(title).or(self.heading.close()).map(Err)
    }

    fn text<'a>(&mut self, mut line: SourceText<'a>, cursor: &mut Cursor<'a>) -> Lookahead<Text> {
        if self.previous.is_none()
            && let Some(error) = unknown::identify(&line.text)
        {
            self.is_finished = true;
            return Ok(Some(Err(error.on_line(line.line))));
        }
        if self.previous.is_none()
            && let Some(error) = unknown::identify_minizinc(line.trimmed(), *cursor)?
        {
            self.is_finished = true;
            return Ok(Some(Err(error.within(&line))));
        }
        if let Some(table) = &self.table {
            if is_empty_row(&line.text) {
                return Ok(None);
            }
            line = table.frame(line, &self.settings.symbols, cursor)?;
            if table.has_row(&line.text, &self.settings) {
                return Ok(Some(self.finish(Format::Csv, (RecordKind::Line, Ok(line)))));
            }
        }
        let is_all_rules = self.heading.empty_grid_line().is_some()
            && killer::starts_with_rules(line.trimmed(), &self.heading, *cursor)?;
        if !is_all_rules && self.heading.take_line(&line) {
            self.settings = Arc::new(self.heading.under(&self.options.settings));
            return Ok(None);
        }
        if line.trimmed().starts_with(json::SHORTCUT_SECTION) {
            return Ok(None);
        }
        let start = Start::new(&line, self.previous, &self.settings);
        if !line::is_classic(&start) {
            if let Some(error) = unknown::identify_code(start.text) {
                return Ok(Some(self.finish(Format::Line, (RecordKind::Line, Err(error.within(&line))))));
            }
            if let Some(error) = multi_grid::refuse(&start, cursor)? {
                return Ok(Some(self.finish(Format::Grid, (RecordKind::Grid, Err(error)))));
            }
            if grid::is_size_line(&start, *cursor)? {
                return Ok(None);
            }
        }
        Ok(match formats::frame(&start, self.options.format, cursor)? {
            None if row::is_border(start.text) || is_empty_row(start.text) => None,
            None => self.title_or_header(&line, *cursor)?.map(Err),
            Some((Format::Grid, _)) if self.title.take_if(|title| title.is_saved_game()).is_some() => None,
            Some((Format::Line, framed)) if self.table.is_none() => {
                let header = self.title.as_ref().zip(start.fields);
                let table = header.and_then(|(title, fields)| Table::from_first_row(&title.text, &line.text, &fields));
                self.table = table.map(Arc::new);
                // A column's name is no title.
                self.title.take_if(|title| self.table.is_some() && title.lines == 1);
                Some(self.finish(if self.table.is_some() { Format::Csv } else { Format::Line }, framed))
            }
            Some((format, framed)) => {
                let is_first_half = self.is_before_other_half(framed.0, *cursor)?;
                let mut text = self.finish(format, framed);
                if let Some(text) = text.as_mut().ok().filter(|text| is_first_half && text.unapplied.is_none()) {
                    text.unapplied = Some(GRID_BESIDE_KILLER);
                }
                Some(text)
            }
        })
    }

    /// Whether a killer comes straight after a grid, or a grid after a killer, so that they may be meant as one puzzle.
    fn is_before_other_half(&self, kind: RecordKind, mut ahead: Cursor) -> Result<bool, NeedMoreInput> {
        if !matches!(kind, RecordKind::Grid | RecordKind::Killer) {
            return Ok(false);
        }
        let Some(next) = ahead.content(Wait::No)? else { return Ok(false) };
        let has_givens = row::width(&next.text, &self.settings.symbols).is_some_and(|width| width > 3);
        let start = Start::new(&next, Some(RecordKind::Line), &self.settings);
        if kind == RecordKind::Killer && start.text.to_lowercase().starts_with("given") {
            return Ok(true);
        }
        if has_givens != (kind == RecordKind::Killer) || Heading::is_line(start.text) {
            return Ok(false);
        }
        let next_kind = formats::frame(&start, self.options.format, &mut ahead)?.map(|(format, _)| format);
        Ok(next_kind == Some(if has_givens { Format::Grid } else { Format::Killer }))
    }

    /// Keeps a line of text as a title or a table's header, or gives its error.
    fn title_or_header(&mut self, line: &SourceText, mut ahead: Cursor) -> Lookahead<ReadError> {
        if let Some(table) = Table::from_header(&line.text) {
            self.table = Some(Arc::new(table));
            return Ok(None);
        }
        let starts_a_grid = |next: &str| {
            row::is_border(next) || row::width(next, &self.settings.symbols).is_some_and(|width| width != 16)
        };
        let is_among_lines = matches!(self.previous, Some(RecordKind::Line | RecordKind::FourByFour));
        let lines = self.title.as_ref().map_or(0, |title| title.lines) + 1;
        // A mistyped sum or given under a killer must not pass for a title.
        let is_typo = self.previous == Some(RecordKind::Killer) && line.trimmed().trim_matches('=').contains('=');
        if is_typo
            || has_clue(line.trimmed())
            || lines > MAX_TITLE_LINES
            || (is_among_lines && ahead.content_if(Wait::No, starts_a_grid)?.is_none())
        {
            if self.verdict == Verdict::Open && self.previous.is_none() {
                self.verdict = Verdict::Unknown;
            }
            self.note_line();
            return Ok(Some(unknown::text_error(line.trimmed()).within(line)));
        }
        self.title = Some(Title::with_line(self.title.take(), line));
        Ok(None)
    }

    /// Gives a record the title, heading and table that stand above it.
    fn finish(&mut self, format: Format, (kind, source): Framed) -> Text {
        use RecordKind::{FourByFour, Grid, Killer, Line};
        let above = self.title.take();
        let label = above.as_ref().filter(|_| matches!(format, Format::Grid | Format::Killer)).and_then(Title::label);
        let warnings = std::mem::take(&mut self.heading.warnings);
        // This record and the last may be meant as one killer and its givens.
        let may_be_split = match (self.previous.replace(kind), kind, &source) {
            (Some(Grid), Killer, _) | (Some(Killer), Grid, _) => !self.heading.is_new(),
            (Some(Line | FourByFour), Killer, Ok(source)) => {
                !self.heading.is_new() && source.text.lines().next().and_then(givens::assigned).is_some()
            }
            (Some(Killer), _, Ok(source)) => source.trimmed().to_lowercase().starts_with("given"),
            _ => false,
        };
        let (title, settings) = (self.heading.take_title(), Arc::clone(&self.settings));
        self.rule_titles.update(above.as_ref(), title.as_ref().ok().and_then(Option::as_deref));
        let rule_titles = self.rule_titles.lines.clone();
        // A killer's heading is its own, while one above a list of lines or grids speaks for them all.
        if kind == Killer && self.heading.is_set() {
            (self.heading, self.settings) = (Heading::default(), Arc::new(self.options.settings.clone()));
        }
        let unapplied = (may_be_split && label.is_none()).then_some(GRID_BESIDE_KILLER);
        let table = self.table.as_ref().filter(|_| format == Format::Csv).cloned();
        Ok(Unparsed {
            title: title?.or(label),
            source: source?.into_owned(),
            format,
            settings,
            table,
            warnings,
            rule_titles,
            unapplied,
        })
    }
}
