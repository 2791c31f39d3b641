//! A puzzle and everything that the player has done to it.

use std::collections::BTreeSet;
use std::time::Duration;

use super::analysis::Analysis;
use super::history::{CellEntry, Edit, History, Move};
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
    /// The digits are not among the [combinations](Game::combinations) of the cage.
    #[error("that is no combination of this cage")]
    NoCombination,
}

/// A set of digits that can fill the blanks of a cage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Combination {
    /// The digits, without those that stand in the cage already.
    pub digits: DigitSet,
    /// Whether the player has ruled it out.
    pub is_crossed_out: bool,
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
    /// For each cage, the sets of all its digits that the player has ruled out.
    crossed_out: Vec<Vec<DigitSet>>,
    analysis: Analysis,
}

impl Snapshot {
    fn after(moves: &[Move], puzzle: &Puzzle) -> Self {
        let mut entries = vec![CellEntry::default(); puzzle.size().pow(2)];
        let mut digits = puzzle.givens().clone();
        let mut crossed_out = vec![Vec::new(); puzzle.cages().len()];
        for &Move { cell, edit, .. } in moves {
            match (edit, puzzle.cage_of(cell)) {
                (Edit::Write(entry), _) => {
                    entries[cell.row * puzzle.size() + cell.column] = entry;
                    digits.set(cell, entry.digit);
                }
                (Edit::CrossOut(set), Some(cage)) => crossed_out[cage].push(set),
                (Edit::Restore(set), Some(cage)) => crossed_out[cage].retain(|&other| other != set),
                (_, None) => {}
            }
        }
        Self { entries, analysis: Analysis::new(puzzle, &digits), digits, crossed_out }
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
            None if self.auto_notes => notes | (self.candidates(cell) - struck),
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
        let mut reopened = BTreeSet::new();
        for cell in self.puzzle.geometry().cells() {
            let (entry, digit, marks) = (self.entry(cell), position.digits().get(cell), position.marks(cell));
            if (digit, marks) == (self.digits().get(cell), self.notes(cell)) {
                continue;
            }
            let entry = match digit {
                Some(_) => CellEntry { digit, ..entry },
                None if marks.is_empty() && entry.digit.is_some() => CellEntry { digit, ..entry },
                None if marks.is_empty() => {
                    // Or the auto-notes would still lack what crossing out took from them.
                    reopened.extend(self.puzzle.cage_of(cell).filter(|_| self.auto_notes));
                    CellEntry::default()
                }
                None => {
                    let automatic = self.candidates(cell);
                    let notes = if self.auto_notes { (entry.notes & marks) | (marks - automatic) } else { marks };
                    CellEntry { digit, notes, struck: automatic - marks }
                }
            };
            changes.push((cell, entry));
        }
        let mut edits = self.writings(changes)?;
        edits.extend(reopened.into_iter().flat_map(|cage| self.restorings(cage)));
        self.play(edits);
        Ok(())
    }

    /// Erases every note and crossing out in one move, and turns auto-notes off.
    pub fn clear_notes(&mut self) -> Result<(), Refusal> {
        self.auto_notes = false;
        let cleared = |cell| (cell, CellEntry { digit: self.entry(cell).digit, ..CellEntry::default() });
        let changes = self.puzzle.geometry().cells().map(cleared).filter(|&(cell, entry)| entry != self.entry(cell));
        let mut edits = self.writings(changes.collect())?;
        edits.extend((0..self.puzzle.cages().len()).flat_map(|cage| self.restorings(cage)));
        self.play(edits);
        Ok(())
    }

    /// Writes a digit in a cell.
    pub fn enter(&mut self, cell: Cell, digit: Digit) -> Result<(), Refusal> {
        self.ensure_in_range(digit)?;
        self.write(cell, CellEntry { digit: Some(digit), ..self.entry(cell) })
    }

    /// Shows a note that is hidden, or hides one that shows.
    pub fn toggle_note(&mut self, cell: Cell, digit: Digit) -> Result<(), Refusal> {
        self.ensure_in_range(digit)?;
        if self.entry(cell).digit.is_some() {
            return Err(Refusal::Filled(cell));
        }
        self.write(cell, self.with_note(cell, digit, !self.notes(cell).contains(digit)))
    }

    /// A cell's entry with a note shown or hidden.
    pub(super) fn with_note(&self, cell: Cell, digit: Digit, is_shown: bool) -> CellEntry {
        let (mut entry, note) = (self.entry(cell), DigitSet::of(digit));
        if is_shown {
            entry.notes |= note;
            entry.struck -= note;
        } else {
            entry.notes -= note;
            entry.struck |= if self.auto_notes { note } else { DigitSet::EMPTY };
        }
        entry
    }

