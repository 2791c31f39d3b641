//! Clause learning in turns with the lanes, once those have gone too long without a solution.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::model::{Grid, Puzzle};
use crate::solver::lanes::{Findings, Query};
use crate::solver::limits::{Limits, Stopwatch};
use crate::solver::outcome::End;
use crate::solver::sat::SatSearch;

/// The lanes have stalled once they go this long without a solution, or longer in proportion with cages above 9x9. The
/// hardest published killers take less.
const STALL: Duration = Duration::from_millis(300);

/// With neither cages nor constraints they have few conflicts to steer by, and learnt clauses often make up for that.
const BARE_STALL: Duration = Duration::from_millis(10);

/// The turns of clause learning shrink, since it tends to succeed soon or not at all.
const LONGEST_TURN: Duration = Duration::from_millis(60);
const SHORTEST_TURN: Duration = Duration::from_millis(5);
const LANE_TURN: Duration = Duration::from_millis(20);

enum Stage {
    NotEncoded,
    Searching(Box<SatSearch>),
    /// The formula is too large.
    GivenUp,
}

/// How long the lanes have until the next turn.
struct Wait {
    since: Stopwatch,
    length: Duration,
    /// How many solutions the lanes had found at its start. A new one starts the wait again.
    solutions: u64,
}

pub(super) struct SatTurns<'a> {
    puzzle: &'a Puzzle,
    stall: Duration,
    /// `None` during the first slice, so that a quick puzzle never reads the clock.
    wait: Option<Wait>,
    turn: Duration,
    stage: Stage,
    /// What the turns so far have found.
    findings: Findings,
}

impl<'a> SatTurns<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let stall = match puzzle.cages() {
            [] if puzzle.constraints().is_empty() => BARE_STALL,
            [] => STALL,
            _ => STALL * puzzle.geometry().cell_count().max(81) as u32 / 81,
        };
        Self {
            puzzle,
            stall,
            wait: None,
            turn: stall.min(LONGEST_TURN),
            stage: Stage::NotEncoded,
            findings: Findings { end: End::Interrupted, ..Findings::NONE },
        }
    }

    /// Takes a turn if one is due, given the `solutions` that the lanes have found. Gives the answer once it has one.
    pub(super) fn poll(&mut self, solutions: u64, query: Query, limits: &Limits) -> Option<Findings> {
        if !self.is_due(solutions) {
            return None;
        }
        self.take_turn(query, limits.for_trial(u64::MAX));
        self.turn = (self.turn * 7 / 8).max(SHORTEST_TURN);
        self.wait = Some(Wait { since: Stopwatch::start(), length: LANE_TURN, solutions });
        (self.findings.end != End::Interrupted).then(|| self.findings.clone())
    }

    /// What it had found when the search ended.
    pub(super) fn into_findings(self) -> Findings {
        self.findings
    }

    fn is_due(&mut self, solutions: u64) -> bool {
        match &self.wait {
            Some(wait) if wait.solutions == solutions => wait.since.elapsed() >= wait.length,
            _ => {
                self.wait = Some(Wait { since: Stopwatch::start(), length: self.stall, solutions });
                false
            }
        }
    }

    fn take_turn(&mut self, query: Query, limits: Limits) {
        if matches!(self.stage, Stage::NotEncoded) {
            self.stage = match SatSearch::new(self.puzzle, &limits.watch()) {
                Some(search) => Stage::Searching(Box::new(search)),
                None => Stage::GivenUp,
            };
        }
        let Stage::Searching(search) = &mut self.stage else { return };
        let limits = limits.with_timeout(self.turn);
        let mut watch = limits.watch();
        let end = search.run(&mut watch, &mut |solution: &Grid| {
            let found = Findings { solutions: 1, example: Some(solution.clone()), ..Findings::NONE };
            let has_enough = query.add(&mut self.findings, found);
            if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.findings.end = end;
        self.findings.guesses += watch.guesses();
    }
}
