//! Ctrl-C and `kill`: the run ends between two records, after what is finished, and leaves no half-written file.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::Duration;
use std::{fs, process, thread};

use signal_hook::consts::SIGINT;
use signal_hook::low_level::emulate_default_handler;

use super::{messages, progress};

/// How long a run may take to wind down by itself.
const WINDING_DOWN: Duration = Duration::from_secs(1);

/// A write to a full pipe may never end, so it is given only this many milliseconds.
const WRITE_GRACE_MILLIS: usize = 40;

/// `ctrlc` wakes its thread before the signal's number is stored, so that thread waits this long for it at most.
const NUMBER_WAIT_MILLIS: usize = if cfg!(unix) { 500 } else { 0 };

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);
static IS_ABANDONED: AtomicBool = AtomicBool::new(false);
/// The signal that ends the run, or 0 until that is known.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static CANCEL_FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
static WRITING: Mutex<()> = Mutex::new(());

/// Each unfinished file, and the path that it was to replace.
static DRAFTS: Mutex<Vec<(PathBuf, PathBuf)>> = Mutex::new(Vec::new());

/// Takes over the signals.
pub fn watch() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        // This fails where a signal is ignored on purpose, as under `nohup`, and that one then stays ignored.
        watch_termination(ctrlc::try_set_handler(on_signal).is_ok());
    });
}

/// `ctrlc` does not say which signal came. And without it, a run in the background is still stopped with `kill`.
#[cfg(unix)]
fn watch_termination(is_handled: bool) {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    let handled: &[i32] = if is_handled { &[SIGTERM, SIGINT, SIGHUP] } else { &[SIGTERM] };
    for &signal in handled {
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
    }
    if !is_handled && let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM]) {
        thread::spawn(move || signals.forever().for_each(|_| on_signal()));
    }
}

#[cfg(not(unix))]
fn watch_termination(_: bool) {}

/// A flag that a signal sets. Whoever takes it winds down then, and calls [`end_if_requested`].
pub fn cancel_flag() -> Arc<AtomicBool> {
    Arc::clone(CANCEL_FLAG.get_or_init(Arc::default))
}

/// Whether the work in hand is to wind down, and to write nothing that is cut short.
pub fn is_requested() -> bool {
    IS_REQUESTED.load(SeqCst) || IS_ABANDONED.load(SeqCst)
}

/// Winds the work in hand down as a signal would, but the program goes on.
pub fn abandon() {
    IS_ABANDONED.store(true, SeqCst);
    cancel_flag().store(true, SeqCst);
}

/// Lets new work start, and says whether the last was abandoned.
pub fn resume() -> bool {
    cancel_flag().store(false, SeqCst);
    end_if_requested();
    IS_ABANDONED.swap(false, SeqCst)
}

/// Ends the program if a signal has come.
pub fn end_if_requested() {
    if IS_REQUESTED.load(SeqCst) {
        end_the_run();
    }
}

/// Makes a write past `ulimit -f` fail like one to a full disk, where a signal would end the run with no tidying.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}

/// Keeps Ctrl-C waiting for as long as the result lives.
pub fn hold() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has a draft removed if the run is interrupted before it replaces its target.
pub fn remove_on_interrupt(draft: &Path, target: &Path) {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).push((draft.to_owned(), target.to_owned()));
}

fn on_signal() {
    for _ in (0..NUMBER_WAIT_MILLIS).take_while(|_| SIGNAL.load(SeqCst) == 0) {
        thread::sleep(Duration::from_millis(1));
    }
    IS_REQUESTED.store(true, SeqCst);
    if let Some(flag) = CANCEL_FLAG.get() {
        flag.store(true, SeqCst);
        thread::sleep(WINDING_DOWN);
    }
    end_the_run();
}

fn end_the_run() {
    let _between_writes = (0..WRITE_GRACE_MILLIS)
        .find_map(|_| WRITING.try_lock().inspect_err(|_| thread::sleep(Duration::from_millis(1))).ok());
    progress::hide();
    for (draft, target) in DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        if fs::remove_file(draft).is_ok() {
            messages::error(format_args!("interrupted, so {} was not written", target.display()));
        }
    }
    // A shell stops its loop or script only if the signal itself ends the command.
    let signal = match SIGNAL.load(SeqCst) {
        0 => SIGINT,
        number => number as i32,
    };
    let _ = emulate_default_handler(signal);
    // What shells report for a process that the signal ended.
    process::exit(128 + signal);
}
