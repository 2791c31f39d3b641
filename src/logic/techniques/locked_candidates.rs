//! A house's places for a digit all lie in a second house, so the rest of that one cannot have it.

use crate::bits::bits;
use crate::logic::board::PencilGrid;
use crate::logic::changes::Changes;
use crate::logic::deduction::Reason;
use crate::logic::effect::Marks;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::model::{Digit, DigitSet, HouseIndex};

pub fn pointing(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    find(board, Technique::Pointing, sink.changes(), |_, _| true, sink)
}

/// Pointing that leaves a block with one place for the digit, which is seen without pencil marks.
pub fn direct_pointing(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    let leaves_single = |digit, marks: &Marks| {
        let mut blocks =
            marks.iter().flat_map(|mark| board.positions(mark.0)).filter(|position| board.is_block(position.house));
        let stays = |cell: &usize| marks.iter().all(|mark| mark.0 != *cell);
        blocks.any(|position| board.cells_for(position.house, digit).filter(stays).count() == 1)
    };
    // The single may be in any block.
    let changes = Changes { digits: sink.changes().digits, ..board.everything() };
    find(board, Technique::Pointing, changes, leaves_single, sink)
}

pub fn claiming(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    find(board, Technique::Claiming, sink.changes(), |_, _| true, sink)
}

/// A cell that sees all of a house's places for a digit, where the rules give cells more peers than usual.
pub fn common_peers(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    if board.puzzle.is_plain() {
        return CONTINUE;
    }
    for house in bits(sink.changes().houses) {
        for digit in board.all_digits().iter().filter(|&digit| board.places(house, digit) != 0) {
            sink.remove(Technique::CommonPeers, 0, board.ruled_out_by(digit, board.cells_for(house, digit)), || {
                reason(board, house, digit).then(". No cell that sees all of those can have it")
            })?;
        }
    }
    CONTINUE
}

fn find(
    board: &PencilGrid,
    technique: Technique,
    changes: Changes,
    is_wanted: impl Fn(Digit, &Marks) -> bool,
    sink: &mut DeductionSink,
) -> Flow {
    let of_kind = if technique == Technique::Pointing { board.tables.blocks } else { !board.tables.blocks };
    for house in bits(changes.houses & of_kind) {
        for digit in (changes.digits & board.missing(house)).iter() {
            let Some(other) = second_house(board, house, digit) else { continue };
            let outside = board.places(other, digit) & !board.overlap(other, house);
            if outside == 0 {
                continue;
            }
            let marks = board.marks(board.cells_at(other, outside), DigitSet::of(digit));
            if is_wanted(digit, &marks) {
                sink.remove(technique, 0, marks, || {
                    reason(board, house, digit).then(&format!(", which lie in {}", board.house_name(other)))
                })?;
            }
        }
    }
    CONTINUE
}

fn second_house(board: &PencilGrid, house: HouseIndex, digit: Digit) -> Option<HouseIndex> {
    let first = board.cells_for(house, digit).next()?;
    let mut others = board.positions(first).iter().map(|position| position.house);
    others.find(|&other| other != house && board.places(house, digit) & !board.overlap(house, other) == 0)
}

fn reason(board: &PencilGrid, house: HouseIndex, digit: Digit) -> Reason {
    Reason::new(board.only_places(house, digit), board.cells_for(house, digit)).in_houses(board, &[house]).using_house(
        board,
        house,
        DigitSet::of(digit),
    )
}
