//! Where the cells of a grid lie among the characters of a terminal.

use sumoku::Cell;

use super::walls::Walls;

/// A character's column and line, from the grid's top left corner.
pub type Spot = (u16, u16);

/// The measures of a grid, in characters.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The width of the inside of a cell, which is odd.
    pub cell_width: u16,
    pub cell_height: u16,
    /// Where each column starts, and last where the grid ends.
    lefts: Vec<u16>,
    tops: Vec<u16>,
}

impl Layout {
    pub fn new(walls: &Walls, cell_width: u16, cell_height: u16) -> Self {
        let starts = |length: u16, has_wall: &dyn Fn(usize) -> bool| {
            let start = |lane| lane as u16 * length + (0..=lane).filter(|&before| has_wall(before)).count() as u16;
            (0..=walls.size()).map(start).collect()
        };
        let lefts = starts(cell_width, &|column| walls.has_line_left_of(column));
        let tops = starts(cell_height, &|row| walls.has_line_above(row));
        Self { cell_width, cell_height, lefts, tops }
    }

    /// The width and the height of the grid with its walls.
    pub fn size(&self) -> (u16, u16) {
        (self.lefts[self.lefts.len() - 1], self.tops[self.tops.len() - 1])
    }

    /// The top left of a cell's inside. A row and a column past the last locate the grid's far walls.
    pub fn corner(&self, cell: Cell) -> Spot {
        (self.lefts[cell.column], self.tops[cell.row])
    }

    /// The line of a cell's inside on which its digit stands.
    pub fn middle_line(&self) -> u16 {
        (self.cell_height - 1) / 2
    }

    /// Where a cell's digit stands.
    pub fn centre(&self, cell: Cell) -> Spot {
        let (x, y) = self.corner(cell);
        (x + self.cell_width / 2, y + self.middle_line())
    }

    /// The cell at a spot. A wall counts as part of the cell after it, where that cell's sum is written.
    #[cfg(feature = "play")]
    pub fn cell_at(&self, (x, y): Spot) -> Cell {
        let lane =
            |starts: &[u16], length, at| starts.partition_point(|start| start + length <= at).min(starts.len() - 2);
        Cell::new(lane(&self.tops, self.cell_height, y), lane(&self.lefts, self.cell_width, x))
    }
}
