//! Regions and constraints as they are typed under a killer or a grid: `thermo: r1c1 r1c2`, `sum 9: r1c1 r2c2`.

use itertools::Itertools;

use super::clues::has_clue;
use super::constraint_line::{self, may_lack_cells, read_line_name, split_name, words};
use super::cursor::{Cursor, SourceText, Wait, trim, uncommented};
use super::error::ParseError;
use super::raw::RawPuzzle;
use super::row;
use super::symbols::Symbols;
use super::words::{is_like_cell, read_cell, read_number, read_rule, read_switch};
use crate::model::Parameter;
use crate::{Puzzle, Rule};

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
        let has_terms = rule.signature().takes(Parameter::Coefficients);
        names_cells || (line.contains(':') && (has_terms || lists_foreign_cells(rest)))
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
        constraint_line::read(raw, line, symbols)?;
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

/// A label for each cell's region, from `a`, if the puzzle is a jigsaw.
pub(crate) fn region_labels(puzzle: &Puzzle) -> Option<String> {
    let label = |cell| Some(char::from(b'a' + puzzle.region_of(cell)? as u8));
    puzzle.has_regions().then(|| puzzle.geometry().cells().filter_map(label).collect())
}
