//! The least and the most that the other cells of a sum can make put limits on a cell.

use itertools::Itertools;

use crate::logic::board::PencilGrid;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::{ANY, State};
use crate::logic::sums::extremes::{Extreme, total};
use crate::logic::sums::{KnownSum, between};
use crate::logic::technique::Technique;
use crate::model::{CellIndex, DigitSet};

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
            for (others, extreme) in [(least - low, Extreme::Least), (most - high, Extreme::Most)] {
                // Most sums are passed over by this bound, which lets cells repeat a digit.
                if !board.candidates(cell).is_subset_of(Bound::new(sum, sign, others, extreme).digits(board)) {
                    offer(board, sum, index, extreme, sink)?;
                }
            }
        }
    }
    CONTINUE
}

/// The limit on one cell of a sum.
struct Bound {
    limit: i32,
    side: Extreme,
}

impl Bound {
    /// For a cell with this `sign`, when the `others` contribute their `extreme`.
    fn new(sum: &KnownSum, sign: i32, others: i32, extreme: Extreme) -> Self {
        Self { limit: sign * (sum.total - others), side: if sign > 0 { extreme.opposite() } else { extreme } }
    }

    fn digits(&self, board: &PencilGrid) -> DigitSet {
        match self.side {
            Extreme::Most => between(1, self.limit),
            Extreme::Least => between(self.limit, board.size as i32),
        }
    }
}

/// Offers the bound on the cell at `index`, from digits that the other cells can really hold together.
fn offer(board: &PencilGrid, sum: &KnownSum, index: usize, extreme: Extreme, sink: &mut DeductionSink) -> Flow {
    let cell = sum.cells[index];
    let side = |cells: &[CellIndex], extreme: Extreme| {
        let cells = cells.iter().copied().filter(|&other| other != cell).collect_vec();
        let digits = extreme.filling(board, &cells, board.candidate_table())?;
        Some((cells, extreme, digits))
    };
    let (added, subtracted) = sum.cells.split_at(sum.added);
    let (Some(added), Some(subtracted)) = (side(added, extreme), side(subtracted, extreme.opposite())) else {
        return CONTINUE;
    };
    let bound = Bound::new(sum, sum.sign(index), total(&added.2) - total(&subtracted.2), extreme);
    sink.remove(Technique::SumBounds, 0, board.marks([cell], board.all_digits() - bound.digits(board)), || {
        let sides = [added, subtracted].into_iter().filter(|(cells, ..)| !cells.is_empty());
        let mut clauses = sides.map(|(cells, extreme, digits)| {
            let names = cells.iter().map(|&cell| board.cell_name(cell)).join(" + ");
            format!("{names} is at {} {}", extreme.word(), digits.iter().join(" + "))
        });
        let (others, name) = (clauses.join(" and "), board.cell_name(cell));
        let rest = format!(" sets a bound: as {others}, {name} is at {} {}", bound.side.word(), bound.limit);
        sum.derivation(board).then(&rest).using_cells(board, sum.cells.iter().copied().filter(|&other| other != cell))
    })
}
