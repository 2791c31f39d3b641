//! A cell with one candidate, or a digit with one place.

use crate::bits::bits;
use crate::logic::board::{PencilGrid, is_single};
use crate::logic::deduction::Reason;
use crate::logic::effect::Candidate;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::logic::wording::{capitalized, symbol};
use crate::model::DigitSet;

pub fn full_house(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    if !bits(sink.changes().houses).any(|house| is_single(board.blank_places(house))) {
        return CONTINUE;
    }
    for cell in board.cells() {
        let Some(digit) = board.candidates(cell).single() else { continue };
        let last_in = board.positions(cell).iter().find(|position| is_single(board.blank_places(position.house)));
        if let Some(house) = last_in.map(|position| position.house) {
            sink.place(Technique::FullHouse, Candidate { cell, digit }, || {
                let text = format!("{} lacks only one digit", capitalized(board.house_name(house)));
                let filled = board.house(house).iter().copied().filter(|&other| other != cell).collect();
                Reason { filled, ..Reason::new(text, [cell]).in_houses(board, &[house]) }
            })?;
        }
    }
    CONTINUE
}

pub fn hidden_in_blocks(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    hidden(board, board.tables.blocks, sink)
}

/// Looks in the rows, the columns and the diagonals.
pub fn hidden_in_lines(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    hidden(board, !board.tables.blocks, sink)
}

/// `houses` has a bit for each house to look in.
fn hidden(board: &PencilGrid, houses: u128, sink: &mut DeductionSink) -> Flow {
    for house in bits(houses & sink.changes().houses) {
        for digit in board.digits_where(house, is_single).iter() {
            let places = board.places(house, digit);
            let cell = board.house(house)[places.trailing_zeros() as usize];
            sink.place(Technique::HiddenSingle, Candidate { cell, digit }, || {
                let name = board.house_name(house);
                Reason::new(format!("In {name}, {} has only one place left", symbol(digit)), [cell])
                    .spoiler_free(format!("One of the digits missing from {name} has only one place left there"))
                    .in_houses(board, &[house])
                    .using_house(board, house, DigitSet::of(digit))
            })?;
        }
    }
    CONTINUE
}

pub fn naked(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    for cell in board.cells() {
        let Some(digit) = board.candidates(cell).single() else { continue };
        sink.place(Technique::NakedSingle, Candidate { cell, digit }, || {
            let text = format!("Every digit but one is ruled out of {}", board.cell_name(cell));
            Reason::from_cells(board, text, vec![cell])
        })?;
    }
    CONTINUE
}
