//! The parts of a string, and the items that are each one rule.

use std::borrow::Cow;
use std::ops::Range;

use crate::format::text::shapes::ray;
use crate::format::text::{self, trim};
use crate::{Cell, Digit, Rule};

pub(super) const MAX_SIZE: usize = 16;

/// Rows and columns are one character in this base, from 1.
pub(super) const BASE: u32 = MAX_SIZE as u32 + 1;

/// What an item's parts are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parts {
    Cells,
    ValueAndCells,
    /// Cells, of which every two that share a side have the relation.
    Neighbours,
    /// Digits joined by `_`, and then cells.
    DigitsAndCells,
    /// Cells, with a [`GROUP_END`] between the groups.
    Groups,
    /// A row or column, the value seen from its start, and the value seen from its end.
    Outside,
}

pub(super) const GROUP_END: &str = "-";

/// It follows the cells of a line that is a loop.
pub(super) const LOOP: &str = "LOOP";

/// The first part of an `Indexing` item, and the rule that it stands for.
pub(super) const INDEXES: [(&str, Rule); 2] = [("C", Rule::COLUMN_INDEX), ("R", Rule::ROW_INDEX)];

/// Whether two digits may share a nabner line, which ISS has only as a relation.
pub(super) fn is_nabner((first, second): (Digit, Digit)) -> bool {
    first.abs_diff(second) >= 2
}

/// Each such item's name, rule and parts, and the value that its name implies.
pub(super) const RULES: &[(&str, Rule, Parts, Option<u32>)] = &[
    ("AllDifferent", Rule::DISTINCT, Parts::Cells, None),
    ("Sum", Rule::SUM, Parts::ValueAndCells, None),
    ("Arrow", Rule::ARROW, Parts::Cells, Some(1)),
    ("RegionSumLine", Rule::REGION_SUM, Parts::Cells, None),
    ("GreaterThan", Rule::GREATER, Parts::Neighbours, None),
    ("WhiteDot", Rule::DIFFERENCE, Parts::Neighbours, Some(1)),
    ("BlackDot", Rule::RATIO, Parts::Neighbours, Some(2)),
    ("X", Rule::XV, Parts::Neighbours, Some(10)),
    ("V", Rule::XV, Parts::Neighbours, Some(5)),
    ("AntiKnight", Rule::ANTI_KNIGHT, Parts::Cells, None),
    ("AntiKing", Rule::ANTI_KING, Parts::Cells, None),
    ("Thermo", Rule::THERMO, Parts::Cells, None),
    ("Whisper", Rule::WHISPER, Parts::ValueAndCells, None),
    ("Renban", Rule::RENBAN, Parts::Cells, None),
    ("Palindrome", Rule::PALINDROME, Parts::Cells, None),
    ("Between", Rule::BETWEEN, Parts::Cells, None),
    ("EqualSum", Rule::EQUAL_SUM, Parts::Groups, None),
    ("Entropic", Rule::ENTROPIC, Parts::Cells, None),
    ("Modular", Rule::MODULAR, Parts::ValueAndCells, None),
    ("Zipper", Rule::ZIPPER, Parts::Cells, None),
    ("Lockout", Rule::LOCKOUT, Parts::ValueAndCells, None),
    ("SumLine", Rule::SUM_LINE, Parts::ValueAndCells, None),
    ("DoubleArrow", Rule::DOUBLE_ARROW, Parts::Cells, None),
    ("Skyscraper", Rule::SKYSCRAPER, Parts::Outside, None),
    ("HiddenSkyscraper", Rule::HIDDEN_SKYSCRAPER, Parts::Outside, None),
    ("XSum", Rule::X_SUM, Parts::Outside, None),
    ("NumberedRoom", Rule::NUMBERED_ROOM, Parts::Outside, None),
    ("ValueIndexing", Rule::VALUE_INDEX, Parts::Cells, None),
    ("SameValues", Rule::SAME_VALUES, Parts::ValueAndCells, None),
    ("ContainAtLeast", Rule::CONTAINS, Parts::DigitsAndCells, None),
    ("ContainExact", Rule::CONTAINS_EXACTLY, Parts::DigitsAndCells, None),
    ("CountingCircles", Rule::COUNTING_CIRCLES, Parts::Cells, None),
    ("GlobalEntropy", Rule::GLOBAL_ENTROPY, Parts::Cells, None),
    ("GlobalMod", Rule::GLOBAL_MOD, Parts::Cells, None),
];

