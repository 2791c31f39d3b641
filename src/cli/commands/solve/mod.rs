//! `sumoku solve`.

mod all;
mod effort;
mod stats;

use std::num::NonZeroU64;

use sumoku::{Answer, ClassicGrid, Goal, Limits, Puzzle, Solver, Status, Strategy};

use self::all::AllSolutions;
use self::effort::Effort;
use self::stats::Stats;
use crate::cli::draw::Drawing;
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, OutputFormat, strategy_parser};
use crate::cli::input::Entry;
use crate::cli::output::{Field, Sheet};
use crate::cli::pipeline::{self, Classics, Task};
use crate::cli::{messages, verdict};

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
    let exit = if args.all {
        let most = args.limit.and_then(NonZeroU64::new);
        pipeline::run(batch, || AllSolutions { solver: strategy.solver(), most, stats })?
    } else if args.effort {
        pipeline::run(batch, || Effort { strategy: *strategy, goal, stats })?
    } else {
        pipeline::run(batch, || Solve { solver: strategy.solver(), goal, stats, answers: Vec::new() })?
    };
    if args.stats {
        messages::print(&stats.summary(*strategy));
    }
    Ok(exit)
}

struct Solve<'a> {
    solver: Box<dyn Solver + Send>,
    goal: Goal,
    stats: &'a Stats,
    answers: Vec<Answer<ClassicGrid>>,
}

impl Task for Solve<'_> {
    const COLUMNS: &'static [&'static str] = &["rules", "status", "solution", "guesses", "message"];
    const SKIMS: bool = true;

    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet) {
        self.puzzles(std::slice::from_ref(entry), limits, sheet);
    }

    fn puzzles(&mut self, entries: &[Entry], limits: &Limits, sheet: &mut Sheet) {
        let puzzles: Vec<&Puzzle> = entries.iter().map(Entry::puzzle).collect();
        let answers = self.stats.time(|| self.solver.solve_batch(&puzzles, self.goal, limits));
        self.stats.count(answers.iter().map(|answer| answer.guesses));
        entries.iter().zip(&answers).for_each(|(entry, answer)| write(entry, answer, Field::Absent, sheet));
    }

    fn classics(&mut self, classics: &Classics, limits: &Limits, sheet: &mut Sheet) {
        self.answers.clear();
        self.stats.time(|| self.solver.solve_classic(classics.grids(), self.goal, limits, &mut self.answers));
        self.stats.count(self.answers.iter().map(|answer| answer.guesses));
        for (position, Answer { status, solution, .. }) in self.answers.iter().enumerate() {
            match solution {
                Some(solution) => sheet.raw_line(&solution.to_line()),
                None => sheet.raw_line(verdict::word(*status).as_bytes()),
            }
            if *status != Status::Unique {
                verdict::warn(sheet, *status, solution.is_some(), || classics.entry(position));
                sheet.exit(exit(*status));
            }
        }
    }
}

/// Any solution is the answer asked for, so several are no failure.
fn exit(status: Status) -> Exit {
    if status == Status::Multiple { Exit::Success } else { verdict::exit(status) }
}

fn write(entry: &Entry, answer: &Answer, effort: Field, sheet: &mut Sheet) {
    let Answer { status, solution, guesses, .. } = answer;
    let (puzzle, word) = (entry.puzzle(), verdict::word(*status));
    let message = || verdict::message(puzzle, *status, solution.is_some(), &sheet.look().symbols);
    let line = solution.as_ref().map(|solution| sheet.symbols_of(solution));
    match sheet.format() {
        OutputFormat::Line => sheet.line(line.as_deref().unwrap_or(word)),
        OutputFormat::Grid => draw(entry, answer, sheet),
        OutputFormat::Json | OutputFormat::Csv => {
            let fields = [
                ("status", word.into()),
                ("solution", line.into()),
                ("guesses", (*guesses).into()),
                ("effort", effort),
                ("message", Field::optional(message())),
            ];
            sheet.record(entry, word, &fields);
        }
    }
    verdict::warn(sheet, *status, solution.is_some(), || entry);
    sheet.exit(exit(*status));
}

fn draw(entry: &Entry, answer: &Answer, sheet: &mut Sheet) {
    let (puzzle, status) = (entry.puzzle(), answer.status);
    match status {
        Status::Unique | Status::Solved => sheet.heading(entry),
        _ => sheet.heading_with(entry, verdict::style(status), verdict::phrase(status)),
    }
    sheet.draw(&Drawing::new(puzzle).digits(answer.solution.as_ref().unwrap_or(puzzle.givens())));
}
