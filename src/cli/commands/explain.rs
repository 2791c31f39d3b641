//! `sumoku explain`.

use std::num::NonZeroUsize;

use anyhow::{bail, ensure};
use itertools::Itertools;
use serde::Serialize;
use sumoku::logic::{Explanation, Step, Technique, explain};
use sumoku::{Cell, Digit};

use super::steps::{self, CellDigit, MistakeRecord};
use crate::cli::draw::Drawing;
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, OutputFormat, one_of};
use crate::cli::messages::{Level, TIMED_OUT, Topic};
use crate::cli::pipeline::{self, Job, Task};
use crate::cli::position::{Progress, ProgressFlag};
use crate::cli::report::{Document, Field, Fields, PicturedStep, Problem, Refusal, Report, Schema, Subject};
use crate::cli::style::{DOUBTFUL, PLAIN, STRONG};

const SHAPE: Schema = Schema::records(&["rules", "status", "solved", "steps", "message"]);

static TOO_HARD: Topic = Topic::new(Level::Warning, Exit::GaveUp, "puzzles are too hard to explain to the end");
static NO_PICTURE: Topic = Topic::new(Level::Error, Exit::Failed, "puzzles were not drawn");

const FORMATS: &[OutputFormat] = {
    use OutputFormat::*;
    &[Grid, Line, Json, Csv, Html, Svg]
};

const LEGEND: &str = "Braces hold a cell's candidates, or a set of digits in any order. A placed digit rules out \
                      candidates and combinations without mention.";

const RUN_LEGEND: &str =
    "In a run of singles each digit counts as a step, and a house in brackets has no other place for it.";

const CAGE_LEGEND: &str = "A cage is named by its sum and its first cell.";

const CAGE_RUN_LEGEND: &str = "(cage 13-5) is a sum less the cage's other digits.";

const BRIEF_LEGEND: &str = "r9c46 is r9c4 and r9c6, b8 is block 8, and 17(2) is a cage of two cells. {17/26} lists sets \
                            in any order and [17/62] fillings in reading order. <> rules digits out, and > forces the \
                            next.";

const EXAMPLES: &str = "\
Examples:
  sumoku explain puzzle.json
  sumoku explain --brief --progress my-marks.txt puzzle.json
  sumoku explain --step 12 puzzle.json
  sumoku explain --format html -o solution.html puzzle.json";

/// A reader loses the place in a longer run.
const MOST_SINGLES_IN_A_RUN: usize = 12;

/// Solve puzzles step by step, as a person would
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |format| {
    let help = "How to write the results [default: grid; with --step, svg or html if the name after -o ends so]";
    format.value_parser(one_of(FORMATS, format_name)).help(help)
}))]
pub struct Args {
    #[command(flatten)]
    progress: ProgressFlag,
    /// Write the steps in the notation of forums
    #[arg(long)]
    brief: bool,
    /// Draw only this step, on its candidates
    #[arg(long, value_name = "N")]
    step: Option<NonZeroUsize>,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(mut args: Args) -> anyhow::Result<Exit> {
    let extension = args.batch.output.path.as_deref().and_then(|path| path.extension()).unwrap_or_default();
    let named = [OutputFormat::Html, OutputFormat::Svg]
        .into_iter()
        .find(|&format| extension.eq_ignore_ascii_case(format_name(format)))
        .filter(|_| args.step.is_some());
    let format = *args.batch.format.get_or_insert(named.unwrap_or(OutputFormat::Grid));
    let pictures = match (args.step, format) {
        (Some(number), OutputFormat::Grid | OutputFormat::Html | OutputFormat::Svg) => Pictures::OneStep(number.get()),
        (Some(_), _) => bail!("--step draws a picture, so it needs the format grid, svg or html"),
        (None, OutputFormat::Html) => Pictures::EveryStep,
        (None, _) => Pictures::Ends,
    };
    ensure!(format != OutputFormat::Svg || args.step.is_some(), "an SVG shows one step: choose it with --step");
    let progress = args.progress.open(&args.batch.input, &args.batch.output)?;
    let explainer = Explainer { progress: progress.as_ref(), is_brief: args.brief, format, pictures };
    Ok(pipeline::run(&args.batch, SHAPE, || explainer)?.exit())
}

fn format_name(format: OutputFormat) -> &'static str {
    match format {
        OutputFormat::Grid => "grid",
        OutputFormat::Line => "line",
        OutputFormat::Json => "json",
        OutputFormat::Csv => "csv",
        OutputFormat::Html => "html",
        OutputFormat::Svg => "svg",
    }
}

