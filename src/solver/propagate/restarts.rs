//! The whole search: propagation at the root, then rounds with a restart between them.

use std::ops::ControlFlow;

use super::fixpoint::{Strength, propagate};
use super::model::Model;
use super::path::{self, DecisionPath};
use super::search::{Halt, Round, SearchControl, Searcher};
use super::sink::SolutionSink;
use super::state::{Failure, SearchState};
use super::{derive, linear, parallel};
use crate::model::{DigitSet, Puzzle};
use crate::solver::limits::Watch;
use crate::solver::outcome::End;

/// Rounds grow longer, so that the cost of restarting fades.
const LIMIT_GROWTH_PERCENT: u64 = 15;

/// Settings that change the speed of a search and never its solutions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub(super) derives_sums: bool,
    /// How many conflicts end the first round.
    pub(super) first_conflict_limit: u64,
    /// How many guesses show that a puzzle is worth more threads.
    pub(super) sequential_guesses: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { derives_sums: true, first_conflict_limit: 40, sequential_guesses: 2000 }
    }
}

/// A puzzle's search between two rounds.
pub(super) struct RestartSearch<'a> {
    pub(super) model: Model<'a>,
    pub(super) root: &'a mut SearchState,
    tuning: Tuning,
    searched: Vec<DecisionPath>,
    searchers: Vec<Searcher>,
}

impl<'a> RestartSearch<'a> {
    /// Propagates as far as it can without a guess. Only solutions with the `ordered` digits in order will be found.
    pub(super) fn prepare(
        puzzle: &'a Puzzle,
        ordered: DigitSet,
        root: &'a mut SearchState,
        tuning: Tuning,
        watch: &Watch,
    ) -> Result<Self, Failure> {
        root.effort = vec![0; puzzle.geometry().cell_count()];
        let lowered = puzzle.lower();
        let candidates = lowered.candidates.clone();
        let model = Model::new(puzzle, lowered, ordered);
        root.reset(&model, &candidates)?;
        propagate(root, &model, Strength::Singles, watch)?;
        let mut search = Self { model, root, tuning, searched: Vec::new(), searchers: Vec::new() };
        search.propagate_root(watch)?;
        Ok(search)
    }

    /// Runs every propagator at the root. Sums are derived again while they decide cells, since they then get shorter.
    fn propagate_root(&mut self, watch: &Watch) -> Result<(), Failure> {
        let has_sums = !self.model.sums.is_empty();
        let mut open = self.root.open_count();
        while open > 0 && !watch.is_over() {
            if has_sums && self.tuning.derives_sums {
                self.model.set_derived(derive::sums(&self.model, self.root.candidates(), watch));
            }
            self.root.schedule_all(&self.model);
            propagate(self.root, &self.model, Strength::Digits, watch)?;
            let before = std::mem::replace(&mut open, self.root.open_count());
            if !has_sums {
                break;
            } else if open == before {
                return linear::check(&self.model, self.root.candidates(), watch);
            }
        }
        Ok(())
    }

    /// Searches until the tree is done, the sink has enough or a limit is reached.
    pub(super) fn run(mut self, watch: &mut Watch, mut sink: SolutionSink) -> End {
        let mut conflict_limit = self.tuning.first_conflict_limit;
        let mut strength = Strength::Singles;
        let end = loop {
            match self.run_round(strength, conflict_limit, watch, &mut sink) {
                ControlFlow::Continue(()) => break End::Exhausted,
                ControlFlow::Break(Halt::End(end)) => break end,
                ControlFlow::Break(Halt::Restart) => {}
            }
            // A round also ends so that threads can join, which is no sign that it needs the costlier propagators.
            if self.searchers.iter().any(|searcher| searcher.has_reached(conflict_limit)) {
                conflict_limit += conflict_limit * LIMIT_GROWTH_PERCENT / 100 + 1;
                strength = Strength::Houses;
            }
            if let Err(failure) = self.restart(watch) {
                break failure.end();
            }
        };
        for searcher in &self.searchers {
            self.root.effort.iter_mut().zip(&searcher.state.effort).for_each(|(total, own)| *total += own);
        }
        end
    }

    fn run_round(
        &mut self,
        strength: Strength,
        conflict_limit: u64,
        watch: &mut Watch,
        sink: &mut SolutionSink,
    ) -> ControlFlow<Halt> {
        let threads = if matches!(sink, SolutionSink::Count(_)) { watch.threads() } else { 1 };
        let sequential_until = if threads > 1 { self.tuning.sequential_guesses } else { u64::MAX };
        let is_slow = watch.guesses() >= sequential_until;
        let seeds = self.searchers.len()..if is_slow { threads } else { 1 };
        self.searchers.extend(seeds.map(|seed| Searcher::new(&self.model, seed as u64)));
        let round = Round {
            model: &self.model,
            root: self.root.candidates(),
            searched: &self.searched,
            strength,
            conflict_limit,
        };
        match sink {
            SolutionSink::Count(counter) if is_slow => parallel::run(&round, &mut self.searchers, watch, counter),
            _ => self.searchers[0].run(
                &round,
                DecisionPath::new(),
                &mut SingleThread { watch, sink, until: sequential_until },
            ),
        }
    }

    /// Takes in what the round has searched, and propagates again if that decides cells at the root.
    fn restart(&mut self, watch: &Watch) -> Result<(), Failure> {
        self.searched.extend(self.searchers.iter_mut().flat_map(Searcher::end_round));
        let open = self.root.open_count();
        for searched in std::mem::take(&mut self.searched) {
            if path::exclude(&searched, self.root, &self.model)? {
                self.searched.push(searched);
            }
        }
        propagate(self.root, &self.model, Strength::Digits, watch)?;
        if self.root.open_count() < open { self.propagate_root(watch) } else { Ok(()) }
    }
}

/// Controls a search on one thread.
struct SingleThread<'a, 'w, 's, 'f> {
    watch: &'a mut Watch<'w>,
    sink: &'a mut SolutionSink<'s, 'f>,
    /// After this many guesses the round ends, so that other threads can join.
    until: u64,
}

impl SearchControl for SingleThread<'_, '_, '_, '_> {
    fn guess(&mut self, _: &mut DecisionPath) -> ControlFlow<Halt> {
        if self.watch.guesses() >= self.until {
            ControlFlow::Break(Halt::Restart)
        } else if self.watch.guess() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(Halt::End(End::Interrupted))
        }
    }

    fn watch(&self) -> &Watch<'_> {
        self.watch
    }

    fn solution(&mut self, cells: &[DigitSet]) -> ControlFlow<Halt> {
        self.sink.take(cells).map_break(|()| Halt::End(End::Stopped))
    }
}
