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
    // For each house, the places of the sum at hand.
    let mut inside = vec![0; board.houses().len()];
    for sum in state.cage_like_sums(kinds) {
        board.check_time()?;
        inside.fill(0);
        for &cell in &sum.cells {
            board.positions(cell).iter().for_each(|position| inside[position.house] |= position.place);
        }
        for &cell in &sum.cells {
            for position in board.positions(cell) {
                // Each digit is taken up at its first place in the house.
                let barred = !inside[position.house] | (position.place - 1);
                let confined = board.digits_where(position.house, |places| places & barred == 0);
                for digit in (confined & board.candidates(cell)).iter() {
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
