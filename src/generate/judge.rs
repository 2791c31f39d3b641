//! Decides whether a draft is proper and hard enough, and when to give up, in the same way on every CPU.

use super::aim::{Aim, Fit};
use super::prover::{LARGEST_QUICK_SIZE, Prover};
use super::request::{GenerateError, Request};
use crate::logic::{Band, Grade, Rating, grade};
use crate::model::Puzzle;
use crate::solver::Limits;

/// How many times more attempts a rating or a technique gets than a band.
const NARROW_AIM_FACTOR: usize = 25;

/// What all the proofs and gradings for one puzzle may cost, counted in proofs of a classic Sudoku.
const EFFORT: u64 = 1_500_000;

pub(super) struct Judge {
    pub(super) prover: Prover,
    /// The guesses that the proof of one large draft may take.
    guess_budget: u64,
    aim: Aim,
    is_minimal: bool,
    attempts: usize,
    effort_left: u64,
    /// The latest puzzle that was right and was graded to the end.
    graded: Option<(Puzzle, Grade)>,
}

impl Judge {
    pub(super) fn new(request: &Request) -> Self {
        Self {
            prover: Prover::new(request.size()),
            guess_budget: guess_budget(request),
            aim: request.aim.clone(),
            is_minimal: request.is_minimal,
            attempts: attempts(request),
            effort_left: 0,
            graded: None,
        }
    }

    /// Starts the clock and the effort for the next puzzle.
    pub(super) fn start(&mut self, limits: &Limits) {
        self.prover.start(limits);
        self.effort_left = EFFORT;
    }

    /// How many full grids to try before giving up.
    pub(super) fn attempts(&self) -> usize {
        self.attempts
    }

    /// A draft's solutions up to `most`, if they are counted soon enough.
    pub(super) fn count(&mut self, draft: &Puzzle, most: u64) -> Result<Option<u64>, GenerateError> {
        self.spend(proof_cost(draft))?;
        Ok(self.prover.count(draft, most, self.guess_budget * (most - 1))?)
    }

    /// Whether a draft is proved to have exactly one solution.
    pub(super) fn is_proper(&mut self, draft: &Puzzle) -> Result<bool, GenerateError> {
        match self.count(draft, 2)? {
            // The given that could not be proved needless may be so all the same.
            None if self.is_minimal => Err(GenerateError::GaveUp),
            solutions => Ok(solutions == Some(1)),
        }
    }

    /// How a proper puzzle compares with the aim.
    pub(super) fn fit(&mut self, puzzle: &Puzzle) -> Result<Fit, GenerateError> {
        let (fit, grade) = self.aim.fit(puzzle, self.prover.limits()).map_err(|_| GenerateError::Interrupted)?;
        let reached = match fit {
            Fit::Right => {
                self.graded = grade.map(|grade| (puzzle.clone(), grade));
                return Ok(fit);
            }
            Fit::TooEasy(rating) => rating,
            Fit::TooHard { .. } => self.aim.ratings().map_or(0, |(_, highest)| highest),
        };
        self.spend(grading_cost(puzzle, reached))?;
        Ok(fit)
    }

    /// The grade of a finished puzzle, if a difficulty was asked for.
    pub(super) fn grade(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Option<Grade>, GenerateError> {
        match &self.graded {
            _ if self.aim.is_any() => Ok(None),
            Some((graded, grade)) if graded == puzzle => Ok(Some(*grade)),
            _ => grade(puzzle, limits).map(Some).map_err(|_| GenerateError::Interrupted),
        }
    }

    fn spend(&mut self, cost: u64) -> Result<(), GenerateError> {
        self.effort_left = self.effort_left.checked_sub(cost).ok_or(GenerateError::GaveUp)?;
        Ok(())
    }
}

fn attempts(request: &Request) -> usize {
    let usual = match request.size() {
        ..=LARGEST_QUICK_SIZE => 400,
        10..=12 => 40,
        13..=16 => 16,
        _ => 4,
    };
    // The smallest grids have too few puzzles for persistence to pay, and the largest take too long.
    if request.aim.is_narrow() && (6..=12).contains(&request.size()) { usual * NARROW_AIM_FACTOR } else { usual }
}

/// Few, since people must solve it too.
fn guess_budget(request: &Request) -> u64 {
    match request.aim.easiest_band() {
        _ if request.is_minimal => (1 << 32) / (request.size() as u64).pow(4),
        Some(Band::Easy | Band::Medium) => 1,
        Some(Band::Hard) | None => 4,
        Some(_) => 32,
    }
}

/// Roughly, in units of [`EFFORT`]. With cages it grows steeply with their average size.
fn proof_cost(draft: &Puzzle) -> u64 {
    if !draft.kind().has_cages() {
        return 1;
    }
    let cages = draft.cages().len() + draft.constraints().len();
    1 << (2 * draft.geometry().cell_count() / cages).clamp(3, 10)
}

/// Roughly what it takes to grade a puzzle up to a rating, in the same units.
fn grading_cost(puzzle: &Puzzle, rating: Rating) -> u64 {
    let (with_givens, with_cages) = match rating {
        ..65 => (16, 100),
        65..85 => (64, 300),
        85..95 => (1_500, 3_000),
        _ => (10_000, 15_000),
    };
    if puzzle.kind().has_cages() { with_cages } else { with_givens }
}
