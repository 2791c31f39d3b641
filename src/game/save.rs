//! The save format, which docs/playing.md describes. Every later sumoku must still read each version.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sumoku::format::{self, Format, ReadOptions, Reader};
use sumoku::{Cell, Digit, DigitSet, Position, Puzzle};

use super::history::{CellEntry, History, Move};
use super::state::{Game, PlayStats};

/// Version 2 differs only in that its puzzle has regions or constraints, which a reader of version 1 would drop.
const VERSION: u64 = 2;

/// All that is assumed about other versions.
#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Save {
    version: u64,
    puzzle: Box<RawValue>,
    seconds: u32,
    hints: u32,
    checks: u32,
    auto_notes: bool,
    marked_cages: BTreeSet<usize>,
    mark: Option<usize>,
    played: usize,
    moves: Vec<SavedMove>,
}

#[derive(Serialize, Deserialize)]
struct SavedMove {
    row: usize,
    column: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    digit: Option<Digit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Digit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    struck: Vec<Digit>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    joined: bool,
}

pub fn encode(game: &Game) -> Result<Vec<u8>> {
    let save = Save {
        version: if game.puzzle.is_plain() { 1 } else { VERSION },
        puzzle: RawValue::from_string(format::write(&game.puzzle, Format::Json)?)?,
        seconds: game.stats.time.as_secs().try_into().unwrap_or(u32::MAX),
        hints: game.stats.hints,
        checks: game.stats.checks,
        auto_notes: game.auto_notes,
        marked_cages: game.marked_cages.clone(),
        mark: game.history.mark,
        played: game.history.played,
        moves: game.history.moves.iter().map(SavedMove::of).collect(),
    };
    Ok((serde_json::to_string(&save)? + "\n").into_bytes())
}

pub fn decode(bytes: &[u8]) -> Result<Game> {
    let Header { version } = serde_json::from_slice(bytes).context("it is damaged")?;
    ensure!(
        version <= VERSION,
        "a newer sumoku saved it, as version {version}; this one reads up to version {VERSION}"
    );
    decode_known_version(bytes).context("it is damaged")
}

/// The position of a saved game of this puzzle; `None` if the bytes are no save at all.
pub fn saved_position(bytes: &[u8], puzzle: &Puzzle) -> Option<Result<Position>> {
    serde_json::from_slice::<Header>(bytes).ok()?;
    Some(decode(bytes).context("cannot read the saved game").and_then(|game| {
        ensure!(game.is_of(puzzle), "the saved game is of another puzzle");
        Ok(game.position())
    }))
}

fn decode_known_version(bytes: &[u8]) -> Result<Game> {
    let Save { puzzle, seconds, hints, checks, auto_notes, marked_cages, mark, played, moves, .. } =
        serde_json::from_slice(bytes)?;
    // It passed the gate, or was let through, when the game began.
    let puzzle = Reader::new(puzzle.get().as_bytes(), ReadOptions::default()).only_record()?.into_puzzle();
    let moves: Vec<Move> = moves.iter().map(|saved| saved.checked(&puzzle)).collect::<Result<_>>()?;
    ensure!(played.max(mark.unwrap_or(0)) <= moves.len(), "moves are missing");
    ensure!(marked_cages.iter().all(|&cage| cage < puzzle.cages().len()), "a marked cage does not exist");
    let stats = PlayStats { time: Duration::from_secs(seconds.into()), hints, checks };
    Ok(Game { marked_cages, auto_notes, stats, ..Game::with_history(puzzle, History { moves, played, mark }) })
}

impl SavedMove {
    fn of(&Move { cell: Cell { row, column }, entry, is_joined }: &Move) -> Self {
        let [notes, struck] = [entry.notes, entry.struck].map(|notes| notes.iter().collect());
        Self { row, column, digit: entry.digit, notes, struck, joined: is_joined }
    }

    fn checked(&self, puzzle: &Puzzle) -> Result<Move> {
        let cell = Cell::new(self.row, self.column);
        ensure!(puzzle.geometry().contains(cell), "{cell} is off the grid");
        ensure!(puzzle.givens().get(cell).is_none(), "a move changes the given in {cell}");
        let mut digits = self.digit.iter().chain(&self.notes).chain(&self.struck);
        ensure!(digits.all(|&digit| (1..=puzzle.size()).contains(&digit.into())), "{cell} has a digit out of range");
        let [notes, struck] = [&self.notes, &self.struck].map(|digits| digits.iter().copied().collect::<DigitSet>());
        Ok(Move { cell, entry: CellEntry { digit: self.digit, notes, struck }, is_joined: self.joined })
    }
}
