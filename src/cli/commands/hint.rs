//! `sumoku hint`.

use std::time::Duration;

use sumoku::diagnose::{DiagnoseOptions, diagnose_with};
use sumoku::logic::{Hint, HintLevel, HintReport, LogicError, Reveal, Step, hint};
use sumoku::{Position, Status, Strategy};

use crate::cli::draw::{Drawing, Highlight};
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, OutputFormat};
use crate::cli::pipeline::{self, Job, Task};
use crate::cli::position::{Progress, ProgressFlag, position_of};
use crate::cli::report::{Document, Problem, Record, Refusal, Report, Schema, Subject};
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
    /// Of the key step: 1 where to look, 2 the technique, 3 the reasoning; 4 every step to the next digit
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
    let (shape, reveal) = if args.next { (NEXT_SHAPE, Reveal::NextStep) } else { (SHAPE, Reveal::Level(args.level)) };
    Ok(pipeline::run(&args.batch, shape, || Hinter { progress: progress.as_ref(), reveal })?.exit())
}

struct Hinter<'a> {
    progress: Option<&'a Progress>,
    reveal: Reveal,
}

impl Task for Hinter<'_> {
    type Report = Hinted;

    fn answer(&mut self, job: &mut Job) -> Result<Hinted, Refusal> {
        let (puzzle, limits) = (job.puzzle(), job.limits.started());
        let position = position_of(self.progress, &job.subject)?;
        match hint(puzzle, Some(&position), &limits) {
            Ok(hint) => {
                let report = HintReport::new(&hint, self.reveal, job.subject.symbols);
                let has_progress = self.progress.is_some() || job.subject.entry.played().is_some();
                Ok(Hinted { hint, report, reveal: self.reveal, position, has_progress })
            }
            // A player's puzzle with no solution is most likely mistyped, so the hint is where.
            Err(error @ LogicError::NoSolution) if job.output.shows_details() => {
                let limits = limits.with_timeout(DIAGNOSIS_TIME);
                let diagnosis =
                    diagnose_with(puzzle, DiagnoseOptions::default(), &mut *Strategy::Auto.solver(), &limits);
                let (refusal, text) = (Refusal::from(error), diagnosis.text_with(|digit| job.subject.symbol(digit)));
                Err(if diagnosis.status() == Status::NoSolution { refusal.with_details(text) } else { refusal })
            }
            Err(error) => Err(error.into()),
        }
    }
}

struct Hinted {
    hint: Hint,
    report: HintReport,
    reveal: Reveal,
    position: Position,
    has_progress: bool,
}

impl Hinted {
    /// The step that `--next` gives.
    fn step(&self) -> Option<&Step> {
        self.hint.steps().first().filter(|_| self.reveal == Reveal::NextStep)
    }

    fn drawing<'a>(&self, subject: &Subject<'a>) -> Drawing<'a> {
        let drawing = Drawing::new(subject.puzzle()).axes();
        let mut faults = Vec::from_iter(self.report.mistakes.iter().map(|mistake| mistake.cell));
        if let Some(step) = self.step() {
            return drawing.step(step).mark(faults, Highlight::Fault);
        }
        let is_reasoning = self.reveal == Reveal::Level(HintLevel::Reasoning);
        let mut position = match self.hint.key_step() {
            // The reasoning rests on candidates that the player may not have pencilled in.
            Some(key) if is_reasoning && faults.is_empty() && self.hint.steps().len() > 1 => key.before().clone(),
            _ => self.position.clone(),
        };
        for placed in &self.report.place {
            position.set_digit(placed.cell, Some(placed.digit));
            faults.retain(|&fault| fault != placed.cell);
        }
        let is_vague = matches!(self.reveal, Reveal::Level(level) if level < HintLevel::Reasoning);
        let highlight = if is_vague { Highlight::Area } else { Highlight::Focus };
        drawing.position(&position).mark(self.report.cells.iter().copied(), highlight).mark(faults, Highlight::Fault)
    }
}

impl Report for Hinted {
    fn line(&self, _: &Subject) -> String {
        self.report.line()
    }

    fn record(&self, _: &Subject) -> Record {
        Record::of(&self.report)
    }

    fn problems(&self) -> Vec<Problem> {
        Vec::from_iter(Problem::of(self.report.status, true))
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        let HintReport { mistakes, text, level, progress, .. } = &self.report;
        document.heading(subject, None);
        document.mistakes(mistakes);
        if self.has_progress && mistakes.is_empty() {
            let has_marks = subject.puzzle().geometry().cells().any(|cell| !self.position.marks(cell).is_empty());
            document.paragraph(
                GOOD,
                if has_marks { "None of your digits or marks is wrong." } else { "None of your digits is wrong." },
            );
        }
        document.drawing(&self.drawing(subject));
        let (first_line, rest) = text.split_once('\n').unwrap_or((text, ""));
        match self.step() {
            Some(step) => document.spans(&[(STRONG, &(step.technique().title() + ": ")), (PLAIN, first_line)]),
            None => document.paragraph(PLAIN, first_line),
        }
        rest.lines().for_each(|line| document.paragraph(PLAIN, line));
        if self.hint.placement().is_none() && self.hint.steps().is_empty() {
            return;
        }
        if let Some(progress) = progress {
            document.line(FAINT, &format!("To go on: --progress '{progress}'"));
        }
        if let Some(level) = level.filter(|&level| level < HintLevel::Answer.number()) {
            document.paragraph(FAINT, &format!("For more, use --level {}.", level + 1));
        }
    }
}
