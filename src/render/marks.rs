//! The marks of constraints as shapes, in the look that solvers know.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use itertools::Itertools;

use super::clues::Clues;
use super::shapes::{Ink, Lattice, Lettering, Pen, Point, Shape, THINNEST_LINE};
use crate::{Cage, Cell, Colour, Digit, Mark, OutsideStyle, Sign};

// These lengths are shares of a cell's side.
const DISC: f32 = 0.72;
const ARROW_WIDTH: f32 = 0.04;
const WIDEST_ARROW: f32 = 0.11;
const DOT: f32 = 0.2;

const GREY: Ink = Ink([0xc8; 3]);
const EXTREME_GROUND: Ink = Ink([0xd8; 3]);
const ARROW_INK: Ink = Ink([0x80; 3]);
/// Shaded regions that one grey would not tell apart.
const TINTS: [Ink; 9] = [
    Ink::PALE,
    Ink([0xff, 0xd9, 0xd9]),
    Ink([0xd2, 0xe6, 0xff]),
    Ink([0xd6, 0xf2, 0xcf]),
    Ink([0xff, 0xf6, 0xbf]),
    Ink([0xe8, 0xd6, 0xff]),
    Ink([0xff, 0xe0, 0xbd]),
    Ink([0xc8, 0xf2, 0xee]),
    Ink([0xff, 0xd2, 0xf2]),
];

/// Draws marks on a grid.
pub struct MarkPainter<'a> {
    pub clues: &'a Clues,
    pub lattice: Lattice,
    pub is_on_screen: bool,
    pub symbol: &'a dyn Fn(Digit) -> char,
}

