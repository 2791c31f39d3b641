//! The threads of a run. Each takes the next numbered batch, works on it and hands in its sheet.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use sumoku::Limits;

use crate::cli::interrupt;
use crate::cli::output::{Layout, Outlet, Sheet};

/// A batch should last long enough to hide the locks, and be short enough to spread the work and show results.
const BATCH_TIME: Duration = Duration::from_millis(25);
/// A lone thread has no work to spread, and the lanes run dry at the end of every batch.
const LONE_BATCH_TIME: Duration = Duration::from_millis(80);
/// Enough classic puzzles to keep the SIMD lanes full, and few enough to stay in the cache.
const HEAVIEST_BATCH: usize = 4096;
const LIGHTEST_FULL_BATCH: usize = 256;
/// The weight that all the threads may hold at once, which bounds the memory.
const WEIGHT_IN_HAND: usize = 16 * HEAVIEST_BATCH;
const FASTEST_GROWTH: f64 = 8.0;

/// Where batches come from.
pub(super) trait Feed: Send {
    type Batch: Default;

    /// Refills a batch up to about this weight, waiting only for its first job. `None` means that no work is left.
    fn fill(&mut self, batch: &mut Self::Batch, weight: usize) -> Option<Load>;
}

/// What a batch holds.
pub(super) struct Load {
    pub(super) jobs: usize,
    pub(super) weight: usize,
    /// Whether another batch could be filled at once.
    pub(super) has_more: bool,
    /// How much of the work is done after this batch.
    pub(super) share: Option<f64>,
}

pub(super) struct Crew<'a, F, H> {
    queue: Mutex<Queue<F>>,
    outlet: &'a Outlet,
    layout: &'a Layout,
    threads: NonZeroUsize,
    limits: Limits,
    /// Makes what one thread does with each batch.
    hire: H,
}

struct Queue<F> {
    feed: F,
    next_number: u64,
    threads_started: usize,
}

impl<'a, F, H, W> Crew<'a, F, H>
where
    F: Feed,
    H: Fn() -> W + Sync,
    W: FnMut(&mut F::Batch, &Limits, &mut Sheet),
{
    pub(super) fn run(feed: F, outlet: &'a Outlet, layout: &'a Layout, threads: NonZeroUsize, limits: Limits, hire: H) {
        let queue = Mutex::new(Queue { feed, next_number: 0, threads_started: 1 });
        let crew = Self { queue, outlet, layout, threads, limits: limits.with_cancel_flag(outlet.closed_flag()), hire };
        thread::scope(|scope| crew.work(scope));
    }

    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _release = ReleaseOnPanic(self.outlet);
        let (mut batch, mut sheet) = (F::Batch::default(), Sheet::new(self.outlet, self.layout));
        let (mut worker, mut weight) = (None, 1);
        while let Some((number, load)) = self.take(&mut batch, weight, scope) {
            // The other threads have nothing left to do, so the solver may share the last puzzles among them.
            let threads = if load.has_more { NonZeroUsize::MIN } else { self.threads };
            let (worker, started) = (worker.get_or_insert_with(&self.hire), Instant::now());
            sheet.begin(number);
            worker(&mut batch, &self.limits.clone().with_threads(threads), &mut sheet);
            weight = self.next_weight(weight, load.weight, started.elapsed());
            sheet.hand_in(load.jobs, load.share);
        }
    }

    /// Takes the next batch, and starts one more thread if there seems to be work for it.
    fn take<'scope>(
        &'scope self,
        batch: &mut F::Batch,
        weight: usize,
        scope: &'scope Scope<'scope, '_>,
    ) -> Option<(u64, Load)> {
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        if self.outlet.is_closed() {
            return None;
        }
        let (load, number) = (queue.feed.fill(batch, weight)?, queue.next_number);
        queue.next_number += 1;
        let wants_help = (load.has_more || number > 0) && queue.threads_started < self.threads.get();
        queue.threads_started += usize::from(wants_help);
        drop(queue);
        if number == 1 {
            interrupt::watch();
        }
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

/// Without this, the other threads would wait for ever for the sheet of one that panicked.
struct ReleaseOnPanic<'a>(&'a Outlet);

impl Drop for ReleaseOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.close();
        }
    }
}
