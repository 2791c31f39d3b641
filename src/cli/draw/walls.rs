//! The lines between cells, and the characters that join them.

use sumoku::{Cell, House, Puzzle};

/// What is drawn between two neighbouring cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wall {
    Open,
    /// The edge of a block, where a cage runs across it.
    Dotted,
    Light,
    Heavy,
}

impl Wall {
    pub fn horizontal(self) -> char {
        match self {
            Self::Open => ' ',
            Self::Dotted => '┄',
            Self::Light => '─',
            Self::Heavy => '━',
        }
    }

    pub fn vertical(self) -> char {
        match self {
            Self::Open => ' ',
            Self::Dotted => '┆',
            Self::Light => '│',
            Self::Heavy => '┃',
        }
    }

    fn weight(self) -> usize {
        match self {
            Self::Open | Self::Dotted => 0,
            Self::Light => 1,
            Self::Heavy => 2,
        }
    }
}

/// Indexed by the weights of the arms that go up, right, down and left, as the digits of a number in base 3.
const JUNCTIONS: [&str; 9] = [
    " ╴╸╷┐┑╻┒┓",
    "╶─╾┌┬┭┎┰┱",
    "╺╼━┍┮┯┏┲┳",
    "╵┘┙│┤┥╽┧┪",
    "└┴┵├┼┽┟╁╅",
    "┕┶┷┝┾┿┢╆╈",
    "╹┚┛╿┦┩┃┨┫",
    "┖┸┹┞╀╃┠╂╉",
    "┗┺┻┡╄╇┣╊╋",
];

/// Where a puzzle's walls run. A boundary is numbered as the row or column that follows it.
pub struct Walls<'a> {
    puzzle: &'a Puzzle,
    /// Whether single cells have walls, and not only blocks.
    rules_cells: bool,
    block_height: usize,
    block_width: usize,
}

impl<'a> Walls<'a> {
    pub fn new(puzzle: &'a Puzzle, rules_cells: bool) -> Self {
        let size = puzzle.size();
        let (block_height, block_width) =
            puzzle.geometry().block_shape().map_or((size, size), |shape| (shape.height, shape.width));
        Self { puzzle, rules_cells, block_height, block_width }
    }

    /// Whether the boundary above this row takes up a line.
    pub fn has_line_above(&self, row: usize) -> bool {
        self.rules_cells || row.is_multiple_of(self.block_height)
    }

    /// Whether the boundary to the left of this column takes up a character.
    pub fn has_line_left_of(&self, column: usize) -> bool {
        self.rules_cells || column.is_multiple_of(self.block_width)
    }

    pub fn above(&self, cell: Cell) -> Wall {
        if cell.column >= self.puzzle.size() {
            return Wall::Open;
        }
        let neighbour = Cell::new(cell.row.wrapping_sub(1), cell.column);
        self.between(cell, neighbour, cell.row.is_multiple_of(self.block_height))
    }

    pub fn left_of(&self, cell: Cell) -> Wall {
        if cell.row >= self.puzzle.size() {
            return Wall::Open;
        }
        let neighbour = Cell::new(cell.row, cell.column.wrapping_sub(1));
        self.between(cell, neighbour, cell.column.is_multiple_of(self.block_width))
    }

    fn between(&self, cell: Cell, neighbour: Cell, is_block_edge: bool) -> Wall {
        let cage = self.puzzle.cage_of(cell);
        let is_in_one_cage = cage.is_some() && cage == self.puzzle.cage_of(neighbour);
        match (is_in_one_cage, is_block_edge) {
            (true, true) => Wall::Dotted,
            (false, true) => Wall::Heavy,
            (false, false) if self.rules_cells => Wall::Light,
            _ => Wall::Open,
        }
    }

    /// The character at a cell's top left corner, and the heaviest wall that meets there.
    pub fn corner(&self, cell: Cell) -> (char, Wall) {
        let arms = [
            self.left_of(Cell::new(cell.row.wrapping_sub(1), cell.column)),
            self.above(cell),
            self.left_of(cell),
            self.above(Cell::new(cell.row, cell.column.wrapping_sub(1))),
        ];
        let [up, right, down, left] = arms.map(Wall::weight);
        match arms.into_iter().max_by_key(|wall| wall.weight()) {
            Some(heaviest) if heaviest.weight() > 0 => {
                (JUNCTIONS[up * 3 + right].chars().nth(down * 3 + left).unwrap_or(' '), heaviest)
            }
            _ if arms[1] == Wall::Dotted => (Wall::Dotted.horizontal(), Wall::Dotted),
            _ => (arms[0].vertical(), arms[0]),
        }
    }
}

/// The sign for a cell on a diagonal that holds every digit.
pub fn diagonal_sign(puzzle: &Puzzle, cell: Cell) -> Option<char> {
    let lies_on = |house| puzzle.geometry().houses_of(cell).any(|own| own == house);
    match (lies_on(House::FallingDiagonal), lies_on(House::RisingDiagonal)) {
        (true, true) => Some('╳'),
        (true, false) => Some('╲'),
        (false, true) => Some('╱'),
        (false, false) => None,
    }
}
