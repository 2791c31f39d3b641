//! `sumoku solve`.

mod all;
mod effort;
mod random;
mod solution;
mod stats;

use std::num::NonZeroU64;

use sumoku::load::Loader;
use sumoku::{Answer, ClassicGrid, Goal, Solver, Strategy};

use self::all::ListAll;
use self::effort::MapEffort;
use self::random::DrawAtRandom;
use self::solution::Solution;
use self::stats::Stats;
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, strategy_parser};
use crate::cli::input::{Classics, Entry};
use crate::cli::messages;
use crate::cli::pipeline::{self, BatchOutput, Job, Task};
use crate::cli::report::{Refusal, Schema, Verdict};

const SHAPE: Schema = Schema::records(&["rules", "status", "solution", "guesses", "message"]).skimming();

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
        pipeline::run(batch, SHAPE, || Solve {
            solver: strategy.solver(),
            has_lanes: *strategy == Strategy::Auto,
            goal,
            stats,
            answers: Vec::new(),
        })?
    };
    if args.stats {
        messages::print(&stats.summary(*strategy));
    }
    Ok(totals.exit())
}

struct Solve<'a> {
    solver: Box<dyn Solver + Send>,
    /// Without them a classic puzzle may be slow, and those before it must not wait for it.
    has_lanes: bool,
    goal: Goal,
    stats: &'a Stats,
    answers: Vec<Answer<ClassicGrid>>,
}

impl Task for Solve<'_> {
    type Report = Solution;

    fn answer(&mut self, job: &mut Job) -> Result<Solution, Refusal> {
        let answer = self.stats.time(|| self.solver.solve(job.puzzle(), self.goal, job.limits));
        self.stats.count(1, answer.guesses);
        Ok(Solution(answer))
    }

    fn fit_loader(&self, loader: Loader) -> Loader {
        loader.with_goal(self.goal)
    }

    fn answer_many(&mut self, entries: &[Entry], output: &BatchOutput) {
        if !self.has_lanes {
            return self.answer_each(entries, output);
        }
        let (answers, time) = output.solve(&mut *self.solver, entries, self.goal);
        self.stats.add_time(time);
        self.stats.count(answers.len(), answers.iter().map(|answer| answer.guesses).sum());
        entries.iter().zip(answers).for_each(|(entry, answer)| output.job(entry).finish(Ok(Solution(answer))));
    }

    fn answer_lines(&mut self, classics: &Classics, output: &BatchOutput) {
        if !self.has_lanes {
            return self.answer_each(&classics.entries(), output);
        }
        self.answers.clear();
        self.stats.time(|| self.solver.solve_classic(classics.grids(), self.goal, &output.limits, &mut self.answers));
        self.stats.count(self.answers.len(), self.answers.iter().map(|answer| answer.guesses).sum());
        output.lines(classics, &self.answers, |answer, results| {
            match &answer.solution {
                Some(solution) => results.rendered.line(solution.to_line()),
                None => results.rendered.line(Verdict::of(answer.status).word),
            }
            solution::problem(answer)
        });
    }
}
