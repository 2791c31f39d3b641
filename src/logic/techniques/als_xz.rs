//! Two almost locked sets, of which only one can have a digit x. The other then has all of its other digits, so a digit
//! z that they share is in one of them.

use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::effect::merged;
use crate::logic::scale::Rating;
use crate::logic::screens::AlmostLockedSet;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::{all_of, symbol};
use crate::model::{Digit, DigitSet};

/// The most cells in one set. A set of one cell makes a wing.
const MOST_CELLS: usize = 4;

pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let (board, changes) = (&state.board, sink.changes());
    let sets_of = |house| state.screens.almost_locked_sets(board, house).iter().filter(|set| set.size <= MOST_CELLS);
    // For each house, the places that see all of a set's x.
    let mut seen = vec![0; board.houses().len()];
    for first in board.houses().flat_map(sets_of) {
        board.check_time()?;
        for x in reaching(board, first).iter() {
            seen.fill(u32::MAX);
            for cell in first.cells_for(board, x) {
                seen.iter_mut().zip(board.seen_from(cell)).for_each(|(all, own)| *all &= own);
            }
            for (house, &seen) in seen.iter().enumerate().skip(first.house + 1) {
                let places = board.places(house, x);
                if places & seen == 0 || !(changes.has_house(house) || changes.has_house(first.house)) {
                    continue;
                }
                let unseen = places & !seen;
                for second in sets_of(house).filter(|set| set.digits.contains(x) && set.places & unseen == 0) {
                    offer(board, [first, second], x, sink)?;
                }
            }
        }
    }
    CONTINUE
}

/// The digits whose places in a set are all seen by some other candidate. None unless there are two, for x and z.
fn reaching(board: &PencilGrid, set: &AlmostLockedSet) -> DigitSet {
    let others = |digit| board.seeing(board.cells_with(digit), set.cells_for(board, digit));
    let digits: DigitSet = set.digits.iter().filter(|&digit| !others(digit).is_empty()).collect();
    if digits.len() > 1 { digits } else { DigitSet::EMPTY }
}

fn offer(board: &PencilGrid, [first, second]: [&AlmostLockedSet; 2], x: Digit, sink: &mut DeductionSink) -> Flow {
    let holders = |z| first.cells_for(board, z).chain(second.cells_for(board, z));
    let shared = (first.digits & second.digits) - DigitSet::of(x);
    let has_losers = |&z: &Digit| !board.seeing(board.cells_with(z), holders(z)).is_empty();
    let zs: DigitSet = shared.iter().filter(has_losers).collect();
    if zs.is_empty() || first.cells(board).any(|cell| second.cells(board).any(|other| other == cell)) {
        return CONTINUE;
    }
    let marks = merged(zs.iter().flat_map(|z| board.ruled_out_by(z, holders(z))));
    sink.remove(Technique::AlsXz, (first.size + second.size - 4) as Rating, marks, || {
        let text = format!(
            "{} have one digit to spare, and so have {}. Their places for {x} all see each other, so one group goes \
             without {x} and holds all its other digits. Either way {} must be among these cells",
            board.pencilled(first.cells(board)),
            board.pencilled(second.cells(board)),
            all_of(zs),
            x = symbol(x)
        );
        Reason::from_cells(board, text, first.cells(board).chain(second.cells(board)).collect())
    })
}
