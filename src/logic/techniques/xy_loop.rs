//! A loop of cells with two candidates each, in which every cell forces the next.

use itertools::Itertools;

use crate::logic::board::PencilGrid;
use crate::logic::deduction::{LinkKind, Reason};
use crate::logic::effect::{Candidate, merged};
use crate::logic::scale::length_surcharge;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::logic::wording::{list, symbol};
use crate::model::DigitSet;

pub fn find(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    let (mut pairs, mut forced) = (board.bivalue_cells(), Vec::new());
    for cell in pairs.iter() {
        board.check_time()?;
        // Loops through this cell are all found now, in one direction.
        pairs.remove(cell);
        let closing_digit = board.candidates(cell).highest();
        let mut unvisited = pairs;
        forced.clear();
        forced.push((Candidate { cell, digit: board.candidates(cell).lowest() }, None));
        let mut next = 0;
        while let Some(&(from, _)) = forced.get(next) {
            if from.digit == closing_digit && board.sees(from.cell, cell) {
                let path = std::iter::successors(Some(next), |&index| forced[index].1).map(|index| forced[index].0);
                conclude(board, &path.collect_vec().into_iter().rev().collect_vec(), sink)?;
            }
            for cell in board.seeing(unvisited & board.cells_with(from.digit), [from.cell]).iter() {
                unvisited.remove(cell);
                let digit = (board.candidates(cell) - DigitSet::of(from.digit)).lowest();
                forced.push((Candidate { cell, digit }, Some(next)));
            }
            next += 1;
        }
    }
    CONTINUE
}

/// Each digit of the path is in its own cell or in the next one.
fn conclude(board: &PencilGrid, path: &[Candidate], sink: &mut DeductionSink) -> Flow {
    let links = || path.iter().circular_tuple_windows().map(|(from, to)| (from.digit, [from.cell, to.cell]));
    let marks = merged(links().flat_map(|(digit, cells)| board.ruled_out_by(digit, cells)));
    sink.remove(Technique::XyLoop, length_surcharge(2 * path.len()), marks, || {
        let cells = path.iter().map(|link| link.cell);
        let shared = links().map(|(digit, cells)| format!("{} is in {}", symbol(digit), board.cell_choice(cells)));
        let text = format!(
            "{} form a loop in which each cell forces the next, one way round or the other. Either way {}",
            board.pencilled(cells.clone()),
            list(shared, "and")
        );
        let strikes =
            path.iter().circular_tuple_windows().flat_map(|(from, to)| [*from, Candidate { cell: to.cell, ..*from }]);
        Reason::from_cells(board, text, cells.collect()).with_chain(LinkKind::RulesOut, strikes.chain([path[0]]))
    })
}
