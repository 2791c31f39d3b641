//! A chain of cells with the same two candidates, which take them in turn. Its ends differ if it has an even length.

use std::iter::successors;

use itertools::Itertools;

use super::MaxCells;
use crate::logic::board::PencilGrid;
use crate::logic::deduction::{LinkKind, Reason};
use crate::logic::effect::{Candidate, merged};
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::logic::wording::{all_of, one_of};
use crate::model::CellIndex;

/// Two cells are a naked pair, and three have equal ends.
const FEWEST_CELLS: usize = 4;

pub fn find(board: &PencilGrid, MaxCells(most): MaxCells, sink: &mut DeductionSink) -> Flow {
    let has_enough_alike = |&cell: &CellIndex| {
        let digits = board.candidates(cell);
        board.candidate_table().iter().map(|&other| u32::from(other == digits)).sum::<u32>() >= FEWEST_CELLS as u32
    };
    let mut pairs = board.bivalue_cells().iter().filter(has_enough_alike).collect_vec();
    pairs.sort_by_key(|&cell| board.candidates(cell));
    for alike in pairs.chunk_by(|&a, &b| board.candidates(a) == board.candidates(b)) {
        alike[1..].iter().try_for_each(|&start| search(board, alike, start, most, sink))?;
    }
    CONTINUE
}

/// Offers the shortest chain from `start` to each earlier cell.
fn search(board: &PencilGrid, alike: &[CellIndex], start: CellIndex, most: usize, sink: &mut DeductionSink) -> Flow {
    // Each cell, with the index of the one that it was reached from.
    let mut reached = Vec::with_capacity(alike.len());
    reached.push((start, None));
    let mut next = 0;
    while let Some(&(end, _)) = reached.get(next) {
        let chain = successors(Some(next), |&index| reached[index].1).map(|index| reached[index].0);
        let length = chain.clone().count();
        if end < start && (FEWEST_CELLS..=most).contains(&length) && length % 2 == 0 {
            let marks =
                merged(board.candidates(start).iter().flat_map(|digit| board.ruled_out_by(digit, [start, end])));
            sink.remove(Technique::RemotePair, 0, marks, || reason(board, chain.collect()))?;
        }
        for &cell in alike {
            if board.sees(end, cell) && reached.iter().all(|&(known, _)| known != cell) {
                reached.push((cell, Some(next)));
            }
        }
        next += 1;
    }
    CONTINUE
}

fn reason(board: &PencilGrid, chain: Vec<CellIndex>) -> Reason {
    let digits = board.candidates(chain[0]);
    let text = format!(
        "{} are each {}, and each sees the next, so they take those digits in turn. The ends, {}, then hold both {}",
        board.cell_list(chain.iter().copied()),
        one_of(digits),
        board.cell_list([chain[0], chain[chain.len() - 1]]),
        all_of(digits)
    );
    let arrows = chain.iter().map(|&cell| Candidate { cell, digit: digits.lowest() }).collect_vec();
    Reason::from_cells(board, text, chain).with_chain(LinkKind::RulesOut, arrows)
}
