//! The sets of cells that other programs name with a word.

use super::raw::RawPuzzle;
use crate::{BlockShape, Cell, Constraint, Rule};

/// The cells from one to the edge of the grid, by steps of so many rows and columns.
pub(crate) fn ray(first: Cell, step: (isize, isize), size: usize) -> Vec<Cell> {
    let next = |cell: &Cell| Some(cell.stepped(step));
    std::iter::successors(Some(first), next).take_while(|cell| cell.row < size && cell.column < size).collect()
}

/// A whole row or column, from 0. One that is off the grid has only its first cell, for an error to name.
pub(crate) fn row_or_column(is_row: bool, index: usize, size: usize) -> Vec<Cell> {
    let (first, step) = if is_row { (Cell::new(index, 0), (0, 1)) } else { (Cell::new(0, index), (1, 0)) };
    if index < size { ray(first, step, size) } else { vec![first] }
}

/// The cells of a rectangle in reading order, `apart` rows and columns from each other.
pub(crate) fn rectangle(first: Cell, shape: BlockShape, apart: (usize, usize)) -> Vec<Cell> {
    let cell = |index| {
        Cell::new(
            first.row.saturating_add(index / shape.width * apart.0),
            first.column.saturating_add(index % shape.width * apart.1),
        )
    };
    (0..shape.height * shape.width).map(cell).collect()
}

/// For each place in a block, the cells that have it.
pub(super) fn disjoint_group_cells(block: BlockShape) -> impl Iterator<Item = Vec<Cell>> {
    let blocks = BlockShape { height: block.width, width: block.height };
    let first_block = rectangle(Cell::new(0, 0), block, (1, 1));
    first_block.into_iter().map(move |first| rectangle(first, blocks, (block.height, block.width)))
}

impl RawPuzzle {
    pub(crate) fn add_distinct(&mut self, cells: Vec<Cell>, text: &str) {
        self.add_constraint(Constraint::new(Rule::DISTINCT, cells), text, &[]);
    }

    /// Adds the rising and the falling diagonal, where there is a text that states each.
    pub(crate) fn add_diagonals(&mut self, rising: Option<&str>, falling: Option<&str>) {
        match (rising, falling) {
            (Some(text), None) => self.add_distinct(ray(Cell::new(0, self.size - 1), (1, -1), self.size), text),
            (None, Some(text)) => self.add_distinct(ray(Cell::new(0, 0), (1, 1), self.size), text),
            (both, _) => self.diagonal |= both.is_some(),
        }
    }

    /// Makes a house of the cells that have the same place in their blocks.
    pub(crate) fn add_disjoint_groups(&mut self, block: BlockShape, text: &str) {
        disjoint_group_cells(block).for_each(|cells| self.add_distinct(cells, text));
    }
}
