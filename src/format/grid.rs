//! The givens as rows: bare, spaced, drawn with borders, or saved from a spreadsheet.

use itertools::{Either, Itertools};

use super::multi_grid;
use super::text::columns::is_empty_row;
use super::text::row::{self, usual_width};
use super::text::{
    Cursor, Framed, ParseError, Parsed, RawPuzzle, RecordKind, SHORTEST, Settings, SourceText, Start, Symbols, Wait,
    area_map, givens, has_clue, rule_lines, starts_list, trim,
};

struct Row<'a> {
    line: SourceText<'a>,
    width: usize,
    filling: Filling,
    /// The input before this row, if a blank line or a border comes first.
    gap: Option<Cursor<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filling {
    /// A spreadsheet's row of empty fields.
    Empty,
    /// Only `-`, which is a border unless the grid writes its blanks so.
    Dashes,
    /// It has a blank that is not `-`.
    OtherBlanks,
    DigitsAndDashes,
}

impl<'a> Row<'a> {
    /// The line as a row. One of the `expected` width may have more invalid symbols than others.
    fn new(line: SourceText<'a>, expected: usize, symbols: &Symbols) -> Option<Self> {
        let cells = row::cells(&line.text);
        let (width, is_blank) =
            (cells.len(), |cell: &&str| *cell != "-" && symbols.read_cell(cell, 9).is_ok_and(|digit| digit == 0));
        let filling = match () {
            () if cells.iter().all(|cell| cell.is_empty()) => Filling::Empty,
            () if cells.iter().all(|&cell| cell == "-") && !line.text.contains('+') => Filling::Dashes,
            () if row::is_border(line.trimmed()) => return None,
            () if cells.iter().any(is_blank) => Filling::OtherBlanks,
            () => Filling::DigitsAndDashes,
        };
        let valid_percent = row::valid_percent(&cells, width, symbols);
        let is_row = match filling {
            Filling::Empty | Filling::Dashes if expected > 0 => width == expected,
            _ => (1..=row::WIDEST).contains(&width) && valid_percent >= if width == expected { 50 } else { 75 },
        };
        is_row.then_some(Self { line, width, filling, gap: None })
    }

    /// Passes the next row and the gap before it.
    fn next(cursor: &mut Cursor<'a>, wait: Wait, expected: usize, symbols: &Symbols) -> Option<Self> {
        let (mut ahead, mut gap) = (*cursor, None);
        while let Some(line) = ahead.line_if(wait) {
            let is_gap = line.is_ignorable() || row::is_border(line.trimmed()) || is_empty_row(&line.text);
            match Self::new(line, expected, symbols) {
                Some(row) => {
                    *cursor = ahead;
                    return Some(Self { gap, ..row });
                }
                None if is_gap => gap = Some(*cursor),
                None => break,
            }
        }
        None
    }
}

/// The rows of one grid.
struct Rows<'a, 's> {
    rows: Vec<Row<'a>>,
    cursor: Cursor<'a>,
    symbols: &'s Symbols,
}

/// The lines of the grid that starts here, or `None` if this line turns out to be a title or a border.
///
/// A grid with too few or too many rows is framed as it stands, so that it does not shift the next one.
pub(super) fn frame<'a>(start: &Start<'_, 'a>, cursor: &mut Cursor<'a>) -> Option<Framed<'a>> {
    let symbols = &start.settings.symbols;
    let Some(first) = Row::new(start.line.clone(), 0, symbols) else { return frame_from_bad_row(start, cursor) };
    let mut grid = Rows { rows: vec![first], cursor: *cursor, symbols };
    if is_dated(start.text) || is_count(start, *cursor) || !grid.fill(start.wait()) {
        return None;
    }
    let regions = grid.frame_regions();
    if regions.is_empty() && !grid.find_end() {
        return None;
    }
    *cursor = grid.cursor;
    // A lone row among lines is one of them, cut short.
    let kind = if start.wait() == Wait::No && grid.rows.len() == 1 { RecordKind::Line } else { RecordKind::Grid };
    let rules = if kind == RecordKind::Grid { frame_additions(cursor) } else { Vec::new() };
    let lines = grid.rows.into_iter().map(|row| row.line).chain(regions).chain(rules).collect_vec();
    Some((kind, Ok(SourceText::join(&lines))))
}

/// Passes the rules and the givens such as `r2c8=4` under a grid. Givens that run into cages start a killer instead.
fn frame_additions<'a>(cursor: &mut Cursor<'a>) -> Vec<SourceText<'a>> {
    let mut lines = rule_lines::frame(cursor);
    loop {
        let (mut ahead, mut givens) = (*cursor, Vec::new());
        while let Some(line) = ahead.content_if(Wait::No, |line| givens::assigned(line).is_some()) {
            givens.push(line);
        }
        if givens.is_empty() || (!ahead.is_before_blank_line(Wait::No) && ahead.is_before(Wait::No, starts_list)) {
            return lines;
        }
        *cursor = ahead;
        lines.extend(givens);
        lines.extend(rule_lines::frame(cursor));
    }
}

