//! Candidates that no way of making a sum can use.

use itertools::Itertools;

use super::MaxCells;
use crate::filters::cage::{self, Fit};
use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::sums::{KnownSum, between, listing};
use crate::logic::technique::Technique;
use crate::logic::wording::{list, symbol};
use crate::model::{DigitSet, combinations};

/// The most ways of making a sum that are written out in full.
const MOST_WAYS_LISTED: usize = 8;

/// Digits that are in none of the combinations that the placed digits leave a cage.
pub fn of_cages(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    for sum in state.cage_sums().filter(|sum| sum.cells.len() > 1 && !sum.is_known_to_fit(board)) {
        if !sink.concerns(|wanted| sum.cells.contains(&wanted.cell)) {
            continue;
        }
        let unseen = sum.unseen(board);
        let available = DigitSet::union(&unseen);
        let used = cage::digits_in_combinations(board.size, unseen.len(), sum.total, available);
        if !sum.cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | board.candidates(cell)).is_subset_of(used) {
            let sets = combinations(available, unseen.len(), sum.total as u32);
            let sets = Fit::among(sets, &unseen).combinations;
            let marks = board.marks(sum.cells.iter().copied(), board.all_digits() - DigitSet::union(&sets));
            sink.remove(Technique::CageCombinations, 0, marks, || {
                let seen = sum.cells.iter().zip(&unseen).map(|(&cell, &unseen)| (cell, board.all_digits() - unseen));
                Reason { premises: seen.collect(), ..listing(sum.derivation(board), &sets) }
            })?;
        }
    }
    CONTINUE
}

/// Holds each cage with at most so many blank `cells` to the candidates of those cells.
pub fn pruned(state: &State, MaxCells(cells): MaxCells, sink: &mut DeductionSink) -> Flow {
    let changes = sink.changes();
    let mut sums = state.cage_sums().filter(|sum| (sum.cells.len() <= cells) & sum.is_touched_by(changes));
    sums.try_for_each(|sum| prune(state, sum, sink))
}

/// Removes the candidates that do not fit a sum.
pub fn prune(state: &State, sum: &KnownSum, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    // A sum with one blank is a technique of its own.
    if sum.cells.len() == 1 || sum.is_known_to_fit(board) || !sink.concerns(|wanted| sum.cells.contains(&wanted.cell)) {
        return CONTINUE;
    }
    board.check_time()?;
    let marks = sum.all_but(board, &sum.fit(board).usable);
    if marks.is_empty() {
        return CONTINUE;
    }
    sink.remove(sum.technique(board), 0, marks, || what_fits(board, sum))
}

fn what_fits(board: &PencilGrid, sum: &KnownSum) -> Reason {
    let fit = sum.fit(board);
    let used = DigitSet::union(&fit.combinations);
    if sum.cells.iter().zip(&fit.usable).all(|(&cell, &usable)| board.candidates(cell) & used == usable) {
        return sum.options(board);
    }
    let lost = sum.all_but(board, &fit.usable);
    let ways = sum.ways(board, MOST_WAYS_LISTED);
    let subject = sum.subject(board, &|other| match ways {
        Some(_) => other.usable == fit.usable,
        None => other.combinations == fit.combinations && sum.all_but(board, &other.usable) == lost,
    });
    let spoiler_free = format!("{} can be made in only some ways", subject.text);
    let Some(ways) = ways else {
        if sum.is_cage_like {
            return listing(subject, &fit.combinations).then(&sum.misfits(board, &fit.combinations, &lost));
        }
        let failures = (0..sum.cells.len()).flat_map(|index| failures(board, sum, index)).join("; ");
        let rest = format!(
            " rules out some digits: {failures}. No candidates make that without a repeat in a house or a cage"
        );
        return subject.then(&rest).spoiler_free(spoiler_free);
    };
    let written = ways.iter().map(|way| {
        let [left, right] = [&way[..sum.added], &way[sum.added..]].map(|digits| digits.iter().join("+"));
        match (sum.is_difference(), sum.total) {
            (false, _) => left,
            (true, 0) => format!("{left} = {right}"),
            (true, excess) => format!("{left} = {right}+{excess}"),
        }
    });
    let order = if sum.is_difference() || ways.len() == 1 { "" } else { " in that order" };
    let mut reason = subject.then(&format!(" can only be {}{order}", list(written, "or"))).spoiler_free(spoiler_free);
    reason.brief += &format!(" = [{}]", ways.iter().map(|way| way.iter().copied().map(symbol).join("")).join("/"));
    reason
}

/// What each candidate that the cell at `index` loses would ask of the other cells. Those beyond the usable digits are
/// left to the nearest of them.
fn failures(board: &PencilGrid, sum: &KnownSum, index: usize) -> Vec<String> {
    let usable = sum.fit(board).usable[index];
    let lost = board.candidates(sum.cells[index]) - usable;
    let inner = lost & between(usable.lowest().into(), usable.highest().into());
    let low = lost & between(1, usable.lowest().into());
    let high = lost - inner - low;
    let edge = |run: DigitSet, digit, beyond: &str| {
        let beyond = if run.len() > 1 { format!(", and {beyond} is worse") } else { String::new() };
        (!run.is_empty()).then(|| sum.remainder(board, index, digit) + &beyond)
    };
    let inner = inner.iter().map(|digit| sum.remainder(board, index, digit));
    edge(low, low.highest(), "less").into_iter().chain(inner).chain(edge(high, high.lowest(), "more")).collect()
}
