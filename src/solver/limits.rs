//! What bounds a search, and the watch that a solver keeps on it. The library reads the clock nowhere else.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

// This is the standard type, except in a browser, where that one panics.
use web_time::Instant;

/// Each thread has scratch space of its own, so their number needs a bound.
const MOST_THREADS: usize = 1024;

/// How much time, how many guesses and how many threads one puzzle may take. The default is one thread and no bound.
///
/// ```
/// let limits = sumoku::Limits::default().with_timeout(std::time::Duration::from_secs(5));
/// assert!(!limits.watch().is_over());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    timeout: Option<Duration>,
    deadline: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
    guess_budget: Option<u64>,
    threads: Option<NonZeroUsize>,
    sharers: Option<Arc<AtomicUsize>>,
}

impl Limits {
    /// Gives each puzzle this long, counted from when work on it starts.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Ends all work at this moment.
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Ends all work once the flag is set.
    pub fn with_cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Whether the cancel flag is set.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Ends a search after about this many guesses. Engines that guess in many lanes at once may overshoot.
    pub fn with_guess_budget(self, guesses: u64) -> Self {
        Self { guess_budget: Some(guesses), ..self }
    }

    /// Lets a solver share one long solve or count among this many threads, or 1024 if that is fewer.
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Divides the threads among this many searches that run at once. As the number falls, a long one takes more.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicUsize, Ordering};
    ///
    /// let searches = Arc::new(AtomicUsize::new(8));
    /// let limits = sumoku::Limits::default().with_threads(8.try_into()?).with_threads_shared(Arc::clone(&searches));
    /// assert_eq!(limits.threads(), 1);
    /// searches.store(2, Ordering::Relaxed);
    /// assert_eq!(limits.threads(), 4);
    /// # Ok::<(), std::num::TryFromIntError>(())
    /// ```
    pub fn with_threads_shared(self, searches: Arc<AtomicUsize>) -> Self {
        Self { sharers: Some(searches), ..self }
    }

    /// How many threads may work on one puzzle now.
    pub fn threads(&self) -> usize {
        let sharers = self.sharers.as_ref().map_or(1, |sharers| sharers.load(Ordering::Relaxed).max(1));
        (self.threads.map_or(1, NonZeroUsize::get) / sharers).clamp(1, MOST_THREADS)
    }

    /// The same limits with the timeout running from now, for several searches that share one puzzle's time.
    pub fn started(&self) -> Self {
        Self { timeout: None, deadline: self.deadline_from_now(), ..self.clone() }
    }

    /// Starts the timeout and the count of guesses for one search.
    pub fn watch(&self) -> Watch<'_> {
        Watch { limits: self, deadline: self.deadline_from_now(), guesses: 0 }
    }

    pub(super) fn guess_budget(&self) -> Option<u64> {
        self.guess_budget
    }

    pub(super) fn without_timeout(&self) -> Self {
        Self { timeout: None, ..self.clone() }
    }

    /// For a short trial within a longer search: one thread and few guesses.
    pub(super) fn for_trial(&self, guesses: u64) -> Self {
        Self { guess_budget: Some(guesses), threads: None, ..self.clone() }
    }

    fn deadline_from_now(&self) -> Option<Instant> {
        let timed_out = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        timed_out.into_iter().chain(self.deadline).min()
    }
}

/// Counts one search's guesses and tells it when its [`Limits`] are reached.
#[derive(Clone, Debug)]
pub struct Watch<'a> {
    limits: &'a Limits,
    deadline: Option<Instant>,
    guesses: u64,
}

impl Watch<'_> {
    /// Reading the clock costs as much as a cheap search node.
    const GUESSES_PER_CHECK: u64 = 64;

    /// Counts a guess. Gives `false` if the search must end instead. It reads the clock only now and then.
    #[inline]
    #[must_use]
    pub fn guess(&mut self) -> bool {
        let is_due = self.guesses.is_multiple_of(Self::GUESSES_PER_CHECK);
        if self.is_out_of_guesses() || (is_due && self.is_over()) {
            return false;
        }
        self.guesses += 1;
        true
    }

    /// Whether the time is up or the work was cancelled.
    pub fn is_over(&self) -> bool {
        self.limits.is_cancelled() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The guesses counted so far.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// Its limits, with the time that is left in place of the timeout.
    pub(super) fn remaining(&self) -> Limits {
        Limits { timeout: None, deadline: self.deadline, ..self.limits.clone() }
    }

    pub(super) fn threads(&self) -> usize {
        self.limits.threads()
    }

    /// Counts guesses made in bulk. Gives `false` if the search must end.
    #[must_use]
    pub(crate) fn add_guesses(&mut self, guesses: u64) -> bool {
        self.guesses += guesses;
        !self.is_out_of_guesses() && !self.is_over()
    }

    fn is_out_of_guesses(&self) -> bool {
        self.limits.guess_budget.is_some_and(|budget| self.guesses >= budget)
    }
}

/// Measures work that is shared out by time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn elapsed(self) -> Duration {
        self.0.elapsed()
    }
}
