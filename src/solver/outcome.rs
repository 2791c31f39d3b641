//! What searching, solving and counting report.

use std::ops::ControlFlow;

use crate::model::{ClassicGrid, Grid};

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum End {
    /// Every solution was found.
    Exhausted,
    /// The caller had seen enough solutions.
    Stopped,
    /// A limit was reached. Nothing is known about the solutions not yet found.
    Interrupted,
}

/// The result of [`Solver::search`](super::Solver::search).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Why the search ended.
    pub end: End,
    /// How often the solver chose among several possibilities.
    pub guesses: u64,
}

impl Outcome {
    /// For a [`Solver`](super::Solver) to report how its search went.
    pub fn new(end: End, guesses: u64) -> Self {
        Self { end, guesses }
    }
}

/// How far to go when solving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Search on to a second solution, to prove that there is none.
    #[default]
    Uniqueness,
    /// Stop at the first solution.
    FirstSolution,
}

impl Goal {
    pub(crate) fn solutions_wanted(self) -> u64 {
        match self {
            Self::Uniqueness => 2,
            Self::FirstSolution => 1,
        }
    }
}

/// What solving found out about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It has exactly one solution.
    Unique,
    /// It has at least two.
    Multiple,
    /// It has one, and [`Goal::FirstSolution`] asked for no more.
    Solved,
    /// It has none.
    #[serde(rename = "none")]
    NoSolution,
    /// A limit ended the search first. A solution may have been found all the same.
    #[serde(rename = "timeout")]
    Interrupted,
}

impl Status {
    pub(crate) fn new(goal: Goal, solutions: u64, end: End) -> Self {
        match (goal, solutions, end) {
            (Goal::FirstSolution, 1.., _) => Self::Solved,
            (_, 2.., _) => Self::Multiple,
            (_, 1, End::Exhausted) => Self::Unique,
            (_, 0, End::Exhausted) => Self::NoSolution,
            _ => Self::Interrupted,
        }
    }
}

/// The result of [`Solver::solve`](super::Solver::solve).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer<G = Grid> {
    /// How many solutions there are, as far as is known.
    pub status: Status,
    /// The first solution found.
    pub solution: Option<G>,
    /// How often the solver chose among several possibilities.
    pub guesses: u64,
}

impl<G> Answer<G> {
    /// For a [`Solver`](super::Solver) that has its own way to solve.
    pub fn new(status: Status, solution: Option<G>, guesses: u64) -> Self {
        Self { status, solution, guesses }
    }
}

impl Answer {
    pub(super) fn into_classic(self) -> Answer<ClassicGrid> {
        let solution = self.solution.as_ref().and_then(ClassicGrid::from_grid);
        Answer { status: self.status, solution, guesses: self.guesses }
    }
}

/// The result of [`Solver::count`](super::Solver::count).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The solutions found. It is their exact number only if `end` is [`End::Exhausted`].
    pub solutions: u64,
    /// Why counting ended.
    pub end: End,
    /// How often the solver chose among several possibilities.
    pub guesses: u64,
}

impl Count {
    /// For a [`Solver`](super::Solver) that has its own way to count.
    pub fn new(solutions: u64, end: End, guesses: u64) -> Self {
        Self { solutions, end, guesses }
    }
}

/// Borrows each solution as it is found, and says whether to search on.
pub type OnSolution<'a> = dyn FnMut(&Grid) -> ControlFlow<()> + 'a;
