//! The search of one puzzle with a branch in each lane, for either engine.

use std::marker::PhantomData;
use std::ops::ControlFlow;

use super::frontier::{Branch, Frontier};
use crate::bits::bits;
use crate::model::{CellIndex, Digit, Geometry, Grid};
use crate::solver::lanes::simd::{Isa, LaneSet, Lanes};
use crate::solver::outcome::OnSolution;

/// What a sweep found in the busy lanes. A lane is in at most one of the sets.
#[derive(Default)]
pub(in crate::solver) struct LaneStates {
    pub(in crate::solver) dead: LaneSet,
    pub(in crate::solver) solved: LaneSet,
    /// The lanes that should guess now.
    pub(in crate::solver) stalled: LaneSet,
}

/// An engine's rules. Every method is `#[inline(always)]`.
pub(in crate::solver) trait Kernel<const WORDS: usize>: Clone + Send + 'static {
    type Vector: Lanes;

    /// How many words a node of the present puzzle has.
    #[inline(always)]
    fn words(&self) -> usize {
        WORDS
    }
    /// How many sweeps of the present puzzle may run without a look at the clock.
    #[inline(always)]
    fn most_sweeps(&self) -> u32 {
        u32::MAX
    }
    /// Notes that these lanes hold new branches.
    #[inline(always)]
    fn reset_lanes(&mut self, _: LaneSet) {}
    /// Whether the search had better start again. It is asked only while that would repeat no solution.
    #[inline(always)]
    fn restarts(&mut self) -> bool {
        false
    }
    /// Applies the rules once to every lane.
    fn sweep(&mut self, words: &mut [Self::Vector; WORDS], busy: LaneSet) -> LaneStates;
    /// Narrows a stalled lane and its copy in two ways that together leave nothing out, and gives a cell that it
    /// guessed at. `None` if another sweep will solve or end the lane.
    fn split(&self, words: &mut [Self::Vector; WORDS], copy: &mut [Self::Vector], lane: usize) -> Option<CellIndex>;
    /// Writes the digits of a solved lane.
    fn write_solution(&self, words: &[Self::Vector; WORDS], lane: usize, digits: &mut [Digit]);
}

/// Where solutions go.
pub(in crate::solver) enum SolutionSink<'a, 'f> {
    /// They are only counted, which spares reading them out of the lanes.
    Count {
        most: u64,
    },
    Each(&'a mut OnSolution<'f>),
}

/// Why [`Resumable::advance`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum Pause {
    Exhausted,
    /// The sink wants no more.
    Stopped,
    OutOfSweeps,
}

/// What one call of [`Resumable::advance`] did.
pub(in crate::solver) struct Advanced {
    pub(in crate::solver) pause: Pause,
    pub(in crate::solver) solutions: u64,
    pub(in crate::solver) guesses: u64,
}

/// A search that can be paused, and split among threads.
pub(in crate::solver) trait Resumable: Send {
    /// Searches on for this many sweeps, or for fewer if they are very slow.
    fn advance(&mut self, sweeps: u32, sink: &mut SolutionSink) -> Advanced;
    /// A search of the same puzzle that has no work yet.
    fn make_worker(&self) -> Box<dyn Resumable>;
    /// Takes out some waiting branches, if there are any.
    fn donate(&mut self) -> Vec<Branch>;
    fn adopt(&mut self, branches: &[Branch]);
    /// How many digits were tried in each cell.
    fn effort(&mut self) -> &mut [u64];
}

type Word<K, const WORDS: usize> = <<K as Kernel<WORDS>>::Vector as Lanes>::Word;

pub(in crate::solver) struct LaneSearch<I, K: Kernel<WORDS>, const WORDS: usize> {
    words: [K::Vector; WORDS],
    pub(in crate::solver) kernel: K,
    frontier: Frontier<K::Vector>,
    busy: LaneSet,
    /// The node to restart from. It takes in what is found before the first guess.
    root: Vec<Word<K, WORDS>>,
    has_guessed: bool,
    /// Whether no solution has been reported and no other thread has had any of the work.
    may_restart: bool,
    solution: Grid,
    effort: Vec<u64>,
    isa: PhantomData<I>,
}

impl<I: Isa, K: Kernel<WORDS>, const WORDS: usize> LaneSearch<I, K, WORDS> {
    #[inline(never)]
    pub(in crate::solver) fn new(kernel: K) -> Box<Self> {
        Box::new(Self {
            words: [K::Vector::zero(); WORDS],
            kernel,
            frontier: Frontier::new(),
            busy: 0,
            root: Vec::new(),
            has_guessed: false,
            may_restart: false,
            solution: Grid::empty(Geometry::CLASSIC),
            effort: Vec::new(),
            isa: PhantomData,
        })
    }

