//! Explanations, hints and grades as records: worded in the reader's alphabet, and serialized as the JSON output has them.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::grading::Grade;
use super::hints::{Hint, HintLevel};
use super::mistakes::Mistake;
use super::scale::Band;
use super::technique::Technique;
use crate::format::Symbols;
use crate::{Cell, Digit, Status};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CellDigit {
    /// The cell.
    pub cell: Cell,
    /// The digit, as a number in any alphabet.
    pub digit: Digit,
}

impl CellDigit {
    pub(crate) fn list(digits: &[(Cell, Digit)]) -> Vec<Self> {
        digits.iter().map(|&(cell, digit)| Self { cell, digit }).collect()
    }
}

/// A player's [`Mistake`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MistakeReport {
    /// Where it is.
    pub cell: Cell,
    /// The wrong digit; `None` for pencil marks.
    pub digit: Option<Digit>,
    /// A sentence that keeps the right digit secret.
    pub text: String,
}

impl MistakeReport {
    pub(super) fn list(mistakes: &[Mistake], symbol: impl Fn(Digit) -> char) -> Vec<Self> {
        let report = |mistake: &Mistake| Self {
            cell: mistake.cell(),
            digit: (!mistake.is_in_marks()).then(|| mistake.digit()),
            text: mistake.text_with(&symbol),
        };
        mistakes.iter().map(report).collect()
    }
}

/// One [`Step`](super::Step) of an explanation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepReport {
    /// The kind of deduction.
    pub technique: Technique,
    /// The reasoning and its conclusion.
    pub text: String,
    /// The cells that the reasoning is about.
    pub cells: Vec<Cell>,
    /// The digits written in.
    pub place: Vec<CellDigit>,
    /// The candidates struck out, besides those that the placed digits rule out.
    pub remove: Vec<CellDigit>,
    /// The earlier steps that it rests on, from 1.
    pub uses: Vec<usize>,
    /// Whether it is one of the [key steps](super::Walkthrough::key_steps).
    pub key: bool,
}

/// An explanation, as [`Walkthrough::report`](super::Walkthrough::report) gives it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ExplanationReport {
    /// `Unique`, `Multiple` for a draft, or `Interrupted` if the steps stop short of what logic gives.
    pub status: Status,
    /// Whether the steps fill the grid.
    pub solved: bool,
    /// What was wrong in the player's position.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<MistakeReport>,
    /// The steps in order.
    pub steps: Vec<StepReport>,
    /// The position after the last step, unless that is the solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<String>,
}

/// How much of a [`Hint`] a report gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reveal {
    /// What belongs to this level.
    Level(HintLevel),
    /// Exactly one step, and the position after it.
    NextStep,
}

/// As much of a [`Hint`] as the player has asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HintReport {
    /// Whether the puzzle is proper.
    pub status: Status,
    /// From 1 to 4; `None` for the next step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// What is wrong in the player's position.
    pub mistakes: Vec<MistakeReport>,
    /// `None` at level 1, and where there is no step.
    pub technique: Option<Technique>,
    /// What to tell the player. It may have several lines, which are serialized as one.
    #[serde(serialize_with = "on_one_line")]
    pub text: String,
    /// The cells to mark.
    pub cells: Vec<Cell>,
    /// The digits that it gives away.
    pub place: Vec<CellDigit>,
    /// For the next step: the candidates that it strikes out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remove: Option<Vec<CellDigit>>,
    /// For the next step: the position after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<String>,
}

impl HintReport {
    /// Words a hint in an alphabet. Where it has no next step, that is told as the last level is.
    pub fn new(hint: &Hint, reveal: Reveal, symbols: &Symbols) -> Self {
        let symbol = |digit| symbols.symbol(digit, hint.progress().size());
        let level = if let Reveal::Level(level) = reveal { level } else { HintLevel::Answer };
        let answer = hint.placement().filter(|_| level == HintLevel::Answer);
        let mut report = Self {
            status: if hint.is_draft() { Status::Multiple } else { Status::Unique },
            level: Some(level.number()),
            mistakes: MistakeReport::list(hint.mistakes(), symbol),
            technique: hint.technique().filter(|_| level >= HintLevel::Technique),
            text: hint.text_with(level, symbol),
            cells: hint.cells(level).to_vec(),
            place: CellDigit::list(answer.as_slice()),
            remove: None,
            progress: None,
        };
        if reveal == Reveal::NextStep {
            report.level = None;
            report.remove = Some(Vec::new());
            report.progress = Some(symbols.write_position(hint.progress()));
            if let Some(step) = hint.steps().first() {
                report.technique = Some(step.technique());
                report.text = step.summary_with(symbol);
                report.cells = step.cells().to_vec();
                report.place = CellDigit::list(step.placements());
                report.remove = Some(CellDigit::list(step.removals()));
            }
        }
        report
    }

    /// The mistakes and the text, on one line.
    pub fn line(&self) -> String {
        self.mistakes.iter().map(|mistake| &mistake.text).chain([&one_line(&self.text)]).join(" ")
    }
}

pub(super) fn one_line(text: &str) -> String {
    text.lines().map(str::trim_start).join(" ")
}

fn on_one_line<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&one_line(text))
}

/// A [`Grade`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GradeReport {
    /// Always `Unique`, since no other puzzle has a grade.
    pub status: Status,
    /// The rating of the hardest step.
    pub rating: f64,
    /// The band that the rating falls into.
    pub band: Band,
    /// The technique of the hardest step; `None` for a grid that is already full.
    pub technique: Option<Technique>,
    /// The sum of the squares of the ratings of all the steps.
    pub effort: u32,
    /// Each technique used, with its number of steps. It is serialized as a map.
    #[serde(serialize_with = "as_map")]
    pub techniques: Vec<(Technique, usize)>,
}

impl From<Grade> for GradeReport {
    fn from(grade: Grade) -> Self {
        let techniques = grade.steps().collect_vec();
        Self {
            status: Status::Unique,
            rating: grade.rating(),
            band: grade.band(),
            technique: (!techniques.is_empty()).then(|| grade.technique()),
            effort: grade.effort(),
            techniques,
        }
    }
}

fn as_map<S: Serializer>(counts: &[(Technique, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().copied())
}
