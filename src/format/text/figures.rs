//! Constraints that other programs draw as a figure of their own: a cage, a diagonal, the disjoint groups.

use super::shapes::disjoint_group_cells;
use crate::{Cell, Constraint, Puzzle, Rule};

/// Cells with different digits, in a format whose cages may overlap.
#[derive(PartialEq, Eq)]
pub(crate) struct Outline<'a> {
    pub(crate) cells: &'a [Cell],
    pub(crate) sum: Option<u32>,
}

pub(crate) fn have_same_cells(first: &[Cell], second: &[Cell]) -> bool {
    first.len() == second.len() && first.iter().all(|cell| second.contains(cell))
}

/// The cages, and then the `distinct` constraints that are no house, with the sum that a constraint gives their cells.
pub(crate) fn outlines(puzzle: &Puzzle) -> Vec<Outline<'_>> {
    let of_rule = |rule| puzzle.constraints().iter().filter(move |own| own.rule() == rule);
    let mut outlines =
        Vec::from_iter(puzzle.cages().iter().map(|cage| Outline { cells: cage.cells(), sum: cage.sum() }));
    for cells in of_rule(Rule::DISTINCT).map(Constraint::cells) {
        // A sum of 0 would be read as none.
        let sums = of_rule(Rule::SUM).filter(|sum| sum.number() > 0 && have_same_cells(cells, sum.cells()));
        let mut sums = sums.map(|sum| Outline { cells, sum: sum.value() }).peekable();
        if sums.peek().is_none() && cells.len() != puzzle.size() {
            outlines.push(Outline { cells, sum: None });
        }
        outlines.extend(sums);
    }
    outlines
}

/// Whether one of the puzzle's outlines says all that the constraint does.
pub(crate) fn is_outline(constraint: &Constraint, outlines: &[Outline], size: usize) -> bool {
    let (rule, cells) = (constraint.rule(), constraint.cells());
    let is_its_sum = |outline: &Outline| outline.sum == constraint.value() && have_same_cells(outline.cells, cells);
    // SudokuPad takes an extra region for a house, and checks its total.
    (rule == Rule::DISTINCT && cells.len() != size) || (rule == Rule::SUM && outlines.iter().any(is_its_sum))
}

#[derive(Clone, Copy)]
pub(crate) enum Diagonal {
    Rising,
    Falling,
}

/// The diagonal that a constraint makes a house.
pub(crate) fn lone_diagonal(constraint: &Constraint, puzzle: &Puzzle) -> Option<Diagonal> {
    let (cells, size) = (constraint.cells(), puzzle.size());
    if constraint.rule() != Rule::DISTINCT || cells.len() != size {
        None
    } else if cells.iter().all(|cell| cell.row == cell.column) {
        Some(Diagonal::Falling)
    } else {
        cells.iter().all(|cell| cell.row + cell.column + 1 == size).then_some(Diagonal::Rising)
    }
}

/// The constraints that make a house of each place in a block. There are none unless every place has one.
pub(crate) fn disjoint_groups(puzzle: &Puzzle) -> Vec<&Constraint> {
    let find = |cells: Vec<Cell>| {
        puzzle.constraints().iter().find(|own| own.rule() == Rule::DISTINCT && have_same_cells(&cells, own.cells()))
    };
    let groups = puzzle.geometry().block_shape().and_then(|block| disjoint_group_cells(block).map(find).collect());
    groups.unwrap_or_default()
}
