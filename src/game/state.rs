//! A puzzle and everything that the player has done to it.

use std::collections::BTreeSet;
use std::time::Duration;

use super::analysis::Analysis;
use super::history::{CellEntry, History, Move};
use crate::{Cell, Digit, DigitSet, Grid, Position, Puzzle};

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The cell holds a given.
    #[error("{0} is a given and cannot be changed")]
    Given(Cell),
    /// The digit is above this, the highest.
    #[error("this puzzle's digits end at {}", crate::symbol(*.0))]
    TooHigh(Digit),
    /// A note was meant for a cell that holds a digit.
    #[error("{0} holds a digit: erase it to make notes there")]
    Filled(Cell),
}

/// What a game has cost so far. Undo does not take it back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayStats {
    /// The time played.
    pub time: Duration,
    /// How many hints were asked for.
    pub hints: u32,
    /// How many checks were asked for.
    pub checks: u32,
}

/// A puzzle and everything that the player has done to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) puzzle: Puzzle,
    pub(super) history: History,
    pub(super) snapshot: Snapshot,
    pub(super) marked_cages: BTreeSet<usize>,
    /// Whether empty cells show every candidate that the digits leave.
    pub auto_notes: bool,
    /// The time, hints and checks so far.
    pub stats: PlayStats,
}

/// The board that the moves lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Snapshot {
    entries: Vec<CellEntry>,
    /// The givens and the player's digits.
    digits: Grid,
    analysis: Analysis,
}

impl Snapshot {
    fn after(moves: &[Move], puzzle: &Puzzle) -> Self {
        let mut entries = vec![CellEntry::default(); puzzle.size().pow(2)];
        let mut digits = puzzle.givens().clone();
        for &Move { cell, entry, .. } in moves {
            entries[cell.row * puzzle.size() + cell.column] = entry;
            digits.set(cell, entry.digit);
        }
        Self { entries, analysis: Analysis::new(puzzle, &digits), digits }
    }
}

impl Game {
    /// A game with no move made.
    pub fn new(puzzle: Puzzle) -> Self {
        Self::with_history(puzzle, History::default())
    }

    pub(super) fn with_history(puzzle: Puzzle, history: History) -> Self {
        let snapshot = Snapshot::after(history.played(), &puzzle);
        Self {
            puzzle,
            history,
            snapshot,
            marked_cages: BTreeSet::new(),
            auto_notes: false,
            stats: PlayStats::default(),
        }
    }

    /// The puzzle that is played.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Whether it is a game of this puzzle, whatever its label, author and notes.
    pub fn is_of(&self, puzzle: &Puzzle) -> bool {
        self.puzzle.clone().without_metadata() == puzzle.clone().without_metadata()
    }

    /// The givens and the player's digits.
    pub fn digits(&self) -> &Grid {
        &self.snapshot.digits
    }

    /// What follows at a glance from the digits.
    pub fn analysis(&self) -> &Analysis {
        &self.snapshot.analysis
    }

    /// Any completion that keeps the rules wins.
    pub fn is_won(&self) -> bool {
        self.digits().is_full() && self.puzzle.verify(self.digits()).is_ok()
    }

    /// How many cells the player has filled, and how many there were to fill.
    pub fn progress(&self) -> (usize, usize) {
        let givens = self.puzzle.givens().filled().count();
        (self.digits().filled().count() - givens, self.puzzle.size().pow(2) - givens)
    }

    /// The cell of the latest move that stands.
    pub fn latest_cell(&self) -> Option<Cell> {
        self.history.played().last().map(|latest| latest.cell)
    }

    /// The notes that the player has written in a cell.
    pub fn own_notes(&self, cell: Cell) -> DigitSet {
        self.entry(cell).notes
    }

    /// The player's own notes and, if they are on, the auto-notes. A cell with a digit shows none.
    pub fn notes(&self, cell: Cell) -> DigitSet {
        let CellEntry { notes, struck, .. } = self.entry(cell);
        match self.digits().get(cell) {
            Some(_) => DigitSet::EMPTY,
            None if self.auto_notes => notes | (self.analysis().auto_notes.candidates(cell) - struck),
            None => notes,
        }
    }

    /// The digits and the notes that show.
    pub fn position(&self) -> Position {
        let mut position = Position::from(self.digits().clone());
        for cell in self.puzzle.geometry().cells().filter(|&cell| self.digits().get(cell).is_none()) {
            position.set_marks(cell, self.notes(cell));
        }
        position
    }

