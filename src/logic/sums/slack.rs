//! How far a tally's total lies above the least that its cells can make, given that those of one house differ.
//!
//! A subtracted digit `d` is mirrored to `size + 1 - d`, so that every term is added and every bound is a least.

use arrayvec::ArrayVec;

use super::tally::{HEAVIEST, Tally};
use crate::bits::bits;
use crate::filters::short_sum::Reversed;
use crate::logic::board::PencilGrid;
use crate::logic::effect::{Marks, merged};
use crate::model::{CellIndex, Digit, DigitSet, HouseIndex, MAX_HOUSES};

/// The most cells in a tally that is bounded, each as often as it counts.
pub const WIDEST: usize = 26;

/// Some of the terms. Bit `n` stands for the `n`th.
type Terms = u32;

/// Terms of one sign that must differ.
#[derive(Clone, Copy)]
pub struct Part {
    terms: Terms,
    /// `None` for a term on its own.
    pub house: Option<HouseIndex>,
    pub is_subtracted: bool,
    /// The digits that give its least total, mirrored if it is subtracted.
    lowest: DigitSet,
}

pub struct Slack {
    size: usize,
    /// Each cell, as often as it counts, with its candidates, which are mirrored if it is subtracted.
    terms: ArrayVec<(CellIndex, DigitSet), WIDEST>,
    pub parts: ArrayVec<Part, WIDEST>,
    pub spare: i32,
}

impl Slack {
    /// `None` if the tally is too wide, or counts a cell too often.
    pub fn new(board: &PencilGrid, tally: &Tally) -> Option<Self> {
        if tally.width == 0 || tally.width > WIDEST as i32 {
            return None;
        }
        let mut slack = Self { size: board.size, terms: ArrayVec::new(), parts: ArrayVec::new(), spare: tally.total };
        // The cells that count at least once, at least twice and so on; those that are added, then the others.
        let mut layers = [[0; HEAVIEST as usize]; 2];
        for (cell, &weight) in tally.weights.iter().enumerate().filter(|&(_, &weight)| weight != 0) {
            let digits = slack.oriented(board.candidates(cell), weight < 0);
            for layer in layers[usize::from(weight < 0)].get_mut(..weight.unsigned_abs() as usize)? {
                *layer |= 1 << slack.terms.len();
                slack.terms.push((cell, digits));
            }
            slack.spare -= weight.min(0) * (board.size as i32 + 1);
        }
        for (layers, is_subtracted) in layers.into_iter().zip([false, true]) {
            for layer in layers.into_iter().filter(|&layer| layer != 0) {
                slack.divide(board, layer, is_subtracted)?;
            }
        }
        slack.spare -= slack.parts.iter().map(|part| part.lowest.sum() as i32).sum::<i32>();
        Some(slack)
    }

    /// Cuts a layer into parts, taking first the house that raises the least total most.
    fn divide(&mut self, board: &PencilGrid, mut rest: Terms, is_subtracted: bool) -> Option<()> {
        let (mut in_house, mut met, mut shared) = ([0; MAX_HOUSES], 0, 0u128);
        for term in bits(rest) {
            let cell = self.terms[term].0;
            board.positions(cell).iter().for_each(|position| in_house[position.house] |= 1 << term);
            shared |= met & board.tables.houses_of[cell];
            met |= board.tables.houses_of[cell];
        }
        while rest != 0 {
            let first = rest & rest.wrapping_neg();
            let (mut best, mut best_gain) = ((first, None), (0, 1));
            for house in bits(shared) {
                let terms: Terms = in_house[house] & rest;
                if terms & terms.wrapping_sub(1) == 0 {
                    shared &= !(1 << house);
                    continue;
                }
                let apart: u32 = bits(terms).map(|term| u32::from(self.terms[term].1.lowest())).sum();
                let gain = (self.lowest(terms, DigitSet::EMPTY)?.sum() - apart, terms.count_ones());
                if gain > best_gain {
                    (best, best_gain) = ((terms, Some(house)), gain);
                }
            }
            let (terms, house) = best;
            self.parts.push(Part { terms, house, is_subtracted, lowest: self.lowest(terms, DigitSet::EMPTY)? });
            rest &= !terms;
        }
        Some(())
    }

    /// A different digit for each term, no lower than its lowest candidate, out of those that any of them has.
    fn lowest(&self, terms: Terms, banned: DigitSet) -> Option<DigitSet> {
        let available = bits(terms).fold(DigitSet::EMPTY, |all, term| all | self.terms[term].1) - banned;
        let mut taken = DigitSet::EMPTY;
        for term in bits(terms) {
            let own = (self.terms[term].1 - banned).0;
            let from_lowest = DigitSet(own | own.wrapping_neg());
            taken |= DigitSet::of(((available - taken) & from_lowest).iter().next()?);
        }
        Some(taken)
    }

    /// Digits as a term of this sign has them, or the other way round.
    fn oriented(&self, digits: DigitSet, is_subtracted: bool) -> DigitSet {
        if is_subtracted { Reversed::new(digits).subtracted_from(self.size as i32 + 1) } else { digits }
    }

    pub fn cells(&self, part: &Part) -> Vec<CellIndex> {
        bits(part.terms).map(|term| self.terms[term].0).collect()
    }

    /// The lowest digits of a part that is added, and the highest of one that is subtracted.
    pub fn extreme_digits(&self, part: &Part) -> DigitSet {
        self.oriented(part.lowest, part.is_subtracted)
    }

    /// The candidates of the tally's cells that would take more than there is to spare.
    pub fn excessive(&self) -> Marks {
        let mut marks = Marks::new();
        let mut first = 0;
        for same in self.terms.chunk_by(|one, other| one.0 == other.0) {
            let own: Terms = ((1 << same.len()) - 1) << first;
            first += same.len();
            let parts = || self.parts.iter().filter(|part| part.terms & own != 0);
            let cost = |part: &Part, digit: Digit| {
                let others = self.lowest(part.terms & !own, DigitSet::of(digit))?;
                Some(others.sum() as i32 + i32::from(digit) - part.lowest.sum() as i32)
            };
            let is_excessive = |&digit: &Digit| {
                parts().map(|part| cost(part, digit)).sum::<Option<i32>>().is_none_or(|cost| cost > self.spare)
            };
            let lost: DigitSet = same[0].1.iter().filter(is_excessive).collect();
            if !lost.is_empty() {
                marks.push((same[0].0, self.oriented(lost, parts().any(|part| part.is_subtracted))));
            }
        }
        merged(marks)
    }

    /// The digits that a part cannot do without, with no more to spare than there is.
    pub fn required(&self, part: &Part) -> DigitSet {
        let limit = part.lowest.sum() as i32 + self.spare;
        let is_required = |&digit: &Digit| {
            self.lowest(part.terms, DigitSet::of(digit)).is_none_or(|digits| digits.sum() as i32 > limit)
        };
        self.oriented(part.lowest.iter().filter(is_required).collect(), part.is_subtracted)
    }
}
