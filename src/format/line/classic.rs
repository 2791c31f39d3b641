//! The fast path for 9x9 lines, from the buffer's bytes to a grid with no allocation.
//!
//! It takes only lines that the framer and the reader would read as the same puzzle with no warning, and leaves it all the others.

use crate::ClassicGrid;
use crate::format::text::columns::DELIMITERS;
use crate::format::text::{MAX_TEXT, is_separator, may_hold_rule};

const CELLS: usize = 81;

/// The puzzle that is all of the first line, and that line's length with its ending.
#[inline]
pub(crate) fn bare_line(bytes: &[u8]) -> Option<(ClassicGrid, usize)> {
    let (symbols, rest) = bytes.split_first_chunk()?;
    let len = CELLS + ending(rest)?;
    Some((ClassicGrid::from_line(symbols)?, len))
}

/// The length, with its ending, of a first line that is empty or a comment. With a delimiter it may be a row.
#[inline]
pub(crate) fn ignorable_line(bytes: &[u8]) -> Option<usize> {
    let len = if bytes.starts_with(b"#") { memchr::memchr2(b'\n', b'\r', bytes)? } else { 0 };
    let may_be_row = bytes[..len].iter().any(|&byte| DELIMITERS.contains(&byte.into()));
    (!may_be_row).then_some(len + ending(&bytes[len..])?)
}

#[inline]
fn ending(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

/// Where a puzzle stands among the other fields of its line.
#[derive(Clone, Copy)]
pub(crate) enum FieldPosition {
    /// It is the longest field.
    Anywhere,
    /// It is in a table's column, from 0.
    Column { delimiter: u8, column: usize },
}

/// Picks puzzles out of lines that have other fields.
pub(crate) struct FieldExtractor {
    position: FieldPosition,
    /// Where the last puzzle started in its line. The next one usually starts there too.
    start: usize,
}

impl FieldExtractor {
    pub(crate) fn new(position: FieldPosition) -> Self {
        Self { position, start: 0 }
    }

    /// The puzzle in the first line, and that line's length with its ending.
    #[inline]
    pub(crate) fn line(&mut self, bytes: &[u8]) -> Option<(ClassicGrid, usize)> {
        // A quote may open a table's field that runs over several lines.
        let mut len = memchr::memchr3(b'\n', b'\r', b'"', bytes)?;
        if bytes[len] == b'"' && matches!(self.position, FieldPosition::Anywhere) {
            len = memchr::memchr2(b'\n', b'\r', bytes)?;
        }
        let (line, ending) = (&bytes[..len], ending(&bytes[len..])?);
        if len > MAX_TEXT || may_start_something_else(line) {
            return None;
        }
        let symbols = self.field_at(line, self.start).or_else(|| self.search(line))?;
        Some((ClassicGrid::from_line(symbols)?, len + ending))
    }

    /// The puzzle must start so early in its line that no field before it is as long.
    #[cold]
    fn search<'a>(&mut self, line: &'a [u8]) -> Option<&'a [u8; CELLS]> {
        self.start = (0..CELLS).find(|&start| self.field_at(line, start).and_then(ClassicGrid::from_line).is_some())?;
        self.field_at(line, self.start)
    }

    /// The 81 bytes that start here, if they are the line's puzzle provided that they are digits and blanks.
    #[inline(always)]
    fn field_at<'a>(&self, line: &'a [u8], start: usize) -> Option<&'a [u8; CELLS]> {
        let (before, rest) = line.split_at_checked(start)?;
        let (symbols, after) = rest.split_first_chunk()?;
        let mut neighbours = before.last().into_iter().chain(after.first());
        let is_puzzle = match self.position {
            FieldPosition::Anywhere => {
                // A full grid may be the solution of another field.
                let has_blank = || symbols.iter().any(|&symbol| symbol <= b'0');
                neighbours.all(|&byte| is_separator(byte)) && has_blank() && !has_other_grid(after)
            }
            FieldPosition::Column { delimiter, column } => {
                let is_delimiter = |byte: &&u8| **byte == delimiter;
                neighbours.all(|byte| is_delimiter(&byte)) && before.iter().filter(is_delimiter).count() == column
            }
        };
        // A slash may be a link's.
        let has_rule = || before.contains(&b'/') || may_hold_rule(before) || may_hold_rule(after);
        (is_puzzle && !has_rule()).then_some(symbols)
    }
}

/// Whether the line could be a comment, JSON or a heading such as `title: ...`.
#[inline]
fn may_start_something_else(line: &[u8]) -> bool {
    match line.first() {
        Some(b'0'..=b'9' | b'.' | b'"' | b',') => false,
        Some(first) if first.is_ascii_alphabetic() => memchr::memchr2(b':', b'=', line).is_some(),
        _ => true,
    }
}

/// Whether the rest of a line has 81 or more bytes without a separator, other than a solution that comes first.
#[inline]
fn has_other_grid(bytes: &[u8]) -> bool {
    let is_solution = |field: &[u8; CELLS]| {
        let is_full = field.iter().fold(0, |highest, byte| byte.wrapping_sub(b'1').max(highest)) < 9;
        is_full && field[..9].iter().fold(0, |seen, byte| seen | 1 << (byte - b'1')) == 0x1ff
    };
    let rest = match bytes.get(1..).and_then(<[u8]>::split_first_chunk) {
        Some((field, rest)) if is_solution(field) && rest.first().is_none_or(|&byte| is_separator(byte)) => rest,
        _ => bytes,
    };
    rest.len() >= CELLS && rest.split(|&byte| is_separator(byte)).any(|field| field.len() >= CELLS)
}
