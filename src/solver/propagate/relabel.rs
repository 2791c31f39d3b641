//! Counting up to relabelling.
//!
//! Where no clue cares which digit is which, digits that are not given can trade places in any solution. So a count visits only the
//! solutions that have them in rising order in one house, and takes each for all its arrangements.

use super::model::Model;
use super::state::{Conflict, SearchState};
use crate::model::{Constraint, DigitSet, HouseIndex, Puzzle, Survives};

/// The house that is kept in order: the first row.
pub(super) const HOUSE: HouseIndex = 0;

/// With this few, a count needs years to outgrow 64 bits.
const MOST_DIGITS: usize = 8;

/// Digits that no clue tells apart.
pub(super) fn interchangeable(puzzle: &Puzzle) -> DigitSet {
    let is_indifferent =
        |own: &Constraint| own.digits().is_empty() && own.rule.signature().survives == Survives::Relabelling;
    if puzzle.cages().iter().any(|cage| cage.sum().is_some()) || !puzzle.constraints().iter().all(is_indifferent) {
        return DigitSet::EMPTY;
    }
    let given: DigitSet = puzzle.givens().filled().map(|(_, digit)| digit).collect();
    (puzzle.geometry().digits() - given).iter().take(MOST_DIGITS).collect()
}

/// In how many orders the digits can stand.
pub(super) fn arrangements(digits: DigitSet) -> u64 {
    (1..=digits.len() as u64).product()
}

/// Eliminates each ordered digit from the cells up to the first place of the one before it.
pub(super) fn keep_order(state: &mut SearchState, model: &Model) -> Result<(), Conflict> {
    let mut later = model.ordered;
    for &cell in &model.layout.houses[HOUSE] {
        if later.is_empty() {
            break;
        }
        let next = DigitSet::of(later.lowest());
        state.eliminate(model, cell, later - next)?;
        if state.candidates()[cell].intersects(next) {
            later -= next;
        }
    }
    Ok(())
}
