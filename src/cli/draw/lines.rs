//! Thermometers, arrows and other lines, as double rules from the middle of one cell to the next.

use std::collections::BTreeMap;

use itertools::Itertools;
use sumoku::render::{Annotation, Clues};
use sumoku::{Cell, Colour, Mark};

use super::layout::{Layout, Spot};
use super::walls::{Wall, Walls};

// The ways in which a line leaves a character, as bits.
const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;
const FALLING: u8 = 16;
const RISING: u8 = 32;

/// Indexed by the first four of those bits.
const JOINS: [char; 16] = [' ', '║', '═', '╚', '║', '║', '╔', '╠', '═', '╝', '═', '╩', '╗', '╣', '╦', '╬'];

/// By the step down and the step right, each from -1 to 1.
const HEADS: [[char; 3]; 3] = [['◤', '▲', '◥'], ['◀', ' ', '▶'], ['◣', '▼', '◢']];

const CORNER_CIRCLE: char = '◎';

/// One character of a line.
#[derive(Clone, Copy)]
pub struct Piece {
    pub colour: Colour,
    /// The cell that it lies in; none on a wall.
    pub cell: Option<Cell>,
    arms: u8,
    /// What stands in place of the usual character for those arms.
    special: Option<char>,
}

impl Piece {
    pub fn character(self) -> char {
        self.special.unwrap_or(match self.arms {
            FALLING => '╲',
            RISING => '╱',
            arms if arms == FALLING | RISING => '╳',
            arms => JOINS.get(usize::from(arms)).copied().unwrap_or('•'),
        })
    }
}

/// The pieces of all the lines, and the circles on corners.
pub fn pieces(clues: &Clues, layout: &Layout, walls: &Walls) -> BTreeMap<Spot, Piece> {
    let mut tracer = Tracer { layout, walls, colour: Colour::Grey, pieces: BTreeMap::new() };
    for (clue, mark) in clues.listed().flat_map(|clue| clue.marks.iter().map(move |mark| (clue, mark))) {
        tracer.colour = colour(clue);
        if let Some(cells) = path(mark) {
            let steps = cells.iter().copied().tuple_windows().collect_vec();
            for (index, &(from, to)) in steps.iter().enumerate() {
                tracer.step(from, to, matches!(mark, Mark::Arrow { .. }) && index + 1 == steps.len());
            }
        }
        if let Mark::Corner { cell, .. } = mark {
            let (x, y) = layout.corner(Cell::new(cell.row + 1, cell.column + 1));
            tracer.add((x - 1, y - 1), None, 0).special = Some(CORNER_CIRCLE);
        }
    }
    tracer.pieces
}

/// The colour of a clue's line or tint. Any other is grey.
pub fn colour(clue: &Annotation) -> Colour {
    let own = |mark: &Mark| match *mark {
        Mark::Line { colour, .. } | Mark::Tint { colour, .. } => Some(colour),
        _ => None,
    };
    clue.marks.iter().find_map(own).unwrap_or(Colour::Grey)
}

/// The cells that a disc, a ring or the like covers, each with what stands left and right of its digit.
pub fn flanks(clue: &Annotation) -> Vec<(Cell, [char; 2])> {
    clue.marks.iter().flat_map(flanks_of).collect()
}

fn flanks_of(mark: &Mark) -> Vec<(Cell, [char; 2])> {
    match *mark {
        Mark::Disc(cell) => vec![(cell, ['◖', '◗'])],
        Mark::Square(cell) => vec![(cell, ['▐', '▌'])],
        Mark::Diamond(cell) => vec![(cell, ['‹', '›'])],
        Mark::Extreme { cell, is_highest } => vec![(cell, if is_highest { ['◂', '▸'] } else { ['▸', '◂'] })],
        Mark::Ring(ref cells) if cells.len() > 1 && cells[0].row == cells[1].row => {
            let (left, right) = cells.iter().minmax().into_option().unwrap_or((&cells[0], &cells[0]));
            let side = |is_end, bracket| if is_end { bracket } else { ' ' };
            cells.iter().map(|cell| (*cell, [side(cell == left, '('), side(cell == right, ')')])).collect()
        }
        Mark::Ring(ref cells) => cells.iter().map(|&cell| (cell, ['(', ')'])).collect(),
        _ => Vec::new(),
    }
}

/// Whether lines and flanks show all of a clue.
pub fn is_traced(clue: &Annotation) -> bool {
    let is_traced = |mark| path(mark).is_some() || !flanks_of(mark).is_empty();
    !clue.marks.is_empty() && clue.marks.iter().all(is_traced)
}

