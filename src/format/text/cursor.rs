//! A cursor over buffered input, and the text that it yields.

use std::borrow::Cow;
use std::cell::Cell;

/// The most bytes that one puzzle's text may take, also after decompression.
pub(crate) const MAX_TEXT: usize = 1 << 20;

/// What lies beyond the buffered bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Beyond {
    More,
    /// Nothing for now: the writer may be waiting for an answer.
    Idle,
    End,
}

/// A place in the buffered input. Copy it to look ahead.
///
/// Where the buffered text runs out, it seems to be at the end of the input, and notes that for the framer. That
/// drops whatever was found and tries again with more text, so a format never has to stop and resume.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    rest: &'a str,
    line: u64,
    beyond: Beyond,
    /// Shared by all copies of the cursor.
    has_run_out: &'a Cell<bool>,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(rest: &'a str, line: u64, beyond: Beyond, has_run_out: &'a Cell<bool>) -> Self {
        Self { rest, line, beyond, has_run_out }
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest.as_bytes()
    }

    pub(crate) fn line_number(&self) -> u64 {
        self.line
    }

    /// Says that what is being decided depends on what follows [`rest`](Self::rest), if anything does.
    pub(crate) fn need_more(&self) {
        if self.beyond != Beyond::End {
            self.has_run_out.set(true);
        }
    }

    /// Whether this cursor, or a copy, has needed text that has not been read yet.
    pub(crate) fn has_run_out(&self) -> bool {
        self.has_run_out.get()
    }

    /// Whether the input is idle where [`rest`](Self::rest) ends.
    pub(crate) fn is_idle(&self) -> bool {
        self.beyond == Beyond::Idle
    }

    /// Whether the input is idle, with only whole blank lines and comments left.
    pub(crate) fn is_before_idle_end(self) -> bool {
        // Half a line is no reason to wait here, so this look ahead is kept from the framer.
        let has_run_out = Cell::new(false);
        let ahead = Cursor { has_run_out: &has_run_out, ..self };
        self.is_idle() && ahead.peek(Wait::No).is_none() && !ahead.has_run_out()
    }

    /// Whether a blank line comes before the next line with content.
    pub(crate) fn is_before_blank_line(mut self, wait: Wait) -> bool {
        while let Some(line) = self.line_if(wait).filter(SourceText::is_ignorable) {
            if line.trimmed().is_empty() {
                return true;
            }
        }
        false
    }

    /// Whether the next line with content is `wanted`.
    pub(crate) fn is_before(self, wait: Wait, wanted: impl FnOnce(&str) -> bool) -> bool {
        self.peek(wait).is_some_and(|line| wanted(line.trimmed()))
    }

    /// The next line with content, without passing it.
    pub(crate) fn peek(mut self, wait: Wait) -> Option<SourceText<'a>> {
        self.content(wait)
    }

    /// Passes `len` bytes that hold `lines` line endings.
    #[inline]
    pub(crate) fn skip_lines(&mut self, len: usize, lines: usize) {
        self.rest = &self.rest[len..];
        self.line += lines as u64;
    }

    pub(crate) fn skip(&mut self, len: usize) {
        self.skip_lines(len, memchr::memchr_iter(b'\n', &self.rest()[..len]).count());
    }

    /// The next `len` bytes, without passing them.
    pub(crate) fn source(&self, len: usize) -> SourceText<'a> {
        SourceText { line: self.line, text: self.rest[..len].into() }
    }

    /// Passes the next line, which ends in LF, CRLF or CR. Gives `None` at the end of the input.
    pub(crate) fn line(&mut self) -> Option<SourceText<'a>> {
        if self.has_run_out() {
            return None;
        }
        let len = memchr::memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest.len());
        let after = &self.rest()[len..];
        let may_go_on = matches!(after, [] | [b'\r']) && self.beyond != Beyond::End;
        if may_go_on || len > MAX_TEXT {
            self.has_run_out.set(true);
            return None;
        }
        let ending = match after {
            [] if len == 0 => return None,
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        let line = self.source(len);
        self.skip_lines(len + ending, 1);
        Some(line)
    }

    /// Passes the next line, or gives `None` if the input ends, or is idle here and `wait` is off.
    pub(crate) fn line_if(&mut self, wait: Wait) -> Option<SourceText<'a>> {
        let is_idle_here = self.rest.is_empty() && self.is_idle();
        if is_idle_here && wait == Wait::No { None } else { self.line() }
    }

    /// As [`line_if`](Self::line_if), passing over blank lines and comments.
    pub(crate) fn content(&mut self, wait: Wait) -> Option<SourceText<'a>> {
        loop {
            let line = self.line_if(wait)?;
            if !line.is_ignorable() {
                return Some(line);
            }
        }
    }

    /// Passes the next line with content if it is `wanted`.
    pub(crate) fn content_if(&mut self, wait: Wait, wanted: impl FnOnce(&str) -> bool) -> Option<SourceText<'a>> {
        let mut ahead = *self;
        let line = ahead.content(wait).filter(|line| wanted(line.trimmed()))?;
        *self = ahead;
        Some(line)
    }

    /// Passes lines with content for as long as they are `unwanted`.
    pub(crate) fn skip_while(&mut self, wait: Wait, unwanted: impl Fn(&str) -> bool) {
        while self.content_if(wait, &unwanted).is_some() {}
    }
}

