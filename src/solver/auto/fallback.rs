//! Drives a lane engine's search, and lets other solvers try the same puzzle while it stalls.
//!
//! The lanes are far faster on nearly every puzzle, but blind to a few kinds: sums of the wrong parity, pigeonholes, a
//! first guess that leads into a vast empty subtree, and a small contradiction that they find anew in every branch.
//! [`Propagate`] decides the first three in a few guesses, and clause learning the last.

use std::ops::ControlFlow;

use super::sat_turns::SatTurns;
use crate::model::Puzzle;
use crate::solver::interface::Solver;
use crate::solver::lanes::{Findings, Pause, Query, Resumable, SWEEPS_PER_SLICE, SolutionSink, finish};
use crate::solver::limits::Limits;
use crate::solver::outcome::{Answer, End, Goal, OnSolution, Outcome, Status};
use crate::solver::propagate::Propagate;
use crate::solver::sat::Sat;

/// The slice of `propagate`'s first trial, some 20 ms into a search. Each later one comes at twice the age.
const FIRST_TRIAL: u64 = 128;

/// A trial gets a guess for this many slices so far, which keeps it a small share of the search.
const SLICES_PER_GUESS: u64 = 8;

/// The other solvers' work on one puzzle.
pub(super) struct Fallback<'a> {
    propagate: &'a mut Propagate,
    sat: SatTurns<'a>,
    puzzle: &'a Puzzle,
    /// Their timeout is running already.
    limits: Limits,
}

impl<'a> Fallback<'a> {
    pub(super) fn new(propagate: &'a mut Propagate, puzzle: &'a Puzzle, limits: Limits) -> Self {
        Self { propagate, sat: SatTurns::new(puzzle), puzzle, limits }
    }

