//! Finding the field of a line that holds a puzzle.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::error::{ParseError, excerpt};
use super::symbols::Symbols;
use crate::ClassicGrid;

/// The fewest symbols that are a puzzle without being named as one.
pub(crate) const SHORTEST: usize = 16;

const IS_SEPARATOR: [bool; 256] = {
    let (mut table, mut separators) = ([false; 256], b" \t\n,;:|\"'=&#/()[]".as_slice());
    while let [first, rest @ ..] = separators {
        (table[*first as usize], separators) = (true, rest);
    }
    table
};

#[inline]
pub(crate) fn is_separator(byte: u8) -> bool {
    IS_SEPARATOR[usize::from(byte)]
}

/// A field that looks like a puzzle, sound or damaged.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) text: &'a str,
    /// Its length in symbols.
    pub(crate) len: usize,
    /// Whether it is 81 digits and blanks, which no other format can be.
    pub(crate) is_classic: bool,
    pub(crate) is_full: bool,
    is_mostly_valid: bool,
}

impl<'a> Field<'a> {
    pub(crate) fn new(text: &'a str, symbols: &Symbols, shortest: usize) -> Option<Self> {
        if text.len() < shortest {
            return None;
        }
        if symbols.is_standard()
            && let Some(grid) = text.as_bytes().try_into().ok().and_then(ClassicGrid::from_line)
        {
            let is_full = !grid.digits().contains(&0);
            return Some(Self { text, len: 81, is_classic: true, is_full, is_mostly_valid: true });
        }
        let len = text.chars().count() + 2 * text.matches('…').count();
        let size = (len + len.isqrt()).isqrt();
        let is_mostly_valid = text.chars().filter(|&c| !symbols.is_cell(c, size)).nth(len / 5).is_none();
        let is_full = is_mostly_valid && text.chars().all(|c| symbols.value(c, size).is_some_and(|digit| digit > 0));
        // At these lengths it is a puzzle even if its alphabet is unknown.
        let is_puzzle = len >= shortest && (is_mostly_valid || matches!(len, 81 | 256));
        is_puzzle.then_some(Self { text, len, is_classic: false, is_full, is_mostly_valid })
    }

    fn starts_like_solution(&self) -> bool {
        let row = || self.text.chars().take(self.len.isqrt());
        self.is_full && row().enumerate().all(|(column, symbol)| !row().take(column).any(|other| other == symbol))
    }

    /// Whether it is 16 symbols of which none is above 4.
    pub(crate) fn is_four_by_four(&self, symbols: &Symbols) -> bool {
        self.len == SHORTEST && self.text.chars().all(|c| symbols.value(c, 4).is_none_or(|digit| digit <= 4))
    }
}

/// The puzzle of a line, and its solution if another field holds one.
#[derive(Clone, Copy)]
pub(crate) struct LineFields<'a> {
    pub(crate) puzzle: Field<'a>,
    pub(crate) solution: Option<&'a str>,
    /// Another field of the puzzle's length that is no solution: a second puzzle, or a map of regions.
    pub(crate) other_grid: Option<&'a str>,
}

impl<'a> LineFields<'a> {
    /// Picks the longest field of `shortest` symbols or more, and on a tie the first with blanks.
    pub(crate) fn find(line: &'a str, symbols: &Symbols, shortest: usize) -> Option<Self> {
        let fields = words(line).filter_map(|word| Field::new(word, symbols, shortest));
        let fields: ArrayVec<Field, 8> = fields.take(8).collect();
        let best = |field: &&Field| Reverse((field.len, !field.is_full, field.is_mostly_valid));
        let longest = fields.iter().min_by_key(best)?;
        // A puzzle that has lost some symbols, or become a number, must not give way to its own solution.
        let is_damaged = |field: &&Field| longest.is_full && !field.is_full && field.len * 2 > longest.len;
        let puzzle = *fields.iter().find(is_damaged).unwrap_or(longest);
        if puzzle.is_full
            && let Some(text) = words(line).find(|word| spreadsheet_number(word).is_some())
        {
            return Some(Self { puzzle: Field { text, ..puzzle }, solution: None, other_grid: None });
        }
        let solution = fields.iter().find(|field| field.is_full && !puzzle.is_full && field.len == puzzle.len);
        let is_other =
            |field: &&Field| field.len == puzzle.len && field.text != puzzle.text && !field.starts_like_solution();
        let other_grid = fields.iter().find(is_other).map(|field| field.text);
        Some(Self { puzzle, solution: solution.map(|field| field.text), other_grid })
    }
}

/// The runs of characters between separators.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let words = line.as_bytes().split(|&byte| is_separator(byte)).map(move |word| {
        start += word.len() + 1;
        &line[start - word.len() - 1..start - 1]
    });
    words.filter(|word| !word.is_empty())
}

/// Whether one of the [`words`] has this many bytes.
pub(crate) fn has_word_of_length(line: &str, length: usize) -> bool {
    line.as_bytes().split(|&byte| is_separator(byte)).any(|word| word.len() == length)
}

/// The error of a field such as `4.3E+78`.
pub(crate) fn spreadsheet_number(field: &str) -> Option<ParseError> {
    let (mantissa, exponent) = (field.len() < 30).then(|| field.split_once(['E', 'e']))??;
    let is_long = exponent.strip_prefix('+')?.parse::<usize>().ok()? >= SHORTEST - 4;
    (is_long && mantissa.replace(',', ".").parse::<f64>().is_ok()).then(|| {
        ParseError::new(format!("a spreadsheet has turned this puzzle into the number {}", excerpt(field)))
            .help("its digits are lost: go back to the original file, and import the column as text")
            .at(field)
    })
}
