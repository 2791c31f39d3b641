//! `sumoku solve`.

mod all;
mod effort;
mod one;
mod stats;

use std::num::NonZeroU64;

use sumoku::{Goal, Strategy};

use self::all::ListAll;
use self::effort::MapEffort;
use self::one::{DrawAtRandom, Solve};
use self::stats::Stats;
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, strategy_parser};
use crate::cli::messages;
use crate::cli::pipeline;
use crate::cli::report::Schema;

const SHAPE: Schema = Schema::records(&["rules", "status", "solution", "guesses", "message"]).ignoring_fields();

/// Solve puzzles, and warn of any with more than one solution
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku solve puzzle.json")]
pub struct Args {
    /// Stop at the first solution, without proving it the only one
    #[arg(long)]
    first: bool,
    /// List every solution
    #[arg(long, conflicts_with_all = ["first", "effort"])]
    all: bool,
    /// With --all, list at most this many for each puzzle; 0 for no limit
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<u64>,
    /// Give a random solution; the same seed gives the same one
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["all", "effort", "strategy", "stats"])]
    seed: Option<u64>,
    /// How to search
    #[arg(long, default_value_t, value_parser = strategy_parser(), ignore_case = true)]
    strategy: Strategy,
    /// Report the time, guesses, strategy and instruction set on stderr
    #[arg(long)]
    stats: bool,
    /// Draw how many digits were tried in each cell
    #[arg(long)]
    effort: bool,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { strategy, batch, .. } = &args;
    let goal = if args.first { Goal::FirstSolution } else { Goal::Uniqueness };
    let stats = &Stats::start();
    let totals = if args.all {
        let most = args.limit.and_then(NonZeroU64::new);
        pipeline::run(batch, all::SHAPE, || ListAll { solver: strategy.solver(), most, stats })?
    } else if let Some(seed) = args.seed {
        pipeline::run(batch, SHAPE, || DrawAtRandom { seed, goal })?
    } else if args.effort {
        pipeline::run(batch, effort::SHAPE, || MapEffort { strategy: *strategy, goal, stats })?
    } else {
        pipeline::run(batch, SHAPE, || Solve::new(*strategy, goal, stats))?
    };
    if args.stats {
        messages::print(&stats.summary(*strategy));
    }
    Ok(totals.exit())
}
