//! The report of `count`.

use sumoku::{Count, End, Status};

use crate::cli::interrupt;
use crate::cli::messages::TIMED_OUT;
use crate::cli::report::{Document, Fields, Problem, Report, Subject};
use crate::cli::style::{STRONG, counted};

/// The status, and what a person is told after the number.
fn ending(count: &Count) -> (&'static str, &'static str) {
    match count.end {
        End::Exhausted => ("exact", ""),
        End::Stopped => ("limit", " or more; --limit 0 counts them all"),
        _ if interrupt::is_requested() => ("interrupted", " found so far"),
        _ => ("timeout", " found before the time ran out"),
    }
}

impl Report for Count {
    fn line(&self, _: &Subject) -> String {
        format!("{}{}", self.solutions, if self.end == End::Exhausted { "" } else { "+" })
    }

    fn fields(&self, _: &Subject) -> Fields {
        vec![("status", ending(self).0.into()), ("count", self.solutions.into()), ("guesses", self.guesses.into())]
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        let remark = counted(self.solutions, "solution", "solutions") + ending(self).1;
        document.heading(subject, Some((STRONG, &remark)));
    }

    fn survives_interrupt(&self) -> bool {
        true
    }

    fn problems(&self) -> Vec<Problem> {
        match self.end {
            End::Interrupted => {
                let cause = if interrupt::is_requested() { "interrupted" } else { "timed out" };
                vec![Problem::new(&TIMED_OUT, format!("{cause}, so the count is only a lower bound"))]
            }
            _ if self.solutions == 0 => Vec::from_iter(Problem::of(Status::NoSolution, false)),
            _ => Vec::new(),
        }
    }
}
