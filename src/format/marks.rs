//! Pencil marks: a candidate grid, a .sdx file, a line of N*N*N symbols, or a HoDoKu string.

use itertools::Itertools;

use super::text::{
    Cursor, Framed, ParseError, Parsed, RawPuzzle, RecordKind, Settings, SourceText, Start, Symbols, Wait, area_map,
    counted, read_number, row, trim, words,
};
use crate::model::DigitSet;
use crate::{Cell, Digit, MAX_SIZE};

/// What forums put round the candidates that a step uses, and the `u` of a digit that is placed in a .sdx file.
const DECORATIONS: &str = "*#^@+-u()[]{}";

/// What a cell may hold.
#[derive(Clone, Copy)]
pub(super) struct MarkedCell {
    pub(super) digits: DigitSet,
    /// Whether its one digit is written in, as against being its last candidate. Only HoDoKu tells these apart.
    pub(super) is_placed: bool,
}

impl MarkedCell {
    /// A cell without marks may hold anything.
    fn new(digits: DigitSet, size: usize) -> Self {
        Self { digits: if digits.is_empty() { DigitSet::all(size) } else { digits }, is_placed: digits.len() == 1 }
    }
}

type Cells = Result<Vec<MarkedCell>, ParseError>;

/// The cells in reading order, or `None` if the text is not pencil marks.
pub(super) fn read_cells(text: &str, symbols: &Symbols) -> Option<Cells> {
    if let Some((grid, deleted)) = hodoku_fields(trim(text)) {
        return Some(read_hodoku(grid, deleted, symbols));
    }
    if let Some((word, size)) = find_cube(text, symbols) {
        return Some(read_cube(word, size, symbols));
    }
    let lines = text.lines().map(trim).filter(|line| !SourceText::whole(line).is_ignorable() && !row::is_border(line));
    let is_labelled = lines.clone().any(|line| unlabelled(line).is_some());
    let lines = lines.filter(|line| !(is_labelled && is_column_labels(line)));
    let rows: Vec<_> = lines.map(|line| Some((line, grid_row(line)?))).collect::<Option<_>>()?;
    is_candidate_grid(rows.iter().flat_map(|(_, cells)| cells)).then(|| read_grid(&rows, symbols))
}

/// Whether a line is a whole puzzle's marks.
pub(super) fn is_line(start: &Start) -> bool {
    hodoku_fields(start.text).is_some() || find_cube(start.text, &start.settings.symbols).is_some()
}

pub(super) fn test(start: &Start) -> bool {
    is_line(start) || grid_row(start.text).is_some() || is_column_labels(start.text)
}

pub(super) fn read(text: &str, settings: &Settings) -> Parsed {
    let unknown = || Err(ParseError::new("this is no candidate grid, line of N*N*N marks or HoDoKu string"));
    let cells = read_cells(text, &settings.symbols).unwrap_or_else(unknown)?;
    let mut raw = RawPuzzle::new(cells.len().isqrt())?;
    for (index, MarkedCell { digits, is_placed }) in cells.into_iter().enumerate() {
        let cell = Cell::new(index / raw.size, index % raw.size);
        match digits.single().filter(|_| is_placed) {
            Some(digit) => raw.add_given(cell, text, digit)?,
            None => raw.add_candidates(cell, text, digits),
        }
    }
    Ok(raw)
}

