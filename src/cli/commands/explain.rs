//! `sumoku explain`.

use std::num::NonZeroUsize;

use anyhow::ensure;
use itertools::Itertools;
use sumoku::Status;
use sumoku::logic::{Explanation, Paragraph, Step, Walkthrough, explain};
use sumoku::render::html;

use crate::cli::draw::Drawing;
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, OutputFormat, one_of};
use crate::cli::messages::{Level, TIMED_OUT, Topic};
use crate::cli::pipeline::{self, Job, Task};
use crate::cli::position::{Progress, ProgressFlag, position_of};
use crate::cli::report::{Document, Problem, Record, Refusal, Report, Schema, Subject};
use crate::cli::style::{DOUBTFUL, PLAIN, STRONG};

const SHAPE: Schema = Schema::records(&["rules", "status", "solved", "steps", "message"]);

static TOO_HARD: Topic = Topic::new(Level::Warning, Exit::GaveUp, "puzzles are too hard to explain to the end");
static NO_PICTURE: Topic = Topic::new(Level::Error, Exit::Failed, "puzzles were not drawn");

const FORMATS: &[OutputFormat] = {
    use OutputFormat::*;
    &[Grid, Line, Json, Csv, Html, Svg]
};

const EXAMPLES: &str = "\
Examples:
  sumoku explain puzzle.json
  sumoku explain --brief --progress my-marks.txt puzzle.json
  sumoku explain --step 12 puzzle.json
  sumoku explain --format html -o solution.html puzzle.json";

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
    /// Tell every assumption in full, even where there are many
    #[arg(long)]
    full: bool,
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
    let has_pictures = matches!(format, OutputFormat::Grid | OutputFormat::Html | OutputFormat::Svg);
    ensure!(has_pictures || args.step.is_none(), "--step draws a picture, so it needs the format grid, svg or html");
    ensure!(format != OutputFormat::Svg || args.step.is_some(), "an SVG shows one step: choose it with --step");
    let progress = args.progress.open(&args.batch.input, &args.batch.output)?;
    let only_step = args.step.map(NonZeroUsize::get);
    let explainer =
        Explainer { progress: progress.as_ref(), is_brief: args.brief, is_full: args.full, format, only_step };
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

#[derive(Clone, Copy)]
struct Explainer<'a> {
    progress: Option<&'a Progress>,
    is_brief: bool,
    is_full: bool,
    format: OutputFormat,
    only_step: Option<usize>,
}

impl Task for Explainer<'_> {
    type Report = Explained;

    fn answer(&mut self, job: &mut Job) -> Result<Explained, Refusal> {
        if self.format == OutputFormat::Svg && job.subject.entry.index > 0 {
            return Err(Refusal::invalid(&NO_PICTURE, "an SVG holds only the first puzzle".to_owned()));
        }
        let explanation = explain(job.puzzle(), Some(&position_of(self.progress, &job.subject)?), job.limits)?;
        let count = explanation.steps().len();
        match self.only_step {
            Some(number) if number > count && !explanation.is_interrupted() => {
                Err(Refusal::invalid(&NO_PICTURE, format!("there is no step {number}: the explanation has {count}")))
            }
            only_step => Ok(Explained { explanation, is_brief: self.is_brief, is_full: self.is_full, only_step }),
        }
    }
}

struct Explained {
    explanation: Explanation,
    is_brief: bool,
    is_full: bool,
    only_step: Option<usize>,
}

impl Explained {
    fn walkthrough<'a>(&'a self, subject: &Subject<'a>) -> Walkthrough<'a> {
        let walkthrough = Walkthrough::new(subject.puzzle(), &self.explanation, subject.symbols);
        walkthrough.with_brief(self.is_brief).with_all_detail(self.is_full)
    }
}

fn show(Paragraph { number, lead, text, .. }: &Paragraph, document: &mut dyn Document) {
    let mut lines = text.lines();
    document.spans(&[(PLAIN, &format!("{number}. ")), (STRONG, lead), (PLAIN, lines.next().unwrap_or_default())]);
    lines.for_each(|line| document.paragraph(PLAIN, &format!("    {line}")));
}

impl Report for Explained {
    fn line(&self, subject: &Subject) -> String {
        let is_finished =
            self.explanation.is_solved() || (self.explanation.is_draft() && !self.explanation.is_interrupted());
        if is_finished { self.walkthrough(subject).line() } else { "timeout".to_owned() }
    }

    fn record(&self, subject: &Subject) -> Record {
        let report = self.walkthrough(subject).report();
        Record::of(&report).flattening("steps", report.steps.iter().map(|step| &step.text).join(" "))
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        let (walkthrough, steps, end) = (self.walkthrough(subject), self.explanation.steps(), self.explanation.end());
        let drawing = || Drawing::new(subject.puzzle()).axes();
        document.heading(subject, None);
        document.mistakes(&walkthrough.mistakes());
        if let Some(paragraph) = self.only_step.and_then(|number| walkthrough.paragraph(number)) {
            document.drawing(&drawing().step(&steps[paragraph.number - 1]));
            return show(&paragraph, document);
        }
        if let Some(caution) = walkthrough.caution() {
            document.paragraph(DOUBTFUL, &caution);
        }
        if walkthrough.is_folded() {
            document.paragraph(PLAIN, "Each assumption is given in short: --step N shows one in full, and --full all.");
        }
        document.drawing(&drawing().digits(steps.first().map_or(end, Step::before).digits()));
        document.paragraph(PLAIN, &walkthrough.legend(true));
        document.line(PLAIN, "");
        for paragraph in walkthrough.paragraphs() {
            show(&paragraph, document);
        }
        document.line(PLAIN, "");
        document.line(if self.explanation.is_solved() { PLAIN } else { DOUBTFUL }, walkthrough.closing());
        document.drawing(&if self.explanation.is_draft() {
            drawing().position(end)
        } else {
            drawing().digits(end.digits())
        });
    }

    fn html(&self, subject: &Subject) -> String {
        let (walkthrough, index) = (self.walkthrough(subject), subject.entry.index);
        let one_step = self.only_step.and_then(|number| html::one_step(&walkthrough, index, number));
        one_step.unwrap_or_else(|| html::walkthrough(&walkthrough, index))
    }

    fn problems(&self) -> Vec<Problem> {
        let Self { explanation, .. } = self;
        let blanks = explanation.end().digits().digits().iter().filter(|&&digit| digit == 0).count();
        let place = format!("after {} steps, with {blanks} cells blank", explanation.steps().len());
        match (explanation.is_solved(), explanation.is_interrupted()) {
            (true, _) | (_, false) if explanation.is_draft() => Vec::from_iter(Problem::of(Status::Multiple, true)),
            (true, _) => Vec::new(),
            (false, true) => vec![Problem::new(&TIMED_OUT, format!("timed out {place}"))],
            (false, false) => {
                vec![Problem::new(&TOO_HARD, format!("stopped {place}: the rest takes too much trial and error"))]
            }
        }
    }
}
