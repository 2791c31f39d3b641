//! Where the solutions go: to the caller, or to a counter.

use std::ops::ControlFlow;

use crate::model::{DigitSet, Grid};
use crate::solver::outcome::OnSolution;

pub(super) enum SolutionSink<'a, 'f> {
    /// To the caller, written into this grid, on the caller's thread.
    Lend(Grid, &'a mut OnSolution<'f>),
    /// To a counter, which threads may share.
    Count(&'a mut SolutionCounter),
}

impl SolutionSink<'_, '_> {
    /// Takes a solution: one candidate for each cell. Breaks once there are enough.
    pub(super) fn take(&mut self, cells: &[DigitSet]) -> ControlFlow<()> {
        match self {
            Self::Lend(grid, on_solution) => {
                grid.digits_mut().iter_mut().zip(cells).for_each(|(digit, digits)| *digit = digits.lowest());
                on_solution(grid)
            }
            Self::Count(counter) => {
                counter.keep_if_first(cells);
                counter.add(1)
            }
        }
    }
}

/// Counts solutions up to a limit, and keeps the first.
pub(super) struct SolutionCounter {
    most: u64,
    /// How many solutions each one that is found stands for.
    weight: u64,
    pub(super) solutions: u64,
    pub(super) first: Option<Grid>,
}

impl SolutionCounter {
    pub(super) fn new(most: Option<u64>, weight: u64) -> Self {
        Self { most: most.unwrap_or(u64::MAX), weight, solutions: 0, first: None }
    }

    /// Breaks once there are enough.
    pub(super) fn add(&mut self, solutions: u64) -> ControlFlow<()> {
        self.solutions = self.solutions.saturating_add(solutions.saturating_mul(self.weight)).min(self.most);
        if self.solutions == self.most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(super) fn keep_if_first(&mut self, cells: &[DigitSet]) {
        if self.first.is_none() {
            self.first = Grid::from_digits(cells.iter().map(|digits| digits.lowest()).collect());
        }
    }

    /// How many solutions the search itself has come upon.
    pub(super) fn found(&self) -> u64 {
        self.solutions / self.weight
    }
}
