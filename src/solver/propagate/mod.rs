//! Logic first, and a guess only when stuck, for any geometry.
//!
//! Propagators run cheapest first, each only when one of its cells has changed. Singles, cages, pairs, tables and sums
//! always run. Locked candidates and matching in a house run at the root and after a restart; fish and the linear check
//! only at the root. The search restarts after a run of conflicts with no solution, and each run is longer than the last.
//!
//! On one thread, a puzzle and a budget of guesses give the same result on every machine. The generator relies on this.

mod branch;
mod cage;
mod derive;
mod estimate;
mod fixpoint;
mod houses;
mod linear;
mod model;
mod parallel;
mod path;
mod relabel;
mod restarts;
mod search;
mod sink;
mod state;
mod sum;
#[cfg(test)]
mod tests;

pub use self::estimate::{Estimate, estimate};
use self::restarts::{RestartSearch, Tuning};
use self::sink::{SolutionCounter, SolutionSink};
use self::state::{Failure, SearchState};
use super::interface::Solver;
use super::limits::Limits;
use super::outcome::{Answer, Count, End, Goal, OnSolution, Outcome, Status};
use crate::model::{DigitSet, Puzzle};

/// Constraint propagation with conflict-weighted guesses and restarts.
///
/// On one thread, a puzzle and a guess budget give the same result on every machine.
#[derive(Default)]
pub(super) struct Propagate {
    root: SearchState,
    tuning: Tuning,
}

impl Propagate {
    fn run(&mut self, puzzle: &Puzzle, ordered: DigitSet, limits: &Limits, sink: SolutionSink) -> Outcome {
        let mut watch = limits.watch();
        let search = RestartSearch::prepare(puzzle, ordered, &mut self.root, self.tuning, &watch);
        let end = search.map_or_else(Failure::end, |search| search.run(&mut watch, sink));
        Outcome::new(end, watch.guesses())
    }
}

impl Solver for Propagate {
    fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome {
        self.run(puzzle, DigitSet::EMPTY, limits, SolutionSink::Lend(puzzle.givens().clone(), on_solution))
    }

    fn solve(&mut self, puzzle: &Puzzle, goal: Goal, limits: &Limits) -> Answer {
        let mut counter = SolutionCounter::new(Some(goal.solutions_wanted()), 1);
        let Outcome { end, guesses } = self.run(puzzle, DigitSet::EMPTY, limits, SolutionSink::Count(&mut counter));
        Answer { status: Status::new(goal, counter.solutions, end), solution: counter.first, guesses }
    }

    fn count(&mut self, puzzle: &Puzzle, most: Option<u64>, limits: &Limits) -> Count {
        if most == Some(0) {
            return Count { solutions: 0, end: End::Stopped, guesses: 0 };
        }
        let ordered = relabel::interchangeable(puzzle);
        let mut counter = SolutionCounter::new(most, relabel::arrangements(ordered));
        let Outcome { end, guesses } = self.run(puzzle, ordered, limits, SolutionSink::Count(&mut counter));
        Count { solutions: counter.solutions, end, guesses }
    }

    fn effort(&self) -> Option<Vec<u64>> {
        Some(self.root.effort.clone())
    }
}
