//! What a page is made of. Lengths are in points, from the top left corner.

use crate::Cell;

/// The height of a digit or a capital, as a share of the font size.
pub const CAP_HEIGHT: f32 = 0.73;
/// The smallest type and the thinnest line that printers of books accept.
pub const SMALLEST_TYPE: f32 = 7.0;
pub const THINNEST_LINE: f32 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn moved(self, right: f32, down: f32) -> Self {
        Self::new(self.x + right, self.y + down)
    }

    /// The point this far along the way to another.
    pub fn towards(self, other: Self, distance: f32) -> Self {
        let (right, down) = (other.x - self.x, other.y - self.y);
        let share = distance / right.hypot(down);
        self.moved(share * right, share * down)
    }
}

/// The part of a page that something may fill.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub corner: Point,
    pub width: f32,
    pub height: f32,
}

/// Where a grid's cells lie on a page.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub corner: Point,
    /// The side of one cell.
    pub pitch: f32,
}

impl Lattice {
    /// The point that lies so many cells right of and below the grid's top left corner.
    pub fn point(self, (x, y): (f32, f32)) -> Point {
        self.corner.moved(x * self.pitch, y * self.pitch)
    }

    pub fn point_in(self, cell: Cell, right: f32, down: f32) -> Point {
        self.point((cell.column as f32 + right, cell.row as f32 + down))
    }

    pub fn centre(self, cell: Cell) -> Point {
        self.point_in(cell, 0.5, 0.5)
    }

    /// The width of a line that has this share of a cell's side, or else is as thin as can be printed.
    pub fn line_width(self, share: f32) -> f32 {
        (share * self.pitch).max(THINNEST_LINE)
    }

    /// A square in the middle of a cell, with this share of its side.
    pub fn square(self, cell: Cell, share: f32, ink: Ink) -> Shape {
        let margin = (1.0 - share) / 2.0;
        Shape::Square { corner: self.point_in(cell, margin, margin), side: share * self.pitch, ink }
    }
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub [u8; 3]);

impl Ink {
    pub const BLACK: Self = Self([0; 3]);
    pub const DARK: Self = Self([0x50; 3]);
    pub const MIDDLE: Self = Self([0xa0; 3]);
    pub const PALE: Self = Self([0xe4; 3]);
    pub const WHITE: Self = Self([0xff; 3]);
    /// A dark theme leaves these two alone, for the dots whose colour is their meaning.
    pub const FAST_BLACK: Self = Self([0x01; 3]);
    pub const FAST_WHITE: Self = Self([0xfe; 3]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub width: f32,
    pub ink: Ink,
    /// The length of each dash and of each gap; `None` for a solid line.
    pub dash: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

/// Which part of a text lies at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lettering {
    pub size: f32,
    pub weight: Weight,
    pub ink: Ink,
    pub anchor: Anchor,
}

impl Lettering {
    pub const fn plain(size: f32) -> Self {
        Self { size, weight: Weight::Regular, ink: Ink::BLACK, anchor: Anchor::Start }
    }

    pub const fn bold(self) -> Self {
        Self { weight: Weight::Bold, ..self }
    }

    pub const fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// A text with `at` on its baseline.
    pub fn set(self, text: impl Into<String>, at: Point) -> Shape {
        Shape::Text { at, text: text.into(), lettering: self }
    }

    /// A text with `centre` in its middle.
    pub fn centre(self, text: impl Into<String>, centre: Point) -> Shape {
        self.anchored(Anchor::Middle).set(text, centre.moved(0.0, CAP_HEIGHT * self.size / 2.0))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A filled square.
    Square { corner: Point, side: f32, ink: Ink },
    /// A line with flat ends.
    Line { from: Point, to: Point, pen: Pen },
    /// A line with round ends and bends.
    Stroke { points: Vec<Point>, width: f32, ink: Ink },
    /// One line of text; `at` lies on its baseline.
    Text { at: Point, text: String, lettering: Lettering },
}

impl Shape {
    /// One point makes a disc. It is given a hair's length, since not every viewer draws a stroke of none.
    pub fn stroke(mut points: Vec<Point>, width: f32, ink: Ink) -> Self {
        if let [centre] = points[..] {
            points.push(centre.moved(0.02, 0.0));
        }
        Self::Stroke { points, width: width.max(THINNEST_LINE), ink }
    }

    /// Whether it is text that a printer would find too small.
    pub fn is_small_type(&self) -> bool {
        matches!(self, Self::Text { lettering, .. } if lettering.size < SMALLEST_TYPE)
    }

    /// Whether two shapes differ only in their outline or their words.
    pub fn is_painted_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Square { ink, .. }, Self::Square { ink: other, .. }) => ink == other,
            (Self::Line { pen, .. }, Self::Line { pen: other, .. }) => (pen.width, pen.ink) == (other.width, other.ink),
            (Self::Text { lettering, .. }, Self::Text { lettering: other, .. }) => lettering == other,
            _ => false,
        }
    }
}

/// Shapes in the order in which they are painted.
#[derive(Clone, Debug)]
pub struct Page {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}