impl MarkPainter<'_> {
    /// The cells' grounds. Shaded regions are in one grey if each is in one piece and touches no other.
    pub fn shades(&self) -> Vec<Shape> {
        let marks = self.clues.marks();
        let regions =
            marks.filter_map(|mark| if let Mark::Shade(cells) = mark { Some(cells) } else { None }).collect_vec();
        let parts = |cells: Vec<Cell>| Cage::new(cells, None).parts().len();
        let are_apart = regions.iter().all(|&cells| parts(cells.clone()) == 1)
            && parts(regions.iter().copied().flatten().copied().collect()) == regions.len();
        let mut shapes = Vec::new();
        for (index, cells) in regions.into_iter().enumerate() {
            // Past the last tint, they come again in a deeper shade.
            let Ink(tint) = TINTS[if are_apart { 0 } else { index % TINTS.len() }];
            let ink = Ink(tint.map(|level| if are_apart || index < TINTS.len() { level } else { level - 0x30 }));
            shapes.extend(cells.iter().map(|&cell| self.lattice.square(cell, 1.0, ink)));
        }
        for mark in self.clues.marks() {
            match *mark {
                Mark::Tint { ref cells, colour } => {
                    let Ink(levels) = line_style(colour).1;
                    let ink = Ink(levels.map(|level| u8::MAX - (u8::MAX - level) / 2));
                    shapes.extend(cells.iter().map(|&cell| self.lattice.square(cell, 1.0, ink)));
                }
                Mark::Extreme { cell, .. } => shapes.push(self.lattice.square(cell, 1.0, EXTREME_GROUND)),
                _ => {}
            }
        }
        shapes
    }

    /// What lies under the grid's lines. Narrow lines go over wide ones, and rings hide the ends of lines.
    pub fn underlay(&self) -> Vec<Shape> {
        let drawn = self.clues.others.iter().filter(|clue| clue.is_drawn);
        let marks = drawn.flat_map(|clue| clue.marks.iter().map(|mark| (mark, pen(&clue.marks))));
        let height = |&(mark, (width, _)): &(&Mark, (f32, Ink))| match mark {
            Mark::Ring(_) | Mark::Diamond(_) => 1.0,
            Mark::Line { .. } | Mark::Arrow { .. } => -width,
            _ => -1.0,
        };
        let Lattice { pitch, .. } = self.lattice;
        let centres = |cells: &[Cell]| cells.iter().map(|&cell| self.lattice.centre(cell)).collect_vec();
        let mut shapes = Vec::new();
        for (mark, (width, ink)) in marks.sorted_by(|a, b| f32::total_cmp(&height(a), &height(b))) {
            match mark {
                Mark::Line { cells, .. } => shapes.push(Shape::stroke(centres(cells), width * pitch, ink)),
                Mark::Arrow { cells } => {
                    let width = width.min(WIDEST_ARROW);
                    shapes.extend(arrow(centres(cells), (0.18 + width) * pitch, width * pitch, ink));
                }
                Mark::Disc(cell) => shapes.push(Shape::stroke(centres(&[*cell]), DISC * pitch, GREY)),
                Mark::Square(cell) => shapes.push(self.lattice.square(*cell, DISC, GREY)),
                Mark::Ring(cells) => shapes.extend(ring(centres(cells), DISC * pitch, ARROW_WIDTH * pitch, ARROW_INK)),
                Mark::Diamond(cell) => {
                    shapes.extend(diamond(self.lattice.centre(*cell), 0.42 * pitch, ARROW_WIDTH * pitch, ARROW_INK));
                }
                _ => {}
            }
        }
        shapes
    }

    /// What lies over the grid's lines, or outside them.
    pub fn signs(&self) -> Vec<Shape> {
        let shapes = |mark: &Mark| match *mark {
            Mark::Between { cells, sign } => self.sign(cells.map(|cell| self.lattice.centre(cell)), sign),
            Mark::Corner { cell, ref digits } => self.corner(self.lattice.point_in(cell, 1.0, 1.0), digits),
            Mark::Outside { cell, step: (down, right), value, style } => {
                self.outside(cell, (right as f32, down as f32), value, style)
            }
            Mark::Extreme { cell, is_highest } => self.chevrons(cell, is_highest),
            _ => Vec::new(),
        };
        self.clues.marks().flat_map(shapes).collect()
    }

    fn sign(&self, [first, second]: [Point; 2], sign: Sign) -> Vec<Shape> {
        let Lattice { pitch, .. } = self.lattice;
        let middle = first.towards(second, pitch / 2.0);
        let disc = |share: f32, ink| Shape::stroke(vec![middle], share * pitch, ink);
        let lettering = Lettering::plain(0.22 * pitch).bold();
        let dot_share = |value: Option<u32>| value.map_or(DOT, |value| DOT + 0.1 * value.to_string().len() as f32);
        let number =
            |value: Option<u32>, ink| value.map(|value| lettering.inked(ink).centre(value.to_string(), middle));
        let fast_dot = |value, ground, ink| {
            let share = dot_share(value);
            [disc(share + 0.04, Ink::DARK), disc(share - 0.02, ground)].into_iter().chain(number(value, ink)).collect()
        };
        match sign {
            Sign::WhiteDot(value) if self.is_on_screen => fast_dot(value, Ink::FAST_WHITE, Ink::FAST_BLACK),
            Sign::BlackDot(value) if self.is_on_screen => fast_dot(value, Ink::FAST_BLACK, Ink::FAST_WHITE),
            Sign::WhiteDot(value) => {
                let dot = ring(vec![middle], dot_share(value) * pitch, 0.025 * pitch, Ink::BLACK);
                dot.into_iter().chain(number(value, Ink::BLACK)).collect()
            }
            Sign::BlackDot(value) => {
                [disc(dot_share(value), Ink::BLACK)].into_iter().chain(number(value, Ink::WHITE)).collect()
            }
            Sign::Letter(letter) => {
                vec![disc(0.34, Ink::WHITE), Lettering { size: 0.32 * pitch, ..lettering }.centre(letter, middle)]
            }
            Sign::Greater => {
                let tip = middle.towards(second, 0.08 * pitch);
                vec![disc(0.3, Ink::WHITE), arrowhead(first, tip, 0.15 * pitch, 0.04 * pitch, Ink::BLACK)]
            }
        }
    }

    fn corner(&self, centre: Point, digits: &[Digit]) -> Vec<Shape> {
        let Lattice { pitch, .. } = self.lattice;
        let mut shapes = ring(vec![centre], 0.56 * pitch, 0.025 * pitch, Ink::BLACK).to_vec();
        let rows = digits.chunks(2).collect_vec();
        for (row, digits) in rows.iter().enumerate() {
            let down = (row as f32 - (rows.len() - 1) as f32 / 2.0) * 0.19 * pitch;
            let text = digits.iter().map(|&digit| (self.symbol)(digit)).join(" ");
            shapes.push(Lettering::plain(0.2 * pitch).centre(text, centre.moved(0.0, down)));
        }
        shapes
    }

    fn chevrons(&self, cell: Cell, is_highest: bool) -> Vec<Shape> {
        let (Lattice { pitch, .. }, centre) = (self.lattice, self.lattice.centre(cell));
        let is_unmarked = |&other: &Cell| {
            self.clues.is_on_grid(other) && !self.clues.marks().contains(&Mark::Extreme { cell: other, is_highest })
        };
        let chevron = |other| {
            let beyond = self.lattice.centre(other);
            let (from, reach) = if is_highest { (centre, 0.43) } else { (beyond, 0.33) };
            arrowhead(from, centre.towards(beyond, reach * pitch), 0.1 * pitch, 0.025 * pitch, Ink::BLACK)
        };
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .map(|step| cell.stepped(step))
            .into_iter()
            .filter(is_unmarked)
            .map(chevron)
            .collect()
    }

    /// A diagonal gets an arrow from the number to the grid.
    fn outside(&self, cell: Cell, (right, down): (f32, f32), value: u32, style: OutsideStyle) -> Vec<Shape> {
        let Lattice { pitch, .. } = self.lattice;
        let before = |cells: f32| self.lattice.centre(cell).moved(-right * cells * pitch, -down * cells * pitch);
        let text = if style == OutsideStyle::Hash { format!("#{value}") } else { value.to_string() };
        let room = if matches!(style, OutsideStyle::Plain | OutsideStyle::Hash) { 1.0 } else { 0.68 };
        let lettering = Lettering::plain(pitch * (room / text.len() as f32).min(0.4));
        if right == 0.0 || down == 0.0 {
            let (centre, rim) = (before(0.95), 0.025 * pitch);
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
            let square = corners.map(|(x, y)| centre.moved(0.29 * x * pitch, 0.29 * y * pitch));
            let frame = match style {
                OutsideStyle::Plain | OutsideStyle::Hash => Vec::new(),
                OutsideStyle::Circle => ring(vec![centre], 0.64 * pitch, rim, Ink::BLACK).to_vec(),
                OutsideStyle::Square => vec![Shape::stroke(square.to_vec(), rim, Ink::BLACK)],
                OutsideStyle::Diamond => diamond(centre, 0.38 * pitch, rim, Ink::BLACK).to_vec(),
            };
            return frame.into_iter().chain([lettering.centre(text, centre)]).collect();
        }
        let mut shapes = arrow(vec![before(0.78), before(0.57)], 0.1 * pitch, 0.025 * pitch, Ink::BLACK).to_vec();
        shapes.push(lettering.centre(text, before(1.04)));
        shapes
    }
}

