//! A digit that is in all of a cage's combinations must be in the cage.

use crate::digits::Digit;
use crate::logic::Technique;
use crate::logic::deduction::Candidate;
use crate::logic::finds::{Finds, Flow, GO_ON};
use crate::logic::position::Position;
use crate::logic::sums::{Reach, Sum};
use crate::logic::words::symbol;

pub(in crate::logic) fn find(position: &Position, reach: Reach, finds: &mut Finds) -> Flow {
    for sum in position.cage_like_sums(reach) {
        for digit in sum.fit(&position.board).required().iter() {
            lock(position, sum, digit, finds)?;
        }
    }
    GO_ON
}

fn lock(position: &Position, sum: &Sum, digit: Digit, finds: &mut Finds) -> Flow {
    let (board, symbol) = (&position.board, symbol(digit));
    let cells = sum.cells_for(board, digit);
    if let [cell] = cells[..] {
        return finds.place(Technique::LockedCageDigit, Candidate { cell, digit }, || {
            let (options, name) = (sum.options(board), board.cell_name(cell));
            let veiled = format!(
                "{}. One digit is in every combination that fits, and only {name} can take it",
                sum.derivation(position)
            );
            sum.reason(position, &format!("{options}. It needs {symbol}, which only {name} can take")).veiled(veiled)
        });
    }
    finds.remove(Technique::LockedCageDigit, 0, board.ruled_out_by(digit, cells.iter().copied()), || {
        sum.reason(position, &format!("{}. It needs {symbol} in {}", sum.options(board), board.cell_choice(cells)))
    })
}