/// What is drawn.
#[derive(Clone, Copy)]
enum Pictures {
    /// The grid before the steps and after them.
    Ends,
    EveryStep,
    OneStep(usize),
}

#[derive(Clone, Copy)]
struct Explainer<'a> {
    progress: Option<&'a Progress>,
    is_brief: bool,
    format: OutputFormat,
    pictures: Pictures,
}

impl Task for Explainer<'_> {
    type Report = Explained;

    fn answer(&mut self, job: &mut Job) -> Result<Explained, Refusal> {
        if self.format == OutputFormat::Svg && job.subject.entry.index > 0 {
            return Err(Refusal::invalid(&NO_PICTURE, "an SVG holds only the first puzzle".to_owned()));
        }
        let explanation = explain(job.puzzle(), Some(&steps::position(self.progress, job)?), job.limits)?;
        match (self.pictures, explanation.steps().len()) {
            (Pictures::OneStep(number), count) if number > count && !explanation.is_interrupted() => {
                Err(Refusal::invalid(&NO_PICTURE, format!("there is no step {number}: the explanation has {count}")))
            }
            (pictures, _) => Ok(Explained { explanation, is_brief: self.is_brief, pictures }),
        }
    }
}

#[derive(Serialize)]
struct StepRecord {
    technique: &'static str,
    text: String,
    cells: Vec<String>,
    place: Vec<CellDigit>,
    remove: Vec<CellDigit>,
    uses: Vec<usize>,
}

struct Explained {
    explanation: Explanation,
    is_brief: bool,
    pictures: Pictures,
}

impl Explained {
    fn text(&self, step: &Step, subject: &Subject) -> String {
        let symbol = |digit| subject.symbol(digit);
        if self.is_brief { step.brief_with(symbol) } else { step.text_with(symbol) }
    }

    /// The numbers of the steps that a step cites. A placed digit shows in the grid, so only removals are cited.
    fn cited(&self, step: &Step) -> Vec<usize> {
        let has_removals = |&&used: &&usize| !self.explanation.steps()[used].removals().is_empty();
        step.uses().iter().filter(has_removals).map(|used| used + 1).collect()
    }

    fn show_step(&self, number: usize, subject: &Subject, document: &mut dyn Document) {
        let step = &self.explanation.steps()[number - 1];
        let (title, text, uses) = (steps::title(step), self.text(step, subject), self.cited(step));
        document.step(&PicturedStep {
            number,
            title,
            text,
            uses,
            drawing: Drawing::new(subject.puzzle()).step(step).axes(),
        });
    }

    fn show_prose(&self, subject: &Subject, document: &mut dyn Document) {
        let runs = self.explanation.steps().chunk_by(|a, b| is_single(a) && is_single(b));
        let mut number = 1;
        for run in runs.flat_map(|run| run.chunks(MOST_SINGLES_IN_A_RUN)) {
            let (title, text) = self.paragraph(run, subject);
            document.spans(&[(PLAIN, &format!("{number}. ")), (STRONG, &title), (PLAIN, &text)]);
            number += run.len();
        }
    }

    fn show_legend(&self, subject: &Subject, document: &mut dyn Document) {
        let (puzzle, is_prose) = (subject.puzzle(), !self.is_brief);
        let (has_cages, has_runs) = (!puzzle.cages().is_empty(), matches!(self.pictures, Pictures::Ends));
        let sentences = [
            (puzzle.geometry().block_shape().is_some(), "Blocks are numbered in reading order."),
            (puzzle.has_regions(), "Regions are numbered by their first cells, in reading order."),
            (is_prose && has_cages, CAGE_LEGEND),
            (is_prose, LEGEND),
            (self.is_brief, BRIEF_LEGEND),
            (has_runs, RUN_LEGEND),
            (is_prose && has_runs && has_cages, CAGE_RUN_LEGEND),
        ];
        document.paragraph(PLAIN, &sentences.iter().filter(|sentence| sentence.0).map(|sentence| sentence.1).join(" "));
    }

    /// The title and the text of one step, or of a run of singles.
    fn paragraph(&self, run: &[Step], subject: &Subject) -> (String, String) {
        match run {
            _ if self.is_brief => (String::new(), run.iter().map(|step| self.text(step, subject)).join(", ")),
            [step] if !is_single(step) => {
                let sources = PicturedStep::sources(&self.cited(step));
                (format!("{}{sources}: ", steps::title(step)), self.text(step, subject))
            }
            _ => {
                let singles =
                    run.iter().flat_map(|step| step.placements().iter().map(|&placed| single(step, placed, subject)));
                (
                    if run.len() == 1 { "Single: " } else { "Singles: " }.to_owned(),
                    singles.collect_vec().join(", ") + ".",
                )
            }
        }
    }
}

