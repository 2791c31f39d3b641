//! The parts of a constraint's picture.

use super::digits::{Digit, DigitSet};
use super::geometry::Cell;

/// A part of a constraint's picture. A front end must draw every kind, so a new kind is meant to break its `match`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A thick line through the centres of the cells.
    Line {
        /// In order along it.
        cells: Vec<Cell>,
        /// What tells it from other lines.
        colour: Colour,
    },
    /// A thin line from the ring around the first cell, with a head in the last.
    Arrow {
        /// In order along it.
        cells: Vec<Cell>,
    },
    /// A grey disc.
    Disc(Cell),
    /// A grey square.
    Square(Cell),
    /// A circle, or a pill around a run of cells in a row or a column.
    Ring(Vec<Cell>),
    /// A square that stands on its corner.
    Diamond(Cell),
    /// Pencil marks.
    Candidates {
        /// Where they stand.
        cell: Cell,
        /// What they allow.
        digits: DigitSet,
    },
    /// A ground that makes the cells a house.
    Shade(Vec<Cell>),
    /// A coloured ground.
    Tint {
        /// The cells that have it.
        cells: Vec<Cell>,
        /// What tells it from other tints.
        colour: Colour,
    },
    /// A grey cell with a chevron on each side that it shares with a cell not so marked. They point to the lower digit.
    Extreme {
        /// The cell.
        cell: Cell,
        /// Whether they point outwards.
        is_highest: bool,
    },
    /// A bold or dashed outline, with a label that may be empty.
    Cage {
        /// The cells inside it.
        cells: Vec<Cell>,
        /// What stands in its corner.
        label: String,
        /// Whether it is bold, and not dashed.
        is_bold: bool,
    },
    /// A sign on the side that two cells share.
    Between {
        /// The cells on either side.
        cells: [Cell; 2],
        /// What stands there.
        sign: Sign,
    },
    /// Digits in a circle on the bottom right corner of a cell.
    Corner {
        /// The cell above it and to its left.
        cell: Cell,
        /// What the circle holds.
        digits: Vec<Digit>,
    },
    /// A number outside the grid, one `step` of rows and columns before a cell.
    Outside {
        /// The first cell that it looks at.
        cell: Cell,
        /// The way that it looks.
        step: (isize, isize),
        /// The number.
        value: u32,
        /// What tells it from the numbers of other rules.
        style: OutsideStyle,
    },
}

/// What is drawn with a number outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutsideStyle {
    /// Nothing, or an arrow if it looks along a diagonal.
    Plain,
    /// A circle around it.
    Circle,
    /// A box around it.
    Square,
    /// A diamond around it.
    Diamond,
    /// A `#` before it.
    Hash,
}

/// The colour of a line or a tint, by the name that its legend gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// For lines that are told apart by a bulb or by rings.
    Grey,
    /// Green.
    Green,
    /// Purple.
    Purple,
    /// Blue.
    Blue,
    /// Orange.
    Orange,
    /// Red.
    Red,
    /// Teal.
    Teal,
    /// Pink.
    Pink,
    /// Brown.
    Brown,
    /// Yellow.
    Yellow,
    /// Navy.
    Navy,
    /// Peach.
    Peach,
    /// Lavender.
    Lavender,
    /// For lines that are told apart by their first cells, once the other colours have run out.
    Black,
}

impl Colour {
    /// The colours that can stand for a meaning, in the order in which they are handed out.
    pub(super) const TELLING: [Self; 12] = [
        Self::Orange,
        Self::Red,
        Self::Navy,
        Self::Brown,
        Self::Pink,
        Self::Yellow,
        Self::Teal,
        Self::Blue,
        Self::Purple,
        Self::Green,
        Self::Lavender,
        Self::Peach,
    ];

    /// What a legend calls it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Grey => "grey",
            Self::Green => "green",
            Self::Purple => "purple",
            Self::Blue => "blue",
            Self::Orange => "orange",
            Self::Red => "red",
            Self::Teal => "teal",
            Self::Pink => "pink",
            Self::Brown => "brown",
            Self::Yellow => "yellow",
            Self::Navy => "navy",
            Self::Peach => "peach",
            Self::Lavender => "lavender",
            Self::Black => "black",
        }
    }

    pub(super) fn article(self) -> &'static str {
        if self == Self::Orange { "an" } else { "a" }
    }
}

/// What stands on the side that two cells share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// With its value, if that is not the usual one.
    WhiteDot(Option<u32>),
    /// Likewise.
    BlackDot(Option<u32>),
    /// It opens towards the first cell.
    Greater,
    /// Such as an X or a V.
    Letter(char),
}
