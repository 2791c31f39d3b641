//! One round shared among threads. A thread with nothing to do is given the largest branch that another has left.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::path::{self, DecisionPath};
use super::search::{Halt, Round, SearchControl, Searcher};
use super::sink::SolutionCounter;
use crate::model::DigitSet;
use crate::solver::limits::Watch;
use crate::solver::outcome::End;

/// A thread takes the lock to report after at most this many guesses.
const GUESSES_PER_REPORT: u64 = 256;

/// Runs a round with a thread for each searcher.
pub(super) fn run(
    round: &Round,
    searchers: &mut [Searcher],
    watch: &mut Watch,
    counter: &mut SolutionCounter,
) -> ControlFlow<Halt> {
    let own_watch = watch.clone();
    let queue = WorkQueue {
        shared: Mutex::new(Shared { jobs: vec![DecisionPath::new()], busy: 0, idle: 0, halt: None, watch, counter }),
        wakeup: Condvar::new(),
        wants_report: AtomicBool::new(false),
    };
    let work = |searcher: &mut Searcher| {
        Worker { queue: &queue, watch: own_watch.clone(), guesses: 0, solutions: 0, quota: 1 }.work(round, searcher);
    };
    thread::scope(|scope| {
        let mut searchers = searchers.iter_mut();
        let own = searchers.next();
        for searcher in searchers {
            // If the system refuses a thread, the others do its share.
            drop(thread::Builder::new().spawn_scoped(scope, || work(searcher)));
        }
        own.map(work);
    });
    queue.lock().halt.map_or(ControlFlow::Continue(()), ControlFlow::Break)
}

struct WorkQueue<'a, 'w> {
    shared: Mutex<Shared<'a, 'w>>,
    /// Wakes idle threads when there is a job or the round is over.
    wakeup: Condvar,
    /// Set while a thread waits for a job, and once the round halts.
    wants_report: AtomicBool,
}

struct Shared<'a, 'w> {
    jobs: Vec<DecisionPath>,
    busy: usize,
    idle: usize,
    halt: Option<Halt>,
    watch: &'a mut Watch<'w>,
    counter: &'a mut SolutionCounter,
}

impl<'a, 'w> WorkQueue<'a, 'w> {
    fn lock(&self) -> MutexGuard<'_, Shared<'a, 'w>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a job. `None` once the round is over.
    fn next_job(&self) -> Option<DecisionPath> {
        let mut shared = self.lock();
        shared.idle += 1;
        while shared.halt.is_none() && shared.jobs.is_empty() && shared.busy > 0 {
            self.update_wants_report(&shared);
            shared = self.wakeup.wait(shared).unwrap_or_else(PoisonError::into_inner);
        }
        shared.idle -= 1;
        let job = shared.jobs.pop().filter(|_| shared.halt.is_none())?;
        shared.busy += 1;
        Some(job)
    }

    fn update_wants_report(&self, shared: &Shared) {
        self.wants_report.store(shared.halt.is_some() || shared.idle > shared.jobs.len(), Ordering::Relaxed);
    }
}

impl Shared<'_, '_> {
    /// Having enough solutions outranks a limit, and a limit outranks a restart.
    fn halt(&mut self, halt: Halt) {
        if self.halt.is_none_or(|earlier| earlier == Halt::Restart) || halt == Halt::End(End::Stopped) {
            self.halt = Some(halt);
        }
    }
}

/// One thread, with what it has not yet reported.
struct Worker<'t, 'a, 'w> {
    queue: &'t WorkQueue<'a, 'w>,
    watch: Watch<'w>,
    guesses: u64,
    solutions: u64,
    /// How many solutions may gather before they are reported.
    quota: u64,
}

impl<'t, 'a, 'w> Worker<'t, 'a, 'w> {
    fn work(&mut self, round: &Round, searcher: &mut Searcher) {
        while let Some(job) = self.queue.next_job() {
            let flow = searcher.run(round, job, self);
            let mut shared = self.report();
            shared.busy -= 1;
            if let ControlFlow::Break(halt) = flow {
                shared.halt(halt);
            }
            self.queue.update_wants_report(&shared);
            self.queue.wakeup.notify_all();
        }
    }

    fn report(&mut self) -> MutexGuard<'t, Shared<'a, 'w>> {
        let mut shared = self.queue.lock();
        if shared.counter.add(std::mem::take(&mut self.solutions)).is_break() {
            shared.halt(Halt::End(End::Stopped));
        }
        if !shared.watch.add_guesses(std::mem::take(&mut self.guesses)) {
            shared.halt(Halt::End(End::Interrupted));
        }
        self.quota = shared.counter.found().max(1);
        shared
    }
}

impl SearchControl for Worker<'_, '_, '_> {
    fn guess(&mut self, path: &mut DecisionPath) -> ControlFlow<Halt> {
        let is_due = self.guesses >= GUESSES_PER_REPORT || self.queue.wants_report.load(Ordering::Relaxed);
        if is_due {
            let mut shared = self.report();
            if let Some(halt) = shared.halt {
                return ControlFlow::Break(halt);
            }
            if shared.idle > shared.jobs.len() {
                shared.jobs.extend(path::split_off(path));
                self.queue.wakeup.notify_one();
            }
            self.queue.update_wants_report(&shared);
        }
        self.guesses += 1;
        ControlFlow::Continue(())
    }

    fn watch(&self) -> &Watch<'_> {
        &self.watch
    }

    fn solution(&mut self, cells: &[DigitSet]) -> ControlFlow<Halt> {
        self.solutions += 1;
        if self.solutions < self.quota {
            return ControlFlow::Continue(());
        }
        let mut shared = self.report();
        shared.counter.keep_if_first(cells);
        // A restart must wait for the next guess, when the path covers this solution.
        shared.halt.filter(|&halt| halt != Halt::Restart).map_or(ControlFlow::Continue(()), ControlFlow::Break)
    }
}
