//! What a command writes on: the results and messages of one batch.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anstyle::Style;
use serde_json::Value;
use sumoku::format::{self, Columns, Format, Symbols};
use sumoku::{ClassicGrid, Grid, Puzzle};

use super::csv::Row;
use super::outlet::Page;
use super::seen::Key;
use super::{Destination, Field, Fields, Outlet, Table, json};
use crate::cli::draw::{Drawing, Look};
use crate::cli::exit::Exit;
use crate::cli::flags::OutputFormat;
use crate::cli::input::{Cause, Entry, Fault};
use crate::cli::messages::{Level, Tally, Topic};
use crate::cli::style::{BAD, FAINT, STRONG, printable};

const DROPPED_COLUMNS: Topic = Topic::new(Level::Warning, "records have columns that the first one lacks");

/// A batch that has written this many bytes waits for its turn, so that memory stays bounded.
const MOST_HELD: usize = 1 << 20;
/// Results are not held back for longer than this if their turn has come.
const LONGEST_HELD: Duration = Duration::from_millis(50);
const WIDEST_TEXT: usize = 100;

/// How a run writes its results.
pub struct Layout {
    format: OutputFormat,
    look: Look,
    /// Where text wraps; only on a terminal.
    width: Option<usize>,
    columns: &'static [&'static str],
    table: OnceLock<Table>,
}

impl Layout {
    pub fn new(
        destination: &Destination,
        format: Option<OutputFormat>,
        symbols: Symbols,
        columns: &'static [&'static str],
    ) -> Self {
        let is_terminal = destination.is_terminal();
        let size = is_terminal.then(|| terminal_size::terminal_size_of(io::stdout())).flatten();
        Self {
            format: format.unwrap_or(if is_terminal { OutputFormat::Grid } else { OutputFormat::Line }),
            look: Look { styling: destination.styling(), symbols },
            width: size.map(|(width, _)| usize::from(width.0).min(WIDEST_TEXT)),
            columns,
            table: OnceLock::new(),
        }
    }

    /// Whether results are lines in the usual digits.
    pub fn is_plain_lines(&self) -> bool {
        self.format == OutputFormat::Line && self.look.symbols.is_standard()
    }

    /// Settles which of the input's columns CSV keeps. Only the first call counts.
    pub fn keep_columns(&self, first: Option<&Columns>) -> &Table {
        self.table.get_or_init(|| Table::new(first, self.columns))
    }
}

/// One worker's output.
pub struct Sheet<'a> {
    outlet: &'a Outlet,
    layout: &'a Layout,
    number: u64,
    page: Page,
    held_since: Instant,
    /// How many messages of each topic this worker has had. Only its first few can be among the first few of all.
    said: Tally,
    csv: csv_core::Writer,
}

/// Results.
impl<'run> Sheet<'run> {
    pub fn format(&self) -> OutputFormat {
        self.layout.format
    }

    pub fn is_plain_lines(&self) -> bool {
        self.layout.is_plain_lines()
    }

    /// Whether the output is for people.
    pub fn is_grid(&self) -> bool {
        self.format() == OutputFormat::Grid
    }

