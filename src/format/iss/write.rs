//! Writing a string.

use itertools::Itertools;

use super::items::{BASE, MAX_SIZE, NEGATIVES, Parts, RULES, diagonal_from};
use crate::format::text::{Unsupported, allowed_digits, refuse_if, unusual_blocks, with_merged_clues};
use crate::{Cell, Constraint, Puzzle, Rule};

/// A row, column or region as one character.
fn symbol(number: usize) -> char {
    char::from_digit(number as u32, BASE).unwrap_or('?')
}

fn names(cells: &[Cell]) -> String {
    cells.iter().map(|cell| format!("~R{}C{}", symbol(cell.row + 1), symbol(cell.column + 1))).collect()
}

/// Writes a string that always opens with its shape, which keeps it apart from a puzzle on the line before.
pub(crate) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    let (size, geometry) = (puzzle.size(), puzzle.geometry());
    refuse_if(size > MAX_SIZE, &format!("a grid larger than {MAX_SIZE}x{MAX_SIZE}"))?;
    unusual_blocks(puzzle).map_or(Ok(()), |shape| refuse_if(true, &format!("{shape} blocks")))?;
    let mut items = vec![format!(".Shape~{size}x{size}")];
    items.extend(geometry.block_shape().is_none().then(|| ".NoBoxes".into()));
    let regions = geometry.cells().filter_map(|cell| puzzle.region_of(cell)).map(symbol);
    items.extend(puzzle.has_regions().then(|| format!(".Jigsaw~{}", String::from_iter(regions))));
    items.extend(geometry.has_diagonals().then(|| ".Diagonal~1.Diagonal~-1".into()));
    items.extend(puzzle.cages().iter().map(|cage| format!(".Cage~{}{}", cage.sum().unwrap_or(0), names(cage.cells()))));
    let givens = puzzle.givens().filled().map(|(cell, digit)| format!("{}_{digit}", names(&[cell]))).join("");
    items.extend((!givens.is_empty()).then(|| format!(".{givens}")));
    let puzzle = &with_merged_clues(puzzle)?;
    for (number, constraint) in puzzle.constraints().iter().enumerate() {
        // ISS keeps only the last clue of a kind on one row, column or diagonal.
        let place = |own: &Constraint| (own.rule(), own.moved(&|cell| cell).cells);
        let is_second = [Rule::SANDWICH, Rule::LITTLE_KILLER].contains(&constraint.rule())
            && puzzle.constraints()[..number].iter().any(|earlier| place(earlier) == place(constraint));
        refuse_if(is_second && constraint.rule() == Rule::SANDWICH, "two sandwich totals on one line")?;
        let item = if is_second { Some(plain_sum(constraint)) } else { item(constraint, puzzle) };
        let item = item.ok_or_else(|| Unsupported::constraint(constraint, size))?;
        // Two negative constraints may be one item.
        if constraint.rule() != Rule::NEGATIVE || !items.contains(&item) {
            items.push(item);
        }
    }
    Ok(items.concat())
}

fn plain_sum(constraint: &Constraint) -> String {
    format!(".Sum~{}{}", constraint.number(), names(constraint.cells()))
}

fn item(constraint: &Constraint, puzzle: &Puzzle) -> Option<String> {
    let (rule, cells, value, size) = (constraint.rule(), constraint.cells(), constraint.number(), puzzle.size());
    // With nothing between its ends it asks nothing, and ISS fails on it.
    if rule == Rule::BETWEEN && cells.len() == 2 {
        return Some(String::new());
    }
    let simple =
        RULES.iter().find(|&&(_, own, _, implied)| own == rule && implied.is_none_or(|implied| implied == value));
    if let Some((name, _, parts, _)) = simple {
        return match parts {
            Parts::ValueAndCells => Some(format!(".{name}~{value}{}", names(cells))),
            Parts::Neighbours if !cells[0].touches(cells[1]) => None,
            _ => Some(format!(".{name}{}", names(cells))),
        };
    }
    if let Some(digits) = allowed_digits(constraint, size) {
        let candidates = |&cell: &Cell| format!("{}_{}", names(&[cell]), digits.iter().join("_"));
        return (!digits.is_empty()).then(|| format!(".{}", cells.iter().map(candidates).join("")));
    }
    match () {
        () if rule == Rule::ARROW => {
            let steps = cells[..value as usize]
                .windows(2)
                .map(|pair| (pair[1].row - pair[0].row, pair[1].column.wrapping_sub(pair[0].column)));
            let is_pill = { steps }.all(|(rows, columns)| rows <= 1 && columns <= 1);
            is_pill.then(|| format!(".PillArrow~{value}{}", names(cells)))
        }
        () if rule == Rule::LITTLE_KILLER => {
            let is_start = |&&end: &&Cell| {
                diagonal_from(end, size)
                    .is_some_and(|own| own.len() == cells.len() && own.iter().all(|cell| cells.contains(cell)))
            };
            let first = [cells.first()?, cells.last()?].into_iter().find(is_start);
            Some(
                first.map_or_else(
                    || plain_sum(constraint),
                    |&first| format!(".LittleKiller~{value}{}", names(&[first])),
                ),
            )
        }
        () if rule == Rule::SANDWICH => {
            let (side, index) =
                if cells[0].row == cells.last()?.row { ('R', cells[0].row) } else { ('C', cells[0].column) };
            Some(format!(".Sandwich~{value}~{side}{}", index + 1))
        }
        () if rule == Rule::QUAD => {
            Some(format!(".Quad{}~{}", names(&[*cells.iter().min()?]), constraint.digits().iter().join("~")))
        }
        () if rule == Rule::NEGATIVE && constraint.value().is_none() => negative_item(constraint.relation()?, puzzle),
        () => None,
    }
}

/// The item that denies this relation, and none but those that the puzzle denies.
fn negative_item(relation: Rule, puzzle: &Puzzle) -> Option<String> {
    let has = |wanted: &dyn Fn(&Constraint) -> bool| puzzle.constraints().iter().any(wanted);
    let is_denied = |&rule: &Rule| has(&|own| own.relation() == Some(rule) && own.value().is_none());
    let (name, _) = NEGATIVES.iter().find(|(_, rules)| rules.contains(&relation) && rules.iter().all(is_denied))?;
    let has_dots = has(&|own| [Rule::DIFFERENCE, Rule::RATIO].contains(&own.rule()));
    (*name != "AntiConsecutive" || !has_dots).then(|| format!(".{name}"))
}
