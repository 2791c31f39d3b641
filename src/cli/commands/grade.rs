//! `sumoku grade`.

use serde::{Serialize, Serializer};
use sumoku::logic::{Grade, Technique, grade};

use crate::cli::exit::Exit;
use crate::cli::flags::BatchFlags;
use crate::cli::pipeline::{self, Job, Task};
use crate::cli::report::{Document, Field, Fields, Refusal, Report, Schema, Subject};
use crate::cli::style::{PLAIN, STRONG};

const SHAPE: Schema = Schema::records(&["rules", "status", "rating", "band", "technique", "message"]);

/// Rate how hard puzzles are for a person
#[derive(clap::Args)]
#[command(after_help = "The bands are easy, medium, hard, expert and extreme.\n\nExample:\n  sumoku grade puzzles.txt")]
pub struct Args {
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    Ok(pipeline::run(&args.batch, SHAPE, || Grader)?.exit())
}

struct Grader;

impl Task for Grader {
    type Report = Grade;

    fn answer(&mut self, job: &mut Job) -> Result<Grade, Refusal> {
        Ok(grade(job.puzzle(), job.limits)?)
    }
}

impl Report for Grade {
    fn line(&self, _: &Subject) -> String {
        format!("{:.1}\t{}", self.rating(), self.band())
    }

    fn fields(&self, _: &Subject) -> Fields {
        vec![
            ("status", "unique".into()),
            ("rating", Field::json(&self.rating())),
            ("band", self.band().name().into()),
            ("technique", hardest(self).map(Technique::name).into()),
            ("effort", u64::from(self.effort()).into()),
            ("techniques", Field::json(&Counts(self))),
        ]
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        document.heading(subject, None);
        let Some(technique) = hardest(self) else {
            return document.paragraph(PLAIN, "already solved: no step is left");
        };
        let rest = format!(", rated {:.1}; hardest step: {technique}; effort {}", self.rating(), self.effort());
        document.spans(&[(STRONG, self.band().name()), (PLAIN, &rest)]);
    }
}

/// `None` for a grid that is already full.
fn hardest(grade: &Grade) -> Option<Technique> {
    grade.steps().next().map(|_| grade.technique())
}

/// An object with the number of steps of each technique.
struct Counts<'a>(&'a Grade);

impl Serialize for Counts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.steps().map(|(technique, count)| (technique.name(), count)))
    }
}
