//! The loop that runs the propagators until none removes a candidate.

use smallvec::SmallVec;

use super::model::{Model, Propagator, SLOTS};
use super::state::{Conflict, Failure, SearchState};
use super::{cage, houses, relabel, sum};
use crate::bits::bits;
use crate::filters::primitive::filter;
use crate::model::{DigitSet, Primitive};
use crate::solver::limits::Watch;

/// One fixpoint can take seconds where the clues are very many or very large, so it looks at the clock now and then.
const RUNS_PER_CHECK: u64 = 64;

/// Which propagators run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// Naked singles, hidden singles and the primitives.
    Singles,
    /// Also locked candidates, and matching of cells to digits within each house.
    Houses,
    /// Also matching of rows to columns for each digit.
    Digits,
}

/// Propagates to a fixpoint, the cheapest propagators first.
pub(super) fn propagate(
    state: &mut SearchState,
    model: &Model,
    strength: Strength,
    watch: &Watch,
) -> Result<(), Failure> {
    loop {
        state.eliminate_from_peers(model)?;
        while state.has_changes() {
            propagate_houses(state, model)?;
            run_propagators(state, model, watch)?;
        }
        if strength >= Strength::Houses {
            houses::lock_candidates(state, model)?;
        }
        if strength >= Strength::Houses && !state.has_changes() {
            match_houses(state, model)?;
        }
        if strength >= Strength::Digits && !state.has_changes() {
            houses::match_digits(state, model)?;
        }
        if !state.has_changes() {
            return Ok(());
        }
    }
}

fn propagate_houses(state: &mut SearchState, model: &Model) -> Result<(), Conflict> {
    while state.changed_houses != 0 {
        state.unmatched_houses |= state.changed_houses;
        for house in bits(state.changed_houses) {
            state.changed_houses &= !(1 << house);
            houses::place_hidden_singles(state, model, house)?;
            if house == relabel::HOUSE {
                relabel::keep_order(state, model)?;
            }
            state.eliminate_from_peers(model)?;
        }
    }
    Ok(())
}

fn run_propagators(state: &mut SearchState, model: &Model, watch: &Watch) -> Result<(), Failure> {
    for slot in state.changed_slots.iter() {
        state.changed_slots.remove(slot);
        for index in (slot..model.propagators.len()).step_by(SLOTS) {
            state.runs += 1;
            if state.runs.is_multiple_of(RUNS_PER_CHECK) && watch.is_over() {
                return Err(Failure::Interrupted);
            }
            let propagator = &model.propagators[index];
            match propagator {
                Propagator::Cage { cells, sets } => cage::apply(state, model, cells, sets.as_ref()),
                Propagator::Sum { parts, total } => sum::apply(state, model, parts, *total),
                Propagator::Filtered(primitive) => apply_filter(state, model, primitive),
            }
            .map_err(|_| Conflict::Propagator(index))?;
            // An exact filter has nothing to learn from its own changes, unless it shares its slot.
            if !matches!(propagator, Propagator::Sum { .. }) && model.propagators.len() <= SLOTS {
                state.changed_slots.remove(slot);
            }
            state.eliminate_from_peers(model)?;
        }
    }
    Ok(())
}

fn apply_filter(state: &mut SearchState, model: &Model, primitive: &Primitive) -> Result<(), Conflict> {
    let mut digits: SmallVec<[DigitSet; 16]> = primitive.cells.iter().map(|&cell| state.candidates()[cell]).collect();
    filter(&primitive.condition, model.size(), &mut digits).ok_or(Conflict::Grid)?;
    primitive.cells.iter().zip(digits).try_for_each(|(&cell, digits)| state.keep(model, cell, digits))
}

fn match_houses(state: &mut SearchState, model: &Model) -> Result<(), Conflict> {
    for house in bits(state.unmatched_houses) {
        state.unmatched_houses &= !(1 << house);
        houses::match_cells(state, model, house)?;
        if !state.decided.is_empty() {
            break;
        }
    }
    Ok(())
}
