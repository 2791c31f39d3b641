//! What follows from the ways to fill a clue: as for a cage, digits that fit none, that all need, or that a house forces.

use itertools::Itertools;

use super::MaxCells;
use super::clue_wording::argument;
use crate::logic::board::PencilGrid;
use crate::logic::clues::CluePart;
use crate::logic::deduction::Reason;
use crate::logic::effect::{Marks, merged};
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::logic::wording::symbol;
use crate::model::{CellIndex, Digit, DigitSet, HouseIndex};

fn open_clues<'a>(board: &'a PencilGrid, most: usize) -> impl Iterator<Item = &'a CluePart> {
    board.clues.primitives.iter().filter(move |clue| (1..=most).contains(&clue.blanks(board)))
}

/// The candidates of the clue's cells that are not `usable`.
fn unusable(board: &PencilGrid, clue: &CluePart, usable: &[DigitSet]) -> Marks {
    clue.cells
        .iter()
        .zip(usable)
        .flat_map(|(&cell, &usable)| board.marks([cell], board.all_digits() - usable))
        .collect()
}

/// Candidates that fit no filling of a clue with at most so many blank `cells`.
pub fn pruned(board: &PencilGrid, MaxCells(cells): MaxCells, sink: &mut DeductionSink) -> Flow {
    for clue in open_clues(board, cells) {
        if !sink.concerns(|wanted| clue.cells.contains(&wanted.cell)) {
            continue;
        }
        board.check_time()?;
        let lost = unusable(board, clue, &clue.usable(board, &clue.possible(board)));
        sink.remove(Technique::ClueCombinations, 0, lost.clone(), || {
            let reason =
                argument(board, clue, &lost, &|digits| unusable(board, clue, &clue.usable(board, digits)) == lost);
            match last_place(board, clue, &lost) {
                Some((cell, digit)) => reason.then(&format!(
                    ". It needs {}, and only {} can take it",
                    symbol(digit),
                    board.cell_name(cell)
                )),
                None => reason,
            }
        })?;
    }
    CONTINUE
}

/// A cell that has `lost` all but one digit because a long clue needs that digit, and has no other place for it.
fn last_place(board: &PencilGrid, clue: &CluePart, lost: &Marks) -> Option<(CellIndex, Digit)> {
    let mut decided =
        lost.iter().filter_map(|&(cell, digits)| Some((cell, (board.candidates(cell) - digits).single()?)));
    decided.find(|&(cell, digit)| {
        let without = vec![board.all_digits() - DigitSet::of(digit); clue.cells.len()];
        let places = clue.cells.iter().filter(|&&own| board.possible(own).contains(digit));
        clue.blanks(board) > 2 && places.eq([&cell]) && !clue.can_hold(board, without)
    })
}

/// A digit that a clue cannot do without in some of its cells goes from the cells that see all of those.
pub fn locked(board: &PencilGrid, MaxCells(cells): MaxCells, sink: &mut DeductionSink) -> Flow {
    for clue in open_clues(board, cells) {
        let (possible, mut locks) = (clue.possible(board), Vec::new());
        for digit in board.all_digits().iter() {
            board.check_time()?;
            let places = board.holders_among(&clue.cells, digit);
            let seen_by = |other| places.iter().copied().filter(|&cell| board.sees(other, cell)).collect_vec();
            let onlookers = board.cells_with(digit).iter().filter(|other| !clue.cells.contains(other));
            let seen = onlookers.map(seen_by).filter(|seen| !seen.is_empty()).sorted().dedup();
            locks.extend(seen.map(|places| (digit, places)).filter(|lock| is_needed(board, clue, lock, &possible)));
        }
        let lost = merged(locks.iter().flat_map(|(digit, places)| board.ruled_out_by(*digit, places.iter().copied())));
        sink.remove(Technique::LockedClueDigit, 0, lost, || {
            let holds = |digits: &[DigitSet]| locks.iter().all(|lock| is_needed(board, clue, lock, digits));
            let reason =
                argument(board, clue, &Marks::new(), &holds).then(&format!(". It needs {}", board.needs(&locks)));
            Reason { sets_bounds: false, ..reason }
        })?;
    }
    CONTINUE
}

/// Whether a clue whose cells may hold these `digits` needs the `digit` in one of the `places`.
fn is_needed(
    board: &PencilGrid,
    clue: &CluePart,
    (digit, places): &(Digit, Vec<CellIndex>),
    digits: &[DigitSet],
) -> bool {
    let without = |(cell, &own)| if places.contains(cell) { own - DigitSet::of(*digit) } else { own };
    !clue.can_hold(board, clue.cells.iter().zip(digits).map(without).collect())
}

/// A house's places for a digit all lie in one clue, which must then hold it there.
pub fn confined(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    for clue in open_clues(board, usize::MAX) {
        board.check_time()?;
        let houses = clue.cells.iter().flat_map(|&cell| board.positions(cell)).map(|position| position.house);
        for (house, digit) in houses.sorted().dedup().cartesian_product(board.all_digits().iter()) {
            if board.places(house, digit) != 0 && board.cells_for(house, digit).all(|cell| clue.cells.contains(&cell)) {
                confine(board, clue, house, digit, sink)?;
            }
        }
    }
    CONTINUE
}

fn confine(board: &PencilGrid, clue: &CluePart, house: HouseIndex, digit: Digit, sink: &mut DeductionSink) -> Flow {
    let lost_among = |digits: &[DigitSet]| {
        let mut usable = vec![DigitSet::EMPTY; digits.len()];
        for place in board.cells_for(house, digit) {
            let fixed = clue
                .cells
                .iter()
                .zip(digits)
                .map(|(&cell, &own)| if cell == place { DigitSet::of(digit) } else { own });
            usable.iter_mut().zip(clue.usable(board, &fixed.collect_vec())).for_each(|(all, more)| *all |= more);
        }
        unusable(board, clue, &usable)
    };
    let possible = clue.possible(board);
    let lost = lost_among(&possible);
    // The house is no part of the reason where the clue alone rules out as much.
    if lost.is_empty() || lost == unusable(board, clue, &clue.usable(board, &possible)) {
        return CONTINUE;
    }
    sink.remove(Technique::ConfinedDigit, 0, lost.clone(), || {
        let rest = format!(". {}", board.only_places(house, digit));
        let mut reason = argument(board, clue, &lost, &|digits| lost_among(digits) == lost).then(&rest);
        reason.sets_bounds = false;
        reason.using_house(board, house, DigitSet::of(digit))
    })
}
