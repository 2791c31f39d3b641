//! `sumoku count`.

mod estimate;
mod report;

use sumoku::load::Loader;
use sumoku::{Answer, Count, End, Goal, Solver, Status, Strategy};

use self::estimate::Estimator;
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, strategy_parser};
use crate::cli::input::Classics;
use crate::cli::pipeline::{self, BatchOutput, Job, Task};
use crate::cli::report::{Refusal, Schema};

const SHAPE: Schema = Schema::records(&["rules", "status", "count", "guesses", "message"]).skimming();

/// Count the solutions of puzzles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku count --limit 0 puzzle.json")]
pub struct Args {
    /// Stop counting here and write N+; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    limit: u64,
    /// Sample a figure such as ~6.67e21, unless counting is quick
    #[arg(long, conflicts_with_all = ["limit", "strategy"])]
    estimate: bool,
    /// How to search
    #[arg(long, default_value_t, value_parser = strategy_parser(), ignore_case = true)]
    strategy: Strategy,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    if args.estimate {
        return Ok(pipeline::run(&args.batch, estimate::SHAPE, || Estimator(Strategy::Auto.solver()))?.exit());
    }
    let most = Some(args.limit).filter(|&limit| limit > 0);
    let solves_first = args.strategy == Strategy::Auto && most != Some(1);
    Ok(pipeline::run(&args.batch, SHAPE, || Counter { solver: args.strategy.solver(), most, solves_first })?.exit())
}

struct Counter {
    solver: Box<dyn Solver + Send>,
    most: Option<u64>,
    /// Whether puzzles may be solved before they are counted, so that only the improper ones need counting.
    solves_first: bool,
}

impl Task for Counter {
    type Report = Count;

    fn answer(&mut self, job: &mut Job) -> Result<Count, Refusal> {
        Ok(match job.subject.entry.solved {
            Some((Answer { status: Status::Unique, guesses, .. }, _)) => Count::new(1, End::Exhausted, guesses),
            _ => self.solver.count(job.puzzle(), self.most, job.limits),
        })
    }

    fn fit_loader(&self, loader: Loader) -> Loader {
        loader.with_goal(if self.solves_first { Goal::Uniqueness } else { Goal::FirstSolution })
    }

    fn answer_lines(&mut self, classics: &Classics, output: &BatchOutput) {
        let (mut answers, mut done) = (Vec::new(), 0);
        if self.solves_first {
            self.solver.solve_classic(classics.grids(), Goal::Uniqueness, &output.limits, &mut answers);
        }
        while done < classics.grids().len() && output.is_open() {
            let proper = answers.iter().skip(done).take_while(|answer| answer.status == Status::Unique).count();
            output.results().rendered.bytes.extend(b"1\n".repeat(proper));
            done += proper + 1;
            if done <= classics.grids().len() {
                self.answer_each(&[classics.entry(done - 1)], output);
            }
        }
    }
}
