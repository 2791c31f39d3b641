//! The things in a picture that can be misread, and asked about.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::vision::point::Frame;
use crate::{Cell, Digit, Operator};

/// What one spot of a picture shows. It displays in words, without its place: `the sum 15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Detail {
    /// The printed digit of a cell.
    Given {
        /// Which cell.
        cell: Cell,
        /// None if it has no given.
        digit: Option<Digit>,
    },
    /// The digit that the player has entered in a cell.
    Entry {
        /// Which cell.
        cell: Cell,
        /// None if it is open.
        digit: Option<Digit>,
    },
    /// The small print in a cell's corner: a cage's sum, or a KenKen's number and operator.
    Label {
        /// Which cell.
        cell: Cell,
        /// None if it has no label.
        value: Option<u32>,
        /// None for a sum.
        operator: Option<Operator>,
    },
    /// The edge between two cells.
    Wall {
        /// The cell to the left or above, and the other.
        cells: [Cell; 2],
        /// Whether a cage ends there.
        is_wall: bool,
    },
}

impl Detail {
    /// Its cell, or the two cells of its edge.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Given { cell, .. } | Self::Entry { cell, .. } | Self::Label { cell, .. } => {
                std::slice::from_ref(cell)
            }
            Self::Wall { cells, .. } => cells,
        }
    }

    /// Where it is, as `r5c8`, or as `r5c8/r5c9` for an edge.
    pub fn place(self) -> String {
        self.cells().iter().join("/")
    }
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Given { digit: None, .. } => write!(f, "no given"),
            Self::Given { digit: Some(digit), .. } => write!(f, "the given {digit}"),
            Self::Entry { digit: None, .. } => write!(f, "an open cell"),
            Self::Entry { digit: Some(digit), .. } => write!(f, "the player's {digit}"),
            Self::Label { value: None, .. } => write!(f, "no sum"),
            Self::Label { value: Some(sum), operator: None, .. } => write!(f, "the sum {sum}"),
            Self::Label { value: Some(value), operator: Some(operator), .. } => write!(f, "the clue {value}{operator}"),
            Self::Wall { is_wall: false, .. } => write!(f, "no wall"),
            Self::Wall { is_wall: true, .. } => write!(f, "a wall"),
        }
    }
}

/// A spot whose reading was corrected, or is not sure.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Doubt {
    /// What it is taken to show.
    pub read: Detail,
    /// What else it may show, likeliest first. There is at least one.
    pub alternatives: Vec<Detail>,
    /// Where it is, as shares of the upright picture's width and height, clockwise from the spot's top left corner.
    pub corners: [[f32; 2]; 4],
}

impl Doubt {
    pub(super) fn new(read: Detail, alternatives: Vec<Detail>, frame: Frame) -> Self {
        Self { read, alternatives, corners: corners(frame) }
    }
}

pub(super) fn corners(frame: Frame) -> [[f32; 2]; 4] {
    [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| frame.at(x, y)).map(|corner| [corner.x, corner.y])
}

/// The first few places, for a message.
pub(super) fn listed(places: &[impl fmt::Display]) -> String {
    const MAX_LISTED: usize = 12;
    let first = places.iter().take(MAX_LISTED).join(" ");
    match places.len().saturating_sub(MAX_LISTED) {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
