//! The depth-first search that the three backtrackers share.

use std::ops::ControlFlow;

use super::board::Board;
use crate::model::{CellIndex, Grid, Puzzle};
use crate::solver::limits::{Limits, Watch};
use crate::solver::outcome::{End, OnSolution, Outcome};

/// The choice of a backtracker that fills the blanks as they are listed.
pub(super) fn in_order(_: &Board, _: &[CellIndex], _: &Watch) -> ControlFlow<End, usize> {
    ControlFlow::Continue(0)
}

/// Fills one cell at a time, and backtracks when a cell has no candidate.
#[derive(Default)]
pub(super) struct Backtracker {
    board: Board,
    effort: Vec<u64>,
}

impl Backtracker {
    /// Fills `blanks` in every way. `choose` gives the place, among those still blank, of the one to fill next.
    pub(super) fn search(
        &mut self,
        puzzle: &Puzzle,
        mut blanks: Vec<CellIndex>,
        choose: impl Fn(&Board, &[CellIndex], &Watch) -> ControlFlow<End, usize>,
        limits: &Limits,
        on_solution: &mut OnSolution,
    ) -> Outcome {
        let mut watch = limits.watch();
        self.effort = vec![0; puzzle.geometry().cell_count()];
        if let ControlFlow::Break(end) = self.board.reset(puzzle, &watch) {
            return Outcome::new(end, 0);
        }
        let flow = self.fill(&mut blanks, &choose, &mut puzzle.givens().clone(), &mut watch, on_solution);
        Outcome::new(flow.break_value().unwrap_or(End::Exhausted), watch.guesses())
    }

    fn fill(
        &mut self,
        blanks: &mut [CellIndex],
        choose: &impl Fn(&Board, &[CellIndex], &Watch) -> ControlFlow<End, usize>,
        grid: &mut Grid,
        watch: &mut Watch,
        on_solution: &mut OnSolution,
    ) -> ControlFlow<End> {
        if blanks.is_empty() {
            return on_solution(grid).map_break(|()| End::Stopped);
        }
        self.board.check_time(watch)?;
        blanks.swap(0, choose(&self.board, blanks, watch)?);
        let cell = blanks[0];
        let candidates = self.board.candidates(cell);
        for digit in candidates.iter() {
            // The last candidate is no guess: it is forced once the others have failed.
            if digit != candidates.highest() && !watch.guess() {
                return ControlFlow::Break(End::Interrupted);
            }
            self.effort[cell] += 1;
            grid.digits_mut()[cell] = digit;
            let placement = self.board.place(cell, digit);
            self.fill(&mut blanks[1..], choose, grid, watch, on_solution)?;
            self.board.undo(placement);
        }
        ControlFlow::Continue(())
    }

    /// How many digits the latest search tried in each cell.
    pub(super) fn effort(&self) -> Vec<u64> {
        self.effort.clone()
    }
}
