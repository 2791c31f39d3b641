//! Any bytes go through the text readers and the gate, and each puzzle through every writer.
//!
//! Nothing may panic, a solution must pass the checker, and what is written must read back with the same solution.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sumoku::format::{Format, ReadOptions, Reader, write};
use sumoku::load::Loader;
use sumoku::{Goal, Grid, Limits, Puzzle, Strategy};

/// Later records add little to what the first few cover.
const MOST_RECORDS: usize = 3;

fn limits() -> Limits {
    Limits::default().with_guess_budget(20).with_timeout(std::time::Duration::from_millis(50))
}

fn solution(puzzle: &Puzzle) -> Option<Grid> {
    let solution = Strategy::Propagate.solver().solve(puzzle, Goal::FirstSolution, &limits()).solution?;
    assert_eq!(puzzle.verify(&solution), Ok(()), "{puzzle:?}");
    Some(solution)
}

fn read_back(text: &str, format: Format) -> Puzzle {
    let options = ReadOptions::default().with_format(Some(format)).with_partial(true);
    match Reader::new(text.as_bytes(), options).next() {
        Some(Ok(record)) => record.into_puzzle(),
        other => panic!("{format} does not read back: {other:?}\n{text}"),
    }
}

fn write_every_way(puzzle: &Puzzle) {
    let solved = solution(puzzle);
    for &format in Format::ALL {
        let Ok(text) = write(puzzle, format) else { continue };
        // A line has no place for its blocks.
        if format == Format::Line {
            continue;
        }
        let read = read_back(&text, format);
        if let Some(solved) = &solved {
            assert_eq!(read.verify(solved), Ok(()), "{format} gained a rule:\n{text}");
        }
        if format != Format::Json
            && let Some(other) = solution(&read)
        {
            assert_eq!(puzzle.verify(&other), Ok(()), "{format} lost a rule:\n{text}");
        }
    }
}

fuzz_target!(|bytes: &[u8]| {
    let options = ReadOptions::default();
    let mut loader = Loader::new(&options);
    for record in Reader::new(bytes, options).take(MOST_RECORDS) {
        match record {
            Ok(mut record) => {
                _ = loader.admit(&mut record, &limits()).map_err(|error| error.to_string());
                write_every_way(&record.into_puzzle());
            }
            Err(error) => _ = error.to_string(),
        }
    }
});
