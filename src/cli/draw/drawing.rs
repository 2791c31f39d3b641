//! What a drawing is to show.

use sumoku::format::Symbols;
use sumoku::logic::Step;
use sumoku::render::{Board, Highlight, Overlay, Print};
use sumoku::{Cell, DigitSet, Grid, Position, Puzzle};

use super::heat::{self, Heat};

/// What a cell of a draft can hold.
#[derive(Clone, Copy, Default)]
pub struct Possible {
    pub digits: DigitSet,
    /// Those of them that get a `*`.
    pub starred: DigitSet,
}

/// A puzzle and what to show in its cells.
pub struct Drawing<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) overlay: Overlay,
    /// For each cell in reading order.
    pub(super) notes: Vec<(Vec<char>, Option<Heat>)>,
    /// For a draft, likewise. A cell that is not open has no digits.
    pub(super) draft: Option<Vec<Possible>>,
    pub(super) has_axes: bool,
}

impl<'a> Drawing<'a> {
    /// The puzzle with its givens.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let notes = vec![(Vec::new(), None); puzzle.size().pow(2)];
        Self { puzzle, overlay: Overlay::of(puzzle.givens()), notes, draft: None, has_axes: false }
    }

    /// Writes in the digits of a solution or of a player's progress.
    pub fn digits(mut self, grid: &Grid) -> Self {
        self.overlay.write_digits(grid);
        self
    }

    /// Writes in digits and pencil marks.
    pub fn position(mut self, position: &Position) -> Self {
        self.overlay.write_position(position);
        self
    }

    /// Shows a step on the candidates that it starts from.
    pub fn step(mut self, step: &Step) -> Self {
        self.overlay.write_step(step);
        self
    }

    /// Makes cells stand out. A later highlight replaces an earlier one.
    pub fn mark(mut self, cells: impl IntoIterator<Item = Cell>, highlight: Highlight) -> Self {
        cells.into_iter().for_each(|cell| self.overlay.highlight(cell, highlight));
        self
    }

    /// Shows what these cells can hold. Pencil marks that the puzzle gives stay in sight, even where they are ruled out.
    pub fn draft(self, open_cells: impl IntoIterator<Item = (Cell, Possible)>) -> Self {
        let mut draft = vec![Possible::default(); self.notes.len()];
        for (cell, possible) in open_cells {
            draft[cell.row * self.puzzle.size() + cell.column] = possible;
        }
        Self { draft: Some(draft), ..self }
    }

    /// Shows a count for each cell, in reading order, on a ground that glows with its size.
    pub fn heat(mut self, counts: &[u64]) -> Self {
        let highest = counts.iter().copied().max().unwrap_or(0);
        for (note, &count) in self.notes.iter_mut().zip(counts).filter(|(_, count)| **count > 0) {
            *note = (heat::short_number(count).chars().collect(), Some(Heat::of(count, highest)));
        }
        self
    }

    /// Numbers the rows and columns, for a text that names cells.
    pub fn axes(self) -> Self {
        Self { has_axes: true, ..self }
    }

    /// The drawing as a picture, which has no notes or heat.
    pub fn board<'b>(&'b self, symbols: &'b Symbols) -> Board<'b> {
        Board { puzzle: self.puzzle, overlay: &self.overlay, symbols, print: Print::Usual, has_axes: self.has_axes }
    }
}
