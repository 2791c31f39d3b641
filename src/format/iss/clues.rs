//! Reading the parts of the items that are constraints.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::codes::{digit_pairs, read_automaton, read_key, read_pattern};
use super::items::{BASE, GROUP_END, LOOP, MAX_SIZE, Parts, is_nabner, joined, read_cell};
use crate::format::text::shapes::row_or_column;
use crate::format::text::{NamedCell, ParseError, RawPuzzle, excerpt, on_cells, read_number};
use crate::{Cell, Constraint, Digit, Rule};

/// The difference of a whisper that states none, at any size.
const GERMAN_WHISPER: u32 = 5;

/// Adds an item that is one rule, with the value that its name implies.
pub(super) fn add_rule(
    raw: &mut RawPuzzle,
    rule: Rule,
    kind: Parts,
    value: Option<u32>,
    text: &str,
    parts: &[&str],
) -> Result<(), ParseError> {
    match (kind, parts) {
        (Parts::ValueAndCells, [first, ..]) if rule == Rule::WHISPER && read_cell(first).is_some() => {
            raw.add_rule(rule, Some(GERMAN_WHISPER), text, &read_cells(parts)?);
        }
        (Parts::ValueAndCells, [terms, cells @ ..]) if rule == Rule::SUM && terms.contains(['=', '-']) => {
            let cells = read_cells(cells)?;
            raw.add_constraint(weighted_sum(terms, &cells)?, text, &cells);
        }
        (Parts::ValueAndCells, [value, cells @ .., last]) if joined(last) == LOOP => {
            let cells = read_cells(cells)?;
            raw.add_constraint(on_cells(rule, &cells).with_value(number(value)?).with_loop(true), text, &cells);
        }
        (Parts::ValueAndCells, [value, cells @ ..]) => {
            raw.add_rule(rule, Some(number(value)?), text, &read_cells(cells)?)
        }
        (Parts::Neighbours, _) => add_neighbours(raw, rule, value, text, parts)?,
        (Parts::DigitsAndCells, [digits, cells @ ..]) => {
            let (digits, cells): (Vec<Digit>, _) = (digits.split('_').map(number).try_collect()?, read_cells(cells)?);
            raw.add_constraint(on_cells(rule, &cells).with_digits(digits), text, &cells);
        }
        (Parts::Groups, _) => raw.add_in_groups(Constraint::new(rule, []), text, &read_groups(parts)?),
        (Parts::Outside, [name, values @ ..]) if (1..=2).contains(&values.len()) => {
            let mut cells = line(name, raw.size)?;
            for value in values {
                if !value.is_empty() {
                    set_outside_clue(raw, Constraint::new(rule, cells.clone()).with_value(number(value)?), text);
                }
                cells.reverse();
            }
        }
        (Parts::Outside, _) => return Err(malformed(text)),
        _ => raw.add_rule(rule, value, text, &read_cells(parts)?),
    }
    Ok(())
}

/// Adds the rule for every two of the cells that share a side.
fn add_neighbours(
    raw: &mut RawPuzzle,
    rule: Rule,
    value: Option<u32>,
    text: &str,
    parts: &[&str],
) -> Result<(), ParseError> {
    let error = || ParseError::new("this item needs cells of the grid that share a side").at(text);
    // Nearly all such items are one pair, which needs no list.
    if let [first, second] = *parts {
        let pair = [(cell(first)?, first), (cell(second)?, second)];
        if !pair[0].0.touches(pair[1].0) || raw.size == 1 {
            return Err(error());
        }
        raw.add_rule(rule, value, text, &pair);
        return Ok(());
    }
    let mut cells = each_cell_once(read_cells(parts)?);
    cells.truncate(MAX_SIZE * MAX_SIZE + 1);
    let pairs = cells.iter().tuple_combinations().filter(|(first, second)| first.0.touches(second.0)).collect_vec();
    if pairs.is_empty() || cells.len() > raw.size.pow(2) {
        return Err(error());
    }
    pairs.into_iter().for_each(|(&first, &second)| raw.add_rule(rule, value, text, &[first, second]));
    Ok(())
}

/// A later clue of the same kind at the same end replaces the earlier.
fn set_outside_clue(raw: &mut RawPuzzle, clue: Constraint, text: &str) {
    match raw.constraints.iter_mut().find(|own| (own.rule(), own.cells()) == (clue.rule(), clue.cells())) {
        Some(earlier) => *earlier = clue,
        None => raw.add_constraint(clue, text, &[]),
    }
}

/// `terms` is a total that may be negative, and perhaps `_=_` and the coefficients: `5_=_2_-1`.
fn weighted_sum(terms: &str, cells: &[NamedCell]) -> Result<Constraint, ParseError> {
    let signed = |word: &str| word.parse::<i32>().map_err(|_| ParseError::not(terms, "a total and whole coefficients"));
    let terms = joined(terms);
    let (total, coefficients) = match terms.split_once("_=_") {
        Some((total, coefficients)) => (total, coefficients.split('_').map(signed).try_collect()?),
        None => (&*terms, vec![1; cells.len()]),
    };
    Ok(on_cells(Rule::WEIGHTED_SUM, cells).with_coefficients(coefficients).with_signed_total(signed(total)?))
}

