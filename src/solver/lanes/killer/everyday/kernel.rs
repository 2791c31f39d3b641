//! The sweep and the guess of a search that has one node at a time.

use std::marker::PhantomData;
use std::sync::Arc;

use super::Grid;
use super::blocks::{self, Blocks};
use super::sums::Sums;
use super::views::Views;
use crate::model::{CellIndex, Condition, Digit, Geometry, Primitive, Puzzle};
use crate::solver::lanes::killer::node::{NARROW, WIDE};
use crate::solver::lanes::killer::pair::Pair;
use crate::solver::lanes::killer::tables::{TableStore, Tables, values_of};
use crate::solver::lanes::search::{Kernel, LaneStates};
use crate::solver::lanes::simd::{Isa, LaneSet, Lanes, MOST_WORDS, ROW_LANES, Row, Slot, Word, short};

#[derive(Clone)]
pub(super) struct EverydayKernel<I> {
    /// A classic grid lies as `blocks` has it, which allows the triad rule. Any other lies as `views` has it.
    is_classic: bool,
    size: usize,
    blocks: Blocks,
    views: Views,
    /// Only a classic grid has any.
    pub(super) sums: Sums,
    pairs: Vec<Pair>,
    tables: Tables<Word>,
    /// The node as it was when the latest sweep began.
    before: Grid,
    isa: PhantomData<I>,
}

impl<I> EverydayKernel<I> {
    pub(super) fn new() -> Self {
        Self {
            is_classic: true,
            size: 0,
            blocks: Blocks::new(),
            views: Views::new(),
            sums: Sums::default(),
            pairs: Vec::new(),
            tables: Tables::new(),
            before: [Word::zero(); _],
            isa: PhantomData,
        }
    }

    /// Drops all clues and takes on the houses of a puzzle. Gives its node with every digit in every cell.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, puzzle: &Puzzle) -> Grid {
        self.sums.clear();
        self.pairs.clear();
        self.size = puzzle.size();
        self.is_classic = puzzle.geometry() == Geometry::CLASSIC;
        if self.is_classic { self.blocks.empty_grid } else { self.views.lay_out(puzzle) }
    }

    /// The word of each cell.
    #[inline(always)]
    pub(super) fn word_of(&self) -> &[u8] {
        if self.is_classic { &blocks::WORD_OF } else { self.views.word_of() }
    }

    /// Adds those of the primitives that are relations on pairs.
    pub(super) fn add_pairs(&mut self, primitives: &[Primitive]) {
        let mut latest = None;
        for primitive in primitives {
            let Condition::Pair(partners) = &primitive.condition else { continue };
            if latest.is_none() {
                self.tables.prepare(self.size);
            }
            // Many clues in a row share one relation.
            let table = match latest {
                Some((shared, table)) if Arc::ptr_eq(shared, partners) => table,
                _ => self.tables.relation(&values_of(partners)),
            };
            latest = Some((partners, table));
            let cells = [0, 1].map(|end| Slot::new(self.word_of()[primitive.cells[end]].into()));
            self.pairs.push(Pair { cells, table, conflicts: 0 });
        }
    }
}

impl<I: Isa> Kernel<MOST_WORDS> for EverydayKernel<I> {
    type Vector = Word;

    #[inline(always)]
    fn words(&self) -> usize {
        if self.is_classic { blocks::WORDS } else { self.views.words() }
    }

    #[inline(always)]
    fn sweep(&mut self, grid: &mut Grid, busy: LaneSet) -> LaneStates {
        for first in (0..self.words()).step_by(ROW_LANES) {
            I::Row::load(&grid[first..]).store(&mut self.before[first..]);
        }
        // A clue that cannot hold leaves a cell empty, which the houses see.
        self.sums.sweep::<I::Row>(grid);
        if self.size <= NARROW as usize {
            self.sweep_pairs::<NARROW>(grid);
        } else {
            self.sweep_pairs::<WIDE>(grid);
        }
        if !self.sweep_houses(grid) {
            return LaneStates { dead: busy, ..LaneStates::default() };
        }
        // Only a sweep that changed nothing has checked every rule against the grid.
        if self.has_changed(grid) {
            return LaneStates::default();
        }
        if self.is_full(grid) {
            return LaneStates { solved: busy, ..LaneStates::default() };
        }
        if !self.is_classic {
            self.views.lock_candidates::<I::Row>(grid);
            if self.has_changed(grid) {
                return LaneStates::default();
            }
        }
        LaneStates { stalled: busy, ..LaneStates::default() }
    }

    /// Tries the lowest digit of the first cell with the fewest.
    #[inline(always)]
    fn split(&self, grid: &mut Grid, copy: &mut [Word], _: usize) -> Option<CellIndex> {
        let (mut cell, mut fewest) = (0, u32::MAX);
        for (other, word) in short(self.word_of()).enumerate() {
            // A decided cell wraps round to the most.
            let spare = grid[usize::from(word)].get(0).count_ones().wrapping_sub(2);
            if spare < fewest {
                (cell, fewest) = (other, spare);
            }
        }
        let word = usize::from(self.word_of()[cell]);
        let candidates = grid[word].get(0);
        let others = candidates & (candidates - 1);
        (grid[word], copy[word]) = (Word::splat(candidates ^ others), Word::splat(others));
        Some(cell)
    }

    #[inline(always)]
    fn write_solution(&self, grid: &Grid, _: usize, digits: &mut [Digit]) {
        for (digit, word) in digits.iter_mut().zip(short(self.word_of())) {
            *digit = grid[usize::from(word)].get(0).trailing_zeros() as Digit + 1;
        }
    }
}

impl<I: Isa> EverydayKernel<I> {
    #[inline(always)]
    fn has_changed(&self, grid: &Grid) -> bool {
        let mut removed = I::Row::splat(0);
        for first in (0..self.words()).step_by(ROW_LANES) {
            removed = removed | (I::Row::load(&grid[first..]) ^ I::Row::load(&self.before[first..]));
        }
        !removed.is_zero()
    }

    #[inline(always)]
    fn is_full(&self, grid: &Grid) -> bool {
        let mut open = I::Row::splat(0);
        for first in (0..self.words()).step_by(ROW_LANES) {
            let candidates = I::Row::load(&grid[first..]);
            open = open | (candidates ^ candidates.single());
        }
        open.is_zero()
    }

    #[inline(always)]
    fn sweep_pairs<const DIGITS: u32>(&self, grid: &mut Grid) {
        for pair in &self.pairs {
            pair.filter::<Word, DIGITS>(grid, &self.tables.relations);
        }
    }

    /// Gives `false` if a cell is empty, or a house lacks or repeats a digit.
    #[inline(always)]
    fn sweep_houses(&mut self, grid: &mut Grid) -> bool {
        if !self.is_classic {
            return self.views.sweep::<I::Row>(grid);
        }
        // The blocks cost a fraction of what the sums do, so they get two turns.
        for _ in 0..2 {
            if !self.blocks.sweep::<I::Row>(grid) {
                return false;
            }
        }
        true
    }
}
