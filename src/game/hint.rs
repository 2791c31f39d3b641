//! A hint that tells more each time that it is asked, and can be applied to the board.

use super::solutions::{SOLVER_TIMEOUT, solve};
use crate::logic::{Hint, HintLevel, LogicError, Mistake, Step, hint};
use crate::{Cell, Goal, Limits, Position, Puzzle, Status, symbol};

const DEAD_END: &str = "No solution has all these digits: undo some.";

/// A hint, and how much of it the player has seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StagedHint {
    /// What each level says, and the cells that it is about.
    levels: Vec<(String, Vec<Cell>)>,
    shown: usize,
    step: Option<Step>,
    /// The board once the hint is applied.
    pub outcome: Position,
}

impl StagedHint {
    /// The first level of a hint for a board that is not yet solved. It speaks of the key step to the next digit.
    pub fn new(puzzle: &Puzzle, position: &Position, limits: &Limits) -> Result<Self, &'static str> {
        match hint(puzzle, Some(position), &limits.clone().with_timeout(SOLVER_TIMEOUT)) {
            Ok(hint) if hint.is_draft() && (hint.steps().is_empty() || !hint.mistakes().is_empty()) => {
                Self::among_several(puzzle, position, limits)
            }
            Ok(hint) if !hint.mistakes().is_empty() => Ok(Self::of_mistake(puzzle, position, hint.mistakes())),
            Ok(hint) if hint.placement().is_none() && !hint.is_draft() => Err("Nothing is left to fill in."),
            Ok(hint) => Ok(Self::of_step(&hint)),
            Err(LogicError::NoSolution) => Err(DEAD_END),
            Err(_) => Self::from_solution(puzzle, position, "No reasoning was found in time", limits),
        }
    }

    fn of_step(hint: &Hint) -> Self {
        let mut levels = Vec::from_iter(
            HintLevel::ALL.iter().map(|&level| (hint.text(level).to_owned(), hint.cells(level).to_vec())),
        );
        if let Some((step, last)) = hint.key_step().zip(levels.last_mut()) {
            let changed = step.placements().iter().chain(step.removals()).map(|&(cell, _)| cell);
            *last = (hint.key_text_with(symbol), changed.collect());
        }
        Self { levels, shown: 0, step: hint.key_step().cloned(), outcome: hint.after_key_step().clone() }
    }

    /// Reasoning from a mistake would lead nowhere, so that comes first. A wrong digit may have spoiled the notes.
    fn of_mistake(puzzle: &Puzzle, position: &Position, mistakes: &[Mistake]) -> Self {
        let wrong_digits: Vec<&Mistake> = mistakes.iter().filter(|mistake| !mistake.is_in_marks()).collect();
        let first = wrong_digits.first().copied().unwrap_or(&mistakes[0]);
        let (cell, row) = (first.cell(), first.cell().row + 1);
        let warning = match wrong_digits.len() {
            0 => format!("The notes of a cell in row {row} lack its true digit."),
            1 => format!("One of your digits is wrong. It is in row {row}."),
            count => format!("{count} of your digits are wrong. The first is in row {row}."),
        };
        let area = puzzle.geometry().cells().filter(|other| other.row == cell.row).collect();
        let mut outcome = position.clone();
        outcome.set_digit(cell, None);
        Self { levels: vec![(warning, area), (first.to_string(), vec![cell])], shown: 0, step: None, outcome }
    }

    /// The player's digits may have narrowed the solutions to one. If not, any of them will do.
    fn among_several(puzzle: &Puzzle, position: &Position, limits: &Limits) -> Result<Self, &'static str> {
        match puzzle.with_givens(position.digits().clone()) {
            Ok(narrowed) if narrowed != *puzzle => Self::new(&narrowed, position, limits),
            _ => {
                Self::from_solution(puzzle, position, "Several solutions remain, so logic alone cannot finish", limits)
            }
        }
    }

    /// Where reasoning fails, a digit from a solution that has the player's digits still lets the game go on.
    pub fn from_solution(
        puzzle: &Puzzle,
        position: &Position,
        why: &str,
        limits: &Limits,
    ) -> Result<Self, &'static str> {
        let digits = position.digits();
        let answer = solve(&puzzle.with_givens(digits.clone()).or(Err(DEAD_END))?, Goal::FirstSolution, limits);
        let failure = if answer.status == Status::NoSolution { DEAD_END } else { "No hint was found in time." };
        let next = answer.solution.and_then(|solution| solution.filled().find(|&(cell, _)| digits.get(cell).is_none()));
        let (cell, digit) = next.ok_or(failure)?;
        let texts = [format!("{why}. Look at {cell}."), format!("A solution has {} in {cell}.", symbol(digit))];
        let mut outcome = position.clone();
        outcome.set_digit(cell, Some(digit));
        Ok(Self { levels: texts.map(|text| (text, vec![cell])).into(), shown: 0, step: None, outcome })
    }

    /// The level that shows, from 1.
    pub fn level(&self) -> usize {
        self.shown + 1
    }

    /// The step that the last level tells, unless that is about a mistake or a digit from the solution.
    pub fn step(&self) -> Option<&Step> {
        self.step.as_ref()
    }

    /// How many levels there are.
    pub fn levels(&self) -> usize {
        self.levels.len()
    }

    /// Whether a later level tells more.
    pub fn has_more(&self) -> bool {
        self.level() < self.levels()
    }

    /// Goes to the next level, if there is one.
    pub fn tell_more(&mut self) {
        self.shown += usize::from(self.has_more());
    }

    /// What the level that shows says.
    pub fn text(&self) -> &str {
        &self.levels[self.shown].0
    }

    /// The cells that the level that shows is about.
    pub fn cells(&self) -> &[Cell] {
        &self.levels[self.shown].1
    }
}