/// A grid whose first row has so many bad symbols that it would pass for a title, if the rows below lack just that one.
fn frame_from_bad_row<'a>(start: &Start<'_, 'a>, cursor: &mut Cursor<'a>) -> Option<Framed<'a>> {
    let (size, symbols) = (row::cells(start.text).len(), &start.settings.symbols);
    if size < 4 || start.wait() == Wait::No || !start.text.contains(['.', '0']) || row::is_border(start.text) {
        return None;
    }
    let (mut ahead, mut lines) = (*cursor, vec![start.line.clone()]);
    while lines.len() <= size
        && let Some(row) = Row::next(&mut ahead, Wait::No, size, symbols).filter(|row| row.width == size)
    {
        lines.push(row.line);
        if lines.len() == size && Row::next(&mut { ahead }, Wait::No, size, symbols).is_none() {
            *cursor = ahead;
            return Some((RecordKind::Grid, Ok(SourceText::join(&lines))));
        }
    }
    None
}

/// Whether a line is a date or ends in one, which has digits and dashes enough to pass for a row.
fn is_dated(line: &str) -> bool {
    let (words, date) = line.rsplit_once(' ').unwrap_or(("", line));
    let parts = date.split(['-', '/']).map(|part| part.parse::<u16>().ok().map(|number| (number, part.len())));
    let is_date = matches!(
        parts.collect_tuple(),
        Some(
            (Some((1900..=2100, 4)), Some((1..=12, 2)), Some((1..=31, 2)))
                | (Some((1..=31, _)), Some((1..=31, _)), Some((1900..=2100, 4)))
        )
    );
    is_date && (words.is_empty() || words.contains(char::is_alphabetic))
}

/// Whether a line such as `9 9` only states the size of the grid below it.
pub(super) fn is_size_line(start: &Start, mut ahead: Cursor) -> bool {
    let Some((size, _)) = row::stated_shape(&start.line.text).filter(|&(height, width)| height == width && width > 2)
    else {
        return false;
    };
    let has_size = |line: &str| row::cells(line).len() == size || line.split_whitespace().count() == size;
    ahead.content(start.wait()).is_some_and(|next| has_size(&next.text))
}

/// Whether a line is the number of puzzles, or a grid's number or size, as against its first row.
fn is_count(start: &Start, mut ahead: Cursor) -> bool {
    let digits = start.text.trim_end_matches([',', ';', '.', ':']).replace(' ', "");
    if start.wait() == Wait::No || digits.len() >= SHORTEST || digits.parse::<u64>().is_err() {
        return false;
    }
    ahead.skip_while(Wait::Yes, row::is_border);
    // The tabs round a lone digit are the blanks of its row.
    let own = row::cells(&start.line.text).len();
    let next_width = ahead.content(Wait::Yes).map(|next| row::width(&next.text, &start.settings.symbols));
    next_width.is_some_and(|width| width.map_or(start.previous.is_none(), |width| width >= own + 3))
}

