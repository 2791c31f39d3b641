//! Puts the chunks that workers fill back into order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A worker whose chunk has this many bytes waits for its turn.
pub(super) const LARGEST_CHUNK: usize = 1 << 20;
/// How many bytes of finished chunks may wait for an earlier one before their workers wait too.
pub(super) const WINDOW: usize = 8 << 20;
/// Results whose turn has come are not buffered for longer than this.
const FLUSH_INTERVAL: Duration = Duration::from_millis(40);

/// The results of one batch, or those that have not been written yet.
pub trait Chunk: Default + Send {
    /// About how many bytes it holds.
    fn size(&self) -> usize;
}

/// Writes a chunk and leaves it empty. It breaks to end the run.
pub type Drain<'a, C> = dyn FnMut(&mut C) -> ControlFlow<()> + Send + 'a;

pub(super) struct OrderedWriter<'a, C> {
    state: Mutex<State<'a, C>>,
    flushed: Condvar,
    closing: Condvar,
    closed: &'a AtomicBool,
}

struct State<'a, C> {
    /// The number of the batch whose turn it is.
    next: u64,
    /// The batches from that one on. One that has not been begun is `None`.
    slots: VecDeque<Option<Slot<C>>>,
    finished_size: usize,
    sink: &'a mut Drain<'a, C>,
}

struct Slot<C> {
    chunk: Arc<Mutex<C>>,
    /// `None` while the batch is being worked on.
    finished_size: Option<usize>,
}

impl<'a, C: Chunk> OrderedWriter<'a, C> {
    pub(super) fn new(sink: &'a mut Drain<'a, C>, closed: &'a AtomicBool) -> Self {
        let state = Mutex::new(State { next: 0, slots: VecDeque::new(), finished_size: 0, sink });
        Self { state, flushed: Condvar::new(), closing: Condvar::new(), closed }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closed.load(Relaxed)
    }

    /// Lets every thread go. Nothing more is written.
    pub(super) fn close(&self) {
        let _state = lock(&self.state);
        self.closed.store(true, Relaxed);
        self.flushed.notify_all();
        self.closing.notify_all();
    }

    /// Flushes at intervals, so that no result waits for a slow job after it.
    pub(super) fn flush_until_closed(&self) {
        let mut state = lock(&self.state);
        while !self.is_closed() {
            state = self.closing.wait_timeout(state, FLUSH_INTERVAL).unwrap_or_else(PoisonError::into_inner).0;
            self.flush(&mut state);
        }
    }

    /// Writes the finished chunks that are next, and what the one after them holds so far.
    fn flush(&self, state: &mut State<C>) {
        while let Some(Some(slot)) = state.slots.front().filter(|_| !self.is_closed()) {
            if (state.sink)(&mut lock(&slot.chunk)).is_break() {
                self.closed.store(true, Relaxed);
            }
            let Some(size) = slot.finished_size else { break };
            state.finished_size -= size;
            state.slots.pop_front();
            state.next += 1;
        }
        self.flushed.notify_all();
    }

    fn wait_while<'s>(
        &self,
        state: MutexGuard<'s, State<'a, C>>,
        holds: impl Fn(&State<C>) -> bool,
    ) -> MutexGuard<'s, State<'a, C>> {
        let waited = self.flushed.wait_while(state, |state| holds(state) && !self.is_closed());
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where a worker puts the results of its batch.
pub trait Outbox<C> {
    /// The chunk to append to. This waits if the chunk is full. It cannot be flushed while held, so hold it briefly.
    fn chunk(&self) -> MutexGuard<'_, C>;

    /// Whether nobody takes any more results.
    fn is_closed(&self) -> bool;
}

/// One worker's place in the order.
pub(super) struct Turn<'w, 'a, C> {
    writer: &'w OrderedWriter<'a, C>,
    number: u64,
    chunk: Arc<Mutex<C>>,
}

impl<'w, 'a, C: Chunk> Turn<'w, 'a, C> {
    pub(super) fn new(writer: &'w OrderedWriter<'a, C>) -> Self {
        Self { writer, number: 0, chunk: Arc::default() }
    }

    /// Starts on the batch with this number. The last chunk is reused if it has been written.
    pub(super) fn begin(&mut self, number: u64) {
        if Arc::get_mut(&mut self.chunk).is_none() {
            self.chunk = Arc::default();
        }
        self.number = number;
        self.post(&mut lock(&self.writer.state), None);
    }

    fn post(&self, state: &mut State<C>, finished_size: Option<usize>) {
        let place = (self.number - state.next) as usize;
        state.slots.resize_with(state.slots.len().max(place + 1), || None);
        state.slots[place] = Some(Slot { chunk: Arc::clone(&self.chunk), finished_size });
    }

    pub(super) fn finish(&self) {
        let size = size_of::<C>() + lock(&self.chunk).size();
        let mut state = lock(&self.writer.state);
        state.finished_size += size;
        self.post(&mut state, Some(size));
        if state.next == self.number {
            self.writer.flush(&mut state);
        }
        drop(self.writer.wait_while(state, |state| state.finished_size > WINDOW && state.next <= self.number));
    }
}

impl<C: Chunk> Outbox<C> for Turn<'_, '_, C> {
    fn chunk(&self) -> MutexGuard<'_, C> {
        let chunk = lock(&self.chunk);
        if chunk.size() < LARGEST_CHUNK {
            return chunk;
        }
        drop(chunk);
        self.writer.flush(&mut self.writer.wait_while(lock(&self.writer.state), |state| state.next != self.number));
        lock(&self.chunk)
    }

    fn is_closed(&self) -> bool {
        self.writer.is_closed()
    }
}

/// A panic closes the writer, so what it leaves behind is never written.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
