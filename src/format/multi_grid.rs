//! Samurai and other puzzles of several grids. They are refused, since as one large grid they would have no solution.

use itertools::Itertools;

use super::text::{Cursor, ParseError, ReadError, Start, Wait, row};
use crate::{Grid, MAX_SIZE};

/// The cells in each row of a Samurai that leaves its gaps empty.
const SAMURAI_WIDTHS: [usize; 21] = [18, 18, 18, 18, 18, 18, 21, 21, 21, 9, 9, 9, 21, 21, 21, 18, 18, 18, 18, 18, 18];

fn error(evidence: &str) -> ParseError {
    ParseError::new(format!("Samurai and other overlapping grids are not supported, and {evidence}"))
        .help("sumoku solves one grid at a time; if these are separate puzzles, put each below the one before")
}

/// Refuses a large grid that has only the digits of a smaller one, and repeats them in its rows or columns.
pub(super) fn require_single(givens: &Grid) -> Result<(), ParseError> {
    let (size, digits) = (givens.size(), givens.digits());
    let highest = digits.iter().copied().max().map_or(0, usize::from);
    let is_side_by_side = matches!(highest, 4 | 6 | 9) && size > highest && size.is_multiple_of(highest);
    let is_overlapping = highest == 9 && size > 10;
    if !(is_side_by_side || is_overlapping) {
        return Ok(());
    }
    let in_rows = givens.filled().map(|(cell, digit)| (cell.row, digit));
    let in_columns = givens.filled().map(|(cell, digit)| (cell.column, digit));
    // One mistyped given repeats a digit in its row and in its column.
    if in_rows.duplicates().count() + in_columns.duplicates().count() <= 2 {
        return Ok(());
    }
    let evidence = format!("this {size}x{size} grid has no digit above {highest}");
    Err(if is_side_by_side {
        ParseError::new(format!("{evidence}, so it seems to be several grids side by side"))
            .help("put each grid below the one before")
    } else {
        error(&evidence)
    })
}

/// Passes rows that make no square, or too large a one, because they are such a puzzle, and gives its one error.
pub(super) fn refuse(start: &Start, cursor: &mut Cursor) -> Option<ReadError> {
    let widths = match row::stated_shape(start.text) {
        Some((height @ 10..100, width @ 10..100)) if height != width || width > MAX_SIZE => vec![width; height],
        None if start.text.contains("  ") && row::cells(start.text).len() == SAMURAI_WIDTHS[0] => {
            SAMURAI_WIDTHS[1..].to_vec()
        }
        _ => return None,
    };
    let mut ahead = *cursor;
    for (index, width) in widths.into_iter().enumerate() {
        let wait = if index == 0 { start.wait() } else { Wait::Yes };
        let has_width = |line: &str| row::cells(line).len() == width;
        ahead.skip_while(wait, |line| row::is_border(line) && !has_width(line));
        ahead.content_if(wait, has_width)?;
    }
    *cursor = ahead;
    Some(error("these rows have the shape of one").within(start.line))
}
