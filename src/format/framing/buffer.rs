//! The input, decoded and buffered.

use std::cell::Cell;
use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8};

use crate::format::options::Encoding;
use crate::format::text::{Beyond, Cursor, MAX_TEXT, prefix};
use crate::format::unknown::{self, MAX_PICTURE};

/// The bytes asked for in the first read, few so that a small input is quick, and in the largest.
const FIRST_CHUNK: usize = 6 << 10;
const LARGEST_CHUNK: usize = 96 << 10;

/// The most that a cursor sees: the longest text, its line ending, and a character that is cut off.
const VIEW: usize = MAX_TEXT + 2 + 3;

/// The buffer ends before the record does. Framing starts again from the record's start once more has been read.
pub(crate) struct NeedMoreInput;

/// What an input returns from [`Read::read`], as `Err(Silence.into())`, to say that its writer is idle.
///
/// Some records can go on: givens may follow a killer's sums. A [`Reader`](crate::format::Reader) reads on to find out, so a
/// writer that waits for an answer would wait for ever. This makes the reader give the record as it stands. If
/// text that belongs to that record comes after all, it is an error.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the input has gone silent")]
pub struct Silence;

impl From<Silence> for io::Error {
    fn from(silence: Silence) -> Self {
        Self::new(io::ErrorKind::TimedOut, silence)
    }
}

fn is_idle(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|inner| inner.is::<Silence>())
}

pub(crate) struct Buffer<R> {
    input: R,
    decoder: Decoder,
    /// Room for one read.
    chunk: Vec<u8>,
    /// How many of the input's first bytes wait in `chunk`, until they show whether it is a picture.
    undecided: Option<usize>,
    text: String,
    /// Where the text that has not been consumed starts.
    start: usize,
    line: u64,
    beyond: Beyond,
    /// The line of the first bytes that could not be decoded.
    pub(crate) first_malformed_line: Option<u64>,
}

impl<R: Read> Buffer<R> {
    pub(crate) fn new(input: R, encoding: Option<Encoding>) -> Self {
        Self {
            input,
            decoder: encoding.map_or(UTF_8, |encoding| encoding.0).new_decoder(),
            chunk: vec![0; FIRST_CHUNK],
            undecided: Some(0),
            text: String::new(),
            start: 0,
            line: 1,
            beyond: Beyond::More,
            first_malformed_line: None,
        }
    }

    /// Reads once, which may wait. If the input turns out to be a picture, gives all of it.
    pub(crate) fn fill(&mut self) -> io::Result<Option<Vec<u8>>> {
        let kept = self.undecided.unwrap_or(0);
        match self.input.read(&mut self.chunk[kept..]) {
            Ok(count) => match self.undecided.map_or(Some(false), |_| unknown::is_picture(&self.chunk[..kept + count]))
            {
                Some(true) => return self.picture(kept + count).map(Some),
                None if count > 0 => self.undecided = Some(kept + count),
                _ => self.decode(kept + count, count == 0),
            },
            Err(error) if is_idle(&error) => self.beyond = Beyond::Idle,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    /// The first `len` bytes and the rest of the input, or one byte more than a picture may have.
    fn picture(&mut self, len: usize) -> io::Result<Vec<u8>> {
        let mut picture = self.chunk[..len].to_vec();
        let mut rest = (&mut self.input).take((MAX_PICTURE + 1 - len) as u64);
        while let Err(error) = rest.read_to_end(&mut picture) {
            if !is_idle(&error) {
                return Err(error);
            }
        }
        Ok(picture)
    }

    fn decode(&mut self, len: usize, is_last: bool) {
        self.text.drain(..self.start);
        self.start = 0;
        self.undecided = None;
        let kept = self.text.len();
        self.text.reserve(self.decoder.max_utf8_buffer_length(len).expect("a chunk is small"));
        let (.., has_errors) = self.decoder.decode_to_string(&self.chunk[..len], &mut self.text, is_last);
        if has_errors && self.first_malformed_line.is_none() {
            let before = &self.text[..kept + self.text[kept..].find('\u{fffd}').unwrap_or(0)];
            self.first_malformed_line = Some(self.line + before.matches('\n').count() as u64);
        }
        self.beyond = if is_last { Beyond::End } else { Beyond::More };
        if len == self.chunk.len() {
            self.chunk.resize(LARGEST_CHUNK.min(2 * len), 0);
        }
    }

    /// The name of the encoding, which a byte-order mark may have changed.
    pub(crate) fn encoding(&self) -> &'static str {
        self.decoder.encoding().name()
    }

    /// Runs `scan` on the buffered bytes, and drops those that it passed unless it needs more input.
    pub(crate) fn consume<T>(
        &mut self,
        scan: impl FnOnce(&mut Cursor) -> Result<T, NeedMoreInput>,
    ) -> Result<T, NeedMoreInput> {
        let rest = self.rest();
        let beyond = if self.is_full() { Beyond::More } else { self.beyond };
        let has_run_out = Cell::new(false);
        let mut cursor = Cursor::new(rest, self.line, beyond, &has_run_out);
        let found = scan(&mut cursor)?;
        let passed = rest.len() - cursor.rest().len();
        self.line = cursor.line_number();
        self.start += passed;
        Ok(found)
    }

    /// The text that a cursor would see.
    pub(crate) fn rest(&self) -> &str {
        let rest = &self.text[self.start..];
        if self.is_full() { prefix(rest, VIEW) } else { rest }
    }

    pub(crate) fn line_number(&self) -> u64 {
        self.line
    }

    /// Whether reading more could show a cursor anything new.
    pub(crate) fn can_show_more(&self) -> bool {
        !self.is_full() && self.beyond != Beyond::End
    }

    fn is_full(&self) -> bool {
        self.text.len() - self.start > VIEW
    }
}
