//! The engine for every other puzzle up to 16x16: a branch of the same puzzle in each 16-bit lane.

mod branching;
mod builder;
mod constraints;
mod derive;
mod digit_guide;
mod distinct_sum;
mod everyday;
mod general;
mod houses;
mod impact;
mod kernel;
mod linear_sum;
mod locked;
mod node;
mod pair;
mod partitions;
mod setup;
mod tables;
mod unions;

pub(super) use self::builder::Contradiction;
use self::constraints::Depth;
pub(super) use self::everyday::{Everyday, is_everyday_killer, is_everyday_variant};
use self::kernel::KillerKernel;
use self::node::{COUNT_WORD, EXTRA_WORDS};
pub(super) use self::setup::Setup;
use super::search::{Findings, Kernel, LaneSearch, Query, Resumable};
use super::simd::{Isa, MOST_WORDS, OneLane};
use crate::model::Puzzle;
use crate::solver::outcome::End;

/// How long the search in one lane may take.
const QUICK_SWEEPS: u32 = 48;

/// How much it may [spend](general::General::cost) on tables, which all lanes filter for the price of one.
const QUICK_COST: usize = 1 << 16;

/// It is not worth going on with if it stalls with more candidates than this for each cell.
const QUICK_CANDIDATES: usize = 6;

pub(super) struct Killer<I: Isa>(Box<LaneSearch<I, KillerKernel<I::U16>, MOST_WORDS>>);

impl<I: Isa> Killer<I> {
    #[inline(never)]
    pub(super) fn new() -> Self {
        Self(LaneSearch::new(KillerKernel::new()))
    }

    fn load(&mut self, setup: &mut Setup, puzzle: &Puzzle, depth: Depth) -> Result<(), Contradiction> {
        let KillerKernel { constraints, tables, .. } = &mut self.0.kernel;
        setup.build(puzzle, depth, constraints, tables)?;
        self.0.kernel.start(depth);
        // Deriving may have narrowed the root.
        let root = self.0.kernel.constraints.root.clone();
        self.0.start(puzzle.geometry(), root.into_iter().chain(EXTRA_WORDS));
        Ok(())
    }

    /// A search in all lanes of the puzzle that `setup` has read.
    pub(super) fn start(&mut self, setup: &mut Setup, puzzle: &Puzzle) -> Result<&mut dyn Resumable, Contradiction> {
        self.load(setup, puzzle, Depth::Thorough)?;
        Ok(&mut *self.0)
    }
}

impl Killer<OneLane> {
    /// A short search in one lane, which is all that an everyday puzzle can use. If it is interrupted, it narrows the
    /// root of `setup` to the candidates left before its first guess.
    pub(super) fn try_quickly(&mut self, setup: &mut Setup, puzzle: &Puzzle, query: Query) -> Findings {
        if self.load(setup, puzzle, Depth::Quick).is_err() {
            return Findings::NONE;
        }
        let cells = setup.root.len();
        let affordable = (QUICK_COST / (self.0.kernel.constraints.general_cost(1) + 1)) as u32;
        let turns = QUICK_SWEEPS.min(self.0.kernel.most_sweeps()).min(affordable) / 2;
        let findings = query.try_briefly(&mut *self.0, turns, 2, |search| {
            search.stalled_root().is_some_and(|node| usize::from(node[cells + COUNT_WORD]) > QUICK_CANDIDATES * cells)
        });
        if let Some(node) = self.0.stalled_root().filter(|_| findings.end == End::Interrupted) {
            setup.root.copy_from_slice(&node[..cells]);
        }
        findings
    }

    pub(super) fn effort(&mut self) -> &[u64] {
        self.0.effort()
    }
}