/// The width and ink of the line or arrow among a clue's marks.
fn pen(marks: &[Mark]) -> (f32, Ink) {
    match *marks {
        // A grey line between rings is thin, lest it pass for a thermometer.
        [Mark::Line { colour: Colour::Grey, .. }, Mark::Ring(_), ..] => (1.8 * ARROW_WIDTH, ARROW_INK),
        [Mark::Line { colour, .. }, ..] | [_, Mark::Line { colour, .. }] => line_style(colour),
        _ => (ARROW_WIDTH, ARROW_INK),
    }
}

/// Each colour has its own width too, which tells lines apart in black and white.
fn line_style(colour: Colour) -> (f32, Ink) {
    match colour {
        Colour::Grey => (0.28, GREY),
        Colour::Green => (0.23, Ink([0x86, 0xdc, 0x86])),
        Colour::Purple => (0.18, Ink([0xe0, 0x9c, 0xf0])),
        Colour::Blue => (0.13, Ink([0x6c, 0xbc, 0xf8])),
        Colour::Orange => (0.09, Ink([0xf8, 0xa8, 0x48])),
        Colour::Red => (0.11, Ink([0xf8, 0x78, 0x78])),
        Colour::Teal => (0.2, Ink([0x58, 0xd0, 0xc8])),
        Colour::Pink => (0.25, Ink([0xff, 0xc0, 0xd8])),
        Colour::Brown => (0.15, Ink([0xc8, 0xa0, 0x78])),
        Colour::Yellow => (0.31, Ink([0xf8, 0xe4, 0x70])),
        Colour::Navy => (0.06, Ink([0x60, 0x70, 0xc8])),
        Colour::Peach => (0.34, Ink([0xff, 0xcc, 0xaa])),
        Colour::Lavender => (0.21, Ink([0xc4, 0xb8, 0xf4])),
        Colour::Black => (0.03, Ink([0x40; 3])),
    }
}

/// A white circle round one point, or a pill round several, with a rim of this width.
fn ring(points: Vec<Point>, diameter: f32, rim: f32, ink: Ink) -> [Shape; 2] {
    let rim = rim.max(THINNEST_LINE);
    [Shape::stroke(points.clone(), diameter + rim, ink), Shape::stroke(points, diameter - rim, Ink::WHITE)]
}

/// A white square on its corner, which reaches so far from its centre, with a rim of this width.
fn diamond(centre: Point, reach: f32, rim: f32, ink: Ink) -> [Shape; 2] {
    // A line with flat ends that is as wide as it is long is a square.
    let square = |reach: f32, ink| {
        let (from, to) = (centre.moved(-reach / 2.0, -reach / 2.0), centre.moved(reach / 2.0, reach / 2.0));
        Shape::Line { from, to, pen: Pen { width: reach * SQRT_2, ink, dash: None } }
    };
    let rim = rim.max(THINNEST_LINE);
    [square(reach + FRAC_1_SQRT_2 * rim, ink), square(reach - FRAC_1_SQRT_2 * rim, Ink::WHITE)]
}

/// A line through two or more points, with a head of this length.
fn arrow(points: Vec<Point>, head: f32, width: f32, ink: Ink) -> [Shape; 2] {
    let tip = points[points.len() - 1];
    let from = points.iter().rev().copied().find(|&point| point != tip).unwrap_or(tip.moved(-1.0, 0.0));
    [Shape::stroke(points, width, ink), arrowhead(from, tip, head, width, ink)]
}

/// Two barbs that meet at `tip` and open towards `from`.
pub fn arrowhead(from: Point, tip: Point, length: f32, width: f32, ink: Ink) -> Shape {
    let base = tip.towards(from, length);
    let (right, down) = (0.7 * (base.y - tip.y), 0.7 * (tip.x - base.x));
    Shape::stroke(vec![base.moved(right, down), tip, base.moved(-right, -down)], width, ink)
}
