//! The fast path for 9x9 lines, from the buffer's bytes to a grid with no allocation.
//!
//! It takes only lines that the parser would read as the same puzzle, and leaves it all the others.

use super::MAX_TEXT;
use super::line::is_separator;
use crate::ClassicGrid;

const CELLS: usize = 81;

/// The puzzle that is all of the first line, and that line's length with its ending.
#[inline]
pub(super) fn bare_line(bytes: &[u8]) -> Option<(ClassicGrid, usize)> {
    let (symbols, rest) = bytes.split_first_chunk()?;
    let len = CELLS + ending(rest)?;
    Some((ClassicGrid::from_line(symbols)?, len))
}

/// The length, with its ending, of a first line that is empty or a comment.
#[inline]
pub(super) fn ignorable_line(bytes: &[u8]) -> Option<usize> {
    let len = if bytes.starts_with(b"#") { memchr::memchr2(b'\n', b'\r', bytes)? } else { 0 };
    Some(len + ending(&bytes[len..])?)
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
pub(super) enum Place {
    /// It is the longest field.
    Anywhere,
    /// It is in a table's column, from 0.
    Column { delimiter: u8, column: usize },
}

/// Picks puzzles out of lines that have other fields.
pub(super) struct Skimmer {
    place: Place,
    /// Where the last puzzle started in its line. The next one usually starts there too.
    start: usize,
}

impl Skimmer {
    pub(super) fn new(place: Place) -> Self {
        Self { place, start: 0 }
    }

    /// The puzzle in the first line, and that line's length with its ending.
    #[inline]
    pub(super) fn line(&mut self, bytes: &[u8]) -> Option<(ClassicGrid, usize)> {
        // A quote may open a table's field that runs over several lines.
        let mut len = memchr::memchr3(b'\n', b'\r', b'"', bytes)?;
        if bytes[len] == b'"' && matches!(self.place, Place::Anywhere) {
            len = memchr::memchr2(b'\n', b'\r', bytes)?;
        }
        let (line, ending) = (&bytes[..len], ending(&bytes[len..])?);
        if len > MAX_TEXT || may_start_something_else(line) {
            return None;
        }
        let grid = self
            .puzzle_at(line, self.start)
            .or_else(|| (0..CELLS).find_map(|start| self.puzzle_at(line, start).inspect(|_| self.start = start)))?;
        Some((grid, len + ending))
    }

    /// The puzzle that starts here, which must be so early in the line that no field before it is as long.
    #[inline]
    fn puzzle_at(&self, line: &[u8], start: usize) -> Option<ClassicGrid> {
        let (before, rest) = line.split_at_checked(start)?;
        let (symbols, after) = rest.split_first_chunk()?;
        let is_apart =
            |is_gap: &dyn Fn(&u8) -> bool| before.last().is_none_or(is_gap) && after.first().is_none_or(is_gap);
        match self.place {
            Place::Anywhere => {
                let grid = is_apart(&|&byte| is_separator(byte)).then(|| ClassicGrid::from_line(symbols))??;
                // A full grid may be the solution of another field.
                let has_blank = grid.digits().iter().fold(false, |found, &digit| found | (digit == 0));
                (has_blank && !has_longer_field(after)).then_some(grid)
            }
            Place::Column { delimiter, column } => {
                let is_delimiter = |byte: &u8| *byte == delimiter;
                let fits = is_apart(&is_delimiter) && before.iter().filter(|byte| is_delimiter(byte)).count() == column;
                fits.then(|| ClassicGrid::from_line(symbols))?
            }
        }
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

/// Whether more than 81 bytes in a row have no separator among them.
#[inline]
fn has_longer_field(mut bytes: &[u8]) -> bool {
    while let Some(window) = bytes.get(..=CELLS) {
        // The usual field here is the solution, which is passed in one step.
        let separator =
            is_separator(window[0]).then_some(0).or_else(|| window.iter().rposition(|&byte| is_separator(byte)));
        let Some(separator) = separator else { return true };
        bytes = &bytes[separator + 1..];
    }
    false
}
