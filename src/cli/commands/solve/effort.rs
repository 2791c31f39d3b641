//! `solve --effort`: a heat map of the digits tried in each cell.

use std::io;
use std::num::NonZeroUsize;

use sumoku::{Goal, Strategy};

use super::solution::Solution;
use super::stats::Stats;
use crate::cli::draw::{Drawing, Look};
use crate::cli::messages::Log;
use crate::cli::pipeline::{Job, Task};
use crate::cli::report::{Document, Field, Fields, Problem, Refusal, Report, Schema, Subject};
use crate::cli::style::{PLAIN, Styling, counted};

pub(super) const SHAPE: Schema = Schema::records(&["rules", "status", "solution", "guesses", "effort", "message"]);

/// Stands in for a strategy that keeps no count.
const STAND_IN: Strategy = Strategy::Propagate;

pub(super) struct MapEffort<'a> {
    pub(super) strategy: Strategy,
    pub(super) goal: Goal,
    pub(super) stats: &'a Stats,
}

impl Task for MapEffort<'_> {
    type Report = Effort;

    fn answer(&mut self, job: &mut Job) -> Result<Effort, Refusal> {
        // The counts are those of one thread.
        let limits = job.limits.started().with_threads(NonZeroUsize::MIN);
        let (mut strategy, mut solver) = (self.strategy, self.strategy.solver());
        let answer = self.stats.time(|| solver.solve(job.puzzle(), self.goal, &limits));
        self.stats.count(1, answer.guesses);
        if solver.effort().is_none() {
            (strategy, solver) = (STAND_IN, STAND_IN.solver());
            solver.solve(job.puzzle(), self.goal, &limits);
        }
        Ok(Effort { solution: Solution(answer), strategy, counts: solver.effort().unwrap_or_default() })
    }
}

pub(super) struct Effort {
    solution: Solution,
    strategy: Strategy,
    counts: Vec<u64>,
}

impl Effort {
    fn total(&self) -> String {
        format!("{} tried {} in all.", self.strategy, counted(self.counts.iter().sum(), "digit", "digits"))
    }
}

impl Report for Effort {
    fn line(&self, subject: &Subject) -> String {
        self.solution.line(subject)
    }

    fn beside_line(&self, subject: &Subject, log: &mut Log) {
        let look = Look { styling: Styling::of(&io::stderr()), symbols: subject.symbols.clone() };
        let map = Drawing::new(subject.puzzle()).heat(&self.counts).render(&look);
        log.add_verbatim(format!("Digits tried in each cell of {}:\n{map}{}", subject.entry.place, self.total()));
    }

    fn fields(&self, subject: &Subject) -> Fields {
        [self.solution.fields(subject), vec![("effort", Field::json(&self.counts))]].concat()
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        self.solution.document(subject, document);
        document.line(PLAIN, "Digits tried in each cell:");
        document.drawing(&Drawing::new(subject.puzzle()).heat(&self.counts));
        document.line(PLAIN, &self.total());
    }

    fn problems(&self) -> Vec<Problem> {
        self.solution.problems()
    }
}