    /// Erases the cell's digit or, if it has none, its notes.
    pub fn erase(&mut self, cell: Cell) -> Result<(), Refusal> {
        let entry = self.entry(cell);
        self.write(cell, if entry.digit.is_some() { CellEntry { digit: None, ..entry } } else { CellEntry::default() })
    }

    /// The sets of digits that can still fill the blanks of a cage with a sum.
    pub fn combinations(&self, cage: usize) -> Vec<Combination> {
        let combination = |&digits: &DigitSet| {
            let whole = digits | self.placed_in(cage);
            Combination { digits, is_crossed_out: self.snapshot.crossed_out[cage].contains(&whole) }
        };
        self.analysis().auto_notes.combinations(cage).iter().map(combination).collect()
    }

    /// Crosses out one of a cage's [combinations](Self::combinations), or takes that back, as a move.
    ///
    /// It stays crossed out as digits come and go, and the auto-notes lose what only such combinations have.
    pub fn toggle_combination(&mut self, cage: usize, digits: DigitSet) -> Result<(), Refusal> {
        let listed = self.combinations(cage).into_iter().find(|combination| combination.digits == digits);
        let is_crossed_out = listed.ok_or(Refusal::NoCombination)?.is_crossed_out;
        let whole = digits | self.placed_in(cage);
        let edit = if is_crossed_out { Edit::Restore(whole) } else { Edit::CrossOut(whole) };
        self.play(vec![(self.puzzle.cages()[cage].cells()[0], edit)]);
        Ok(())
    }

    /// Whether any move stands.
    pub fn can_undo(&self) -> bool {
        self.history.played > 0
    }

    /// Whether any move has been undone, and not replaced.
    pub fn can_redo(&self) -> bool {
        self.history.played < self.history.moves.len()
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

    pub(super) fn entry(&self, cell: Cell) -> CellEntry {
        self.snapshot.entries[cell.row * self.puzzle.size() + cell.column]
    }

    fn placed_in(&self, cage: usize) -> DigitSet {
        self.puzzle.cages()[cage].cells().iter().filter_map(|&cell| self.digits().get(cell)).collect()
    }

    /// A cell's auto-notes, less the digits that only crossed-out combinations have.
    fn candidates(&self, cell: Cell) -> DigitSet {
        let candidates = self.analysis().auto_notes.candidates(cell);
        let Some(cage) = self.puzzle.cage_of(cell).filter(|&cage| !self.snapshot.crossed_out[cage].is_empty()) else {
            return candidates;
        };
        let standing = self.combinations(cage).into_iter().filter(|combination| !combination.is_crossed_out);
        candidates & standing.fold(DigitSet::EMPTY, |digits, combination| digits | combination.digits)
    }

    pub(super) fn ensure_in_range(&self, digit: Digit) -> Result<(), Refusal> {
        let highest = self.puzzle.size() as Digit;
        if (1..=highest).contains(&digit) { Ok(()) } else { Err(Refusal::TooHigh(highest)) }
    }

    fn write(&mut self, cell: Cell, entry: CellEntry) -> Result<(), Refusal> {
        self.write_all(vec![(cell, entry)])
    }

    pub(super) fn write_all(&mut self, changes: Vec<(Cell, CellEntry)>) -> Result<(), Refusal> {
        self.play(self.writings(changes)?);
        Ok(())
    }

    /// The edits that give cells these entries, where they have others.
    fn writings(&self, mut changes: Vec<(Cell, CellEntry)>) -> Result<Vec<(Cell, Edit)>, Refusal> {
        if let Some(&(cell, _)) = changes.iter().find(|&&(cell, _)| self.puzzle.givens().get(cell).is_some()) {
            return Err(Refusal::Given(cell));
        }
        changes.retain(|&(cell, entry)| entry != self.entry(cell));
        Ok(changes.into_iter().map(|(cell, entry)| (cell, Edit::Write(entry))).collect())
    }

    /// The edits that bring back all of a cage's combinations.
    fn restorings(&self, cage: usize) -> Vec<(Cell, Edit)> {
        let cell = self.puzzle.cages()[cage].cells()[0];
        self.snapshot.crossed_out[cage].iter().map(|&set| (cell, Edit::Restore(set))).collect()
    }

    /// Makes the edits as one move.
    fn play(&mut self, edits: Vec<(Cell, Edit)>) {
        self.change_history(|history| {
            for (index, (cell, edit)) in edits.into_iter().enumerate() {
                history.push(Move { cell, edit, is_joined: index > 0 });
            }
        });
    }

    /// Changes the history and brings the board into line with it.
    fn change_history<T>(&mut self, change: impl FnOnce(&mut History) -> T) -> T {
        let result = change(&mut self.history);
        self.snapshot = Snapshot::after(self.history.played(), &self.puzzle);
        result
    }
}
