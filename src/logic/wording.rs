//! The phrases that the reasons share.

use std::fmt::Display;

use itertools::Itertools;

use super::board::PencilGrid;
use super::effect::Candidate;
use crate::model::{Cage, CellIndex, Digit, DigitSet, House, HouseIndex};

/// Where the characters that stand for digits start, in Unicode's private use area.
const PLACEHOLDERS: u32 = 0xE000;

pub const MOST_COMBINATIONS_LISTED: usize = 12;

/// The placeholder for a digit, which [`Wording`] replaces with a symbol of the reader's alphabet.
pub fn symbol(digit: Digit) -> char {
    char::from_u32(PLACEHOLDERS + u32::from(digit)).unwrap_or('?')
}

/// A text that can be shown in any alphabet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording {
    /// With placeholders for the digits.
    pub template: String,
    /// With the usual symbols.
    pub plain: String,
}

impl Wording {
    pub fn new(template: String) -> Self {
        let wording = Self { template, plain: String::new() };
        Self { plain: wording.with(crate::symbol), ..wording }
    }

    pub fn with(&self, symbol: impl Fn(Digit) -> char) -> String {
        let digit_of = |character| Digit::try_from(u32::from(character).wrapping_sub(PLACEHOLDERS));
        self.template.chars().map(|character| digit_of(character).map_or(character, &symbol)).collect()
    }
}

/// "a", "a and b", "a, b and c", with any word in place of "and".
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, last_word: &str) -> String {
    joined(&mut items.into_iter().map(|item| item.to_string()), last_word)
}

/// The part of [`list`] that need not be compiled for each kind of item.
fn joined(items: &mut dyn Iterator<Item = String>, last_word: &str) -> String {
    let items: Vec<String> = items.collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "1, 2 and 3".
pub fn all_of(digits: DigitSet) -> String {
    list(digits.iter().map(symbol), "and")
}

/// "1, 2 or 3".
pub fn one_of(digits: DigitSet) -> String {
    list(digits.iter().map(symbol), "or")
}

/// "{1,2,3}".
pub fn braced(digits: DigitSet) -> String {
    format!("{{{}}}", digits.iter().map(symbol).join(","))
}

/// "{1,4} or {2,3}", or just their number where there are too many to read.
pub fn combination_list(combinations: &[DigitSet]) -> String {
    match combinations.len() {
        ..=MOST_COMBINATIONS_LISTED => list(combinations.iter().copied().map(braced), "or"),
        many => format!("one of {many} combinations"),
    }
}

/// "the 15 cage at r1c1".
pub(crate) fn cage_name(cage: &Cage) -> String {
    let sum = cage.sum().map(|sum| format!("{sum} ")).unwrap_or_default();
    format!("the {sum}cage at {}", cage.cells()[0])
}

pub fn capitalized(text: impl Display) -> String {
    let mut text = text.to_string();
    text[..1].make_ascii_uppercase();
    text
}

impl PencilGrid<'_> {
    /// "r1c1 and r1c2".
    pub fn cell_list(&self, cells: impl IntoIterator<Item = CellIndex>) -> String {
        list(cells.into_iter().map(|cell| self.cell_name(cell)), "and")
    }

    /// "r1c1 or r1c2".
    pub fn cell_choice(&self, cells: impl IntoIterator<Item = CellIndex>) -> String {
        list(cells.into_iter().map(|cell| self.cell_name(cell)), "or")
    }

    /// "r1c1 {1,2} and r1c2 {2,3}".
    pub fn pencilled(&self, cells: impl IntoIterator<Item = CellIndex>) -> String {
        let pencil = |cell| format!("{} {}", self.cell_name(cell), braced(self.candidates(cell)));
        list(cells.into_iter().map(pencil), "and")
    }

    pub fn house_name(&self, house: HouseIndex) -> String {
        match self.house_id(house) {
            House::Extra(constraint) => self.clues.descriptions[constraint].name.clone(),
            house => house.to_string(),
        }
    }

    /// "row 1 and block 2".
    pub fn house_list(&self, houses: &[HouseIndex]) -> String {
        list(houses.iter().map(|&house| self.house_name(house)), "and")
    }

    /// "rows 1 to 3" or "blocks 1, 2 and 4", for houses of one kind in rising order.
    pub fn house_run(&self, houses: &[HouseIndex]) -> String {
        let numbers = houses.iter().map(|house| house % self.size + 1).collect_vec();
        let kind = match self.house_id(houses[0]) {
            _ if houses.len() == 1 => return self.house_name(houses[0]),
            House::Row(_) => "rows",
            House::Column(_) => "columns",
            House::Region(_) => "regions",
            _ => "blocks",
        };
        match numbers[..] {
            [first, _, .., last] if last - first + 1 == numbers.len() => format!("{kind} {first} to {last}"),
            _ => format!("{kind} {}", list(numbers, "and")),
        }
    }

    /// "In row 1, 5 can only go in r1c1 or r1c2".
    pub fn only_places(&self, house: HouseIndex, digit: Digit) -> String {
        let places = self.cell_choice(self.cells_for(house, digit));
        format!("In {}, {} can only go in {places}", self.house_name(house), symbol(digit))
    }

    pub fn cage_name(&self, cage: usize) -> String {
        cage_name(&self.puzzle.cages()[cage])
    }

    /// "1 and 3 among r1c1, r1c2 and r1c3, and 5 in r1c1 or r1c2", for digits that must each be in one of some cells.
    pub fn needs(&self, locks: &[(Digit, Vec<CellIndex>)]) -> String {
        let clause = |cells: &Vec<CellIndex>| {
            let digits: DigitSet = locks.iter().filter(|lock| lock.1 == *cells).map(|lock| lock.0).collect();
            match digits.single() {
                Some(digit) => format!("{} in {}", symbol(digit), self.cell_choice(cells.iter().copied())),
                None => format!("{} among {}", all_of(digits), self.cell_list(cells.iter().copied())),
            }
        };
        locks.iter().map(|lock| &lock.1).unique().map(clause).join(", and ")
    }

    /// "r1c1 = 5".
    pub fn statement(&self, Candidate { cell, digit }: Candidate) -> String {
        format!("{} = {}", self.cell_name(cell), symbol(digit))
    }
}
