//! `sumoku count`.

use sumoku::{End, Goal, Limits, Solver, Status, Strategy};

use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, strategy_parser};
use crate::cli::input::Entry;
use crate::cli::messages::TIMED_OUT;
use crate::cli::output::{Field, Sheet};
use crate::cli::pipeline::{self, Classics, Task};
use crate::cli::style::{STRONG, counted};
use crate::cli::verdict;

const LOWER_BOUND: &str = "timed out, so the count is only a lower bound";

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
    let solves_first = args.strategy == Strategy::Auto && most != Some(1);
    pipeline::run(&args.batch, || Counter { solver: args.strategy.solver(), most, solves_first })
}

struct Counter {
    solver: Box<dyn Solver + Send>,
    most: Option<u64>,
    /// Whether classic puzzles are solved together in the lanes, so that only the improper ones need counting.
    solves_first: bool,
}

impl Task for Counter {
    const COLUMNS: &'static [&'static str] = &["rules", "status", "count", "guesses", "message"];
    const SKIMS: bool = true;

    fn classics(&mut self, classics: &Classics, limits: &Limits, sheet: &mut Sheet) {
        let mut answers = Vec::new();
        if self.solves_first {
            self.solver.solve_classic(classics.grids(), Goal::Uniqueness, limits, &mut answers);
        }
        for position in 0..classics.grids().len() {
            if answers.get(position).is_some_and(|answer| answer.status == Status::Unique) {
                sheet.raw_line(b"1");
                continue;
            }
            self.puzzle(&classics.entry(position), limits, sheet);
            if !sheet.flow() {
                break;
            }
        }
    }

    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet) {
        let count = self.solver.count(entry.puzzle(), self.most, limits);
        let (status, more, remark) = match count.end {
            End::Exhausted => ("exact", "", ""),
            End::Stopped => ("limit", "+", " or more; --limit 0 counts them all"),
            _ => ("timeout", "+", " found before the time ran out"),
        };
        if sheet.is_grid() {
            sheet.heading_with(entry, STRONG, &(counted(count.solutions, "solution", "solutions") + remark));
        } else {
            let message = match count.end {
                End::Interrupted => Some(LOWER_BOUND.to_owned()),
                _ if count.solutions > 0 => None,
                _ => verdict::message(entry.puzzle(), Status::NoSolution, false, &sheet.look().symbols),
            };
            let fields = [
                ("status", status.into()),
                ("count", count.solutions.into()),
                ("guesses", count.guesses.into()),
                ("message", Field::optional(message)),
            ];
            sheet.record(entry, format_args!("{}{more}", count.solutions), &fields);
        }
        if count.end == End::Interrupted {
            sheet.say(TIMED_OUT, || (&entry.place, LOWER_BOUND));
            sheet.exit(Exit::GaveUp);
        } else if count.solutions == 0 {
            verdict::warn(sheet, Status::NoSolution, false, || entry);
            sheet.exit(Exit::Improper);
        }
    }
}
