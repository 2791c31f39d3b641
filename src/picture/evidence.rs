//! What a picture suggests about each cell and edge, before the rules of the puzzle are considered.
//!
//! Beliefs are log-odds, or costs: a cost is minus the log of a probability, so costs add.

use super::detail::Detail;
use super::vision::network::class_costs;
use super::vision::point::Frame;
use crate::model::CellIndex;
use crate::{Cell, Digit, DigitSet, Operator};

/// The log-odds of what the user has confirmed.
const CONFIRMED: f32 = 50.0;

pub struct Evidence {
    pub size: usize,
    /// In reading order.
    pub cells: Vec<CellEvidence>,
    /// The edges between cells.
    pub edges: Vec<EdgeEvidence>,
    /// Absent if there are no cages.
    pub cages: Option<CageStyle>,
    /// Whether the digits are as small as pencil marks.
    pub has_small_digits: bool,
    /// Whether a 0 stands for the highest digit.
    pub has_zero: bool,
    pub has_outside_clues: bool,
    /// The side of a cell, and the width of the edge of a stroke of ink, in pixels.
    pub cell_side: f32,
    pub blur: f32,
}

/// How the cages are drawn.
#[derive(Clone, Copy)]
pub struct CageStyle {
    /// Whether the labels stand on the right, and at the bottom.
    pub corner: [bool; 2],
    pub has_operators: bool,
    /// Whether heavy lines show the cages, and so no blocks.
    pub has_heavy_walls: bool,
}

#[derive(Clone)]
pub struct CellEvidence {
    /// Where it is, in shares of the picture's width and height.
    pub frame: Frame,
    /// The costs of no digit, and of each digit from 1. There are nine of those at least.
    pub digit: Vec<f32>,
    /// The log-odds that a digit here is handwritten, and that it is the player's in any way.
    pub handwritten: f32,
    pub players: f32,
    /// Absent in a puzzle without cages.
    pub label: Option<LabelEvidence>,
    pub notes: Notes,
    /// The log-odds of a line or a shape.
    pub marked: f32,
}

/// A cage's sum, or its number and operator.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label {
    pub value: u32,
    pub operator: Option<Operator>,
}

#[derive(Clone)]
pub struct LabelEvidence {
    /// The log-odds that the corner holds a label.
    pub present: f32,
    /// What it may say if it does, each with its cost. The cheapest is first, and there is at least one.
    pub readings: Vec<(Label, f32)>,
}

/// A cell's pencil marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notes {
    None,
    Illegible,
    /// The digits that are marked, and those that surely are not.
    Legible {
        digits: DigitSet,
        absent: DigitSet,
    },
}

pub struct EdgeEvidence {
    /// The cell to the left or above, and the other.
    pub cells: [CellIndex; 2],
    /// For each of them, the log-odds that a cage's outline runs along this edge.
    pub outlined: [f32; 2],
    /// The log-odds of a dot or a line.
    pub marked: f32,
    /// The ink of the grid's line, and the log-odds that it is one of the heavy ones.
    pub weight: f32,
    pub heavy: f32,
    /// The ink of a line that is light where the grid's are dark, or the reverse.
    pub contrary_weight: f32,
    /// How much the cells differ in colour, and whether that is more than uneven light explains.
    pub shade_step: f32,
    pub parts_shades: bool,
}

impl Evidence {
    /// Puts a detail beyond doubt. One that does not fit the grid changes nothing.
    pub fn confirm(&mut self, detail: Detail) {
        let size = self.size;
        let index = |cell: Cell| (cell.row < size && cell.column < size).then(|| cell.row * size + cell.column);
        let odds = |is_so: bool| if is_so { CONFIRMED } else { -CONFIRMED };
        match detail {
            Detail::Given { cell, digit } | Detail::Entry { cell, digit } => {
                let Some(index) = index(cell).filter(|_| usize::from(digit.unwrap_or(0)) <= size) else { return };
                let (seen, is_given) = (&mut self.cells[index], matches!(detail, Detail::Given { .. }));
                if is_given && digit.is_none() {
                    seen.players = CONFIRMED;
                } else {
                    seen.digit.fill(CONFIRMED);
                    seen.digit[usize::from(digit.unwrap_or(0))] = 0.0;
                    (seen.players, seen.handwritten) = (odds(!is_given), -CONFIRMED);
                }
            }
            Detail::Label { cell, value, operator } => {
                let Some(seen) = index(cell).and_then(|index| self.cells[index].label.as_mut()) else { return };
                seen.present = odds(value.is_some_and(|value| value > 0));
                if let Some(value) = value {
                    seen.readings = vec![(Label { value, operator }, 0.0)];
                }
            }
            Detail::Wall { cells, is_wall } => {
                for edge in self.edges.iter_mut().filter(|edge| edge.cells.map(Some) == cells.map(index)) {
                    edge.outlined = [odds(is_wall); 2];
                }
            }
        }
    }

    pub fn has_operators(&self) -> bool {
        self.cages.is_some_and(|cages| cages.has_operators)
    }

    /// Whether printed digits are too large for the grid, which is then part of a larger one.
    pub fn has_digits_beyond_size(&self) -> bool {
        let is_beyond =
            |cell: &&CellEvidence| cell.players < 0.0 && cell.digit[self.size + 1..].iter().any(|&cost| cost < 0.05);
        self.cells.iter().filter(is_beyond).count() >= 2
    }

    pub fn cell(&self, index: CellIndex) -> Cell {
        Cell::new(index / self.size, index % self.size)
    }
}

impl CellEvidence {
    /// The costs of no given, and of each digit as a given.
    pub fn given_costs(&self) -> Vec<f32> {
        let owner = class_costs(&[0.0, self.players]);
        let none = -((-self.digit[0]).exp() + self.inked() * (-owner[1]).exp()).ln();
        let mut costs: Vec<f32> = self.digit.iter().map(|cost| cost + owner[0]).collect();
        costs[0] = none;
        costs
    }

    /// The probability of a digit, whoever wrote it.
    pub fn inked(&self) -> f32 {
        1.0 - (-self.digit[0]).exp()
    }

    /// The likeliest digit, whoever wrote it, or 0.
    pub fn likeliest(&self) -> Digit {
        cheapest(&self.digit) as Digit
    }
}

impl EdgeEvidence {
    /// The log-odds that the cells are not in one cage.
    pub fn wall(&self) -> f32 {
        self.outlined[0].max(self.outlined[1])
    }
}

/// The index of the least cost.
pub fn cheapest(costs: &[f32]) -> usize {
    (0..costs.len()).fold(0, |best, index| if costs[index] < costs[best] { index } else { best })
}

/// Joins pairs of cells in turn, as Kruskal's algorithm does, unless that would join the two to be kept `apart`.
///
/// It gives the first cell of each cell's region.
pub fn join(count: usize, pairs: &[[CellIndex; 2]], apart: Option<[CellIndex; 2]>) -> Vec<CellIndex> {
    let mut regions: Vec<CellIndex> = (0..count).collect();
    for &pair in pairs {
        let ends = |[one, other]: [CellIndex; 2]| (regions[one].min(regions[other]), regions[one].max(regions[other]));
        let (first, second) = ends(pair);
        if apart.map(ends) != Some((first, second)) {
            regions.iter_mut().filter(|region| **region == second).for_each(|region| *region = first);
        }
    }
    regions
}
