//! The buffered input, and a cursor over it that never waits.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::MAX_TEXT;

/// The bytes asked for in the first read, few so that a small input is quick, and in the largest.
const FIRST_CHUNK: usize = 6 << 10;
const LARGEST_CHUNK: usize = 192 << 10;

/// The most that a cursor sees: the longest text and its line ending.
const VIEW: usize = MAX_TEXT + 2;

/// The buffer ends before the record does. Parsing starts again from the record's start once more has been read.
pub(super) struct Starved;

/// What lies beyond the buffered bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Beyond {
    /// More, to all appearances.
    More,
    /// Nothing for now: the writer may be waiting for an answer.
    Pause,
    End,
}

pub(super) struct Source<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    chunk: usize,
    start: usize,
    end: usize,
    line: u64,
    beyond: Beyond,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input, buffer: Vec::new(), chunk: FIRST_CHUNK, start: 0, end: 0, line: 1, beyond: Beyond::More }
    }

    /// Reads once, which may wait.
    pub(super) fn fill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.buffer.len() < self.end + self.chunk {
            self.buffer.resize(self.end + self.chunk, 0);
        }
        let count = match self.input.read(&mut self.buffer[self.end..][..self.chunk]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            other => other?,
        };
        self.end += count;
        self.beyond = match count {
            0 => Beyond::End,
            _ if count == self.chunk => {
                self.chunk = LARGEST_CHUNK.min(2 * count);
                Beyond::More
            }
            _ => Beyond::Pause,
        };
        Ok(())
    }

    /// Runs `parse` on the buffered bytes, and drops those that it passed unless it starved.
    pub(super) fn parse<T>(&mut self, parse: impl FnOnce(&mut Cursor) -> Result<T, Starved>) -> Result<T, Starved> {
        let mut cursor = self.cursor();
        let before = cursor.rest.len();
        let parsed = parse(&mut cursor)?;
        (self.start, self.line) = (self.start + before - cursor.rest.len(), cursor.line);
        Ok(parsed)
    }

    pub(super) fn cursor(&self) -> Cursor<'_> {
        let beyond = if self.end - self.start > VIEW { Beyond::More } else { self.beyond };
        Cursor { rest: &self.buffer[self.start..self.end.min(self.start + VIEW)], line: self.line, beyond }
    }

    /// Whether reading more would show the cursor nothing new.
    pub(super) fn is_full(&self) -> bool {
        self.end - self.start > VIEW
    }
}

/// A place in the buffered input. Copy it to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    line: u64,
    beyond: Beyond,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(super) fn line_number(&self) -> u64 {
        self.line
    }

    /// Whether the input ends where [`rest`](Self::rest) does.
    pub(super) fn holds_the_end(&self) -> bool {
        self.beyond == Beyond::End
    }

    /// Passes `len` bytes that hold `lines` line endings.
    #[inline]
    pub(super) fn skip_lines(&mut self, len: usize, lines: usize) {
        self.rest = &self.rest[len..];
        self.line += lines as u64;
    }

    pub(super) fn skip(&mut self, len: usize) {
        self.skip_lines(len, memchr::memchr_iter(b'\n', &self.rest[..len]).count());
    }

    /// The next `len` bytes, without passing them.
    pub(super) fn passage(&self, len: usize) -> Passage<'a> {
        let bytes = &self.rest[..len];
        // The strict check is much the faster on valid text.
        let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
        Passage { line: self.line, text }
    }

    /// Passes the next line, which ends in LF, CRLF or CR. Gives `None` at the end of the input.
    pub(super) fn line(&mut self) -> Result<Option<Passage<'a>>, Starved> {
        let len = memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len());
        let ending = match self.rest[len..] {
            _ if len > MAX_TEXT => return Err(Starved),
            [] | [b'\r'] if !self.holds_the_end() => return Err(Starved),
            [] if len == 0 => return Ok(None),
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        let line = self.passage(len);
        self.skip_lines(len + ending, 1);
        Ok(Some(line))
    }

    /// Passes the next line, or gives `None` if the input ends or `wait` is off and the writer has paused here.
    pub(super) fn line_if(&mut self, wait: Wait) -> Result<Option<Passage<'a>>, Starved> {
        let has_paused = self.rest.is_empty() && self.beyond == Beyond::Pause;
        if has_paused && wait == Wait::No { Ok(None) } else { self.line() }
    }

    /// As [`line_if`](Self::line_if), passing over blank lines and comments.
    pub(super) fn content(&mut self, wait: Wait) -> Result<Option<Passage<'a>>, Starved> {
        loop {
            match self.line_if(wait)? {
                Some(line) if line.is_ignorable() => {}
                other => return Ok(other),
            }
        }
    }

    /// Passes the next line with content if it is `wanted`.
    pub(super) fn content_if(
        &mut self,
        wait: Wait,
        wanted: impl FnOnce(&str) -> bool,
    ) -> Result<Option<Passage<'a>>, Starved> {
        let mut ahead = *self;
        let line = ahead.content(wait)?.filter(|line| wanted(line.trimmed()));
        if line.is_some() {
            *self = ahead;
        }
        Ok(line)
    }
}

/// Whether to wait for a line that has not been written yet. A reader that holds a whole record must not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    Yes,
    No,
}

impl Wait {
    pub(super) fn unless(is_whole: bool) -> Self {
        if is_whole { Self::No } else { Self::Yes }
    }
}

/// One or more lines of the input.
#[derive(Clone, Debug)]
pub(super) struct Passage<'a> {
    /// The number of the first line.
    pub(super) line: u64,
    pub(super) text: Cow<'a, str>,
}

impl<'a> Passage<'a> {
    /// Text that is an input of its own.
    pub(super) fn whole(text: &'a str) -> Self {
        Self { line: 1, text: text.into() }
    }

    pub(super) fn trimmed(&self) -> &str {
        trim(&self.text)
    }

    /// Whether it is blank, a comment, or the fence round text copied from Markdown.
    pub(super) fn is_ignorable(&self) -> bool {
        let text = self.trimmed();
        text.is_empty() || text.starts_with('#') || text.starts_with("```")
    }

    /// Joins lines, with an empty line for each that was left out so that every line keeps its number.
    pub(super) fn join(lines: &[Passage<'a>]) -> Self {
        let [first, rest @ ..] = lines else { return Self::whole("") };
        let mut joined = first.clone();
        for (previous, line) in lines.iter().zip(rest) {
            let text = joined.text.to_mut();
            text.extend((previous.line..line.line).map(|_| '\n'));
            text.push_str(&line.text);
        }
        joined
    }
}

/// Drops surrounding spaces, and the invisible marks that joining files or copying from the web leaves.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'))
}

/// A string without the comment on its last line, and the quotes or forum tags that it was copied with.
pub(super) fn unwrapped(text: &str) -> &str {
    let text = text.split_once(" #").filter(|(_, comment)| !comment.contains('\n')).map_or(text, |(before, _)| before);
    let text = trim(text).trim_start_matches("[code]").trim_end_matches("[/code]").trim_end_matches(',');
    trim(text.trim_matches(['"', '\'', '`']))
}

/// A line without the `#` comment at its end.
pub(super) fn uncommented(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before)
}
