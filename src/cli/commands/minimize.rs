//! `sumoku minimize`.

use sumoku::generate::{minimize, minimize_cages, minimize_classic};

use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, SeedFlag};
use crate::cli::input::Classics;
use crate::cli::messages::{Level, Topic};
use crate::cli::pipeline::{self, BatchOutput, Job, Task};
use crate::cli::report::{Product, Refusal, Schema};

const SHAPE: Schema = Schema::records(&["rules", "minimal", "status", "message"]).ignoring_fields();

static NO_GIVENS: Topic = Topic::new(Level::Note, Exit::Success, "puzzles had no givens to remove");

/// Remove givens, or cages too, until a puzzle needs every one that is left
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku minimize --seed 1 puzzles.txt")]
pub struct Args {
    /// Remove whole cages too, after the givens
    #[arg(long)]
    cages: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let seed = args.seed.resolve(&args.batch.output)?;
    Ok(pipeline::run(&args.batch, SHAPE, || Minimizer { seed, removes_cages: args.cages })?.exit())
}

struct Minimizer {
    seed: u64,
    removes_cages: bool,
}

impl Task for Minimizer {
    type Report = Product;

    fn answer(&mut self, job: &mut Job) -> Result<Product, Refusal> {
        let (entry, minimize) = (job.subject.entry, if self.removes_cages { minimize_cages } else { minimize });
        let puzzle = minimize(entry.puzzle(), self.seed, entry.index, job.limits)?;
        if !self.removes_cages && entry.puzzle().givens().filled().next().is_none() {
            let note = "it has no givens, so there was nothing to remove; --cages removes cages";
            job.output.results().rendered.log.add_once(&NO_GIVENS, &entry.place, note);
        }
        Ok(Product { puzzle, column: "minimal" })
    }

    fn answer_lines(&mut self, classics: &Classics, output: &BatchOutput) {
        let minimal = minimize_classic(classics.grids(), self.seed, classics.index(0), &output.limits);
        output.lines(classics, &minimal, |minimal, results| match minimal {
            Ok(minimal) => {
                results.rendered.line(minimal.to_line());
                None
            }
            Err(error) => Some(Refusal::from(*error).into_line(&mut results.rendered)),
        });
    }
}
