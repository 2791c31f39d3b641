//! What can be amiss with a puzzle, and the words for what solving found out.

use std::borrow::Cow;

use anstyle::Style;
use itertools::Itertools;
use sumoku::diagnose::contradictions;
use sumoku::format::Symbols;
use sumoku::{Puzzle, Status};

use crate::cli::input::Entry;
use crate::cli::messages::{Log, NO_SOLUTION, NOT_UNIQUE, SEVERAL_SOLUTIONS, TIMED_OUT, Topic};
use crate::cli::style::{BAD, DOUBTFUL, GOOD};

/// How many plain reasons for having no solution fit in one message.
const MOST_REASONS: usize = 3;

/// A [`Status`] as the output tells it.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub word: &'static str,
    /// The same for people.
    pub phrase: &'static str,
    pub style: Style,
}

impl Verdict {
    pub const INVALID: Self = Self { word: "invalid", phrase: "invalid", style: BAD };

    pub fn of(status: Status) -> Self {
        let (word, phrase, style) = match status {
            Status::Unique => ("unique", "one solution", GOOD),
            Status::Multiple => ("multiple", "several solutions", DOUBTFUL),
            Status::Solved => ("solved", "solved", GOOD),
            Status::NoSolution => ("none", "no solution", BAD),
            _ => ("timeout", "timed out", DOUBTFUL),
        };
        Self { word, phrase, style }
    }
}

/// Something amiss with one puzzle. Its topic decides the exit status.
#[derive(Clone)]
pub struct Problem {
    pub topic: &'static Topic,
    text: Cow<'static, str>,
    /// What to type for a diagnosis.
    remedy: &'static str,
    is_unprinted: bool,
}

impl Problem {
    pub fn new(topic: &'static Topic, text: impl Into<Cow<'static, str>>) -> Self {
        Self { topic, text: text.into(), remedy: "sumoku check", is_unprinted: false }
    }

    /// What is amiss, if anything, for a command that needs exactly one solution.
    #[inline]
    pub fn of(status: Status, has_solution: bool) -> Option<Self> {
        let (topic, text) = match status {
            Status::Unique | Status::Solved => return None,
            Status::Multiple => (&SEVERAL_SOLUTIONS, "more than one solution"),
            Status::NoSolution => (&NO_SOLUTION, "no solution"),
            _ if has_solution => (&TIMED_OUT, "timed out after one solution, so its uniqueness is unproved"),
            _ => (&TIMED_OUT, "timed out"),
        };
        Some(Self::new(topic, text))
    }

    /// The same for a command that is content with any solution.
    pub fn allowing_several(self) -> Self {
        Self { topic: if *self.topic == SEVERAL_SOLUTIONS { &NOT_UNIQUE } else { self.topic }, ..self }
    }

    pub fn with_remedy(self, remedy: &'static str) -> Self {
        Self { remedy, ..self }
    }

    /// Keeps it off stderr, where the report itself says all there is to say.
    pub fn unprinted(self) -> Self {
        Self { is_unprinted: true, ..self }
    }

    /// The words, with the reason for having no solution where that is plain.
    pub fn text(&self, puzzle: &Puzzle, symbols: &Symbols) -> String {
        let faults = if *self.topic == NO_SOLUTION { contradictions(puzzle) } else { Vec::new() };
        let symbol = |digit| symbols.symbol(digit, puzzle.size());
        let reasons = faults.iter().take(MOST_REASONS).map(|fault| fault.text_with(symbol)).join("; ");
        if reasons.is_empty() { self.text.to_string() } else { format!("{}: {reasons}", self.text) }
    }

    /// Logs it. `warning` should give [`Self::warning`], and is called only if that may be shown.
    pub fn log(&self, log: &mut Log, warning: &dyn Fn() -> String) {
        if self.is_unprinted { log.add_unprinted(self.topic) } else { log.add(self.topic, warning) }
    }

    /// The whole message for stderr.
    pub fn warning(&self, entry: &Entry, symbols: &Symbols) -> String {
        let advice = match self.topic {
            topic if *topic == NO_SOLUTION => format!(" (`{}` looks for the mistake)", self.remedy),
            topic if [&SEVERAL_SOLUTIONS, &NOT_UNIQUE].contains(&topic) => {
                format!(" (`{}` shows where they differ)", self.remedy)
            }
            _ => String::new(),
        };
        self.topic.message(&entry.place, &(self.text(entry.puzzle(), symbols) + &advice))
    }
}
