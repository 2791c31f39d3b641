//! What is written and highlighted in a puzzle's cells.

use crate::logic::{Link, Step};
use crate::{Cell, Digit, DigitSet, Grid, Position};

/// Why a cell stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// It is part of the area in question.
    Area,
    /// It is the point.
    Focus,
    /// It is wrong.
    Fault,
}

/// What stands in one cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Writing {
    /// The digit, which hides any candidates.
    pub digit: Option<Digit>,
    /// The pencil marks.
    pub candidates: DigitSet,
    /// The candidates that a step strikes out.
    pub removed: DigitSet,
    /// The candidate that a step writes in.
    pub placed: Option<Digit>,
    /// The candidates that a colouring makes blue, and those that it makes pink.
    pub colours: [DigitSet; 2],
    /// Why the cell stands out, if it does.
    pub highlight: Option<Highlight>,
}

/// The writing in every cell of a grid.
#[derive(Clone, Debug)]
pub struct Overlay {
    size: usize,
    cells: Vec<Writing>,
    links: Vec<Link>,
}

impl Overlay {
    /// These digits, and nothing else.
    pub fn of(digits: &Grid) -> Self {
        let cells = vec![Writing::default(); digits.size().pow(2)];
        let mut overlay = Self { size: digits.size(), cells, links: Vec::new() };
        overlay.write_digits(digits);
        overlay
    }

    /// What stands in a cell of the grid.
    pub fn at(&self, cell: Cell) -> Writing {
        self.cells[cell.row * self.size + cell.column]
    }

    /// The arrows between candidates.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// Adds digits.
    pub fn write_digits(&mut self, digits: &Grid) {
        digits.filled().for_each(|(cell, digit)| self.change(cell, &|writing| writing.digit = Some(digit)));
    }

    /// Adds the digits of a position, and replaces the pencil marks with its own.
    pub fn write_position(&mut self, position: &Position) {
        self.write_digits(position.digits());
        for (index, writing) in self.cells.iter_mut().enumerate() {
            writing.candidates = position.marks(Cell::new(index / self.size, index % self.size));
        }
    }

    /// The position before a step, with what the step uses, removes and places, and its arrows and colours.
    pub fn write_step(&mut self, step: &Step) {
        self.write_position(step.before());
        step.area().iter().for_each(|&cell| self.highlight(cell, Highlight::Area));
        step.cells().iter().for_each(|&cell| self.highlight(cell, Highlight::Focus));
        self.links = step.links().to_vec();
        for (colour, candidates) in step.colours().iter().enumerate() {
            for &(cell, digit) in candidates {
                self.change(cell, &|writing| writing.colours[colour] |= DigitSet::of(digit));
            }
        }
        for &(cell, digit) in step.removals() {
            self.change(cell, &|writing| writing.removed |= DigitSet::of(digit));
        }
        for &(cell, digit) in step.placements() {
            self.change(cell, &|writing| writing.placed = Some(digit));
        }
    }

    /// Makes a cell stand out.
    pub fn highlight(&mut self, cell: Cell, highlight: Highlight) {
        self.change(cell, &|writing| writing.highlight = Some(highlight));
    }

    /// A cell off the grid is passed over.
    fn change(&mut self, cell: Cell, change: &dyn Fn(&mut Writing)) {
        if cell.row < self.size && cell.column < self.size {
            change(&mut self.cells[cell.row * self.size + cell.column]);
        }
    }
}

/// The columns and rows in which a cell's candidates each have their place.
pub fn keypad(size: usize) -> (usize, usize) {
    let columns = (size - 1).isqrt() + 1;
    (columns, size.div_ceil(columns))
}
