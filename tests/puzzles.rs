//! Every strategy over every file in puzzles/, so adding a file adds a test.
//!
//! A file's puzzles have one solution each, unless its name holds `no-solution` or `several`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use sumoku::format::{ReadOptions, Reader, Record};
use sumoku::{Goal, Limits, Status, Strategy};

/// The simpler strategies pass over a puzzle that takes them more guesses than this.
const QUICK_GUESSES: u64 = 30_000;

fn files() -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles")).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn records(path: &Path) -> Vec<Record> {
    let reader = Reader::new(File::open(path).unwrap(), ReadOptions::default());
    reader.collect::<Result<_, _>>().unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn expected_status(path: &Path) -> Status {
    match path.file_name().unwrap().to_string_lossy() {
        name if name.contains("no-solution") => Status::NoSolution,
        name if name.contains("several") => Status::Multiple,
        _ => Status::Unique,
    }
}

#[test]
fn every_file_reads_cleanly() {
    for path in files() {
        let records = records(&path);
        assert!(!records.is_empty(), "{} holds no puzzle", path.display());
        assert!(records.iter().all(|record| record.warnings().is_empty()), "{} gives a warning", path.display());
    }
}

#[test]
fn every_strategy_gives_every_puzzle_its_verdict() {
    for &strategy in Strategy::ALL {
        let must_finish = matches!(strategy, Strategy::Auto | Strategy::Propagate);
        let limits = if must_finish { Limits::default() } else { Limits::default().with_guess_budget(QUICK_GUESSES) };
        let mut solver = strategy.solver();
        let mut verdicts = Vec::new();
        for path in files() {
            for record in records(&path) {
                let place = format!("{strategy} on {}:{}", path.display(), record.line());
                let answer = solver.solve(record.puzzle(), Goal::Uniqueness, &limits);
                if let Some(solution) = &answer.solution {
                    assert_eq!(record.puzzle().verify(solution), Ok(()), "{place}");
                }
                if must_finish || answer.status != Status::Interrupted {
                    assert_eq!(answer.status, expected_status(&path), "{place}");
                    assert_eq!(answer.solution.is_none(), answer.status == Status::NoSolution, "{place}");
                    verdicts.push(answer.status);
                }
            }
        }
        for status in [Status::Unique, Status::Multiple, Status::NoSolution] {
            assert!(verdicts.contains(&status), "{strategy} finished no puzzle with the verdict {status:?}");
        }
    }
}
