//! Sums of several cells that follow from the totals of whole houses: innies, outies, split cages and differences.

use super::combinations::prune;
use super::{MaxCells, MaxHouses};
use crate::logic::sink::{DeductionSink, Flow};
use crate::logic::state::{ANY, State};

/// Sums of at most so many `cells`, all inside or all outside at most so many `houses`.
pub fn sums(state: &State, MaxCells(cells): MaxCells, MaxHouses(houses): MaxHouses, sink: &mut DeductionSink) -> Flow {
    let mut sums = state.derived_sums(cells, houses).filter(|sum| !sum.is_difference());
    sums.try_for_each(|sum| prune(state, sum, sink))
}

/// Differences between innies and outies, of at most so many `cells` together.
pub fn differences(state: &State, MaxCells(cells): MaxCells, sink: &mut DeductionSink) -> Flow {
    let mut sums = state.derived_sums(cells, ANY).filter(|sum| sum.is_difference());
    sums.try_for_each(|sum| prune(state, sum, sink))
}
