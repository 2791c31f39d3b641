//! The report on a puzzle that got no answer.

use sumoku::Status;
use sumoku::generate::MinimizeError;
use sumoku::logic::LogicError;
use sumoku::render::html;

use super::problem::{Problem, Verdict};
use super::record::Record;
use super::view::{Document, Report, Subject};
use super::writer::Rendered;
use crate::cli::messages::{TIMED_OUT, Topic};
use crate::cli::style::{BAD, PLAIN};

/// Why a command has no answer for a puzzle.
pub struct Refusal {
    verdict: Verdict,
    problem: Problem,
    /// More about it, for people.
    details: Option<Box<str>>,
}

impl Refusal {
    /// For a puzzle that is not known to have exactly one solution.
    pub fn improper(status: Status) -> Self {
        let problem = Problem::of(status, false).expect("the status is not that of a proper puzzle");
        Self { verdict: Verdict::of(status), problem, details: None }
    }

    pub fn timed_out(text: String) -> Self {
        Self { verdict: Verdict::of(Status::Interrupted), problem: Problem::new(&TIMED_OUT, text), details: None }
    }

    /// For a puzzle that the command cannot take.
    pub fn invalid(topic: &'static Topic, text: String) -> Self {
        Self { verdict: Verdict::INVALID, problem: Problem::new(topic, text), details: None }
    }

    /// The details take the place of the warning.
    pub fn with_details(self, details: String) -> Self {
        Self { problem: self.problem.unprinted(), details: Some(details.into()), ..self }
    }

    /// Writes its plain line, and gives what is amiss.
    pub fn into_line(self, out: &mut Rendered) -> Problem {
        out.line(self.verdict.word);
        self.problem
    }

    pub fn is_invalid(&self) -> bool {
        self.verdict.word == Verdict::INVALID.word
    }
}

impl From<LogicError> for Refusal {
    fn from(error: LogicError) -> Self {
        Self::improper(match error {
            LogicError::NoSolution => Status::NoSolution,
            LogicError::MultipleSolutions => Status::Multiple,
            _ => Status::Interrupted,
        })
    }
}

impl From<MinimizeError> for Refusal {
    fn from(error: MinimizeError) -> Self {
        Self::improper(match error {
            MinimizeError::NoSolution => Status::NoSolution,
            MinimizeError::MultipleSolutions => Status::Multiple,
            _ => Status::Interrupted,
        })
    }
}

impl Report for Refusal {
    fn line(&self, _: &Subject) -> String {
        self.verdict.word.to_owned()
    }

    fn record(&self, _: &Subject) -> Record {
        Record::single("status", self.verdict.word).partial()
    }

    fn html(&self, subject: &Subject) -> String {
        html::unexplained(subject.puzzle(), subject.symbols, self.verdict.phrase, self.verdict.style == BAD)
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        let Verdict { phrase, style, .. } = self.verdict;
        if subject.part > 0 {
            return document.line(style, phrase);
        }
        document.heading(subject, self.details.is_none().then_some((style, phrase)));
        self.details.iter().flat_map(|details| details.lines()).for_each(|line| document.paragraph(PLAIN, line));
    }

    fn problems(&self) -> Vec<Problem> {
        vec![self.problem.clone()]
    }
}
