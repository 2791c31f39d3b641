//! The save format, which docs/playing.md describes. Every later sumoku must still read each version.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::history::{CellEntry, Edit, History, Move};
use super::state::{Game, PlayStats};
use crate::format::{self, Format, ReadOptions, Reader, WriteError};
use crate::{Cell, Digit, DigitSet, Position, Puzzle};

/// Each version adds what an earlier reader would drop: 2 a puzzle's regions or constraints, and 3 the moves that cross
/// out a combination.
const VERSION: u64 = 3;

/// Why a game was not saved, or a save not read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are not what any version writes, for this reason.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// It has this version, which is later than any known here.
    #[error("a newer sumoku saved it, as version {0}; this one reads up to version {VERSION}")]
    Newer(u64),
    /// A position was wanted from a save that cannot be read.
    #[error("cannot read the saved game: {0}")]
    Unreadable(Box<SaveError>),
    /// A position was wanted from the save of another puzzle.
    #[error("the saved game is of another puzzle")]
    OtherPuzzle,
    /// The puzzle cannot be written.
    #[error(transparent)]
    Write(#[from] WriteError),
}

fn damaged(cause: impl ToString) -> SaveError {
    SaveError::Damaged(cause.to_string())
}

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

#[derive(Default, Serialize, Deserialize)]
struct SavedMove {
    row: usize,
    column: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    digit: Option<Digit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Digit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    struck: Vec<Digit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    crossed_out: Vec<Digit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    restored: Vec<Digit>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    joined: bool,
}

/// The game as one line of JSON, in the earliest version that holds it.
pub fn encode(game: &Game) -> Result<Vec<u8>, SaveError> {
    let save = Save {
        version: earliest_version(game),
        puzzle: RawValue::from_string(format::write(&game.puzzle, Format::Json)?).map_err(damaged)?,
        seconds: game.stats.time.as_secs().try_into().unwrap_or(u32::MAX),
        hints: game.stats.hints,
        checks: game.stats.checks,
        auto_notes: game.auto_notes,
        marked_cages: game.marked_cages.clone(),
        mark: game.history.mark,
        played: game.history.played,
        moves: game.history.moves.iter().map(SavedMove::of).collect(),
    };
    Ok((serde_json::to_string(&save).map_err(damaged)? + "\n").into_bytes())
}

fn earliest_version(game: &Game) -> u64 {
    if game.history.moves.iter().any(|made| !matches!(made.edit, Edit::Write(_))) {
        3
    } else if game.puzzle.is_plain() {
        1
    } else {
        2
    }
}

/// The game in a save of this or any earlier version.
pub fn decode(bytes: &[u8]) -> Result<Game, SaveError> {
    let Header { version } = serde_json::from_slice(bytes).map_err(damaged)?;
    if version > VERSION {
        return Err(SaveError::Newer(version));
    }
    decode_known_version(bytes)
}

/// Whether the bytes claim to be a save, of whatever version.
pub fn is_save(bytes: &[u8]) -> bool {
    serde_json::from_slice::<Header>(bytes).is_ok()
}

/// The position of a saved game of this puzzle; `None` if the bytes are no save at all.
pub fn position(bytes: &[u8], puzzle: &Puzzle) -> Option<Result<Position, SaveError>> {
    is_save(bytes).then(|| match decode(bytes) {
        Ok(game) if game.is_of(puzzle) => Ok(game.position()),
        Ok(_) => Err(SaveError::OtherPuzzle),
        Err(error) => Err(SaveError::Unreadable(Box::new(error))),
    })
}

fn decode_known_version(bytes: &[u8]) -> Result<Game, SaveError> {
    let Save { puzzle, seconds, hints, checks, auto_notes, marked_cages, mark, played, moves, .. } =
        serde_json::from_slice(bytes).map_err(damaged)?;
    // It passed the gate, or was let through, when the game began.
    let record = Reader::new(puzzle.get().as_bytes(), ReadOptions::default()).only_record().map_err(damaged)?;
    let puzzle = record.into_puzzle();
    let moves: Vec<Move> = moves.iter().map(|saved| saved.checked(&puzzle)).collect::<Result<_, _>>()?;
    if played.max(mark.unwrap_or(0)) > moves.len() {
        return Err(damaged("moves are missing"));
    }
    if marked_cages.iter().any(|&cage| cage >= puzzle.cages().len()) {
        return Err(damaged("a marked cage does not exist"));
    }
    let stats = PlayStats { time: Duration::from_secs(seconds.into()), hints, checks };
    Ok(Game { marked_cages, auto_notes, stats, ..Game::with_history(puzzle, History { moves, played, mark }) })
}

impl SavedMove {
    fn of(&Move { cell: Cell { row, column }, edit, is_joined }: &Move) -> Self {
        let bare = Self { row, column, joined: is_joined, ..Self::default() };
        let list = |digits: DigitSet| digits.iter().collect();
        match edit {
            Edit::Write(CellEntry { digit, notes, struck }) => {
                Self { digit, notes: list(notes), struck: list(struck), ..bare }
            }
            Edit::CrossOut(digits) => Self { crossed_out: list(digits), ..bare },
            Edit::Restore(digits) => Self { restored: list(digits), ..bare },
        }
    }

    fn checked(&self, puzzle: &Puzzle) -> Result<Move, SaveError> {
        let cell = Cell::new(self.row, self.column);
        if !puzzle.geometry().contains(cell) {
            return Err(damaged(format!("{cell} is off the grid")));
        }
        let lists = [&self.notes, &self.struck, &self.crossed_out, &self.restored];
        let mut digits = self.digit.iter().chain(lists.into_iter().flatten());
        if !digits.all(|&digit| (1..=puzzle.size()).contains(&digit.into())) {
            return Err(damaged(format!("{cell} has a digit out of range")));
        }
        let [notes, struck, crossed_out, restored] = lists.map(|digits| digits.iter().copied().collect::<DigitSet>());
        let edit = if !crossed_out.is_empty() {
            Edit::CrossOut(crossed_out)
        } else if !restored.is_empty() {
            Edit::Restore(restored)
        } else {
            Edit::Write(CellEntry { digit: self.digit, notes, struck })
        };
        match edit {
            Edit::Write(_) if puzzle.givens().get(cell).is_some() => {
                Err(damaged(format!("a move changes the given in {cell}")))
            }
            Edit::CrossOut(_) | Edit::Restore(_) if puzzle.cage_of(cell).is_none() => {
                Err(damaged(format!("{cell} has no cage to cross anything out in")))
            }
            _ => Ok(Move { cell, edit, is_joined: self.joined }),
        }
    }
}
