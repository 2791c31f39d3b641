//! `sumoku hint`.

use std::time::Duration;

use itertools::Itertools;
use sumoku::diagnose::diagnose;
use sumoku::logic::{Hint, HintLevel, LogicError, Mistake, Step, Technique, hint};
use sumoku::{Cell, Digit, Position, Status, Strategy};

use super::steps::{self, CellDigit, MistakeRecord};
use crate::cli::draw::{Drawing, Highlight};
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, OutputFormat};
use crate::cli::pipeline::{self, Job, Task};
use crate::cli::position::{Progress, ProgressFlag};
use crate::cli::report::{Document, Field, Fields, Refusal, Report, Schema, Subject};
use crate::cli::style::{FAINT, GOOD, PLAIN, STRONG};

const SHAPE: Schema = Schema::records(&["rules", "status", "level", "mistakes", "technique", "text", "message"]);
const NEXT_SHAPE: Schema =
    Schema::records(&["rules", "status", "mistakes", "technique", "text", "progress", "message"]);

/// How long a player is kept waiting to learn why a puzzle has no solution.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(3);

const EXAMPLES: &str = "\
Examples:
  sumoku hint --progress my-digits.txt --level 2 puzzle.json
  sumoku hint --next --progress 'r1c1=4 r2c1={1,3} r2c2<>2' puzzle.json";

/// Check your digits and marks, and get a nudge towards the next step
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |format| format.help("How to write the results [default: grid]")))]
pub struct Args {
    #[command(flatten)]
    progress: ProgressFlag,
    /// 1 where to look, 2 the technique, 3 the reasoning, 4 every step to the next digit
    #[arg(long, value_name = "1..4", default_value = "1", value_parser = parse_level)]
    level: HintLevel,
    /// Give exactly one step, and the position after it
    #[arg(long, conflicts_with = "level")]
    next: bool,
    #[command(flatten)]
    batch: BatchFlags,
}

fn parse_level(text: &str) -> Result<HintLevel, &'static str> {
    text.parse().ok().and_then(HintLevel::from_number).ok_or("write 1, 2, 3 or 4")
}

pub fn run(mut args: Args) -> anyhow::Result<Exit> {
    args.batch.format.get_or_insert(OutputFormat::Grid);
    let progress = args.progress.open(&args.batch.input, &args.batch.output)?;
    let (shape, wanted) = if args.next { (NEXT_SHAPE, Wanted::NextStep) } else { (SHAPE, Wanted::Level(args.level)) };
    Ok(pipeline::run(&args.batch, shape, || Hinter { progress: progress.as_ref(), wanted })?.exit())
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Level(HintLevel),
    NextStep,
}

struct Hinter<'a> {
    progress: Option<&'a Progress>,
    wanted: Wanted,
}

impl Task for Hinter<'_> {
    type Report = Hinted;

    fn answer(&mut self, job: &mut Job) -> Result<Hinted, Refusal> {
        let (puzzle, limits) = (job.puzzle(), job.limits.started());
        let position = steps::position(self.progress, job)?;
        match hint(puzzle, Some(&position), &limits) {
            Ok(hint) => Ok(Hinted { hint, wanted: self.wanted, position, has_progress: self.progress.is_some() }),
            // A player's puzzle with no solution is most likely mistyped, so the hint is where.
            Err(error @ LogicError::NoSolution) if job.output.shows_details() => {
                let diagnosis = diagnose(puzzle, &mut *Strategy::Auto.solver(), &limits.with_timeout(DIAGNOSIS_TIME));
                let (refusal, text) = (Refusal::from(error), diagnosis.text_with(|digit| job.subject.symbol(digit)));
                Err(if diagnosis.status() == Status::NoSolution { refusal.with_details(text) } else { refusal })
            }
            Err(error) => Err(error.into()),
        }
    }
}

struct Hinted {
    hint: Hint,
    wanted: Wanted,
    position: Position,
    has_progress: bool,
}

impl Hinted {
    /// The step that `--next` gives.
    fn step(&self) -> Option<&Step> {
        self.hint.steps().first().filter(|_| self.wanted == Wanted::NextStep)
    }

