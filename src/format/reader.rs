//! The stream of records.

use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;

use super::classic::{self, Skimmer};
use super::error::Fault;
use super::parser::Parser;
use super::source::{Source, Starved};
use super::{ReadError, ReadOptions, Record};
use crate::{ClassicGrid, Puzzle};

/// Reads puzzles from a stream of any length, in any [`Format`](super::Format) or a mix of them.
///
/// The text is UTF-8, or UTF-16 with a byte-order mark. The reader does its own buffering, in bounded memory, and does
/// not wait for more input while it holds a whole record. A bad record gives an error and the reading goes on.
///
/// ```
/// use sumoku::format::{ReadOptions, Reader};
///
/// let text = "1.....2..3.....4\n{\"N\": 99}\n{\"N\": 6}\n";
/// let sizes: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::default())
///     .map(|record| record.map(|record| record.puzzle().size()).map_err(|error| error.line()))
///     .collect();
/// assert_eq!(sizes, [Ok(4), Err(2), Ok(6)]);
/// ```
pub struct Reader<R> {
    source: Source<R>,
    parser: Parser,
    /// What [`Reader::is_ready`] had to parse to find out.
    parsed: Option<Result<Record, ReadError>>,
}

impl<R: Read> Reader<R> {
    /// A reader that has read nothing yet.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self { source: Source::new(input), parser: Parser::new(options), parsed: None }
    }

    /// Whether [`next`](Iterator::next) can answer from what has been read already, and so will not wait.
    pub fn is_ready(&mut self) -> bool {
        while self.parsed.is_none() && !self.parser.is_finished() {
            if self.parser.takes_classic_lines() && classic::bare_line(self.source.cursor().rest()).is_some() {
                break;
            }
            if self.step().is_err() {
                return false;
            }
        }
        true
    }

    /// Appends up to `most` plain 9x9 Sudokus to `into`, many times faster than [`next`](Iterator::next) gives them.
    ///
    /// They are the next records, and stand on consecutive lines; the result is the first line's number. It is `None`
    /// if the next record is anything else or has not been read yet, for this never waits: call `next` then.
    pub fn read_classic(&mut self, into: &mut Vec<ClassicGrid>, most: usize) -> Option<u64> {
        self.classics(into, most, classic::bare_line)
    }

    /// As [`read_classic`](Self::read_classic), but also takes lines and rows that have other fields, and drops those.
    /// It is for a caller that wants no label, solution or other column.
    pub fn skim_classic(&mut self, into: &mut Vec<ClassicGrid>, most: usize) -> Option<u64> {
        self.read_classic(into, most).or_else(|| {
            let mut skimmer = Skimmer::new(self.parser.place()?);
            self.classics(into, most, |bytes| skimmer.line(bytes))
        })
    }

    /// Passes comments, and then lines for as long as `read` finds a puzzle in each.
    fn classics(
        &mut self,
        into: &mut Vec<ClassicGrid>,
        most: usize,
        mut read: impl FnMut(&[u8]) -> Option<(ClassicGrid, usize)>,
    ) -> Option<u64> {
        if self.parsed.is_some() || !self.parser.takes_classic_lines() {
            return None;
        }
        let first_line = self.source.parse(|cursor| {
            while let Some(len) = classic::ignorable_line(cursor.rest()) {
                cursor.skip_lines(len, 1);
            }
            let first_line = cursor.line_number();
            for _ in 0..most {
                let Some((grid, len)) = read(cursor.rest()) else { break };
                into.push(grid);
                cursor.skip_lines(len, 1);
            }
            if cursor.line_number() > first_line { Ok(first_line) } else { Err(Starved) }
        });
        first_line.ok().inspect(|_| self.parser.note_classic_line())
    }

    /// Parses a record, or something that lies between records.
    fn step(&mut self) -> Result<(), Starved> {
        self.parsed = match self.source.parse(|cursor| self.parser.step(cursor)) {
            Err(Starved) if self.source.is_full() => {
                Some(Err(self.source.parse(|cursor| Ok(self.parser.refuse_long_text(cursor)))?))
            }
            parsed => parsed?,
        };
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.parsed.is_none() && !self.parser.is_finished() {
            if self.step().is_err()
                && let Err(error) = self.source.fill()
            {
                self.parser.stop();
                return Some(Err(ReadError::from_io(error, self.source.cursor().line_number())));
            }
        }
        self.parsed.take()
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

/// Reads exactly one puzzle, in any format. JSON that does not state its rules gets blocks where its size has them.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let error = |cause, line| Fault::new(cause).on_line(line);
        let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
        let first = reader.next().ok_or_else(|| error("the text holds no puzzle", 1))??;
        match reader.next() {
            None => Ok(first.into_puzzle()),
            Some(second) => Err(error("the text holds more than one puzzle", second?.line())),
        }
    }
}