impl<'a> Rows<'a, '_> {
    fn size(&self) -> usize {
        usual_width(self.rows.iter().map(|row| row.width))
    }

    /// Takes rows until they make a square. Tells whether the first line is one of them.
    fn fill(&mut self, first_wait: Wait) -> bool {
        while self.rows.len() < self.size().max(2) {
            let (wait, size) = (if self.rows.len() == 1 { first_wait } else { Wait::Yes }, self.size());
            let Some(row) = Row::next(&mut self.cursor, wait, size, self.symbols) else { break };
            self.rows.push(row);
            if self.rows.iter().any(|row| row.filling == Filling::OtherBlanks) {
                if self.rows[0].filling == Filling::Dashes {
                    return false;
                }
                self.rows.retain(|row| row.filling != Filling::Dashes);
            }
        }
        let is_blank = |row: &Row| matches!(row.filling, Filling::Empty | Filling::Dashes);
        !is_blank(&self.rows[0]) || (self.rows[0].width == self.size() && !self.rows.iter().all(is_blank))
    }

    /// Passes a jigsaw's map of regions under the square. One with sums under it is a killer's.
    fn frame_regions(&mut self) -> Vec<SourceText<'a>> {
        let (size, mut ahead) = (self.size(), self.cursor);
        if size < 4 || self.rows.len() != size || self.rows[0].width != size {
            return Vec::new();
        }
        let Some(map) = area_map::frame(&mut ahead, size) else { return Vec::new() };
        let labels = map.iter().filter_map(|line| area_map::labels(&line.text, size)).flatten();
        let has_letters = labels.clone().any(|label| label.contains(char::is_alphabetic));
        let is_killer = (has_letters && labels.unique().count() > size + 1)
            || ahead.is_before(Wait::No, |line| line.contains('=') && !has_clue(line));
        if is_killer {
            return Vec::new();
        }
        self.cursor = ahead;
        map
    }

    /// Looks at the rows that follow a square without a gap. Tells whether the first line is still one of the grid's.
    fn find_end(&mut self) -> bool {
        let size = self.size();
        let (mut ahead, mut extra, mut ends_in_empty_row) = (self.cursor, Vec::new(), None);
        while extra.len() < size && self.rows.len() >= size {
            let mut further = ahead;
            match Row::next(&mut further, Wait::No, size, self.symbols)
                .filter(|row| row.gap.is_none() && row.width == size)
            {
                Some(row) if matches!(row.filling, Filling::Empty | Filling::Dashes) => {
                    ends_in_empty_row = Some((row, further)).filter(|(row, _)| row.filling == Filling::Empty);
                    break;
                }
                Some(row) => extra.push(row),
                None => break,
            }
            ahead = further;
        }
        let first = &self.rows[0];
        // A last row that is set apart from its grid, and joins the rows below, is theirs.
        let has_stray_end = size > 3 && self.rows.iter().position(|row| row.gap.is_some()) == Some(size - 1);
        let is_next_grid =
            !has_stray_end && (extra.len() == size || (ends_in_empty_row.is_some() && first.filling != Filling::Empty));
        if !extra.is_empty() && (first.width != size || (first.filling == Filling::Empty && extra.len() < size)) {
            return false;
        }
        if let Some((row, after)) = ends_in_empty_row.filter(|_| first.filling == Filling::Empty) {
            // Either empty row may be the grid's, so both are kept and the grid is refused.
            self.rows.push(row);
            self.cursor = after;
        } else if !extra.is_empty() && !is_next_grid {
            match self.rows.iter().enumerate().rev().find_map(|(index, row)| Some((index, row.gap?))) {
                // The rows since the last gap and the extra ones make the next grid, or a band of it.
                Some((index, gap)) if self.rows.len() - index + extra.len() == size || index + 1 == size => {
                    self.rows.truncate(index);
                    self.cursor = gap;
                }
                _ => {
                    self.rows.extend(extra);
                    self.cursor = ahead;
                }
            }
        }
        true
    }
}

pub(super) fn read(text: &str, Settings { symbols, .. }: &Settings) -> Parsed {
    let (lines, rules) = rule_lines::partition(text);
    let (added, lines): (Vec<_>, Vec<_>) =
        lines.into_iter().partition_map(|line| givens::assigned(line).map_or(Either::Right(line), Either::Left));
    let mut rows = lines.into_iter().map(|line| (trim(line), row::cells(line))).collect_vec();
    let regions = split_off_regions(&mut rows);
    // A spreadsheet pads every row to the width of its longest, which may be a title's.
    if rows.len() == 9 && rows.iter().all(|(_, cells)| cells.iter().skip(9).all(|cell| cell.is_empty())) {
        rows.iter_mut().for_each(|(_, cells)| cells.truncate(9));
    }
    if has_coordinates(&rows) {
        rows.remove(0);
        rows.iter_mut().for_each(|(_, cells)| drop(cells.drain(..1)));
    }
    let size = row::square_size(&rows)?;
    let givens = symbols.read_cells(rows.into_iter().flat_map(|(_, cells)| cells), size)?;
    multi_grid::require_single(&givens)?;
    let mut raw = RawPuzzle::from_givens(givens);
    if let Some((labels, first_line)) = regions {
        if rules.iter().any(|line| rule_lines::after_regions(line).is_some()) {
            return Err(ParseError::new("the puzzle has two maps of regions").at(first_line));
        }
        raw.set_regions(&labels, first_line);
    }
    added.iter().flatten().try_for_each(|given| given.add_to(&mut raw, symbols))?;
    rule_lines::read(&mut raw, &rules, symbols).map(|()| raw)
}

/// Takes a map of regions off the end of the rows, and gives its labels and its first line.
fn split_off_regions<'a>(rows: &mut Vec<(&'a str, Vec<&'a str>)>) -> Option<(Vec<&'a str>, &'a str)> {
    let size = rows.len() / 2;
    if size < 4 || rows.len() != 2 * size || rows[0].1.len() != size {
        return None;
    }
    let map: Vec<_> = rows[size..].iter().map(|(line, _)| area_map::labels(line, size)).collect::<Option<_>>()?;
    if !area_map::is_map(&map) {
        return None;
    }
    let (first_line, _) = rows[size];
    rows.truncate(size);
    Some((map.concat(), first_line))
}

/// Whether the first row and column, which meet in an empty corner, only number or letter the others.
fn has_coordinates(rows: &[(&str, Vec<&str>)]) -> bool {
    let [(_, top), others @ ..] = rows else { return false };
    let top = top.strip_prefix(&[""]).unwrap_or(top);
    top.len() == others.len()
        && top.len() > 3
        && others.iter().all(|(_, cells)| cells.len() == top.len() + 1)
        && row::counts_up(top)
        && row::counts_up(&others.iter().map(|(_, cells)| cells[0]).collect_vec())
}
