//! `sumoku count`.

use sumoku::load::Loader;
use sumoku::report::{CountReport, CountStatus, EstimateReport, count_or_estimate};
use sumoku::{Answer, Count, End, Goal, Solver, Status, Strategy};

use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, strategy_parser};
use crate::cli::input::Classics;
use crate::cli::messages::TIMED_OUT;
use crate::cli::pipeline::{self, BatchOutput, Job, Task};
use crate::cli::report::{Document, Problem, Record, Refusal, Report, Schema, Subject};
use crate::cli::style::{STRONG, counted};

const SHAPE: Schema = Schema::records(&["rules", "status", "count", "guesses", "message"]).ignoring_fields();
const ESTIMATE_SHAPE: Schema =
    Schema::records(&["rules", "status", "count", "estimate", "low", "high", "message"]).ignoring_fields();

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
        return Ok(pipeline::run(&args.batch, ESTIMATE_SHAPE, || Estimator(Strategy::Auto.solver()))?.exit());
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
    type Report = CountReport;

    fn answer(&mut self, job: &mut Job) -> Result<CountReport, Refusal> {
        let count = match job.subject.entry.solved {
            Some((Answer { status: Status::Unique, guesses, .. }, _)) => Count::new(1, End::Exhausted, guesses),
            _ => self.solver.count(job.puzzle(), self.most, job.limits),
        };
        Ok(CountReport::new(count, job.limits))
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

struct Estimator(Box<dyn Solver + Send>);

impl Task for Estimator {
    type Report = EstimateReport;

    fn answer(&mut self, job: &mut Job) -> Result<EstimateReport, Refusal> {
        Ok(count_or_estimate(job.puzzle(), &mut *self.0, job.limits))
    }
}

impl Report for CountReport {
    fn line(&self, _: &Subject) -> String {
        line(self.count, self.status)
    }

    fn record(&self, _: &Subject) -> Record {
        Record::of(self)
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        document.heading(subject, Some((STRONG, &remark(self.count, self.status))));
    }

    fn problems(&self) -> Vec<Problem> {
        Vec::from_iter(problem(self.count, self.status))
    }

    fn survives_interrupt(&self) -> bool {
        true
    }
}

impl Report for EstimateReport {
    fn line(&self, _: &Subject) -> String {
        match self.count {
            Some(count) => line(count, self.status),
            None => format!("~{}", self.estimate.unwrap_or(self.low)),
        }
    }

    fn record(&self, _: &Subject) -> Record {
        Record::of(self).partial()
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        let (about, low, high) = (self.estimate.unwrap_or(self.low), self.low, self.high.unwrap_or(self.low));
        let remark = match self.count {
            Some(count) => remark(count, self.status),
            None => format!("about {about} solutions (95% interval: {low} to {high})"),
        };
        document.heading(subject, Some((STRONG, &remark)));
    }

    fn problems(&self) -> Vec<Problem> {
        let rough = || Problem::new(&TIMED_OUT, "the sampling was cut short, so the estimate is rougher");
        Vec::from_iter(self.count.map_or(self.is_rough.then(rough), |count| problem(count, self.status)))
    }

    fn survives_interrupt(&self) -> bool {
        true
    }
}

fn line(count: u64, status: CountStatus) -> String {
    format!("{count}{}", if status == CountStatus::Exact { "" } else { "+" })
}

fn remark(count: u64, status: CountStatus) -> String {
    let ending = match status {
        CountStatus::Limit => " or more; --limit 0 counts them all",
        CountStatus::Interrupted => " found so far",
        CountStatus::Timeout => " found before the time ran out",
        _ => "",
    };
    counted(count, "solution", "solutions") + ending
}

fn problem(count: u64, status: CountStatus) -> Option<Problem> {
    match status {
        CountStatus::Interrupted => Some(Problem::new(&TIMED_OUT, "interrupted, so the count is only a lower bound")),
        CountStatus::Timeout => Some(Problem::new(&TIMED_OUT, "timed out, so the count is only a lower bound")),
        _ if count == 0 => Problem::of(Status::NoSolution, false),
        _ => None,
    }
}
