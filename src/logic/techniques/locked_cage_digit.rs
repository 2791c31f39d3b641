//! A digit that is in all of a cage's combinations must be in the cage.

use itertools::Itertools;

use crate::digits::DigitSet;
use crate::logic::Technique;
use crate::logic::deduction::{Candidate, Marks, merged};
use crate::logic::finds::{Finds, Flow, GO_ON};
use crate::logic::position::Position;
use crate::logic::sums::{Reach, Sum};
use crate::logic::words::symbol;

pub(in crate::logic) fn find(position: &Position, reach: Reach, finds: &mut Finds) -> Flow {
    for sum in position.cage_like_sums(reach) {
        lock(position, sum, finds)?;
    }
    GO_ON
}

fn lock(position: &Position, sum: &Sum, finds: &mut Finds) -> Flow {
    let board = &position.board;
    let mut marks = Marks::new();
    for digit in sum.fit(board).required().iter() {
        let cells = sum.cells_for(board, digit);
        if let [cell] = cells[..] {
            place(position, sum, Candidate { cell, digit }, finds)?;
        }
        marks.extend(board.ruled_out_by(digit, cells));
    }
    let locked = marks.iter().fold(DigitSet::EMPTY, |locked, mark| locked | mark.1);
    finds.remove(Technique::LockedCageDigit, 0, merged(marks), || {
        let need = |digit| format!("{} in {}", symbol(digit), board.cell_choice(sum.cells_for(board, digit)));
        sum.reason(position, &format!("{}. It needs {}", sum.options(board), locked.iter().map(need).join(", and ")))
    })
}

fn place(position: &Position, sum: &Sum, found: Candidate, finds: &mut Finds) -> Flow {
    finds.place(Technique::LockedCageDigit, found, || {
        let board = &position.board;
        let (options, name, symbol) = (sum.options(board), board.cell_name(found.cell), symbol(found.digit));
        let derivation = sum.derivation(position);
        let veiled = format!("{derivation}. One digit is in every combination that fits, and only {name} can take it");
        sum.reason(position, &format!("{options}. It needs {symbol}, which only {name} can take")).veiled(veiled)
    })
}
