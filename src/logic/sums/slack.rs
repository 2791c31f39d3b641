//! How far a tally's total lies above the least that its cells can make, given that those of one house differ.
//!
//! A subtracted digit `d` is mirrored to `size + 1 - d`, so that every term is added and every bound is a least.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::tally::{HEAVIEST, Tally, WIDEST};
use crate::bits::{bits, small_count};
use crate::filters::cage::PerCell;
use crate::filters::short_sum::Reversed;
use crate::logic::board::PencilGrid;
use crate::logic::effect::{Marks, merged};
use crate::model::{CellIndex, Digit, DigitSet, HouseIndex, MAX_HOUSES};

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

/// More than any tally has to spare.
const BEYOND_REACH: i32 = 1 << 16;

/// The most that one candidate adds to each part that has come up on one board. A part is told by its cells, a byte for
/// each, their number, and whether it is subtracted.
#[derive(Default)]
pub struct PartCosts(FxHashMap<(u128, u8, bool), i32>);

pub struct Slack {
    size: usize,
    /// Each cell, as often as it counts, with its candidates, which are mirrored if it is subtracted.
    terms: ArrayVec<(CellIndex, DigitSet), WIDEST>,
    pub parts: ArrayVec<Part, WIDEST>,
    /// For each term, the place of its part.
    part_of: [u8; WIDEST],
    pub spare: i32,
}

impl Slack {
    /// `None` if the tally is too wide, or counts a cell too often.
    pub fn new(board: &PencilGrid, tally: &Tally) -> Option<Self> {
        if !tally.is_bounded() {
            return None;
        }
        let mut slack = Self {
            size: board.size,
            terms: ArrayVec::new(),
            parts: ArrayVec::new(),
            part_of: [0; _],
            spare: tally.total,
        };
        // The cells that count at least once, at least twice and so on; those that are added, then the others.
        let mut layers = [[0; HEAVIEST as usize]; 2];
        for cell in tally.cells().iter() {
            let weight = tally.weights[cell];
            let digits = oriented(board.candidates(cell), board.size, weight < 0);
            for layer in &mut layers[usize::from(weight < 0)][..weight.unsigned_abs() as usize] {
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
        // For each house, what its terms gain by differing, and how many they are. It changes only where a part is taken.
        let (mut gains, mut stale) = ([(0, 0); MAX_HOUSES], shared);
        while rest != 0 {
            for house in bits(stale & shared) {
                let terms: Terms = in_house[house] & rest;
                if terms & terms.wrapping_sub(1) == 0 {
                    shared &= !(1 << house);
                    continue;
                }
                let apart: u32 = bits(terms).map(|term| u32::from(self.terms[term].1.lowest())).sum();
                gains[house] = ((self.lowest(terms, DigitSet::EMPTY)?.sum() - apart) as u8, small_count(terms) as u8);
            }
            let house = bits(shared).min_by_key(|&house| Reverse(gains[house]));
            let terms = house.map_or(rest & rest.wrapping_neg(), |house| in_house[house] & rest);
            bits(terms).for_each(|term| self.part_of[term] = self.parts.len() as u8);
            self.parts.push(Part { terms, house, is_subtracted, lowest: self.lowest(terms, DigitSet::EMPTY)? });
            stale = bits(terms).fold(0, |houses, term| houses | board.tables.houses_of[self.terms[term].0]);
            rest &= !terms;
        }
        Some(())
    }

    /// The [`least_digits`] of some terms, without those that are `banned`.
    fn lowest(&self, terms: Terms, banned: DigitSet) -> Option<DigitSet> {
        least_digits(bits(terms).map(|term| self.terms[term].1 - banned))
    }

    pub fn cells(&self, part: &Part) -> PerCell<CellIndex> {
        bits(part.terms).map(|term| self.terms[term].0).collect()
    }

    /// The lowest digits of a part that is added, and the highest of one that is subtracted.
    pub fn extreme_digits(&self, part: &Part) -> DigitSet {
        oriented(part.lowest, self.size, part.is_subtracted)
    }

    /// The candidates of the tally's cells that would take more than there is to spare.
    pub fn excessive(&self, costs: &mut PartCosts) -> Marks {
        let greatest: ArrayVec<i32, WIDEST> = self.parts.iter().map(|part| self.greatest_cost(part, costs)).collect();
        let mut marks = Marks::new();
        let mut end = 0;
        for same in self.terms.chunk_by(|one, other| one.0 == other.0) {
            let ((cell, digits), own) = (same[0], end..end + same.len());
            end = own.end;
            let place_of = |term: usize| usize::from(self.part_of[term]);
            if own.clone().map(|term| greatest[place_of(term)]).sum::<i32>() <= self.spare {
                continue;
            }
            let cost = |digit| own.clone().map(|term| self.cost(&self.parts[place_of(term)], term, digit)).sum::<i32>();
            let lost: DigitSet = digits.iter().filter(|&digit| cost(digit) > self.spare).collect();
            if !lost.is_empty() {
                marks.push((cell, oriented(lost, self.size, self.parts[place_of(own.start)].is_subtracted)));
            }
        }
        merged(marks)
    }

    /// What a digit in one of a part's terms adds to its least total.
    fn cost(&self, part: &Part, term: usize, digit: Digit) -> i32 {
        let others = self.lowest(part.terms & !(1 << term), DigitSet::of(digit));
        others.map_or(BEYOND_REACH, |others| others.sum() as i32 + i32::from(digit) - part.lowest.sum() as i32)
    }

    fn greatest_cost(&self, part: &Part, costs: &mut PartCosts) -> i32 {
        let cells = bits(part.terms).map(|term| self.terms[term].0 as u8);
        let key = cells.fold(0, |key, cell| key << 8 | u128::from(cell));
        *costs.0.entry((key, small_count(part.terms) as u8, part.is_subtracted)).or_insert_with(|| {
            let of_term = |term: usize| self.terms[term].1.iter().map(move |digit| self.cost(part, term, digit));
            bits(part.terms).flat_map(of_term).max().unwrap_or(0)
        })
    }

    /// The digits that a part cannot do without, with no more to spare than there is.
    pub fn required(&self, part: &Part) -> DigitSet {
        let limit = part.lowest.sum() as i32 + self.spare;
        let is_required = |&digit: &Digit| {
            self.lowest(part.terms, DigitSet::of(digit)).is_none_or(|digits| digits.sum() as i32 > limit)
        };
        oriented(part.lowest.iter().filter(is_required).collect(), self.size, part.is_subtracted)
    }
}

/// A different digit for each term, no lower than its lowest candidate, out of those that any of them has.
pub fn least_digits(terms: impl Iterator<Item = DigitSet> + Clone) -> Option<DigitSet> {
    let available = terms.clone().fold(DigitSet::EMPTY, |all, digits| all | digits);
    let mut taken = DigitSet::EMPTY;
    for DigitSet(own) in terms {
        let from_lowest = DigitSet(own | own.wrapping_neg());
        taken |= DigitSet::of(((available - taken) & from_lowest).iter().next()?);
    }
    Some(taken)
}

/// Digits as a term of this sign has them, or the other way round.
pub fn oriented(digits: DigitSet, size: usize, is_subtracted: bool) -> DigitSet {
    if is_subtracted { Reversed::new(digits).subtracted_from(size as i32 + 1) } else { digits }
}
