//! A grid of labels under a grid of clues, in which equal labels form a region or a cage.

use super::columns::is_empty_row;
use super::cursor::{Cursor, SourceText, Wait, trim, uncommented};
use super::row;

/// The labels of a line that is one row of a map of this size.
pub(crate) fn labels(line: &str, size: usize) -> Option<Vec<&str>> {
    let words = trim(uncommented(line)).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let spaced: Vec<&str> = words.take(size + 1).collect();
    let is_spaced = spaced.len() == size && spaced.iter().all(|label| label.len() <= 3);
    let cells = if is_spaced && !line.contains(['=', ':', '.']) { spaced } else { row::cells(line) };
    let is_label = |cell: &&str| !cell.is_empty() && cell.chars().all(char::is_alphanumeric);
    (cells.len() == size && cells.iter().all(is_label)).then_some(cells)
}

/// Whether most cells have a neighbour with the same label. In a grid of givens only blanks do.
pub(crate) fn is_map(rows: &[Vec<&str>]) -> bool {
    let at = |row: usize, column: usize| rows.get(row).and_then(|labels| labels.get(column)).copied();
    let mut joined = 0;
    for (row, labels) in rows.iter().enumerate() {
        for (column, &label) in labels.iter().enumerate() {
            let neighbours =
                [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)];
            let may_be_blank = matches!(label, "0" | "x" | "X");
            if !may_be_blank && neighbours.into_iter().any(|(row, column)| at(row, column) == Some(label)) {
                joined += 1;
            }
        }
    }
    joined * 2 > rows.len() * rows.len()
}

/// Passes the map that comes next, if one does.
pub(crate) fn frame<'a>(cursor: &mut Cursor<'a>, size: usize) -> Option<Vec<SourceText<'a>>> {
    let mut ahead = *cursor;
    let mut lines = Vec::new();
    let mut zeros = 0;
    while lines.len() < size {
        let wait = Wait::unless(lines.is_empty());
        let line = ahead.content(wait)?;
        if row::is_border(line.trimmed()) || is_empty_row(&line.text) {
            continue;
        }
        let labels = labels(&line.text, size)?;
        // More zeros than a mistyped region could have are the blanks of the next puzzle.
        zeros += labels.iter().filter(|&&label| label == "0").count();
        if zeros > size + 2 {
            return None;
        }
        lines.push(line);
    }
    let rows: Vec<_> = lines.iter().filter_map(|line| labels(&line.text, size)).collect();
    if !is_map(&rows) {
        return None;
    }
    *cursor = ahead;
    Some(lines)
}
