//! Clause learning: the puzzle becomes a Boolean formula for batsat, a descendant of MiniSat.
//!
//! It is slower than propagation on most puzzles, but refutes in milliseconds some that propagation searches for
//! minutes. There is a variable for each digit in each cell and each combination of a cage; sums use the order encoding,
//! and tables their decision diagram. A formula that grows too large is given up like a timeout.

mod encode;
mod formula;
mod search;
mod sum;

pub(super) use self::search::SatSearch;
use super::interface::Solver;
use super::limits::Limits;
use super::outcome::{End, OnSolution, Outcome};
use crate::model::Puzzle;

/// Encodes each puzzle afresh.
pub(super) struct Sat;

impl Solver for Sat {
    fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome {
        let mut watch = limits.watch();
        let end = SatSearch::new(puzzle, &watch).map(|mut search| search.run(&mut watch, on_solution));
        Outcome::new(end.unwrap_or(End::Interrupted), watch.guesses())
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use itertools::Itertools;

    use super::*;

    #[test]
    fn trials_with_small_budgets_go_on_where_the_last_one_stopped() {
        let puzzle: Puzzle = r#"{"N": 4}"#.parse().unwrap();
        let limits = Limits::default().with_guess_budget(40);
        let mut search = SatSearch::new(&puzzle, &limits.watch()).unwrap();
        let (mut solutions, mut trials) = (Vec::new(), 1);
        let mut collect = |grid: &crate::Grid| {
            solutions.push(grid.clone());
            ControlFlow::Continue(())
        };
        while search.run(&mut limits.watch(), &mut collect) == End::Interrupted {
            trials += 1;
        }
        assert!(trials > 3 && solutions.iter().all(|solution| puzzle.verify(solution).is_ok()));
        assert_eq!((solutions.len(), solutions.iter().map(|grid| grid.digits()).unique().count()), (288, 288));
    }
}
