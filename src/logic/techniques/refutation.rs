//! An assumption that leads straight to a contradiction.

use crate::logic::sink::{DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::trial::{Scope, refute_each};
use crate::model::DigitSet;

/// Follows only the places of the assumed digit.
pub fn nishio(state: &State, sink: &mut DeductionSink) -> Flow {
    let mut strays = vec![DigitSet::EMPTY; state.board.cells().len()];
    for digit in sink.changes().digits.iter() {
        state.screens.strays(&state.board, digit).iter().for_each(|cell| strays[cell] |= DigitSet::of(digit));
    }
    find(state, Scope::OneDigit, Technique::Nishio, &strays, sink)
}

/// Follows all singles and sums.
pub fn assumption(state: &State, sink: &mut DeductionSink) -> Flow {
    find(state, Scope::Everything, Technique::RefutedAssumption, state.board.candidate_table(), sink)
}

fn find(state: &State, scope: Scope, technique: Technique, suspects: &[DigitSet], sink: &mut DeductionSink) -> Flow {
    refute_each(state, scope, technique, suspects, sink, &|trial, conflict| {
        let proof = trial.terse_proof(conflict);
        trial.reason(&proof)
    })
}
