//! An explanation as it is told to a reader: numbered paragraphs, a legend, and the words that close it.

use itertools::Itertools;

use super::explanation::Explanation;
use super::report::{CellDigit, ExplanationReport, MistakeReport, StepReport, one_line};
use super::scale::Rating;
use super::step::{Step, hardest};
use super::technique::Technique;
use crate::format::Symbols;
use crate::{Cell, Digit, Puzzle, Status};

const LEGEND: &str = "Braces hold a cell's candidates, or a set of digits in any order. A placed digit rules out \
                      candidates and combinations without mention.";

const RUN_LEGEND: &str =
    "In a run of singles each digit counts as a step, and a house in brackets has no other place for it.";

const SIGHT_LEGEND: &str =
    "Cells see each other if a house, a cage, a line or any other rule keeps their digits apart.";

const CAGE_LEGEND: &str = "A cage is named by its sum and its first cell.";

const CAGE_RUN_LEGEND: &str = "(cage 13-5) is a sum less the cage's other digits.";

const BRIEF_LEGEND: &str = "r9c46 is r9c4 and r9c6, b8 is block 8, and 17(2) is a cage of two cells. {17/26} lists sets \
                            in any order and [17/62] fillings in reading order. <> rules digits out, and > forces the \
                            next.";

/// A reader loses the place in a longer run.
const MOST_SINGLES_IN_A_RUN: usize = 12;

/// From this many assumptions on, the reader is warned, and gets each as one sentence.
const MANY_ASSUMPTIONS: usize = 20;

/// How much easier than the hardest step a key step may be.
const KEY_SLACK: Rating = 10;

/// What a player is told after the list of mistakes.
pub const AFTER_MISTAKES: &str = "Rub out what is wrong. What follows goes on from the rest.";

/// One step, or a run of singles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paragraph {
    /// The number of its first step, from 1.
    pub number: usize,
    /// What leads into the text, such as "Naked pair (from 3, 5): ". Brief notation has none.
    pub lead: String,
    /// The reasoning. An assumption that is told in full takes several lines.
    pub text: String,
}

/// Tells an [`Explanation`] in the reader's alphabet, in prose or in the notation of forums.
///
/// ```
/// use sumoku::format::Symbols;
/// use sumoku::logic::{Walkthrough, explain};
/// use sumoku::{Limits, Puzzle};
///
/// let puzzle: Puzzle = ".234341221434321".parse()?;
/// let (explanation, symbols) = (explain(&puzzle, None, &Limits::default())?, Symbols::default());
/// assert_eq!(Walkthrough::new(&puzzle, &explanation, &symbols).paragraphs()[0].text, "r1c1=1 (row 1).");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Walkthrough<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) explanation: &'a Explanation,
    pub(crate) symbols: &'a Symbols,
    is_brief: bool,
    is_folded: bool,
}

impl<'a> Walkthrough<'a> {
    /// The explanation of this puzzle, in prose.
    pub fn new(puzzle: &'a Puzzle, explanation: &'a Explanation, symbols: &'a Symbols) -> Self {
        let is_folded = assumptions(explanation) >= MANY_ASSUMPTIONS;
        Self { puzzle, explanation, symbols, is_brief: false, is_folded }
    }

    /// Tells every assumption in full, even where there are many.
    pub fn with_all_detail(self, has_all_detail: bool) -> Self {
        Self { is_folded: !has_all_detail && assumptions(self.explanation) >= MANY_ASSUMPTIONS, ..self }
    }

    /// Whether [`paragraphs`](Self::paragraphs) gives only the outline of each assumption.
    pub fn is_folded(&self) -> bool {
        self.is_folded && !self.is_brief
    }

    /// What the reader should know before the first step, if anything.
    pub fn caution(&self) -> Option<String> {
        if self.explanation.is_draft() {
            return Some("This puzzle has several solutions. The steps go as far as logic does.".to_owned());
        }
        let count = assumptions(self.explanation);
        (count >= MANY_ASSUMPTIONS).then(|| {
            format!(
                "This takes {count} refuted assumptions, which is trial and error more than a way to solve it by hand."
            )
        })
    }

