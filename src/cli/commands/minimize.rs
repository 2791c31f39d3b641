//! `sumoku minimize`.

use sumoku::generate::{MinimizeError, minimize, minimize_classic};
use sumoku::{Limits, Status};

use crate::cli::exit::Exit;
use crate::cli::input::Entry;
use crate::cli::output::Sheet;
use crate::cli::pipeline::{Classics, Task};
use crate::cli::seed::SeededFlags;
use crate::cli::{product, verdict};

/// Remove givens until a puzzle needs every one that is left
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku minimize --seed 1 puzzles.txt")]
pub struct Args {
    #[command(flatten)]
    batch: SeededFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    args.batch.run(|seed| Minimizer { seed })
}

struct Minimizer {
    seed: u64,
}

impl Task for Minimizer {
    const COLUMNS: &'static [&'static str] = &["rules", "minimal", "status", "message"];
    const SKIMS: bool = true;

    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet) {
        match minimize(entry.puzzle(), self.seed, entry.index, limits) {
            Ok(minimal) => product::write(sheet, entry, "minimal", &minimal),
            Err(error) => refuse(entry, error, sheet),
        }
    }

    fn classics(&mut self, classics: &Classics, limits: &Limits, sheet: &mut Sheet) {
        let results = minimize_classic(classics.grids(), self.seed, classics.index(0), limits);
        for (position, result) in results.into_iter().enumerate() {
            match result {
                Ok(minimal) => sheet.raw_line(&minimal.to_line()),
                Err(error) => refuse(&classics.entry(position), error, sheet),
            }
        }
    }
}

fn refuse(entry: &Entry, error: MinimizeError, sheet: &mut Sheet) {
    let status = match error {
        MinimizeError::NoSolution => Status::NoSolution,
        MinimizeError::MultipleSolutions => Status::Multiple,
        _ => Status::Interrupted,
    };
    sheet.unanswered(entry, verdict::word(status), &error.to_string());
    verdict::warn(sheet, status, false, || entry);
    sheet.exit(verdict::exit(status));
}
