//! Puzzles without cages, made by removing givens from a full grid.

use rand::seq::SliceRandom;

use super::aim::Fit;
use super::judge::Judge;
use super::loosen::{Judgement, loosen};
use super::pattern::{Orbit, Symmetry};
use super::request::{GenerateError, Request};
use super::solution::starting_point;
use crate::logic::{Band, Rating};
use crate::model::{Geometry, Grid, Puzzle};
use crate::random::Random;

/// How many variations of one full grid are tried before another is drawn.
const VARIATIONS: usize = 24;

/// How many removed orbits a variation puts back before it removes others.
const RESTORED: usize = 3;

/// Removes an orbit's givens. Gives `false` if it had none.
pub(super) fn remove(givens: &mut Grid, orbit: &Orbit) -> bool {
    orbit.iter().fold(false, |had_any, &cell| had_any | (std::mem::take(&mut givens.digits_mut()[cell]) != 0))
}

/// A puzzle with other givens of the same size.
pub(super) fn with_givens(puzzle: &Puzzle, givens: &Grid) -> Puzzle {
    puzzle.with_givens(givens.clone()).expect("the size is the same")
}

/// A puzzle that gives every digit, and the givens that may go, in random order. Those of the layout stay.
fn full_puzzle(
    request: &Request,
    judge: &mut Judge,
    random: &mut Random,
) -> Result<(Puzzle, Vec<Orbit>), GenerateError> {
    let (puzzle, solution) = starting_point(request, &mut judge.prover, random)?;
    let mut removals = request.symmetry().shuffled_orbits(puzzle.geometry(), random);
    removals.retain(|orbit| orbit.iter().all(|&cell| puzzle.givens().digits()[cell] == 0));
    Ok((with_givens(&puzzle, &solution), removals))
}

/// Whether removing whole orbits can leave single givens to spare.
pub(super) fn needs_luck_to_be_minimal(request: &Request) -> bool {
    request.is_minimal && request.symmetry() != Symmetry::None
}

/// Keeps a share of a full grid, or as little more as the symmetry allows.
pub(super) fn fill(
    request: &Request,
    share: f64,
    judge: &mut Judge,
    random: &mut Random,
) -> Result<Puzzle, GenerateError> {
    let (full, mut orbits) = full_puzzle(request, judge, random)?;
    keep_share(&mut orbits, full.geometry(), share);
    let mut givens = full.givens().clone();
    for orbit in &orbits {
        remove(&mut givens, orbit);
    }
    Ok(with_givens(&full, &givens))
}

/// Drops orbits from a list of removals, so that this share of the cells keeps its givens.
fn keep_share(removals: &mut Vec<Orbit>, geometry: Geometry, share: f64) {
    let mut spare = geometry.cell_count() - (share * geometry.cell_count() as f64).round() as usize;
    removals.retain(|orbit| spare.checked_sub(orbit.len()).inspect(|&rest| spare = rest).is_some());
}

pub(super) fn generate(request: &Request, judge: &mut Judge, random: &mut Random) -> Result<Puzzle, GenerateError> {
    for _ in 0..judge.attempts() {
        let (full, removals) = full_puzzle(request, judge, random)?;
        if let Some(puzzle) = (Digger { request, judge, random, full }).attempt(removals)? {
            return Ok(puzzle);
        }
    }
    Err(GenerateError::GaveUp)
}

/// The work on one full grid.
struct Digger<'a> {
    request: &'a Request,
    judge: &'a mut Judge,
    random: &'a mut Random,
    full: Puzzle,
}