    /// The numbers, from 1, of the steps that the solution turns on: each is the hardest on the way to its digit, and
    /// is nearly as hard as any. Routine steps never are.
    pub fn key_steps(&self) -> Vec<usize> {
        let steps = self.explanation.steps();
        let Some((true, top)) = steps.iter().map(Step::difficulty).max() else { return Vec::new() };
        let mut keys = Vec::new();
        let mut first = 1;
        for way in steps.split_inclusive(|step| !step.placements().is_empty()) {
            let key = hardest(way).filter(|&index| way[index].difficulty() >= (true, top.saturating_sub(KEY_SLACK)));
            keys.extend(key.map(|index| first + index));
            first += way.len();
        }
        keys
    }

    /// Writes the steps in the notation of forums.
    pub fn with_brief(self, is_brief: bool) -> Self {
        Self { is_brief, ..self }
    }

    /// The whole explanation as a record.
    pub fn report(&self) -> ExplanationReport {
        let keys = self.key_steps();
        let step_report = |(number, step): (usize, &Step)| StepReport {
            technique: step.technique(),
            text: one_line(&self.text(step)),
            key: keys.contains(&number),
            cells: step.cells().to_vec(),
            place: CellDigit::list(step.placements()),
            remove: CellDigit::list(step.removals()),
            uses: step.uses().iter().map(|used| used + 1).collect(),
        };
        let solved = self.explanation.is_solved();
        let status = match (self.explanation.is_draft(), solved) {
            (false, true) => Status::Unique,
            (true, _) if !self.explanation.is_interrupted() => Status::Multiple,
            _ => Status::Interrupted,
        };
        ExplanationReport {
            status,
            solved,
            mistakes: self.mistakes(),
            steps: (1..).zip(self.explanation.steps()).map(step_report).collect(),
            progress: (!solved).then(|| self.symbols.write_position(self.explanation.end())),
        }
    }

    /// The mistakes and the steps, on one line.
    pub fn line(&self) -> String {
        let mistakes = self.mistakes().into_iter().map(|mistake| mistake.text);
        let steps = self.explanation.steps().iter().map(|step| one_line(&self.text(step)));
        let caution = self.caution().filter(|_| self.explanation.is_draft());
        caution.into_iter().chain(mistakes).chain(steps).join(if self.is_brief { "; " } else { " " })
    }

    /// What was wrong in the player's position.
    pub fn mistakes(&self) -> Vec<MistakeReport> {
        MistakeReport::list(self.explanation.mistakes(), |digit| self.symbol(digit))
    }

    /// How to read the steps. Runs of singles need more words, and only [`paragraphs`](Self::paragraphs) has them.
    pub fn legend(&self, has_runs: bool) -> String {
        let (is_prose, has_cages) = (!self.is_brief, !self.puzzle.cages().is_empty());
        let sentences = [
            (self.puzzle.geometry().block_shape().is_some(), "Blocks are numbered in reading order."),
            (self.puzzle.has_regions(), "Regions are numbered by their first cells, in reading order."),
            (is_prose && has_cages, CAGE_LEGEND),
            (is_prose, LEGEND),
            (is_prose && !self.puzzle.constraints().is_empty(), SIGHT_LEGEND),
            (self.is_brief, BRIEF_LEGEND),
            (has_runs, RUN_LEGEND),
            (is_prose && has_runs && has_cages, CAGE_RUN_LEGEND),
        ];
        sentences.iter().filter(|(applies, _)| *applies).map(|(_, sentence)| sentence).join(" ")
    }

    /// All the steps, with the singles gathered into runs.
    pub fn paragraphs(&self) -> Vec<Paragraph> {
        let runs = self.explanation.steps().chunk_by(|a, b| a.technique().is_single() && b.technique().is_single());
        let mut paragraphs = Vec::new();
        let mut number = 1;
        for run in runs.flat_map(|run| run.chunks(MOST_SINGLES_IN_A_RUN)) {
            paragraphs.push(self.run(number, run));
            number += run.len();
        }
        paragraphs
    }

