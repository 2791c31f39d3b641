//! Regions and constraints as they are typed under a killer or a grid: `thermo: r1c1 r1c2`, `sum 9: r1c1 r2c2`.

use itertools::Itertools;

use super::clues::has_clue;
use super::cursor::{Cursor, SourceText, Wait, trim, uncommented};
use super::error::{ParseError, excerpt};
use super::raw::{NamedCell, RawPuzzle, on_cells};
use super::row;
use super::shapes::row_or_column;
use super::symbols::Symbols;
use super::words::{
    is_like_cell, read_cell, read_number, read_rule, read_switch, read_target, read_value, refuse_ranges,
};
use crate::model::Need;
use crate::{Cell, Constraint, Digit, Puzzle, Rule};

const HELP: &str = "write a rule's name, its value or digits if it has any, and its cells, as in `sum 9: r1c1 r2c2`";

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;:=(){}".contains(c)).filter(|word| !word.is_empty())
}

/// The rule that a line starts with, in one word or two, and the rest of the line.
fn split_name(line: &str) -> Option<(Rule, &str)> {
    let line = trim(uncommented(line));
    let word_ends = line.match_indices([' ', '\t', ':', '=']).map(|(end, _)| end).chain([line.len()]);
    word_ends.take(2).find_map(|end| {
        let (name, rest) = line.split_at(end);
        Some((read_rule(name)?, rest))
    })
}

fn may_lack_cells(rule: Rule) -> bool {
    rule.signature().cells.contains(&0)
}

/// A row or column written `r3` or `c4`: whether it is a row, and its number from 0.
fn read_line_name(word: &str) -> Option<(bool, usize)> {
    let number = read_number::<usize>(word.strip_prefix(['r', 'R', 'c', 'C'])?)?;
    Some((word.starts_with(['r', 'R']), number.checked_sub(1)?))
}

/// The rule of a line that is meant as a constraint, as against a title such as `Thermo 3`.
pub(crate) fn rule_of(line: &str) -> Option<Rule> {
    if !line.starts_with(char::is_alphabetic) {
        return None;
    }
    let (rule, rest) = split_name(line)?;
    let is_meant = if may_lack_cells(rule) {
        rest.contains([':', '=']) || words(rest).all(is_argument)
    } else {
        let names_cells = words(rest).any(|word| is_like_cell(word) || read_line_name(word).is_some());
        names_cells || (line.contains(':') && lists_foreign_cells(rest))
    };
    is_meant.then_some(rule)
}

fn is_argument(word: &str) -> bool {
    read_rule(word).is_some() || read_switch(word).is_some() || read_number::<u32>(word).is_some()
}

/// Whether text seems to list cells in some other notation, such as `A1 B2`.
fn lists_foreign_cells(text: &str) -> bool {
    words(text).count() > 1 && words(text).all(|word| word.len() < 4 && word.ends_with(char::is_numeric))
}

/// Whether a line is a constraint that has no cells, and so may be a heading too.
pub(crate) fn holds_everywhere(line: &str) -> bool {
    rule_of(line).is_some_and(may_lack_cells)
}

/// Whether a line is a constraint, or lists cells under the name of a rule that sumoku lacks.
pub(crate) fn is_constraint(line: &str) -> bool {
    rule_of(line).is_some() || is_unknown_rule(line)
}

fn is_unknown_rule(line: &str) -> bool {
    let Some((name, rest)) = uncommented(line).split_once(':') else { return false };
    let starts_with_four_letters = name.chars().take(4).filter(|c| c.is_alphabetic()).count() == 4;
    let is_other_heading = matches!(&*name.to_lowercase(), "title" | "author" | "notes" | "given" | "givens");
    starts_with_four_letters && !is_other_heading && words(rest).any(|word| read_cell(word).is_some())
}

/// What follows the colon of a `regions:` line.
pub(crate) fn after_regions(line: &str) -> Option<&str> {
    let (name, rest) = uncommented(line).split_once(':').unwrap_or((line, ""));
    let is = |known: &str| trim(name).eq_ignore_ascii_case(known);
    (is("regions") || ((is("region") || is("jigsaw")) && line.ends_with(':'))).then(|| trim(rest))
}

/// Passes the constraints and the map of regions that come next.
pub(crate) fn frame<'a>(cursor: &mut Cursor<'a>) -> Vec<SourceText<'a>> {
    let start = *cursor;
    let mut lines = Vec::new();
    while let Some(line) = cursor.content_if(Wait::No, |line| is_constraint(line) || after_regions(line).is_some()) {
        let heads_map = after_regions(line.trimmed()) == Some("");
        lines.push(line);
        if heads_map {
            lines.extend(frame_map(cursor));
        }
    }
    // Rules without cells that are set apart, and run into what follows, are the next puzzle's heading.
    let is_next_heading = !lines.is_empty()
        && lines.iter().all(|line| holds_everywhere(line.trimmed()))
        && start.is_before_blank_line(Wait::No)
        && !cursor.is_before_blank_line(Wait::No)
        && cursor.is_before(Wait::No, |next| !has_clue(next));
    if is_next_heading {
        *cursor = start;
        lines.clear();
    }
    lines
}

/// Passes the rows under a `regions:` line, which are as many as the first is wide.
fn frame_map<'a>(cursor: &mut Cursor<'a>) -> Vec<SourceText<'a>> {
    let may_be_row = |line: &str| !line.contains([':', '=', '{']) && !is_constraint(line);
    let mut rows = Vec::new();
    let mut height = 1;
    while rows.len() < height
        && let Some(line) = cursor.content_if(Wait::Yes, may_be_row)
    {
        if row::is_border(line.trimmed()) {
            continue;
        }
        let width = row::cells(&line.text).len();
        // A first line that is wider than any row is the whole map.
        if rows.is_empty() && width <= row::WIDEST {
            height = width;
        }
        rows.push(line);
    }
    rows
}

