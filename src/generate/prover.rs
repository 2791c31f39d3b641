//! Searches whose results are the same on every CPU.
//!
//! Which solution `Auto` finds first, and where it runs out of guesses, depend on the instruction set. So it runs to its
//! verdict, and only how many solutions there are is used. Where that could take too long, `Propagate` gets a budget.

use std::num::NonZeroUsize;

use crate::model::{Grid, Puzzle};
use crate::solver::{End, Limits, Solver, Strategy};

/// Up to this size every draft is quickly decided.
pub(super) const LARGEST_QUICK_SIZE: usize = 9;

/// The caller's limits ended the work.
pub(super) struct Interrupted;

pub(super) struct Prover {
    solver: Box<dyn Solver + Send>,
    is_quick: bool,
    limits: Limits,
}

impl Prover {
    pub(super) fn new(size: usize) -> Self {
        let is_quick = size <= LARGEST_QUICK_SIZE;
        let strategy = if is_quick { Strategy::Auto } else { Strategy::Propagate };
        Self { solver: strategy.solver(), is_quick, limits: Limits::default() }
    }

    /// Starts the clock for the next puzzle. The solver is kept, since its tables take time to build.
    pub(super) fn start(&mut self, limits: &Limits) {
        self.limits = limits.started().with_threads(NonZeroUsize::MIN);
    }

    pub(super) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Whether the grid is so small that budgets are ignored, and questions need not be kept few.
    pub(super) fn is_quick(&self) -> bool {
        self.is_quick
    }

    /// The number of solutions up to `most`, unless the guesses run out.
    pub(super) fn count(&mut self, puzzle: &Puzzle, most: u64, guesses: u64) -> Result<Option<u64>, Interrupted> {
        let count = self.solver.count(puzzle, Some(most), &self.budgeted(guesses)?);
        self.check_time()?;
        Ok((count.end != End::Interrupted).then_some(count.solutions.min(most)))
    }

    /// Up to `most` solutions in rising order, and why there are no more.
    ///
    /// On a quick grid, which they are is the same on every CPU only if they are all.
    pub(super) fn list(&mut self, puzzle: &Puzzle, most: usize, guesses: u64) -> Result<(Vec<Grid>, End), Interrupted> {
        let limits = self.budgeted(guesses)?;
        let (mut solutions, outcome) = <dyn Solver>::first_solutions(&mut *self.solver, puzzle, most, &limits);
        self.check_time()?;
        solutions.sort();
        Ok((solutions, outcome.end))
    }

    pub(super) fn check_time(&self) -> Result<(), Interrupted> {
        if self.limits.watch().is_over() { Err(Interrupted) } else { Ok(()) }
    }

    fn budgeted(&self, guesses: u64) -> Result<Limits, Interrupted> {
        self.check_time()?;
        Ok(if self.is_quick { self.limits.clone() } else { self.limits.clone().with_guess_budget(guesses) })
    }
}
