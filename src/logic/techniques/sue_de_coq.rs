//! Cells where a line and a block cross, with some cells of each, that have as many digits as there are cells.
//!
//! The line's cells and the block's share no digit, so none can stand twice, and each must stand once.

use itertools::Itertools;

use crate::bits::{bits, small_count};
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

/// Cells that lie in both houses. They need at least two digits to spare.
struct Crossing {
    line: HouseIndex,
    block: HouseIndex,
    /// In the line.
    places: Places,
    digits: DigitSet,
}

pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let (board, changes) = (&state.board, sink.changes());
    let mut wings = [Vec::new(), Vec::new()];
    for block in bits(board.tables.blocks) {
        board.check_time()?;
        let lines = board.house(block).iter().fold(0, |houses, &cell| houses | board.tables.houses_of[cell]);
        let lines = if changes.has_house(block) { lines } else { lines & changes.houses };
        for line in bits(lines).take_while(|&line| line < 2 * board.size) {
            let crossing = |places: Places| Crossing {
                line,
                block,
                places,
                digits: board.digits_where(line, |own| own & places != 0),
            };
            let whole = crossing(board.overlap(line, block) & board.blank_places(line));
            // Each part of the crossing has its wings among those of the whole.
            if small_count(whole.digits.0) < 4 || !whole.find_wings(state, &mut wings) {
                continue;
            }
            let smaller = |places: &Places| places.checked_sub(1).map(|less| less & whole.places);
            let parts = std::iter::successors(Some(whole.places), smaller);
            for places in parts.filter(|&places| (2..=MOST_CELLS).contains(&small_count(places))) {
                crossing(places).search(board, &wings, sink)?;
            }
        }
    }
    CONTINUE
}

impl Crossing {
    /// Lists the almost locked sets of the line and of the block, outside the other one, that [touch](Self::touches) it.
    /// Gives whether two of them have no digit in common.
    fn find_wings(&self, state: &State, wings: &mut [Vec<AlmostLockedSet>; 2]) -> bool {
        let board = &state.board;
        for (wings, (house, other)) in wings.iter_mut().zip([(self.line, self.block), (self.block, self.line)]) {
            let shared = board.overlap(house, other);
            let is_wing =
                |set: &AlmostLockedSet| (set.size <= MOST_CELLS) & (set.places & shared == 0) & self.touches(set);
            wings.clear();
            wings.extend(AlmostLockedSet::of_single_cells(board, house).filter(is_wing));
            wings.extend(state.screens.almost_locked_sets(board, house).iter().copied().filter(is_wing));
            if wings.is_empty() {
                return false;
            }
        }
        wings[0].iter().any(|in_line| wings[1].iter().any(|in_block| !in_line.digits.intersects(in_block.digits)))
    }

    /// Whether a set has two of its digits.
    #[inline]
    fn touches(&self, set: &AlmostLockedSet) -> bool {
        small_count((set.digits & self.digits).0) >= 2
    }

    fn search(&self, board: &PencilGrid, wings: &[Vec<AlmostLockedSet>; 2], sink: &mut DeductionSink) -> Flow {
        if small_count(self.digits.0) < small_count(self.places) + 2 {
            return CONTINUE;
        }
        for in_block in wings[1].iter().filter(|set| self.touches(set)) {
            for in_line in wings[0].iter().filter(|set| !set.digits.intersects(in_block.digits) && self.touches(set)) {
                let cells = small_count(self.places) + in_line.size + in_block.size;
                if small_count((self.digits | in_line.digits | in_block.digits).0) == cells {
                    self.offer(board, [in_line, in_block], sink)?;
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