    /// The step with this number, from 1, told by itself.
    pub fn paragraph(&self, number: usize) -> Option<Paragraph> {
        let step = self.explanation.steps().get(number.checked_sub(1)?)?;
        Some(Paragraph { number, lead: self.lead(step), text: self.text(step) })
    }

    /// What leads into the picture of the last position.
    pub fn closing(&self) -> &'static str {
        match (self.explanation.is_solved(), self.explanation.is_interrupted()) {
            (true, _) if self.explanation.is_draft() => "Your digits and marks lead to this one of the solutions:",
            (true, _) => "Solved:",
            (false, false) if self.explanation.is_draft() => "Logic goes no further without assumptions. Still open:",
            (false, true) => "The time ran out here:",
            (false, false) => "From here it takes more trial and error than can be told:",
        }
    }

    pub(crate) fn text(&self, step: &Step) -> String {
        let symbol = |digit| self.symbol(digit);
        if self.is_brief { step.brief_with(symbol) } else { step.text_with(symbol) }
    }

    /// The numbers of the steps that a step cites. A placed digit shows in the grid, so only removals are cited.
    pub(crate) fn cited(&self, step: &Step) -> Vec<usize> {
        let has_removals = |&&used: &&usize| !self.explanation.steps()[used].removals().is_empty();
        step.uses().iter().filter(has_removals).map(|used| used + 1).collect()
    }

    /// The one sentence that stands for an assumption while its detail is folded.
    pub(crate) fn outline(&self, step: &Step) -> Option<String> {
        step.outline_with(|digit| self.symbol(digit)).filter(|_| self.is_folded())
    }

    fn symbol(&self, digit: Digit) -> char {
        self.symbols.symbol(digit, self.puzzle.size())
    }

    fn lead(&self, step: &Step) -> String {
        match &self.cited(step)[..] {
            [] => format!("{}: ", step.technique().title()),
            cited => format!("{} (from {}): ", step.technique().title(), cited.iter().join(", ")),
        }
    }

    fn run(&self, number: usize, steps: &[Step]) -> Paragraph {
        let (lead, text) = match steps {
            _ if self.is_brief => (String::new(), steps.iter().map(|step| self.text(step)).join(", ")),
            [step] if !step.technique().is_single() => {
                (self.lead(step), self.outline(step).unwrap_or_else(|| self.text(step)))
            }
            _ => {
                let lead = if steps.len() == 1 { "Single: " } else { "Singles: " };
                let mut singles = Vec::new();
                for step in steps {
                    singles.extend(step.placements().iter().map(|&placed| self.single(step, placed)));
                }
                (lead.to_owned(), singles.join(", ") + ".")
            }
        };
        Paragraph { number, lead, text }
    }

    /// "r1c1=5 (row 1)", with just enough to check it by.
    fn single(&self, step: &Step, (cell, digit): (Cell, Digit)) -> String {
        let why = match (step.technique(), step.house(), self.puzzle.cage_of(cell)) {
            (Technique::CageLastCell, _, Some(cage)) => {
                let cage = &self.puzzle.cages()[cage];
                let others = cage.cells().iter().filter_map(|&other| step.before().digits().get(other));
                format!("cage {}", cage.sum().into_iter().chain(others.map(u32::from)).join("-"))
            }
            (_, Some(house), _) => house.to_string(),
            _ => "last candidate".to_owned(),
        };
        format!("{cell}={} ({why})", self.symbol(digit))
    }
}

fn assumptions(explanation: &Explanation) -> usize {
    let is_assumption =
        |step: &&Step| matches!(step.technique(), Technique::RefutedAssumption | Technique::RefutedByCases);
    explanation.steps().iter().filter(is_assumption).count()
}