impl Digger<'_> {
    /// Digs as far as the puzzle stays proper. One that is too hard gets givens back. One that is too easy is
    /// varied, and each variation that is no easier becomes the start of the next.
    fn attempt(&mut self, mut removals: Vec<Orbit>) -> Result<Option<Puzzle>, GenerateError> {
        let Request { aim, is_minimal, .. } = self.request;
        if aim.band == Some(Band::Easy) && !aim.is_narrow() && !is_minimal {
            keep_share(&mut removals, self.full.geometry(), easy_share(&self.full));
        }
        let mut draft = self.dig(self.full.givens().clone(), &removals)?;
        let mut best: Option<(Rating, Grid)> = None;
        for _ in 0..VARIATIONS.min(self.judge.attempts()) {
            let puzzle = with_givens(&self.full, &draft);
            match self.judge.fit(&puzzle)? {
                Fit::Right if self.is_minimal_enough(&draft)? => return Ok(Some(puzzle)),
                Fit::Right => best = Some((Rating::MAX, draft)),
                Fit::TooHard { .. } if self.request.is_minimal => {}
                Fit::TooHard { needs_technique: true } => return self.relieve(draft, &removals),
                Fit::TooHard { .. } if self.request.aim.is_rare_technique() => {}
                Fit::TooHard { .. } => return self.ease(&draft, &removals),
                Fit::TooEasy(rating) if best.as_ref().is_none_or(|(best, _)| rating >= *best) => {
                    best = Some((rating, draft));
                }
                Fit::TooEasy(_) => {}
            }
            let Some((_, start)) = &best else { break };
            draft = self.vary(start.clone(), &mut removals)?;
        }
        Ok(None)
    }

    fn dig(&mut self, mut givens: Grid, removals: &[Orbit]) -> Result<Grid, GenerateError> {
        let stride = if givens.is_full() { removals.len() / 3 } else { 1 };
        loosen(&mut givens, removals, stride, remove, |givens| {
            self.judge.is_proper(&with_givens(&self.full, givens)).map(Judgement::accepted_if)
        })?;
        Ok(givens)
    }

    /// Puts a few givens back and digs again, at those last.
    fn vary(&mut self, mut givens: Grid, removals: &mut [Orbit]) -> Result<Grid, GenerateError> {
        removals.shuffle(self.random);
        removals.sort_by_key(|orbit| givens.digits()[orbit[0]] == 0);
        removals.iter().rev().take(RESTORED).for_each(|orbit| self.restore(&mut givens, orbit));
        self.dig(givens, removals)
    }

    fn restore(&self, givens: &mut Grid, orbit: &Orbit) {
        orbit.iter().for_each(|&cell| givens.digits_mut()[cell] = self.full.givens().digits()[cell]);
    }

    /// Puts back givens that leave the technique needed, until nothing harder is. Few puzzles have a rare technique as
    /// their hardest, but far more meet it on the way to a harder one.
    fn relieve(&mut self, mut givens: Grid, removals: &[Orbit]) -> Result<Option<Puzzle>, GenerateError> {
        for orbit in removals {
            let mut more = givens.clone();
            self.restore(&mut more, orbit);
            let puzzle = with_givens(&self.full, &more);
            match (more != givens).then(|| self.judge.fit(&puzzle)).transpose()? {
                Some(Fit::Right) => return Ok(Some(puzzle)),
                Some(Fit::TooHard { needs_technique: true }) => givens = more,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Makes the removals of a proper puzzle again, except those that take it above the aim.
    fn ease(&mut self, too_hard: &Grid, removals: &[Orbit]) -> Result<Option<Puzzle>, GenerateError> {
        let made: Vec<Orbit> = removals.iter().filter(|orbit| too_hard.digits()[orbit[0]] == 0).cloned().collect();
        let (mut givens, mut is_right) = (self.full.givens().clone(), false);
        loosen(&mut givens, &made, made.len() * 3 / 4, remove, |givens| {
            let fit = self.judge.fit(&with_givens(&self.full, givens))?;
            if !fit.is_too_hard() {
                is_right = fit == Fit::Right;
            }
            Ok::<_, GenerateError>(match fit {
                Fit::TooHard { .. } => Judgement::Refused,
                Fit::Right if !self.judge.prover.is_quick() => Judgement::Finished,
                _ => Judgement::Accepted,
            })
        })?;
        Ok(is_right.then(|| with_givens(&self.full, &givens)))
    }

    fn is_minimal_enough(&mut self, givens: &Grid) -> Result<bool, GenerateError> {
        if !needs_luck_to_be_minimal(self.request) {
            return Ok(true);
        }
        for (cell, _) in givens.filled() {
            let mut fewer = givens.clone();
            fewer.set(cell, None);
            if self.judge.is_proper(&with_givens(&self.full, &fewer))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The share of cells that an easy puzzle gives: well above the least, so that there is always a next step to see.
fn easy_share(puzzle: &Puzzle) -> f64 {
    let share = if puzzle.size() > 9 { 0.52 } else { 0.42 };
    if puzzle.kind().has_blocks() { share } else { share + 0.06 }
}
