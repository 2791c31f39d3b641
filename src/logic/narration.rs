//! Turns deductions into steps for a reader, and keeps track of which step gave which fact.

use itertools::Itertools;

use super::conclusion::Conclusion;
use super::deduction::Deduction;
use super::effect::Effect;
use super::state::State;
use super::step::Step;
use crate::model::{CellIndex, Digit, DigitSet};

pub struct Narration<'a> {
    /// What the reader has on paper.
    pub state: State<'a>,
    pub steps: Vec<(Deduction, Step)>,
    /// The step that filled each cell.
    placed_by: Vec<Option<usize>>,
    /// The steps that struck digits out of each cell.
    removed_by: Vec<Vec<(usize, DigitSet)>>,
}

impl<'a> Narration<'a> {
    pub fn new(mut state: State<'a>) -> Self {
        state.board.stated = Some(Vec::new());
        let count = state.board.cells().len();
        Self { state, steps: Vec::new(), placed_by: vec![None; count], removed_by: vec![Vec::new(); count] }
    }

    /// Words a deduction and applies it.
    pub fn push(&mut self, deduction: Deduction) {
        let index = self.steps.len();
        let conclusion = Conclusion::new(&self.state.board, &deduction);
        let step = Step::new(&self.state.board, &deduction, &conclusion, self.uses(&deduction, &conclusion));
        conclusion.placements.iter().for_each(|found| self.placed_by[found.cell] = Some(index));
        conclusion.removals.iter().for_each(|&(cell, digits)| self.removed_by[cell].push((index, digits)));
        self.state.apply(&conclusion.effects());
        let stated = self.state.board.stated.get_or_insert_default();
        stated.extend(deduction.reason.sums.iter().map(|sum| (index, sum.clone())));
        self.steps.push((deduction, step));
    }

    fn uses(&self, Deduction { reason, effect, .. }: &Deduction, conclusion: &Conclusion) -> Vec<usize> {
        let board = &self.state.board;
        let mut uses = reason.filled.iter().filter_map(|&cell| self.placed_by[cell]).collect_vec();
        // A placement that is joined to a removal is a last candidate.
        let joined =
            conclusion.placements.iter().filter(|&found| !matches!(effect, Effect::Place(own) if own == found));
        for (cell, digits) in
            reason.premises.iter().copied().chain(joined.map(|found| (found.cell, board.all_digits())))
        {
            uses.extend(
                (digits - board.candidates(cell)).iter().filter_map(|digit| self.cause_of_absence(cell, digit)),
            );
        }
        uses.extend(&reason.cited);
        uses.into_iter().sorted().dedup().collect()
    }

    /// The step that ruled a digit out of a cell, if the start had not. A placed digit is the plainest cause.
    fn cause_of_absence(&self, cell: CellIndex, digit: Digit) -> Option<usize> {
        let board = &self.state.board;
        let filled = board.blockers(cell, digit).iter().chain(board.digit(cell).map(|_| cell));
        let removal =
            || self.removed_by[cell].iter().find(|removal| removal.1.contains(digit)).map(|removal| removal.0);
        filled.map(|filled| self.placed_by[filled]).min().unwrap_or_else(removal)
    }
}
