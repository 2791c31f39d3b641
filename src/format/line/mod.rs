//! The givens on one line, perhaps among other fields.

pub(super) mod classic;

pub(super) use classic::FieldPosition;

use super::text::columns::{DELIMITERS, MAX_FIELDS, bare, is_empty_row, split, without};
use super::text::{
    Columns, Cursor, Field, Framed, LineFields, ParseError, Parsed, RawPuzzle, RecordKind, SHORTEST, Settings, Span,
    Start, Symbols, Unsupported, Wait, excerpt, refuse_if, require_plain, require_usual_blocks, row,
    spreadsheet_number, trim, uncommented, words,
};
use super::{grid, multi_grid};
use crate::Puzzle;

pub(super) fn test(start: &Start) -> bool {
    !row::is_border(start.text) && !is_empty_row(start.text)
}

/// Whether the line has a field of 81 digits and blanks, which decides its format.
pub(super) fn is_classic(start: &Start) -> bool {
    start.may_be_classic
        && start.fields().is_some_and(|fields| fields.puzzle.is_classic && !is_in_link(start.text, fields.puzzle.text))
}

/// Whether a field of a line is part of a link, whose other parts may name rules.
fn is_in_link(line: &str, field: &str) -> bool {
    let word = around(line, field).and_then(|(before, _)| before.rsplit([' ', '\t']).next()).unwrap_or_default();
    (word.contains("://") || word.contains("www.")) && word.ends_with(['=', '/', '#'])
}

/// Whether the line is a puzzle, whatever follows it.
pub(super) fn is_whole(start: &Start) -> bool {
    let is_next_four = start.previous == Some(RecordKind::FourByFour) && start.settings.size.is_none();
    start.fields().is_some_and(|fields| fields.puzzle.len > row::WIDEST || (is_next_four && has_four_by_four(start)))
        || read_spread(start.text, start.fields(), start.settings).is_some()
}

pub(super) fn has_four_by_four(start: &Start) -> bool {
    start.fields().is_some_and(|fields| fields.puzzle.is_four_by_four(&start.settings.symbols))
}

pub(super) fn frame<'a>(start: &Start<'_, 'a>, cursor: &mut Cursor<'a>) -> Option<Framed<'a>> {
    let invalid = |kind, error: ParseError| Some((kind, Err(error.within(start.line))));
    let is_short = start.fields().is_some_and(|fields| fields.puzzle.len == SHORTEST);
    let alone = || start.alone(if is_short { RecordKind::FourByFour } else { RecordKind::Line });
    if start.settings.shortest == 1 {
        start.fields().and_then(|_| alone())
    } else if is_whole(start) {
        alone()
    } else if has_four_by_four(start) {
        sixteen_rows(start, cursor).map_or_else(alone, |error| invalid(RecordKind::Grid, error))
    } else if words(start.text).any(|word| spreadsheet_number(word).is_some()) {
        alone()
    } else if let Some(error) = damaged_four_by_four(start, *cursor) {
        invalid(RecordKind::FourByFour, error)
    } else if start.fields().is_some() && grid::frame(start, &mut { *cursor }).is_none() {
        alone()
    } else {
        None
    }
}

fn is_four_by_four(text: &str, symbols: &Symbols) -> bool {
    LineFields::find(text, symbols, SHORTEST).is_some_and(|fields| fields.puzzle.is_four_by_four(symbols))
}

/// Refuses a 16x16 grid whose first row reads as a 4x4 puzzle, if its other rows have arrived.
fn sixteen_rows(start: &Start, cursor: &mut Cursor) -> Option<ParseError> {
    let (mut ahead, mut higher, symbols) = (*cursor, 0, &start.settings.symbols);
    let is_row = |text: &str| text.chars().count() == SHORTEST && row::width(text, symbols).is_some();
    for _ in 1..SHORTEST {
        let row = ahead.content_if(Wait::No, is_row)?;
        higher += usize::from(!is_four_by_four(row.trimmed(), symbols));
    }
    // One such line is likelier to be a mistyped 4x4.
    if higher < 2 || !is_row(start.text) {
        return None;
    }
    *cursor = ahead;
    let cause = "this line reads as a 4x4 puzzle, but the lines below have digits above 4";
    Some(ParseError::new(format!("{cause}: for a 16x16 grid pass --from grid")))
}

/// The error of a line among 4x4 puzzles that would otherwise start a grid and take them as its rows.
fn damaged_four_by_four(start: &Start, after: Cursor) -> Option<ParseError> {
    let symbols = &start.settings.symbols;
    let field = words(start.text).find_map(|word| Field::new(word, symbols, SHORTEST - 4));
    let field = field.filter(|field| field.len <= SHORTEST + 4)?;
    let follows_one = start.previous == Some(RecordKind::FourByFour);
    if field.len == SHORTEST {
        let cause = "this line has a digit above 4, but follows a 4x4 puzzle: for a 16x16 grid pass --from grid";
        return follows_one.then(|| ParseError::new(cause).at(field.text));
    }
    let is_among_them = follows_one || after.is_before(start.wait(), |next| is_four_by_four(next, symbols));
    read_field(field.text, symbols).err().filter(|_| is_among_them)
}

