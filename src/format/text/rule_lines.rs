//! Regions and constraints as they are typed under a killer or a grid: `thermo: r1c1 r1c2`, `sum 9: r1c1 r2c2`.

use itertools::Itertools;

use super::clues::has_clue;
use super::cursor::{Cursor, NeedMoreInput, SourceText, Wait, trim, uncommented};
use super::error::{ParseError, excerpt};
use super::raw::{NamedCell, RawPuzzle, on_cells};
use super::row;
use super::shapes::row_or_column;
use super::symbols::Symbols;
use super::words::{
    is_like_cell, read_cell, read_number, read_rule, read_switch, read_target, read_value, refuse_ranges,
};
use crate::model::Need;
use crate::{Constraint, Puzzle, Rule};

const HELP: &str = "write a rule's name, its value or digits if it has any, and its cells, as in `sum 9: r1c1 r2c2`";

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;:=(){}".contains(c)).filter(|word| !word.is_empty())
}

/// The rule that a line starts with, in one word or two, and the rest of the line.
fn split_name(line: &str) -> Option<(Rule, &str)> {
    let line = trim(uncommented(line));
    let ends = line.match_indices([' ', '\t', ':', '=']).map(|(end, _)| end).chain([line.len()]).take(2);
    { ends }.find_map(|end| Some((read_rule(&line[..end])?, &line[end..])))
}

/// A row or column written `r3` or `c4`: whether it is a row, and its number from 0.
fn read_line_name(word: &str) -> Option<(bool, usize)> {
    let number = read_number::<usize>(word.strip_prefix(['r', 'R', 'c', 'C'])?)?;
    Some((word.starts_with(['r', 'R']), number.checked_sub(1)?))
}

/// The rule of a line that is meant as a constraint, as against a title such as `Thermo 3`.
pub(crate) fn rule_of(line: &str) -> Option<Rule> {
    let (rule, rest) = line.starts_with(char::is_alphabetic).then(|| split_name(line))??;
    let is_argument =
        |word| read_rule(word).is_some() || read_switch(word).is_some() || read_number::<u32>(word).is_some();
    let is_meant = match rule.signature().cells.contains(&0) {
        true => rest.contains([':', '=']) || words(rest).all(is_argument),
        false => {
            let has_other_cells = || {
                line.contains(':')
                    && words(rest).count() > 1
                    && words(rest).all(|word| word.len() < 4 && word.ends_with(char::is_numeric))
            };
            words(rest).any(|word| is_like_cell(word) || read_line_name(word).is_some()) || has_other_cells()
        }
    };
    is_meant.then_some(rule)
}

/// Whether a line is a constraint that has no cells, and so may be a heading too.
pub(crate) fn holds_everywhere(line: &str) -> bool {
    rule_of(line).is_some_and(|rule| rule.signature().cells.contains(&0))
}

/// Whether a line is a constraint, or lists cells under the name of a rule that sumoku lacks.
pub(crate) fn is_constraint(line: &str) -> bool {
    let is_unknown_rule = |(name, rest): (&str, &str)| {
        let is_other_heading = matches!(&*name.to_lowercase(), "title" | "author" | "notes" | "given" | "givens");
        name.chars().take(4).filter(|c| c.is_alphabetic()).count() == 4
            && !is_other_heading
            && words(rest).any(|word| read_cell(word).is_some())
    };
    rule_of(line).is_some() || uncommented(line).split_once(':').is_some_and(is_unknown_rule)
}

/// What follows the colon of a `regions:` line.
pub(crate) fn after_regions(line: &str) -> Option<&str> {
    let (name, rest) = uncommented(line).split_once(':').unwrap_or((line, ""));
    let is = |known: &str| trim(name).eq_ignore_ascii_case(known);
    (is("regions") || ((is("region") || is("jigsaw")) && line.ends_with(':'))).then(|| trim(rest))
}

/// Passes the constraints and the map of regions that come next.
pub(crate) fn frame<'a>(cursor: &mut Cursor<'a>) -> Result<Vec<SourceText<'a>>, NeedMoreInput> {
    let (start, mut lines) = (*cursor, Vec::new());
    while let Some(line) = cursor.content_if(Wait::No, |line| is_constraint(line) || after_regions(line).is_some())? {
        let (mut missing, mut size) = (usize::from(after_regions(line.trimmed()) == Some("")), None);
        lines.push(line);
        while missing > 0
            && let Some(row) =
                cursor.content_if(Wait::Yes, |line| !line.contains([':', '=', '{']) && !is_constraint(line))?
        {
            if !row::is_border(row.trimmed()) {
                let width = row::cells(&row.text).len();
                // The whole map may be on one line.
                missing =
                    if size.replace(width).is_none() && width <= row::WIDEST { width.max(1) } else { missing } - 1;
                lines.push(row);
            }
        }
    }
    // Rules without cells that are set apart, and run into what follows, are the next puzzle's heading.
    if !lines.is_empty()
        && lines.iter().all(|line| holds_everywhere(line.trimmed()))
        && start.is_before_blank_line(Wait::No)?
        && !cursor.is_before_blank_line(Wait::No)?
        && { *cursor }.content_if(Wait::No, |next| !has_clue(next))?.is_some()
    {
        *cursor = start;
        lines.clear();
    }
    Ok(lines)
}

