//! Guessing by digits, for puzzles without sums.
//!
//! Their conflicts gather round a digit, such as the 9s of thermometers, more than round any cell. So a guess tries one
//! digit, the one that has failed most, and cells that have that digit weigh more. A digit with two places in a house
//! is as good a guess as a cell with two candidates. These ideas are from the Interactive Sudoku Solver.

use super::node::{Cells, Node};
use crate::bits::bits;
use crate::model::MAX_CAGED_SIZE;
use crate::solver::lanes::simd::{LaneSet, Lanes16, Slot, short};

#[derive(Clone)]
pub(super) struct DigitGuide {
    /// The word that holds the digit of each lane's latest guess.
    word: Slot,
    /// How many branches have died after a guess at each digit.
    failures: [u64; MAX_CAGED_SIZE],
}

impl DigitGuide {
    pub(super) fn new(word: Slot) -> Self {
        Self { word, failures: [0; _] }
    }

    #[inline(always)]
    pub(super) fn note_failures<V: Lanes16>(&mut self, grid: &Node<V>, dead: LaneSet) {
        for lane in bits(dead) {
            self.failures[grid[self.word].get(lane).trailing_zeros() as usize % MAX_CAGED_SIZE] += 1;
        }
    }

    pub(super) fn fade(&mut self) {
        self.failures.iter_mut().for_each(|failures| *failures /= 2);
    }

    /// The digit that has failed most, as a set.
    pub(super) fn heaviest(&self) -> u16 {
        self.heaviest_of(u16::MAX)
    }

    /// The lowest on a tie.
    #[inline(always)]
    fn heaviest_of(&self, digits: u16) -> u16 {
        let rank = |digit: usize| self.failures[digit % MAX_CAGED_SIZE] << 4 | (15 - digit as u64);
        1 << (15 - bits(digits).map(rank).fold(0, u64::max) % 16)
    }

    /// The digit to try in a cell of a lane, given its [bilocal](find_bilocals) digits. It is noted in the lane and in
    /// its copy.
    #[inline(always)]
    pub(super) fn pick<V: Lanes16>(
        &self,
        grid: &mut Node<V>,
        copy: &mut [V],
        cell: Slot,
        lane: usize,
        bilocal: u16,
    ) -> u16 {
        let candidates = grid[cell].get(lane);
        let digit = self.heaviest_of(if bilocal != 0 && candidates.count_ones() > 2 { bilocal } else { candidates });
        grid[self.word].set(lane, digit);
        copy[self.word.index()].set(lane, digit);
        digit
    }
}

/// Finds each cell's digits that have just one other place in some house. A cell with any counts as having two
/// candidates.
#[inline(always)]
pub(super) fn find_bilocals<V: Lanes16>(grid: &Node<V>, houses: &[Cells], bilocals: &mut Node<V>, counts: &mut [V]) {
    for digits in &mut bilocals[..counts.len()] {
        *digits = V::zero();
    }
    for house in houses {
        let (mut once, mut twice, mut thrice) = (V::zero(), V::zero(), V::zero());
        for cell in short(house) {
            thrice = thrice | (twice & grid[cell]);
            twice = twice | (once & grid[cell]);
            once = once | grid[cell];
        }
        let two_places = twice.without(thrice);
        for cell in short(house) {
            bilocals[cell] = bilocals[cell] | (grid[cell] & two_places);
        }
    }
    for (count, &digits) in counts.iter_mut().zip(&*bilocals) {
        *count = count.min_bytes(V::splat(2) | V::splat(0xFF).where_zero(digits));
    }
}