    /// Drops any earlier work and puts the root in the first lane.
    pub(in crate::solver) fn start(&mut self, geometry: Geometry, root: impl Iterator<Item = Word<K, WORDS>>) {
        self.root.clear();
        self.root.extend(root);
        self.return_to_root();
        (self.may_restart, self.has_guessed) = (true, false);
        if self.solution.size() != geometry.size() {
            self.solution = Grid::empty(geometry);
        }
        self.effort.clear();
        self.effort.resize(geometry.cell_count(), 0);
    }

    /// The root as it stood at the first guess, if there has been one.
    pub(in crate::solver) fn stalled_root(&self) -> Option<&[Word<K, WORDS>]> {
        self.has_guessed.then_some(&self.root)
    }

    #[inline(always)]
    fn return_to_root(&mut self) {
        for (word, &candidates) in self.words.iter_mut().zip(&self.root) {
            word.set(0, candidates);
        }
        self.frontier.clear();
        self.kernel.reset_lanes(1);
        self.busy = 1;
    }

    #[inline(always)]
    fn advance_inline(&mut self, sweeps: u32, sink: &mut SolutionSink) -> Advanced {
        let mut progress = Advanced { pause: Pause::OutOfSweeps, solutions: 0, guesses: 0 };
        for _ in 0..sweeps.min(self.kernel.most_sweeps()) {
            let filled =
                self.frontier.refill(&mut self.words[..self.kernel.words()], K::Vector::EVERY_LANE & !self.busy);
            self.kernel.reset_lanes(filled);
            self.busy |= filled;
            if self.busy == 0 {
                return Advanced { pause: Pause::Exhausted, ..progress };
            }
            if self.may_restart && self.kernel.restarts() {
                self.return_to_root();
            }
            let LaneStates { dead, solved, stalled } = self.kernel.sweep(&mut self.words, self.busy);
            self.busy &= !(dead | solved);
            self.may_restart &= solved == 0;
            if solved != 0 && self.report(solved, sink, &mut progress.solutions).is_break() {
                return Advanced { pause: Pause::Stopped, ..progress };
            }
            if stalled != 0 {
                progress.guesses += self.guess(stalled);
            }
        }
        progress
    }

    #[inline(always)]
    fn report(&mut self, solved: LaneSet, sink: &mut SolutionSink, solutions: &mut u64) -> ControlFlow<()> {
        match sink {
            SolutionSink::Count { most } => {
                *solutions += u64::from(solved.count_ones());
                if *solutions >= *most {
                    return ControlFlow::Break(());
                }
            }
            SolutionSink::Each(on_solution) => {
                for lane in bits(solved) {
                    *solutions += 1;
                    self.kernel.write_solution(&self.words, lane, self.solution.digits_mut());
                    on_solution(&self.solution)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Gives the number of guesses made.
    #[inline(always)]
    fn guess(&mut self, stalled: LaneSet) -> u64 {
        if self.may_restart && !std::mem::replace(&mut self.has_guessed, true) {
            for (root, word) in self.root.iter_mut().zip(&self.words) {
                *root = word.get(0);
            }
        }
        let alternatives = self.frontier.next_copy(self.kernel.words());
        alternatives.copy_from_slice(&self.words[..self.kernel.words()]);
        let mut guessed: LaneSet = 0;
        for lane in bits(stalled) {
            if let Some(cell) = self.kernel.split(&mut self.words, alternatives, lane) {
                self.effort[cell] += 2;
                guessed |= 1 << lane;
            }
        }
        self.frontier.keep(guessed);
        guessed.count_ones().into()
    }
}

impl<I: Isa, K: Kernel<WORDS>, const WORDS: usize> Resumable for LaneSearch<I, K, WORDS> {
    fn advance(&mut self, sweeps: u32, sink: &mut SolutionSink) -> Advanced {
        I::run(
            #[inline(always)]
            || self.advance_inline(sweeps, sink),
        )
    }

    fn make_worker(&self) -> Box<dyn Resumable> {
        let mut worker = Self::new(self.kernel.clone());
        (worker.solution, worker.effort) = (self.solution.clone(), vec![0; self.effort.len()]);
        worker
    }

    fn donate(&mut self) -> Vec<Branch> {
        self.may_restart = false;
        self.frontier.donate(self.kernel.words())
    }

    fn adopt(&mut self, branches: &[Branch]) {
        self.frontier.adopt(branches);
    }

    fn effort(&mut self) -> &mut [u64] {
        &mut self.effort
    }
}
