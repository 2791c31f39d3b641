//! Whether a puzzle with no solution is one slip away from having one.

use super::names::Names;
use super::probe::Probe;
use super::repair::repairs;
use crate::model::{Puzzle, symbol};
use crate::solver::{Limits, Solver};

pub(crate) enum Mending {
    /// The likeliest change that gives a solution, in words.
    By(String),
    Impossible,
    /// A limit was reached first.
    Unknown,
}

/// The part of a diagnosis that looks for single changes, without the slower rest.
pub(crate) fn mending(puzzle: &Puzzle, solver: &mut dyn Solver, limits: &Limits) -> Mending {
    let mut probe = Probe::new(solver, limits.started(), puzzle.size());
    match repairs(puzzle, &mut probe).first() {
        Some(repair) => Mending::By(Names { puzzle, symbol: &symbol }.change(repair.change, false)),
        None if probe.is_complete() => Mending::Impossible,
        None => Mending::Unknown,
    }
}