pub(super) fn frame<'a>(start: &Start<'_, 'a>, cursor: &mut Cursor<'a>) -> Option<Framed<'a>> {
    let mut ahead = *cursor;
    let under_labels = if is_column_labels(start.text) { labelled_row(&mut ahead, start.wait()) } else { None };
    let first = under_labels.unwrap_or_else(|| start.line.clone());
    let Some(width) = grid_row(first.trimmed()).map(|cells| cells.len()) else {
        return start.alone(RecordKind::Line).filter(|_| !is_column_labels(start.text));
    };
    let (mut lines, mut widths) = (vec![first], vec![width]);
    while lines.len() < row::usual_width(widths.iter().copied()) {
        let wait = if lines.len() == 1 { start.wait() } else { Wait::Yes };
        ahead.skip_while(wait, row::is_border);
        let Some(line) = ahead.content_if(wait, |line| grid_row(line).is_some()) else { break };
        widths.extend(grid_row(line.trimmed()).map(|cells| cells.len()));
        lines.push(line);
    }
    let cells = lines.iter().filter_map(|line| grid_row(line.trimmed())).flatten().collect_vec();
    // Rows that are both ragged and too few are no mistyped grid.
    let is_shapeless = !widths.iter().all_equal() && lines.len() + 1 < row::usual_width(widths.iter().copied());
    if lines.len() < 3 || is_shapeless || widths.iter().unique().count() > 2 || !is_candidate_grid(cells.iter()) {
        return None;
    }
    // Above a map of cages, `12*` and `.` are a KenKen's clues.
    if cells.iter().any(|&cell| matches!(cell, "." | "0")) && area_map::frame(&mut { ahead }, lines.len()).is_some() {
        return None;
    }
    *cursor = ahead;
    if is_column_labels(start.text) && lines[0].line != start.line.line {
        pass_repeated_labels(start.text, cursor);
    }
    Some((RecordKind::Grid, Ok(SourceText::join(&lines))))
}

/// Passes any borders, and then a row that has a label. The cursor stays if there is no such row.
fn labelled_row<'a>(cursor: &mut Cursor<'a>, wait: Wait) -> Option<SourceText<'a>> {
    let mut ahead = *cursor;
    ahead.skip_while(wait, row::is_border);
    let row = ahead.content_if(wait, |line| unlabelled(line).is_some() && grid_row(line).is_some());
    row.inspect(|_| *cursor = ahead)
}

/// Passes the labels of the columns where they stand again under a grid, unless they head the next one.
fn pass_repeated_labels(labels: &str, cursor: &mut Cursor) {
    let mut ahead = *cursor;
    ahead.skip_while(Wait::No, row::is_border);
    if ahead.content_if(Wait::No, |line| line == labels).is_some() && labelled_row(&mut { ahead }, Wait::No).is_none() {
        *cursor = ahead;
    }
}

fn is_between_cells(c: char) -> bool {
    c.is_whitespace() || row::is_vertical(c)
}

/// Whether a line only names columns: `1 2 3 4`, `c1 c2 c3 c4` or `A B C D`.
fn is_column_labels(line: &str) -> bool {
    let names = line.split(is_between_cells).filter(|name| !name.is_empty()).take(10);
    let names = names.map(|name| name.strip_prefix(['c', 'C']).filter(|number| number.len() == 1).unwrap_or(name));
    let names = names.collect_vec();
    (4..=9).contains(&names.len()) && row::counts_up(&names)
}

/// A row without its label, if it has one: `A`, `r1` or `1`, before the first wall and perhaps again after the last.
fn unlabelled(line: &str) -> Option<&str> {
    let (label, walled) = line.split_at(line.find(row::is_vertical)?);
    let label = label.trim_end();
    let is_label = match label.as_bytes() {
        [b'a'..=b'z' | b'A'..=b'Z'] | [b'r' | b'R', b'1'..=b'9'] => true,
        // Where every cell has walls, a digit before the first is a cell.
        [b'1'..=b'9'] => walled.split(row::is_vertical).nth(1)?.split_whitespace().count() > 1,
        _ => false,
    };
    let closed = walled.strip_suffix(label).map(str::trim_end).filter(|row| row.ends_with(row::is_vertical));
    is_label.then(|| closed.unwrap_or(walled))
}

/// The cells of a line that could be a row of a candidate grid, which is at most 9x9.
fn grid_row(line: &str) -> Option<Vec<&str>> {
    let line = unlabelled(line).unwrap_or(line);
    let has_walls = line.starts_with(row::is_vertical);
    let is_cell = |cell: &str| {
        // Between walls, a letter may mark a cell of a chain.
        let cell = if has_walls { cell.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(cell) } else { cell };
        let digits = cell.chars().filter(|&c| !DECORATIONS.contains(c)).take(10).collect_vec();
        // A row of a solution is nine different digits too, but they do not rise.
        let is_set = digits.iter().unique().count() == digits.len() && (digits.len() < 7 || digits.is_sorted());
        matches!(cell, "." | "0") || (!digits.is_empty() && is_set && digits.iter().all(|c| matches!(c, '1'..='9')))
    };
    let cells = line.split(is_between_cells);
    let cells = cells.filter(|cell| !cell.is_empty()).take(11).map(|cell| is_cell(cell).then_some(cell));
    cells.collect::<Option<Vec<_>>>().filter(|cells| (4..=10).contains(&cells.len()))
}

