//! Splitting one line of a drawn grid or a spreadsheet into cells.

use itertools::Itertools;

use super::cursor::{trim, uncommented};
use super::error::{ParseError, counted};
use super::symbols::{Symbols, characters};
use super::words::{read_decimal, read_number};
use crate::MAX_SIZE;

/// The widest row, with room for some cells too many.
pub(crate) const WIDEST: usize = MAX_SIZE + 2;

/// No longer line is split, which bounds the work on a huge one.
const LONGEST: usize = 4096;

fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

pub(crate) fn is_vertical(c: char) -> bool {
    c == '|' || is_box_drawing(c)
}

fn is_between_cells(c: char) -> bool {
    c.is_whitespace() || is_vertical(c) || "!+:[],;/\"".contains(c)
}

/// Whether a line is a horizontal border, or a row of `-` blanks, which looks the same.
pub(crate) fn is_border(line: &str) -> bool {
    let has_rule =
        line.contains("--") || line.contains("- -") || line.contains("==") || line.contains(['─', '━', '═', '—']);
    let is_puzzle = line.len() == 81 && line.bytes().all(|byte| byte == b'-');
    has_rule && !is_puzzle && line.chars().all(|c| is_between_cells(c) || "-=*.'—".contains(c))
}

/// The row in a line of source code, such as `board = [[5, 3, 0, 0],`.
fn unbracketed(line: &str) -> &str {
    let Some((before, row, after)) = line
        .split_once(']')
        .and_then(|(start, after)| start.rsplit_once('[').map(|(before, row)| (before, row, after)))
    else {
        return line;
    };
    let is_code = (before.trim_matches([' ', '\t', '[']).is_empty() || before.contains('='))
        && after.chars().all(|c| c.is_whitespace() || "]),;".contains(c));
    if is_code { row } else { line }
}

/// The cells of a row of numbers such as `7.0`, in which `nan` is a blank.
fn decimal_cells(line: &str) -> Option<Vec<&str>> {
    let mut has_decimal = false;
    let cell = |field| match trim(field).trim_matches('"') {
        "" | "nan" | "NaN" => Some(""),
        field => read_decimal(field).inspect(|_| has_decimal = true),
    };
    let cells: Vec<&str> = match [',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter)) {
        Some(delimiter) => line.split(delimiter).map(cell).collect::<Option<_>>()?,
        None => line.split_whitespace().map(cell).collect::<Option<_>>()?,
    };
    (cells.len() > 3 && (has_decimal || line.contains(['n', 'N']))).then_some(cells)
}

/// The height and width that a line such as `9`, `9 9` or `9x9` states.
pub(crate) fn stated_shape(line: &str) -> Option<(usize, usize)> {
    if !line.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (height, width) = line.split_once([' ', '\t', ',', ';', 'x', '×']).unwrap_or((line, line));
    let side = |number: &str| read_number(number).filter(|_| number.len() <= 2);
    Some((side(height)?, side(width.trim_start())?))
}

/// The cells of a line. An empty field of a spreadsheet or of a ruled table is an empty cell.
pub(crate) fn cells(line: &str) -> Vec<&str> {
    if line.len() > LONGEST {
        return Vec::new();
    }
    // A spreadsheet's `#N/A` is a bad cell, and no comment.
    let has_error_value = line.split_once('#').is_some_and(|(before, after)| {
        before.ends_with([',', ';', '\t']) && after.starts_with(char::is_uppercase) && after.contains(['/', '!', '?'])
    });
    let line = unbracketed(if has_error_value { line } else { uncommented(line) });
    if let Some(cells) = decimal_cells(line) {
        return cells;
    }
    let field = |field| trim(field).trim_matches(['"', '\'']);
    let is_cell = |cell: &&str| cell.chars().nth(2).is_none();
    let ruled = trim(line).strip_prefix(is_vertical).and_then(|inner| inner.strip_suffix(is_vertical));
    let in_ruled_table =
        ruled.map(|inner| inner.split(is_vertical).filter(|cell| !cell.is_empty()).map(field).collect());
    let in_sheet =
        [',', ';', '\t'].into_iter().filter(|&c| line.contains(c)).map(|c| line.split(c).map(field).collect());
    let is_table = |cells: &Vec<&str>| {
        let odd = || cells.iter().filter(|cell| !is_cell(&cell.strip_suffix(".0").unwrap_or(cell)));
        // One short word in a long row, such as N/A, is a bad cell.
        let is_regular = odd().all(|cell| cell.len() < 9) && odd().count() <= usize::from(cells.len() >= 9);
        is_regular && (cells.len() > 3 || !cells.iter().any(|cell| cell.len() > 1))
    };
    if let Some(cells) = in_ruled_table.into_iter().chain(in_sheet).find(is_table) {
        return cells;
    }
    let words: Vec<&str> = trim(line).split(is_between_cells).filter(|word| !word.is_empty()).collect();
    // Only above 9x9 does a cell need two characters.
    if words.len() > 9 && words.iter().all(is_cell) { words } else { words.into_iter().flat_map(characters).collect() }
}

