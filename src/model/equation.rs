//! Sums and differences of cells, as the totals of cages and houses imply them: innies and outies.

use super::lowered::{Combinations, Condition, Primitive};
use super::sum_table::MAX_CAGED_SIZE;
use crate::bits::BitSet;

/// A set of cells of a grid that may have cages and constraints.
pub(crate) type CagedCells = BitSet<{ MAX_CAGED_SIZE * MAX_CAGED_SIZE / 64 }>;

/// The digits in `plus`, less those in `minus`, come to `total`. No cell is in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Equation {
    pub(crate) plus: CagedCells,
    pub(crate) minus: CagedCells,
    pub(crate) total: i32,
}

impl Equation {
    /// The equation of a sum in which each cell is only added or subtracted.
    pub(crate) fn of(primitive: &Primitive) -> Option<Self> {
        let mut minus = CagedCells::EMPTY;
        let total = match &primitive.condition {
            &Condition::Combination(Combinations::WithSum(sum)) => sum as i32,
            Condition::Linear { coefficients, total } if coefficients.iter().all(|weight| weight.abs() == 1) => {
                for (&cell, _) in primitive.cells.iter().zip(coefficients).filter(|&(_, &weight)| weight < 0) {
                    minus.insert(cell);
                }
                *total
            }
            _ => return None,
        };
        Some(Self { plus: primitive.cells.iter().copied().collect::<CagedCells>() - minus, minus, total })
    }

    #[inline]
    pub(crate) fn cells(&self) -> CagedCells {
        self.plus | self.minus
    }

    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        self.cells().len()
    }

    #[inline]
    pub(crate) fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus, total: -self.total }
    }

    /// This one less the other, if that has fewer cells and none of them counts twice.
    #[inline]
    pub(crate) fn shortened_by(&self, other: &Self) -> Option<Self> {
        let doubled = (self.plus & other.minus) | (self.minus & other.plus);
        let difference = Self {
            plus: (self.plus - other.plus) | (other.minus - self.minus),
            minus: (self.minus - other.minus) | (other.plus - self.plus),
            total: self.total - other.total,
        };
        (doubled.is_empty() && difference.cell_count() < self.cell_count()).then_some(difference)
    }

    /// Whether this is the other one plus a remainder, and so says little that is new.
    pub(crate) fn includes(&self, other: &Self) -> bool {
        let covers = |other: &Self| other.plus.is_subset_of(self.plus) && other.minus.is_subset_of(self.minus);
        let has_same_terms = (self.plus, self.minus) == (other.plus, other.minus);
        !other.cells().is_empty() && !has_same_terms && (covers(other) || covers(&other.negated()))
    }
}
