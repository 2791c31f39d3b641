//! What a command must do, and the worker that prepares records for it.

use sumoku::load::{LoadError, Loader};

use super::feeds::Records;
use super::output::{BatchOutput, Job};
use crate::cli::input::{Classics, Entry, Fault};
use crate::cli::report::{Refusal, Report};

/// What a command does with puzzles. Each thread has its own, so it can hold a solver or other scratch space.
pub trait Task {
    type Report: Report;

    fn answer(&mut self, job: &mut Job) -> Result<Self::Report, Refusal>;

    /// Fits the loader to the task: one that can use [`Entry::solved`] gives it a goal.
    fn fit_loader(&self, loader: Loader) -> Loader {
        loader
    }

    /// Answers one puzzle or several classic ones, for a task that is faster with many at once.
    fn answer_many(&mut self, entries: &[Entry], output: &BatchOutput) {
        self.answer_each(entries, output);
    }

    /// The fast path, taken only for `line` output in the usual digits.
    fn answer_lines(&mut self, classics: &Classics, output: &BatchOutput) {
        self.answer_many(&classics.entries(), output);
    }

    /// Answers each puzzle in turn.
    fn answer_each(&mut self, entries: &[Entry], output: &BatchOutput) {
        for entry in entries.iter().take_while(|_| output.is_open()) {
            let mut job = output.job(entry);
            let answer = self.answer(&mut job);
            job.finish(answer);
        }
    }
}

/// A [`Task`] without its type of report, so that all that drives it is compiled once.
pub(super) trait AnyTask {
    fn loader(&self, loader: Loader) -> Loader;
    fn many(&mut self, entries: &[Entry], output: &BatchOutput);
    fn lines(&mut self, classics: &Classics, output: &BatchOutput);
}

impl<T: Task> AnyTask for T {
    fn loader(&self, loader: Loader) -> Loader {
        self.fit_loader(loader)
    }

    fn many(&mut self, entries: &[Entry], output: &BatchOutput) {
        self.answer_many(entries, output);
    }

    fn lines(&mut self, classics: &Classics, output: &BatchOutput) {
        self.answer_lines(classics, output);
    }
}

/// One thread's task, and what it takes to prepare records for it.
pub(super) struct RecordWorker<'a> {
    task: Box<dyn AnyTask + 'a>,
    writes_plain_lines: bool,
    loader: Loader,
    /// Classic puzzles that will be answered together.
    gathered: Vec<Entry>,
}

impl<'a> RecordWorker<'a> {
    pub(super) fn new(task: Box<dyn AnyTask + 'a>, loader: Loader, writes_plain_lines: bool) -> Self {
        Self { loader: task.loader(loader), task, writes_plain_lines, gathered: Vec::new() }
    }

    pub(super) fn answer(&mut self, records: &mut Records, output: &BatchOutput) {
        if !self.writes_plain_lines {
            self.gathered = records.classics.entries();
        } else if !records.classics.grids().is_empty() {
            output.results().tally.has_answers = true;
            self.task.lines(&records.classics, output);
        }
        for item in records.others.drain(..).take_while(|_| output.is_open()).map(|framed| framed.parse(&output.limits))
        {
            match item {
                // Only classic puzzles share the lanes. Any other may be slow, and would hold back those before it.
                Ok(entry) if entry.puzzle().as_classic().is_some() && !entry.needs_loading() => {
                    self.gathered.push(entry)
                }
                Ok(entry) => {
                    self.answer_gathered(output);
                    self.answer_alone(entry, output);
                }
                Err(fault) => {
                    self.answer_gathered(output);
                    output.fault(&fault);
                }
            }
        }
        self.answer_gathered(output);
    }

    fn answer_gathered(&mut self, output: &BatchOutput) {
        if !self.gathered.is_empty() {
            self.task.many(&self.gathered, output);
            self.gathered.clear();
        }
    }

    fn answer_alone(&mut self, mut entry: Entry, output: &BatchOutput) {
        if !entry.needs_loading() {
            return self.task.many(&[entry], output);
        }
        // Loading a puzzle counts towards its time.
        let output = &BatchOutput { limits: output.limits.started(), ..*output };
        match entry.load(&mut self.loader, &output.limits) {
            Ok(()) => self.task.many(&[entry], output),
            Err(LoadError::Invalid(error)) => output.fault(&Fault::refusing(&entry, error)),
            Err(interrupted) => output.job(&entry).finish(Ok(Refusal::timed_out(interrupted.to_string()))),
        }
    }
}
