//! A cell with two candidates, set against some cells of one house that have one digit to spare.
//!
//! If the lone cell takes a digit away from the others, they must use all the rest.

use super::CellCount;
use crate::bits::small_count;
use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::effect::merged;
use crate::logic::scale::Rating;
use crate::logic::screens::AlmostLockedSet;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::{all_of, symbol};
use crate::model::{CellIndex, DigitSet};

/// A cell with two candidates outside a house.
struct BivalueCell {
    cell: CellIndex,
    digits: DigitSet,
}

/// Wings of so many `cells`, from 3 to 6.
pub fn find(state: &State, CellCount(cells): CellCount, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    for tips in state.screens.wing_tips(board) {
        for house in board.houses().filter(|&house| small_count(board.missing(house).0) >= cells) {
            board.check_time()?;
            for body in state.screens.almost_locked_sets(board, house).iter().filter(|set| set.size == cells - 1) {
                for (cell, is_taken_away) in tips.linked_to(board, body) {
                    body.try_tip(board, &BivalueCell { cell, digits: board.candidates(cell) }, is_taken_away, sink)?;
                }
            }
        }
    }
    CONTINUE
}

impl AlmostLockedSet {
    fn try_tip(
        &self,
        board: &PencilGrid,
        tip: &BivalueCell,
        is_taken_away: [bool; 2],
        sink: &mut DeductionSink,
    ) -> Flow {
        let (lower, higher) = (DigitSet::of(tip.digits.lowest()), DigitSet::of(tip.digits.highest()));
        let (links, certain) = match is_taken_away {
            [true, true] => (tip.digits, self.digits),
            [true, false] => (lower, higher),
            _ => (higher, lower),
        };
        let holders = |digit| self.cells_for(board, digit).chain(tip.digits.contains(digit).then_some(tip.cell));
        if certain.iter().all(|digit| board.seeing(board.cells_with(digit), holders(digit)).is_empty()) {
            return CONTINUE;
        }
        let marks = merged(certain.iter().flat_map(|digit| board.ruled_out_by(digit, holders(digit))));
        let (technique, surcharge) = self.classify(board);
        sink.remove(technique, surcharge, marks, || self.reason(board, tip, links))
    }

    fn classify(&self, board: &PencilGrid) -> (Technique, Rating) {
        let widest = self.cells(board).map(|cell| board.candidates(cell).len()).max();
        match (self.digits.len(), widest.unwrap_or(0)) {
            (3, 2) => (Technique::XyWing, 0),
            (3, _) => (Technique::XyzWing, 2),
            (4, widest) => (Technique::WxyzWing, Rating::from(widest == 3)),
            (5, widest) => (Technique::LargeWing, 2 - widest.abs_diff(3) as Rating),
            _ => (Technique::LargeWing, 0),
        }
    }

    fn reason(&self, board: &PencilGrid, tip: &BivalueCell, links: DigitSet) -> Reason {
        let (cells, name) = (self.cells(board), board.cell_name(tip.cell));
        let (link, other) = (links.lowest(), (tip.digits - DigitSet::of(links.lowest())).lowest());
        let (body, rest) = (board.pencilled(cells.clone()), all_of(self.digits - DigitSet::of(link)));
        let (link, holders) = (symbol(link), board.cell_choice(self.cells_for(board, other).chain([tip.cell])));
        let mut text = format!(
            "{name} is {} or {link}. If it is {link}, then {body} are left without {link} and must be {rest}",
            symbol(other)
        );
        text += &match links.len() {
            1 => format!(". Either way {} is in {holders}", symbol(other)),
            _ => format!(
                "; if it is {0}, they are left without {0}. Either way these cells and {name} hold all of {1}",
                symbol(other),
                all_of(self.digits)
            ),
        };
        let cells = cells.chain([tip.cell]);
        Reason::from_cells(board, text, cells.collect())
    }
}
