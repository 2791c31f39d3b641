//! A killer in 81 characters: one cell of each cage holds its sum, and the others point towards it.

use itertools::Itertools;

use super::text::{ParseError, Parsed, RawPuzzle, Settings, Start, counted, trim, uncommented};
use crate::Geometry;

const GRID: Geometry = Geometry::CLASSIC;
const CELLS: usize = 81;
const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// The step in rows and columns that a pointer stands for.
fn step(symbol: &str) -> Option<(isize, isize)> {
    Some(match symbol {
        "<" => (0, -1),
        ">" => (0, 1),
        "^" => (-1, 0),
        "v" => (1, 0),
        "`" => (-1, -1),
        "'" => (-1, 1),
        "," => (1, -1),
        "." => (1, 1),
        _ => return None,
    })
}

/// The word of a line that is in this form, even if it is damaged.
fn find(line: &str) -> Option<&str> {
    line.split_whitespace().filter(|word| (60..=100).contains(&word.len())).find(|word| {
        // A classic line with a stray comma is not a killer, unless it really reads as one.
        let arrows = word.matches(['<', '>', '^', '`']).count();
        arrows >= 8 || (word.contains(['<', '>', '^', 'v', '`', '\'', ',']) && read_word(word).is_ok())
    })
}

pub(super) fn test(start: &Start) -> bool {
    find(start.text).is_some()
}

pub(super) fn read(text: &str, _: &Settings) -> Parsed {
    let word = find(text).unwrap_or(trim(text));
    let others = uncommented(text).split_whitespace().filter(|&other| other != word);
    let grid = others.clone().find(|other| other.len() == CELLS && other.contains(['.', '0']) && !other.contains('<'));
    let mut raw = read_word(word)?.with_fields_beside(others);
    raw.unapplied.extend(grid.map(|_| "the grid of givens on the same line".into()));
    Ok(raw)
}

fn read_word(word: &str) -> Parsed {
    let count = word.chars().count();
    if count != CELLS {
        return Err(ParseError::new(format!("the killer has {}, not {CELLS}", counted(count, "character"))).at(word));
    }
    let symbols = word.split_inclusive(|_| true).collect_vec();
    let heads: Vec<_> = (0..CELLS).map(|cell| head(&symbols, cell).map(Some)).try_collect()?;
    let mut raw = RawPuzzle::new(GRID.size())?;
    raw.add_groups(&heads, |&head| SUMS.find(symbols[head]).map(|sum| sum as u32));
    Ok(raw)
}

/// The cell with the sum that a cell's pointers lead to.
fn head(symbols: &[&str], start: usize) -> Result<usize, ParseError> {
    let mut index = start;
    for _ in 0..CELLS {
        let (symbol, cell) = (symbols[index], GRID.cell(index));
        let Some(step) = step(symbol) else {
            let error = || ParseError::new(format!("`{symbol}` at {cell} is neither a sum nor a pointer")).at(symbol);
            return SUMS.contains(symbol).then_some(index).ok_or_else(error);
        };
        let next = cell.stepped(step);
        if !GRID.contains(next) {
            return Err(ParseError::new(format!("`{symbol}` at {cell} points off the grid")).at(symbol));
        }
        index = GRID.index(next);
    }
    let error = ParseError::new(format!("the pointers at {} go round in a loop", GRID.cell(index)));
    Err(error.help("one cell of each cage holds its sum, and the others lead to it").at(symbols[index]))
}
