//! A digit that is in all of a cage's combinations must be in the cage.

use itertools::Itertools;

use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::effect::{Candidate, Marks, digits_in, merged};
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::{CageKinds, State};
use crate::logic::sums::KnownSum;
use crate::logic::technique::Technique;
use crate::logic::wording::symbol;
use crate::model::DigitSet;

pub fn find(state: &State, kinds: CageKinds, sink: &mut DeductionSink) -> Flow {
    for sum in state.cage_like_sums(kinds) {
        state.board.check_time()?;
        lock(state, sum, sink)?;
    }
    CONTINUE
}

fn lock(state: &State, sum: &KnownSum, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let mut marks = Marks::new();
    for digit in sum.fit(board).required().iter() {
        let cells = sum.cells_for(board, digit);
        if let [cell] = cells[..] {
            place(state, sum, Candidate { cell, digit }, sink)?;
        }
        marks.extend(board.ruled_out_by(digit, cells));
    }
    let locked = digits_in(&marks);
    sink.remove(Technique::LockedCageDigit, 0, merged(marks), || {
        // Where a cage's one combination is locked in all its cells, there is no more to say.
        let is_plain = sum.fit(board).combinations.len() == 1
            && locked.iter().all(|digit| sum.cells_for(board, digit) == sum.cells);
        let locks = locked.iter().map(|digit| (digit, sum.cells_for(board, digit).to_vec())).collect_vec();
        let rest = if is_plain { String::new() } else { format!(". It needs {}", board.needs(&locks)) };
        requiring(board, sum, locked).then(&rest)
    })
}

fn place(state: &State, sum: &KnownSum, found: Candidate, sink: &mut DeductionSink) -> Flow {
    sink.place(Technique::LockedCageDigit, found, || {
        let board = &state.board;
        let name = board.cell_name(found.cell);
        let subject = sum.derivation(board).text;
        requiring(board, sum, DigitSet::of(found.digit))
            .then(&format!(". It needs {}, which only {name} can take", symbol(found.digit)))
            .spoiler_free(format!("{subject} has a digit in all its combinations that only {name} can take"))
    })
}

/// The sum's combinations, as a reason that relies on where the `digits` can go in it.
fn requiring(board: &PencilGrid, sum: &KnownSum, digits: DigitSet) -> Reason {
    let mut reason = sum.options(board);
    reason.premises.extend(sum.cells.iter().map(|&cell| (cell, digits)));
    reason
}
