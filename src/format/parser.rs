//! The state between records: titles, headings, a table's header, an open JSON array.

use super::classic::Place;
use super::csv::{self, Table};
use super::draft::Draft;
use super::error::Fault;
use super::grid::row;
use super::heading::Heading;
use super::line::Fields;
use super::recognise::{Context, Found, Kind};
use super::source::{Cursor, Passage, Starved, Wait};
use super::{Columns, ReadError, ReadOptions, Record, json, link};

/// Text beyond this many lines in a row is no longer a title.
const MAX_TITLE_LINES: usize = 20;

const GRID_BESIDE_KILLER: &str =
    "a grid above or below a killer is a puzzle of its own: put the killer's givens to the left of its map";

/// A record or its error, or `None` for something passed over between records.
pub(super) type Step = Result<Option<Result<Record, ReadError>>, Starved>;

/// The lines of text since the last record.
struct Title {
    /// The last of them, which may name a grid or be a table's header.
    text: String,
    lines: usize,
    /// What to say if the input holds nothing else.
    alone: ReadError,
}

/// A step that starves is taken again, so nothing here may change before its last chance to starve.
#[derive(Default)]
pub(super) struct Parser {
    /// The caller's options, and those with the heading's settings added.
    own_options: ReadOptions,
    options: ReadOptions,
    heading: Heading,
    title: Option<Title>,
    table: Option<Table>,
    json: json::Stream,
    previous: Option<Kind>,
    is_in_long_line: bool,
    is_finished: bool,
}

impl Parser {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self { own_options: options.clone(), options, ..Self::default() }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub(super) fn stop(&mut self) {
        self.is_finished = true;
    }

    /// Whether a line of 81 digits and blanks would be a record with nothing more to it.
    pub(super) fn takes_classic_lines(&self) -> bool {
        let is_busy = self.json.is_open() || self.is_in_long_line || self.is_finished;
        !is_busy && self.options.leaves_lines_classic() && !self.heading.is_set()
    }

    /// Where a puzzle stands among other fields, once a first line has shown whether there is a header.
    pub(super) fn place(&self) -> Option<Place> {
        let is_known = self.previous == Some(Kind::Line) && self.title.is_none() && self.context().shortest() > 1;
        is_known.then(|| self.table.as_ref().map_or(Some(Place::Anywhere), Table::place))?
    }

    pub(super) fn note_classic_line(&mut self) {
        (self.previous, self.title) = (Some(Kind::Line), None);
    }

    /// Passes a record that does not fit the buffer.
    pub(super) fn refuse_long_text(&mut self, cursor: &mut Cursor) -> ReadError {
        let error = Fault::too_long().within(&cursor.passage(cursor.rest().len()));
        cursor.skip(cursor.rest().len() - 2);
        self.is_in_long_line = true;
        self.note_classic_line();
        error
    }

    pub(super) fn step(&mut self, cursor: &mut Cursor) -> Step {
        if cursor.rest().is_empty() {
            return if cursor.holds_the_end() { Ok(self.close(cursor.line_number()).map(Err)) } else { Err(Starved) };
        }
        if self.is_in_long_line {
            let end = memchr::memchr2(b'\n', b'\r', cursor.rest());
            self.is_in_long_line = end.is_none();
            cursor.skip(end.unwrap_or(cursor.rest().len()));
            return Ok(None);
        }
        if self.json.is_open() || json::Stream::starts(cursor, self.options.format)? {
            return Ok(self.json.step(cursor, &self.options)?.map(|record| self.deliver(Kind::Line, record)));
        }
        match cursor.line()? {
            // Tabs alone may be a spreadsheet's row of blanks.
            Some(line) if !line.is_ignorable() || line.text.starts_with("\t\t\t") => self.text(line, cursor),
            _ => Ok(None),
        }
    }

    fn close(&mut self, line: u64) -> Option<ReadError> {
        self.is_finished = true;
        let lone_title = self.title.take().filter(|_| self.previous.is_none()).map(|title| title.alone);
        self.json.close(line).or(lone_title).or(self.heading.close())
    }