/// The share of the cells, in percent, that could stand in a grid of this size.
pub(crate) fn valid_percent(cells: &[&str], size: usize, symbols: &Symbols) -> usize {
    let share =
        |is: &dyn Fn(char) -> bool| cells.iter().filter(|cell| cell.chars().all(is)).count() * 100 / cells.len().max(1);
    // Many words are spelled with A to P alone.
    let is_word = symbols.is_standard() && size > 9 && share(&|c| !c.is_alphabetic()) < 25;
    if is_word { 0 } else { share(&|c| symbols.is_cell(c, size)) }
}

/// The number of cells, if the line is a row of givens.
pub(crate) fn width(line: &str, symbols: &Symbols) -> Option<usize> {
    let cells = cells(line);
    (cells.len() <= WIDEST && valid_percent(&cells, cells.len(), symbols) >= 75).then_some(cells.len())
}

/// Whether names number or letter a grid's rows or columns in turn.
pub(crate) fn counts_up(names: &[&str]) -> bool {
    let first = names.first().and_then(|name| name.chars().exactly_one().ok()).filter(|first| "01aA".contains(*first));
    // Solvers' forums skip the I.
    names.concat() == "ABCDEFGHJ"
        || first.is_some_and(|first| (first..).zip(names).take(9).all(|(wanted, name)| name.chars().eq([wanted])))
}

/// The commonest width, and on a tie the greatest.
pub(crate) fn usual_width(widths: impl Iterator<Item = usize>) -> usize {
    widths.sorted_unstable().dedup_with_count().max().map_or(0, |(_, width)| width)
}

/// The size of the square that lines make, each given with its cells.
pub(crate) fn square_size(rows: &[(&str, Vec<&str>)]) -> Result<usize, ParseError> {
    let size = usual_width(rows.iter().map(|(_, cells)| cells.len()));
    if let Some((index, (line, cells))) = rows.iter().find_position(|(_, cells)| cells.len() != size) {
        let cause = format!("row {} has {}, but the other rows have {size}", index + 1, counted(cells.len(), "cell"));
        return Err(ParseError::new(cause).help("write one symbol for each cell, with . for a blank").at(line));
    }
    if rows.len() != size {
        return Err(wrong_height(rows.len(), size).at(rows.last().map_or("", |(line, _)| line)));
    }
    Ok(size)
}

fn wrong_height(height: usize, width: usize) -> ParseError {
    if matches!(height, 4 | 6 | 9) && width > height && width.is_multiple_of(height) {
        let cause = format!("these rows seem to hold {} side by side", counted(width / height, "grid"));
        return ParseError::new(cause).help("put each grid below the one before");
    }
    let error = ParseError::new(format!("the grid has {} of {}", counted(height, "row"), counted(width, "cell")));
    match width.isqrt() {
        size if height == 1 && size * size == width && width != 16 => {
            error.help(format!("add the other rows; if this line is a whole {size}x{size} puzzle, pass --from line"))
        }
        _ if height == 1 => {
            error.help("a grid has as many rows as columns, and a 9x9 puzzle on one line has 81 symbols")
        }
        _ if height < width => error.help(format!("add the missing {}", counted(width - height, "row"))),
        _ => error.help(format!("remove the extra {}, even if empty", counted(height - width, "row"))),
    }
}
