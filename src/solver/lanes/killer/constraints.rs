//! The lists of constraints that a sweep runs through.

use super::distinct_sum::{DistinctSum, Overlap};
use super::general::General;
use super::linear_sum::LinearSum;
use super::node::Cells;
use super::pair::Pair;
use crate::solver::lanes::simd::Slot;

/// How much to derive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// A few short equations, which cost little to find and to sweep.
    Quick,
    /// All that pay their way in a long search.
    Thorough,
}

/// As many as a byte can name.
pub(super) const MOST_VARIABLES: usize = 256;

/// A cell that was open at the start, or the combinations of a sum.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub(super) word: Slot,
    /// The cell that stands for it in a map of the guesses.
    pub(super) cell: Slot,
}

#[derive(Clone, Default)]
pub(super) struct Constraints {
    pub(super) size: usize,
    /// The cells and combinations before any guess.
    pub(super) root: Vec<u16>,
    /// What a guess may split, up to [`MOST_VARIABLES`].
    pub(super) variables: Vec<Variable>,
    /// Whether the grid has the usual nine blocks, whose sweep covers the rows and the columns too.
    pub(super) has_triads: bool,
    /// The other houses.
    pub(super) houses: Vec<Cells>,
    /// Cells whose digits only differ.
    pub(super) distinct: Vec<Cells>,
    pub(super) pairs: Vec<Pair>,
    pub(super) distinct_sums: Vec<DistinctSum>,
    pub(super) overlaps: Vec<Overlap>,
    pub(super) linear_sums: Vec<LinearSum>,
    pub(super) general: Vec<General>,
}

impl Constraints {
    /// About how many steps a sweep takes for the kinds of constraint that can be very many or very large.
    pub(super) fn cost(&self, lanes: usize) -> usize {
        let combination_tables: usize = self.distinct_sums.iter().map(|sum| sum.tables.len() * sum.cells.len()).sum();
        let general: usize = self.general.iter().map(|other| other.cost(lanes)).sum();
        self.pairs.len() + combination_tables + general
    }

    pub(super) fn clear(&mut self) {
        self.variables.clear();
        self.houses.clear();
        self.distinct.clear();
        self.pairs.clear();
        self.distinct_sums.clear();
        self.overlaps.clear();
        self.linear_sums.clear();
        self.general.clear();
    }
}