/// A record's lines that are not blank: those of the puzzle itself, and those that [`frame`] added.
pub(crate) fn partition(text: &str) -> (Vec<&str>, Vec<&str>) {
    let mut is_in_regions = false;
    text.lines().filter(|line| !line.is_empty()).partition(|line| {
        if after_regions(line).is_some() {
            is_in_regions = true;
        } else if line.contains([':', '=']) {
            is_in_regions = false;
        }
        !is_in_regions && !is_constraint(trim(line))
    })
}

pub(crate) fn read(raw: &mut RawPuzzle, lines: &[&str], symbols: &Symbols) -> Result<(), ParseError> {
    let (constraints, map): (Vec<_>, Vec<_>) =
        lines.iter().map(|line| trim(line)).partition(|line| is_constraint(line));
    if let [heading, rows @ ..] = &map[..] {
        read_regions(raw, heading, rows)?;
    }
    for line in constraints {
        read_constraint(raw, line, symbols)?;
    }
    Ok(())
}

fn read_regions(raw: &mut RawPuzzle, heading: &str, lines: &[&str]) -> Result<(), ParseError> {
    let beside_heading = after_regions(heading).filter(|rest| !rest.is_empty());
    let rows = lines.iter().copied().chain(beside_heading).map(|line| (line, row::cells(line))).collect_vec();
    if rows.len() > 1 {
        row::square_size(&rows)?;
    }
    let labels = rows.into_iter().flat_map(|(_, labels)| labels).collect_vec();
    raw.set_regions(&labels, heading);
    Ok(())
}

fn read_constraint(raw: &mut RawPuzzle, line: &str, symbols: &Symbols) -> Result<(), ParseError> {
    let Some((rule, rest)) = split_name(line) else {
        let name = line.split(':').next().unwrap_or(line).trim_end_matches(|c: char| !c.is_alphabetic());
        return Err(ParseError::unsupported(name).at(name));
    };
    refuse_ranges(uncommented(rest))?;
    let mut constraint = Constraint::new(rule, []);
    let mut cells: Vec<NamedCell> = Vec::new();
    for word in words(rest) {
        if let Some(named) = read_cells(word, rule, raw.size) {
            cells.extend(named.into_iter().map(|cell| (cell, word)));
        } else if is_like_cell(word) || !cells.is_empty() {
            return Err(ParseError::not(word, "a cell").help(HELP));
        } else if rule.signature().digits != Need::Never {
            constraint.digits.extend(read_digits(word, raw.size, symbols)?);
        } else if constraint.relation.is_none()
            && let Some(relation) = read_rule(word)
        {
            constraint.relation = Some(relation);
        } else if let Some(is_on) = read_rule_switch(word, rule) {
            if !is_on {
                return Ok(());
            }
        } else if constraint.value.is_none()
            && let Some((value, operator)) = read_target(word).or(read_value(word).map(|value| (value, None)))
        {
            constraint.value = Some(value);
            constraint.operator = operator;
        } else {
            return Err(ParseError::new(format!("`{}` has no meaning here", excerpt(word))).help(HELP).at(word));
        }
    }
    constraint.cells = on_cells(rule, &cells).cells;
    raw.add_constraint(constraint, line, &cells);
    Ok(())
}

/// A cell, or for a sandwich a whole row or column.
fn read_cells(word: &str, rule: Rule, size: usize) -> Option<Vec<Cell>> {
    if let Some(cell) = read_cell(word) {
        return Some(vec![cell]);
    }
    let (is_row, index) = read_line_name(word).filter(|_| rule == Rule::SANDWICH)?;
    Some(row_or_column(is_row, index, size))
}

/// Up to 9x9, `135` is three digits.
fn read_digits(word: &str, size: usize, symbols: &Symbols) -> Result<Vec<Digit>, ParseError> {
    if size > 9 {
        return Ok(vec![symbols.read_cell(word, size)?]);
    }
    word.split_inclusive(|_| true).map(|digit| symbols.read_cell(digit, size)).collect()
}

/// The `yes` or `no` of a rule without cells. Where the rule can have a value, `1` and `0` are that.
fn read_rule_switch(word: &str, rule: Rule) -> Option<bool> {
    let may_be_value = word.len() == 1 && rule.signature().value != Need::Never;
    read_switch(word).filter(|_| may_lack_cells(rule) && !may_be_value)
}

pub(crate) fn write_constraint(constraint: &Constraint, size: usize) -> String {
    let mut words = vec![constraint.rule().to_string()];
    if let Some(relation) = constraint.relation() {
        words.push(relation.to_string());
    }
    if let Some(value) = constraint.stated_value(size) {
        let operator = constraint.operator().map_or("", |operator| operator.name());
        words.push(format!("{value}{operator}"));
    }
    words.extend(constraint.digits().iter().map(|digit| digit.to_string()));
    let name = words.join(" ");
    match constraint.cells() {
        [] => format!("{name}: yes"),
        cells => format!("{name}: {}", cells.iter().join(" ")),
    }
}

/// A label for each cell's region, from `a`, if the puzzle is a jigsaw.
pub(crate) fn region_labels(puzzle: &Puzzle) -> Option<String> {
    let label = |cell| Some(char::from(b'a' + puzzle.region_of(cell)? as u8));
    puzzle.has_regions().then(|| puzzle.geometry().cells().filter_map(label).collect())
}
