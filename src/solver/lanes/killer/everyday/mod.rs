//! The first try at a 9x9 killer as newspapers print it, which seldom needs a guess.
//!
//! A search without guesses has only one node, so here the lanes hold that node's blocks, and then its sums.

mod blocks;
mod innies;
mod sums;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;

use arrayvec::ArrayVec;

use self::blocks::{Blocks, FULL_TOTAL, WORD_OF, WORDS};
use self::innies::Innies;
use self::sums::Sums;
use super::builder::Contradiction;
use crate::model::{Cell, CellIndex, Digit, Geometry, Puzzle};
use crate::solver::lanes::search::{Findings, Kernel, LaneSearch, LaneStates, Pause, Query, Resumable};
use crate::solver::lanes::simd::{Isa, LaneSet, Lanes, Word, short};
use crate::solver::outcome::End;

/// As many words as a byte can name, so that no index needs checking.
const CAPACITY: usize = 256;
type Grid = [Word; CAPACITY];

/// After this many, a search in all lanes is the better bet.
const MOST_SWEEPS: u32 = 128;
const SWEEPS_PER_TURN: u32 = 8;

/// It is the better bet at once, if the first guess comes with more candidates than this.
const MOST_CANDIDATES: u32 = 600;

/// Whether cages with sums cover a classic grid, and there is no further rule.
pub(in crate::solver) fn is_everyday(puzzle: &Puzzle) -> bool {
    let summed = puzzle.cages().iter().filter(|cage| cage.sum().is_some());
    puzzle.geometry() == Geometry::CLASSIC
        && puzzle.is_plain()
        && summed.map(|cage| cage.cells().len()).sum::<usize>() == 81
}

pub(in crate::solver) struct Everyday<I: Isa> {
    search: Box<LaneSearch<I, EverydayKernel<I>, CAPACITY>>,
    innies: Innies,
    empty_grid: Grid,
}

impl<I: Isa> Everyday<I> {
    #[inline(never)]
    pub(in crate::solver) fn new() -> Box<Self> {
        let kernel = EverydayKernel { sums: Sums::default(), blocks: Blocks::new(), total: 0, isa: PhantomData };
        Box::new(Self { search: LaneSearch::new(kernel), innies: Innies::new(), empty_grid: blocks::empty_grid() })
    }

    /// A short search of a puzzle that [`is_everyday`].
    pub(in crate::solver) fn try_quickly(&mut self, puzzle: &Puzzle, query: Query) -> Findings {
        let mut findings = Findings::NONE;
        let loaded = I::run(
            #[inline(always)]
            || self.load(puzzle),
        );
        if loaded.is_err() {
            return findings;
        }
        for _ in 0..MOST_SWEEPS / SWEEPS_PER_TURN {
            let (pause, found) = query.advance(&mut *self.search, SWEEPS_PER_TURN);
            if query.add(&mut findings, found) {
                return Findings { end: End::Stopped, ..findings };
            } else if pause == Pause::Exhausted {
                return findings;
            } else if self.stalled_root().map(u16::count_ones).sum::<u32>() > MOST_CANDIDATES {
                break;
            }
        }
        Findings { end: End::Interrupted, ..findings }
    }

    /// The candidates of each cell at the first guess of the latest search. There are none if it made no guess.
    pub(in crate::solver) fn stalled_root(&self) -> impl Iterator<Item = u16> {
        self.search.stalled_root().into_iter().flat_map(|root| WORD_OF.map(|word| root[usize::from(word)]))
    }

    pub(in crate::solver) fn effort(&mut self) -> &[u64] {
        self.search.effort()
    }

