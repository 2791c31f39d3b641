//! The lines between cells, and the characters that join them.

use sumoku::render::Clues;
use sumoku::{Cell, Mark, Puzzle, Sign};

/// What is drawn between two neighbouring cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wall {
    Open,
    /// The edge of a block or region, where a cage runs across it.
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

pub const WHITE_DOT: char = '○';
pub const BLACK_DOT: char = '●';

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
#[derive(Clone, Copy)]
pub struct Walls<'a> {
    puzzle: &'a Puzzle,
    clues: &'a Clues,
    /// Whether single cells have walls, and not only blocks.
    rules_cells: bool,
    block_height: usize,
    block_width: usize,
}

impl<'a> Walls<'a> {
    pub fn new(puzzle: &'a Puzzle, clues: &'a Clues, rules_cells: bool) -> Self {
        let size = puzzle.size();
        let (block_height, block_width) =
            puzzle.geometry().block_shape().map_or((size, size), |shape| (shape.height, shape.width));
        Self { puzzle, clues, rules_cells, block_height, block_width }
    }

    /// The size of the grid.
    pub fn size(&self) -> usize {
        self.puzzle.size()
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
        self.between(cell, cell_above(cell))
    }

    pub fn left_of(&self, cell: Cell) -> Wall {
        self.between(cell, cell_left_of(cell))
    }

    /// The dot, letter or sign on the wall above a cell.
    pub fn sign_above(&self, cell: Cell) -> Option<char> {
        self.sign(cell_above(cell), cell, ['∨', '∧'])
    }

    pub fn sign_left_of(&self, cell: Cell) -> Option<char> {
        self.sign(cell_left_of(cell), cell, ['>', '<'])
    }

    /// `chevrons` open towards the first cell, and towards the second.
    fn sign(&self, first: Cell, second: Cell, chevrons: [char; 2]) -> Option<char> {
        // A dot with a number is listed as well, since there is no room for that.
        let listed = self.clues.listed().flat_map(|clue| &clue.marks);
        self.clues.marks().chain(listed).find_map(|mark| match *mark {
            Mark::Between { cells, sign } if cells == [first, second] || cells == [second, first] => Some(match sign {
                Sign::Greater => chevrons[usize::from(cells[0] == second)],
                Sign::Letter(letter) => letter,
                Sign::WhiteDot(_) => WHITE_DOT,
                Sign::BlackDot(_) => BLACK_DOT,
            }),
            _ => None,
        })
    }

    /// Either cell may lie off the grid.
    fn between(&self, cell: Cell, neighbour: Cell) -> Wall {
        let block = |cell| self.puzzle.geometry().contains(cell).then(|| self.puzzle.region_of(cell));
        if block(cell).or(block(neighbour)).is_none() {
            return Wall::Open;
        }
        let cage = self.clues.outline_of(cell);
        let is_in_one_cage = cage.is_some() && cage == self.clues.outline_of(neighbour);
        let is_block_edge = block(cell) != block(neighbour);
        match (is_in_one_cage, is_block_edge) {
            (true, true) => Wall::Dotted,
            (false, true) => Wall::Heavy,
            (false, false) if self.rules_cells => Wall::Light,
            _ => Wall::Open,
        }
    }

    /// The character at a cell's top left corner, and the heaviest wall that meets there.
    pub fn corner(&self, cell: Cell) -> (char, Wall) {
        let arms =
            [self.left_of(cell_above(cell)), self.above(cell), self.left_of(cell), self.above(cell_left_of(cell))];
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

/// Whether a puzzle cannot be read unless single cells have walls.
pub fn needs_walls(puzzle: &Puzzle) -> bool {
    !puzzle.cages().is_empty() || !puzzle.is_plain()
}

fn cell_above(cell: Cell) -> Cell {
    Cell::new(cell.row.wrapping_sub(1), cell.column)
}

fn cell_left_of(cell: Cell) -> Cell {
    Cell::new(cell.row, cell.column.wrapping_sub(1))
}
