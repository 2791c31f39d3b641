//! Guessing by digits, for puzzles without sums.
//!
//! Their conflicts gather round a digit, such as the 9s of thermometers, more than round any cell. So a guess tries one
//! digit, the one that has failed most, and cells that have that digit weigh more. A digit with two places in a house
//! is as good a guess as a cell with two candidates. These ideas are from the Interactive Sudoku Solver.

use super::node::{Cells, NARROW, Node};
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

    /// The digit to try in a cell of a lane, given the bilocals of its houses. It is noted in the lane and in
    /// its copy.
    #[inline(always)]
    pub(super) fn pick<V: Lanes16>(
        &self,
        grid: &mut Node<V>,
        copy: &mut [V],
        cell: Slot,
        lane: usize,
        bilocals: u16,
    ) -> u16 {
        let candidates = grid[cell].get(lane);
        let bilocal = candidates & bilocals;
        let digit = self.heaviest_of(if bilocal != 0 && candidates.count_ones() > 2 { bilocal } else { candidates });
        grid[self.word].set(lane, digit);
        copy[self.word.index()].set(lane, digit);
        digit
    }
}

/// Where to look for bilocals: digits with just two places in a row, a column or a block.
#[derive(Clone, Default)]
pub(super) struct Bilocals {
    houses: Vec<Cells>,
    /// For each variable, the places of its houses in that list. Without blocks the third is its row again.
    pub(super) homes: Vec<[Slot; 3]>,
}

impl Bilocals {
    /// The `houses` are the rows, the columns, and any blocks.
    pub(super) fn prepare(&mut self, size: usize, houses: &[Cells], variables: impl Iterator<Item = Slot>) {
        houses.clone_into(&mut self.houses);
        let mut third = [0; (NARROW * NARROW) as usize];
        for (number, house) in houses.iter().enumerate().filter(|(number, _)| number / size != 1) {
            house.iter().for_each(|cell| third[cell.index()] = number);
        }
        let homes = |cell: usize| [cell / size, size + cell % size, third[cell]].map(Slot::new);
        self.homes.clear();
        self.homes.extend(variables.map(Slot::index).map(homes));
    }

    /// Writes those of each house.
    #[inline(always)]
    pub(super) fn find<V: Lanes16>(&self, grid: &Node<V>, of_houses: &mut Node<V>) {
        for (house, bilocals) in self.houses.iter().zip(of_houses) {
            // The usual length gets code of its own, without a loop.
            let is_tuned = V::IS_TUNED && house.len() == 9;
            *bilocals = if is_tuned { in_two_of(grid, &house[..9]) } else { in_two_of(grid, house) };
        }
    }
}

#[inline(always)]
fn in_two_of<V: Lanes16>(grid: &Node<V>, cells: &[Slot]) -> V {
    let (mut once, mut twice, mut thrice) = (V::zero(), V::zero(), V::zero());
    for cell in short(cells) {
        thrice = thrice | (twice & grid[cell]);
        twice = twice | (once & grid[cell]);
        once = once | grid[cell];
    }
    twice.without(thrice)
}
