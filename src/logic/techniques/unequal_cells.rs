//! An innie and an outie that see each other are unequal, so the third cell of their difference cannot make them equal.

use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::{ANY, State};
use crate::logic::sums::between;
use crate::logic::technique::Technique;

pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    for sum in state.derived_sums(3, ANY).filter(|sum| sum.cells.len() == 3 && sum.is_difference()) {
        for (third, one, other) in [(0, 1, 2), (1, 0, 2), (2, 0, 1)] {
            let (cell, pair) = (sum.cells[third], [sum.cells[one], sum.cells[other]]);
            if sum.sign(one) == sum.sign(other) || !board.sees(pair[0], pair[1]) {
                continue;
            }
            let balancing = sum.sign(third) * sum.total;
            sink.remove(Technique::UnequalCells, 0, board.marks([cell], between(balancing, balancing)), || {
                let (name, pair) = (board.cell_name(cell), board.cell_list(pair));
                sum.derivation(board)
                    .then(&format!(" would make {pair} equal if {name} were {balancing}. They see each other"))
            })?;
        }
    }
    CONTINUE
}
