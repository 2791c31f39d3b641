//! A sum with one blank cell: a cage's last cell, an innie or an outie.

use itertools::Itertools;

use super::{MaxAddends, MaxHouses};
use crate::logic::effect::Candidate;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::sums::KnownSum;
use crate::logic::technique::Technique;
use crate::model::Digit;

pub fn of_cage(state: &State, sink: &mut DeductionSink) -> Flow {
    for sum in state.cage_sums().filter(|sum| sum.cells.len() == 1) {
        place(state, sum, Technique::CageLastCell, sink)?;
    }
    CONTINUE
}

/// Looks at the sums from at most so many `houses` and `addends`, and takes the least arithmetic first.
pub fn of_houses(
    state: &State,
    MaxHouses(houses): MaxHouses,
    MaxAddends(addends): MaxAddends,
    sink: &mut DeductionSink,
) -> Flow {
    let board = &state.board;
    let singles = state.derived_sums(1, houses);
    for sum in singles.filter(|sum| sum.addend_count(board) <= addends).sorted_by_key(|sum| sum.addend_count(board)) {
        place(state, sum, sum.technique(board), sink)?;
    }
    CONTINUE
}

fn place(state: &State, sum: &KnownSum, technique: Technique, sink: &mut DeductionSink) -> Flow {
    let found = Candidate { cell: sum.cells[0], digit: sum.total as Digit };
    sink.place(technique, found, || {
        let reason = sum.derivation(&state.board);
        // The name of a one-cell cage is its digit.
        match state.board.cage_around(found.cell) {
            [_] if technique == Technique::CageLastCell => {
                let area = format!("the cage at {}", state.board.cell_name(found.cell));
                reason.in_area(area, [found.cell]).spoiler_free("A cage of one cell shows its digit".to_owned())
            }
            _ => reason,
        }
    })
}
