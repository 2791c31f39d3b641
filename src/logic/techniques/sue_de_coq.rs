//! Cells where a line and a block cross, with some cells of each, that have as many digits as there are cells.
//!
//! The line's cells and the block's share no digit, so none can stand twice, and each must stand once.

use itertools::Itertools;

use crate::logic::board::{PencilGrid, Places};
use crate::logic::deduction::Reason;
use crate::logic::effect::merged;
use crate::logic::scale::Rating;
use crate::logic::screens::AlmostLockedSet;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::all_of;
use crate::model::{CellIndex, DigitSet, HouseIndex};

/// The most cells of the crossing, and of the line or the block beside it.
const MOST_CELLS: usize = 3;

/// Each cell beyond this many adds to the rating.
const USUAL_CELLS: usize = 5;

/// Cells that lie in both houses, with at least two digits to spare.
struct Crossing {
    line: HouseIndex,
    block: HouseIndex,
    /// In the line.
    places: Places,
    digits: DigitSet,
}

pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let (board, changes) = (&state.board, sink.changes());
    for block in board.houses().filter(|&house| board.is_block(house)) {
        board.check_time()?;
        for line in (0..2 * board.size).filter(|&line| changes.has_house(line) || changes.has_house(block)) {
            let shared = board.overlap(line, block) & board.blank_places(line);
            let subsets =
                std::iter::successors(Some(shared), |&places| places.checked_sub(1).map(|less| less & shared));
            for places in subsets.filter(|places| (2..=MOST_CELLS).contains(&(places.count_ones() as usize))) {
                let digits = board.digits_where(line, |own| own & places != 0);
                if digits.len() >= places.count_ones() as usize + 2 {
                    Crossing { line, block, places, digits }.search(state, sink)?;
                }
            }
        }
    }
    CONTINUE
}

impl Crossing {
    /// The almost locked sets of a house, outside the other one, that have two of the crossing's digits.
    fn wings(&self, state: &State, house: HouseIndex, other: HouseIndex) -> Vec<AlmostLockedSet> {
        let board = &state.board;
        let singles = AlmostLockedSet::of_single_cells(board, house);
        let sets = singles.chain(state.screens.almost_locked_sets(board, house).iter().copied());
        let is_outside = |set: &AlmostLockedSet| set.places & board.overlap(house, other) == 0;
        sets.filter(|set| set.size <= MOST_CELLS && is_outside(set) && (set.digits & self.digits).len() >= 2).collect()
    }

    fn search(&self, state: &State, sink: &mut DeductionSink) -> Flow {
        let in_line = self.wings(state, self.line, self.block);
        if in_line.is_empty() {
            return CONTINUE;
        }
        for in_block in self.wings(state, self.block, self.line) {
            for in_line in in_line.iter().filter(|set| !set.digits.intersects(in_block.digits)) {
                let cells = self.places.count_ones() as usize + in_line.size + in_block.size;
                if (self.digits | in_line.digits | in_block.digits).len() == cells {
                    self.offer(&state.board, [in_line, &in_block], sink)?;
                }
            }
        }
        CONTINUE
    }

    fn offer(&self, board: &PencilGrid, [in_line, in_block]: [&AlmostLockedSet; 2], sink: &mut DeductionSink) -> Flow {
        let crossing = board.cells_at(self.line, self.places);
        let cells: Vec<CellIndex> = crossing.clone().chain(in_line.cells(board)).chain(in_block.cells(board)).collect();
        let digits = self.digits | in_line.digits | in_block.digits;
        let marks =
            merged(digits.iter().flat_map(|digit| board.ruled_out_by(digit, board.holders_among(&cells, digit))));
        let surcharge = 2 * cells.len().saturating_sub(USUAL_CELLS) as Rating;
        sink.remove(Technique::SueDeCoq, surcharge, marks, || {
            let [line, block] = [self.line, self.block].map(|house| board.house_name(house));
            let text = format!(
                "{} lie in both {line} and {block}. With {} in {line}, and {} in {block}, they are {} cells for {}. \
                 None of those digits can stand twice in them, which puts each there once",
                board.pencilled(crossing),
                board.pencilled(in_line.cells(board)),
                board.pencilled(in_block.cells(board)),
                cells.len(),
                all_of(digits)
            );
            Reason::from_cells(board, text, cells.iter().copied().sorted().collect())
                .in_houses(board, &[self.line, self.block])
        })
    }
}
