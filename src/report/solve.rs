//! A puzzle's solution, and the effort that it took.

use std::num::NonZeroUsize;

use serde::Serialize;

use crate::format::Symbols;
use crate::model::{Grid, Puzzle};
use crate::solver::{Answer, Goal, Limits, Status, Strategy};

/// Stands in for a strategy that keeps no count of its effort.
const STAND_IN: Strategy = Strategy::Propagate;

/// An [`Answer`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SolveReport {
    /// How many solutions there are, as far as is known.
    pub status: Status,
    /// The first solution found, on one line.
    pub solution: Option<String>,
    /// How often the solver chose among several possibilities.
    pub guesses: u64,
}

impl SolveReport {
    /// Writes an answer in an alphabet.
    pub fn new(answer: &Answer, symbols: &Symbols) -> Self {
        let solution = answer.solution.as_ref().map(|grid| symbols.write(grid));
        Self { status: answer.status, solution, guesses: answer.guesses }
    }
}

/// One of a list of solutions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ListedSolution {
    /// Always `Solved`.
    pub status: Status,
    /// The solution, on one line.
    pub solution: String,
}

impl ListedSolution {
    /// Writes a solution in an alphabet.
    pub fn new(solution: &Grid, symbols: &Symbols) -> Self {
        Self { status: Status::Solved, solution: symbols.write(solution) }
    }
}

/// An answer, with how many digits were tried in each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The answer of the strategy that was asked for.
    pub answer: Answer,
    /// The strategy that the counts are from, which is another if that one keeps none.
    pub counted_by: Strategy,
    /// The digits tried in each cell, in reading order.
    pub counts: Vec<u64>,
}

impl Effort {
    /// Solves a puzzle on one thread, since the counts are those of one.
    pub fn measure(puzzle: &Puzzle, strategy: Strategy, goal: Goal, limits: &Limits) -> Self {
        let limits = limits.started().with_threads(NonZeroUsize::MIN);
        let mut solver = strategy.solver();
        let answer = solver.solve(puzzle, goal, &limits);
        if let Some(counts) = solver.effort() {
            return Self { answer, counted_by: strategy, counts };
        }
        let mut stand_in = STAND_IN.solver();
        stand_in.solve(puzzle, goal, &limits);
        Self { answer, counted_by: STAND_IN, counts: stand_in.effort().unwrap_or_default() }
    }
}

/// An [`Effort`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EffortReport {
    /// The answer, whose fields are serialized as this report's own.
    #[serde(flatten)]
    pub answer: SolveReport,
    /// The digits tried in each cell, in reading order.
    pub effort: Vec<u64>,
}

impl EffortReport {
    /// Writes the answer in an alphabet.
    pub fn new(effort: &Effort, symbols: &Symbols) -> Self {
        Self { answer: SolveReport::new(&effort.answer, symbols), effort: effort.counts.clone() }
    }
}