/// Whether to wait for the next line when the input is idle. A format does so only while its record cannot be whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wait {
    Yes,
    No,
}

impl Wait {
    pub(crate) fn unless(is_whole: bool) -> Self {
        if is_whole { Self::No } else { Self::Yes }
    }
}

/// One or more lines of the input.
#[derive(Clone, Debug)]
pub(crate) struct SourceText<'a> {
    /// The number of the first line.
    pub(crate) line: u64,
    pub(crate) text: Cow<'a, str>,
}

impl<'a> SourceText<'a> {
    /// Text that is an input of its own.
    pub(crate) fn whole(text: &'a str) -> Self {
        Self { line: 1, text: text.into() }
    }

    pub(crate) fn into_owned(self) -> SourceText<'static> {
        SourceText { line: self.line, text: self.text.into_owned().into() }
    }

    pub(crate) fn trimmed(&self) -> &str {
        trim(&self.text)
    }

    /// Whether it is blank, a comment, or the fence round text copied from Markdown.
    pub(crate) fn is_ignorable(&self) -> bool {
        let text = self.trimmed();
        text.is_empty() || text.starts_with('#') || text.starts_with("```")
    }

    /// Joins lines, with an empty line for each that was left out so that every line keeps its number.
    pub(crate) fn join(lines: &[SourceText<'a>]) -> Self {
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
#[inline]
pub(crate) fn trim(text: &str) -> &str {
    let is_visible = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
    if is_visible(text.as_bytes().first()) && is_visible(text.as_bytes().last()) { text } else { trim_ends(text) }
}

#[inline(never)]
fn trim_ends(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'))
}

/// A string without the comment on its last line, and the quotes or forum tags that it was copied with.
pub(crate) fn unwrapped(text: &str) -> &str {
    let mut text = text;
    // Searching for a word takes long to set up.
    if memchr::memchr2(b'#', b'[', text.as_bytes()).is_some() {
        text = text.split_once(" #").filter(|(_, comment)| !comment.contains('\n')).map_or(text, |(before, _)| before);
        text = trim(text).trim_start_matches("[code]").trim_end_matches("[/code]");
    } else {
        text = trim(text);
    }
    let text = text.trim_end_matches(',');
    trim(text.trim_matches(['"', '\'', '`']))
}

/// A line without the `#` comment at its end.
pub(crate) fn uncommented(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before)
}

/// As much of the text as fits in `most` bytes.
pub(crate) fn prefix(text: &str, most: usize) -> &str {
    &text[..(0..=most).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}
