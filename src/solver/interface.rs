//! The trait that every strategy implements.

use std::ops::ControlFlow;

use super::limits::Limits;
use super::outcome::{Answer, Count, End, Goal, OnSolution, Outcome, Status};
use crate::model::{ClassicGrid, Grid, Puzzle};

/// A way to find the solutions of a puzzle. [`Strategy::solver`](crate::Strategy::solver) makes the built-in ones.
///
/// A solver owns its scratch space, so keep one for each thread and reuse it.
///
/// # Your own strategy
///
/// Only [`search`](Self::search) is required. This one tries every digit in every blank:
///
/// ```
/// use std::ops::ControlFlow;
/// use sumoku::{End, Geometry, Grid, Limits, OnSolution, Outcome, Puzzle, Solver, Watch};
///
/// struct Naive;
///
/// fn fill(puzzle: &Puzzle, grid: &mut Grid, watch: &mut Watch, found: &mut OnSolution) -> ControlFlow<End> {
///     if !puzzle.violations(grid).is_empty() {
///         return ControlFlow::Continue(());
///     }
///     let Some(cell) = puzzle.geometry().cells().find(|&cell| grid.get(cell).is_none()) else {
///         return found(grid).map_break(|()| End::Stopped);
///     };
///     for digit in 1..=puzzle.size() as u8 {
///         if !watch.guess() {
///             return ControlFlow::Break(End::Interrupted);
///         }
///         grid.set(cell, Some(digit));
///         fill(puzzle, grid, watch, found)?;
///     }
///     grid.set(cell, None);
///     ControlFlow::Continue(())
/// }
///
/// impl Solver for Naive {
///     fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome {
///         let mut watch = limits.watch();
///         let flow = fill(puzzle, &mut puzzle.givens().clone(), &mut watch, on_solution);
///         Outcome::new(flow.break_value().unwrap_or(End::Exhausted), watch.guesses())
///     }
/// }
///
/// let geometry = Geometry::latin(3)?;
/// let empty = Puzzle::new(geometry, Grid::empty(geometry), vec![])?;
/// assert_eq!(Naive.count(&empty, None, &Limits::default()).solutions, 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Solver {
    /// Lends each solution, once, to `on_solution`, until that breaks, a limit is reached or there are no more.
    ///
    /// A solution keeps to all of the puzzle: its regions and [constraints](Puzzle::constraints) too.
    fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome;

    /// Finds a solution and, if the goal asks, whether it is the only one.
    fn solve(&mut self, puzzle: &Puzzle, goal: Goal, limits: &Limits) -> Answer {
        let (mut solutions, mut solution) = (0, None);
        let Outcome { end, guesses } = self.search(puzzle, limits, &mut |grid| {
            solution.get_or_insert_with(|| grid.clone());
            solutions += 1;
            if solutions == goal.solutions_wanted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        Answer { status: Status::new(goal, solutions, end), solution, guesses }
    }

    /// Counts the solutions, stopping at `most` if that is given.
    fn count(&mut self, puzzle: &Puzzle, most: Option<u64>, limits: &Limits) -> Count {
        if most == Some(0) {
            return Count { solutions: 0, end: End::Stopped, guesses: 0 };
        }
        let mut solutions = 0;
        let Outcome { end, guesses } = self.search(puzzle, limits, &mut |_| {
            solutions += 1;
            if Some(solutions) == most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        Count { solutions, end, guesses }
    }

    /// Solves many puzzles, and gives their answers in the same order. The limits hold for each one.
    fn solve_batch(&mut self, puzzles: &[&Puzzle], goal: Goal, limits: &Limits) -> Vec<Answer> {
        puzzles.iter().map(|puzzle| self.solve(puzzle, goal, limits)).collect()
    }

    /// Solves many plain 9x9 Sudokus, and appends their answers in the same order. The limits hold for each one.
    ///
    /// This is the fastest way in: [`Strategy::Auto`](crate::Strategy::Auto) allocates nothing per puzzle.
    ///
    /// ```
    /// use sumoku::{ClassicGrid, Goal, Limits, Status, Strategy};
    ///
    /// let (puzzles, mut answers) = ([ClassicGrid::EMPTY; 100], Vec::new());
    /// Strategy::Auto.solver().solve_classic(&puzzles, Goal::Uniqueness, &Limits::default(), &mut answers);
    /// assert_eq!(answers[99].status, Status::Multiple);
    /// ```
    fn solve_classic(
        &mut self,
        puzzles: &[ClassicGrid],
        goal: Goal,
        limits: &Limits,
        answers: &mut Vec<Answer<ClassicGrid>>,
    ) {
        answers.extend(puzzles.iter().map(|&givens| self.solve(&givens.into(), goal, limits).into_classic()));
    }

    /// How many digits the latest single search tried in each cell, in reading order, if the solver keeps count.
    fn effort(&self) -> Option<Vec<u64>> {
        None
    }
}

impl dyn Solver + '_ {
    /// The first solutions that it finds, up to `most`.
    pub(crate) fn first_solutions(&mut self, puzzle: &Puzzle, most: usize, limits: &Limits) -> (Vec<Grid>, Outcome) {
        let mut solutions = Vec::new();
        let outcome = self.search(puzzle, limits, &mut |grid| {
            solutions.push(grid.clone());
            if solutions.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        (solutions, outcome)
    }
}
