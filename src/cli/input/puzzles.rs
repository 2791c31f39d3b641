//! The input of a command that gathers its puzzles.

use anyhow::Result;
use sumoku::Limits;
use sumoku::load::{LoadError, Loader};

use super::entry::Entry;
use super::fault::Fault;
use super::stream::Stream;
use crate::cli::exit::Exit;
use crate::cli::flags::{InputFlags, OutputFlags};
use crate::cli::messages::{Messages, TIMED_OUT};

/// The readable puzzles of the input, one by one. The rest are reported.
pub struct Puzzles {
    stream: Stream,
    loader: Loader,
    limits: Limits,
    messages: Messages,
}

impl Puzzles {
    /// The limits are for loading each puzzle.
    pub fn open(input: &InputFlags, output: &OutputFlags, limits: Limits) -> Result<Self> {
        Ok(Self::new(Stream::open(input, output.path.as_deref())?, output.quiet, limits))
    }

    pub fn new(stream: Stream, quiet: bool, limits: Limits) -> Self {
        let stream = stream.with_limits(limits.clone());
        Self { loader: stream.loader(), stream, limits, messages: Messages::new(quiet) }
    }

    /// Sums up the messages, and says how the reading went.
    pub fn finish(self) -> Exit {
        self.messages.summarise();
        self.messages.exit()
    }

    fn admit(&mut self, mut entry: Entry) -> Result<Option<Entry>, Fault> {
        match entry.load(&mut self.loader, &self.limits) {
            Ok(()) => {
                entry.tell(&mut |topic, text| self.messages.show_once(topic, &entry.place, text));
                Ok(Some(entry))
            }
            Err(LoadError::Invalid(error)) => Err(Fault::refusing(&entry, error)),
            Err(interrupted) => {
                self.messages.show(&TIMED_OUT, &TIMED_OUT.message(&entry.place, &interrupted));
                Ok(None)
            }
        }
    }
}

impl Iterator for Puzzles {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            match self.stream.next()?.and_then(|entry| self.admit(entry)) {
                Ok(Some(entry)) => return Some(entry),
                Ok(None) => {}
                Err(fault) => self.messages.show(fault.topic(), &fault.message()),
            }
        }
    }
}
