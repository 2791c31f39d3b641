//! Why input cannot be read, and where.

use std::ops::Range;
use std::sync::Arc;
use std::{fmt, io};

use itertools::Itertools;

use super::columns::Columns;
use super::cursor::{MAX_TEXT, SourceText, prefix};
use crate::Rule;

/// How many bytes of a long line are kept before the span, and at most in all.
const LEAD: usize = 84;
const WINDOW: usize = 120;

pub(crate) const ENCODING_HELP: &str = "if Excel or Windows saved it, pass --encoding windows-1252";

/// A record that cannot be read, or a failure of the input itself.
///
/// It displays as `line 3: the cause`. The other parts let a program show the line and mark the place. They quote the
/// input, with control characters replaced.
///
/// ```
/// let error = "1.....2..3..%..4".parse::<sumoku::Puzzle>().unwrap_err();
/// assert_eq!(error.line(), 1);
/// assert_eq!(&error.text()[error.span()], "%");
/// ```
#[derive(Clone, Debug)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    line: u64,
    text: String,
    span: Range<usize>,
    cause: String,
    help: Option<String>,
    columns: Columns,
    io: Option<Arc<io::Error>>,
    is_interrupted: bool,
}

impl ReadError {
    /// The line of the error, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// That line, cut down to the part round the error if it is long. It is empty if there is nothing to show.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The bytes of [`text`](Self::text) to mark.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// How to mend it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The other fields of a table's row whose puzzle cannot be read.
    pub fn columns(&self) -> &Columns {
        &self.0.columns
    }

    /// The failure of the input, which ends the reading. After any other error the next record can still be read.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_deref()
    }

    /// Whether a limit ended the reading of a picture, which may so be sound.
    pub fn is_interrupted(&self) -> bool {
        self.0.is_interrupted
    }

    #[cfg(feature = "picture")]
    pub(crate) fn interrupted(cause: impl ToString) -> Self {
        Self(Box::new(Details { line: 1, cause: cause.to_string(), is_interrupted: true, ..Details::default() }))
    }

    pub(crate) fn columns_mut(&mut self) -> &mut Columns {
        &mut self.0.columns
    }

    pub(crate) fn from_io(error: io::Error, line: u64) -> Self {
        Self(Box::new(Details { line, cause: error.to_string(), io: Some(Arc::new(error)), ..Details::default() }))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line(), self.cause())
    }
}

impl std::error::Error for ReadError {}

/// A piece of the text being read, remembered by its address so that readers need not carry offsets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    address: usize,
    len: usize,
}

impl Span {
    pub(crate) fn of(piece: &str) -> Self {
        Self { address: piece.as_ptr().addr(), len: piece.len() }
    }

    /// Where the piece lies, if it was cut from `text`.
    pub(crate) fn range_in(self, text: &str) -> Option<Range<usize>> {
        let start = self.address.checked_sub(text.as_ptr().addr())?;
        let range = start..start + self.len;
        text.get(range.clone()).map(|_| range)
    }
}

/// What a format's reader reports. It becomes a [`ReadError`] once it is placed in its source.
#[derive(Clone, Debug)]
pub(crate) struct ParseError {
    cause: String,
    help: Option<String>,
    span: Option<Span>,
    columns: Columns,
}

impl ParseError {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), help: None, span: None, columns: Columns::default() }
    }

    /// Marks a word that is not `what` it should be.
    pub(crate) fn not(word: &str, what: &str) -> Self {
        Self::new(format!("`{}` is not {what}", excerpt(word))).at(word)
    }

    /// A rule that sumoku lacks.
    pub(crate) fn unsupported(rule: &str) -> Self {
        Self::new(format!("{} is not supported", excerpt(rule)))
            .help(format!("beyond houses and cages, sumoku knows regions, {}", Rule::ALL.iter().join(", ")))
    }

    pub(crate) fn too_long() -> Self {
        Self::new(format!("the puzzle's text is longer than the limit of {} MiB", MAX_TEXT >> 20))
    }

    pub(crate) fn help(self, help: impl ToString) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    /// Marks a slice of the text being read.
    pub(crate) fn at(self, piece: &str) -> Self {
        self.at_span(Some(Span::of(piece)))
    }

    pub(crate) fn at_span(self, span: Option<Span>) -> Self {
        Self { span, ..self }
    }

    pub(crate) fn with_columns(self, columns: Columns) -> Self {
        Self { columns, ..self }
    }

    /// Places the error on a line, with nothing of it to show.
    pub(crate) fn on_line(self, line: u64) -> ReadError {
        self.within(&SourceText { line, text: "".into() })
    }

    /// Finds the span in the source. Without one, the first line is marked.
    pub(crate) fn within(self, source: &SourceText) -> ReadError {
        let text = &*source.text;
        let marked = self.span.and_then(|span| span.range_in(text)).unwrap_or(0..text.len());
        let (before, after) = text.split_at(marked.start);
        let line = source.line + before.matches('\n').count() as u64;
        let before = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let after = after.split(['\n', '\r']).next().unwrap_or_default();
        let (text, span) = window(before, after, marked.len());
        let is_undecoded = source.text[marked].contains('\u{fffd}');
        let help = is_undecoded.then(|| format!("this text is not UTF-8: {ENCODING_HELP}")).or(self.help);
        let (cause, help) = (printable(&self.cause), help.as_deref().map(printable));
        ReadError(Box::new(Details { line, text, span, cause, help, columns: self.columns, ..Details::default() }))
    }
}

/// The part of a line to show, and where in it the first `marked` bytes of `after` lie.
fn window(before: &str, after: &str, marked: usize) -> (String, Range<usize>) {
    let lead = (before.len().saturating_sub(LEAD)..before.len()).find(|&start| before.is_char_boundary(start));
    let lead = &before[lead.unwrap_or(0)..];
    let rest = prefix(after, WINDOW - lead.len());
    let (marked, tail) = rest.split_at(marked.min(rest.len()));
    let mut text = String::from(if lead.len() < before.len() { "…" } else { "" }) + &printable(lead);
    let start = text.len();
    text += &printable(marked);
    let span = start..text.len();
    text += &printable(tail);
    text += if rest.len() < after.len() { "…" } else { "" };
    (text, span)
}

/// Whether a character would control a terminal, or reorder the text round it.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(is_unprintable, "\u{fffd}")
}

/// A piece of the input that is short and safe enough to put in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let kept = prefix(text, 40);
    printable(kept) + if kept.len() < text.len() { "…" } else { "" }
}

/// A size with its article: `a 9x9 grid`, `an 8x8 grid`.
pub(crate) fn a_grid(size: usize) -> String {
    format!("{} {size}x{size} grid", if matches!(size, 8 | 11 | 18) { "an" } else { "a" })
}

/// A number with its noun: `1 row`, `8 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
