//! The lists of constraints that a sweep runs through.

use super::digit_guide::Bilocals;
use super::distinct_sum::{DistinctSum, Overlap};
use super::general::General;
use super::linear_sum::LinearSum;
use super::locked::{Band, Intersection};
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
    /// Whether it has cages, and no primitive besides.
    pub(super) is_plain_killer: bool,
    /// The cells and combinations before any guess.
    pub(super) root: Vec<u16>,
    /// What a guess may split, up to [`MOST_VARIABLES`].
    pub(super) variables: Vec<Variable>,
    /// Whether the grid has the usual nine blocks, whose sweep covers the rows and the columns too.
    pub(super) has_triads: bool,
    /// Those of other blocks, in a long search. They too cover the rows and the columns.
    pub(super) bands: Vec<Band>,
    /// The other houses.
    pub(super) houses: Vec<Cells>,
    /// How many branches each of them has ended.
    pub(super) house_conflicts: Vec<u64>,
    pub(super) intersections: Vec<Intersection>,
    /// The word for the digit of the latest guess, if a [`DigitGuide`](super::digit_guide::DigitGuide) makes them.
    pub(super) digit_word: Option<Slot>,
    /// For that guide.
    pub(super) bilocals: Bilocals,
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
        self.pairs.len() + combination_tables + self.general_cost(lanes)
    }

    pub(super) fn general_cost(&self, lanes: usize) -> usize {
        self.general.iter().map(|other| other.cost(lanes)).sum()
    }

    /// Halves the conflicts, so that newer ones count for more.
    pub(super) fn fade(&mut self) {
        self.pairs.iter_mut().for_each(|pair| pair.conflicts /= 2);
        self.distinct_sums.iter_mut().for_each(|sum| sum.conflicts /= 2);
        self.linear_sums.iter_mut().for_each(|sum| sum.conflicts /= 2);
        self.general.iter_mut().for_each(|other| other.conflicts /= 2);
    }

    pub(super) fn clear(&mut self) {
        self.variables.clear();
        self.bands.clear();
        self.houses.clear();
        self.house_conflicts.clear();
        self.intersections.clear();
        self.digit_word = None;
        self.distinct.clear();
        self.pairs.clear();
        self.distinct_sums.clear();
        self.overlaps.clear();
        self.linear_sums.clear();
        self.general.clear();
    }
}
