//! The decisions from the root to a position, and the nogoods that they leave at a restart.
//!
//! A path says exactly which part of the tree is done. Keeping the paths at which the search restarted, and staying
//! out of what they cover, makes restarts safe for proofs and counts (after Lecoutre and others, 2007).

use super::model::Model;
use super::state::{Conflict, SearchState};
use crate::model::{CellIndex, DigitSet};

/// The claim that a cell holds one of some digits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub(super) cell: CellIndex,
    pub(super) digits: DigitSet,
}

impl Guess {
    pub(super) fn opposite(self) -> Self {
        Self { digits: DigitSet(!self.digits.0), ..self }
    }

    #[inline]
    pub(super) fn apply(self, state: &mut SearchState, model: &Model) -> Result<(), Conflict> {
        state.keep(model, self.cell, self.digits)
    }

    /// Whether the claim is true, if the candidates decide that.
    #[inline]
    fn truth(self, state: &SearchState) -> Option<bool> {
        let candidates = state.candidates()[self.cell];
        if candidates.is_subset_of(self.digits) {
            Some(true)
        } else {
            (!candidates.intersects(self.digits)).then_some(false)
        }
    }
}

/// One branching on a path.
#[derive(Clone, Copy, Debug)]
pub(super) enum Decision {
    /// The search is inside the guess, and its opposite comes next.
    Trying(Guess),
    /// The search is inside the guess, and its opposite is another thread's job.
    Assigned(Guess),
    /// The guess is searched, and the search is inside its opposite.
    Finished(Guess),
}

impl Decision {
    /// What holds below this decision.
    pub(super) fn taken(self) -> Guess {
        match self {
            Self::Trying(guess) | Self::Assigned(guess) => guess,
            Self::Finished(guess) => guess.opposite(),
        }
    }
}

pub(super) type DecisionPath = Vec<Decision>;

/// Gives away the largest branch that is still to come, as the path to it.
pub(super) fn split_off(path: &mut DecisionPath) -> Option<DecisionPath> {
    let depth = path.iter().position(|decision| matches!(decision, Decision::Trying(_)))?;
    let guess = path[depth].taken();
    path[depth] = Decision::Assigned(guess);
    Some(path[..depth].iter().copied().chain([Decision::Assigned(guess.opposite())]).collect())
}

/// Keeps a position out of what a path has searched. Gives whether the path can still matter below this position.
pub(super) fn exclude(path: &[Decision], state: &mut SearchState, model: &Model) -> Result<bool, Conflict> {
    let mut undecided: Option<Guess> = None;
    for &decision in path {
        match (decision, undecided) {
            (Decision::Finished(guess), None) => guess.opposite().apply(state, model)?,
            (Decision::Finished(guess), Some(condition)) => {
                if guess.truth(state) == Some(true) {
                    return condition.opposite().apply(state, model).map(|()| false);
                }
            }
            (Decision::Trying(guess) | Decision::Assigned(guess), _) => match guess.truth(state) {
                Some(true) => {}
                Some(false) => break,
                None if undecided.is_some() => return Ok(true),
                None => undecided = Some(guess),
            },
        }
    }
    Ok(undecided.is_some())
}
