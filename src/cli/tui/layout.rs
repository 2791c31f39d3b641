//! How large the board is drawn, and where each cell lies.

use ratatui::layout::{Position, Rect, Size};
use sumoku::render::{Clues, keypad};
use sumoku::{Cell, Puzzle};

use crate::cli::draw::walls::{Walls, needs_walls};

/// The measures of a board, from its own top left corner.
#[derive(Clone, Debug)]
pub struct BoardLayout {
    /// The inside of one cell.
    pub cell: Size,
    /// Whether there is room for a wall around every cell, and not only around blocks.
    pub is_ruled: bool,
    /// Where each column starts, and last where the board ends.
    lefts: Vec<u16>,
    tops: Vec<u16>,
}

impl BoardLayout {
    /// The largest layout that fits; failing that the smallest, which must scroll.
    pub fn within(puzzle: &Puzzle, clues: &Clues, room: Size) -> Self {
        let (columns, rows) = keypad(puzzle.size().max(9));
        let width = 2 * columns as u16 + 1;
        let cells = [(width, rows as u16), (width, 2), (5, 2), (width, 1), (5, 1), (3, 1)];
        let mut ruled = cells.into_iter().map(|cell| Self::new(puzzle, clues, cell.into(), true));
        let fits = |layout: &Self| layout.size().width <= room.width && layout.size().height <= room.height;
        ruled.find(fits).unwrap_or_else(|| Self::new(puzzle, clues, Size::new(3, 1), needs_walls(puzzle)))
    }

    fn new(puzzle: &Puzzle, clues: &Clues, cell: Size, is_ruled: bool) -> Self {
        let walls = Walls::new(puzzle, clues, is_ruled);
        let starts = |length: u16, has_wall: &dyn Fn(usize) -> bool| {
            let start = |lane| lane as u16 * length + (0..=lane).filter(|&before| has_wall(before)).count() as u16;
            (0..=puzzle.size()).map(start).collect()
        };
        let lefts = starts(cell.width, &|column| walls.has_line_left_of(column));
        let tops = starts(cell.height, &|row| walls.has_line_above(row));
        Self { cell, is_ruled, lefts, tops }
    }

    pub fn size(&self) -> Size {
        Size::new(self.lefts[self.lefts.len() - 1], self.tops[self.tops.len() - 1])
    }

    /// The inside of a cell. A row and a column past the last locate the board's far walls.
    pub fn inside(&self, cell: Cell) -> Rect {
        Rect::new(self.lefts[cell.column], self.tops[cell.row], self.cell.width, self.cell.height)
    }

    /// The cell at a position. A wall counts as part of the cell after it, where that cell's sum is written.
    fn cell_at(&self, position: Position) -> Cell {
        let lane =
            |starts: &[u16], length, at| starts.partition_point(|start| start + length <= at).min(starts.len() - 2);
        Cell::new(lane(&self.tops, self.cell.height, position.y), lane(&self.lefts, self.cell.width, position.x))
    }
}

/// The part of a board that is on the screen.
#[derive(Clone, Debug)]
pub struct Window {
    pub layout: BoardLayout,
    /// Where it is on the screen.
    pub area: Rect,
    /// The place on the board that shows at the area's top left.
    pub scroll: Position,
}

impl Window {
    /// Scrolls from `scroll` as little as shows the cell and its neighbours.
    pub fn showing(cell: Cell, layout: BoardLayout, area: Rect, scroll: Position) -> Self {
        let follow = |scroll: u16, start: u16, length: u16, shown: u16, whole: u16| {
            let margin = (length + 2).min(shown.saturating_sub(length) / 2);
            let scroll = scroll.min(start.saturating_sub(margin)).max((start + length + margin).saturating_sub(shown));
            scroll.min(whole.saturating_sub(shown))
        };
        let (inside, whole) = (layout.inside(cell), layout.size());
        let x = follow(scroll.x, inside.x, inside.width, area.width, whole.width);
        let y = follow(scroll.y, inside.y, inside.height, area.height, whole.height);
        Self { layout, area, scroll: Position::new(x, y) }
    }

    /// The place on the board that shows at a position of the area.
    pub fn on_board(&self, position: Position) -> Position {
        Position::new(position.x - self.area.x + self.scroll.x, position.y - self.area.y + self.scroll.y)
    }

    pub fn cell_at(&self, position: Position) -> Option<Cell> {
        self.area.contains(position).then(|| self.layout.cell_at(self.on_board(position)))
    }
}