    /// Gives the answer of whichever solver has one first.
    pub(super) fn answer(mut self, search: &mut dyn Resumable, query: Query) -> Findings {
        let limits = self.limits.clone();
        let mut by_another = None;
        let by_lanes = finish(search, query, &limits, &mut |slices, solutions| {
            by_another = self.try_propagate(slices, query).or_else(|| self.sat.poll(solutions, query, &limits));
            if by_another.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if let Some(findings) = by_another {
            return Findings { guesses: by_lanes.guesses + findings.guesses, ..findings };
        }
        let by_sat = self.sat.into_findings();
        let is_sat_ahead = by_lanes.end == End::Interrupted && by_sat.solutions > by_lanes.solutions;
        if is_sat_ahead { by_sat } else { by_lanes }
    }

    /// Lends every solution to a callback.
    pub(super) fn list(mut self, search: &mut dyn Resumable, on_solution: &mut OnSolution) -> Outcome {
        let limits = self.limits.clone();
        let mut watch = limits.watch();
        let mut slices = 0;
        let mut has_listed = false;
        loop {
            let progress = search.advance(SWEEPS_PER_SLICE, &mut SolutionSink::Each(on_solution));
            let may_go_on = watch.add_guesses(progress.guesses);
            match progress.pause {
                Pause::Exhausted => return Outcome::new(End::Exhausted, watch.guesses()),
                Pause::Stopped => return Outcome::new(End::Stopped, watch.guesses()),
                Pause::OutOfSweeps if !may_go_on => return Outcome::new(End::Interrupted, watch.guesses()),
                Pause::OutOfSweeps => {}
            }
            slices += 1;
            has_listed |= progress.solutions > 0;
            // Changing solvers after the first solution would repeat it.
            if !has_listed && let Some(outcome) = self.try_listing(slices, on_solution) {
                return Outcome::new(outcome.end, watch.guesses() + outcome.guesses);
            }
        }
    }

    /// Hands the whole listing to another solver, if that shows that it can tell whether there is a solution.
    fn try_listing(&mut self, slices: u64, on_solution: &mut OnSolution) -> Option<Outcome> {
        const ANY: Query = Query { solutions: 1, example: false };
        if self.try_propagate(slices, ANY).is_some() {
            return Some(self.propagate.search(self.puzzle, &self.limits, on_solution));
        }
        let findings = self.sat.poll(0, ANY, &self.limits)?;
        if findings.solutions == 0 {
            return Some(Outcome::new(End::Exhausted, findings.guesses));
        }
        Some(Sat.search(self.puzzle, &self.limits, on_solution))
    }

    /// Gives what a trial found, if one was due and it answered the query.
    fn try_propagate(&mut self, slices: u64, query: Query) -> Option<Findings> {
        if slices < FIRST_TRIAL || !slices.is_power_of_two() {
            return None;
        }
        let limits = self.limits.for_trial(slices / SLICES_PER_GUESS);
        let findings = ask(self.propagate, self.puzzle, query, &limits);
        (findings.end != End::Interrupted).then_some(findings)
    }
}

/// Puts a query to any solver.
pub(super) fn ask(solver: &mut dyn Solver, puzzle: &Puzzle, query: Query, limits: &Limits) -> Findings {
    if !query.example {
        let count = solver.count(puzzle, Some(query.solutions), limits);
        return Findings { end: count.end, solutions: count.solutions, example: None, guesses: count.guesses };
    }
    let goal = if query.solutions == 1 { Goal::FirstSolution } else { Goal::Uniqueness };
    let Answer { status, solution, guesses } = solver.solve(puzzle, goal, limits);
    let (solutions, end) = match status {
        Status::NoSolution | Status::Unique => (solution.is_some().into(), End::Exhausted),
        Status::Solved | Status::Multiple => (query.solutions, End::Stopped),
        Status::Interrupted => (solution.is_some().into(), End::Interrupted),
    };
    Findings { end, solutions, example: solution, guesses }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::solver::lanes::{Advanced, Branch};
    use crate::testing::planted::Planted;
    use crate::{Geometry, Grid, Strategy};

    /// A search that never gets anywhere.
    struct Stuck;

    impl Resumable for Stuck {
        fn advance(&mut self, _: u32, _: &mut SolutionSink) -> Advanced {
            // Slow enough that clause learning comes before `propagate`.
            std::thread::sleep(Duration::from_millis(4));
            Advanced { pause: Pause::OutOfSweeps, solutions: 0, guesses: 0 }
        }

        fn make_worker(&self) -> Box<dyn Resumable> {
            Box::new(Self)
        }

        fn donate(&mut self) -> Vec<Branch> {
            Vec::new()
        }

        fn adopt(&mut self, _: &[Branch]) {}

        fn effort(&mut self) -> &mut [u64] {
            &mut []
        }
    }

    #[test]
    fn a_stalled_search_gets_its_answer_from_clause_learning() {
        let geometry = Geometry::sudoku(4).unwrap();
        let empty = Puzzle::new(geometry, Grid::empty(geometry), Vec::new()).unwrap();
        let clash = "11..............".parse().unwrap();
        let (propagate, limits) = (&mut Propagate::default(), &Limits::default());
        for puzzle in [empty, clash, Planted::new(1, 6..=6).puzzle] {
            let expected = Strategy::Dlx.solver().count(&puzzle, None, limits).solutions;
            let query = Query { solutions: u64::MAX, example: true };
            let findings = Fallback::new(propagate, &puzzle, limits.clone()).answer(&mut Stuck, query);
            assert_eq!((findings.end, findings.solutions), (End::Exhausted, expected));
            assert_eq!(findings.example.map(|grid| puzzle.verify(&grid)), (expected > 0).then_some(Ok(())));

            let mut listed = 0;
            let outcome = Fallback::new(propagate, &puzzle, limits.clone()).list(&mut Stuck, &mut |_| {
                listed += 1;
                ControlFlow::Continue(())
            });
            assert_eq!((outcome.end, listed), (End::Exhausted, expected));
        }
    }
}
