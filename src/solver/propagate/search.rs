//! Depth-first search of one branch of the tree.

use std::ops::ControlFlow;

use super::branch::Brancher;
use super::fixpoint::{self, Strength};
use super::model::Model;
use super::path::{self, Decision, DecisionPath, Guess};
use super::state::{Conflict, Failure, SearchState};
use crate::model::DigitSet;
use crate::solver::limits::Watch;
use crate::solver::outcome::End;

/// Why a round ends before its tree does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The next round should start again from the root.
    Restart,
    /// The whole search is over.
    End(End),
}

/// What a searcher asks before each guess, and hands its solutions to.
pub(super) trait SearchControl {
    /// Allows one more guess. It may give away part of the path's remaining work.
    fn guess(&mut self, path: &mut DecisionPath) -> ControlFlow<Halt>;

    /// Tells when the time is up.
    fn watch(&self) -> &Watch<'_>;

    /// Takes a solution: one candidate for each cell.
    fn solution(&mut self, cells: &[DigitSet]) -> ControlFlow<Halt>;
}

/// The search from one restart to the next.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) root: &'a [DigitSet],
    /// The paths at which earlier rounds ended.
    pub(super) searched: &'a [DecisionPath],
    pub(super) strength: Strength,
    /// How many conflicts with no solution between them end the round.
    pub(super) conflict_limit: u64,
}

/// One thread's search. The alignment keeps the searchers of two threads out of one cache line.
#[repr(align(128))]
pub(super) struct Searcher {
    pub(super) state: SearchState,
    brancher: Brancher,
    path: DecisionPath,
    /// The candidates before each guess that is being tried, end to end.
    saved_candidates: Vec<DigitSet>,
    /// `relevant` before each guess that is being tried.
    saved_relevant: Vec<usize>,
    /// Indices of searched paths. The first `relevant` of them can still matter below this position.
    searched: Vec<usize>,
    relevant: usize,
    conflicts_since_solution: u64,
    /// Where this round's jobs ended.
    ended: Vec<DecisionPath>,
}

impl Searcher {
    pub(super) fn new(model: &Model, seed: u64) -> Self {
        let mut state = SearchState::default();
        state.effort.resize(model.geometry.cell_count(), 0);
        Self {
            state,
            brancher: Brancher::new(model, seed),
            path: DecisionPath::new(),
            saved_candidates: Vec::new(),
            saved_relevant: Vec::new(),
            searched: Vec::new(),
            relevant: 0,
            conflicts_since_solution: 0,
            ended: Vec::new(),
        }
    }

    /// Searches everything below the end of `job`.
    pub(super) fn run(
        &mut self,
        round: &Round,
        job: DecisionPath,
        control: &mut impl SearchControl,
    ) -> ControlFlow<Halt> {
        self.state.restore(round.root);
        self.saved_candidates.clear();
        self.saved_relevant.clear();
        self.searched.clear();
        self.searched.extend(0..round.searched.len());
        self.relevant = round.searched.len();
        self.path = job;
        let flow = self.explore(round, control);
        if let Some(last) = self.path.iter().rposition(|decision| matches!(decision, Decision::Finished(_))) {
            self.ended.push(self.path[..=last].to_vec());
        }
        flow
    }

    pub(super) fn has_reached(&self, conflict_limit: u64) -> bool {
        self.conflicts_since_solution >= conflict_limit
    }

    /// Closes the round, and gives the paths that cover what this searcher did in it.
    pub(super) fn end_round(&mut self) -> Vec<DecisionPath> {
        self.conflicts_since_solution = 0;
        self.brancher.restart();
        std::mem::take(&mut self.ended)
    }

    fn explore(&mut self, round: &Round, control: &mut impl SearchControl) -> ControlFlow<Halt> {
        let start = self.path.iter().try_for_each(|decision| decision.taken().apply(&mut self.state, round.model));
        let mut position = start.map_err(Failure::from).and_then(|()| self.propagate(round, control.watch()));
        loop {
            let next = match position.map(|()| self.brancher.choose(round.model, self.state.candidates())) {
                Ok(Some(guess)) => {
                    if self.has_reached(round.conflict_limit) {
                        return ControlFlow::Break(Halt::Restart);
                    }
                    control.guess(&mut self.path)?;
                    Some(self.descend(guess))
                }
                Ok(None) => {
                    self.conflicts_since_solution = 0;
                    control.solution(self.state.candidates())?;
                    self.backtrack()
                }
                Err(Failure::Interrupted) => return ControlFlow::Break(Halt::End(End::Interrupted)),
                Err(Failure::Conflict(conflict)) => {
                    self.conflicts_since_solution += 1;
                    let guessed = self.path.last().map(|decision| decision.taken().cell);
                    self.brancher.bump(round.model, self.state.candidates(), guessed, conflict);
                    self.backtrack()
                }
            };
            let Some(guess) = next else { return ControlFlow::Continue(()) };
            // One position of a large killer can take a millisecond, so each looks at the clock.
            if control.watch().is_over() {
                return ControlFlow::Break(Halt::End(End::Interrupted));
            }
            let guessed = guess.apply(&mut self.state, round.model).map_err(Failure::from);
            position = guessed.and_then(|()| self.propagate(round, control.watch()));
        }
    }

    fn descend(&mut self, guess: Guess) -> Guess {
        self.saved_candidates.extend_from_slice(self.state.candidates());
        self.saved_relevant.push(self.relevant);
        self.path.push(Decision::Trying(guess));
        guess
    }

    /// Returns to the latest guess whose opposite is still to come, and gives that. `None` once the job is done.
    fn backtrack(&mut self) -> Option<Guess> {
        loop {
            match self.path.pop()? {
                Decision::Finished(_) => {}
                Decision::Assigned(guess) => {
                    self.path.push(Decision::Finished(guess));
                    return None;
                }
                Decision::Trying(guess) => {
                    let start = self.saved_candidates.len() - self.state.candidates().len();
                    self.state.restore(&self.saved_candidates[start..]);
                    self.saved_candidates.truncate(start);
                    self.relevant = self.saved_relevant.pop()?;
                    self.path.push(Decision::Finished(guess));
                    return Some(guess.opposite());
                }
            }
        }
    }

    fn propagate(&mut self, round: &Round, watch: &Watch) -> Result<(), Failure> {
        loop {
            fixpoint::propagate(&mut self.state, round.model, round.strength, watch)?;
            for place in (0..self.relevant).rev() {
                let searched = &round.searched[self.searched[place]];
                if !path::exclude(searched, &mut self.state, round.model).map_err(|_| Conflict::Grid)? {
                    self.relevant -= 1;
                    self.searched.swap(place, self.relevant);
                }
            }
            if !self.state.has_changes() {
                return Ok(());
            }
        }
    }
}
