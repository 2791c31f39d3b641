//! Moves that change several cells, and are undone as one.

use super::history::CellEntry;
use super::state::{Game, Refusal};
use crate::{Cell, Digit, DigitSet, Position};

impl Game {
    /// Writes a digit in these cells, and erases it from the player's notes in the cells that see them.
    pub fn enter_and_tidy(&mut self, cells: &[Cell], digit: Digit) -> Result<(), Refusal> {
        self.ensure_in_range(digit)?;
        let (geometry, peers) = (self.puzzle.geometry(), self.puzzle.peers());
        let is_seen = |other: &Cell| cells.iter().any(|&cell| peers[geometry.index(cell)].contains(other));
        let entered = cells.iter().map(|&cell| (cell, CellEntry { digit: Some(digit), ..self.entry(cell) }));
        let noted = geometry.cells().filter(|cell| !cells.contains(cell) && self.own_notes(*cell).contains(digit));
        let tidied = noted.filter(is_seen).map(|cell| {
            let entry = self.entry(cell);
            (cell, CellEntry { notes: entry.notes - DigitSet::of(digit), ..entry })
        });
        self.write_all(entered.chain(tidied).collect())
    }

    /// [Goes to](Self::go_to) a position, and erases its new digits from the player's notes in the cells that see them.
    pub fn go_to_and_tidy(&mut self, position: &Position) -> Result<(), Refusal> {
        let (geometry, peers) = (self.puzzle.geometry(), self.puzzle.peers());
        let mut tidied = position.clone();
        for (cell, digit) in position.digits().filled().filter(|&(cell, _)| self.digits().get(cell).is_none()) {
            for &peer in &peers[geometry.index(cell)] {
                if self.own_notes(peer).contains(digit) && tidied.marks(peer).contains(digit) {
                    tidied.set_marks(peer, tidied.marks(peer) - DigitSet::of(digit));
                }
            }
        }
        self.go_to(&tidied)
    }

    /// Shows a note in each of these cells that is blank or, if all of them show it, hides it.
    pub fn toggle_notes(&mut self, cells: &[Cell], digit: Digit) -> Result<(), Refusal> {
        self.ensure_in_range(digit)?;
        if let [only] = *cells {
            return self.toggle_note(only, digit);
        }
        let blanks = cells.iter().copied().filter(|&cell| self.digits().get(cell).is_none());
        let is_shown = !blanks.clone().all(|cell| self.notes(cell).contains(digit));
        self.write_all(blanks.map(|cell| (cell, self.with_note(cell, digit, is_shown))).collect())
    }

    /// Erases the player's digits in these cells or, if there are none, the notes.
    pub fn erase_all(&mut self, cells: &[Cell]) -> Result<(), Refusal> {
        let own = cells.iter().copied().filter(|&cell| self.puzzle.givens().get(cell).is_none());
        let has_digits = own.clone().any(|cell| self.entry(cell).digit.is_some());
        let erased =
            |cell| if has_digits { CellEntry { digit: None, ..self.entry(cell) } } else { CellEntry::default() };
        self.write_all(own.map(|cell| (cell, erased(cell))).collect())
    }
}
