//! Two cells with the same two candidates, which between them see both of a house's places for one of those.

use itertools::Itertools;

use crate::logic::board::{PencilGrid, is_pair};
use crate::logic::deduction::{LinkKind, Reason};
use crate::logic::effect::Candidate;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::logic::wording::{one_of, symbol};
use crate::model::{CellIndex, Digit, DigitSet, HouseIndex};

pub fn find(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    let pairs = board.bivalue_cells().iter().collect_vec();
    for (&first, &second) in pairs.iter().tuple_combinations() {
        let digits = board.candidates(first);
        if board.candidates(second) != digits || board.sees(first, second) {
            continue;
        }
        for (link, other) in [(digits.lowest(), digits.highest()), (digits.highest(), digits.lowest())] {
            let is_bridge = |&house: &HouseIndex| {
                let places = board.places(house, link);
                let seen = [first, second].map(|cell| places & board.seen_from(cell)[house]);
                is_pair(places) && seen[0] | seen[1] == places && !seen.contains(&places)
            };
            if !board.seeing(board.cells_with(other), [first, second]).is_empty()
                && let Some(house) = board.houses().find(is_bridge)
            {
                let marks = board.ruled_out_by(other, [first, second]);
                sink.remove(Technique::WWing, 0, marks, || reason(board, [first, second], house, link, other))?;
            }
        }
    }
    CONTINUE
}

fn reason(board: &PencilGrid, ends: [CellIndex; 2], house: HouseIndex, link: Digit, other: Digit) -> Reason {
    let places = board.cells_for(house, link).sorted_by_key(|&place| !board.sees(place, ends[0])).collect_vec();
    let text = format!(
        "{} are each {}. {}, so they cannot both be {}. Either way {} is in {}",
        board.cell_list(ends),
        one_of(board.candidates(ends[0])),
        board.only_places(house, link),
        symbol(link),
        symbol(other),
        board.cell_choice(ends)
    );
    let chain = [ends[0], places[0], places[1], ends[1]].map(|cell| Candidate { cell, digit: link });
    let mut reason = Reason::from_cells(board, text, ends.to_vec()).using_house(board, house, DigitSet::of(link));
    reason.cells.extend(places);
    reason.with_chain(LinkKind::RulesOut, chain)
}
