//! The least and the most that the other cells of a sum can make put limits on a cell.

use itertools::Itertools;

use crate::logic::board::PencilGrid;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::{ANY, State};
use crate::logic::sums::{KnownSum, between};
use crate::logic::technique::Technique;
use crate::model::DigitSet;

/// Looks at the derived sums in which nothing is subtracted.
pub fn of_sums(state: &State, sink: &mut DeductionSink) -> Flow {
    find(state, |sum| !sum.is_difference(), sink)
}

/// Looks at the differences between innies and outies.
pub fn of_differences(state: &State, sink: &mut DeductionSink) -> Flow {
    find(state, KnownSum::is_difference, sink)
}

fn find(state: &State, is_wanted: impl Fn(&KnownSum) -> bool, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    for sum in state.derived_sums(ANY, ANY).filter(|sum| sum.cells.len() > 1 && is_wanted(sum)) {
        let range = |index: usize| sum.term_range(index, board.candidates(sum.cells[index]));
        let (least, most) = (0..sum.cells.len()).map(range).fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1));
        for (index, &cell) in sum.cells.iter().enumerate() {
            let (sign, (low, high)) = (sum.sign(index), range(index));
            for (others, are_least) in [(least - low, true), (most - high, false)] {
                let (limit, is_upper) = (sign * (sum.total - others), are_least == (sign > 0));
                let allowed = if is_upper { between(1, limit) } else { between(limit, board.size as i32) };
                if !board.candidates(cell).is_subset_of(allowed) {
                    sink.remove(Technique::SumBounds, 0, board.marks([cell], board.all_digits() - allowed), || {
                        let bound = format!(
                            "{} is at {} {limit}",
                            board.cell_name(cell),
                            if is_upper { "most" } else { "least" }
                        );
                        let rest = format!(" sets a bound: as {}, {bound}", extremes(board, sum, index, are_least));
                        let others = sum.cells.iter().copied().filter(|&other| other != cell);
                        sum.derivation(board).then(&rest).using_cells(board, others)
                    })?;
                }
            }
        }
    }
    CONTINUE
}

/// "r1c1 + r1c2 is at least 3 + 4", for each side of the equation, without the cell at `skipped`.
fn extremes(board: &PencilGrid, sum: &KnownSum, skipped: usize, are_least: bool) -> String {
    let sides = [(0..sum.added, are_least), (sum.added..sum.cells.len(), !are_least)];
    let clause = |(side, is_least): (std::ops::Range<usize>, bool)| {
        let cells = side.filter(|&index| index != skipped).map(|index| sum.cells[index]).collect_vec();
        let (word, extreme): (_, fn(DigitSet) -> u8) =
            if is_least { ("least", DigitSet::lowest) } else { ("most", DigitSet::highest) };
        let names = cells.iter().map(|&cell| board.cell_name(cell)).join(" + ");
        let digits = cells.iter().map(|&cell| extreme(board.candidates(cell))).join(" + ");
        (!cells.is_empty()).then(|| format!("{names} is at {word} {digits}"))
    };
    sides.into_iter().filter_map(clause).join(" and ")
}
