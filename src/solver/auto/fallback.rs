//! Drives a lane engine's search, and lets other solvers try the same puzzle while it stalls.
//!
//! The lanes are far faster on nearly every puzzle, but blind to a few kinds: sums of the wrong parity, pigeonholes, a
//! first guess that leads into a vast empty subtree, and a small contradiction that they find anew in every branch.
//! [`Propagate`] settles the first three in a few guesses, and clause learning the last.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::model::{Grid, Puzzle};
use crate::solver::interface::Solver;
use crate::solver::lanes::{Findings, Pause, Query, Resumable, SWEEPS_PER_SLICE, SolutionSink, finish};
use crate::solver::limits::Limits;
use crate::solver::outcome::{Answer, End, Goal, OnSolution, Outcome, Status};
use crate::solver::propagate::Propagate;
use crate::solver::sat::{Sat, SatSearch};

/// The slice of `propagate`'s first trial, some 20 ms into a search. Each later one comes at twice the age.
const FIRST_TRIAL: u64 = 128;

/// A trial gets a guess for this many slices so far, which keeps it a small share of the search.
const SLICES_PER_GUESS: u64 = 8;

/// The lanes have stalled once they go this long without a solution, or longer in proportion on a larger grid. The
/// hardest published killers take less.
const STALL_MS: u64 = 300;

/// They have fewer filters for puzzles without cages, and learnt clauses often make up for that.
const VARIANT_STALL_MS: u64 = 10;

/// Clause learning then takes turns with them. Its turns shrink, since it tends to succeed soon or not at all.
const FIRST_SAT_TURN_MS: u64 = 60;
const LEAST_SAT_TURN_MS: u64 = 5;
const LANE_TURN_MS: u64 = 20;

/// The other solvers' work on one puzzle.
pub(super) struct Fallback<'a> {
    propagate: &'a mut Propagate,
    puzzle: &'a Puzzle,
    limits: Limits,
    /// The solutions that the lanes had found at the latest slice, and when clause learning is next due.
    stall: Option<(u64, Instant)>,
    stall_time: Duration,
    sat: Option<(SatSearch, Findings)>,
    sat_turn: Duration,
}

impl<'a> Fallback<'a> {
    pub(super) fn new(propagate: &'a mut Propagate, puzzle: &'a Puzzle, limits: Limits) -> Self {
        let stall_time = stall_time(puzzle);
        let sat_turn = stall_time.min(Duration::from_millis(FIRST_SAT_TURN_MS));
        Self { propagate, puzzle, limits, stall: None, stall_time, sat: None, sat_turn }
    }

    /// The lanes lack no filter for pencil marks, so they get as long as they do with cages.
    pub(super) fn for_marks(self) -> Self {
        Self { stall_time: Duration::from_millis(STALL_MS), ..self }
    }

    pub(super) fn answer(mut self, search: &mut dyn Resumable, query: Query) -> Findings {
        let mut settled = None;
        let findings = finish(search, query, &self.limits.clone(), &mut |slices, solutions| {
            settled = self.try_propagate(slices, query).or_else(|| self.try_sat(solutions, query));
            if settled.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match (settled, self.sat) {
            (Some(other), _) => Findings { guesses: findings.guesses + other.guesses, ..other },
            (None, Some((_, other))) if findings.end == End::Interrupted && other.solutions > findings.solutions => {
                other
            }
            (None, _) => findings,
        }
    }

    /// Lends every solution to a callback.
    pub(super) fn list(mut self, search: &mut dyn Resumable, on_solution: &mut OnSolution) -> Outcome {
        const ANY: Query = Query { solutions: 1, example: false };
        let limits = &self.limits.clone();
        let mut watch = limits.watch();
        let (mut slices, mut solutions) = (0, 0);
        let Outcome { end, guesses } = loop {
            let progress = search.advance(SWEEPS_PER_SLICE, &mut SolutionSink::Each(on_solution));
            let may_go_on = watch.add_guesses(progress.guesses);
            (slices, solutions) = (slices + 1, solutions + progress.solutions);
            match progress.pause {
                Pause::Exhausted => break Outcome::new(End::Exhausted, 0),
                Pause::Stopped => break Outcome::new(End::Stopped, 0),
                Pause::OutOfSweeps if !may_go_on => break Outcome::new(End::Interrupted, 0),
                // Changing solvers after the first solution would repeat it.
                Pause::OutOfSweeps if solutions > 0 => continue,
                Pause::OutOfSweeps => {}
            }
            if self.try_propagate(slices, ANY).is_some() {
                break self.propagate.search(self.puzzle, limits, on_solution);
            }
            match self.try_sat(0, ANY) {
                Some(Findings { solutions: 0, guesses, .. }) => break Outcome::new(End::Exhausted, guesses),
                Some(_) => break Sat.search(self.puzzle, limits, on_solution),
                None => {}
            }
        };
        Outcome::new(end, watch.guesses() + guesses)
    }

    /// This and the next give what a trial found, if one was due and it settled the query.
    fn try_propagate(&mut self, slices: u64, query: Query) -> Option<Findings> {
        let is_due = slices >= FIRST_TRIAL && slices.is_power_of_two();
        let limits = is_due.then(|| self.limits.for_trial(slices / SLICES_PER_GUESS))?;
        Some(ask(self.propagate, self.puzzle, query, &limits)).filter(|findings| findings.end != End::Interrupted)
    }

    fn try_sat(&mut self, solutions: u64, query: Query) -> Option<Findings> {
        let (now, lane_turn) = (Instant::now(), Duration::from_millis(LANE_TURN_MS));
        self.stall.take_if(|&mut (earlier, _)| earlier != solutions);
        if now < self.stall.get_or_insert((solutions, now + self.stall_time)).1 || self.sat_turn.is_zero() {
            return None;
        }
        let limits = self.limits.for_trial(u64::MAX);
        if self.sat.is_none() {
            let findings = Findings { end: End::Interrupted, ..Findings::NONE };
            self.sat = SatSearch::new(self.puzzle, &limits.watch()).map(|search| (search, findings));
        }
        let Some((search, findings)) = &mut self.sat else {
            // The formula is too large.
            self.sat_turn = Duration::ZERO;
            return None;
        };
        let limits = limits.with_timeout(self.sat_turn);
        let mut watch = limits.watch();
        let end = search.run(&mut watch, &mut |solution: &Grid| {
            let found = Findings { solutions: 1, example: Some(solution.clone()), ..Findings::NONE };
            if query.add(findings, found) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (findings.end, findings.guesses) = (end, findings.guesses + watch.guesses());
        self.sat_turn = (self.sat_turn * 7 / 8).max(Duration::from_millis(LEAST_SAT_TURN_MS));
        self.stall = Some((solutions, Instant::now() + lane_turn));
        self.sat.take_if(|_| end != End::Interrupted).map(|(_, findings)| findings)
    }
}

fn stall_time(puzzle: &Puzzle) -> Duration {
    let with_cages = STALL_MS * puzzle.geometry().cell_count().max(81) as u64 / 81;
    Duration::from_millis(if puzzle.cages().is_empty() { VARIANT_STALL_MS } else { with_cages })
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
    use super::*;
    use crate::solver::lanes::{Advanced, Branch};
    use crate::testing::planted::Planted;
    use crate::{Geometry, Strategy};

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
