//! Sums of several cells that follow from the totals of whole houses: innies, outies, split cages and differences.

use super::combinations::prune;
use super::{MaxCells, MaxHouses};
use crate::logic::finds::{Finds, Flow};
use crate::logic::position::Position;

/// Sums of at most so many `cells`, all inside or all outside at most so many `houses`.
pub(in crate::logic) fn sums(
    position: &Position,
    MaxCells(cells): MaxCells,
    MaxHouses(houses): MaxHouses,
    finds: &mut Finds,
) -> Flow {
    let sums = position.derived_sums().iter().filter(|sum| !sum.is_difference() && sum.cells.len() <= cells);
    sums.filter(|sum| sum.house_count(position) <= houses).try_for_each(|sum| prune(position, sum, finds))
}

/// Differences between innies and outies, of at most so many `cells` together.
pub(in crate::logic) fn differences(position: &Position, MaxCells(cells): MaxCells, finds: &mut Finds) -> Flow {
    let mut sums = position.derived_sums().iter().filter(|sum| sum.is_difference() && sum.cells.len() <= cells);
    sums.try_for_each(|sum| prune(position, sum, finds))
}
