//! The engine for plain 9x9 Sudoku: a search node in each 32-bit lane.

mod batch;
mod board;
mod choice;
mod sweep;

use self::batch::{Batch, Job};
use self::board::WORDS;
use super::search::{Kernel, LaneSearch, LaneStates, Resumable};
use super::simd::{Isa, LaneSet, Lanes, Lanes32};
use crate::model::{CellIndex, ClassicGrid, Digit, Geometry};
use crate::solver::{Answer, Goal, Limits};

pub(in crate::solver) struct Classic<I: Isa> {
    batch: Batch<I::U32>,
    single: Box<LaneSearch<I, ClassicKernel<I::U32>, WORDS>>,
}

impl<I: Isa> Classic<I> {
    #[inline(never)]
    pub(in crate::solver) fn new() -> Box<Self> {
        let kernel = ClassicKernel { placed: [I::U32::zero(); 3], ranks: I::U32::zero() };
        Box::new(Self { batch: Batch::new(), single: LaneSearch::new(kernel) })
    }

    /// A search that spreads one puzzle's branches over the lanes.
    pub(in crate::solver) fn start(&mut self, givens: &ClassicGrid) -> &mut dyn Resumable {
        let root = I::run(
            #[inline(always)]
            || board::node_of(givens),
        );
        self.single.start(Geometry::CLASSIC, root.into_iter());
        &mut *self.single
    }

    /// Solves a puzzle in each lane. The answer of one that takes too many guesses is left as interrupted.
    pub(in crate::solver) fn solve_batch(
        &mut self,
        puzzles: &[ClassicGrid],
        goal: Goal,
        limits: &Limits,
        answers: &mut [Answer<ClassicGrid>],
    ) {
        let most_guesses = limits.guess_budget().unwrap_or(u64::MAX).min(batch::MOST_GUESSES);
        // The timeout is for each puzzle, and none stays in its lane for more than a few milliseconds.
        let untimed = limits.without_timeout();
        let mut job = Job { puzzles, answers, goal, most_guesses, watch: untimed.watch() };
        I::run(
            #[inline(always)]
            || self.batch.solve(&mut job),
        );
    }
}

/// The kernel for a single puzzle.
#[derive(Clone)]
struct ClassicKernel<V> {
    placed: [V; 3],
    ranks: V,
}

impl<V: Lanes32> Kernel<WORDS> for ClassicKernel<V> {
    type Vector = V;

    #[inline(always)]
    fn reset_lanes(&mut self, lanes: LaneSet) {
        for placed in &mut self.placed {
            *placed = placed.fill_lanes(lanes, 0);
        }
    }

    #[inline(always)]
    fn sweep(&mut self, words: &mut [V; WORDS], busy: LaneSet) -> LaneStates {
        let states = sweep::sweep(words, &mut self.placed, busy);
        if states.stalled != 0 {
            self.ranks = choice::rank(words);
        }
        states
    }

    #[inline(always)]
    fn split(&self, words: &mut [V; WORDS], copy: &mut [V], lane: usize) -> Option<CellIndex> {
        let split = choice::split_of(words, lane, self.ranks.get(lane))?;
        words[split.word].set(lane, split.first);
        copy[split.word].set(lane, split.second);
        Some(split.cell)
    }

    #[inline(always)]
    fn write_solution(&self, words: &[V; WORDS], lane: usize, digits: &mut [Digit]) {
        board::write_grid(words, lane, digits);
    }
}
