//! Candidates that no way of making a sum can use.

use itertools::Itertools;

use crate::combinations::combinations;
use crate::digits::DigitSet;
use crate::logic::Technique;
use crate::logic::board::Board;
use crate::logic::finds::{Finds, Flow, GO_ON};
use crate::logic::position::Position;
use crate::logic::sums::Sum;
use crate::logic::words::{combination_list, list};

/// The most ways of making a sum that are written out in full.
const MOST_WAYS_LISTED: usize = 8;

/// Digits that are in none of a cage's combinations, whatever the candidates.
pub(in crate::logic) fn of_cages(position: &Position, finds: &mut Finds) -> Flow {
    let board = &position.board;
    for sum in position.cage_sums() {
        if sum.fit(board).usable == sum.candidates(board.candidate_table()) {
            continue;
        }
        let filled: DigitSet = board.cage_around(sum.cells[0]).iter().filter_map(|&cell| board.digit(cell)).collect();
        let sets = combinations(board.all_digits() - filled, sum.cells.len(), sum.total as u32);
        let unused = sets.iter().fold(board.all_digits(), |unused, &set| unused - set);
        finds.remove(Technique::CageCombinations, 0, board.marks(sum.cells.iter().copied(), unused), || {
            let text = format!("{}. That can only be {}", sum.derivation(position), combination_list(&sets));
            sum.bare_reason(position, text)
        })?;
    }
    GO_ON
}

/// Holds each cage with at most so many blank `cells` to the candidates of those cells.
pub(in crate::logic) fn pruned(position: &Position, cells: usize, finds: &mut Finds) -> Flow {
    let mut sums = position.cage_sums().iter().filter(|sum| sum.cells.len() <= cells);
    sums.try_for_each(|sum| prune(position, sum, finds))
}

/// Removes the candidates that do not fit a sum.
pub(super) fn prune(position: &Position, sum: &Sum, finds: &mut Finds) -> Flow {
    let board = &position.board;
    let marks = sum.all_but(board, &sum.fit(board).usable);
    if marks.is_empty() {
        return GO_ON;
    }
    finds.remove(sum.technique(position), 0, marks, || sum.reason(position, &what_fits(board, sum)))
}

fn what_fits(board: &Board, sum: &Sum) -> String {
    let fit = sum.fit(board);
    let that = sum.subject(board);
    let used = fit.combinations.iter().fold(DigitSet::EMPTY, |used, &set| used | set);
    let sets_suffice =
        sum.cells.iter().zip(&fit.usable).all(|(&cell, &usable)| board.candidates(cell) & used == usable);
    if sets_suffice {
        return sum.options(board);
    }
    if let Some(ways) = sum.ways(board, MOST_WAYS_LISTED) {
        let written = ways.iter().map(|way| {
            let [left, right] = [&way[..sum.added], &way[sum.added..]].map(|digits| digits.iter().join("+"));
            if right.is_empty() { left } else { format!("{left} against {right}") }
        });
        return format!("{that} can only be, in that order, {}", list(written, "or"));
    }
    let lost = sum.all_but(board, &fit.usable).into_iter().map(|(cell, digits)| {
        let digits = if sum.is_cage_like { digits & used } else { digits };
        (!digits.is_empty()).then(|| format!("{} in {}", crate::logic::words::one_of(digits), board.cell_name(cell)))
    });
    let lost = lost.flatten().join(", or with ");
    if sum.is_cage_like {
        format!(
            "{that} can only be {}, and the other cells cannot complete it with {lost}",
            combination_list(&fit.combinations)
        )
    } else {
        format!("{that} cannot be completed with {lost} (a digit may repeat, but not within a house or a cage)")
    }
}
