//! The groups of puzzles that are timed together.

use anyhow::Result;
use itertools::Itertools;
use sumoku::{Limits, Puzzle};

use crate::cli::exit::Exit;
use crate::cli::flags::{InputFlags, OutputFlags};
use crate::cli::input::{DamagedText, Entry, Puzzles, Stream};
use crate::cli::messages;
use crate::cli::style::{grouped, printable};

/// Timing needs every puzzle in memory, and more than this would tell nothing new.
const MOST_PUZZLES: usize = 100_000;

/// Even plain backtracking finishes each of these in a moment.
const BUILT_IN: [(&str, &str); 4] = [
    ("sudoku", include_str!("../../../../puzzles/graded-sudoku.txt")),
    ("latin", include_str!("../../../../puzzles/graded-latin.jsonl")),
    ("killer", include_str!("../../../../puzzles/bench-killer.jsonl")),
    ("sumoku", include_str!("../../../../puzzles/bench-sumoku.jsonl")),
];

pub(super) struct Set {
    pub(super) name: String,
    pub(super) puzzles: Vec<Puzzle>,
}

/// One set for each file, or for each puzzle, and how the reading went.
pub(super) fn read(input: &InputFlags, output: &OutputFlags, each: bool, limits: &Limits) -> Result<(Vec<Set>, Exit)> {
    let mut puzzles = if input.inputs.is_empty() {
        Puzzles::new(Stream::of_texts(&BUILT_IN, input.read_options()), output.quiet, limits.clone())
    } else {
        Puzzles::open(input, output, limits.clone())?
    };
    let groups =
        puzzles.by_ref().take(MOST_PUZZLES).chunk_by(|entry| (entry.place.source.clone(), each.then_some(entry.index)));
    let sets = groups.into_iter().map(|(_, entries)| set_of(entries.collect(), each)).collect();
    if puzzles.next().is_some() {
        messages::note(output.quiet, format_args!("only the first {} puzzles are timed", grouped(MOST_PUZZLES as u64)));
    }
    Ok((sets, puzzles.finish()))
}

fn set_of(entries: Vec<Entry>, each: bool) -> Set {
    let place = &entries[0].place;
    let label = entries[0].puzzle().label().filter(|label| DamagedText::check(&entries[0], label).is_ok());
    let name = match label.filter(|_| entries.len() == 1) {
        Some(label) => printable(label).into_owned(),
        None if each => place.to_string(),
        None => place.source.to_string(),
    };
    Set { name, puzzles: entries.into_iter().map(Entry::into_puzzle).collect() }
}
