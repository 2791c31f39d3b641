//! `sumoku shuffle`.

use itertools::Itertools;
use sumoku::symmetry::{shuffle, shuffle_classic};

use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, SeedFlag, parse_count};
use crate::cli::input::Classics;
use crate::cli::pipeline::{self, BatchOutput, Job, Task};
use crate::cli::report::{Product, Refusal, Schema};

const SHAPE: Schema = Schema::records(&["rules", "shuffled", "status", "message"]).ignoring_fields();

/// The results are held for this many lines at a time.
const LINES_AT_ONCE: usize = 4096;

/// Write random equivalents of puzzles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku shuffle --count 20 --seed 1 puzzles.txt")]
pub struct Args {
    /// How many to write for each puzzle
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_count)]
    count: u64,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let seed = args.seed.resolve(&args.batch.output)?;
    Ok(pipeline::run(&args.batch, SHAPE, || Shuffler { seed, count: args.count })?.exit())
}

struct Shuffler {
    seed: u64,
    count: u64,
}

impl Shuffler {
    /// The place in the seed's series of one of the copies of a record.
    fn number(&self, index: u64, copy: u64) -> u64 {
        index.wrapping_mul(self.count).wrapping_add(copy)
    }
}

impl Task for Shuffler {
    type Report = Product;

    fn answer(&mut self, job: &mut Job) -> Result<Product, Refusal> {
        let (puzzle, index, last) = (job.puzzle(), job.subject.entry.index, self.count - 1);
        let copy = |copy| Product { puzzle: shuffle(puzzle, self.seed, self.number(index, copy)), column: "shuffled" };
        (0..last).all(|number| job.emit(&copy(number)));
        Ok(copy(last))
    }

    fn answer_lines(&mut self, classics: &Classics, output: &BatchOutput) {
        let mut copies = classics.grids().iter().enumerate().cartesian_product(0..self.count).peekable();
        while copies.peek().is_some() && output.is_open() {
            let mut results = output.results();
            for ((position, grid), copy) in copies.by_ref().take(LINES_AT_ONCE) {
                let number = self.number(classics.index(position), copy);
                results.rendered.line(shuffle_classic(grid, self.seed, number).to_line());
            }
        }
    }
}
