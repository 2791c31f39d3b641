//! Exact filtering of different digits that may have to form one of some combinations.

use smallvec::SmallVec;

use super::model::Model;
use super::state::{Conflict, SearchState, is_open};
use crate::filters::{cage, matching};
use crate::model::{CagedCells, CellIndex, Combinations, DigitSet, MAX_CAGED_SIZE};

/// Keeps the candidates that some way of filling the cage uses, and eliminates the digits that every way uses from the
/// cells that see all their places.
pub(super) fn apply(
    state: &mut SearchState,
    model: &Model,
    cells: &[CellIndex],
    sets: Option<&Combinations>,
) -> Result<(), Conflict> {
    let (mut open, mut candidates, mut count) = ([0; MAX_CAGED_SIZE], [DigitSet::EMPTY; MAX_CAGED_SIZE], 0);
    let (mut placed, mut placed_total) = (DigitSet::EMPTY, 0);
    for &cell in cells {
        let digits = state.candidates()[cell];
        if is_open(digits) {
            (open[count], candidates[count]) = (cell, digits);
            count += 1;
        } else if placed.intersects(digits) {
            return Err(Conflict::Cell(cell));
        } else {
            placed |= digits;
            placed_total += i32::from(digits.lowest());
        }
    }
    let (open, candidates) = (&open[..count], &mut candidates[..count]);
    candidates.iter_mut().for_each(|digits| *digits -= placed);
    let required = match sets {
        Some(&Combinations::WithSum(total)) => cage::filter(model.size(), candidates, total as i32 - placed_total),
        Some(Combinations::Listed(sets)) => {
            let rests = sets.iter().filter(|&&set| placed.is_subset_of(set)).map(|&set| set - placed);
            let rests: SmallVec<[DigitSet; 16]> = rests.collect();
            cage::filter_among(&rests, candidates).filter(|_| !rests.is_empty())
        }
        None => matching::filter(candidates).map(|()| DigitSet::EMPTY),
    };
    let required = required.ok_or(Conflict::Grid)?;
    open.iter().zip(&*candidates).try_for_each(|(&cell, &digits)| state.keep(model, cell, digits))?;
    for digit in required.iter() {
        let places = open.iter().zip(&*candidates).filter(|(_, digits)| digits.contains(digit));
        let common_peers = places.fold(CagedCells::FULL, |all, (&cell, _)| all & model.peers[cell]);
        common_peers.iter().try_for_each(|cell| state.eliminate(model, cell, DigitSet::of(digit)))?;
    }
    Ok(())
}
