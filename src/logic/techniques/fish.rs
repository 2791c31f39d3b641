//! A digit's places in some lines lie in as many crossing lines, so the rest of those cannot have it.

use itertools::Itertools;

use super::HouseCount;
use super::covers::each_cover;
use crate::bits::bits;
use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::symbol;
use crate::model::{Digit, DigitSet, HouseIndex};

/// Fish of `count` lines, from 2 to 4.
pub fn find(state: &State, HouseCount(count): HouseCount, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][count - 2];
    let (rows, columns) = (0, board.size);
    for digit in state.screens.with_strays(board, sink.changes().digits).iter() {
        for (first_base, first_cover) in [(rows, columns), (columns, rows)] {
            let places = (0..board.size).map(|line| board.places(first_base + line, digit));
            each_cover(places, count, count, |base, cover| {
                let covers = bits(cover).map(|line| first_cover + line);
                let others = covers.clone().flat_map(|line| board.cells_at(line, board.places(line, digit) & !base));
                sink.remove(technique, 0, board.marks(others, DigitSet::of(digit)), || {
                    reason(board, digit, &bits(base).map(|line| first_base + line).collect_vec(), &covers.collect_vec())
                })
            })?;
        }
    }
    CONTINUE
}

fn reason(board: &PencilGrid, digit: Digit, bases: &[HouseIndex], covers: &[HouseIndex]) -> Reason {
    let (lines, crossing, symbol) = (board.house_list(bases), board.house_list(covers), symbol(digit));
    let text = format!("In {lines}, {symbol} can only go in {crossing}. That gives each of those its {symbol}");
    let cells = bases.iter().flat_map(|&line| board.cells_for(line, digit));
    let reason = Reason::new(text, cells).in_houses(board, bases);
    bases.iter().fold(reason, |reason, &line| reason.using_house(board, line, DigitSet::of(digit)))
}
