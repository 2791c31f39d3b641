//! A request's series of puzzles: each gets its own random numbers, and goes to the maker for its kind.

use std::ops::Range;

use super::clues::Clues;
use super::judge::Judge;
use super::pattern::Symmetry;
use super::report::GenerateReport;
use super::request::{GenerateError, Request};
use super::{cages, classic, givens, layout};
use crate::model::{Geometry, Puzzle};
use crate::random::{Random, stream};
use crate::solver::Limits;

impl Request {
    /// Makes puzzle `number` of the series of `seed`.
    ///
    /// Within one version of this crate it is the same on every CPU, whichever other numbers are made. `limits`
    /// can end the work early, but never change the puzzle.
    pub fn generate(&self, seed: u64, number: u64, limits: &Limits) -> Result<Puzzle, GenerateError> {
        self.make(&mut Judge::new(self), &mut self.stream(seed, number), limits)
    }

    /// What [`generate`](Self::generate) gives for each number. Ungraded classics are much faster by the hundred.
    pub fn generate_many(
        &self,
        seed: u64,
        numbers: Range<u64>,
        limits: &Limits,
    ) -> impl Iterator<Item = Result<Puzzle, GenerateError>> {
        self.make_many(seed, numbers, limits, |puzzle, _| Ok(puzzle))
    }

    /// The puzzles of [`generate_many`](Self::generate_many), each with its grade if a difficulty was asked for.
    pub fn reports(
        &self,
        seed: u64,
        numbers: Range<u64>,
        limits: &Limits,
    ) -> impl Iterator<Item = Result<GenerateReport, GenerateError>> {
        self.make_many(seed, numbers, limits, move |puzzle, judge| {
            let grade = judge.grade(&puzzle, limits)?;
            Ok(GenerateReport::new(puzzle, grade, seed))
        })
    }

    /// Hands each puzzle to `finish` while the judge still remembers it.
    fn make_many<Made>(
        &self,
        seed: u64,
        numbers: Range<u64>,
        limits: &Limits,
        finish: impl Fn(Puzzle, &Judge) -> Result<Made, GenerateError>,
    ) -> impl Iterator<Item = Result<Made, GenerateError>> {
        let suits_lanes = *self
            == Self { symmetry: self.symmetry, ..Self::new(Geometry::CLASSIC).with_minimal(self.is_minimal) }
            && !givens::needs_luck_to_be_minimal(self);
        let at_once = if suits_lanes { classic::GRIDS_IN_STEP } else { 1 };
        let mut judge = Judge::new(self);
        numbers.clone().step_by(at_once).flat_map(move |first| {
            let puzzles = if suits_lanes {
                let streams = (first..numbers.end).take(at_once).map(|number| self.stream(seed, number));
                classic::generate(self.symmetry(), streams, limits)
            } else {
                vec![self.make(&mut judge, &mut self.stream(seed, first), limits)]
            };
            puzzles.into_iter().map(|puzzle| finish(puzzle?, &judge)).collect::<Vec<_>>()
        })
    }

    /// Each difficulty has a series of its own, or an easy puzzle would give away the solution of a hard one.
    fn stream(&self, seed: u64, number: u64) -> Random {
        stream(seed ^ self.aim.id().reverse_bits(), number)
    }

    fn make(&self, judge: &mut Judge, random: &mut Random, limits: &Limits) -> Result<Puzzle, GenerateError> {
        self.validate()?;
        judge.start(limits);
        match self.fill {
            Some(share) => givens::fill(self, share, judge, random),
            None if self.clues == Clues::Givens => givens::generate(self, judge, random),
            None if self.has_fixed_cages() => layout::generate(self, judge, random),
            None => match cages::generate(self, judge, random) {
                // A symmetry that nobody asked for must not stand in the way.
                Err(GenerateError::GaveUp) if self.symmetry.is_none() && self.symmetry() != Symmetry::None => {
                    cages::generate(&self.clone().with_symmetry(Symmetry::None), judge, random)
                }
                made => made,
            },
        }
    }
}
