//! Every move of a game, for undo, redo and the return from a guess.

use crate::{Cell, Digit, DigitSet};

/// What the player has written in one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellEntry {
    pub digit: Option<Digit>,
    /// The player's own notes. They stay under a digit and come back when it is erased.
    pub notes: DigitSet,
    /// The auto-notes that the player has ruled out.
    pub struck: DigitSet,
}

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Its cell holds this from now on.
    Write(CellEntry),
    /// The cage of its cell is not to have these digits, which are those of all the cage's cells.
    CrossOut(DigitSet),
    /// It may have them again.
    Restore(DigitSet),
}

/// A change to a cell or to its cage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub cell: Cell,
    pub edit: Edit,
    /// Whether it is undone and redone together with the move before it.
    pub is_joined: bool,
}

/// The moves are the only record of the board, so undoing one cannot leave anything behind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    pub(super) moves: Vec<Move>,
    /// How many of the moves stand; the rest can be redone.
    pub(super) played: usize,
    /// How many moves stood when the mark was set.
    pub(super) mark: Option<usize>,
}

impl History {
    pub fn played(&self) -> &[Move] {
        &self.moves[..self.played]
    }

    pub fn push(&mut self, next: Move) {
        self.moves.truncate(self.played);
        // A mark among the moves just dropped falls back to where the two lines of play part.
        self.mark = self.mark.map(|mark| mark.min(self.played));
        self.moves.push(next);
        self.played += 1;
    }

    pub fn undo(&mut self) -> Option<Cell> {
        self.played = self.played().iter().rposition(|earlier| !earlier.is_joined)?;
        Some(self.moves[self.played].cell)
    }

    pub fn redo(&mut self) -> Option<Cell> {
        let cell = self.moves.get(self.played)?.cell;
        self.played += 1 + self.moves[self.played + 1..].iter().take_while(|later| later.is_joined).count();
        Some(cell)
    }

    pub fn set_mark(&mut self) {
        self.mark = Some(self.played);
    }

    /// Undoes or redoes up to the mark, and says how many moves that took.
    pub fn return_to_mark(&mut self) -> Option<usize> {
        let mark = self.mark?;
        Some(std::mem::replace(&mut self.played, mark).abs_diff(mark))
    }

    /// How many moves stand after the mark.
    pub fn since_mark(&self) -> Option<usize> {
        self.mark.map(|mark| self.played.saturating_sub(mark))
    }
}
