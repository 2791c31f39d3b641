//! Writing a string.

use itertools::Itertools;

use super::codes::{write_automaton, write_key, write_pattern};
use super::items::{BASE, GROUP_END, INDEXES, LOOP, MAX_SIZE, NEGATIVES, Parts, RULES, diagonal_from, is_nabner};
use crate::format::text::figures::have_same_cells;
use crate::format::text::{Unsupported, allowed_digits, refuse_if, unusual_blocks, with_merged_clues};
use crate::model::Role;
use crate::rules::pattern_automaton;
use crate::{Cell, Constraint, Puzzle, Rule, StateMachine};

/// The highest total of a sum line's runs.
const LONGEST_RUN: u32 = 30;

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
        let place = |own: &Constraint| (own.rule(), own.in_lowest_order().cells);
        let is_beside_line = constraint.rule().signature().role == Role::Outside;
        let is_second = (is_beside_line || constraint.rule() == Rule::LITTLE_KILLER)
            && puzzle.constraints()[..number].iter().any(|earlier| place(earlier) == place(constraint));
        refuse_if(is_second && constraint.rule() == Rule::SANDWICH, "two sandwich totals on one line")?;
        refuse_if(is_second && is_beside_line, &format!("two `{}` clues at one place", constraint.rule()))?;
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

/// `None` if ISS has no way to say it.
fn item(constraint: &Constraint, puzzle: &Puzzle) -> Option<String> {
    let (rule, cells, value, size) = (constraint.rule(), constraint.cells(), constraint.number(), puzzle.size());
    if let Some(digits) = allowed_digits(constraint, size) {
        let candidates = |&cell: &Cell| format!("{}_{}", names(&[cell]), digits.iter().join("_"));
        return (!digits.is_empty()).then(|| format!(".{}", cells.iter().map(candidates).join("")));
    }
    if let Some((kind, _)) = INDEXES.iter().find(|(_, own)| *own == rule) {
        return Some(format!(".Indexing~{kind}{}", names(cells)));
    }
    let groups = constraint.parts();
    let key = || write_key(|pair| constraint.pairs().is_some_and(|pairs| pairs.contains(&pair)), size);
    match rule.name() {
        // These ask nothing, and ISS fails on them.
        "between" if cells.len() == 2 => Some(String::new()),
        "same-values" if groups.len() == 1 => Some(String::new()),
        // ISS does not go this far.
        "entropic" if size != 9 => None,
        "sum-line" if value > LONGEST_RUN => None,
        "hidden-skyscraper" | "numbered-room" if value as usize > size => None,
        "arrow" if value > 1 => pill_arrow(cells, value),
        "little-killer" => Some(little_killer(constraint, size)),
        "sandwich" => Some(format!(".Sandwich~{value}~{}", line_name(cells))),
        "quad" => Some(format!(".Quad{}~{}", names(&[*cells.iter().min()?]), constraint.digits().iter().join("~"))),
        "negative" if constraint.value().is_none() => negative_item(constraint.relation()?, puzzle),
        "pair" => Some(format!(".Pair~{}~_{}", key(), names(cells))),
        "all-pairs" => Some(format!(".PairX~{}~_{}", key(), names(cells))),
        "nabner" => Some(format!(".PairX~{}~_Nabner{}", write_key(is_nabner, size), names(cells))),
        "automaton" => automaton(constraint.automaton()?, &groups, size),
        "regex" if may_stray(constraint.pattern()?) => automaton(&pattern_automaton(constraint, size), &groups, size),
        "regex" => Some(format!(".Regex~{}{}", write_pattern(constraint.pattern()?), names(cells))),
        "weighted-sum" => {
            Some(format!(".Sum~{value}_=_{}{}", constraint.coefficients().iter().join("_"), names(cells)))
        }
        // No digit points further, and ISS overflows on a long line.
        "value-index" => listed_item(&constraint.on(cells.iter().copied().take(2 + size))),
        "same-values" => listed_item(&constraint.clone().with_value(groups.len() as u32)),
        "clone" => {
            Some(groups[0].iter().zip(groups[1]).map(|(&a, &b)| format!(".SameValues~2{}", names(&[a, b]))).collect())
        }
        _ => listed_item(constraint),
    }
}

