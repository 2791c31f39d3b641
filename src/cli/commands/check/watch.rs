//! `check --watch`: the answer again at each save.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use anyhow::{Result, ensure};

use crate::cli::exit::Exit;
use crate::cli::flags::BatchFlags;
use crate::cli::style::printable;
use crate::cli::{interrupt, messages};

/// The files are polled, which also works where an editor replaces them, and on a network drive.
const INTERVAL: Duration = Duration::from_millis(50);

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// What a save changes, for each file. One that is missing has none.
type Stamps = Vec<Option<(SystemTime, u64)>>;

/// Calls `answer` now and after each save, until a signal or a failure to write ends the run.
pub(super) fn watch(flags: &BatchFlags, answer: &dyn Fn() -> Result<Exit>) -> Result<Exit> {
    let files = &flags.input.inputs;
    ensure!(!files.is_empty(), "--watch needs the name of a file");
    for file in files {
        ensure!(file.is_file(), "--watch needs a file, and {} is none", printable(&file.to_string_lossy()));
    }
    let mut answered = stamps(files);
    loop {
        if io::stdout().is_terminal() {
            write!(io::stdout(), "{CLEAR_SCREEN}")?;
            io::stdout().flush()?;
        }
        if answer_unless_saved(files, &answered, answer)? {
            messages::note(flags.output.quiet, "waiting for the next save; Ctrl-C stops");
        } else {
            answered.clear();
        }
        answered = next_save(files, &answered);
    }
}

/// Gives `false` if a save made the answer stale, so that it was dropped.
fn answer_unless_saved(files: &[PathBuf], current: &Stamps, answer: &dyn Fn() -> Result<Exit>) -> Result<bool> {
    let (running, ended) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if stamps(files) != *current {
                    return interrupt::abandon();
                }
            }
        });
        let result = answer();
        drop(running);
        result
    });
    let was_abandoned = interrupt::resume();
    result.map(|_| !was_abandoned)
}

/// Waits until the files have changed and come to rest.
fn next_save(files: &[PathBuf], answered: &Stamps) -> Stamps {
    let mut latest = stamps(files);
    loop {
        interrupt::end_if_requested();
        thread::sleep(INTERVAL);
        let now = stamps(files);
        if now == latest && now != *answered && now.iter().all(Option::is_some) {
            return now;
        }
        latest = now;
    }
}

fn stamps(files: &[PathBuf]) -> Stamps {
    let stamp = |file| {
        let metadata = fs::metadata(file).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    files.iter().map(stamp).collect()
}
