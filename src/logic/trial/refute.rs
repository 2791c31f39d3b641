//! Assumes each candidate in turn, and offers to remove those that end in a conflict.

use super::proof::Ending;
use super::propagate::{Conflict, Event, Scope, Trial};
use super::quick::QuickTrial;
use crate::logic::deduction::Reason;
use crate::logic::effect::Candidate;
use crate::logic::scale::{LENGTH_BOUNDS, length_surcharge};
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::model::{CellIndex, DigitSet};

/// The `suspects` are some digits for each cell. `word` is given the trial of one that is to be explained.
pub fn refute_each(
    state: &State,
    scope: Scope,
    technique: Technique,
    suspects: &[DigitSet],
    sink: &mut DeductionSink,
    word: &dyn Fn(&mut Trial, Conflict) -> Reason,
) -> Flow {
    if DigitSet::union(suspects).is_empty() {
        return CONTINUE;
    }
    let (mut quick, mut full) = (QuickTrial::new(state, scope), None);
    // Whatever follows from an assumption that meets no conflict meets none itself.
    let mut consistent = vec![DigitSet::EMPTY; suspects.len()];
    let in_cell = |cell: CellIndex| suspects[cell].iter().map(move |digit| Candidate { cell, digit });
    let mut most = usize::MAX;
    for assumed in state.board.cells().flat_map(in_cell) {
        if consistent[assumed.cell].contains(assumed.digit) || !sink.concerns(|wanted| wanted == assumed) {
            continue;
        }
        state.board.check_time()?;
        let length = match &mut quick {
            Some(quick) => quick.refute(assumed, most, &mut consistent),
            None => full.get_or_insert_with(|| Trial::new(state, scope)).refute(assumed, &mut consistent),
        };
        let Some(length) = length.filter(|&length| length <= most) else { continue };
        sink.remove(technique, length_surcharge(length), vec![(assumed.cell, DigitSet::of(assumed.digit))], || {
            let mut trial = Trial::new(state, scope);
            // It meets no conflict only if the time has run out meanwhile, and the step is then thrown away.
            trial.assume(assumed).err().map(|conflict| word(&mut trial, conflict)).unwrap_or_default()
        })?;
        most = LENGTH_BOUNDS.into_iter().find(|&bound| !sink.wants(length_surcharge(bound + 1))).unwrap_or(usize::MAX);
    }
    CONTINUE
}

impl Trial<'_> {
    /// As [`QuickTrial::refute`], on any board.
    fn refute(&mut self, assumed: Candidate, consistent: &mut [DigitSet]) -> Option<usize> {
        let length = self.assume(assumed).err().map(|conflict| match self.scope {
            Scope::Alternating | Scope::Forcing => {
                self.options_of(conflict).map(|option| self.chain_from(option).count()).sum()
            }
            Scope::OneDigit | Scope::Everything => self.proof(0, Ending::Conflict(conflict)).events.len(),
        });
        if length.is_none() {
            for Event { candidate, .. } in self.events.iter().filter(|event| event.is_choice()) {
                consistent[candidate.cell] |= DigitSet::of(candidate.digit);
            }
        }
        self.undo_to(0);
        length
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Request;
    use crate::logic::ladder::easiest;
    use crate::logic::scale::Rating;
    use crate::logic::sink::Purpose;
    use crate::{Geometry, Limits};

    #[test]
    fn a_quick_trial_measures_the_proof_of_a_full_one() {
        let (limits, mut refuted) = (Limits::default(), 0);
        let requests = [Request::new(Geometry::CLASSIC), Request::new(Geometry::sudoku(6).unwrap()).with_jigsaw(true)];
        for (seed, request) in (0..12).zip(requests.iter().cycle()) {
            let puzzle = request.clone().with_minimal(true).generate(seed, 0, &limits).unwrap();
            let mut state = State::new(&puzzle, &puzzle.givens().clone().into(), &limits).unwrap();
            while !state.is_solved() {
                for scope in [Scope::Alternating, Scope::Forcing, Scope::Everything] {
                    let Some(mut quick) = QuickTrial::new(&state, scope) else { continue };
                    let mut full = Trial::new(&state, scope);
                    let [mut own, mut other] = [(); 2].map(|()| vec![DigitSet::EMPTY; state.board.cells().len()]);
                    let in_cell =
                        |cell| state.board.candidates(cell).iter().map(move |digit| Candidate { cell, digit });
                    for assumed in state.board.cells().flat_map(in_cell) {
                        let length = quick.refute(assumed, usize::MAX, &mut own);
                        assert_eq!(length, full.refute(assumed, &mut other), "{assumed:?} in {puzzle:?}");
                        assert_eq!(own, other);
                        refuted += usize::from(length.is_some());
                    }
                }
                let (_, found) = easiest(&state, Purpose::Grade { reached: 0 }, Rating::MAX).unwrap().unwrap();
                state.apply(found.iter().map(|deduction| &deduction.effect));
            }
        }
        assert!(refuted > 1000);
    }
}