    pub fn look(&self) -> &'run Look {
        &self.layout.look
    }

    /// A grid as one line in the user's symbols.
    pub fn symbols_of(&self, grid: &Grid) -> String {
        match ClassicGrid::from_grid(grid).filter(|_| self.look().symbols.is_standard()) {
            Some(classic) => String::from_utf8(classic.to_line().into()).expect("digits are ASCII"),
            None => self.look().symbols.write(grid),
        }
    }

    /// A puzzle in the simplest form that holds it, in the user's symbols.
    pub fn puzzle_text(&self, puzzle: &Puzzle) -> String {
        let is_line = Format::simplest_for(puzzle) == Format::Line;
        if is_line { self.symbols_of(puzzle.givens()) } else { self.puzzle_json(puzzle) }
    }

    /// A puzzle as JSON in the user's symbols, which is how the same `--symbols` would read it.
    pub fn puzzle_json(&self, puzzle: &Puzzle) -> String {
        let json = format::write(puzzle, Format::Json).expect("JSON holds every puzzle");
        if self.look().symbols.is_standard() {
            return json;
        }
        let member = |symbols: &Symbols| format!(r#""givens":{}"#, Value::from(symbols.write(puzzle.givens())));
        json.replacen(&member(&Symbols::default()), &member(&self.look().symbols), 1)
    }

    /// A puzzle's record: `line` alone, or the fields as JSON after `label` and `rules`, or those that are CSV columns.
    ///
    /// As a grid it is only a heading over `line`, so a command that draws asks [`is_grid`](Self::is_grid) first.
    pub fn record(&mut self, entry: &Entry, line: impl Display, fields: &Fields) {
        match self.format() {
            OutputFormat::Grid => {
                self.heading(entry);
                self.line(line);
            }
            OutputFormat::Line => self.line(line),
            OutputFormat::Json => self.object(Some(entry.puzzle()), fields),
            OutputFormat::Csv => {
                let leading = [entry.puzzle().label().unwrap_or(""), &self.puzzle_text(entry.puzzle())];
                let rules = ("rules", entry.puzzle().rules().name().into());
                self.row(&entry.place, leading, entry.columns(), &[fields, &[rules]].concat());
            }
        }
    }

    /// The record of a puzzle that got no answer, with a status such as `none` or `timeout`.
    pub fn unanswered(&mut self, entry: &Entry, status: &str, message: &str) {
        self.record(entry, status, &self.status_fields(entry.index, status, message));
    }

    /// The line that opens a puzzle's part of the output for people.
    pub fn heading(&mut self, entry: &Entry) {
        self.part(entry.index);
        self.line(self.title(entry));
    }

    /// A heading that ends with a remark.
    pub fn heading_with(&mut self, entry: &Entry, style: Style, remark: &str) {
        self.part(entry.index);
        self.line(format_args!("{}: {}", self.title(entry), self.paint(style, remark)));
    }

    fn title(&self, entry: &Entry) -> String {
        let (puzzle, size) = (entry.puzzle(), entry.puzzle().size());
        let name = puzzle.label().map_or_else(|| entry.place.to_string(), |label| printable(label).into_owned());
        let diagonal = if puzzle.geometry().has_diagonals() { "diagonal " } else { "" };
        let kind = self.paint(FAINT, format_args!("({size}x{size} {diagonal}{})", puzzle.rules()));
        format!("{} {kind}", self.paint(STRONG, name))
    }

    /// A blank line before the part of every puzzle but the first.
    pub fn part(&mut self, index: u64) {
        if index > 0 {
            self.page.bytes.push(b'\n');
        }
    }

    pub fn draw(&mut self, drawing: &Drawing) {
        self.page.bytes.extend_from_slice(drawing.render(&self.layout.look).as_bytes());
    }

    pub fn line(&mut self, text: impl Display) {
        writeln!(self.page.bytes, "{text}").expect("memory can be written");
    }

    /// A line with no formatting, for the fast paths.
    #[inline]
    pub fn raw_line(&mut self, text: &[u8]) {
        self.page.bytes.extend_from_slice(text);
        self.page.bytes.push(b'\n');
    }

    /// A line that wraps at the terminal's edge. It goes on under its first word, past any bullet or number.
    pub fn paragraph(&mut self, text: &str) {
        let Some(width) = self.layout.width else { return self.line(text) };
        let body = text.trim_start();
        let marker = body.split_once(' ').map(|(word, _)| word).filter(|word| is_marker(word));
        let indent = " ".repeat(text.len() - body.len() + marker.map_or(0, |marker| marker.len() + 1));
        self.line(textwrap::fill(text, textwrap::Options::new(width).subsequent_indent(&indent).break_words(false)));
    }

    /// Text in a style, if the output has colours.
    pub fn paint(&self, style: Style, text: impl Display) -> String {
        self.look().styling.paint(style, text)
    }

    /// Writes something that is left out if an earlier part of the output was written for the same grid.
    pub fn unless_repeated(&mut self, grid: &ClassicGrid, write: impl FnOnce(&mut Self)) {
        let start = self.page.bytes.len();
        write(self);
        self.page.keyed.push((Key::of(grid), start..self.page.bytes.len()));
    }

    /// The record of a part of the input that is not a puzzle.
    pub fn invalid(&mut self, fault: &Fault) {
        let Cause::Record(index, error) = &fault.cause else { return };
        let place = format!("{}:{}", fault.source, error.line());
        let message = format!("{place}: {}", error.cause());
        let start = self.page.bytes.len();
        match self.format() {
            OutputFormat::Grid => {
                self.part(*index);
                self.line(format_args!("{} {}", self.paint(STRONG, place), self.paint(BAD, "invalid")));
            }
            OutputFormat::Line => self.line("invalid"),
            OutputFormat::Json => self.object(None, &self.status_fields(*index, "invalid", &message)),
            OutputFormat::Csv => {
                self.row(place, ["", ""], Some(error.columns()), &self.status_fields(*index, "invalid", &message))
            }
        }
        self.page.filler_length += self.page.bytes.len() - start;
    }

    /// The status and the message, and null for the rest. A table with no `status` has it in its first column.
    fn status_fields<'a>(&self, index: u64, status: &'a str, message: &'a str) -> Vec<(&'a str, Field<'a>)> {
        let columns = self.layout.columns;
        let is_lacking = self.format() == OutputFormat::Csv && !columns.contains(&"status");
        let first = columns.iter().copied().find(|&name| is_lacking && name != "rules").unwrap_or("status");
        let rest = columns.iter().filter(|name| ![first, "rules", "message"].contains(name));
        let rest = rest.map(|&name| (name, if name == "index" { index.into() } else { Field::Null }));
        [(first, status.into())].into_iter().chain(rest).chain([("message", message.into())]).collect()
    }

    fn object(&mut self, puzzle: Option<&Puzzle>, fields: &Fields) {
        let (label, rules) = (puzzle.and_then(Puzzle::label), puzzle.map(|puzzle| puzzle.rules().name()));
        let leading = [("label", label.into()), ("rules", rules.into())];
        json::write_object(&mut self.page.bytes, leading.iter().chain(fields));
    }

    fn row(&mut self, place: impl Display, leading: [&str; 2], columns: Option<&Columns>, fields: &Fields) {
        let mut row = Row::new(&mut self.page.bytes, &mut self.csv);
        if !self.layout.keep_columns(None).write_row(&mut row, leading, columns, fields) {
            self.say(DROPPED_COLUMNS, || (place, "columns that the first record lacks are left out"));
        }
    }
}

