//! Recognising what comes next in the input and handing it to its format's reader.

use super::draft::Draft;
use super::error::Fault;
use super::source::{Cursor, Starved};
use super::{ReadError, ReadOptions, Record, json};

/// A record or its error, or `None` for something passed over between records.
pub(super) type Step = Result<Option<Result<Record, ReadError>>, Starved>;

pub(super) struct Parser {
    options: ReadOptions,
    json: json::Stream,
    is_in_long_line: bool,
    is_finished: bool,
}

impl Parser {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self { options, json: json::Stream::default(), is_in_long_line: false, is_finished: false }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub(super) fn stop(&mut self) {
        self.is_finished = true;
    }

    pub(super) fn takes_classic_lines(&self) -> bool {
        self.options.leaves_lines_classic() && !self.json.is_open() && !self.is_in_long_line
    }

    pub(super) fn note_classic_line(&mut self) {}

    pub(super) fn refuse_long_text(&mut self, cursor: &mut Cursor) -> ReadError {
        self.is_in_long_line = true;
        Fault::too_long().within(&cursor.passage(200))
    }

    pub(super) fn step(&mut self, cursor: &mut Cursor) -> Step {
        if cursor.rest().is_empty() {
            self.is_finished = cursor.holds_the_end();
            return if self.is_finished { Ok(self.json.close(cursor.line_number()).map(Err)) } else { Err(Starved) };
        }
        if self.is_in_long_line {
            let end = memchr::memchr(b'\n', cursor.rest());
            self.is_in_long_line = end.is_none();
            cursor.skip(end.unwrap_or(cursor.rest().len()));
            return Ok(None);
        }
        if self.json.is_open() || json::Stream::starts(cursor) {
            return self.json.step(cursor, &self.options);
        }
        let Some(line) = cursor.line()?.filter(|line| !line.is_ignorable()) else { return Ok(None) };
        let givens = self.options.symbols.read_line(line.trimmed()).map_err(|fault| fault.within(&line));
        Ok(Some(givens.and_then(|givens| Draft::from_givens(givens).finish(&self.options, &line))))
    }
}
