//! Digits that a constraint rules out at a glance: those beyond a cell's range, and those that do not divide a product.

use super::clue_wording::demand;
use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::effect::{Candidate, digits_in, merged};
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::logic::wording::{all_of, list};

/// Clues that leave a cell one digit.
pub fn given(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    for limit in &board.clues.limits {
        for &(cell, allowed) in limit.allowed.iter().filter(|&&(cell, _)| board.digit(cell).is_none()) {
            let Some(digit) = allowed.single() else { continue };
            sink.place(Technique::ClueLimits, Candidate { cell, digit }, || demand(board, limit.constraint, &[cell]))?;
        }
    }
    CONTINUE
}

pub fn find(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    for limit in &board.clues.limits {
        let lost = limit.allowed.iter().flat_map(|&(cell, allowed)| board.marks([cell], board.all_digits() - allowed));
        let lost = merged(lost);
        sink.remove(Technique::ClueLimits, 0, lost.clone(), || {
            let cells: Vec<_> = lost.iter().map(|mark| mark.0).collect();
            Reason { sets_bounds: true, ..demand(board, limit.constraint, &cells) }
        })?;
    }
    CONTINUE
}

/// Digits that do not divide what is left of a product.
pub fn factors(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    for clue in &board.clues.primitives {
        let Some(product) = board.puzzle.constraints()[clue.constraint].product() else { continue };
        let filled = board.filled_among(&clue.cells);
        let placed = filled.iter().filter_map(|&cell| board.digit(cell));
        let rest = placed.clone().fold(product, |rest, digit| rest / u32::from(digit));
        let others = board.all_digits().iter().filter(|&digit| rest % u32::from(digit) != 0).collect();
        let lost = board.marks(clue.cells.iter().copied(), others);
        let digits = digits_in(&lost);
        sink.remove(Technique::Factors, 0, lost, || {
            let left = if filled.is_empty() {
                String::new()
            } else {
                format!(". After its {}, {rest} is left", list(placed, "and"))
            };
            let verb = if digits.len() == 1 { "does" } else { "do" };
            let reason = demand(board, clue.constraint, &clue.cells)
                .then(&format!("{left}, which {} {verb} not divide", all_of(digits)));
            Reason { filled: filled.clone(), ..reason }
        })?;
    }
    CONTINUE
}