/// The items that are negative constraints, and the relations that each denies.
pub(super) const NEGATIVES: &[(&str, &[Rule])] = &[
    ("StrictKropki", &[Rule::DIFFERENCE, Rule::RATIO]),
    ("StrictXV", &[Rule::XV]),
    ("AntiConsecutive", &[Rule::DIFFERENCE]),
];

pub(super) fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(['.']).map(trim).filter(|item| !item.is_empty())
}

pub(super) struct Item<'a> {
    pub(super) text: &'a str,
    pub(super) name: &'a str,
    /// Those after the name.
    pub(super) parts: &'a [&'a str],
}

/// A string cut into its [`items`] and their parts, in one pass.
pub(super) struct Split<'a> {
    /// Each item, its name, and where its other parts are among `parts`.
    items: Vec<(&'a str, Cow<'a, str>, Range<usize>)>,
    parts: Vec<&'a str>,
}

impl<'a> Split<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        /// Few parts are shorter than a cell's name and a `~`, and few items than a given.
        const USUAL_PART: usize = 4;
        const USUAL_ITEM: usize = 8;
        let mut items = Vec::with_capacity(text.len() / USUAL_ITEM + 1);
        let mut parts = Vec::with_capacity(text.len() / USUAL_PART + 1);
        let (mut item_start, mut part_start, mut first_part) = (0, 0, 0);
        while let Some(rest) = text.as_bytes().get(part_start..) {
            let end = part_start + rest.iter().position(|byte| matches!(byte, b'.' | b'~')).unwrap_or(rest.len());
            parts.push(trim(&text[part_start..end]));
            part_start = end + 1;
            if text.as_bytes().get(end) != Some(&b'~') {
                let item = trim(&text[item_start..end]);
                if !item.is_empty() {
                    items.push((item, joined(parts[first_part]), first_part + 1..parts.len()));
                }
                (item_start, first_part) = (part_start, parts.len());
            }
        }
        Self { items, parts }
    }

    pub(super) fn items(&self) -> impl DoubleEndedIterator<Item = Item<'_>> + ExactSizeIterator {
        self.items.iter().map(|(text, name, range)| Item { text, name, parts: &self.parts[range.clone()] })
    }
}

/// A part without the white space that wrapping put into it.
#[inline]
pub(super) fn joined(part: &str) -> Cow<'_, str> {
    let is_plain = part.bytes().all(|byte| byte.is_ascii_graphic());
    if is_plain { part.into() } else { without_white_space(part).into() }
}

#[cold]
fn without_white_space(part: &str) -> String {
    part.replace(char::is_whitespace, "")
}

#[inline]
pub(super) fn read_cell(part: &str) -> Option<Cell> {
    read_short_cell(part.as_bytes()).or_else(|| read_wrapped_or_long_cell(part))
}

fn read_wrapped_or_long_cell(part: &str) -> Option<Cell> {
    let part = joined(part);
    read_short_cell(part.as_bytes()).or_else(|| text::read_cell(&part))
}

/// A cell with one character for its row and one for its column.
#[inline]
pub(super) fn read_short_cell(name: &[u8]) -> Option<Cell> {
    let index = |symbol: u8| (char::from(symbol).to_digit(BASE)? as usize).checked_sub(1);
    let [b'R' | b'r', row, b'C' | b'c', column] = *name else { return None };
    Some(Cell::new(index(row)?, index(column)?))
}

/// The diagonal that a little killer names by its first cell. Each side of the grid has one direction.
pub(super) fn diagonal_from(first: Cell, size: usize) -> Option<Vec<Cell>> {
    let step = match (first.row, first.column) {
        (row, 0) if row < size - 1 => (1, 1),
        (0, _) => (1, -1),
        (row, column) if column == size - 1 && row < size - 1 => (-1, -1),
        (row, 1..) if row == size - 1 => (-1, 1),
        _ => return None,
    };
    Some(ray(first, step, size)).filter(|cells| cells.len() > 1)
}
