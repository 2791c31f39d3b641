//! The threads of a run. Each takes the next batch, works on it and hands in its chunk.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::ordered::{Chunk, Drain, OrderedWriter, Outbox, Turn, lock};

/// A batch should last long enough to hide the locks, and be short enough to spread the work.
const BATCH_TIME: Duration = Duration::from_millis(25);
/// A lone thread has no work to spread.
const LONE_BATCH_TIME: Duration = Duration::from_millis(80);
/// Batches of the lightest jobs, which weigh 1, stay in the cache up to this weight.
const HEAVIEST_BATCH: usize = 4096;
const LIGHTEST_FULL_BATCH: usize = 256;
/// The weight that all the threads may hold at once, which bounds the memory.
const WEIGHT_IN_HAND: usize = 16 * HEAVIEST_BATCH;
const FASTEST_GROWTH: f64 = 8.0;

/// Where batches come from.
pub trait Source: Send {
    type Batch: Default;

    /// Refills a batch up to about this weight, waiting only for its first job. `None` means that no work is left.
    fn fill(&mut self, batch: &mut Self::Batch, weight: usize) -> Option<Load>;
}

/// What a batch holds.
pub struct Load {
    pub jobs: u64,
    pub weight: usize,
    /// Whether another batch could be filled at once.
    pub has_more: bool,
    /// How much of all the work is done after this batch, if that is known.
    pub share: Option<f64>,
}

/// What one thread does with each batch.
pub type Worker<'a, B, C> = Box<dyn FnMut(&mut B, &Load, &dyn Outbox<C>) + 'a>;

/// Maps every batch of the source to a chunk, and gives the chunks to the sink in order.
///
/// `make_worker` is called once by each thread that gets work. `closed` is set once no more results are wanted.
pub fn map<'a, S: Source, C: Chunk>(
    source: S,
    threads: NonZeroUsize,
    make_worker: &'a (dyn Fn() -> Worker<'a, S::Batch, C> + Sync),
    sink: &'a mut Drain<'a, C>,
    closed: &'a AtomicBool,
) {
    let queue = Mutex::new(Queue { source, next_number: 0, threads_started: 1 });
    let pool = WorkerPool { queue, writer: OrderedWriter::new(sink, closed), threads, make_worker };
    thread::scope(|scope| {
        // If the system has no thread to give, results are written only at the end of their batch.
        drop(thread::Builder::new().spawn_scoped(scope, || pool.writer.flush_until_closed()));
        thread::scope(|scope| pool.work(scope));
        pool.writer.close();
    });
}

struct WorkerPool<'a, S: Source, C> {
    queue: Mutex<Queue<S>>,
    writer: OrderedWriter<'a, C>,
    threads: NonZeroUsize,
    make_worker: &'a (dyn Fn() -> Worker<'a, S::Batch, C> + Sync),
}

struct Queue<S> {
    source: S,
    next_number: u64,
    threads_started: usize,
}

impl<S: Source, C: Chunk> WorkerPool<'_, S, C> {
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _close = CloseOnPanic(&self.writer);
        let (mut batch, mut turn) = (S::Batch::default(), Turn::new(&self.writer));
        let (mut worker, mut weight) = (None, 1);
        while let Some((number, load)) = self.take(&mut batch, weight, scope) {
            let (worker, started) = (worker.get_or_insert_with(self.make_worker), Instant::now());
            turn.begin(number);
            worker(&mut batch, &load, &turn);
            weight = self.next_weight(weight, load.weight, started.elapsed());
            turn.finish();
        }
    }

    /// Takes the next batch, and starts one more thread if there seems to be work for it.
    fn take<'scope>(
        &'scope self,
        batch: &mut S::Batch,
        weight: usize,
        scope: &'scope Scope<'scope, '_>,
    ) -> Option<(u64, Load)> {
        let mut queue = lock(&self.queue);
        if self.writer.is_closed() {
            return None;
        }
        let (load, number) = (queue.source.fill(batch, weight)?, queue.next_number);
        queue.next_number += 1;
        let wants_help = (load.has_more || number > 0) && queue.threads_started < self.threads.get();
        queue.threads_started += usize::from(wants_help);
        drop(queue);
        if wants_help {
            // If the system has no thread to give, the others do the work.
            drop(thread::Builder::new().spawn_scoped(scope, || self.work(scope)));
        }
        Some((number, load))
    }

    /// The weight that should take [`BATCH_TIME`], going by the batch just done.
    fn next_weight(&self, asked: usize, done: usize, took: Duration) -> usize {
        let time = if self.threads == NonZeroUsize::MIN { LONE_BATCH_TIME } else { BATCH_TIME };
        let fitting = done as f64 * time.div_duration_f64(took);
        let heaviest = (WEIGHT_IN_HAND / self.threads).clamp(LIGHTEST_FULL_BATCH, HEAVIEST_BATCH);
        (fitting.min((done as f64 * FASTEST_GROWTH).max(asked as f64)) as usize).clamp(1, heaviest)
    }
}

/// Without this, the other threads would wait for ever for the chunk of one that panicked.
struct CloseOnPanic<'w, 'a, C: Chunk>(&'w OrderedWriter<'a, C>);

impl<C: Chunk> Drop for CloseOnPanic<'_, '_, C> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.close();
        }
    }
}
