//! An assumption that fails in every one of the cases that it splits into. This applies wherever all else stalls.

use itertools::Itertools;

use crate::logic::board::PencilGrid;
use crate::logic::effect::Candidate;
use crate::logic::scale::cases_surcharge;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::trial::{Ending, Proof, Scope, Trial};
use crate::model::{CellIndex, DigitSet};

/// The most cases of a proof that are written out.
const MOST_CASES_TOLD: usize = 24;

/// How many assumptions a proof may make in the first round.
const FIRST_LENGTH: usize = 8;

/// How many times as many it may make in each later round.
const GROWTH: usize = 4;

/// How many assumptions are spread over the cells tried, before each cell is given more.
const EFFORT_PER_ROUND: usize = 256;

/// Grades and hints try no longer proofs than this: they would all get the top rating, and go unread.
const LONGEST_GRADED: usize = 512;

/// An explanation stops where it would need a longer proof than this.
const LONGEST_EXPLAINED: usize = 2048;

struct CaseSearch<'a> {
    board: &'a PencilGrid<'a>,
    trial: Trial<'a>,
    /// How many conflicts each cell has had a part in, plus one.
    weights: Vec<u64>,
    assumptions_left: usize,
}

/// Tries short proofs on many cells, then ever longer ones on fewer.
pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let trial = Trial::new(state, Scope::Everything);
    let mut search = CaseSearch { board, trial, weights: vec![1; board.cells().len()], assumptions_left: 0 };
    let longest = if sink.allows_long_proofs() { LONGEST_EXPLAINED } else { LONGEST_GRADED };
    let lengths = std::iter::successors(Some(FIRST_LENGTH), |length| length.checked_mul(GROWTH));
    for length in lengths.take_while(|&length| length <= longest) {
        let cells = search.open_cells().sorted_by_key(|&cell| search.branch_score(cell));
        for cell in cells.take((EFFORT_PER_ROUND / length).max(1)) {
            for digit in board.candidates(cell).iter() {
                search.assumptions_left = length;
                let weights = search.weights.clone();
                if let Some(proof) = search.refute(Candidate { cell, digit }) {
                    let surcharge = cases_surcharge(proof.ending.cases());
                    let marks = vec![(cell, DigitSet::of(digit))];
                    let is_told = !sink.is_grading() && proof.ending.cases() <= MOST_CASES_TOLD;
                    // The same search is run once more, for a proof that is fit to be read.
                    (search.weights, search.assumptions_left, search.trial.is_terse) = (weights, length, true);
                    let terse = is_told.then(|| search.refute(Candidate { cell, digit })).flatten();
                    let reason = || search.trial.reason(&terse.unwrap_or(proof));
                    let _ = sink.remove(Technique::RefutedByCases, surcharge, marks, reason);
                    return Flow::Break(());
                }
                board.check_time()?;
            }
        }
    }
    CONTINUE
}

impl CaseSearch<'_> {
    fn open_cells(&self) -> impl Iterator<Item = CellIndex> {
        (0..self.weights.len()).filter(|&cell| self.trial.options(cell).is_some())
    }

    /// Least for the cell that is best to split on: one with few candidates and many conflicts.
    fn branch_score(&self, cell: CellIndex) -> u64 {
        ((self.trial.options(cell).map_or(0, DigitSet::len).pow(2) as u64) << 32) / self.weights[cell]
    }

    /// `None` if the effort runs out, or no conflict turns up.
    fn refute(&mut self, candidate: Candidate) -> Option<Proof> {
        self.assumptions_left = self.assumptions_left.checked_sub(1)?;
        self.board.check_time().continue_value()?;
        let first = self.trial.events().len();
        let ending = match self.trial.assume(candidate) {
            Ok(()) => self.split(),
            Err(conflict) => {
                self.trial.cells_of(conflict).into_iter().for_each(|cell| self.weights[cell] += 1);
                Some(Ending::Conflict(conflict))
            }
        };
        let proof = ending.map(|ending| self.trial.proof(first, ending));
        self.trial.undo_to(first);
        proof
    }

    fn split(&mut self) -> Option<Ending> {
        let cell = self.open_cells().min_by_key(|&cell| self.branch_score(cell))?;
        let mut proofs = Vec::new();
        for digit in self.trial.options(cell)?.iter() {
            let proof = self.refute(Candidate { cell, digit })?;
            if proof.events.is_empty() {
                // It failed for reasons that have nothing to do with this cell.
                return Some(proof.ending);
            }
            proofs.push(proof);
        }
        let ending = Ending::Cases(cell, proofs);
        Some(if ending.cases() > MOST_CASES_TOLD { Ending::ManyCases(cell, ending.cases()) } else { ending })
    }
}
