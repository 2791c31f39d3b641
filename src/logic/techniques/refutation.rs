//! An assumption that leads straight to a contradiction.

use crate::logic::scale::length_surcharge;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::trial::{Ending, Scope, Trial};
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
    Trial::new(state, scope).each_refuted(suspects, sink, |trial, assumed, conflict, sink| {
        let proof = trial.proof(0, Ending::Conflict(conflict));
        let surcharge = length_surcharge(proof.events.len());
        if !sink.wants(surcharge) {
            return CONTINUE;
        }
        sink.remove(technique, surcharge, vec![(assumed.cell, DigitSet::of(assumed.digit))], || {
            let proof = trial.terse_proof(conflict);
            trial.reason(&proof)
        })
    })
}
