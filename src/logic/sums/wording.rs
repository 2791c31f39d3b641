//! Says what a sum can be, quoting only the candidates that matter.

use std::ops::Range;

use itertools::Itertools;

use super::derivation::equation;
use super::sum::KnownSum;
use crate::filters::cage::{Fit, PerCell};
use crate::logic::board::PencilGrid;
use crate::logic::conditions::Conditions;
use crate::logic::deduction::Reason;
use crate::logic::effect::{Candidate, Marks};
use crate::logic::notation;
use crate::logic::wording::{MOST_COMBINATIONS_LISTED, combination_list, symbol};
use crate::model::{Digit, DigitSet};

impl KnownSum {
    /// "The 7 cage at r1c1, with no 3 in r1c2, can only be {1,6} or {2,5}", or the step that has said so.
    pub fn options(&self, board: &PencilGrid) -> Reason {
        let sets = &self.fit(board).combinations;
        let terms = self.terms();
        let Some((step, _)) = board.stating(&terms).find(|(_, stated)| stated.combinations == *sets) else {
            return listing(self.subject(board, &|fit| fit.combinations == *sets), sets);
        };
        let mut reason = listing(self.derivation(board), sets);
        if !reason.cited.contains(step) {
            reason.cited.push(*step);
            reason.text += &format!(" (step {})", step + 1);
        }
        reason
    }

    /// The [derivation](Self::derivation), then as few of the candidates as keep the fit `is_same`, ready for a verb.
    pub fn subject(&self, board: &PencilGrid, is_same: &dyn Fn(&Fit) -> bool) -> Reason {
        let is_same = |candidates: &[DigitSet]| is_same(&self.fit_to(board, candidates));
        Conditions::new(board, &self.cells, &self.plain_candidates(board), &is_same).after(
            self.derivation(board),
            ", with ",
            ",",
        )
    }

    /// The candidates that go without saying: what the placed digits leave. The two cells of a pair limit each other,
    /// so there a digit that only one of them sees is worth saying.
    fn plain_candidates(&self, board: &PencilGrid) -> PerCell<DigitSet> {
        match self.unseen(board) {
            pair if pair.len() == 2 => pair.iter().map(|_| DigitSet::union(&pair)).collect(),
            unseen => unseen,
        }
    }

    /// ". With 8 in r4c3 the other cells would need {1,9}, which they cannot take", for those of the `lost` candidates that
    /// are in one of the `combinations`. Nothing if there are none.
    pub fn misfits(&self, board: &PencilGrid, combinations: &[DigitSet], lost: &Marks) -> String {
        let each = lost.iter().flat_map(|&(cell, digits)| digits.iter().map(move |digit| (digit, cell)));
        let by_digit = each.sorted().collect_vec();
        let clauses = by_digit.chunk_by(|a, b| a.0 == b.0).filter_map(|same| {
            let (digit, cells) = (same[0].0, board.cell_choice(same.iter().map(|lost| lost.1)));
            let rests = combinations.iter().filter(|set| set.contains(digit)).map(|&set| set - DigitSet::of(digit));
            let rests = rests.collect_vec();
            (!rests.is_empty()).then(|| (format!("{} in {cells}", symbol(digit)), combination_list(&rests)))
        });
        let clauses = clauses.enumerate().map(|(index, (assumed, rests))| match index {
            0 => format!(". With {assumed} the other cells would need {rests}"),
            _ => format!(", and with {assumed} they would need {rests}"),
        });
        let text: String = clauses.collect();
        if text.is_empty() { text } else { text + ", which they cannot take" }
    }

    /// "r1c1 = 4 would need r1c2 + r2c3 = 17": what is left of the equation with a digit in the cell at `index`.
    pub fn remainder(&self, board: &PencilGrid, index: usize, digit: Digit) -> String {
        let side =
            |range: Range<usize>| range.filter(|&other| other != index).map(|other| self.cells[other]).collect_vec();
        let (left, right) = (side(0..self.added), side(self.added..self.cells.len()));
        let total = self.total - self.sign(index) * i32::from(digit);
        let rest = if left.is_empty() || (total < 0 && !right.is_empty()) {
            equation(board, &right, &left, -total)
        } else {
            equation(board, &left, &right, total)
        };
        format!("{} would need {rest}", board.statement(Candidate { cell: self.cells[index], digit }))
    }
}

/// Ends a sum's `subject` with its combinations.
pub fn listing(subject: Reason, sets: &[DigitSet]) -> Reason {
    let spoiler_free = format!("{} can be made in only some ways", subject.text);
    let mut reason = subject.then(&format!(" can only be {}", combination_list(sets))).spoiler_free(spoiler_free);
    if sets.len() <= MOST_COMBINATIONS_LISTED {
        reason.brief += &format!(" = {}", notation::sets(sets));
        reason.sums[0].combinations = sets.to_vec();
    }
    reason
}
