//! The givens on one line, perhaps among other fields.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::Symbols;
use super::draft::Draft;
use super::error::{Fault, excerpt};
use super::writer::{Lacks, refuse_if, require_usual_blocks};
use crate::{ClassicGrid, Puzzle};

/// The fewest symbols that are a puzzle without being named as one.
pub(super) const SHORTEST: usize = 16;

const IS_SEPARATOR: [bool; 256] = {
    let (mut table, mut separators) = ([false; 256], b" \t\n,;:|\"'=&#/()[]".as_slice());
    while let [first, rest @ ..] = separators {
        (table[*first as usize], separators) = (true, rest);
    }
    table
};

#[inline]
pub(super) fn is_separator(byte: u8) -> bool {
    IS_SEPARATOR[usize::from(byte)]
}

/// A field that looks like a puzzle, sound or damaged.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub(super) text: &'a str,
    /// Its length in symbols.
    pub(super) len: usize,
    /// Whether it is 81 digits and blanks, which no other format can be.
    pub(super) is_classic: bool,
    is_full: bool,
    is_legible: bool,
}

impl<'a> Field<'a> {
    pub(super) fn new(text: &'a str, symbols: &Symbols, shortest: usize) -> Option<Self> {
        if text.len() < shortest {
            return None;
        }
        if symbols.is_standard()
            && let Some(grid) = text.as_bytes().try_into().ok().and_then(ClassicGrid::from_line)
        {
            let is_full = !grid.digits().contains(&0);
            return Some(Self { text, len: 81, is_classic: true, is_full, is_legible: true });
        }
        let len = text.chars().count() + 2 * text.matches('…').count();
        let size = (len + len.isqrt()).isqrt();
        let is_legible = text.chars().filter(|&c| !symbols.is_cell(c, size)).count() * 5 <= len;
        let is_full = is_legible && text.chars().all(|c| symbols.value(c, size).is_some_and(|digit| digit > 0));
        // At these lengths it is a puzzle even if its alphabet is unknown.
        let is_puzzle = len >= shortest && (is_legible || matches!(len, 81 | 256));
        is_puzzle.then_some(Self { text, len, is_classic: false, is_full, is_legible })
    }

    /// Whether it is 16 symbols of which none is above 4.
    pub(super) fn is_four_by_four(&self, symbols: &Symbols) -> bool {
        self.len == SHORTEST && self.text.chars().all(|c| symbols.value(c, 4).is_none_or(|digit| digit <= 4))
    }
}

/// The puzzle of a line, and its solution if another field holds one.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub(super) puzzle: Field<'a>,
    pub(super) solution: Option<&'a str>,
}

impl<'a> Fields<'a> {
    /// Picks the longest field of `shortest` symbols or more, and on a tie the first with blanks.
    pub(super) fn find(line: &'a str, symbols: &Symbols, shortest: usize) -> Option<Self> {
        let fields = words(line).filter_map(|word| Field::new(word, symbols, shortest));
        let fields: ArrayVec<Field, 8> = fields.take(8).collect();
        let best = |field: &&Field| Reverse((field.len, !field.is_full, field.is_legible));
        let longest = fields.iter().min_by_key(best)?;
        // A puzzle that has lost some symbols, or become a number, must not give way to its own solution.
        let is_damaged = |field: &&Field| longest.is_full && !field.is_full && field.len * 2 > longest.len;
        let puzzle = *fields.iter().find(is_damaged).unwrap_or(longest);
        if puzzle.is_full
            && let Some(text) = words(line).find(|word| mangled(word).is_some())
        {
            return Some(Self { puzzle: Field { text, ..puzzle }, solution: None });
        }
        let solution = fields.iter().find(|field| field.is_full && !puzzle.is_full && field.len == puzzle.len);
        Some(Self { puzzle, solution: solution.map(|field| field.text) })
    }

    pub(super) fn read(&self, symbols: &Symbols) -> Result<Draft, Fault> {
        let solution = self.solution.map(|solution| symbols.read_line(solution));
        Ok(Draft { solution, ..read(self.puzzle.text, symbols)? })
    }
}

/// The runs of characters between separators.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let words = line.as_bytes().split(|&byte| is_separator(byte)).map(move |word| {
        start += word.len() + 1;
        &line[start - word.len() - 1..start - 1]
    });
    words.filter(|word| !word.is_empty())
}

/// Reads a field that holds a puzzle and nothing else.
pub(super) fn read(field: &str, symbols: &Symbols) -> Result<Draft, Fault> {
    if let Some(fault) = mangled(field) {
        return Err(fault);
    }
    let has_lost_zeros = || (64..81).contains(&field.len()) && field.parse::<f64>().is_ok() && !field.starts_with('0');
    symbols.read_line(field).map(Draft::from_givens).map_err(|fault| match has_lost_zeros() && !field.contains('.') {
        true => fault.help("if a spreadsheet dropped its leading zeros, import the column as text"),
        false => fault,
    })
}

/// The fault of a field such as `4.3E+78`.
pub(super) fn mangled(field: &str) -> Option<Fault> {
    let (mantissa, exponent) = (field.len() < 30).then(|| field.split_once(['E', 'e']))??;
    let is_long = exponent.strip_prefix('+')?.parse::<usize>().ok()? >= SHORTEST - 4;
    (is_long && mantissa.replace(',', ".").parse::<f64>().is_ok()).then(|| {
        Fault::new(format!("a spreadsheet has turned this puzzle into the number {}", excerpt(field)))
            .help("its digits are lost: go back to the original file, and import the column as text")
            .at(field)
    })
}

/// Refuses a puzzle that would not read back from a line.
pub(super) fn check(puzzle: &Puzzle) -> Result<(), Lacks> {
    refuse_if(!puzzle.cages().is_empty(), "cages")?;
    refuse_if(puzzle.geometry().has_diagonals(), "diagonals")?;
    refuse_if(matches!(puzzle.size(), 1..=3 | 5), "a grid so small that its line reads as one row")?;
    require_usual_blocks(puzzle)
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, Lacks> {
    check(puzzle).map(|()| puzzle.givens().to_string())
}
