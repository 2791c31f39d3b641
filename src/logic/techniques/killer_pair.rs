//! Two cages or cells of a house that each need one of the same two digits use up both.

use itertools::Itertools;

use super::cell_or_cage::CellOrCage;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::{CageKinds, State};
use crate::logic::technique::Technique;
use crate::logic::wording::one_of;
use crate::model::{DigitSet, HouseIndex};

pub fn find(state: &State, kinds: CageKinds, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let items = CellOrCage::all(state, kinds);
    let mut needs = Vec::new();
    for (number, item) in items.iter().enumerate() {
        board.check_time()?;
        for pair in item.needed_pairs(board) {
            needs.extend(board.houses_holding(item.cells()).map(|house| (house, pair, number)));
        }
    }
    needs.sort_unstable();
    for same in needs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        for (&(house, pair, one), &(_, _, other)) in same.iter().tuple_combinations() {
            conclude(state, house, pair, [&items[one], &items[other]], sink)?;
        }
    }
    CONTINUE
}

fn conclude(
    state: &State,
    house: HouseIndex,
    pair: DigitSet,
    [one, other]: [&CellOrCage; 2],
    sink: &mut DeductionSink,
) -> Flow {
    let board = &state.board;
    if one.cells().iter().any(|cell| other.cells().contains(cell)) {
        return CONTINUE;
    }
    let rest = board.house(house).iter().filter(|cell| !one.cells().contains(cell) && !other.cells().contains(cell));
    sink.remove(Technique::KillerPair, 0, board.marks(rest.copied(), pair), || {
        let rest =
            format!(". Each of the two needs {}, which uses up both in {}", one_of(pair), board.house_name(house));
        one.options(board).and(other.options(board)).then(&rest).in_houses(board, &[house])
    })
}
