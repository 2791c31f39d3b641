//! The reports of `check`: a verdict alone, or with its diagnosis.

use itertools::Itertools;
use sumoku::diagnose::{CheckReport, Diagnosis, StatedSolution, VerdictReport};
use sumoku::format::{Format, Symbols};
use sumoku::{Answer, DigitSet, Grid, Puzzle, Status};

use crate::cli::draw::{Drawing, Highlight, Possible};
use crate::cli::exit::Exit;
use crate::cli::messages::{Level, Topic};
use crate::cli::report::{Document, Problem, Record, Report, Subject, Verdict};
use crate::cli::style::{BAD, FAINT, GOOD, PLAIN};

pub(super) static WRONG_SOLUTION: Topic = Topic::new(Level::Error, Exit::Improper, "stated solutions are wrong");
static CUT_SHORT: Topic = Topic::new(Level::Warning, Exit::GaveUp, "diagnoses timed out");

pub(super) struct Judged {
    pub(super) answer: Answer,
    pub(super) stated: Option<StatedSolution>,
}

#[inline]
pub(super) fn problem<G>(answer: &Answer<G>) -> Option<Problem> {
    Some(Problem::of(answer.status, answer.solution.is_some())?.with_remedy("--format grid"))
}

impl Report for Judged {
    fn line(&self, _: &Subject) -> String {
        Verdict::of(self.answer.status).word.to_owned()
    }

    fn record(&self, _: &Subject) -> Record {
        Record::of(&VerdictReport::new(self.answer.status, self.stated.clone()))
    }

    fn problems(&self) -> Vec<Problem> {
        stated_problem(&self.stated).into_iter().chain(problem(&self.answer)).collect()
    }
}

pub(super) struct Diagnosed {
    pub(super) diagnosis: Diagnosis,
    pub(super) is_cut_short: bool,
    pub(super) stated: Option<StatedSolution>,
    pub(super) has_input_flags: bool,
    pub(super) is_for_setter: bool,
}

impl Report for Diagnosed {
    fn line(&self, _: &Subject) -> String {
        Verdict::of(self.diagnosis.status()).word.to_owned()
    }

    fn record(&self, subject: &Subject) -> Record {
        Record::of(&CheckReport::new(&self.diagnosis, self.stated.clone(), subject.symbols))
    }

    /// The drawing, and under it the diagnosis in words.
    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        let (puzzle, diagnosis) = (subject.puzzle(), &self.diagnosis);
        document.heading(subject, None);
        document.drawing(&drawing(puzzle, diagnosis));
        let text = diagnosis.text_with(|digit| subject.symbol(digit));
        let (verdict, rest) = text.split_once('\n').unwrap_or((&text, ""));
        document.paragraph(Verdict::of(diagnosis.status()).style, verdict);
        rest.lines().for_each(|line| document.paragraph(PLAIN, line));
        if self.is_for_setter && diagnosis.solution().is_some() {
            document.paragraph(FAINT, "Each cell shows the digits that it can hold.");
        } else if !diagnosis.open_cells().is_empty() {
            document.paragraph(FAINT, "Each cell in which they differ shows the digits that it can hold.");
        }
        if diagnosis.candidate_counts().iter().any(|count| count.leaves_one()) {
            document.paragraph(FAINT, "A digit with * would, as a given, leave exactly one solution.");
        }
        if diagnosis.status() == Status::Unique && !diagnosis.redundant_cages().is_empty() {
            document.paragraph(FAINT, "`sumoku minimize --cages` removes as many cages as can go together.");
        }
        if let Some(command) = command_with_givens(puzzle, diagnosis, subject.symbols).filter(|_| !self.is_for_setter) {
            let flags = if self.has_input_flags { ", with the same input flags" } else { "" };
            document.line(PLAIN, &format!("To make it unique{flags}: {command}"));
        }
        match &self.stated {
            Some(StatedSolution::Right) => document.paragraph(GOOD, "The stated solution is right."),
            Some(StatedSolution::Wrong(reason)) => {
                document.paragraph(BAD, &format!("The stated solution is wrong: {reason}."))
            }
            _ => {}
        }
    }

    fn problems(&self) -> Vec<Problem> {
        let verdict = Problem::of(self.diagnosis.status(), self.diagnosis.solution().is_some());
        let cut_short = Problem::new(&CUT_SHORT, "the verdict stands, but its diagnosis timed out");
        let shown = verdict.into_iter().chain(stated_problem(&self.stated)).map(Problem::unprinted);
        shown.chain(self.is_cut_short.then_some(cut_short)).collect()
    }
}

/// Only a setter is shown the forced digits, so that checking a puzzle does not spoil it.
fn drawing<'a>(puzzle: &'a Puzzle, diagnosis: &Diagnosis) -> Drawing<'a> {
    let possible = |(cell, digits): &(_, Vec<u8>)| {
        let counts = diagnosis.candidate_counts().iter().filter(|count| count.cell == *cell);
        let starred: DigitSet = counts.filter(|count| count.leaves_one()).map(|count| count.digit).collect();
        (*cell, Possible { digits: digits.iter().copied().collect(), starred })
    };
    let mut forced = Grid::empty(puzzle.geometry());
    for &(cell, digit) in diagnosis.forced_cells() {
        forced.set(cell, Some(digit));
    }
    let pointers = diagnosis.pointers();
    Drawing::new(puzzle)
        .axes()
        .digits(&forced)
        .draft(diagnosis.open_cells().iter().map(possible))
        .mark(pointers.suspects, Highlight::Area)
        .mark(pointers.remedies, Highlight::Focus)
        .mark(pointers.faults, Highlight::Fault)
}

fn stated_problem(stated: &Option<StatedSolution>) -> Option<Problem> {
    let Some(StatedSolution::Wrong(reason)) = stated else { return None };
    Some(Problem::new(&WRONG_SOLUTION, format!("the stated solution is wrong: {reason}")))
}

/// What to type to add the suggested givens.
fn command_with_givens(puzzle: &Puzzle, diagnosis: &Diagnosis, symbols: &Symbols) -> Option<String> {
    let suggested = diagnosis.suggested_givens().iter();
    let givens = suggested.map(|&(cell, digit)| format!("{cell}={}", symbols.symbol(digit, puzzle.size()))).join(",");
    let format = if puzzle.kind().has_cages() { Format::Killer } else { Format::simplest_for(puzzle) };
    (!givens.is_empty()).then(|| format!("sumoku convert --to {} --given {givens} FILE", format.name()))
}
