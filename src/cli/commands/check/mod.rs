//! `sumoku check`.

mod report;
mod watch;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clap::builder::RangedU64ValueParser;
use itertools::Itertools;
use sumoku::diagnose::{DiagnoseOptions, StatedSolution, diagnose_with};
use sumoku::format::Record;
use sumoku::load::Loader;
use sumoku::{Answer, ClassicGrid, Goal, Grid, Solver, Status, Strategy};

use self::report::{Diagnosed, Judged, WRONG_SOLUTION};
use crate::cli::exit::Exit;
use crate::cli::flags::BatchFlags;
use crate::cli::input::{BAD_RECORD, Classics, Entry};
use crate::cli::interrupt;
use crate::cli::messages::{self, Level, NO_SOLUTION, SEVERAL_SOLUTIONS, TIMED_OUT, Topic};
use crate::cli::pipeline::{self, BatchOutput, Job, Task, Totals};
use crate::cli::report::{Refusal, Schema, Verdict};
use crate::cli::style::{counted, grouped};

const SHAPE: Schema = Schema::records(&["rules", "status", "stated_solution", "message"]);

static VERDICT_ONLY: Topic = Topic::new(Level::Note, Exit::Success, "batches gave only verdicts");

/// Fewer puzzles than this can be taken in at a glance.
const FEWEST_SUMMARISED: u64 = 5;

/// Say whether a puzzle is right and, if it is not, where the mistake is
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sumoku check newspaper.killer\n  sumoku check --setter --watch draft.killer")]
pub struct Args {
    /// For a draft: also show the forced digits, the redundant clues, cages to split, and how many solutions each
    /// candidate leaves
    #[arg(long)]
    setter: bool,
    /// With --setter, count this many solutions for each candidate
    #[arg(long, value_name = "N", requires = "setter", default_value_t = DiagnoseOptions::USUAL_COUNT_LIMIT)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=DiagnoseOptions::HIGHEST_COUNT_LIMIT as u64))]
    limit: usize,
    /// Answer again whenever the file is saved, until Ctrl-C
    #[arg(long, conflicts_with = "path")]
    watch: bool,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    if args.watch { watch::watch(&args.batch, &|| check(&args)) } else { check(&args) }
}

fn check(Args { setter, limit, batch, .. }: &Args) -> anyhow::Result<Exit> {
    let (stated, has_input_flags) = (&AtomicU64::new(0), batch.input.reinterprets());
    let totals = pipeline::run(batch, SHAPE, || Checker {
        solver: Strategy::Auto.solver(),
        answers: Vec::new(),
        stated,
        has_input_flags,
        is_for_setter: *setter,
        count_limit: *limit,
    })?;
    if totals.records >= FEWEST_SUMMARISED && !batch.output.quiet && !interrupt::is_requested() {
        messages::print(&summary(&totals, stated.load(Relaxed)));
    }
    Ok(totals.exit())
}

fn summary(Totals { records, messages }: &Totals, stated: u64) -> String {
    let improper = [&SEVERAL_SOLUTIONS, &NO_SOLUTION, &TIMED_OUT, &BAD_RECORD].map(|topic| messages.count(topic));
    let counts = [records - improper.iter().sum::<u64>()].into_iter().chain(improper);
    let seen = counts.zip(["unique", "multiple", "none", "timeout", "invalid"]).filter(|&(count, _)| count > 0);
    let parts = seen.map(|(count, word)| format!("{} {word}", grouped(count))).join(", ");
    let mut text = format!("{}: {parts}", counted(*records, "puzzle", "puzzles"));
    if stated > 0 {
        let wrong = grouped(messages.count(&WRONG_SOLUTION));
        text += &format!("; {}, {wrong} wrong", counted(stated, "stated solution", "stated solutions"));
    }
    text
}

struct Checker<'a> {
    solver: Box<dyn Solver + Send>,
    answers: Vec<Answer<ClassicGrid>>,
    /// How many puzzles came with a solution.
    stated: &'a AtomicU64,
    has_input_flags: bool,
    is_for_setter: bool,
    count_limit: usize,
}

impl Task for Checker<'_> {
    type Report = Diagnosed;

    fn answer(&mut self, job: &mut Job) -> Result<Diagnosed, Refusal> {
        let limits = job.limits.started();
        let has_prose_rules = job.subject.entry.record().is_some_and(Record::has_unapplied_rules);
        let options = DiagnoseOptions::default()
            .with_setter(self.is_for_setter)
            .with_count_limit(self.count_limit)
            .with_prose_rules(has_prose_rules);
        let diagnosis = diagnose_with(job.puzzle(), options, &mut *self.solver, &limits);
        let is_unfinished = !diagnosis.is_complete() && diagnosis.status() != Status::Interrupted;
        Ok(Diagnosed {
            is_cut_short: is_unfinished && limits.watch().is_over(),
            stated: self.verify_stated(job.subject.entry, diagnosis.solution()),
            has_input_flags: self.has_input_flags,
            is_for_setter: self.is_for_setter,
            diagnosis,
        })
    }

    fn fit_loader(&self, loader: Loader) -> Loader {
        loader.with_goal(Goal::Uniqueness)
    }

    /// A diagnosis takes far longer than a verdict, so it is made only if it will be shown.
    fn answer_many(&mut self, entries: &[Entry], output: &BatchOutput) {
        if output.shows_details() {
            return self.answer_each(entries, output);
        }
        self.note_lost_details(output);
        for (entry, answer) in entries.iter().zip(output.solve(&mut *self.solver, entries, Goal::Uniqueness).0) {
            let stated = self.verify_stated(entry, answer.solution.as_ref());
            output.job(entry).finish(Ok(Judged { answer, stated }));
        }
    }

    fn answer_lines(&mut self, classics: &Classics, output: &BatchOutput) {
        self.note_lost_details(output);
        self.answers.clear();
        self.solver.solve_classic(classics.grids(), Goal::Uniqueness, &output.limits, &mut self.answers);
        output.lines(classics, &self.answers, |answer, results| {
            results.rendered.line(Verdict::of(answer.status).word);
            report::problem(answer)
        });
    }
}

impl Checker<'_> {
    fn note_lost_details(&self, output: &BatchOutput) {
        if self.is_for_setter {
            let note = "this format holds only the verdict; --format grid or json shows the rest";
            output.results().rendered.log.add_once(&VERDICT_ONLY, &"--setter", note);
        }
    }

    /// Verifies the solution that came with the puzzle. `found` is known to be a solution.
    fn verify_stated(&self, entry: &Entry, found: Option<&Grid>) -> Option<StatedSolution> {
        let stated = StatedSolution::of(entry.record()?, found)?;
        self.stated.fetch_add(1, Relaxed);
        Some(stated)
    }
}
