//! What is asked of a search that need not list its solutions, and what it came to.

use std::ops::ControlFlow;

use super::single::{Advanced, Pause, Resumable, SolutionSink};
use crate::model::Grid;
use crate::solver::outcome::End;

#[derive(Clone, Copy)]
pub(in crate::solver) struct Query {
    /// The search ends once it has found this many.
    pub(in crate::solver) solutions: u64,
    /// Whether to keep the first solution.
    pub(in crate::solver) example: bool,
}

#[derive(Clone)]
pub(in crate::solver) struct Findings {
    pub(in crate::solver) end: End,
    pub(in crate::solver) solutions: u64,
    pub(in crate::solver) example: Option<Grid>,
    pub(in crate::solver) guesses: u64,
}

impl Findings {
    /// There is no solution, or none so far.
    pub(in crate::solver) const NONE: Self = Self { end: End::Exhausted, solutions: 0, example: None, guesses: 0 };
}

impl Query {
    /// Searches on for some sweeps, and gives what those found.
    pub(in crate::solver) fn advance(self, search: &mut dyn Resumable, sweeps: u32) -> (Pause, Findings) {
        let (most, mut example, mut found) = (self.solutions, None, 0);
        let mut keep_first = |solution: &Grid| {
            example.get_or_insert_with(|| solution.clone());
            found += 1;
            if found < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let mut sink = if self.example { SolutionSink::Each(&mut keep_first) } else { SolutionSink::Count { most } };
        let Advanced { pause, solutions, guesses } = search.advance(sweeps, &mut sink);
        (pause, Findings { solutions, example, guesses, ..Findings::NONE })
    }

    /// A first try, for some turns of `sweeps` each. It is interrupted after those, or once it `is_hopeless`.
    pub(in crate::solver) fn try_briefly<S: Resumable>(
        self,
        search: &mut S,
        turns: u32,
        sweeps: u32,
        is_hopeless: impl Fn(&S) -> bool,
    ) -> Findings {
        let mut findings = Findings::NONE;
        for _ in 0..turns {
            let (pause, found) = self.advance(search, sweeps);
            if self.add(&mut findings, found) {
                return Findings { end: End::Stopped, ..findings };
            } else if pause == Pause::Exhausted {
                return findings;
            } else if is_hopeless(search) {
                break;
            }
        }
        Findings { end: End::Interrupted, ..findings }
    }

    /// Adds to the findings, and gives whether they have all the solutions that were asked for.
    pub(in crate::solver) fn add(self, findings: &mut Findings, more: Findings) -> bool {
        findings.solutions = (findings.solutions + more.solutions).min(self.solutions);
        findings.example = findings.example.take().or(more.example);
        findings.guesses += more.guesses;
        findings.solutions == self.solutions
    }
}
