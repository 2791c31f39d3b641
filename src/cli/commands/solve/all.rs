//! `solve --all`: every solution, written as it is found.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use sumoku::report::ListedSolution;
use sumoku::{End, Grid, Solver, Status};

use super::stats::Stats;
use crate::cli::draw::Drawing;
use crate::cli::pipeline::{Job, Task};
use crate::cli::report::{Document, Record, Refusal, Report, Schema, Subject};
use crate::cli::style::{FAINT, counted, grouped};

pub(super) const SHAPE: Schema = Schema::records(&["rules", "index", "status", "solution", "message"]).spaced();

pub(super) struct ListAll<'a> {
    pub(super) solver: Box<dyn Solver + Send>,
    pub(super) most: Option<NonZeroU64>,
    pub(super) stats: &'a Stats,
}

impl Task for ListAll<'_> {
    type Report = Closing;

    fn answer(&mut self, job: &mut Job) -> Result<Closing, Refusal> {
        let (puzzle, limits, mut found) = (job.puzzle(), job.limits, 0);
        let mut on_solution = |solution: &Grid| {
            found += 1;
            let wants_more = job.emit(&Listed(solution)) && NonZeroU64::new(found) != self.most;
            if wants_more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let outcome = self.stats.time(|| self.solver.search(puzzle, limits, &mut on_solution));
        self.stats.count(1, outcome.guesses);
        let solutions = counted(found, "solution", "solutions");
        match outcome.end {
            End::Exhausted if found == 0 => Err(Refusal::improper(Status::NoSolution)),
            End::Exhausted => Ok(Closing { text: format!("{solutions} in all.") }),
            End::Stopped => Ok(Closing { text: format!("Stopped at the limit of {solutions}.") }),
            _ => Err(Refusal::timed_out(format!("timed out after {solutions}, and there may be more"))),
        }
    }
}

/// One solution of the list.
struct Listed<'a>(&'a Grid);

impl Report for Listed<'_> {
    fn line(&self, subject: &Subject) -> String {
        subject.symbols.write(self.0)
    }

    fn record(&self, subject: &Subject) -> Record {
        Record::of(&ListedSolution::new(self.0, subject.symbols))
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        if subject.part == 0 {
            document.heading(subject, None);
        }
        document.line(FAINT, &format!("Solution {}", grouped(subject.part + 1)));
        document.drawing(&Drawing::new(subject.puzzle()).digits(self.0));
    }
}

/// The sentence that ends the list for people.
pub(super) struct Closing {
    text: String,
}

impl Report for Closing {
    fn line(&self, _: &Subject) -> String {
        self.text.clone()
    }

    fn is_record(&self) -> bool {
        false
    }
}
