//! A killer or a KenKen as two grids: each cage's clue in one of its cells, above the number of each cell's cage.

use itertools::Itertools;

use super::cages::{self, CageTarget};
use super::sums::is_caption;
use crate::format::text::{
    Cursor, ParseError, Parsed, RawPuzzle, Settings, SourceText, Start, Wait, excerpt, read_number, row, rule_lines,
    trim, uncommented,
};
use crate::{Cell, MAX_CAGED_SIZE, PuzzleKind};

fn cells(line: &str) -> Vec<&str> {
    let line = trim(uncommented(line));
    let cells = if line.contains([',', ';']) {
        line.split([',', ';']).map(trim).collect_vec()
    } else {
        line.split_whitespace().collect()
    };
    if cells.len() <= MAX_CAGED_SIZE { cells } else { Vec::new() }
}

fn is_blank(cell: &str) -> bool {
    matches!(cell, "-" | "." | "0" | "_" | "")
}

fn is_sum_row(cells: &[&str]) -> bool {
    let is_clue = |cell: &str| cell == "?" || read_number::<u32>(cell).is_some() || CageTarget::sign(cell).is_some();
    cells.len() >= 3 && cells.iter().all(|cell| is_blank(cell) || is_clue(cell))
}

/// Whether rows hold sums: some are too high for givens or have operators, and some cells have none.
fn are_sums(rows: &[Vec<&str>]) -> bool {
    // Three numbers to a row may be a 9x9 grid's row in blocks.
    let is_high = |cell: &str| rows.len() > 3 && read_number::<usize>(cell).is_some_and(|number| number > rows.len());
    let cells = || rows.iter().flatten();
    rows.iter().all(|row| is_sum_row(row))
        && cells().filter(|cell| is_high(cell) || CageTarget::sign(cell).is_some()).count() > 1
        && cells().any(|cell| is_blank(cell))
}

pub(super) fn frame<'a>(start: &Start<'_, 'a>, cursor: &mut Cursor<'a>) -> Option<SourceText<'a>> {
    let size = Some(cells(start.text)).filter(|cells| is_sum_row(cells)).map_or(0, |cells| cells.len());
    let (mut ahead, mut lines) = (*cursor, vec![start.line.clone()]);
    while lines.len() < size
        && let Some(line) = ahead.content_if(start.wait(), |line| is_sum_row(&cells(line)))
    {
        lines.push(line);
    }
    if lines.len() != size || !are_sums(&lines.iter().map(|line| cells(&line.text)).collect_vec()) {
        return None;
    }
    ahead.content_if(Wait::Yes, |line| is_caption(line) || line.eq_ignore_ascii_case("areas"));
    while lines.len() < 2 * size
        && let Some(line) = ahead.content_if(Wait::Yes, |line| cells(line).len().abs_diff(size) < 3)
    {
        lines.push(line);
    }
    if lines.len() == size {
        return None;
    }
    lines.extend(rule_lines::frame(&mut ahead));
    *cursor = ahead;
    Some(SourceText::join(&lines))
}

/// Reads a framed killer if it has this form.
pub(super) fn read(lines: &[&str], settings: &Settings) -> Option<Parsed> {
    let rows = lines.iter().map(|&line| (line, cells(line))).collect_vec();
    let (sums, labels) = rows.split_at_checked(rows.first()?.1.len()).filter(|(_, labels)| !labels.is_empty())?;
    are_sums(&sums.iter().map(|(_, cells)| cells.clone()).collect_vec()).then(|| read_grids(sums, labels, settings))
}

fn read_grids(sums: &[(&str, Vec<&str>)], labels: &[(&str, Vec<&str>)], settings: &Settings) -> Parsed {
    let mut raw = RawPuzzle::new(row::square_size(sums)?)?;
    if row::square_size(labels)? != raw.size {
        return Err(ParseError::new("the grid of cages is not the size of the grid of sums").at(labels[0].0));
    }
    let labels = labels
        .iter()
        .flat_map(|(_, cells)| cells)
        .map(|&label| Some(label).filter(|&label| label == "0" || !is_blank(label)))
        .collect_vec();
    let mut found = Vec::new();
    for (&sum, &label) in sums.iter().flat_map(|(_, cells)| cells).zip(&labels).filter(|(sum, _)| !is_blank(sum)) {
        let label = label.ok_or_else(|| ParseError::new("this sum is in no cage").at(sum))?;
        if found.iter().any(|&(own, _)| own == label) {
            return Err(ParseError::new(format!("cage `{}` has two sums", excerpt(label))).at(sum));
        }
        found.push((label, CageTarget::read(sum)?));
    }
    let mut cages = Vec::new();
    for &label in labels.iter().flatten().unique() {
        let clue = found.iter().find(|&&(own, _)| own == label).map(|&(_, clue)| clue);
        if clue.is_none() && raw.warnings.is_empty() {
            raw.warnings.push(format!("cage `{}` has no sum", excerpt(label)));
        }
        let members = labels.iter().positions(|&own| own == Some(label));
        let cells = members.map(|index| (Cell::new(index / raw.size, index % raw.size), label));
        cages.push((clue.unwrap_or(CageTarget::NONE), cells.collect_vec()));
    }
    cages::add(&mut raw, &cages, settings)?;
    // Killers in this form have bare sums, so even a + makes a KenKen.
    if sums.iter().flat_map(|(_, cells)| cells).any(|cell| CageTarget::sign(cell).is_some()) {
        raw.rules = Some(PuzzleKind::KenKen);
    }
    Ok(raw)
}
