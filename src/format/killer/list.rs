//! A killer as one cage a line: `12: r1c1 r1c2`.

use itertools::Itertools;

use super::cages::{self, CageTarget, TypedCage};
use super::sums::is_caption;
use crate::format::text::{
    Cursor, Heading, ParseError, Parsed, RawPuzzle, Settings, SourceText, Wait, cage_words, givens, is_like_cell,
    read_cell, refuse_ranges, rule_lines, starts_list, trim, uncommented,
};
use crate::{Cell, Geometry};

const DEFAULT_SIZE: usize = 9;
const HELP: &str = "write a cage as its sum and its cells, row first, as in `12: r1c1 r1c2`";

/// The cells that a line puts in a cage.
fn caged(line: &str) -> impl Iterator<Item = Cell> {
    let is_cage = !rule_lines::is_constraint(trim(line));
    cage_words(line).filter_map(read_cell).filter(move |_| is_cage)
}

/// Whether a line is a constraint that starts a puzzle with no map or grid, as against standing above one.
pub(crate) fn starts_with_rules(line: &str, heading: &Heading, mut ahead: Cursor) -> bool {
    if rule_lines::rule_of(line).is_none() {
        return false;
    }
    rule_lines::frame(&mut ahead);
    let is_apart = ahead.is_before_blank_line(Wait::No);
    if ahead.peek(Wait::No).is_none_or(|next| is_cage(next.trimmed())) {
        return true;
    }
    // The next puzzle's heading is set apart, or says again what this one has said.
    while let Some(next) = ahead.content_if(Wait::No, Heading::is_line) {
        if is_apart || heading.is_restated_by(next.trimmed()) {
            return true;
        }
        if rule_lines::is_constraint(next.trimmed()) && !rule_lines::holds_everywhere(next.trimmed()) {
            break;
        }
    }
    false
}

/// Whether a list starts at this line. A mistyped first cage must not pass for the title of the others.
pub(super) fn starts_at(line: &str, after: Cursor, wait: Wait) -> bool {
    starts_list(line) || (is_cage(line) && after.is_before(wait, starts_list))
}

/// Whether a framed killer is a list, which may be empty.
pub(super) fn is_list(lines: &[&str]) -> bool {
    lines
        .first()
        .is_none_or(|first| starts_list(first) || (is_cage(first) && lines.get(1).is_none_or(|next| starts_list(next))))
}

/// The lines of the list that starts here. It ends where it covers the grid, or where the cages stop.
pub(super) fn frame<'a>(first: &SourceText<'a>, cursor: &mut Cursor<'a>, stated_size: Option<usize>) -> SourceText<'a> {
    let area = stated_size.unwrap_or(DEFAULT_SIZE).pow(2);
    let (mut covered, mut lines) = (caged(&first.text).count(), vec![first.clone()]);
    loop {
        lines.extend(rule_lines::frame(cursor));
        let Some(line) = (if covered < area { next_line(cursor, &lines) } else { None }) else { break };
        covered += caged(&line.text).count();
        lines.push(line);
    }
    // A few cages after a full grid are mistakes in it. Many are the next puzzle.
    let (mut ahead, mut surplus, mut extra) = (*cursor, 0, Vec::new());
    while covered >= area
        && surplus * 2 < area
        && let Some(line) = ahead.content_if(Wait::No, |line| is_cage(line) && !rule_lines::is_constraint(line))
    {
        surplus += caged(&line.text).count().max(1);
        extra.push(line);
    }
    if surplus * 2 < area {
        lines.extend(extra);
        *cursor = ahead;
        lines.extend(rule_lines::frame(cursor));
    }
    lines.retain(|line| !is_caption(line.trimmed()));
    SourceText::join(&lines)
}

/// Whether a line is meant as a cage, however it is mistyped.
fn is_cage(line: &str) -> bool {
    let has_sum =
        || line.split_once(':').is_some_and(|(sum, _)| sum.len() <= 3 && CageTarget::read(sum.trim()).is_ok());
    let starts_with = |key: &str| line.get(..key.len()).is_some_and(|start| start.eq_ignore_ascii_case(key));
    !["title", "author", "notes"].into_iter().any(starts_with)
        && !line.contains(['{', '~'])
        && cage_words(line).all(|word| word.len() < 16 || is_like_cell(word))
        && (cage_words(line).any(is_like_cell) || has_sum())
}

