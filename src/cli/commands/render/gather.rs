//! Reads, solves and grades the puzzles on all threads, and collects them in order.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use sumoku::logic::{Grade, grade};
use sumoku::render::Collection;
use sumoku::{Goal, Grid, Limits, Solver, Status, Strategy};

use super::args::Args;
use crate::cli::exit::Exit;
use crate::cli::input::{Entry, Puzzles};
use crate::cli::messages::Messages;
use crate::cli::pipeline::{self, Chunk, Load, Source, Worker};
use crate::cli::progress::Progress;
use crate::cli::report::Problem;

/// A grade is not worth a long wait, so unlike solving it has a limit even without `--timeout`.
const GRADING_TIME: Duration = Duration::from_secs(10);
/// A generous guess at the memory that a puzzle takes for each of its cells.
const BYTES_PER_CELL: usize = 64;
const LARGEST_BATCH: usize = 256;

/// Fails for a puzzle that cannot be drawn.
pub type Admit<'a> = dyn Fn(&Entry) -> Result<()> + Sync + 'a;

/// The puzzles, and the exit status that their solutions call for. The first one that `admit` refuses ends the work.
pub fn gather(puzzles: &mut Puzzles, admit: &Admit, args: &Args) -> Result<(Collection, Exit)> {
    let quiet = args.files.output.quiet;
    let (mut collection, mut messages) = (Collection::new(args.files.input.symbols()), Messages::new(quiet));
    let progress = Progress::start(quiet);
    let closed = Arc::default();
    let limits = &args.files.work.limits().with_cancel_flag(Arc::clone(&closed));
    let make_worker = || -> Worker<Vec<Entry>, Vec<Solved>> {
        let mut solver = Strategy::Auto.solver();
        Box::new(move |entries, _, outbox| {
            for entry in entries.drain(..) {
                let solved = solve(entry, &mut *solver, limits, args);
                outbox.chunk().push(solved);
            }
        })
    };
    let (mut admitted, mut kept) = (Ok(()), Ok(()));
    let mut keep = |chunk: &mut Vec<Solved>| {
        progress.iter().for_each(|progress| progress.advance(chunk.len() as u64, None));
        kept = chunk.drain(..).try_for_each(|Solved { entry, status, grade, answer }| {
            let lacks_grade = status == Status::Unique && grade.is_none() && !args.no_grades;
            warn_if_improper(&entry, if lacks_grade { Status::Interrupted } else { status }, args, &mut messages);
            let puzzle = entry.into_puzzle();
            let puzzle = if args.no_labels { puzzle.with_label(None).with_author(None) } else { puzzle };
            Ok(collection.add(puzzle, status, grade, answer.as_ref())?)
        });
        if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let feed = Feed { puzzles, admit, admitted: &mut admitted };
    pipeline::map(feed, args.files.work.threads(), &make_worker, &mut keep, &closed);
    admitted.and(kept)?;
    messages.summarise();
    Ok((collection, messages.exit()))
}

struct Feed<'a> {
    puzzles: &'a mut Puzzles,
    admit: &'a Admit<'a>,
    admitted: &'a mut Result<()>,
}

impl Source for Feed<'_> {
    type Batch = Vec<Entry>;

    fn fill(&mut self, batch: &mut Vec<Entry>, weight: usize) -> Option<Load> {
        self.admitted.as_ref().ok()?;
        batch.extend(self.puzzles.take(weight.min(LARGEST_BATCH)));
        *self.admitted = batch.iter().try_for_each(self.admit);
        (self.admitted.is_ok() && !batch.is_empty()).then_some(Load {
            jobs: batch.len() as u64,
            weight: batch.len(),
            has_more: true,
            share: None,
        })
    }
}

struct Solved {
    entry: Entry,
    status: Status,
    grade: Option<Grade>,
    answer: Option<Grid>,
}

impl Chunk for Vec<Solved> {
    fn size(&self) -> usize {
        self.iter().map(|solved| BYTES_PER_CELL * solved.entry.puzzle().size().pow(2)).sum()
    }
}

fn solve(entry: Entry, solver: &mut dyn Solver, limits: &Limits, args: &Args) -> Solved {
    let limits = limits.started();
    let answer = solver.solve(entry.puzzle(), Goal::Uniqueness, &limits);
    let limits = if args.files.work.timeout.is_some() { limits } else { limits.with_timeout(GRADING_TIME) };
    let graded = (answer.status == Status::Unique && !args.no_grades).then(|| grade(entry.puzzle(), &limits));
    let status = answer.status;
    let answer = answer.solution.filter(|_| args.answers || args.pages.book);
    Solved { entry, status, grade: graded.and_then(Result::ok), answer }
}

/// Improper puzzles are drawn too, since a setter may want them on paper, but never silently.
fn warn_if_improper(entry: &Entry, status: Status, args: &Args, messages: &mut Messages) {
    let Some(problem) = Problem::of(status, false).map(Problem::allowing_several) else { return };
    let lack = match status {
        Status::Multiple => "a grade",
        Status::NoSolution => "a grade or an answer",
        _ => "a grade, and perhaps without an answer",
    };
    let text = format!("{}; it is drawn without {lack}", problem.text(entry.puzzle(), &args.files.input.symbols()));
    messages.show(problem.topic, &problem.topic.message(&entry.place, &text));
}
