//! The engine for every other 9x9 puzzle: a branch of the same puzzle in each 16-bit lane.

mod bounds;
mod cells;
mod constraints;
mod derive;
mod group;
mod houses;
mod rules;
mod tables;
mod weights;

use self::constraints::Depth;
use self::rules::Rules;
use super::lanes::{LaneSearch, Search};
use super::simd::Isa;
use crate::puzzle::Puzzle;

pub(super) struct Killer<I: Isa>(LaneSearch<I, Rules<I::U16>, 81>);

impl<I: Isa> Killer<I> {
    #[inline(never)]
    pub(super) fn new() -> Box<Self> {
        Box::new(Self(LaneSearch::new(Rules::new())))
    }

    /// A search of a 9x9 puzzle whose cages can each be filled.
    pub(super) fn start(&mut self, puzzle: &Puzzle) -> &mut (impl Search + use<I>) {
        let rules = &mut self.0.kernel;
        rules.sweeps = 0;
        I::run(
            #[inline(always)]
            || {
                rules.constraints.read(puzzle);
                rules.constraints.build(Depth::Quick);
            },
        );
        let root = rules.constraints.root;
        self.0.start(&root);
        &mut self.0
    }
}