/// Messages, and the course of the run.
impl<'a> Sheet<'a> {
    /// A message about a place. `words` gives the place and the text, and is called only for those that may be shown.
    #[inline]
    pub fn say<P: Display, T: Display>(&mut self, topic: Topic, words: impl FnOnce() -> (P, T)) {
        self.say_as_it_is(topic, || {
            let (place, text) = words();
            topic.message(place, text)
        });
    }

    fn say_as_it_is(&mut self, topic: Topic, message: impl FnOnce() -> String) {
        if self.said.add(topic, 1) <= topic.most_shown() {
            self.page.messages.push((Some(topic), message()));
        } else {
            self.page.unworded.add(topic, 1);
        }
    }

    /// A line for stderr that the user asked for, and so is never left out.
    pub fn report(&mut self, line: String) {
        self.page.messages.push((None, line));
    }

    /// Reports a fault of the input, and fails the run.
    pub fn complain(&mut self, fault: &Fault) {
        self.say_as_it_is(fault.topic(), || fault.message());
        self.page.is_incomplete |= matches!(fault.cause, Cause::Unreadable(_));
        self.exit(Exit::Failed);
    }

    /// Makes the run's exit status at least this.
    #[inline]
    pub fn exit(&mut self, exit: Exit) {
        self.page.exit = self.page.exit.max(exit);
    }

    /// Ends the run after what has been written so far.
    pub fn stop(&mut self) {
        self.page.is_last = true;
        self.outlet.submit_part(self.number, &mut self.page, true);
    }

    /// Passes results on if they have piled up, waited or go to a terminal. Gives `false` once nobody takes any more.
    ///
    /// Call it between records where one puzzle gives many.
    pub fn flow(&mut self) -> bool {
        let is_full = self.page.bytes.len() >= MOST_HELD;
        if is_full || self.layout.width.is_some() || self.held_since.elapsed() >= LONGEST_HELD {
            self.outlet.submit_part(self.number, &mut self.page, is_full);
            self.held_since = Instant::now();
        }
        !self.outlet.is_closed()
    }

    pub fn new(outlet: &'a Outlet, layout: &'a Layout) -> Self {
        let (page, said, csv) = Default::default();
        Self { outlet, layout, number: 0, page, held_since: Instant::now(), said, csv }
    }

    /// Starts on the batch with this number.
    pub fn begin(&mut self, number: u64) {
        (self.number, self.held_since) = (number, Instant::now());
        if number == 0 && self.format() == OutputFormat::Csv {
            self.layout.keep_columns(None).write_header(&mut Row::new(&mut self.page.bytes, &mut self.csv));
            self.page.filler_length = self.page.bytes.len();
        }
    }

    /// Hands in a batch of this many puzzles, after which this share of the work is done.
    pub fn hand_in(&mut self, puzzles: usize, share: Option<f64>) {
        (self.page.puzzles, self.page.share) = (puzzles as u64, share);
        self.outlet.submit(self.number, &mut self.page);
    }
}

/// Whether a word is a bullet or the number of a step.
fn is_marker(word: &str) -> bool {
    word == "-" || word.strip_suffix('.').is_some_and(|number| number.parse::<u32>().is_ok())
}
