//! What a picture suggests about each cell and edge, before the rules of the puzzle are considered.
//!
//! Beliefs are log-odds, or costs: a cost is minus the log of a probability, so costs add.

use super::vision::network::class_costs;
use crate::model::CellIndex;
use crate::{Cell, Digit};

pub struct Evidence {
    pub size: usize,
    /// In reading order.
    pub cells: Vec<CellEvidence>,
    /// The edges between cells.
    pub edges: Vec<EdgeEvidence>,
    /// Whether the digits are as small as pencil marks.
    pub has_small_digits: bool,
    pub has_outside_clues: bool,
}

#[derive(Clone)]
pub struct CellEvidence {
    /// The costs of no digit, and of 1 to 9.
    pub digit: Vec<f32>,
    /// The log-odds that a digit here is the player's.
    pub players: f32,
    /// Absent in a puzzle without cages.
    pub sum: Option<SumEvidence>,
    /// The log-odds of a line or a shape.
    pub marked: f32,
}

#[derive(Clone)]
pub struct SumEvidence {
    /// The log-odds that the corner holds a sum.
    pub present: f32,
    /// The cost of each number below 100, if it does.
    pub value: Vec<f32>,
}

pub struct EdgeEvidence {
    /// The cell to the left or above, and the other.
    pub cells: [CellIndex; 2],
    /// For each of them, the log-odds that a cage's outline runs along this edge.
    pub outlined: [f32; 2],
    /// The log-odds of a dot or a line.
    pub marked: f32,
    /// The ink of the grid's line.
    pub weight: f32,
    /// Whether that is far more than the thin lines have.
    pub is_heavy: bool,
    /// Whether the cells differ in colour.
    pub parts_shades: bool,
}

impl Evidence {
    pub fn has_cages(&self) -> bool {
        self.cells[0].sum.is_some()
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
