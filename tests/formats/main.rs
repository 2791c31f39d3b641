//! Reading and writing puzzles.

#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "cli")]
mod convert;
mod delivery;
mod errors;
mod exports;
mod forms;
mod limits;
mod misreads;
#[cfg(feature = "picture")]
mod pictures;
#[path = "../common/planted.rs"]
mod planted;
mod properties;
mod rules;
mod samples;
mod warnings;

use std::io::Read;

use sumoku::Puzzle;
use sumoku::format::{ReadError, ReadOptions, Reader, Record};

fn read(input: impl Read) -> Vec<Result<Record, ReadError>> {
    Reader::new(input, ReadOptions::default()).collect()
}

/// The puzzles of a text that must have no bad record, without their labels.
#[track_caller]
fn puzzles(text: impl AsRef<[u8]>) -> Vec<Puzzle> {
    let text = text.as_ref();
    let unlabelled = |record: Result<Record, ReadError>| match record {
        Ok(record) => record.into_puzzle().with_label(None),
        Err(error) => panic!("{error} in\n{}", String::from_utf8_lossy(text)),
    };
    read(text).into_iter().map(unlabelled).collect()
}

/// The error of a text that must be one bad record.
#[track_caller]
fn error(text: &str) -> ReadError {
    match &read(text.as_bytes())[..] {
        [Err(error)] => error.clone(),
        records => panic!("{text:.400}\ngave {:.400}", format!("{records:?}")),
    }
}

/// The text fails on this line, with this piece marked and these words in its cause or help.
#[track_caller]
fn assert_error(text: &str, line: u64, marked: &str, words: &str) {
    let error = error(text);
    assert_eq!((error.line(), &error.text()[error.span()]), (line, marked), "{error}");
    assert!(format!("{}; {}", error.cause(), error.help().unwrap_or("")).contains(words), "{error:?}");
}
