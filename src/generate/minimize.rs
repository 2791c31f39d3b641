//! Removes every given that a puzzle can do without.

use rand::seq::SliceRandom;

use super::classic::{Dig, dig_all};
use super::clues::{cages_of, without_cages};
use super::givens::{remove, with_givens};
use super::loosen::{Judgement, loosen};
use super::pattern::Symmetry;
use crate::model::{Cell, ClassicGrid, Geometry, Puzzle};
use crate::random::stream;
use crate::solver::{Goal, Limits, Solver, Status, Strategy};

/// Why a puzzle was not minimized.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MinimizeError {
    /// It has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// It has more than one.
    #[error("the puzzle has more than one solution")]
    MultipleSolutions,
    /// The caller's [`Limits`] ended the work.
    #[error("a limit was reached before the puzzle was irreducible")]
    Interrupted,
}

fn require_unique(status: Status) -> Result<(), MinimizeError> {
    match status {
        Status::Unique => Ok(()),
        Status::NoSolution => Err(MinimizeError::NoSolution),
        Status::Multiple => Err(MinimizeError::MultipleSolutions),
        Status::Solved | Status::Interrupted => Err(MinimizeError::Interrupted),
    }
}

/// Whether a proper puzzle with some clues removed is still proper.
fn judge(puzzle: &Puzzle, solver: &mut dyn Solver, limits: &Limits) -> Result<Judgement, MinimizeError> {
    // The solver looks at the limits only in a long search, and there can be hundreds of short ones.
    if limits.watch().is_over() {
        return Err(MinimizeError::Interrupted);
    }
    match require_unique(solver.solve(puzzle, Goal::Uniqueness, limits).status) {
        Err(MinimizeError::MultipleSolutions) => Ok(Judgement::Refused),
        other => other.map(|()| Judgement::Accepted),
    }
}

/// Removes givens from a proper puzzle until it is irreducible: without any one more, it would have several
/// solutions. All else stays. `seed` and `number` choose the order in which the givens are tried.
///
/// ```
/// use sumoku::{Geometry, Grid, Limits, Puzzle};
///
/// let full = Puzzle::new(Geometry::latin(2)?, Grid::from_digits(vec![1, 2, 2, 1]).unwrap(), vec![])?;
/// let least = sumoku::generate::minimize(&full, 7, 0, &Limits::default())?;
/// assert_eq!(least.givens().filled().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn minimize(puzzle: &Puzzle, seed: u64, number: u64, limits: &Limits) -> Result<Puzzle, MinimizeError> {
    let (mut solver, limits) = (Strategy::Auto.solver(), limits.started());
    require_unique(solver.solve(puzzle, Goal::Uniqueness, &limits).status)?;
    let orbits = Symmetry::None.shuffled_orbits(puzzle.geometry(), &mut stream(seed, number));
    let mut givens = puzzle.givens().clone();
    loosen(&mut givens, &orbits, 1, remove, |givens| judge(&with_givens(puzzle, givens), &mut *solver, &limits))?;
    Ok(with_givens(puzzle, &givens))
}

/// Like [`minimize`], and then removes whole cages, KenKen's too, until each one left is needed.
pub fn minimize_cages(puzzle: &Puzzle, seed: u64, number: u64, limits: &Limits) -> Result<Puzzle, MinimizeError> {
    let (mut solver, limits) = (Strategy::Auto.solver(), limits.started());
    let mut puzzle = minimize(puzzle, seed, number, &limits)?;
    let mut cages = cages_of(&puzzle);
    cages.shuffle(&mut stream(seed, number));
    let remove = |puzzle: &mut Puzzle, cage: &Vec<Cell>| {
        *puzzle = without_cages(puzzle, &|cells| cells == cage);
        true
    };
    loosen(&mut puzzle, &cages, 1, remove, |puzzle| judge(puzzle, &mut *solver, &limits))?;
    Ok(puzzle)
}

/// What [`minimize`] gives for each of many plain 9x9 Sudokus, numbered from `first_number`, but much faster.
pub fn minimize_classic(
    puzzles: &[ClassicGrid],
    seed: u64,
    first_number: u64,
    limits: &Limits,
) -> Vec<Result<ClassicGrid, MinimizeError>> {
    let (mut solver, mut answers) = (Strategy::Auto.solver(), Vec::new());
    solver.solve_classic(puzzles, Goal::Uniqueness, limits, &mut answers);
    let start = |index: usize| {
        require_unique(answers[index].status)?;
        let random = &mut stream(seed, first_number.wrapping_add(index as u64));
        Ok(Dig::new(puzzles[index], Symmetry::None.shuffled_orbits(Geometry::CLASSIC, random)))
    };
    let mut digs: Vec<Result<Dig, MinimizeError>> = (0..puzzles.len()).map(start).collect();
    dig_all(digs.iter_mut().flatten().collect(), &mut *solver, limits);
    digs.into_iter().map(|dig| dig?.finish().ok_or(MinimizeError::Interrupted)).collect()
}