/// Passes the next cage, or a stray line between two cages, which must not split the puzzle.
fn next_line<'a>(cursor: &mut Cursor<'a>, above: &[SourceText]) -> Option<SourceText<'a>> {
    let mut ahead = *cursor;
    let line = ahead.content(Wait::No)?;
    let text = line.trimmed();
    if !is_cage(text) && (Heading::is_line(text) || !ahead.is_before(Wait::No, starts_list)) {
        return None;
    }
    // After a blank line, cages on cells that are taken start the next puzzle.
    let is_taken = |cell| above.iter().any(|line| caged(&line.text).contains(&cell));
    let overlaps = |line: &str| !line.contains('=') && starts_list(line) && caged(line).any(is_taken);
    if cursor.is_before_blank_line(Wait::No) && overlaps(text) && ahead.is_before(Wait::No, overlaps) {
        return None;
    }
    *cursor = ahead;
    Some(line)
}

pub(super) fn read(lines: &[&str], settings: &Settings) -> Parsed {
    let mut raw = RawPuzzle::new(settings.size.unwrap_or(DEFAULT_SIZE))?;
    let (mut cages, mut caged) = (Vec::new(), Vec::new());
    for line in lines {
        // `r2c8=4` is a cage of one cell, unless that cell has its cage already.
        match givens::assigned(line) {
            Some(givens) if givens.len() > 1 || caged.contains(&givens[0].cell) => {
                givens.iter().try_for_each(|given| given.add_to(&mut raw, &settings.symbols))?;
            }
            _ => {
                let (clue, cells) = read_cage(line)?;
                caged.extend(cells.iter().map(|&(cell, _)| cell));
                cages.push((clue, cells));
            }
        }
    }
    cages::add(&mut raw, &cages, settings)?;
    raw.doubts.extend(smaller_grid_doubt(&caged, raw.size).filter(|_| settings.size.is_none()));
    raw.warnings.extend(uncaged_warning(&caged, raw.size));
    Ok(raw)
}

/// A line's sum, which may also come last, and its cells.
fn read_cage(line: &str) -> Result<TypedCage<'_>, ParseError> {
    refuse_ranges(uncommented(line))?;
    let words = cage_words(line).collect_vec();
    let (sum, cells) = match words[..] {
        [name, ..] if name.len() > 3 && Heading::is_line(line) => return Err(ParseError::unsupported(name).at(name)),
        [sum, ref cells @ ..] if read_cell(sum).is_none() => (sum, cells),
        [ref cells @ .., sum] if !sum.starts_with(['r', 'R']) => (sum, cells),
        _ => return Err(ParseError::new("this cage has no sum").help(format!("{HELP}; ? is no sum")).at(line)),
    };
    if cells.is_empty() {
        return Err(ParseError::new("this line lists no cells").help(HELP).at(line));
    }
    let not_a_cell = |word| ParseError::not(word, "a cell").help(HELP);
    // In `3:: r1c1 r1c2` the first colon is KenKen's division.
    let is_quotient = line.strip_prefix(sum).is_some_and(|rest| rest.starts_with("::") || rest.starts_with(": :"));
    let sum = CageTarget::read(if is_quotient { &line[..=sum.len()] } else { sum })?;
    Ok((sum, cells.iter().map(|&word| Ok((read_cell(word).ok_or_else(|| not_a_cell(word))?, word))).try_collect()?))
}

/// The doubt about the size, where the cages exactly cover a smaller grid.
fn smaller_grid_doubt(caged: &[Cell], size: usize) -> Option<String> {
    let reach = caged.iter().map(|cell| cell.row.max(cell.column)).max()?.checked_add(1)?;
    ((4..size).contains(&reach) && caged.len() == reach * reach).then(|| {
        format!("the cages fill only a {reach}x{reach} corner, so put `size: {reach}` or `size: {size}` above them")
    })
}

/// A warning where the cages nearly cover the grid.
fn uncaged_warning(caged: &[Cell], size: usize) -> Option<String> {
    if caged.is_empty() {
        return None;
    }
    let uncaged = Geometry::latin(size).ok()?.cells().filter(|cell| !caged.contains(cell)).collect_vec();
    (1..=size).contains(&uncaged.len()).then(|| format!("no cage lists {}", uncaged.iter().join(", ")))
}
