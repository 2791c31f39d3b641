//! Two cages in one house, taken as one larger cage whose combinations are few.

use itertools::Itertools;

use super::cell_or_cage::CellOrCage;
use crate::filters::cage::Fit;
use crate::logic::deduction::Reason;
use crate::logic::effect::merged;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::{CageKinds, State};
use crate::logic::sums::KnownSum;
use crate::logic::technique::Technique;
use crate::logic::wording::{MOST_COMBINATIONS_LISTED, all_of, combination_list, list};
use crate::model::{Digit, DigitSet, HouseIndex};

pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let is_short = |sum: &&KnownSum| sum.fit(board).combinations.len() <= MOST_COMBINATIONS_LISTED;
    let mut placed = Vec::new();
    for sum in state.cage_like_sums(CageKinds::HiddenCages).filter(is_short) {
        placed.extend(board.houses_holding(&sum.cells).map(|house| (house, sum)));
    }
    placed.sort_by_key(|&(house, _)| house);
    for same in placed.chunk_by(|one, other| one.0 == other.0) {
        board.check_time()?;
        for (&(house, one), &(_, other)) in same.iter().tuple_combinations() {
            if one.cells.iter().all(|cell| !other.cells.contains(cell)) {
                combine(state, house, [one, other], sink)?;
            }
        }
    }
    CONTINUE
}

fn combine(state: &State, house: HouseIndex, sums: [&KnownSum; 2], sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let cells = sums.iter().flat_map(|sum| sum.cells.iter().copied()).collect_vec();
    let elsewhere = !board.places_where(house, |cell| cells.contains(&cell));
    let confined = board.missing(house) & board.digits_where(house, |places| places & elsewhere == 0);
    let [first, second] = sums.map(|sum| sum.fit(board).combinations.iter().copied());
    let fits = |&(one, other): &(DigitSet, DigitSet)| !one.intersects(other) && confined.is_subset_of(one | other);
    let pairs = first.cartesian_product(second).filter(fits).collect_vec();
    if pairs.is_empty() || pairs.len() > MOST_COMBINATIONS_LISTED {
        return CONTINUE;
    }
    let required = pairs.iter().fold(board.all_digits(), |required, &(one, other)| required & (one | other));
    let locked = |digit: Digit| board.ruled_out_by(digit, board.holders_among(&cells, digit));
    let kept: [Vec<DigitSet>; 2] = pairs.iter().copied().unzip::<_, _, Vec<_>, Vec<_>>().into();
    let pruned = sums
        .iter()
        .zip(kept)
        .flat_map(|(sum, sets)| sum.lost_to(board, &Fit::among(sets, &sum.candidates(board.candidate_table()))));
    let outside = merged(required.iter().flat_map(locked));
    let reason = |ending: String| {
        let [one, other] = sums.map(|sum| CellOrCage::Sum(sum).options(board));
        let mut text = format!(". They share no digit in {}", board.house_name(house));
        if !confined.is_empty() {
            text += &format!(", and only they can take its {}", all_of(confined));
        }
        let written = pairs.iter().map(|&(one, other)| combination_list(&[one]) + &combination_list(&[other]));
        text += &format!(". That leaves {}{ending}", list(written, "or"));
        let reason: Reason = one.and(other).then(&text).in_houses(board, &[house]);
        reason.using_cells(board, cells.iter().copied()).using_house(board, house, confined)
    };
    sink.remove(Technique::CombinedCages, 0, outside, || reason(format!(", always with {}", all_of(required))))?;
    sink.remove(Technique::CombinedCages, 0, pruned.collect(), || reason(String::new()))
}