/// A record's lines that are not blank: those of the puzzle itself, and those that [`frame`] added.
pub(crate) fn partition(text: &str) -> (Vec<&str>, Vec<&str>) {
    let mut is_in_regions = false;
    text.lines().filter(|line| !line.is_empty()).partition(|line| {
        is_in_regions = after_regions(line).is_some() || (is_in_regions && !line.contains([':', '=']));
        !is_in_regions && !is_constraint(trim(line))
    })
}

pub(crate) fn read(raw: &mut RawPuzzle, lines: &[&str], symbols: &Symbols) -> Result<(), ParseError> {
    let (constraints, map): (Vec<_>, Vec<_>) =
        lines.iter().map(|line| trim(line)).partition(|line| is_constraint(line));
    if let [heading, rows @ ..] = &map[..] {
        let rows = rows.iter().copied().chain(after_regions(heading).filter(|rest| !rest.is_empty()));
        let rows = rows.map(|line| (line, row::cells(line))).collect_vec();
        if rows.len() > 1 {
            row::square_size(&rows)?;
        }
        raw.set_regions(&rows.into_iter().flat_map(|(_, labels)| labels).collect_vec(), heading);
    }
    constraints.into_iter().try_for_each(|line| read_constraint(raw, line, symbols))
}

fn read_constraint(raw: &mut RawPuzzle, line: &str, symbols: &Symbols) -> Result<(), ParseError> {
    let name = line.split(':').next().unwrap_or(line).trim_end_matches(|c: char| !c.is_alphabetic());
    let (rule, rest) = split_name(line).ok_or_else(|| ParseError::unsupported(name).at(name))?;
    refuse_ranges(uncommented(rest))?;
    let signature = rule.signature();
    let (mut constraint, mut cells) = (Constraint::new(rule, []), Vec::<NamedCell>::new());
    for word in words(rest) {
        if let Some(cell) = read_cell(word) {
            cells.push((cell, word));
        } else if let Some((is_row, index)) = read_line_name(word).filter(|_| rule == Rule::SANDWICH) {
            cells.extend(row_or_column(is_row, index, raw.size).into_iter().map(|cell| (cell, word)));
        } else if is_like_cell(word) || !cells.is_empty() {
            return Err(ParseError::not(word, "a cell").help(HELP));
        } else if signature.digits != Need::Never {
            // Up to 9x9, `135` is three digits.
            let digits = if raw.size > 9 { vec![word] } else { word.split_inclusive(|_| true).collect() };
            constraint.digits.extend(
                digits.into_iter().map(|digit| symbols.read_cell(digit, raw.size)).try_collect::<_, Vec<_>, _>()?,
            );
        } else if let Some(relation) = read_rule(word).filter(|_| constraint.relation.is_none()) {
            constraint.relation = Some(relation);
        } else if let Some(is_on) = read_switch(word)
            .filter(|_| signature.cells.contains(&0) && (signature.value == Need::Never || word.len() > 1))
        {
            if !is_on {
                return Ok(());
            }
        } else if constraint.value.is_none()
            && let Some((value, operator)) = read_target(word).or(read_value(word).map(|value| (value, None)))
        {
            (constraint.value, constraint.operator) = (Some(value), operator);
        } else {
            return Err(ParseError::new(format!("`{}` has no meaning here", excerpt(word))).help(HELP).at(word));
        }
    }
    raw.add_constraint(Constraint { cells: on_cells(rule, &cells).cells, ..constraint }, line, &cells);
    Ok(())
}

pub(crate) fn write_constraint(constraint: &Constraint, size: usize) -> String {
    let operator = constraint.operator().map_or("", |operator| operator.name());
    let arguments = [
        constraint.relation().map(|rule| rule.to_string()),
        constraint.stated_value(size).map(|value| format!("{value}{operator}")),
    ];
    let arguments = arguments.into_iter().flatten().chain(constraint.digits().iter().map(|digit| digit.to_string()));
    let name = [constraint.rule().to_string()].into_iter().chain(arguments).join(" ");
    if constraint.cells().is_empty() {
        format!("{name}: yes")
    } else {
        format!("{name}: {}", constraint.cells().iter().join(" "))
    }
}

/// A label for each cell's region, from `a`, if the puzzle is a jigsaw.
pub(crate) fn region_labels(puzzle: &Puzzle) -> Option<String> {
    let label = |cell| Some(char::from(b'a' + puzzle.region_of(cell)? as u8));
    puzzle.has_regions().then(|| puzzle.geometry().cells().filter_map(label).collect())
}