/// The item that [`RULES`] lists for it.
fn listed_item(constraint: &Constraint) -> Option<String> {
    let (rule, cells, value) = (constraint.rule(), constraint.cells(), constraint.number());
    let (name, _, parts, _) =
        RULES.iter().find(|&&(_, own, _, implied)| own == rule && implied.is_none_or(|implied| implied == value))?;
    Some(match parts {
        Parts::Neighbours if !cells[0].touches(cells[1]) => return None,
        Parts::Cells | Parts::Neighbours => format!(".{name}{}", names(cells)),
        Parts::ValueAndCells if constraint.is_loop() => format!(".{name}~{value}{}~{LOOP}", names(cells)),
        Parts::ValueAndCells => format!(".{name}~{value}{}", names(cells)),
        Parts::DigitsAndCells => format!(".{name}~{}{}", constraint.digits().iter().join("_"), names(cells)),
        Parts::Groups => format!(".{name}{}", group_names(&constraint.groups()?)),
        Parts::Outside if cells[0] < cells[1] => format!(".{name}~{}~{value}~", line_name(cells)),
        Parts::Outside => format!(".{name}~{}~~{value}", line_name(cells)),
    })
}

fn group_names(groups: &[&[Cell]]) -> String {
    groups.iter().map(|group| names(group)).join(&format!("~{GROUP_END}"))
}

/// The row or column of these cells, in decimal.
fn line_name(cells: &[Cell]) -> String {
    if cells[0].row == cells[1].row { format!("R{}", cells[0].row + 1) } else { format!("C{}", cells[0].column + 1) }
}

fn pill_arrow(cells: &[Cell], length: u32) -> Option<String> {
    let is_next = |(a, b): (&Cell, &Cell)| b.row - a.row <= 1 && b.column.wrapping_sub(a.column) <= 1;
    let is_pill = cells[..length as usize].iter().tuple_windows().all(is_next);
    is_pill.then(|| format!(".PillArrow~{length}{}", names(cells)))
}

/// A diagonal that ISS cannot name by one of its ends is a plain sum.
fn little_killer(constraint: &Constraint, size: usize) -> String {
    let cells = constraint.cells();
    let is_start = |&end: &Cell| diagonal_from(end, size).is_some_and(|own| have_same_cells(&own, cells));
    match [cells[0], cells[cells.len() - 1]].into_iter().find(is_start) {
        Some(first) => format!(".LittleKiller~{}{}", constraint.number(), names(&[first])),
        None => plain_sum(constraint),
    }
}

fn automaton(machine: &StateMachine, groups: &[&[Cell]], size: usize) -> Option<String> {
    Some(format!(".NFA~{}~_{}", write_automaton(machine, size, groups.len() > 1)?, group_names(groups)))
}

/// Whether a repeat ends a group or is repeated. ISS may then match more: it takes `23` for `(12*)?3`.
fn may_stray(pattern: &str) -> bool {
    pattern.chars().tuple_windows().any(|(last, next)| "*+}".contains(last) && ")|*+?{".contains(next))
}

/// The item that denies this relation, and none but those that the puzzle denies.
fn negative_item(relation: Rule, puzzle: &Puzzle) -> Option<String> {
    let has = |wanted: &dyn Fn(&Constraint) -> bool| puzzle.constraints().iter().any(wanted);
    let is_denied = |&rule: &Rule| has(&|own| own.relation() == Some(rule) && own.value().is_none());
    let (name, _) = NEGATIVES.iter().find(|(_, rules)| rules.contains(&relation) && rules.iter().all(is_denied))?;
    let has_dots = has(&|own| [Rule::DIFFERENCE, Rule::RATIO].contains(&own.rule()));
    (*name != "AntiConsecutive" || !has_dots).then(|| format!(".{name}"))
}
