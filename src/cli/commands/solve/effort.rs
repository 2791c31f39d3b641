//! `solve --effort`: a heat map of the digits tried in each cell.

use std::io;

use sumoku::report::{Effort, EffortReport};
use sumoku::{Goal, Strategy};

use super::one::Solution;
use super::stats::Stats;
use crate::cli::draw::{Drawing, Look};
use crate::cli::messages::Log;
use crate::cli::pipeline::{Job, Task};
use crate::cli::report::{Document, Problem, Record, Refusal, Report, Schema, Subject};
use crate::cli::style::{PLAIN, Styling, counted};

pub(super) const SHAPE: Schema = Schema::records(&["rules", "status", "solution", "guesses", "effort", "message"]);

pub(super) struct MapEffort<'a> {
    pub(super) strategy: Strategy,
    pub(super) goal: Goal,
    pub(super) stats: &'a Stats,
}

impl Task for MapEffort<'_> {
    type Report = Effort;

    fn answer(&mut self, job: &mut Job) -> Result<Effort, Refusal> {
        let effort = self.stats.time(|| Effort::measure(job.puzzle(), self.strategy, self.goal, job.limits));
        self.stats.count(1, effort.answer.guesses);
        Ok(effort)
    }
}

fn solution(effort: &Effort) -> Solution {
    Solution(effort.answer.clone())
}

fn total(effort: &Effort) -> String {
    format!("{} tried {} in all.", effort.counted_by, counted(effort.counts.iter().sum(), "digit", "digits"))
}

impl Report for Effort {
    fn line(&self, subject: &Subject) -> String {
        solution(self).line(subject)
    }

    fn beside_line(&self, subject: &Subject, log: &mut Log) {
        let look = Look { styling: Styling::of(&io::stderr()), symbols: subject.symbols.clone() };
        let map = Drawing::new(subject.puzzle()).heat(&self.counts).render(&look);
        log.add_verbatim(format!("Digits tried in each cell of {}:\n{map}{}", subject.entry.place, total(self)));
    }

    fn record(&self, subject: &Subject) -> Record {
        Record::of(&EffortReport::new(self, subject.symbols))
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        solution(self).document(subject, document);
        document.line(PLAIN, "Digits tried in each cell:");
        document.drawing(&Drawing::new(subject.puzzle()).heat(&self.counts));
        document.line(PLAIN, &total(self));
    }

    fn problems(&self) -> Vec<Problem> {
        solution(self).problems()
    }
}
