//! The order in which techniques are tried, and the rating of each.

use super::LogicError;
use super::deduction::Deduction;
use super::finds::{Finds, Flow, Purpose};
use super::position::Position;
use super::scale::Rating;
use super::techniques::*;
use crate::Watch;

type Rung = (Rating, fn(&Position, &mut Finds) -> Flow);

const LADDER: &[Rung] = &[
    (10, |at, finds| singles::full_house(&at.board, finds)),
    (11, last_cell::of_cage),
    (12, |at, finds| singles::hidden(&at.board, true, finds)),
    (15, |at, finds| singles::hidden(&at.board, false, finds)),
    (23, |at, finds| singles::naked(&at.board, finds)),
    (23, |at, finds| last_cell::of_region(at, 1..=1, finds)),
    (23, combinations::of_cages),
    (24, |at, finds| combinations::pruned(at, 2, finds)),
    (27, |at, finds| last_cell::of_region(at, 2..=16, finds)),
    (40, |at, finds| combinations::pruned(at, 16, finds)),
];

/// What the first technique to apply finds, trying none that is rated above `ceiling`.
pub(super) fn easiest(
    position: &Position,
    purpose: Purpose,
    ceiling: Rating,
    watch: &Watch,
) -> Result<Vec<Deduction>, LogicError> {
    for &(base, find) in LADDER.iter().take_while(|rung| rung.0 <= ceiling) {
        let mut finds = Finds::new(purpose, base, watch);
        let _ = find(position, &mut finds);
        if watch.is_over() {
            return Err(LogicError::Interrupted);
        }
        let deductions = finds.into_deductions();
        if !deductions.is_empty() {
            return Ok(deductions);
        }
    }
    Ok(Vec::new())
}