    fn context(&self) -> Context<'_> {
        let ReadOptions { symbols, format, .. } = &self.options;
        Context { symbols, format: *format, stated_size: self.heading.size(), previous: self.previous }
    }

    fn text<'a>(&mut self, mut line: Passage<'a>, cursor: &mut Cursor<'a>) -> Step {
        if self.previous.is_none() && is_binary(&line.text) {
            self.stop();
            let help = "save it as CSV or text, in UTF-8; a picture or PDF of a puzzle has to be typed in";
            return Ok(Some(Err(Fault::new("the input is not text").help(help).on_line(line.line))));
        }
        if let Some(table) = &self.table {
            if line.is_ignorable() || csv::is_empty_row(&line.text) {
                return Ok(None);
            }
            line = table.gather(line, cursor)?;
            if let Some(record) = self.row(&line) {
                return Ok(Some(record));
            }
        }
        if self.heading.take_line(&line) {
            self.options = self.heading.under(&self.own_options);
            return Ok(None);
        }
        let context = self.context();
        let fields = Fields::find(line.trimmed(), context.symbols, context.shortest());
        if line.trimmed().starts_with(json::SHORTCUT_SECTION) {
            return Ok(None);
        }
        Ok(match context.recognise(&line, fields, cursor)? {
            Found::Nothing => None,
            Found::Text => return self.title_or_header(&line, *cursor),
            Found::Lines(Kind::Grid, ..) if self.title.take_if(|title| title.is_saved_game()).is_some() => None,
            Found::Lines(kind, draft, passage) => Some(self.finish(kind, draft, Columns::default(), &passage)),
            Found::Line(kind, draft) => Some(self.line(kind, draft, fields, &line)),
        })
    }

    /// Reads a line as a row of the table, if it is one.
    fn row(&mut self, line: &Passage) -> Option<Result<Record, ReadError>> {
        let (draft, columns) =
            self.table.as_ref()?.read(&line.text, &self.options.symbols, self.context().shortest())?;
        Some(self.finish(Kind::Line, draft, columns, line))
    }

    fn line(
        &mut self,
        kind: Kind,
        draft: Result<Draft, Fault>,
        fields: Option<Fields>,
        line: &Passage,
    ) -> Result<Record, ReadError> {
        let text = line.trimmed();
        // The field may be a chance run of digits in another program's string or in a link.
        let is_the_puzzle = |fields: &Fields| {
            let fills_the_grid =
                draft.as_ref().map_or(true, |draft| draft.cages.is_empty() && draft.size.pow(2) == fields.puzzle.len);
            fields.puzzle.text.len() < text.len()
                && fills_the_grid
                && link::find(text).is_none_or(|link| !link.contains(fields.puzzle.text))
        };
        let Some(fields) = fields.filter(is_the_puzzle) else {
            return self.finish(kind, draft, Columns::default(), line);
        };
        if self.table.is_none() {
            self.table = self.title.as_ref().and_then(|title| Table::from_first_row(&title.text, &line.text, &fields));
            if let Some(record) = self.row(line) {
                return record;
            }
        }
        self.finish(kind, draft, csv::columns_beside(&line.text, fields.puzzle.text), line)
    }

    fn title_or_header(&mut self, line: &Passage, mut ahead: Cursor) -> Step {
        if let Some(table) = Table::from_header(&line.text) {
            self.table = Some(table);
            return Ok(None);
        }
        let error = Fault::new("this line is not a puzzle in any format that sumoku knows")
            .help("a classic puzzle is 81 digits and dots, a cage is `12: r1c1 r1c2`, and a comment starts with #")
            .at(line.trimmed())
            .within(line);
        let starts_a_grid = |next: &str| {
            row::is_border(next) || row::width(next, &self.options.symbols).is_some_and(|width| width != 16)
        };
        let is_among_lines = matches!(self.previous, Some(Kind::Line | Kind::FourByFour));
        let lines = self.title.as_ref().map_or(0, |title| title.lines) + 1;
        // A mistyped sum or given under a killer must not pass for a title.
        let is_slip = self.previous == Some(Kind::Killer) && line.trimmed().trim_matches('=').contains('=');
        if is_slip
            || lines > MAX_TITLE_LINES
            || (is_among_lines && ahead.content_if(Wait::No, starts_a_grid)?.is_none())
        {
            self.note_classic_line();
            return Ok(Some(Err(error)));
        }
        let alone = self.title.take().map_or(error, |title| title.alone);
        self.title = Some(Title { text: line.text.to_string(), lines, alone });
        Ok(None)
    }

    fn finish(
        &mut self,
        kind: Kind,
        draft: Result<Draft, Fault>,
        columns: Columns,
        passage: &Passage,
    ) -> Result<Record, ReadError> {
        let record = match draft {
            Err(fault) => Err(fault.within(passage).with_columns(columns)),
            Ok(mut draft) => {
                let title = self.title.as_ref().filter(|_| matches!(kind, Kind::Grid | Kind::Killer));
                let label = draft.label.or_else(|| title.and_then(Title::label));
                if self.may_be_split_killer(kind, passage) && label.is_none() {
                    draft.warnings.push(GRID_BESIDE_KILLER.into());
                }
                Draft { label, columns, ..draft }.finish(&self.options, passage)
            }
        };
        self.deliver(kind, record)
    }

    /// Whether this record and the last may be meant as one killer and its givens.
    fn may_be_split_killer(&self, kind: Kind, passage: &Passage) -> bool {
        match (self.previous, kind) {
            (Some(Kind::Grid), Kind::Killer) | (Some(Kind::Killer), Kind::Grid) => !self.heading.is_set(),
            (Some(Kind::Killer), _) => passage.trimmed().to_lowercase().starts_with("given"),
            _ => false,
        }
    }

    fn deliver(&mut self, kind: Kind, record: Result<Record, ReadError>) -> Result<Record, ReadError> {
        (self.previous, self.title) = (Some(kind), None);
        if !self.heading.is_set() {
            return record;
        }
        let record = self.heading.apply(record);
        // A killer's heading is its own, while one above a list of lines or grids speaks for them all.
        if kind == Kind::Killer {
            (self.heading, self.options) = (Heading::default(), self.own_options.clone());
        }
        record
    }
}

impl Title {
    /// Whether it heads the player's progress in a .sdk file, which is no second puzzle.
    fn is_saved_game(&self) -> bool {
        self.text.trim().eq_ignore_ascii_case("[State]")
    }

    /// The title as a puzzle's name. Captions such as `Cages:` and `[Puzzle]` are none.
    fn label(&self) -> Option<String> {
        let text = super::source::trim(&self.text).trim_end_matches([',', ';']);
        (!text.ends_with([':', '[', ']'])).then(|| text.to_owned())
    }
}

fn is_binary(first_line: &str) -> bool {
    first_line.contains('\0') || first_line.starts_with("%PDF") || first_line.starts_with("\u{fffd}PNG")
}
