//! What a worker hands its reports to.

use std::sync::MutexGuard;
use std::time::{Duration, Instant};

use sumoku::format::{Columns, Symbols};
use sumoku::{Answer, Goal, Limits, Puzzle, Solver, Status};

use super::ordered::Outbox;
use super::results::Results;
use crate::cli::exit::Exit;
use crate::cli::input::{Cause, Classics, DamagedText, Entry, Fault, Place};
use crate::cli::interrupt;
use crate::cli::messages::{Level, Topic};
use crate::cli::report::{InvalidRecord, Problem, Refusal, Rendered, Report, Reported, Subject, Verdict, Writer};

static LOSSY: Topic = Topic::new(Level::Error, Exit::Failed, "records cannot be written whole");

/// The limits and the output of one batch.
pub struct BatchOutput<'a> {
    /// The limits for each puzzle.
    pub limits: Limits,
    pub(super) outbox: &'a dyn Outbox<Results>,
    pub(super) writer: &'a dyn Writer,
    pub(super) symbols: &'a Symbols,
}

impl<'a> BatchOutput<'a> {
    /// Whether more results are wanted.
    pub fn is_open(&self) -> bool {
        !self.outbox.is_closed() && !interrupt::is_requested()
    }

    /// Whether the output has room for more than a few plain values, so that working out the rest is worth the time.
    pub fn shows_details(&self) -> bool {
        self.writer.shows_details()
    }

    /// The work on one puzzle.
    pub fn job<'j>(&'j self, entry: &'j Entry) -> Job<'j> {
        let subject = Subject { entry, symbols: self.symbols, part: 0 };
        Job { subject, limits: &self.limits, output: self, is_refused: false }
    }

    /// Solves puzzles together, unless loading has solved the only one. Gives the time taken too.
    pub fn solve(&self, solver: &mut dyn Solver, entries: &[Entry], goal: Goal) -> (Vec<Answer>, Duration) {
        if let [Entry { solved: Some((answer, time)), .. }] = entries {
            return (vec![answer.clone()], *time);
        }
        let (puzzles, started) = (Vec::from_iter(entries.iter().map(Entry::puzzle)), Instant::now());
        (solver.solve_batch(&puzzles, goal, &self.limits), started.elapsed())
    }

    /// The results themselves, for the fast path of plain lines. Nothing is flushed while they are held.
    pub fn results(&self) -> MutexGuard<'a, Results> {
        self.outbox.chunk()
    }

    /// Writes the plain line of each classic puzzle, with no allocation. `answer` gives what is amiss with it.
    pub fn lines<T>(&self, classics: &Classics, answers: &[T], answer: impl Fn(&T, &mut Results) -> Option<Problem>) {
        let mut results = self.results();
        for (position, own) in answers.iter().enumerate() {
            let start = results.rendered.bytes.len();
            if let Some(problem) = answer(own, &mut results) {
                if is_cut_short(&problem) {
                    return results.rendered.bytes.truncate(start);
                }
                problem.log(&mut results.rendered.log, &|| problem.warning(&classics.entry(position), self.symbols));
            }
        }
    }

    /// Ends the run after what has been written so far.
    pub fn stop(&self) {
        self.results().tally.is_last = true;
    }

    /// Why a record may not be written as it has been rendered: some of the input's text would be lost.
    fn loss(&self, entry: &Entry, rendered: &[u8]) -> Option<String> {
        let columns = entry.columns()?;
        match self.writer.lost_column(columns) {
            Some(name) if columns.is_damaged(&name) => Some(DamagedText.to_string()),
            Some(name) => Some(format!(
                "its column `{name}` would be lost, since the header was written without it: put this record first, or \
                 in a file of its own, and name the files as arguments"
            )),
            None => DamagedText::check(entry, &String::from_utf8_lossy(rendered)).err().map(|loss| loss.to_string()),
        }
    }

    /// Reports a part of the input that cannot be read.
    pub(super) fn fault(&self, fault: &Fault) {
        let mut results = self.results();
        results.rendered.log.add(fault.topic(), &|| fault.message());
        results.tally.is_incomplete |= matches!(fault.cause, Cause::Unreadable(_));
        if let Cause::Record(index, error) = &fault.cause {
            let place = Place { source: fault.source.clone(), line: error.line() };
            let verdict = if error.is_interrupted() { Verdict::of(Status::Interrupted) } else { Verdict::INVALID };
            let record =
                InvalidRecord { index: *index, place, verdict, cause: error.cause(), columns: error.columns() };
            self.writer.invalid(&record, &mut results.rendered);
        }
    }
}

/// One puzzle to answer.
pub struct Job<'a> {
    pub subject: Subject<'a>,
    pub limits: &'a Limits,
    pub output: &'a BatchOutput<'a>,
    /// Whether it has been written as `invalid`, which no report follows.
    is_refused: bool,
}

impl<'a> Job<'a> {
    pub fn puzzle(&self) -> &'a Puzzle {
        self.subject.puzzle()
    }

    /// Writes a report at once, where a puzzle has several. Gives `false` once no more are wanted.
    pub fn emit(&mut self, report: &dyn Report) -> bool {
        self.write(report, true);
        self.output.is_open() && !self.is_refused
    }

    /// Writes the puzzle's last or only report.
    pub fn finish(mut self, answer: Result<impl Report, Refusal>) {
        match &answer {
            Ok(report) => self.write(report, true),
            Err(refusal) => self.write(refusal, !refusal.is_invalid()),
        }
    }

    fn write(&mut self, report: &dyn Report, is_answer: bool) {
        let subject @ Subject { entry, symbols, part } = self.subject;
        let problems = report.problems();
        let mut results = self.output.results();
        // After a result that Ctrl-C cut short, no other is next in order.
        results.is_sealed |= problems.iter().any(is_cut_short) && !report.survives_interrupt();
        if results.is_sealed || self.is_refused {
            return;
        }
        let reported = Reported { subject, report, problems: &problems };
        let start = results.rendered.bytes.len();
        self.output.writer.report(&reported, &mut results.rendered);
        if let Some(cause) = self.output.loss(entry, &results.rendered.bytes[start..]) {
            results.rendered.bytes.truncate(start);
            return self.refuse(&cause, &mut results.rendered);
        }
        results.set_key(report.key(), start);
        if part == 0 {
            entry.tell(&mut |topic, text| results.rendered.log.add_once(topic, &entry.place, text));
        }
        for problem in &problems {
            problem.log(&mut results.rendered.log, &|| problem.warning(entry, symbols));
        }
        results.tally.has_answers |= is_answer;
        self.subject.part += 1;
    }

    fn refuse(&mut self, cause: &str, out: &mut Rendered) {
        let (entry, none) = (self.subject.entry, Columns::default());
        let columns = entry.columns().unwrap_or(&none);
        let record =
            InvalidRecord { index: entry.index, place: entry.place.clone(), verdict: Verdict::INVALID, cause, columns };
        self.output.writer.invalid(&record, out);
        out.log.add(&LOSSY, &|| LOSSY.message(&entry.place, &cause));
        self.is_refused = true;
    }
}

/// Whether it seems to be a timeout only because of Ctrl-C.
fn is_cut_short(problem: &Problem) -> bool {
    problem.topic.exit == Exit::GaveUp && interrupt::is_requested()
}
