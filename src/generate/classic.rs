//! Removes givens from many classic grids in step, so that each round of trials fills the solver's lanes.

use super::pattern::{Orbit, Symmetry};
use super::request::GenerateError;
use super::solution::random_grid;
use crate::model::{ClassicGrid, Geometry, Puzzle};
use crate::random::Random;
use crate::solver::{Goal, Limits, Solver, Status, Strategy};

/// Enough to keep the lanes full, and few enough to stay in the cache.
pub(super) const GRIDS_IN_STEP: usize = 512;

/// A proper puzzle and the givens that may yet go.
pub(super) struct Dig {
    grid: ClassicGrid,
    orbits: std::vec::IntoIter<Orbit>,
    is_interrupted: bool,
}

impl Dig {
    pub(super) fn new(grid: ClassicGrid, orbits: Vec<Orbit>) -> Self {
        Self { grid, orbits: orbits.into_iter(), is_interrupted: false }
    }

    /// What is left, unless a limit ended the work.
    pub(super) fn finish(self) -> Option<ClassicGrid> {
        (!self.is_interrupted).then_some(self.grid)
    }

    /// The next removal that only a solver can judge. Those before it are made on the way.
    fn next_trial(&mut self) -> Option<ClassicGrid> {
        for orbit in self.orbits.by_ref() {
            let mut trial = self.grid;
            let mut is_plainly_proper = true;
            for &cell in &orbit {
                let digit = std::mem::take(&mut trial.0[cell]);
                is_plainly_proper &= digit == 0 || is_naked_single(&trial, cell);
            }
            if !is_plainly_proper {
                return Some(trial);
            }
            self.grid = trial;
        }
        None
    }
}

fn is_naked_single(grid: &ClassicGrid, cell: usize) -> bool {
    let (row, column) = (cell / 9 * 9, cell % 9);
    let block = cell / 27 * 27 + column / 3 * 3;
    let peers = (0..9).flat_map(|step| [row + step, column + 9 * step, block + step / 3 * 9 + step % 3]);
    // The blank, which is the cell itself, and eight digits.
    peers.fold(0u32, |seen, peer| seen | 1 << grid.0[peer]).count_ones() == 9
}

/// Removes each orbit in turn if the puzzle stays proper without it.
pub(super) fn dig_all(mut digs: Vec<&mut Dig>, solver: &mut dyn Solver, limits: &Limits) {
    let (mut trials, mut answers) = (Vec::new(), Vec::new());
    while !digs.is_empty() {
        // The solver looks at the limits only in a long search.
        if limits.watch().is_over() {
            return digs.iter_mut().for_each(|dig| dig.is_interrupted = true);
        }
        trials.clear();
        answers.clear();
        digs.retain_mut(|dig| !dig.is_interrupted && dig.next_trial().map(|trial| trials.push(trial)).is_some());
        solver.solve_classic(&trials, Goal::Uniqueness, limits, &mut answers);
        for ((dig, trial), answer) in digs.iter_mut().zip(&trials).zip(&answers) {
            match answer.status {
                Status::Unique => dig.grid = *trial,
                Status::Interrupted => dig.is_interrupted = true,
                _ => {}
            }
        }
    }
}

/// The puzzles that [`givens::generate`](super::givens::generate) makes of these streams when no difficulty is asked for.
pub(super) fn generate(
    symmetry: Symmetry,
    streams: impl Iterator<Item = Random>,
    limits: &Limits,
) -> Vec<Result<Puzzle, GenerateError>> {
    let start = |mut random: Random| {
        let solution = random_grid(Geometry::CLASSIC, &mut random, limits)?;
        let grid = ClassicGrid::from_grid(&solution).expect("the solution is 9x9");
        Ok(Dig::new(grid, symmetry.shuffled_orbits(Geometry::CLASSIC, &mut random)))
    };
    let mut digs: Vec<Result<Dig, GenerateError>> = streams.map(start).collect();
    dig_all(digs.iter_mut().flatten().collect(), &mut *Strategy::Auto.solver(), limits);
    digs.into_iter().map(|dig| dig?.finish().map(Puzzle::from).ok_or(GenerateError::Interrupted)).collect()
}
