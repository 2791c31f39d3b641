//! Which digits fit a clue, given that its cells may also see each other.

use std::ops::ControlFlow;

use super::board::PencilGrid;
use super::clues::CluePart;
use crate::filters::primitive;
use crate::model::{Condition, Digit, DigitSet};

/// A clue with more open cells has too many fillings to try, and is held to its filter alone.
const MOST_CELLS_TRIED: usize = 6;

impl CluePart {
    /// What each of its cells may hold.
    pub fn possible(&self, board: &PencilGrid) -> Vec<DigitSet> {
        self.cells.iter().map(|&cell| board.possible(cell)).collect()
    }

    pub fn blanks(&self, board: &PencilGrid) -> usize {
        self.cells.iter().filter(|&&cell| board.digit(cell).is_none()).count()
    }

    /// Keeps the digits that the primitive alone can use, and says whether it can hold. Out of time, it keeps all.
    pub fn filter(&self, board: &PencilGrid, digits: &mut [DigitSet]) -> bool {
        board.is_out_of_time() || primitive::filter(&self.condition, board.size, digits).is_some()
    }

    /// Those of `digits` that occur in some filling; none if there is no filling.
    pub fn usable(&self, board: &PencilGrid, digits: &[DigitSet]) -> Vec<DigitSet> {
        let (mut digits, mut usable) = (digits.to_vec(), vec![DigitSet::EMPTY; digits.len()]);
        if !self.filter(board, &mut digits) {
            return usable;
        } else if !self.needs_search(&digits) {
            return digits;
        }
        for index in 0..digits.len() {
            for digit in digits[index].iter() {
                if !usable[index].contains(digit) {
                    let mut narrowed = digits.clone();
                    narrowed[index] = DigitSet::of(digit);
                    let _ = self.fill(board, narrowed, 0, &mut |filling| {
                        usable.iter_mut().zip(filling).for_each(|(usable, &digit)| *usable |= digit);
                        ControlFlow::Break(())
                    });
                }
            }
            if board.is_out_of_time() {
                return digits;
            }
            digits[index] = usable[index];
        }
        usable
    }

    pub fn can_hold(&self, board: &PencilGrid, mut digits: Vec<DigitSet>) -> bool {
        self.filter(board, &mut digits)
            && (!self.needs_search(&digits) || self.fill(board, digits, 0, &mut |_| ControlFlow::Break(())).is_break())
    }

    /// The fillings out of `digits`, unless there are more than `most`.
    pub fn fillings(&self, board: &PencilGrid, digits: &[DigitSet], most: usize) -> Option<Vec<Vec<Digit>>> {
        let mut fillings = Vec::new();
        let mut keep = |filling: &[DigitSet]| {
            fillings.push(filling.iter().map(|digit| digit.lowest()).collect());
            if fillings.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let is_listed = is_short(digits) && self.fill(board, digits.to_vec(), 0, &mut keep).is_continue();
        is_listed.then_some(fillings)
    }

    fn needs_search(&self, digits: &[DigitSet]) -> bool {
        !matches!(self.condition, Condition::Combination(_)) && is_short(digits)
    }

    /// Chooses a digit for each cell from `next` on. It also breaks once the time is up.
    fn fill(
        &self,
        board: &PencilGrid,
        mut digits: Vec<DigitSet>,
        next: usize,
        visit: &mut dyn FnMut(&[DigitSet]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        board.check_time()?;
        if primitive::filter(&self.condition, board.size, &mut digits).is_none() {
            return ControlFlow::Continue(());
        }
        let Some(&cell) = self.cells.get(next) else { return visit(&digits) };
        for digit in digits[next].iter().map(DigitSet::of) {
            let mut chosen = digits.clone();
            chosen[next] = digit;
            (next + 1..chosen.len())
                .filter(|&later| board.sees(cell, self.cells[later]))
                .for_each(|later| chosen[later] -= digit);
            self.fill(board, chosen, next + 1, visit)?;
        }
        ControlFlow::Continue(())
    }
}

fn is_short(digits: &[DigitSet]) -> bool {
    digits.iter().filter(|digits| digits.len() > 1).count() <= MOST_CELLS_TRIED
}
