//! `sumoku generate`.

mod args;

use anyhow::Result;
use sumoku::generate::{GenerateError, GenerateReport};

pub use self::args::Args;
use crate::cli::draw::Drawing;
use crate::cli::exit::Exit;
use crate::cli::flags::BatchFlags;
use crate::cli::input::Entry;
use crate::cli::messages::{self, Level, TIMED_OUT, Topic};
use crate::cli::pipeline::{self, BatchOutput};
use crate::cli::report::{Document, Report, Schema, Subject};
use crate::cli::style::PLAIN;

static NOT_FOUND: Topic = Topic::new(Level::Error, Exit::GaveUp, "puzzles could not be made");
static IMPOSSIBLE: Topic = Topic::new(Level::Error, Exit::Failed, "requests contradict themselves");

pub fn run(args: Args) -> Result<Exit> {
    let request = args.request()?;
    let seed = args.seed.resolve(&args.output)?;
    if args.fill.is_some() {
        messages::note(args.output.quiet, "each of these puzzles has a solution, but it need not be unique");
    }
    let flags =
        BatchFlags { input: args.input(), format: args.format, output: args.output.clone(), work: args.work.clone() };
    let totals = pipeline::run_numbers(&flags, Schema::records(&["rules"]), args.count, &|numbers, output| {
        for (number, report) in numbers.clone().zip(request.reports(seed, numbers, &output.limits)) {
            if !write(&args, number, report, output) {
                break;
            }
        }
    })?;
    Ok(totals.exit())
}

/// A puzzle that timed out is left out. One that cannot be found ends the run, as the rest would fail too.
///
/// Gives `false` once no more are wanted.
fn write(args: &Args, number: u64, made: Result<GenerateReport, GenerateError>, output: &BatchOutput) -> bool {
    let warn = |topic: &'static Topic, text: &str| {
        output.results().rendered.log.add(topic, &|| topic.message(&format_args!("puzzle {}", number + 1), &text));
    };
    match made {
        Ok(generated) => output.job(&Entry::made(number, generated.puzzle.clone())).finish(Ok(generated)),
        Err(_) if !output.is_open() => {}
        Err(GenerateError::Interrupted) => warn(&TIMED_OUT, "timed out, so it is left out"),
        Err(error) => {
            match error {
                GenerateError::GaveUp => warn(&NOT_FOUND, &format!("{error}; try {}", args.remedies())),
                _ => warn(&IMPOSSIBLE, &error.to_string()),
            }
            output.stop();
            return false;
        }
    }
    output.is_open()
}

impl Report for GenerateReport {
    fn line(&self, subject: &Subject) -> String {
        self.line(subject.symbols)
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        let grade = self.band.zip(self.rating).map(|(band, rating)| format!("{band}, rated {rating:.1}"));
        document.heading(subject, grade.as_deref().map(|grade| (PLAIN, grade)));
        document.drawing(&Drawing::new(&self.puzzle));
    }

    fn product(&self, subject: &Subject) -> Option<String> {
        Some(self.json(subject.symbols))
    }
}
