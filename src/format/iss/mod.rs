//! Strings of the Interactive Sudoku Solver: `.Cage~15~R1C3~R1C4.~R3C2_5`.

mod clues;
mod codes;
mod items;
mod read;
mod write;

use itertools::Itertools;

use items::{MAX_SIZE, items, read_cell};
pub(super) use read::read;
pub(super) use write::write;

use super::text::{Cursor, Framed, RecordKind, SourceText, Start, Wait, unwrapped};
use crate::Cell;

pub(super) fn starts(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.') else { return false };
    let name = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())];
    // In a large grid a blank and some letters could start a row, but not in mixed case.
    let is_name = name.len() > 3 && name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    is_name
        || (name.starts_with(char::is_uppercase) && rest.contains('~'))
        || name == "Or"
        || rest.starts_with("~R")
        || rest.starts_with("~r")
        || (rest.starts_with('.') && rest.contains("~R"))
}

pub(super) fn test(start: &Start) -> bool {
    starts(unwrapped(start.text))
}

/// The cells that a line puts in cages, and those that it gives a digit.
fn claims(line: &str) -> impl Iterator<Item = (Cell, bool)> {
    let claim = |part: &str| Some((read_cell(part.split('_').next()?)?, part.contains('_')));
    items(line)
        .filter(|item| item.starts_with("Cage~") || item.starts_with('~'))
        .flat_map(|item| item.split('~'))
        .filter_map(claim)
        .take(2 * MAX_SIZE * MAX_SIZE)
}

/// Whether a line has enough to be a puzzle.
fn is_whole(line: &str) -> bool {
    items(line).count() > 1 || claims(line).count() > MAX_SIZE
}

/// Whether a string has several lines that could each be a puzzle, and is not merely wrapped.
fn may_be_several(text: &str) -> bool {
    let lines = || text.lines().map(unwrapped).filter(|line| !line.is_empty());
    memchr::memchr(b'\n', text.as_bytes()).is_some()
        && lines().all(starts)
        && lines().filter(|line| is_whole(line)).count() > 1
}

/// The string that starts on this line. It may be wrapped or have one item a line, while a file may also have one
/// puzzle a line: a new puzzle starts after a blank line, or with a line that has a shape or repeats much.
pub(super) fn frame<'a>(start: &Start<'_, 'a>, cursor: &mut Cursor<'a>) -> Option<Framed<'a>> {
    if cursor.is_before_blank_line(Wait::No) {
        return start.alone(RecordKind::Line);
    }
    let first = start.line;
    let (mut has_shape, mut claimed) = (first.text.contains(".Shape"), claims(&first.text).collect_vec());
    let mut lines = vec![first.clone()];
    let is_wrapped = |line: &str| {
        let is_plain = line.chars().all(|c| c.is_ascii_alphanumeric() || "~._-%=".contains(c));
        is_plain && (line.contains('~') || (line.len() < 6 && first.text.len() > 40))
    };
    while !cursor.is_before_blank_line(Wait::No)
        && let Some(line) = cursor.content_if(Wait::No, |line| {
            let has_own_shape = line.starts_with(".Shape") && (has_shape || is_whole(line));
            let repeats = is_whole(line) && claims(line).filter(|claim| claimed.contains(claim)).count() > 1;
            if starts(line) { !has_own_shape && !repeats } else { is_wrapped(line) }
        })
    {
        has_shape |= line.text.contains(".Shape");
        claimed.extend(claims(&line.text));
        claimed.truncate(2 * MAX_SIZE * MAX_SIZE);
        lines.push(line);
    }
    Some((RecordKind::Line, Ok(SourceText::join(&lines))))
}
