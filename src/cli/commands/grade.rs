//! `sumoku grade`.

use sumoku::Limits;
use sumoku::logic::grade;

use super::explain::refuse;
use crate::cli::exit::Exit;
use crate::cli::flags::BatchFlags;
use crate::cli::input::Entry;
use crate::cli::output::{Field, Sheet};
use crate::cli::pipeline::{self, Task};
use crate::cli::style::STRONG;

/// Rate how hard puzzles are for a person
#[derive(clap::Args)]
#[command(after_help = "The bands are easy, medium, hard, expert and extreme.\n\nExample:\n  sumoku grade puzzles.txt")]
pub struct Args {
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    pipeline::run(&args.batch, || Grader)
}

struct Grader;

impl Task for Grader {
    const COLUMNS: &'static [&'static str] = &["rules", "status", "rating", "band", "technique", "message"];

    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet) {
        let grade = match grade(entry.puzzle(), limits) {
            Ok(grade) => grade,
            Err(error) => return refuse(entry, error, sheet),
        };
        let (rating, band, technique) = (grade.rating(), grade.band(), grade.technique());
        if sheet.is_grid() {
            let line = format!("{}, rated {rating:.1}; hardest step: {technique}", sheet.paint(STRONG, band));
            return sheet.record(entry, line, &[]);
        }
        let fields = [
            ("status", "unique".into()),
            ("rating", Field::json(&rating)),
            ("band", band.name().into()),
            ("technique", technique.name().into()),
        ];
        sheet.record(entry, format_args!("{rating:.1}\t{band}"), &fields);
    }
}
