//! What is known of a puzzle's solutions, and the check that a player can ask for.

use std::time::Duration;

use crate::{Answer, Cell, Goal, Grid, Limits, Puzzle, Status, Strategy};

/// How long a player is kept waiting for the solver.
pub const SOLVER_TIMEOUT: Duration = Duration::from_secs(10);

/// The solutions of a puzzle that can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// This one, and no other.
    One(Grid),
    /// More than one.
    Several,
    /// The search took too long.
    Unknown,
}

/// How the digits on the board compare with the solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CheckResult {
    /// A solution has them all.
    Right,
    /// These cells differ from the only solution.
    Wrong(Vec<Cell>),
    /// No solution has all these digits. With several solutions, no one digit need be at fault.
    DeadEnd,
    /// The search took too long.
    Unknown,
}

impl Solutions {
    /// `None` if the puzzle has no solution.
    pub fn of(puzzle: &Puzzle, limits: &Limits) -> Option<Self> {
        match solve(puzzle, Goal::Uniqueness, limits) {
            Answer { status: Status::NoSolution, .. } => None,
            Answer { status: Status::Unique, solution: Some(solution), .. } => Some(Self::One(solution)),
            Answer { status: Status::Multiple, .. } => Some(Self::Several),
            _ => Some(Self::Unknown),
        }
    }

    /// Compares the digits on a board with the solutions.
    pub fn check(&self, puzzle: &Puzzle, digits: &Grid, limits: &Limits) -> CheckResult {
        if let Self::One(solution) = self {
            let wrong = digits.filled().filter(|&(cell, digit)| solution.get(cell) != Some(digit));
            let wrong: Vec<Cell> = wrong.map(|(cell, _)| cell).collect();
            return if wrong.is_empty() { CheckResult::Right } else { CheckResult::Wrong(wrong) };
        }
        match puzzle.with_givens(digits.clone()).map(|position| solve(&position, Goal::FirstSolution, limits).status) {
            Ok(Status::Solved) => CheckResult::Right,
            Ok(Status::NoSolution) => CheckResult::DeadEnd,
            _ => CheckResult::Unknown,
        }
    }
}

pub(super) fn solve(puzzle: &Puzzle, goal: Goal, limits: &Limits) -> Answer {
    Strategy::Auto.solver().solve(puzzle, goal, &limits.clone().with_timeout(SOLVER_TIMEOUT))
}