/// Whether cells are candidates. Among blanks, one or two with several digits are likelier to be mistyped givens.
fn is_candidate_grid<'a>(cells: impl Iterator<Item = &'a &'a str> + Clone) -> bool {
    let has_blanks = cells.clone().any(|&cell| matches!(cell, "." | "0"));
    cells.filter(|cell| cell.matches(char::is_numeric).count() > 1 || cell.starts_with('u')).count()
        > if has_blanks { 2 } else { 0 }
}

fn read_grid(rows: &[(&str, Vec<&str>)], symbols: &Symbols) -> Cells {
    let size = row::square_size(rows)?;
    let cell = |cell: &&str| {
        let digits = cell.matches(|c| matches!(c, '1'..='9')).map(|digit| symbols.read_cell(digit, size));
        Ok(MarkedCell::new(digits.try_collect()?, size))
    };
    rows.iter().flat_map(|(_, cells)| cells).map(cell).collect()
}

/// A word of N*N*N symbols, and N. Where a line of givens could be as long, the word must also read as marks.
fn find_cube<'a>(line: &'a str, symbols: &Symbols) -> Option<(&'a str, usize)> {
    words(line).filter(|word| word.len() >= 64 && word.is_ascii()).find_map(|word| {
        let size = (4..=MAX_SIZE).find(|size| size.pow(3) == word.len())?;
        let is_mostly_marks = || word.chars().filter(|&c| symbols.is_cell(c, size)).count() * 10 > word.len() * 9;
        (read_cube(word, size, symbols).is_ok() || (size == 9 && is_mostly_marks())).then_some((word, size))
    })
}

fn read_cube(word: &str, size: usize, symbols: &Symbols) -> Cells {
    let cell = |start: usize| {
        let (marks, mut digits) = (&word[start..][..size], DigitSet::EMPTY);
        for (wanted, mark) in (1..).zip(marks.split_inclusive(|_| true)) {
            match symbols.read_cell(mark, size)? {
                0 => {}
                digit if digit == wanted => digits |= DigitSet::of(digit),
                _ => {
                    let help =
                        format!("each cell has {size} symbols: its digits in turn, with . for one that is ruled out");
                    return Err(
                        ParseError::not(mark, &format!("{} or a blank", symbols.symbol(wanted, size))).help(help)
                    );
                }
            }
        }
        let empty = || ParseError::new("this cell has no candidates").at(marks);
        if digits.is_empty() { Err(empty()) } else { Ok(MarkedCell::new(digits, size)) }
    };
    (0..word.len()).step_by(size).map(cell).collect()
}

/// The grid and the deleted candidates of `:technique:digits:grid:deleted:...`.
fn hodoku_fields(line: &str) -> Option<(&str, &str)> {
    let mut fields = line.strip_prefix(':')?.split(':').skip(2);
    Some((fields.next().filter(|grid| grid.len() > 60)?, fields.next().unwrap_or("")))
}

fn read_hodoku(grid: &str, deleted: &str, symbols: &Symbols) -> Cells {
    // A digit that the player has placed has + before it.
    let digits: Vec<Digit> = grid.matches(|c| c != '+').map(|cell| symbols.read_cell(cell, 9)).try_collect()?;
    if digits.len() != 81 {
        return Err(
            ParseError::new(format!("the HoDoKu string has {}, not 81", counted(digits.len(), "cell"))).at(grid)
        );
    }
    let cell = |digit| MarkedCell::new(if digit == 0 { DigitSet::EMPTY } else { DigitSet::of(digit) }, 9);
    let mut cells = digits.into_iter().map(cell).collect_vec();
    for word in deleted.split_whitespace() {
        let number = read_number::<usize>(word).filter(|_| word.len() == 3 && !word.contains('0'));
        let number = number.ok_or_else(|| ParseError::not(word, "a deleted candidate: its digit, row and column"))?;
        let cell = &mut cells[(number / 10 % 10 - 1) * 9 + number % 10 - 1];
        if !cell.is_placed {
            cell.digits -= DigitSet::of((number / 100) as Digit);
        }
    }
    Ok(cells)
}
