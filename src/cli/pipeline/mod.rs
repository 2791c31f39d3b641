//! Runs a command over its input on all cores, with the results in input order and the memory bounded.
//!
//! A command implements [`Task`] and calls [`run`]. Reading, unreadable records, unstated rules, threads, the output
//! file, progress and the exit status are all seen to here.

mod crew;
mod feeds;

use std::ops::Range;

use anyhow::Result;
use sumoku::format::Symbols;
use sumoku::{Limits, Solver, Strategy};

use self::crew::Crew;
pub use self::feeds::Classics;
use self::feeds::{InputFeed, NumberFeed, Records};
use super::exit::Exit;
use super::flags::{BatchFlags, OutputFlags, OutputFormat, WorkFlags};
use super::input::{Entry, Fault, Stream};
use super::messages::{self, Level, TIMED_OUT, UNSETTLED};
use super::output::{Destination, Layout, Outlet, Sheet};
use super::progress::Progress;

/// What a command does with puzzles. Each thread has its own, so it can hold a solver or other scratch space.
pub trait Task {
    /// The fields of its records that are columns in CSV.
    const COLUMNS: &'static [&'static str];

    /// Whether its `line` output needs no label, solution or other column, so that reading can pass over them.
    const SKIMS: bool = false;

    /// Answers one puzzle.
    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet);

    /// Answers several in order, for a task that is faster that way.
    fn puzzles(&mut self, entries: &[Entry], limits: &Limits, sheet: &mut Sheet) {
        one_by_one(self, entries, limits, sheet);
    }

    /// The fast path, taken only for `line` output in the usual digits.
    fn classics(&mut self, classics: &Classics, limits: &Limits, sheet: &mut Sheet) {
        self.puzzles(&classics.entries(), limits, sheet);
    }

    /// Writes the record of input that cannot be read. The message is seen to.
    fn invalid(&mut self, fault: &Fault, sheet: &mut Sheet) {
        sheet.invalid(fault);
    }

    /// Writes the record of a puzzle whose time ran out while its rules were being settled.
    fn unsettled(&mut self, entry: &Entry, sheet: &mut Sheet) {
        sheet.unanswered(entry, "timeout", UNSETTLED);
    }
}

/// Answers each puzzle in turn, and passes the results on as they come.
pub fn one_by_one(task: &mut (impl Task + ?Sized), entries: &[Entry], limits: &Limits, sheet: &mut Sheet) {
    for entry in entries {
        task.puzzle(entry, limits, sheet);
        if !sheet.flow() {
            break;
        }
    }
}

/// Runs a task over the input. `new_task` is called once by each thread that gets work.
pub fn run<T: Task>(flags: &BatchFlags, new_task: impl Fn() -> T + Sync) -> Result<Exit> {
    let BatchFlags { input, format, output, work } = flags;
    let mut stream = Stream::open(input, output.path.as_deref())?;
    let destination = Destination::open(output.path.as_deref())?;
    note_misleading_name(output, *format);
    let layout = Layout::new(&destination, *format, input.symbols(), T::COLUMNS);
    let progress = Progress::start(output.quiet || stream.is_typed()).inspect(|_| stream.gauge());
    let outlet = Outlet::new(destination, output.quiet, progress);
    Crew::run(InputFeed::new(stream, T::SKIMS, &layout), &outlet, &layout, work.threads(), work.limits(), || {
        let mut worker = Worker { task: new_task(), settler: None, entries: Vec::new() };
        move |records: &mut Records, limits: &Limits, sheet: &mut Sheet| worker.answer(records, limits, sheet)
    });
    outlet.finish()
}

/// Runs a job for batches of the numbers below `count`, for a command that reads nothing. `columns` are for CSV.
pub fn run_numbers<J: FnMut(Range<u64>, &Limits, &mut Sheet)>(
    count: u64,
    (format, symbols, columns): (Option<OutputFormat>, Symbols, &'static [&'static str]),
    output: &OutputFlags,
    work: &WorkFlags,
    new_job: impl Fn() -> J + Sync,
) -> Result<Exit> {
    let destination = Destination::open(output.path.as_deref())?;
    note_misleading_name(output, format);
    let layout = Layout::new(&destination, format, symbols, columns);
    let outlet = Outlet::new(destination, output.quiet, Progress::start(output.quiet));
    let threads = work.threads();
    Crew::run(NumberFeed { left: 0..count, threads: threads.get() }, &outlet, &layout, threads, work.limits(), || {
        let mut job = new_job();
        move |numbers: &mut Range<u64>, limits: &Limits, sheet: &mut Sheet| job(numbers.clone(), limits, sheet)
    });
    outlet.finish()
}

/// Scripts rely on `line` as the default, whatever the file is called, but a person may expect the name to count.
fn note_misleading_name(output: &OutputFlags, format: Option<OutputFormat>) {
    let Some(path) = output.path.as_deref().filter(|_| format.is_none() && !output.quiet) else { return };
    let advice = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv") => "--format csv writes a table, and keeps any other columns",
        Some("pdf" | "svg") => "`sumoku render` draws puzzles",
        _ => return,
    };
    messages::print(&Level::Note.headed(format_args!("{} gets one line for each puzzle; {advice}", path.display())));
}

/// One thread's task, and what it takes to prepare records for it.
struct Worker<T> {
    task: T,
    settler: Option<Box<dyn Solver + Send>>,
    /// Puzzles that will be answered together.
    entries: Vec<Entry>,
}

impl<T: Task> Worker<T> {
    fn answer(&mut self, records: &mut Records, limits: &Limits, sheet: &mut Sheet) {
        if !sheet.is_plain_lines() {
            self.entries = records.classics.entries();
        } else if !records.classics.grids().is_empty() {
            self.task.classics(&records.classics, limits, sheet);
        }
        for item in records.others.drain(..) {
            match item {
                Ok(entry) if !entry.has_unstated_rules() && entry.remarks().next().is_none() => {
                    self.entries.push(entry)
                }
                Ok(entry) => {
                    self.answer_gathered(limits, sheet);
                    self.answer_alone(entry, &limits.started(), sheet);
                }
                Err(fault) => {
                    self.answer_gathered(limits, sheet);
                    sheet.complain(&fault);
                    self.task.invalid(&fault, sheet);
                }
            }
        }
        self.answer_gathered(limits, sheet);
    }

    /// Only classic puzzles share the lanes. Any other may be slow, so the results before it are not held back.
    fn answer_gathered(&mut self, limits: &Limits, sheet: &mut Sheet) {
        let is_classic = |entry: &Entry| entry.puzzle().as_classic().is_some();
        for group in self.entries.chunk_by(|first, second| is_classic(first) && is_classic(second)) {
            self.task.puzzles(group, limits, sheet);
            if !sheet.flow() {
                break;
            }
        }
        self.entries.clear();
    }

    /// Settling a puzzle's rules counts towards its time.
    fn answer_alone(&mut self, mut entry: Entry, limits: &Limits, sheet: &mut Sheet) {
        let is_settled = !entry.has_unstated_rules()
            || entry.settle(&mut **self.settler.get_or_insert_with(|| Strategy::Auto.solver()), limits);
        entry.remarks().for_each(|(topic, remark)| sheet.say(topic, || (&entry.place, remark)));
        if is_settled {
            self.task.puzzles(&[entry], limits, sheet);
        } else {
            self.task.unsettled(&entry, sheet);
            sheet.say(TIMED_OUT, || (&entry.place, UNSETTLED));
            sheet.exit(Exit::GaveUp);
        }
    }
}