    #[inline(always)]
    fn load(&mut self, puzzle: &Puzzle) -> Result<(), Contradiction> {
        let mut grid = self.empty_grid;
        if puzzle.givens().digits().iter().fold(0, |any, digit| any | digit) != 0 {
            for (&word, &given) in WORD_OF.iter().zip(puzzle.givens().digits()).filter(|&(_, &given)| given != 0) {
                grid[usize::from(word)] = Word::splat(1 << (given - 1));
            }
        }
        self.search.kernel.sums.clear();
        self.innies.clear();
        for cage in puzzle.cages() {
            let sum = cage.sum().unwrap_or_default() as usize;
            let index = |cell: &Cell| (9 * cell.row + cell.column) as u8;
            // The usual lengths get code of their own, so that a cage costs one mispredicted branch at most.
            match cage.cells() {
                [a, b] => self.add_cage(&mut grid, &[index(a), index(b)], sum)?,
                [a, b, c] => self.add_cage(&mut grid, &[index(a), index(b), index(c)], sum)?,
                cells if cells.len() > 9 => return Err(Contradiction),
                cells => self.add_cage(&mut grid, &cells.iter().map(index).collect::<ArrayVec<u8, 9>>(), sum)?,
            }
        }
        self.innies.derive(&mut self.search.kernel.sums, &mut grid)?;
        self.search.start(Geometry::CLASSIC, grid[..WORDS].iter().map(|word| word.get(0)));
        Ok(())
    }

    #[inline(always)]
    fn add_cage(&mut self, grid: &mut Grid, cells: &[u8], sum: usize) -> Result<(), Contradiction> {
        self.innies.add_cage(cells, sum as u8);
        self.search.kernel.sums.add(grid, cells, sum, true)
    }
}

#[derive(Clone)]
struct EverydayKernel<I> {
    sums: Sums,
    blocks: Blocks,
    /// That of the words after the latest sweep, or 0 before a node's first.
    total: u16,
    isa: PhantomData<I>,
}

impl<I: Isa> Kernel<CAPACITY> for EverydayKernel<I> {
    type Vector = Word;

    #[inline(always)]
    fn words(&self) -> usize {
        WORDS
    }

    #[inline(always)]
    fn reset_lanes(&mut self, lanes: LaneSet) {
        if lanes != 0 {
            self.total = 0;
        }
    }

    #[inline(always)]
    fn sweep(&mut self, grid: &mut Grid, busy: LaneSet) -> LaneStates {
        self.sums.sweep::<I::Row>(grid);
        // The houses cost a fraction of what the sums do, so they get two turns.
        for _ in 0..2 {
            if !self.blocks.sweep::<I::Row>(grid) {
                return LaneStates { dead: busy, ..LaneStates::default() };
            }
        }
        let total = blocks::total::<I::Row>(grid);
        // Only a sweep that changed nothing has checked every rule against the grid.
        let unchanged = if std::mem::replace(&mut self.total, total) == total { busy } else { 0 };
        let solved = if total == FULL_TOTAL { unchanged } else { 0 };
        LaneStates { dead: 0, solved, stalled: unchanged & !solved }
    }

    /// Tries the lowest digit of the first cell with the fewest.
    #[inline(always)]
    fn split(&self, grid: &mut Grid, copy: &mut [Word], _: usize) -> Option<CellIndex> {
        let (mut cell, mut fewest) = (0, u32::MAX);
        for (other, word) in short(&WORD_OF).enumerate() {
            // A decided cell wraps round to the most.
            let spare = grid[usize::from(word)].get(0).count_ones().wrapping_sub(2);
            if spare < fewest {
                (cell, fewest) = (other, spare);
            }
        }
        let word = usize::from(WORD_OF[cell]);
        let candidates = grid[word].get(0);
        let others = candidates & (candidates - 1);
        (grid[word], copy[word]) = (Word::splat(candidates ^ others), Word::splat(others));
        Some(cell)
    }

    #[inline(always)]
    fn write_solution(grid: &Grid, _: usize, digits: &mut [Digit]) {
        for (digit, word) in digits.iter_mut().zip(short(&WORD_OF)) {
            *digit = grid[usize::from(word)].get(0).trailing_zeros() as Digit + 1;
        }
    }
}
