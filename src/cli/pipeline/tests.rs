use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use super::ordered::{LARGEST_CHUNK, Outbox, WINDOW};
use super::{Chunk, Load, Source, Worker, map};

/// What each result pretends to weigh, in bytes.
const RESULT_SIZE: usize = 1 << 16;

impl Chunk for Vec<u64> {
    fn size(&self) -> usize {
        self.len() * RESULT_SIZE
    }
}

/// Numbers in batches of five.
struct Fives(Range<u64>);

impl Source for Fives {
    type Batch = Vec<u64>;

    fn fill(&mut self, batch: &mut Vec<u64>, _: usize) -> Option<Load> {
        *batch = self.0.by_ref().take(5).collect();
        (!batch.is_empty()).then_some(Load { jobs: 5, weight: 5, has_more: !self.0.is_empty(), share: None })
    }
}

type NumberJob<'a> = dyn Fn(u64, &dyn Outbox<Vec<u64>>) + Sync + 'a;

/// Does a job for each number, and gives each result to `take` until that gives `false`.
fn run(numbers: Range<u64>, threads: usize, job: &NumberJob, take: &mut (dyn FnMut(u64) -> bool + Send)) {
    let make_worker = || -> Worker<Vec<u64>, Vec<u64>> {
        Box::new(|batch, _, outbox| batch.iter().for_each(|&number| job(number, outbox)))
    };
    let mut sink = |chunk: &mut Vec<u64>| {
        if chunk.drain(..).all(&mut *take) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    map(Fives(numbers), NonZeroUsize::new(threads).unwrap(), &make_worker, &mut sink, &AtomicBool::new(false));
}

fn wait_until(holds: impl Fn() -> bool) {
    let has_come = (0..30_000).any(|_| {
        thread::sleep(Duration::from_millis(1));
        holds()
    });
    assert!(has_come, "waited in vain");
}

#[test]
fn results_keep_their_order_when_a_later_batch_finishes_first() {
    let (latest, mut results) = (AtomicU64::new(0), Vec::new());
    let job = |number, outbox: &dyn Outbox<Vec<u64>>| {
        if number == 2 {
            wait_until(|| latest.load(SeqCst) >= 50);
        }
        outbox.chunk().push(number);
        latest.fetch_max(number, SeqCst);
    };
    run(0..1000, 4, &job, &mut |result| {
        results.push(result);
        true
    });
    assert_eq!(results, Vec::from_iter(0..1000));
}

#[test]
fn a_result_does_not_wait_for_a_slow_job_of_its_batch() {
    let written = AtomicU64::new(0);
    let job = |number, outbox: &dyn Outbox<Vec<u64>>| {
        wait_until(|| written.load(SeqCst) == number);
        outbox.chunk().push(number);
    };
    run(0..3, 1, &job, &mut |_| written.fetch_add(1, SeqCst) < 3);
    assert_eq!(written.into_inner(), 3);
}

#[test]
fn little_piles_up_behind_a_slow_job() {
    for (results_per_job, bound) in [(1, WINDOW + LARGEST_CHUNK), (1000, LARGEST_CHUNK)] {
        let (made, bound) = (AtomicU64::new(0), (bound / RESULT_SIZE) as u64);
        let job = |number, outbox: &dyn Outbox<Vec<u64>>| {
            if number == 0 {
                wait_until(|| made.load(SeqCst) >= bound / 2);
                thread::sleep(Duration::from_millis(20));
                assert!(made.load(SeqCst) <= bound);
            }
            for _ in 0..results_per_job {
                outbox.chunk().push(number);
                made.fetch_add(1, SeqCst);
            }
        };
        run(0..300, 2, &job, &mut |_| true);
        assert_eq!(made.into_inner(), 300 * results_per_job);
    }
}

#[test]
fn a_sink_that_has_had_enough_ends_endless_work() {
    let mut last = 0;
    run(0..u64::MAX, 3, &|number, outbox| outbox.chunk().push(number), &mut |result| {
        last = result;
        result < 99
    });
    assert_eq!(last, 99);
}

#[test]
#[should_panic]
fn a_panic_does_not_leave_the_other_threads_waiting() {
    let job = |number, outbox: &dyn Outbox<Vec<u64>>| {
        assert_ne!(number, 7);
        outbox.chunk().push(number);
    };
    run(0..u64::MAX, 3, &job, &mut |_| true);
}
