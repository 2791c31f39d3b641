//! A combination that would leave nothing for a cell or a cage that sees all of its cells.

use itertools::Itertools;

use super::cell_or_cage::CellOrCage;
use crate::filters::cage::Fit;
use crate::logic::deduction::Reason;
use crate::logic::effect::Marks;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::{CageKinds, State};
use crate::logic::sums::KnownSum;
use crate::logic::technique::Technique;
use crate::logic::wording::{combination_list, symbol};
use crate::model::DigitSet;

pub fn find(state: &State, kinds: CageKinds, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let items = CellOrCage::all(state, kinds);
    let everywhere = board.cells().collect();
    for sum in state.cage_like_sums(kinds).filter(|sum| sum.fit(board).combinations.len() > 1) {
        board.check_time()?;
        let seeing = board.seeing(everywhere, sum.cells.iter().copied());
        let rivals = items.iter().filter(|item| item.cells().iter().all(|&cell| seeing.contains(cell))).collect_vec();
        let clash = |&set: &DigitSet| Some((set, *rivals.iter().find(|rival| rival.needs_one_of(board, set))?));
        let clashes = sum.fit(board).combinations.iter().filter_map(clash).collect_vec();
        // One rival is easier to follow than several, where it is enough.
        let is_worded = !sink.is_grading();
        for rival in clashes.iter().filter(|_| is_worded).map(|clash| clash.1.cells()).unique() {
            conclude(
                state,
                sum,
                &clashes.iter().copied().filter(|clash| clash.1.cells() == rival).collect_vec(),
                sink,
            )?;
        }
        if !clashes.is_empty() {
            conclude(state, sum, &clashes, sink)?;
        }
    }
    CONTINUE
}

fn conclude(state: &State, sum: &KnownSum, clashes: &[(DigitSet, &CellOrCage)], sink: &mut DeductionSink) -> Flow {
    let (board, technique) = (&state.board, Technique::ConflictingCombinations);
    let spared = sum.fit(board).combinations.iter().copied().filter(|&set| clashes.iter().all(|clash| clash.0 != set));
    let fit = Fit::among(spared.collect(), &sum.candidates(board.candidate_table()));
    sink.remove(technique, 0, sum.lost_to(board, &fit), || {
        let mut reason = reason(state, sum, clashes, &fit);
        reason.text += &sum.misfits(board, &fit.combinations, &sum.lost_to(board, &fit));
        reason
    })?;
    for digit in (fit.required() - sum.fit(board).required()).iter() {
        let cells = sum.cells_for(board, digit);
        let marks: Marks = board.ruled_out_by(digit, cells.iter().copied());
        sink.remove(technique, 1, marks, || {
            let mut reason = reason(state, sum, clashes, &fit);
            reason.text += &format!(", with {} in {}", symbol(digit), board.cell_choice(cells));
            reason
        })?;
    }
    CONTINUE
}

fn reason(state: &State, sum: &KnownSum, clashes: &[(DigitSet, &CellOrCage)], fit: &Fit) -> Reason {
    let board = &state.board;
    let mut reason = CellOrCage::Sum(sum).options(board).using_cells(board, sum.cells.iter().copied());
    for rival in clashes.iter().map(|clash| clash.1).unique_by(|rival| rival.cells()) {
        let sets = clashes.iter().filter(|clash| clash.1.cells() == rival.cells()).map(|clash| clash.0).collect_vec();
        let (sets, name) = (combination_list(&sets), board.cell_list(rival.cells().iter().copied()));
        let cells = board.cell_list(sum.cells.iter().copied());
        reason = reason
            .and(rival.options(board))
            .then(&format!(". Putting {sets} in {cells} would leave nothing for {name}"));
    }
    reason.text += &format!(". That leaves {}", combination_list(&fit.combinations));
    reason
}
