//! `sumoku count`.

use sumoku::{End, Limits, Solver, Strategy};

use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, strategy_parser};
use crate::cli::input::Entry;
use crate::cli::messages::TIMED_OUT;
use crate::cli::output::Sheet;
use crate::cli::pipeline::{self, Task};
use crate::cli::style::counted;
use crate::cli::verdict;

/// Count the solutions of puzzles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku count --limit 0 puzzle.json")]
pub struct Args {
    /// Stop counting here and write N+; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    limit: u64,
    /// How to search
    #[arg(long, default_value_t, value_parser = strategy_parser(), ignore_case = true)]
    strategy: Strategy,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let most = Some(args.limit).filter(|&limit| limit > 0);
    pipeline::run(&args.batch, || Counter { solver: args.strategy.solver(), most })
}

struct Counter {
    solver: Box<dyn Solver + Send>,
    most: Option<u64>,
}

impl Task for Counter {
    const COLUMNS: &'static [&'static str] = &["rules", "status", "count", "guesses", "message"];
    const SKIMS: bool = true;

    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet) {
        let count = self.solver.count(entry.puzzle(), self.most, limits);
        let (status, more, remark) = match count.end {
            End::Exhausted => ("exact", "", ""),
            End::Stopped => ("limit", "+", " or more; --limit 0 counts them all"),
            End::Interrupted => ("timeout", "+", " found before the time ran out"),
        };
        if sheet.is_grid() {
            sheet.record(entry, counted(count.solutions, "solution", "solutions") + remark, &[]);
        } else {
            let fields =
                [("status", status.into()), ("count", count.solutions.into()), ("guesses", count.guesses.into())];
            sheet.record(entry, format_args!("{}{more}", count.solutions), &fields);
        }
        if count.end == End::Interrupted {
            sheet.say(TIMED_OUT, || (&entry.place, "timed out, so the count is only a lower bound"));
            sheet.exit(Exit::GaveUp);
        } else if count.solutions == 0 {
            verdict::warn(sheet, sumoku::Status::NoSolution, false, || entry);
            sheet.exit(Exit::Improper);
        }
    }
}
