//! The first try at a puzzle as newspapers print it: a 9x9 killer, or a Sudoku, jigsaw or futoshiki of any size.
//!
//! Those seldom need a guess, and a search without guesses has only one node. So here the lanes hold that node's houses,
//! and then its sums, and little is set up.

mod blocks;
mod innies;
mod kernel;
mod sums;
#[cfg(test)]
mod tests;
mod views;

use arrayvec::ArrayVec;

use self::innies::Innies;
use self::kernel::EverydayKernel;
use super::builder::Contradiction;
use super::node::Node;
use super::setup::Setup;
use crate::model::{Cell, Condition, Geometry, Puzzle};
use crate::solver::lanes::search::{Findings, Kernel, LaneSearch, Query, Resumable};
use crate::solver::lanes::simd::{Isa, Lanes, MOST_WORDS, Word};

/// A byte names each word that is in use, so that no index needs checking.
type Grid = Node<Word>;

type Search<I> = LaneSearch<I, EverydayKernel<I>, MOST_WORDS>;

/// After this many, a search in all lanes is the better bet. That takes longer to set up for a killer.
const KILLER_SWEEPS: u32 = 128;
const VARIANT_SWEEPS: u32 = 64;
const SWEEPS_PER_TURN: u32 = 8;

/// It is the better bet at once, if the first guess comes with more candidates than this beyond one for each cell.
const MOST_SPARE: u32 = 520;

/// Pairs are filtered one by one. This many for each cell allows one on every border.
const MOST_PAIRS: usize = 2;

/// Whether cages with sums cover a classic grid, and there is no further rule.
pub(in crate::solver) fn is_everyday_killer(puzzle: &Puzzle) -> bool {
    let summed = puzzle.cages().iter().filter(|cage| cage.sum().is_some());
    puzzle.geometry() == Geometry::CLASSIC
        && puzzle.is_plain()
        && summed.map(|cage| cage.cells().len()).sum::<usize>() == 81
}

/// Whether the puzzle that `setup` has read has only rows, columns, blocks or regions, and some relations on pairs.
pub(in crate::solver) fn is_everyday_variant(setup: &Setup, puzzle: &Puzzle) -> bool {
    puzzle.cages().is_empty()
        && setup.primitives.len() <= MOST_PAIRS * setup.root.len()
        && setup.primitives.iter().all(|primitive| matches!(primitive.condition, Condition::Pair(_)))
        && !puzzle.geometry().has_diagonals()
        && !puzzle.has_extra_houses()
}

pub(in crate::solver) struct Everyday<I: Isa> {
    search: Box<Search<I>>,
    innies: Innies,
}

impl<I: Isa> Everyday<I> {
    #[inline(never)]
    pub(in crate::solver) fn new() -> Box<Self> {
        Box::new(Self { search: LaneSearch::new(EverydayKernel::new()), innies: Innies::new() })
    }

    /// A short search of a puzzle that [`is_everyday_killer`].
    pub(in crate::solver) fn try_killer(&mut self, puzzle: &Puzzle, query: Query) -> Findings {
        let loaded = I::run(
            #[inline(always)]
            || self.load_killer(puzzle),
        );
        loaded.map_or(Findings::NONE, |()| self.search_briefly(query, KILLER_SWEEPS))
    }

    /// A short search of a puzzle that [`is_everyday_variant`].
    pub(in crate::solver) fn try_variant(&mut self, setup: &Setup, puzzle: &Puzzle, query: Query) -> Findings {
        let kernel = &mut self.search.kernel;
        let mut grid = kernel.lay_out(puzzle);
        for (&word, &candidates) in kernel.word_of().iter().zip(&setup.root) {
            grid[usize::from(word)] = Word::splat(candidates);
        }
        kernel.add_pairs(&setup.primitives);
        self.start(puzzle, &grid);
        self.search_briefly(query, VARIANT_SWEEPS)
    }

    /// The candidates of each cell at the first guess of the latest search. There are none if it made no guess.
    pub(in crate::solver) fn stalled_root(&self) -> impl Iterator<Item = u16> {
        let word_of = self.search.kernel.word_of();
        self.search.stalled_root().into_iter().flat_map(|root| word_of.iter().map(|&word| root[usize::from(word)]))
    }

    pub(in crate::solver) fn effort(&mut self) -> &[u64] {
        self.search.effort()
    }

    fn search_briefly(&mut self, query: Query, sweeps: u32) -> Findings {
        let spare = |root: &[u16]| root.iter().map(|word| (word & word.wrapping_sub(1)).count_ones()).sum::<u32>();
        let is_hopeless = |search: &Search<I>| search.stalled_root().is_some_and(|root| spare(root) > MOST_SPARE);
        query.try_briefly(&mut *self.search, sweeps / SWEEPS_PER_TURN, SWEEPS_PER_TURN, is_hopeless)
    }

    #[inline(always)]
    fn start(&mut self, puzzle: &Puzzle, grid: &Grid) {
        let root = &grid[..self.search.kernel.words()];
        self.search.start(puzzle.geometry(), root.iter().map(|word| word.get(0)));
    }

    #[inline(always)]
    fn load_killer(&mut self, puzzle: &Puzzle) -> Result<(), Contradiction> {
        let mut grid = self.search.kernel.lay_out(puzzle);
        if puzzle.givens().digits().iter().fold(0, |any, digit| any | digit) != 0 {
            let givens = self.search.kernel.word_of().iter().zip(puzzle.givens().digits());
            for (&word, &given) in givens.filter(|&(_, &given)| given != 0) {
                grid[usize::from(word)] = Word::splat(1 << (given - 1));
            }
        }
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
        self.start(puzzle, &grid);
        Ok(())
    }

    #[inline(always)]
    fn add_cage(&mut self, grid: &mut Grid, cells: &[u8], sum: usize) -> Result<(), Contradiction> {
        self.innies.add_cage(cells, sum as u8);
        self.search.kernel.sums.add(grid, cells, sum, true)
    }
}