pub(super) fn read(line: &str, settings: &Settings) -> Parsed {
    let (text, symbols) = (trim(line), &settings.symbols);
    let fields = LineFields::find(text, symbols, settings.shortest);
    if let Some(parsed) = read_spread(text, fields, settings) {
        return parsed;
    }
    let Some(fields) = fields else {
        return Err(words(text).find_map(spreadsheet_number).unwrap_or(ParseError::not(text, "a puzzle")));
    };
    let parsed = with_columns(read_fields(fields, symbols), columns_beside(line, fields.puzzle.text));
    // A comment is no field.
    let fields =
        around(uncommented(line.trim_start_matches('#')), fields.puzzle.text).into_iter().flat_map(<[&str; 2]>::from);
    parsed.map(|raw| raw.with_fields_beside(fields))
}

pub(super) fn read_fields(fields: LineFields, symbols: &Symbols) -> Parsed {
    let solution = fields.solution.map(|solution| symbols.read_line(solution));
    let doubt = |grid| {
        format!("the line has a second grid, `{}`, which is not read (put each puzzle on its own line)", excerpt(grid))
    };
    Ok(RawPuzzle {
        solution,
        doubts: Vec::from_iter(fields.other_grid.map(doubt)),
        ..read_field(fields.puzzle.text, symbols)?
    })
}

/// A whole grid on one line, with separators between its rows or its cells.
fn read_spread(text: &str, fields: Option<LineFields>, settings: &Settings) -> Option<Parsed> {
    let len = fields.map(|fields| fields.puzzle.len);
    if len == Some(81) || settings.shortest == 1 {
        return None;
    }
    let (cells, symbols) = (row::cells(text), &settings.symbols);
    let size = cells.len().isqrt();
    if cells.len() <= row::WIDEST || row::valid_percent(&cells, size.max(9), symbols) < 90 {
        return None;
    }
    // Four rows of nine are four grids side by side, and no 6x6.
    if cells.len() == 36 && text.split_whitespace().all(|group| group.len() == 9) {
        return Some(Err(
            ParseError::new("this row seems to run across several grids").help("put each grid below the one before")
        ));
    }
    match len {
        Some(len) if len == cells.len() => None,
        // One of a classic line's symbols has been mistyped as a separator.
        Some(_) if text.len() == 81 && cells.len() == 80 => Some(read_field(text, symbols)),
        Some(_) if cells.len() != 81 => None,
        _ if size * size == cells.len() => {
            Some(symbols.read_cells(cells.into_iter(), size).map(RawPuzzle::from_givens))
        }
        _ if text.contains(char::is_alphabetic) || text.contains(['=', ':']) || settings.size.is_some() => None,
        _ => {
            let line: String = cells.iter().map(|&cell| if cell.is_empty() { "." } else { cell }).collect();
            Some(read_field(&line, symbols))
        }
    }
}

/// Reads a field that holds a puzzle and nothing else.
pub(super) fn read_field(field: &str, symbols: &Symbols) -> Parsed {
    if let Some(error) = spreadsheet_number(field) {
        return Err(error);
    }
    let has_lost_zeros = || (64..81).contains(&field.len()) && field.parse::<f64>().is_ok() && !field.starts_with('0');
    let givens = symbols.read_line(field).map_err(|error| match has_lost_zeros() && !field.contains('.') {
        true => error.help("if a spreadsheet dropped its leading zeros, import the column as text"),
        false => error,
    })?;
    multi_grid::require_single(&givens)?;
    Ok(RawPuzzle::from_givens(givens))
}

pub(super) fn with_columns(parsed: Parsed, columns: Columns) -> Parsed {
    match parsed {
        Ok(raw) => Ok(RawPuzzle { columns, ..raw }),
        Err(error) => Err(error.with_columns(columns)),
    }
}

/// The text before and after a slice of a line.
fn around<'a>(line: &'a str, piece: &str) -> Option<(&'a str, &'a str)> {
    Span::of(piece).range_in(line).map(|range| (&line[..range.start], &line[range.end..]))
}

pub(super) fn delimiter_beside(line: &str, puzzle: &str) -> Option<char> {
    let (before, after) = around(line, puzzle)?;
    let is_filler = |c: &char| "\"'= ".contains(*c);
    let neighbours = [after.chars().find(|c| !is_filler(c)), before.chars().rfind(|c| !is_filler(c))];
    neighbours.into_iter().flatten().find(|c| DELIMITERS.contains(c) || matches!(c, ':' | '|'))
}

/// The other fields of a line that has no header. A comment is one field.
fn columns_beside(line: &str, puzzle: &str) -> Columns {
    let Some((before, after)) = around(line, puzzle) else { return Columns::default() };
    let values = match delimiter_beside(line, puzzle) {
        Some(delimiter) => {
            let fields = split(line, delimiter);
            without(&fields, fields.iter().position(|field| bare(field) == puzzle).unwrap_or(fields.len()))
        }
        None => {
            let (after, comment) = after.split_once('#').unwrap_or((after, ""));
            let words = before.split_whitespace().chain(after.split_whitespace()).chain([trim(comment)]);
            words.filter(|word| !bare(word).is_empty()).take(MAX_FIELDS).map(String::from).collect()
        }
    };
    Columns::new(None, values)
}

/// Refuses a puzzle that would not read back from a line.
pub(super) fn check(puzzle: &Puzzle) -> Result<(), Unsupported> {
    refuse_if(!puzzle.cages().is_empty(), "cages")?;
    require_plain(puzzle)?;
    refuse_if(puzzle.geometry().has_diagonals(), "diagonals")?;
    refuse_if(matches!(puzzle.size(), 1..=3 | 5), "a grid so small that its line reads as one row")?;
    require_usual_blocks(puzzle)
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    check(puzzle).map(|()| puzzle.givens().to_string())
}