impl Report for Explained {
    fn line(&self, subject: &Subject) -> String {
        let mistakes =
            MistakeRecord::list(self.explanation.mistakes(), subject).into_iter().map(|mistake| mistake.text);
        let mut texts = mistakes.chain(self.explanation.steps().iter().map(|step| self.text(step, subject)));
        if self.explanation.is_solved() {
            texts.join(if self.is_brief { "; " } else { " " })
        } else {
            "timeout".to_owned()
        }
    }

    fn fields(&self, subject: &Subject) -> Fields {
        let Self { explanation, .. } = self;
        let step_record = |step: &Step| StepRecord {
            technique: step.technique().name(),
            text: self.text(step, subject),
            cells: steps::cell_names(step.cells()),
            place: CellDigit::list(step.placements()),
            remove: CellDigit::list(step.removals()),
            uses: step.uses().iter().map(|used| used + 1).collect(),
        };
        let steps = explanation.steps().iter().map(step_record).collect_vec();
        let mistakes = MistakeRecord::list(explanation.mistakes(), subject);
        let end = (!explanation.is_solved()).then(|| subject.symbols.write_position(explanation.end()));
        vec![
            ("status", if explanation.is_solved() { "unique" } else { "timeout" }.into()),
            ("solved", explanation.is_solved().into()),
            ("mistakes", Field::optional((!mistakes.is_empty()).then(|| Field::json(&mistakes)))),
            ("steps", Field::json_or_text(&steps, steps.iter().map(|step| &step.text).join(" "))),
            ("progress", Field::optional(end)),
        ]
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        let (puzzle, steps, end) = (subject.puzzle(), self.explanation.steps(), self.explanation.end());
        document.heading(subject, None);
        steps::show_mistakes(self.explanation.mistakes(), subject, document);
        if let Pictures::OneStep(number) = self.pictures
            && number <= steps.len()
        {
            return self.show_step(number, subject, document);
        }
        document.drawing(&Drawing::new(puzzle).digits(steps.first().map_or(end, Step::before).digits()).axes());
        self.show_legend(subject, document);
        document.line(PLAIN, "");
        match self.pictures {
            Pictures::EveryStep => (1..=steps.len()).for_each(|number| self.show_step(number, subject, document)),
            _ => self.show_prose(subject, document),
        }
        document.line(PLAIN, "");
        match (self.explanation.is_solved(), self.explanation.is_interrupted()) {
            (true, _) => document.line(PLAIN, "Solved:"),
            (false, true) => document.line(DOUBTFUL, "The time ran out here:"),
            (false, false) => document.line(DOUBTFUL, "From here it takes more trial and error than can be told:"),
        }
        document.drawing(&Drawing::new(puzzle).digits(end.digits()).axes());
    }

    fn problems(&self) -> Vec<Problem> {
        let Self { explanation, .. } = self;
        let blanks = explanation.end().digits().digits().iter().filter(|&&digit| digit == 0).count();
        let place = format!("after {} steps, with {blanks} cells blank", explanation.steps().len());
        match (explanation.is_solved(), explanation.is_interrupted()) {
            (true, _) => Vec::new(),
            (false, true) => vec![Problem::new(&TIMED_OUT, format!("timed out {place}"))],
            (false, false) => {
                vec![Problem::new(&TOO_HARD, format!("stopped {place}: the rest takes too much trial and error"))]
            }
        }
    }
}

fn is_single(step: &Step) -> bool {
    use Technique::{CageLastCell, FullHouse, HiddenSingle, NakedSingle};
    matches!(step.technique(), FullHouse | HiddenSingle | NakedSingle | CageLastCell)
}

/// "r1c1=5 (row 1)", with just enough to check it by.
fn single(step: &Step, (cell, digit): (Cell, Digit), subject: &Subject) -> String {
    let puzzle = subject.puzzle();
    let why = match (step.technique(), step.house(), puzzle.cage_of(cell)) {
        (Technique::CageLastCell, _, Some(cage)) => {
            let cage = &puzzle.cages()[cage];
            let others = cage.cells().iter().filter_map(|&other| step.before().digits().get(other));
            format!("cage {}", cage.sum().into_iter().chain(others.map(u32::from)).join("-"))
        }
        (_, Some(house), _) => house.to_string(),
        _ => "last candidate".to_owned(),
    };
    format!("{cell}={} ({why})", subject.symbol(digit))
}
