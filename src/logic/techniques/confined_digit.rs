//! A house's places for a digit all lie in one cage, so the cage holds that digit there.

use crate::filters::cage::{Fit, PerCell};
use crate::logic::notation;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::{CageKinds, State};
use crate::logic::sums::KnownSum;
use crate::logic::technique::Technique;
use crate::logic::wording::{combination_list, symbol};
use crate::model::{Digit, DigitSet, HouseIndex};

pub fn find(state: &State, kinds: CageKinds, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    for sum in state.cage_like_sums(kinds) {
        board.check_time()?;
        for &cell in &sum.cells {
            for position in board.positions(cell) {
                // Each digit is taken up at its first place in the house.
                let is_first = |&digit: &Digit| board.places(position.house, digit) & (position.place - 1) == 0;
                let is_confined =
                    |&digit: &Digit| board.cells_for(position.house, digit).all(|cell| sum.cells.contains(&cell));
                for digit in board.candidates(cell).iter().filter(is_first).filter(is_confined) {
                    confine(state, sum, position.house, digit, sink)?;
                }
            }
        }
    }
    CONTINUE
}

fn confine(state: &State, sum: &KnownSum, house: HouseIndex, digit: Digit, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let narrow =
        |&cell| board.candidates(cell) - if board.is_in(cell, house) { DigitSet::EMPTY } else { DigitSet::of(digit) };
    let candidates: PerCell<DigitSet> = sum.cells.iter().map(narrow).collect();
    let with_digit = sum.fit(board).combinations.iter().copied().filter(|set| set.contains(digit));
    let fit = Fit::among(with_digit.collect(), &candidates);
    sink.remove(Technique::ConfinedDigit, 0, sum.lost_to(board, &fit), || {
        let name = board.house_name(house);
        let mut rest = format!(". {}", board.only_places(house, digit));
        if fit.combinations != sum.fit(board).combinations {
            rest += &format!(", which leaves {}", combination_list(&fit.combinations));
        }
        let others = sum.lost_to(board, &fit).into_iter().map(|(cell, lost)| (cell, lost - DigitSet::of(digit)));
        rest += &sum.misfits(board, &fit.combinations, &others.collect());
        let mut reason = sum.options(board).then(&rest).using_cells(board, sum.cells.iter().copied());
        reason.brief += &format!(" holds the {} of {}", symbol(digit), notation::houses(board, &[house]));
        let spoiler_free =
            format!("{} must hold a digit that has no other place in {name}", sum.derivation(board).text);
        reason.using_house(board, house, DigitSet::of(digit)).spoiler_free(spoiler_free)
    })
}
