//! A solution, step by step.

use itertools::Itertools;

use super::board::Board;
use super::deduction::{Deduction, Effect};
use super::finds::Purpose;
use super::ladder::easiest;
use super::position::Position;
use super::scale::Rating;
use super::words::Wording;
use super::{LogicError, Technique, only_solution};
use crate::digits::{Digit, DigitSet};
use crate::geometry::CellIndex;
use crate::{Cell, House, Limits, Puzzle, Watch};

/// One deduction, in words and as data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    technique: Technique,
    text: Wording,
    house: Option<House>,
    cells: Vec<Cell>,
    placements: Vec<(Cell, Digit)>,
    removals: Vec<(Cell, Digit)>,
}

impl Step {
    pub(super) fn new(board: &Board, deduction: &Deduction) -> Self {
        let Deduction { technique, effect, reason, .. } = deduction;
        let (mut placements, mut removals) = (Vec::new(), Vec::new());
        match effect {
            Effect::Place(found) => placements.push((board.cell_name(found.cell), found.digit)),
            Effect::Remove(marks) => {
                for &(cell, digits) in marks {
                    removals.extend(digits.iter().map(|digit| (board.cell_name(cell), digit)));
                }
            }
        }
        let text = Wording::new(board.narrate(deduction));
        Self {
            technique: *technique,
            text,
            house: reason.house,
            cells: named(board, &reason.cells),
            placements,
            removals,
        }
    }

    /// The kind of deduction.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The reasoning and its conclusion. The wording may change between versions.
    pub fn text(&self) -> &str {
        &self.text.plain
    }

    /// The text with the digits in another alphabet. Arithmetic stays in numbers.
    pub fn text_with(&self, symbol: impl Fn(Digit) -> char) -> String {
        self.text.with(symbol)
    }

    /// The house to look in, where there is a single one.
    pub fn house(&self) -> Option<House> {
        self.house
    }

    /// The cells that the reasoning is about, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The digits written in. Each also stops being a candidate in the rest of its houses and its cage.
    pub fn placements(&self) -> &[(Cell, Digit)] {
        &self.placements
    }

    /// The candidates struck out.
    pub fn removals(&self) -> &[(Cell, Digit)] {
        &self.removals
    }
}

/// The cells in reading order, each once.
pub(super) fn named<'a>(board: &Board, cells: impl IntoIterator<Item = &'a CellIndex>) -> Vec<Cell> {
    cells.into_iter().sorted().dedup().map(|&cell| board.cell_name(cell)).collect()
}

/// The steps from a puzzle's clues to its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    steps: Vec<Step>,
    is_solved: bool,
}

impl Explanation {
    /// The steps in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether the steps fill the grid. They do unless a limit ended the work first.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }
}

/// Solves a puzzle that has one solution by always taking the easiest step, and leaves out steps that lead nowhere.
///
/// If time runs out after the solution is known to be unique, the steps so far are returned.
///
/// ```
/// use sumoku::{Geometry, Grid, Limits, Puzzle};
///
/// let givens = Grid::from_digits(vec![1, 2, 0, 0, 0, 0, 0, 0, 2]).unwrap();
/// let puzzle = Puzzle::new(Geometry::latin(3)?, givens, vec![])?;
/// let explanation = sumoku::logic::explain(&puzzle, &Limits::default())?;
/// assert!(explanation.is_solved());
/// assert!(explanation.steps()[0].text().ends_with("r1c3 = 3."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(puzzle: &Puzzle, limits: &Limits) -> Result<Explanation, LogicError> {
    let limits = limits.started();
    only_solution(puzzle, &limits)?;
    let mut position = Position::new(puzzle, puzzle.givens());
    let mut path = Vec::new();
    let is_solved = advance(&mut position, 0, &mut path, &limits.watch()).is_ok();
    if is_solved {
        path = without_dead_ends(&position.board, path);
    }
    Ok(Explanation { steps: path.iter().map(|deduction| Step::new(&position.board, deduction)).collect(), is_solved })
}

/// Takes the easiest steps, adding them to `path`, until only so many `blanks` are left.
pub(super) fn advance(
    position: &mut Position,
    blanks: usize,
    path: &mut Vec<Deduction>,
    watch: &Watch,
) -> Result<(), LogicError> {
    while position.board.blanks() > blanks {
        let deductions = easiest(position, Purpose::Explain, Rating::MAX, watch)?;
        if deductions.is_empty() {
            return Err(LogicError::MultipleSolutions);
        }
        position.apply(&deductions);
        path.extend(deductions);
    }
    Ok(())
}

/// Keeps the placements, and the removals that a kept step relies on.
pub(super) fn without_dead_ends(board: &Board, mut path: Vec<Deduction>) -> Vec<Deduction> {
    let mut needed = vec![DigitSet::EMPTY; board.cells().len()];
    path.reverse();
    path.retain(|deduction| {
        match &deduction.effect {
            Effect::Remove(marks) if !marks.iter().any(|&(cell, digits)| needed[cell].intersects(digits)) => {
                return false;
            }
            Effect::Remove(_) => {}
            // Later steps can rely on the placement for all that it rules out.
            Effect::Place(found) => {
                needed[found.cell] = DigitSet::EMPTY;
                for peer in board.cells().filter(|&cell| board.sees(found.cell, cell)) {
                    needed[peer] -= DigitSet::of(found.digit);
                }
            }
        }
        deduction.reason.premises.iter().for_each(|&(cell, digits)| needed[cell] |= digits);
        true
    });
    path.reverse();
    path
}