    /// Brings the board to a position, in one move.
    pub fn go_to(&mut self, position: &Position) -> Result<(), Refusal> {
        let mut changes = Vec::new();
        for cell in self.puzzle.geometry().cells() {
            let (entry, digit, marks) = (self.entry(cell), position.digits().get(cell), position.marks(cell));
            if (digit, marks) == (self.digits().get(cell), self.notes(cell)) {
                continue;
            }
            changes.push((
                cell,
                match digit {
                    Some(_) => CellEntry { digit, ..entry },
                    None if marks.is_empty() && entry.digit.is_some() => CellEntry { digit, ..entry },
                    None if marks.is_empty() => CellEntry::default(),
                    None => {
                        let automatic = self.analysis().auto_notes.candidates(cell);
                        let notes = if self.auto_notes { (entry.notes & marks) | (marks - automatic) } else { marks };
                        CellEntry { digit, notes, struck: automatic - marks }
                    }
                },
            ));
        }
        self.write_all(changes)
    }

    /// Erases every note in one move, and turns auto-notes off.
    pub fn clear_notes(&mut self) -> Result<(), Refusal> {
        self.auto_notes = false;
        let cleared = |cell| (cell, CellEntry { digit: self.entry(cell).digit, ..CellEntry::default() });
        self.write_all(
            self.puzzle.geometry().cells().map(cleared).filter(|&(cell, entry)| entry != self.entry(cell)).collect(),
        )
    }

    /// Writes a digit in a cell.
    pub fn enter(&mut self, cell: Cell, digit: Digit) -> Result<(), Refusal> {
        self.ensure_in_range(digit)?;
        self.write(cell, CellEntry { digit: Some(digit), ..self.entry(cell) })
    }

    /// Shows a note that is hidden, or hides one that shows.
    pub fn toggle_note(&mut self, cell: Cell, digit: Digit) -> Result<(), Refusal> {
        self.ensure_in_range(digit)?;
        let (mut entry, note) = (self.entry(cell), DigitSet::of(digit));
        if entry.digit.is_some() {
            return Err(Refusal::Filled(cell));
        }
        if self.notes(cell).contains(digit) {
            entry.notes -= note;
            entry.struck |= if self.auto_notes { note } else { DigitSet::EMPTY };
        } else {
            entry.notes |= note;
            entry.struck -= note;
        }
        self.write(cell, entry)
    }

    /// Erases the cell's digit or, if it has none, its notes.
    pub fn erase(&mut self, cell: Cell) -> Result<(), Refusal> {
        let entry = self.entry(cell);
        self.write(cell, if entry.digit.is_some() { CellEntry { digit: None, ..entry } } else { CellEntry::default() })
    }

    /// Takes back a move and gives its cell.
    pub fn undo(&mut self) -> Option<Cell> {
        self.change_history(History::undo)
    }

    /// Makes an undone move again, and gives its cell.
    pub fn redo(&mut self) -> Option<Cell> {
        self.change_history(History::redo)
    }

    /// Remembers this position, to return to after a guess.
    pub fn set_mark(&mut self) {
        self.history.set_mark();
    }

    /// Gives the number of moves undone or redone, or `None` if there is no mark.
    pub fn return_to_mark(&mut self) -> Option<usize> {
        self.change_history(History::return_to_mark)
    }

    /// `None` if there is no mark.
    pub fn moves_since_mark(&self) -> Option<usize> {
        self.history.since_mark()
    }

    /// The cages whose sums the player is adding up.
    pub fn marked_cages(&self) -> &BTreeSet<usize> {
        &self.marked_cages
    }

    /// Marks a cage, or takes its mark off.
    pub fn toggle_cage(&mut self, cage: usize) {
        if !self.marked_cages.remove(&cage) {
            self.marked_cages.insert(cage);
        }
    }

    /// Takes the mark off every cage.
    pub fn unmark_cages(&mut self) {
        self.marked_cages.clear();
    }

    fn entry(&self, cell: Cell) -> CellEntry {
        self.snapshot.entries[cell.row * self.puzzle.size() + cell.column]
    }

    fn ensure_in_range(&self, digit: Digit) -> Result<(), Refusal> {
        let highest = self.puzzle.size() as Digit;
        if (1..=highest).contains(&digit) { Ok(()) } else { Err(Refusal::TooHigh(highest)) }
    }

    fn write(&mut self, cell: Cell, entry: CellEntry) -> Result<(), Refusal> {
        self.write_all(vec![(cell, entry)])
    }

    /// Makes the changes as one move.
    fn write_all(&mut self, mut changes: Vec<(Cell, CellEntry)>) -> Result<(), Refusal> {
        if let Some(&(cell, _)) = changes.iter().find(|&&(cell, _)| self.puzzle.givens().get(cell).is_some()) {
            return Err(Refusal::Given(cell));
        }
        changes.retain(|&(cell, entry)| entry != self.entry(cell));
        self.change_history(|history| {
            for (index, (cell, entry)) in changes.into_iter().enumerate() {
                history.push(Move { cell, entry, is_joined: index > 0 });
            }
        });
        Ok(())
    }

    /// Changes the history and brings the board into line with it.
    fn change_history<T>(&mut self, change: impl FnOnce(&mut History) -> T) -> T {
        let result = change(&mut self.history);
        self.snapshot = Snapshot::after(self.history.played(), &self.puzzle);
        result
    }
}
