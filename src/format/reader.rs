//! The stream of records.

use std::io::Read;
use std::iter::FusedIterator;

use super::formats::Format;
use super::frame::{Content, Frame};
use super::framing::{Buffer, Framer, NeedMoreInput};
use super::line::classic::{self, FieldExtractor};
use super::options::ReadOptions;
use super::text::{ENCODING_HELP, ParseError, ReadError, Record, SourceText, Symbols};
use crate::{ClassicGrid, Grid, PuzzleKind};

/// Unknown keys beyond this many get no warning, which bounds the memory for them.
const MAX_WARNED_KEYS: usize = 100;

/// Reads puzzles from a stream of any length, in any [`Format`] or a mix of them.
///
/// Each record is as its text states it. A [`Loader`](crate::load::Loader) says whether it may be answered.
///
/// The reader does its own buffering, in bounded memory. A bad record gives an error and the reading goes on.
///
/// The bytes alone decide the records, however they are cut into reads. So after a record that could go on, such as a
/// grid or a typed killer, it reads on until it sees the next one, the end of the input or a [`Silence`](super::Silence).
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
    buffer: Buffer<R>,
    framer: Framer,
    /// What [`Reader::is_ready`] had to frame to find out.
    framed: Option<Frame>,
    warned_keys: Vec<String>,
    has_warned_of_encoding: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that has read nothing yet.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self {
            buffer: Buffer::new(input, options.encoding),
            framer: Framer::new(options),
            framed: None,
            warned_keys: Vec::new(),
            has_warned_of_encoding: false,
        }
    }

    /// Whether [`next`](Iterator::next) can answer from what has been read already, and so will not wait.
    pub fn is_ready(&mut self) -> bool {
        while self.framed.is_none() && !self.framer.is_finished {
            if self.takes_classic_lines() && classic::bare_line(self.buffer.rest().as_bytes()).is_some() {
                break;
            }
            if self.step().is_err() {
                return false;
            }
        }
        true
    }

    /// The record of an input that must hold exactly one.
    pub fn only_record(mut self) -> Result<Record, ReadError> {
        let first = self.next().ok_or_else(|| ReadError::on_line(1, "the text holds no puzzle"))??;
        match self.next() {
            None => Ok(first),
            Some(second) => Err(ReadError::on_line(second?.line(), "the text holds more than one puzzle")),
        }
    }

    /// The next record, to be [parsed](Frame::parse) later or on another thread.
    pub fn next_frame(&mut self) -> Option<Frame> {
        while self.framed.is_none() && !self.framer.is_finished {
            if self.step().is_ok() {
                continue;
            }
            let last = match self.buffer.fill() {
                Ok(None) => continue,
                Ok(Some(picture)) => Content::Picture(picture, Box::new(self.framer.options().clone())),
                Err(error) => Content::Invalid(ReadError::from_io(error, self.buffer.line_number())),
            };
            self.framed = Some(Frame::new(last, false));
            self.framer.is_finished = true;
        }
        self.framed.take()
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
    pub fn extract_classic(&mut self, into: &mut Vec<ClassicGrid>, most: usize) -> Option<u64> {
        self.read_classic(into, most).or_else(|| {
            let mut extractor = FieldExtractor::new(self.framer.field_position()?);
            self.classics(into, most, |bytes| extractor.line(bytes))
        })
    }

    /// The line of bytes that could not be decoded, until a record has carried the warning.
    fn unreported_malformed_line(&self) -> Option<u64> {
        self.buffer.first_malformed_line.filter(|_| !self.has_warned_of_encoding)
    }

    fn takes_classic_lines(&self) -> bool {
        self.framer.takes_classic_lines() && self.unreported_malformed_line().is_none()
    }

    /// Passes comments, and then lines for as long as `read` finds a puzzle in each.
    fn classics(
        &mut self,
        into: &mut Vec<ClassicGrid>,
        most: usize,
        mut read: impl FnMut(&[u8]) -> Option<(ClassicGrid, usize)>,
    ) -> Option<u64> {
        if self.framed.is_some() || !self.takes_classic_lines() {
            return None;
        }
        let first_line = self.buffer.consume(|cursor| {
            while let Some(len) = classic::ignorable_line(cursor.rest()) {
                cursor.skip_lines(len, 1);
            }
            let first_line = cursor.line_number();
            for _ in 0..most {
                let Some((grid, len)) = read(cursor.rest()) else { break };
                into.push(grid);
                cursor.skip_lines(len, 1);
            }
            if cursor.line_number() > first_line { Ok(first_line) } else { Err(NeedMoreInput) }
        });
        first_line.ok().inspect(|_| self.framer.note_classic_lines())
    }

    /// Frames a record, or something that lies between records.
    fn step(&mut self) -> Result<(), NeedMoreInput> {
        let mut text = match self.buffer.consume(|cursor| self.framer.step(cursor)) {
            Err(NeedMoreInput) if !self.buffer.can_show_more() => {
                Some(Err(self.buffer.consume(|cursor| Ok(self.framer.refuse_long_text(cursor)))?))
            }
            text => text?,
        };
        if let (Some(line), Some(Ok(text))) = (self.unreported_malformed_line(), &mut text)
            && line < text.source.line + text.source.text.lines().count() as u64
        {
            text.warnings.push(format!(
                "line {line} is not {}, so some of its text is lost: {ENCODING_HELP}",
                self.buffer.encoding()
            ));
            self.has_warned_of_encoding = true;
        }
        self.framed = text.map(|text| Frame::new(text.into(), self.has_warned_of_encoding));
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_frame()?.parse_with(&mut |key| {
            let is_new = self.warned_keys.len() < MAX_WARNED_KEYS && !self.warned_keys.iter().any(|own| own == key);
            self.warned_keys.extend(is_new.then(|| key.into()));
            is_new
        }))
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl Symbols {
    /// Reads a grid of digits and blanks of any size, as one line or as rows.
    pub fn read(&self, text: &str) -> Result<Grid, ReadError> {
        let source = SourceText::whole(text);
        if !source.trimmed().contains(char::is_whitespace) && !text.contains([',', ';', '[', '|', '/']) {
            return self.read_line(source.trimmed()).map_err(|error| error.within(&source));
        }
        let options = ReadOptions::default().with_symbols(self.clone()).with_kind(Some(PuzzleKind::Latin));
        // Sixteen symbols on each of many lines are rows, since only one grid is wanted.
        let has_rows = text.lines().count() >= 16 && !text.contains(['[', '{']);
        let record = Reader::new(text.as_bytes(), options.with_format(has_rows.then_some(Format::Grid))).next();
        Ok(record.ok_or_else(|| ParseError::new("the text holds no grid").within(&source))??.puzzle().givens().clone())
    }
}
