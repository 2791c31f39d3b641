//! What a page is made of. Lengths are in points, from the top left corner.

/// The height of a digit or a capital, as a share of the font size.
pub const CAP_HEIGHT: f32 = 0.73;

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
}

/// A shade from 0, black, to 255, white. Nothing needs a colour printer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grey(pub u8);

impl Grey {
    pub const BLACK: Self = Self(0);
    pub const DARK: Self = Self(0x50);
    pub const MIDDLE: Self = Self(0xa0);
    pub const PALE: Self = Self(0xe4);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub width: f32,
    pub grey: Grey,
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
    pub grey: Grey,
    pub anchor: Anchor,
}

impl Lettering {
    pub const fn plain(size: f32) -> Self {
        Self { size, weight: Weight::Regular, grey: Grey::BLACK, anchor: Anchor::Start }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A filled square.
    Square { corner: Point, side: f32, grey: Grey },
    /// A line with flat ends.
    Line { from: Point, to: Point, pen: Pen },
    /// One line of text; `at` lies on its baseline.
    Text { at: Point, text: String, lettering: Lettering },
}

/// Shapes in the order in which they are painted.
#[derive(Clone, Debug)]
pub struct Page {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}