    /// Where there is no step, `--next` tells what the last level does.
    fn level(&self) -> HintLevel {
        if let Wanted::Level(level) = self.wanted { level } else { HintLevel::Answer }
    }

    fn text(&self, subject: &Subject) -> String {
        let symbol = |digit| subject.symbol(digit);
        self.step().map_or_else(|| self.hint.text_with(self.level(), symbol), |step| step.summary_with(symbol))
    }

    fn cells(&self) -> &[Cell] {
        self.step().map_or(self.hint.cells(self.level()), Step::cells)
    }

    fn placements(&self) -> Vec<(Cell, Digit)> {
        let answer = self.hint.placement().filter(|_| self.level() == HintLevel::Answer);
        self.step().map_or(Vec::from_iter(answer), |step| step.placements().to_vec())
    }

    fn progress(&self, subject: &Subject) -> String {
        subject.symbols.write_position(self.hint.progress())
    }

    fn drawing<'a>(&self, subject: &Subject<'a>) -> Drawing<'a> {
        let drawing = Drawing::new(subject.puzzle()).axes();
        let mut faults = self.hint.mistakes().iter().map(Mistake::cell).collect_vec();
        if let Some(step) = self.step() {
            return drawing.step(step).mark(faults, Highlight::Fault);
        }
        let mut position = self.position.clone();
        let highlight = if self.level() >= HintLevel::Reasoning { Highlight::Focus } else { Highlight::Area };
        for (cell, digit) in self.placements() {
            position.set_digit(cell, Some(digit));
            faults.retain(|&fault| fault != cell);
        }
        drawing.position(&position).mark(self.cells().iter().copied(), highlight).mark(faults, Highlight::Fault)
    }
}

impl Report for Hinted {
    fn line(&self, subject: &Subject) -> String {
        let mistakes = MistakeRecord::list(self.hint.mistakes(), subject).into_iter().map(|mistake| mistake.text);
        mistakes.chain([self.text(subject).replace('\n', " ")]).join(" ")
    }

    fn fields(&self, subject: &Subject) -> Fields {
        let technique = self.hint.technique().filter(|_| self.level() >= HintLevel::Technique);
        let is_next = self.wanted == Wanted::NextStep;
        let removals = CellDigit::list(self.step().map_or(&[], Step::removals));
        vec![
            ("status", "unique".into()),
            ("level", Field::optional((!is_next).then(|| u64::from(self.level().number())))),
            ("mistakes", Field::json(&MistakeRecord::list(self.hint.mistakes(), subject))),
            ("technique", technique.map(Technique::name).into()),
            ("text", self.text(subject).replace('\n', " ").into()),
            ("cells", Field::json(&steps::cell_names(self.cells()))),
            ("place", Field::json(&CellDigit::list(&self.placements()))),
            ("remove", Field::optional(is_next.then(|| Field::json(&removals)))),
            ("progress", Field::optional(is_next.then(|| self.progress(subject)))),
        ]
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        document.heading(subject, None);
        steps::show_mistakes(self.hint.mistakes(), subject, document);
        if self.has_progress && self.hint.mistakes().is_empty() {
            let has_marks = subject.puzzle().geometry().cells().any(|cell| !self.position.marks(cell).is_empty());
            document.paragraph(
                GOOD,
                if has_marks { "None of your digits or marks is wrong." } else { "None of your digits is wrong." },
            );
        }
        document.drawing(&self.drawing(subject));
        match self.step() {
            Some(step) => document.spans(&[(STRONG, &(steps::title(step) + ": ")), (PLAIN, &self.text(subject))]),
            None => self.text(subject).lines().for_each(|line| document.paragraph(PLAIN, line)),
        }
        match self.wanted {
            _ if self.hint.placement().is_none() => {}
            Wanted::NextStep => document.line(FAINT, &format!("To go on: --progress '{}'", self.progress(subject))),
            Wanted::Level(HintLevel::Answer) => {}
            Wanted::Level(level) => {
                document.paragraph(FAINT, &format!("For more, use --level {}.", level.number() + 1))
            }
        }
    }
}
