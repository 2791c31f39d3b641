//! Puts the pages that workers fill into input order, and writes them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::destination::Destination;
use super::seen::{Key, Seen};
use crate::cli::exit::Exit;
use crate::cli::messages::{self, Messages, Tally, Topic};
use crate::cli::progress::Progress;

/// How many bytes may wait for an earlier page before their workers wait too.
const WINDOW: usize = 8 << 20;

/// What one batch of work produced.
#[derive(Default)]
pub(super) struct Page {
    pub(super) bytes: Vec<u8>,
    /// How many of the bytes answer no puzzle: a header, and the records of unreadable input.
    pub(super) filler_length: usize,
    /// Parts of `bytes` that are left out if their key has been seen.
    pub(super) keyed: Vec<(Key, Range<usize>)>,
    /// Finished messages. Those without a topic are always shown.
    pub(super) messages: Vec<(Option<Topic>, String)>,
    pub(super) unworded: Tally,
    pub(super) exit: Exit,
    pub(super) puzzles: u64,
    /// How much of all the work is done with this page.
    pub(super) share: Option<f64>,
    /// Whether a part of the input could not be read at all.
    pub(super) is_incomplete: bool,
    pub(super) is_last: bool,
}

impl Page {
    fn weight(&self) -> usize {
        let messages: usize = self.messages.iter().map(|(_, message)| message.len()).sum();
        size_of::<Self>() + self.bytes.capacity() + messages
    }

    fn drop_repeats(&mut self, seen: &mut Seen) {
        let (mut kept, mut read) = (0, 0);
        for (key, range) in self.keyed.drain(..) {
            if !seen.insert(key) {
                self.bytes.copy_within(read..range.start, kept);
                kept += range.start - read;
                read = range.end;
            }
        }
        self.bytes.drain(kept..read);
    }
}

/// The ordered end of the pipeline, which all workers share.
pub struct Outlet {
    state: Mutex<State>,
    page_written: Condvar,
    closed: Arc<AtomicBool>,
}

struct State {
    next: u64,
    waiting: BTreeMap<u64, Page>,
    waiting_weight: usize,
    destination: Destination,
    messages: Messages,
    progress: Option<Progress>,
    seen: Seen,
    exit: Exit,
    is_incomplete: bool,
    has_answers: bool,
    failure: Option<anyhow::Error>,
}

impl Outlet {
    pub fn new(destination: Destination, quiet: bool, progress: Option<Progress>) -> Self {
        let state = State {
            next: 0,
            waiting: BTreeMap::new(),
            waiting_weight: 0,
            destination,
            messages: Messages::new(quiet),
            progress,
            seen: Seen::default(),
            exit: Exit::Success,
            is_incomplete: false,
            has_answers: false,
            failure: None,
        };
        Self { state: Mutex::new(state), page_written: Condvar::new(), closed: Arc::default() }
    }

    /// The flag that is set once nothing more will be written.
    pub fn closed_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.closed)
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    /// Lets every worker go.
    pub fn close(&self) {
        let _state = self.lock();
        self.closed.store(true, Ordering::Relaxed);
        self.page_written.notify_all();
    }

    /// Takes a finished page, and leaves it empty.
    pub(super) fn submit(&self, number: u64, page: &mut Page) {
        let mut state = self.lock();
        if number != state.next {
            state.waiting_weight += page.weight();
            state.waiting.insert(number, std::mem::take(page));
            return drop(self.wait_while(state, |state| state.waiting_weight > WINDOW && state.next <= number));
        }
        self.write(&mut state, page);
        state.next += 1;
        while let Some(mut page) = state.take_next() {
            self.write(&mut state, &mut page);
        }
        self.page_written.notify_all();
    }

    /// Writes the start of an unfinished page if its turn has come, or else waits for that if it must.
    pub(super) fn submit_part(&self, number: u64, page: &mut Page, must_wait: bool) {
        let mut state = self.wait_while(self.lock(), |state| must_wait && state.next != number);
        if state.next == number {
            self.write(&mut state, page);
        }
    }

    /// Sums up the messages and completes the output, unless an old file would give way to a broken one.
    pub fn finish(self) -> Result<Exit> {
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        drop(state.progress);
        state.failure.map_or(Ok(()), Err)?;
        state.messages.summarise();
        let is_void = state.is_incomplete || (!state.has_answers && state.exit != Exit::Success);
        if is_void && state.destination.is_draft() {
            messages::error(format_args!("{} was not written", state.destination.name()));
        } else {
            state.destination.finish()?;
        }
        Ok(state.exit)
    }

    fn write(&self, state: &mut State, page: &mut Page) {
        if !self.is_closed() {
            state.failure = state.write(page).err();
            if state.failure.is_some() || page.is_last {
                self.closed.store(true, Ordering::Relaxed);
                self.page_written.notify_all();
            }
        }
        page.bytes.clear();
        *page = Page { bytes: std::mem::take(&mut page.bytes), ..Page::default() };
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while<'a>(&self, state: MutexGuard<'a, State>, holds: impl Fn(&State) -> bool) -> MutexGuard<'a, State> {
        let waited = self.page_written.wait_while(state, |state| holds(state) && !self.is_closed());
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn take_next(&mut self) -> Option<Page> {
        let page = self.waiting.remove(&self.next)?;
        self.waiting_weight -= page.weight();
        self.next += 1;
        Some(page)
    }

    fn write(&mut self, page: &mut Page) -> Result<()> {
        page.drop_repeats(&mut self.seen);
        if !page.bytes.is_empty() {
            self.destination.write(&page.bytes)?;
            self.has_answers |= page.bytes.len() > page.filler_length;
        }
        for (topic, message) in &page.messages {
            match topic {
                Some(topic) => self.messages.show(*topic, message),
                None => messages::print(message),
            }
        }
        page.unworded.drain().for_each(|(topic, count)| self.messages.count(topic, count));
        self.progress.iter().for_each(|progress| progress.advance(page.puzzles, page.share));
        self.exit = self.exit.max(page.exit);
        self.is_incomplete |= page.is_incomplete;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_cut_out_and_the_rest_is_kept() {
        let keyed = [(b'1', 1..2), (b'2', 2..4), (b'1', 5..7), (b'3', 7..8), (b'2', 8..9)];
        let keyed =
            keyed.map(|(digit, range)| (Key::of(&sumoku::ClassicGrid::from_line(&[digit; 81]).unwrap()), range)).into();
        let mut page = Page { bytes: b"0123456789".to_vec(), keyed, ..Page::default() };
        page.drop_repeats(&mut Seen::default());
        assert_eq!(page.bytes, b"0123479");
    }
}
