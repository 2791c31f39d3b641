//! As many cells of a house as digits, which must then go together.

use super::covers::each_cover;
use crate::bits::bits;
use crate::logic::board::{Places, is_single};
use crate::logic::deduction::Reason;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::all_of;
use crate::model::{DigitSet, HouseIndex};

pub const PAIR: usize = 2;
pub const TRIPLE: usize = 3;
pub const QUAD: usize = 4;

/// `count` cells, from 2 to 4, with only as many digits between them.
pub fn naked(state: &State, count: usize, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][count - PAIR];
    for house in promising_houses(state, count, sink) {
        each_cover(board.house(house).iter().map(|&cell| board.candidates(cell).0), count, count, |places, digits| {
            let (cells, digits) = (board.cells_at(house, places), DigitSet(digits));
            let others = board.cells_at(house, board.places_of_any(house, digits) & !places);
            sink.remove(technique, 0, board.marks(others, digits), || {
                let (name, pencilled) = (board.house_name(house), board.pencilled(cells.clone()));
                Reason::new(format!("In {name}, {pencilled} use up {}", all_of(digits)), cells.clone())
                    .in_houses(board, &[house])
                    .using_cells(board, cells)
            })
        })?;
    }
    CONTINUE
}

/// `count` digits, from 2 to 4, with only as many places between them.
pub fn hidden(state: &State, count: usize, sink: &mut DeductionSink) -> Flow {
    find_hidden(state, count, |_, _| true, sink)
}

/// A hidden subset that leaves another digit one place in the house, which is seen without pencil marks.
pub fn direct_hidden(state: &State, count: usize, sink: &mut DeductionSink) -> Flow {
    let leaves_single =
        |house, taken: Places| !state.board.digits_where(house, |places| is_single(places & !taken)).is_empty();
    find_hidden(state, count, leaves_single, sink)
}

fn find_hidden(
    state: &State,
    count: usize,
    is_wanted: impl Fn(HouseIndex, Places) -> bool,
    sink: &mut DeductionSink,
) -> Flow {
    let board = &state.board;
    let technique = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][count - PAIR];
    for house in promising_houses(state, count, sink) {
        each_cover(
            board.all_digits().iter().map(|digit| board.places(house, digit)),
            count,
            count,
            |digits, places| {
                if !is_wanted(house, places) {
                    return CONTINUE;
                }
                let (cells, digits) = (board.cells_at(house, places), DigitSet(digits));
                sink.remove(technique, 0, board.marks(cells.clone(), board.all_digits() - digits), || {
                    let (name, places) = (board.house_name(house), board.cell_list(cells.clone()));
                    Reason::new(format!("The digits {} of {name} can only go in {places}", all_of(digits)), cells)
                        .in_houses(board, &[house])
                        .using_house(board, house, digits)
                })
            },
        )?;
    }
    CONTINUE
}

/// The houses in which a subset of `count` may newly remove something.
fn promising_houses<'a>(
    state: &'a State,
    count: usize,
    sink: &DeductionSink,
) -> impl Iterator<Item = HouseIndex> + use<'a> {
    let roomy = bits(sink.changes().houses).filter(move |&house| state.board.missing(house).len() > count);
    roomy.filter(|&house| state.screens.has_subset(&state.board, house))
}
