//! Reading the puzzles that the arguments name.

mod entry;
mod fault;
mod gauge;
mod source;
mod stream;

use anyhow::Result;
use sumoku::{Limits, Solver, Strategy};

pub use self::entry::{Entry, Place};
pub use self::fault::{Cause, Fault};
pub use self::stream::{Item, Patience, Stream};
use super::exit::Exit;
use super::flags::{InputFlags, OutputFlags};
use super::messages::{Messages, TIMED_OUT, UNSETTLED};

/// The readable puzzles of the input, one by one, for a command that gathers them. The rest are reported.
pub struct Puzzles {
    stream: Stream,
    solver: Option<Box<dyn Solver + Send>>,
    limits: Limits,
    messages: Messages,
    exit: Exit,
}

impl Puzzles {
    /// The limits are for settling unstated rules.
    pub fn open(input: &InputFlags, output: &OutputFlags, limits: Limits) -> Result<Self> {
        Ok(Self::new(Stream::open(input, output.path.as_deref())?, output.quiet, limits))
    }

    pub fn new(stream: Stream, quiet: bool, limits: Limits) -> Self {
        Self { stream, solver: None, limits, messages: Messages::new(quiet), exit: Exit::Success }
    }

    /// Sums up the messages, and says how the reading went.
    pub fn finish(self) -> Exit {
        self.messages.summarise();
        self.exit
    }

    fn admit(&mut self, mut entry: Entry) -> Option<Entry> {
        if entry.has_unstated_rules()
            && !entry.settle(&mut **self.solver.get_or_insert_with(|| Strategy::Auto.solver()), &self.limits)
        {
            self.messages.show(TIMED_OUT, &TIMED_OUT.message(&entry.place, UNSETTLED));
            self.exit = self.exit.max(Exit::GaveUp);
            return None;
        }
        entry.remarks().for_each(|(topic, remark)| self.messages.show(topic, &topic.message(&entry.place, remark)));
        Some(entry)
    }
}

impl Iterator for Puzzles {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            match self.stream.pull(Patience::Wait)?.map(|entry| self.admit(entry)) {
                Ok(Some(entry)) => return Some(entry),
                Ok(None) => {}
                Err(fault) => {
                    self.messages.show(fault.topic(), &fault.message());
                    self.exit = Exit::Failed;
                }
            }
        }
    }
}
