//! The proof, before any logic, that a puzzle has one solution.

use std::cell::RefCell;

use crate::{Goal, Grid, Limits, Puzzle, Solver, Status, Strategy};

/// Why a puzzle cannot be explained, hinted at or graded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum LogicError {
    /// The clues contradict each other.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// A puzzle with several solutions has no grade.
    #[error("the puzzle has more than one solution")]
    MultipleSolutions,
    /// A limit ended the work.
    #[error("the time ran out")]
    Interrupted,
    /// The player's grid has another size than the puzzle.
    #[error("the progress is a {found}x{found} grid, but the puzzle is {wanted}x{wanted}")]
    #[non_exhaustive]
    ProgressSize {
        /// The size of the player's grid.
        found: usize,
        /// The size of the puzzle.
        wanted: usize,
    },
}

pub(super) fn only_solution(puzzle: &Puzzle, limits: &Limits) -> Result<Grid, LogicError> {
    match solve(puzzle, Goal::Uniqueness, limits)? {
        (solution, Status::Unique) => Ok(solution),
        _ => Err(LogicError::MultipleSolutions),
    }
}

/// A solution, and what is known of others.
pub(super) fn solve(puzzle: &Puzzle, goal: Goal, limits: &Limits) -> Result<(Grid, Status), LogicError> {
    thread_local! {
        static SOLVER: RefCell<Box<dyn Solver + Send>> = RefCell::new(Strategy::Auto.solver());
    }
    let answer = SOLVER.with_borrow_mut(|solver| solver.solve(puzzle, goal, limits));
    match (answer.status, answer.solution) {
        (status @ (Status::Unique | Status::Multiple | Status::Solved), Some(solution)) => Ok((solution, status)),
        (Status::NoSolution, _) => Err(LogicError::NoSolution),
        _ => Err(LogicError::Interrupted),
    }
}
