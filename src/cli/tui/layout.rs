//! How large the board is drawn, and which part of it is on the screen.

use ratatui::layout::{Position, Rect, Size};
use sumoku::render::{Clues, keypad};
use sumoku::{Cell, Puzzle};

use crate::cli::draw::layout::Layout;
use crate::cli::draw::walls::{Walls, needs_walls};

/// The measures of a board, from its own top left corner.
#[derive(Clone, Debug)]
pub struct BoardLayout {
    /// The inside of one cell.
    pub cell: Size,
    /// Whether there is room for a wall around every cell, and not only around blocks.
    pub is_ruled: bool,
    pub grid: Layout,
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
        Self { cell, is_ruled, grid: Layout::new(&walls, cell.width, cell.height) }
    }

    pub fn size(&self) -> Size {
        self.grid.size().into()
    }

    pub fn inside(&self, cell: Cell) -> Rect {
        Rect::from((Position::from(self.grid.corner(cell)), self.cell))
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
        self.area.contains(position).then(|| self.layout.grid.cell_at(self.on_board(position).into()))
    }
}
