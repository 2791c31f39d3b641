//! The `3x3::k:` string of SumoCue and JSudoku: for each cell, its cage's sum times 256 plus an id.

use itertools::Itertools;

use super::text::{
    Cursor, Framed, ParseError, Parsed, RawPuzzle, RecordKind, Settings, SourceText, Start, Unsupported, Wait, counted,
    read_dimensions, read_number, refuse_if, require_plain, require_usual_blocks, trim, unwrapped,
};
use crate::Puzzle;

const CELLS: usize = 81;
const IDS: u64 = 256;
const HIGHEST_SUM: u64 = 45;

/// The block shape, the flag, the kind of puzzle and the numbers.
fn parts(text: &str) -> Option<(&str, &str, &str, &str)> {
    let parts @ (shape, flag, kind, _) = text.splitn(4, ':').collect_tuple()?;
    let is_flag = |part: &str| part.len() <= 2 && part.chars().all(|c| c.is_ascii_alphabetic());
    (read_dimensions(shape).is_some() && is_flag(flag) && is_flag(kind)).then_some(parts)
}

pub(super) fn starts(text: &str) -> bool {
    parts(text).is_some()
}

pub(super) fn test(start: &Start) -> bool {
    memchr::memchr(b':', start.text.as_bytes()).is_some() && find(start.text).is_some()
}

/// The text from the start of the string, which may follow a label.
fn find(text: &str) -> Option<&str> {
    let later = || text.find("3x3:").map(|start| &text[start..]).filter(|rest| starts(rest));
    if starts(text) { Some(text) } else { later() }
}

/// The string that starts on this line, which a forum may have wrapped anywhere, even inside a number.
pub(super) fn frame<'a>(start: &Start<'_, 'a>, cursor: &mut Cursor<'a>) -> Option<Framed<'a>> {
    let first = start.line;
    let (mut colons, mut lines) = (find(&first.text).unwrap_or(&first.text).matches(':').count(), vec![first.clone()]);
    while colons < CELLS + 3 {
        let unclosed = lines.last().and_then(|line| line.trimmed().rsplit(':').next()).unwrap_or_default();
        let has_last_number = colons == CELLS + 2 && !unclosed.is_empty();
        // A count or an id on the next line is not the end of the last number.
        let fits = |line: &str| {
            read_number(&format!("{unclosed}{line}")).is_none_or(|number: u64| number / IDS <= HIGHEST_SUM)
        };
        let continues = |line: &str| {
            line.chars().all(|c| c.is_ascii_digit() || c == ':' || c == ' ')
                && line.split(':').all(|number| number.len() <= 6)
                && (!has_last_number || fits(line))
        };
        let Some(line) = cursor.content_if(Wait::unless(has_last_number), continues) else { break };
        colons += line.text.matches(':').count();
        lines.push(line);
    }
    Some((RecordKind::Line, Ok(SourceText::join(&lines))))
}

pub(super) fn read(text: &str, _: &Settings) -> Parsed {
    let text = unwrapped(find(text).unwrap_or(text));
    let (shape, flag, kind, numbers) =
        parts(text).ok_or_else(|| ParseError::new("a ps string starts with `3x3::k:`"))?;
    if read_dimensions(shape) != Some((3, 3)) || !kind.eq_ignore_ascii_case("k") {
        return Err(ParseError::new("only the 9x9 killers of this format, which start with `3x3::k:`, are supported"));
    }
    if !matches!(flag, "" | "d" | "D") {
        return Err(ParseError::unsupported(&format!("the flag `{flag}`")).at(flag));
    }
    // Words may follow the last colon.
    let is_remark = |text: &str| text.starts_with([' ', '\t', ',', ';']) && text.contains(char::is_alphabetic);
    let closed = numbers.match_indices(':').nth(CELLS - 1).map(|(end, _)| numbers.split_at(end + 1));
    let numbers = closed.filter(|(_, rest)| is_remark(rest)).map_or(numbers, |(numbers, _)| numbers);
    let fields = numbers.strip_suffix(':').unwrap_or(numbers).split(':').map(trim);
    let count = fields.clone().count();
    let numbers: Vec<u64> = fields.take(CELLS).map(read_field).try_collect()?;
    if count != CELLS {
        let error = ParseError::new(format!("the string has {}, not {CELLS}", counted(count, "number")));
        return Err(error.help("copy the whole string, with every line of it if it is wrapped"));
    }
    let mut raw = RawPuzzle { diagonal: !flag.is_empty(), ..RawPuzzle::new(9)? };
    let cages = numbers.into_iter().map(|number| Some(number).filter(|&number| number >= IDS)).collect_vec();
    raw.add_groups(&cages, |number| u32::try_from(number / IDS).ok());
    Ok(raw)
}

fn read_field(field: &str) -> Result<u64, ParseError> {
    let number =
        read_number(&field.replace(char::is_whitespace, "")).filter(|number| u32::try_from(number / IDS).is_ok());
    number.ok_or_else(|| ParseError::not(field, "a cell's number"))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    let geometry = puzzle.geometry();
    refuse_if(puzzle.size() != 9, "a grid other than 9x9")?;
    require_plain(puzzle)?;
    require_usual_blocks(puzzle)?;
    refuse_if(!puzzle.givens().is_empty(), "givens")?;
    refuse_if(puzzle.cages().iter().any(|cage| cage.sum().is_none()), "a cage without a sum")?;
    let number = |cell| match puzzle.cage_of(cell).map(|cage| &puzzle.cages()[cage]) {
        Some(cage) => u64::from(cage.sum().unwrap_or(0)) * IDS + geometry.index(cage.cells()[0]) as u64,
        None => geometry.index(cell) as u64,
    };
    let flag = if geometry.has_diagonals() { "d" } else { "" };
    Ok(format!("3x3:{flag}:k:{}:", geometry.cells().map(number).join(":")))
}
