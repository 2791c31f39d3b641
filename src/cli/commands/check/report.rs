//! The reports of `check`: a verdict alone, or with its diagnosis.

use itertools::Itertools;
use sumoku::diagnose::Diagnosis;
use sumoku::format::{Format, Symbols};
use sumoku::{Answer, Puzzle, Status};

use super::{drawing, fields};
use crate::cli::exit::Exit;
use crate::cli::messages::{Level, Topic};
use crate::cli::report::{Document, Field, Fields, Problem, Report, Subject, Verdict};
use crate::cli::style::{BAD, FAINT, GOOD, PLAIN};

pub(super) static WRONG_SOLUTION: Topic = Topic::new(Level::Error, Exit::Improper, "stated solutions are wrong");
static CUT_SHORT: Topic = Topic::new(Level::Warning, Exit::GaveUp, "diagnoses timed out");

/// Whether the solution that came with a puzzle is right, or why it is not.
pub(super) type Stated = Option<Result<(), String>>;

pub(super) struct Judged {
    pub(super) answer: Answer,
    pub(super) stated: Stated,
}

#[inline]
pub(super) fn problem<G>(answer: &Answer<G>) -> Option<Problem> {
    Some(Problem::of(answer.status, answer.solution.is_some())?.with_remedy("--format grid"))
}

impl Report for Judged {
    fn line(&self, _: &Subject) -> String {
        Verdict::of(self.answer.status).word.to_owned()
    }

    fn fields(&self, subject: &Subject) -> Fields {
        vec![("status", self.line(subject).into()), stated_field(&self.stated)]
    }

    fn problems(&self) -> Vec<Problem> {
        stated_problem(&self.stated).into_iter().chain(problem(&self.answer)).collect()
    }
}

pub(super) struct Diagnosed {
    pub(super) diagnosis: Diagnosis,
    pub(super) is_cut_short: bool,
    pub(super) stated: Stated,
    pub(super) has_input_flags: bool,
    pub(super) is_for_setter: bool,
}

impl Report for Diagnosed {
    fn line(&self, _: &Subject) -> String {
        Verdict::of(self.diagnosis.status()).word.to_owned()
    }

    fn fields(&self, subject: &Subject) -> Fields {
        let mut fields = fields::fields(subject, &self.diagnosis);
        if self.is_for_setter {
            fields.extend(fields::setter_fields(&self.diagnosis));
        }
        fields.push(stated_field(&self.stated));
        fields
    }

    /// The drawing, and under it the diagnosis in words.
    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        let (puzzle, diagnosis) = (subject.puzzle(), &self.diagnosis);
        document.heading(subject, None);
        document.drawing(&drawing::drawing(puzzle, diagnosis, subject.symbols));
        let text = diagnosis.text_with(|digit| subject.symbol(digit));
        let (verdict, rest) = text.split_once('\n').unwrap_or((&text, ""));
        document.paragraph(Verdict::of(diagnosis.status()).style, verdict);
        rest.lines().for_each(|line| document.paragraph(PLAIN, line));
        if self.is_for_setter && diagnosis.solution().is_some() {
            document.paragraph(FAINT, "Each cell shows the digits that it can hold.");
        } else if !diagnosis.open_cells().is_empty() {
            document.paragraph(FAINT, "Each cell in which they differ shows the digits that it can hold.");
        }
        if diagnosis.status() == Status::Unique && !diagnosis.redundant_cages().is_empty() {
            document.paragraph(FAINT, "`sumoku minimize --cages` removes as many cages as can go together.");
        }
        if let Some(command) = settling_command(puzzle, diagnosis, subject.symbols).filter(|_| !self.is_for_setter) {
            let flags = if self.has_input_flags { ", with the same input flags" } else { "" };
            document.line(PLAIN, &format!("To make it unique{flags}: {command}"));
        }
        match &self.stated {
            None => {}
            Some(Ok(())) => document.paragraph(GOOD, "The stated solution is right."),
            Some(Err(reason)) => document.paragraph(BAD, &format!("The stated solution is wrong: {reason}.")),
        }
    }

    fn problems(&self) -> Vec<Problem> {
        let verdict = Problem::of(self.diagnosis.status(), self.diagnosis.solution().is_some());
        let cut_short = Problem::new(&CUT_SHORT, "the verdict stands, but its diagnosis timed out");
        let shown = verdict.into_iter().chain(stated_problem(&self.stated)).map(Problem::silent);
        shown.chain(self.is_cut_short.then_some(cut_short)).collect()
    }
}

fn stated_field(stated: &Stated) -> (&'static str, Field) {
    ("stated_solution", Field::optional(stated.as_ref().map(|stated| if stated.is_ok() { "right" } else { "wrong" })))
}

fn stated_problem(stated: &Stated) -> Option<Problem> {
    let reason = stated.as_ref()?.as_ref().err()?;
    Some(Problem::new(&WRONG_SOLUTION, format!("the stated solution is wrong: {reason}")))
}

/// What to type to add the suggested givens.
fn settling_command(puzzle: &Puzzle, diagnosis: &Diagnosis, symbols: &Symbols) -> Option<String> {
    let suggested = diagnosis.suggested_givens().iter();
    let givens = suggested.map(|&(cell, digit)| format!("{cell}={}", symbols.symbol(digit, puzzle.size()))).join(",");
    let format = if puzzle.kind().has_cages() { Format::Killer } else { Format::simplest_for(puzzle) };
    (!givens.is_empty()).then(|| format!("sumoku convert --to {} --given {givens} FILE", format.name()))
}
