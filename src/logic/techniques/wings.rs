//! A cell with two candidates, set against some cells of one house that have one digit to spare.
//!
//! If the lone cell takes a digit away from the others, they must use all the rest.

use arrayvec::ArrayVec;

use super::CellCount;
use super::covers::each_cover;
use crate::MAX_SIZE;
use crate::logic::board::{PencilGrid, Places};
use crate::logic::deduction::Reason;
use crate::logic::effect::merged;
use crate::logic::scale::Rating;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::logic::wording::{all_of, symbol};
use crate::model::{CellIndex, Digit, DigitSet, HouseIndex};

/// Cells of a house with one more digit between them than there are cells.
struct AlmostLockedSet {
    house: HouseIndex,
    places: Places,
    digits: DigitSet,
}

/// A cell with two candidates outside a house, and the places in the house that it sees.
struct BivalueCell {
    cell: CellIndex,
    digits: DigitSet,
    sees: Places,
}

/// Wings of so many `cells`, from 3 to 6.
pub fn find(board: &PencilGrid, CellCount(cells): CellCount, sink: &mut DeductionSink) -> Flow {
    let pairs: Vec<CellIndex> = board.bivalue_cells().collect();
    let mut tips = Vec::new();
    for house in board.houses() {
        board.check_time()?;
        let masks: ArrayVec<u32, MAX_SIZE> = board.house(house).iter().map(|&cell| board.candidates(cell).0).collect();
        tips.clear();
        each_cover(masks.into_iter(), cells - 1, cells, |places, digits| {
            if tips.is_empty() {
                let outside = pairs.iter().filter(|&&cell| !board.is_in(cell, house));
                tips.extend(outside.map(|&cell| BivalueCell {
                    cell,
                    digits: board.candidates(cell),
                    sees: board.seen_in(house, cell),
                }));
            }
            let body = AlmostLockedSet { house, places, digits: DigitSet(digits) };
            let mut fitting = tips.iter().filter(|tip| tip.digits.is_subset_of(body.digits) && tip.sees & places != 0);
            fitting.try_for_each(|tip| body.try_tip(board, tip, sink))
        })?;
    }
    CONTINUE
}

impl AlmostLockedSet {
    fn cells_for<'a>(&self, board: &PencilGrid<'a>, digit: Digit) -> impl Iterator<Item = CellIndex> + Clone + use<'a> {
        board.cells_at(self.house, self.places & board.places(self.house, digit))
    }

    fn try_tip(&self, board: &PencilGrid, tip: &BivalueCell, sink: &mut DeductionSink) -> Flow {
        let is_taken_away = |&digit: &Digit| self.places & board.places(self.house, digit) & !tip.sees == 0;
        let links: DigitSet = tip.digits.iter().filter(is_taken_away).collect();
        let certain = match links.len() {
            0 => return CONTINUE,
            1 => tip.digits - links,
            _ => self.digits,
        };
        let holders = |digit| self.cells_for(board, digit).chain(tip.digits.contains(digit).then_some(tip.cell));
        let marks = merged(certain.iter().flat_map(|digit| board.ruled_out_by(digit, holders(digit))));
        if marks.is_empty() {
            return CONTINUE;
        }
        let (technique, surcharge) = self.classify(board);
        sink.remove(technique, surcharge, marks, || self.reason(board, tip, links))
    }

    fn classify(&self, board: &PencilGrid) -> (Technique, Rating) {
        let widest = board.cells_at(self.house, self.places).map(|cell| board.candidates(cell).len()).max();
        match (self.digits.len(), widest.unwrap_or(0)) {
            (3, 2) => (Technique::XyWing, 0),
            (3, _) => (Technique::XyzWing, 2),
            (4, widest) => (Technique::WxyzWing, Rating::from(widest == 3)),
            (5, widest) => (Technique::LargeWing, 2 - widest.abs_diff(3) as Rating),
            _ => (Technique::LargeWing, 0),
        }
    }

    fn reason(&self, board: &PencilGrid, tip: &BivalueCell, links: DigitSet) -> Reason {
        let (cells, name) = (board.cells_at(self.house, self.places), board.cell_name(tip.cell));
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
