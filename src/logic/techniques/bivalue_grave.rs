//! A board with two candidates in every blank cell and two places for every digit in every house has either no
//! solution or a second one, made of all the candidates that the first leaves unused.
//!
//! This holds only because the puzzle is known to have one solution, and not where there are cages or other clues.

use super::guardians::{Guardians, Surcharges};
use crate::logic::board::{PencilGrid, is_pair};
use crate::logic::deduction::Reason;
use crate::logic::effect::Marks;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::logic::wording::{list, one_of};
use crate::model::DigitSet;

pub fn find(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    if !board.has_one_solution {
        return CONTINUE;
    }
    let Some(marks) = surplus(board) else { return CONTINUE };
    let pattern = || {
        let surplus = marks.iter().map(|&(cell, digits)| format!("{} in {}", one_of(digits), board.cell_name(cell)));
        let text = format!(
            "Without {}, every blank cell would have two candidates and every missing digit two places in each house, \
             which never gives exactly one solution",
            list(surplus, "and")
        );
        Reason::new(text, marks.iter().map(|mark| mark.0)).in_own_cells(board).using_cells(board, board.cells())
    };
    let technique = Technique::BivalueGrave;
    let surcharges = Surcharges { one_cell: 0, several_cells: 1, subset: 2 };
    Guardians { marks: marks.clone(), technique, surcharges, pattern: &pattern }.conclude(board, sink)
}

/// The candidates without which the board is such a grave, if there are any.
fn surplus(board: &PencilGrid) -> Option<Marks> {
    if !board.cages.is_empty() || !board.clues.cells.is_empty() {
        return None;
    }
    let mut marks = Marks::new();
    let mut places = board.place_table().to_vec();
    for cell in board.cells().filter(|&cell| board.digit(cell).is_none() && !is_pair(board.candidates(cell).0)) {
        let is_crowded =
            |&digit: &u8| board.positions(cell).iter().all(|position| !is_pair(board.places(position.house, digit)));
        let extras: DigitSet = board.candidates(cell).iter().filter(is_crowded).collect();
        if !is_pair((board.candidates(cell) - extras).0) {
            return None;
        }
        for digit in extras.iter() {
            board
                .positions(cell)
                .iter()
                .for_each(|position| places[board.slot(position.house, digit)] &= !position.place);
        }
        marks.push((cell, extras));
    }
    (!marks.is_empty() && places.iter().all(|&places| places == 0 || is_pair(places))).then_some(marks)
}