/// The lines of an item that may hold several. An empty part ends one, and so does a label, which starts with `_`.
fn each_line<'a, 'b>(parts: &'b [&'a str]) -> impl Iterator<Item = &'b [&'a str]> {
    parts.split(|part| part.is_empty() || part.starts_with('_')).filter(|line| !line.is_empty())
}

/// Adds the lines of a `Pair` or a `PairX`, or of a `Binary` or a `BinaryX`, whose keys have `-` and `_` exchanged.
pub(super) fn add_relations(
    raw: &mut RawPuzzle,
    name: &str,
    key: &str,
    lines: &[&str],
    text: &str,
) -> Result<(), ParseError> {
    let exchanged = |symbol| match symbol {
        '-' if name.starts_with("Binary") => '_',
        '_' if name.starts_with("Binary") => '-',
        _ => symbol,
    };
    let pairs = read_key(&String::from_iter(joined(key).chars().map(exchanged)), raw.size)
        .ok_or_else(|| ParseError::not(key, "the key of a relation"))?;
    let relation = if !name.ends_with('X') {
        Constraint::new(Rule::PAIR, []).with_pairs(pairs)
    } else if digit_pairs(raw.size).filter(|&pair| is_nabner(pair)).eq(pairs.iter().copied()) {
        Constraint::new(Rule::NABNER, [])
    } else {
        Constraint::new(Rule::ALL_PAIRS, []).with_pairs(pairs)
    };
    for line in each_line(lines) {
        let cells = read_cells(line)?;
        // A lone cell has no pair.
        if cells.len() > 1 {
            raw.add_constraint(relation.on(cells.iter().map(|&(cell, _)| cell)), text, &cells);
        }
    }
    Ok(())
}

pub(super) fn add_patterns(raw: &mut RawPuzzle, code: &str, lines: &[&str], text: &str) -> Result<(), ParseError> {
    let pattern = read_pattern(&joined(code)).ok_or_else(|| ParseError::not(code, "the code of a pattern"))?;
    let regex = Constraint::new(Rule::REGEX, []).with_pattern(&pattern);
    for line in each_line(lines) {
        let cells = read_cells(line)?;
        raw.add_constraint(regex.on(cells.iter().map(|&(cell, _)| cell)), text, &cells);
    }
    Ok(())
}

pub(super) fn add_automata(raw: &mut RawPuzzle, code: &str, lines: &[&str], text: &str) -> Result<(), ParseError> {
    let (machine, has_break) =
        read_automaton(&joined(code), raw.size).map_err(|cause| ParseError::new(cause).at(code))?;
    let automaton = Constraint::new(Rule::AUTOMATON, []).with_automaton(Arc::new(machine));
    for line in each_line(lines) {
        match &read_groups(line)?[..] {
            [cells] => raw.add_constraint(automaton.on(cells.iter().map(|&(cell, _)| cell)), text, cells),
            groups if has_break => raw.add_in_groups(automaton.clone(), text, groups),
            _ => return Err(ParseError::new("this automaton has no symbol for the `-` among its cells").at(code)),
        }
    }
    Ok(())
}

fn read_groups<'a>(parts: &[&'a str]) -> Result<Vec<Vec<NamedCell<'a>>>, ParseError> {
    parts.split(|&part| part == GROUP_END).map(read_cells).collect()
}

/// The cells of a row or column written `R3` or `C12`, from the left or the top.
pub(super) fn line(name: &str, size: usize) -> Result<Vec<Cell>, ParseError> {
    let number = |index: &str| read_number(index).or(usize::from_str_radix(index, BASE).ok());
    match joined(name).strip_prefix(['R', 'C']).and_then(number) {
        Some(number) if (1..=size).contains(&number) => Ok(row_or_column(name.starts_with('R'), number - 1, size)),
        _ => Err(ParseError::not(name, "a row or column of the grid")),
    }
}

pub(super) fn malformed(item: &str) -> ParseError {
    ParseError::new(format!("`.{}` is incomplete or has a part too many", excerpt(item))).at(item)
}

/// The list may be as long as the input, which is too long for `without_repeats`.
pub(super) fn each_cell_once(mut cells: Vec<NamedCell>) -> Vec<NamedCell> {
    if matches!(cells[..], [(first, _), (second, _)] if first != second) {
        return cells;
    }
    let mut seen = FxHashSet::default();
    cells.retain(|&(cell, _)| seen.insert(cell));
    cells
}

pub(super) fn number<T: std::str::FromStr>(part: &str) -> Result<T, ParseError> {
    read_number(&joined(part)).ok_or_else(|| ParseError::not(part, "a number that can stand here"))
}

#[inline]
pub(super) fn cell(part: &str) -> Result<Cell, ParseError> {
    read_cell(part).ok_or_else(|| ParseError::not(part, "a cell").help("a cell is written R1C2"))
}

pub(super) fn read_cells<'a>(parts: &[&'a str]) -> Result<Vec<NamedCell<'a>>, ParseError> {
    parts.iter().map(|&part| Ok((cell(part)?, part))).collect()
}
