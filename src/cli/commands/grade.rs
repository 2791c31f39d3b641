//! `sumoku grade`.

use sumoku::logic::{GradeReport, grade};

use crate::cli::exit::Exit;
use crate::cli::flags::BatchFlags;
use crate::cli::pipeline::{self, Job, Task};
use crate::cli::report::{Document, Record, Refusal, Report, Schema, Subject};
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
    type Report = GradeReport;

    fn answer(&mut self, job: &mut Job) -> Result<GradeReport, Refusal> {
        Ok(grade(job.puzzle(), job.limits)?.into())
    }
}

impl Report for GradeReport {
    fn line(&self, _: &Subject) -> String {
        format!("{:.1}\t{}", self.rating, self.band)
    }

    fn record(&self, _: &Subject) -> Record {
        Record::of(self)
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        document.heading(subject, None);
        let Some(technique) = self.technique else {
            return document.paragraph(PLAIN, "already solved: no step is left");
        };
        let rest = format!(", rated {:.1}; hardest step: {technique}; effort {}", self.rating, self.effort);
        document.spans(&[(STRONG, self.band.name()), (PLAIN, &rest)]);
    }
}