/// A colour's places in the 256-colour palette, for a dark ground and for a light one.
pub fn shades(colour: Colour) -> (u8, u8) {
    match colour {
        Colour::Green => (77, 28),
        Colour::Purple => (177, 128),
        Colour::Blue => (81, 32),
        Colour::Orange => (214, 166),
        Colour::Red => (203, 160),
        Colour::Teal => (43, 30),
        Colour::Pink => (218, 169),
        Colour::Brown => (137, 94),
        Colour::Yellow => (227, 142),
        Colour::Navy => (69, 19),
        Colour::Peach => (223, 173),
        Colour::Lavender => (147, 104),
        Colour::Grey | Colour::Black => (252, 243),
    }
}

/// The cells of a line or an arrow, unless it jumps over any.
fn path(mark: &Mark) -> Option<&[Cell]> {
    let (Mark::Line { cells, .. } | Mark::Arrow { cells }) = mark else { return None };
    let touch = |(from, to): (&Cell, &Cell)| from.row.abs_diff(to.row).max(from.column.abs_diff(to.column)) == 1;
    (cells.len() > 1 && cells.iter().tuple_windows().all(touch)).then_some(cells)
}

struct Tracer<'a> {
    layout: &'a Layout,
    walls: &'a Walls<'a>,
    colour: Colour,
    pieces: BTreeMap<Spot, Piece>,
}

impl Tracer<'_> {
    /// Joins two cells that touch. An arrow's head stands on the wall between them.
    fn step(&mut self, from: Cell, to: Cell, has_head: bool) {
        let (first, second) = (from.min(to), from.max(to));
        let crossing = match (first.row == second.row, first.column == second.column) {
            (true, _) => self.level(first, second),
            (_, true) => self.upright(first, second),
            _ => self.slanting(first, second),
        };
        if has_head {
            let head = HEADS[to.row + 1 - from.row][to.column + 1 - from.column];
            self.add(crossing, None, 0).special = Some(head);
        }
    }

    /// This and the next two give the spot where the line crosses the wall.
    fn level(&mut self, left: Cell, right: Cell) -> Spot {
        let ((start, y), (end, _)) = (self.layout.centre(left), self.layout.centre(right));
        let wall = self.layout.corner(right).0 - 1;
        for x in (start..=end).filter(|&x| x != wall) {
            let arms = if x > start { LEFT } else { 0 } | if x < end { RIGHT } else { 0 };
            self.add((x, y), Some(if x < wall { left } else { right }), arms);
        }
        self.cross((wall, y), LEFT | RIGHT, self.walls.left_of(right), '╪')
    }

    fn upright(&mut self, upper: Cell, lower: Cell) -> Spot {
        let ((x, start), (_, end)) = (self.layout.centre(upper), self.layout.centre(lower));
        let wall = self.layout.corner(lower).1 - 1;
        for y in (start..=end).filter(|&y| y != wall) {
            let arms = if y > start { UP } else { 0 } | if y < end { DOWN } else { 0 };
            self.add((x, y), Some(if y < wall { upper } else { lower }), arms);
        }
        self.cross((x, wall), UP | DOWN, self.walls.above(lower), '╫')
    }

    fn slanting(&mut self, upper: Cell, lower: Cell) -> Spot {
        let arms = if upper.column < lower.column { FALLING } else { RISING };
        let (x, y) = self.layout.corner(Cell::new(lower.row, upper.column.max(lower.column)));
        let corner = (x - 1, y - 1);
        for cell in [upper, lower] {
            let (x, y) = self.layout.centre(cell);
            let lines = y.abs_diff(corner.1);
            let part_way = |from: u16, to: u16, line: u16| (from * (lines - line) + to * line) / lines;
            for line in 0..lines {
                self.add((part_way(x, corner.0, line), part_way(y, corner.1, line)), Some(cell), arms);
            }
        }
        self.add(corner, None, arms);
        corner
    }

    /// The wall stays in sight under the line, unless a head stands there.
    fn cross(&mut self, spot: Spot, arms: u8, wall: Wall, crossed: char) -> Spot {
        let piece = self.add(spot, None, arms);
        piece.special = piece.special.or((wall != Wall::Open).then_some(crossed));
        spot
    }

    fn add(&mut self, spot: Spot, cell: Option<Cell>, arms: u8) -> &mut Piece {
        let piece = self.pieces.entry(spot).or_insert(Piece { colour: self.colour, cell, arms: 0, special: None });
        piece.arms |= arms;
        piece
    }
}
