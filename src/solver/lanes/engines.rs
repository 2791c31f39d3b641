//! Which engine gets a puzzle. Only the sweeps are compiled for each instruction set; all above them is compiled once.

use super::classic::Classic;
use super::killer::{Contradiction, Everyday, Killer, Setup, is_everyday_killer, is_everyday_variant};
use super::search::{Findings, Query, Resumable};
use super::simd::{ForIsa, InstructionSet, Isa, OneLane};
use crate::model::{ClassicGrid, MAX_CAGED_SIZE, Puzzle};
use crate::solver::limits::Limits;
use crate::solver::outcome::{Answer, End, Goal};

/// The engines of one instruction set.
trait VectorEngines: Send {
    fn classic(&mut self, givens: &ClassicGrid) -> &mut dyn Resumable;
    fn batch(&mut self, puzzles: &[ClassicGrid], goal: Goal, limits: &Limits, answers: &mut [Answer<ClassicGrid>]);
    /// `setup` must have read a puzzle without cages already. A killer is read only if the first try fails.
    fn everyday(&mut self, setup: &mut Setup, puzzle: &Puzzle, query: Query) -> Start<'_>;
    fn killer(&mut self, setup: &mut Setup, puzzle: &Puzzle) -> Result<&mut dyn Resumable, Contradiction>;
}

/// Each engine is built when it is first needed: touching the memory of all slows a short run.
struct Compiled<I: Isa> {
    classic: Option<Box<Classic<I>>>,
    everyday: Option<Box<Everyday<I>>>,
    killer: Option<Killer<I>>,
}

impl<I: Isa> VectorEngines for Compiled<I> {
    fn classic(&mut self, givens: &ClassicGrid) -> &mut dyn Resumable {
        self.classic.get_or_insert_with(Classic::new).start(givens)
    }

    fn batch(&mut self, puzzles: &[ClassicGrid], goal: Goal, limits: &Limits, answers: &mut [Answer<ClassicGrid>]) {
        self.classic.get_or_insert_with(Classic::new).solve_batch(puzzles, goal, limits, answers);
    }

    fn everyday(&mut self, setup: &mut Setup, puzzle: &Puzzle, query: Query) -> Start<'_> {
        let everyday = self.everyday.get_or_insert_with(Everyday::new);
        let is_killer = !puzzle.cages().is_empty();
        let findings =
            if is_killer { everyday.try_killer(puzzle, query) } else { everyday.try_variant(setup, puzzle, query) };
        if findings.end != End::Interrupted {
            let effort = if findings.guesses == 0 { &[] } else { everyday.effort() };
            return Start::Finished(findings, effort);
        }
        if is_killer && setup.read(puzzle).is_err() {
            return Start::Finished(Findings::NONE, &[]);
        }
        setup.narrow(everyday.stalled_root());
        let search = self.killer.get_or_insert_with(Killer::new).start(setup, puzzle);
        search.map_or(Start::Finished(Findings::NONE, &[]), Start::Search)
    }

    fn killer(&mut self, setup: &mut Setup, puzzle: &Puzzle) -> Result<&mut dyn Resumable, Contradiction> {
        self.killer.get_or_insert_with(Killer::new).start(setup, puzzle)
    }
}

/// How a search began.
pub(in crate::solver) enum Start<'a> {
    /// It is over already, with this effort in each cell.
    Finished(Findings, &'a [u64]),
    Search(&'a mut dyn Resumable),
}

pub(in crate::solver) struct Engines {
    vectors: Box<dyn VectorEngines>,
    one_lane: Option<Killer<OneLane>>,
    setup: Setup,
}

impl Engines {
    pub(in crate::solver) fn new(instruction_set: InstructionSet) -> Self {
        struct Build;
        impl ForIsa for Build {
            type Output = Box<dyn VectorEngines>;
            fn with<I: Isa>(self) -> Self::Output {
                Box::new(Compiled::<I> { classic: None, everyday: None, killer: None })
            }
        }
        Self { vectors: instruction_set.select(Build), one_lane: None, setup: Setup::default() }
    }

    /// Whether a cell's candidates fit a lane.
    pub(in crate::solver) fn can_hold(puzzle: &Puzzle) -> bool {
        puzzle.size() <= MAX_CAGED_SIZE
    }

    /// Starts on a puzzle. A search that has a `query` may be finished at once.
    pub(in crate::solver) fn start(&mut self, puzzle: &Puzzle, query: Option<Query>) -> Start<'_> {
        if let Some(givens) = puzzle.as_classic() {
            return Start::Search(self.vectors.classic(&givens));
        }
        if let Some(query) = query.filter(|_| is_everyday_killer(puzzle)) {
            return self.vectors.everyday(&mut self.setup, puzzle, query);
        }
        if self.setup.read(puzzle).is_err() {
            return Start::Finished(Findings::NONE, &[]);
        }
        if let Some(query) = query.filter(|_| is_everyday_variant(&self.setup, puzzle)) {
            return self.vectors.everyday(&mut self.setup, puzzle, query);
        }
        if let Some(query) = query.filter(|_| !self.setup.is_light_variant(puzzle)) {
            let one_lane = self.one_lane.get_or_insert_with(Killer::new);
            let findings = one_lane.try_quickly(&mut self.setup, puzzle, query);
            if findings.end != End::Interrupted {
                let effort = if findings.guesses == 0 { &[] } else { one_lane.effort() };
                return Start::Finished(findings, effort);
            }
        }
        match self.vectors.killer(&mut self.setup, puzzle) {
            Ok(search) => Start::Search(search),
            Err(Contradiction) => Start::Finished(Findings::NONE, &[]),
        }
    }

    /// Solves a classic puzzle in each lane. The answer of one that takes too many guesses is left as interrupted.
    pub(in crate::solver) fn solve_batch(
        &mut self,
        puzzles: &[ClassicGrid],
        goal: Goal,
        limits: &Limits,
        answers: &mut [Answer<ClassicGrid>],
    ) {
        self.vectors.batch(puzzles, goal, limits, answers);
    }
}
