//! New clues for a setter's own cages.
//!
//! Only the solution can change. Digits are exchanged in it for as long as that brings the puzzle no further from
//! being proper and meeting the aim.

use std::cmp::Reverse;

use rand::RngExt;

use super::aim::Fit;
use super::clues::{ClueWriter, cages_of, digits, without_cages};
use super::judge::Judge;
use super::request::{GenerateError, Request};
use super::solution::{solution_for, swap_chain};
use crate::logic::Rating;
use crate::model::{Cage, Cell, Digit, Grid, Puzzle};
use crate::random::Random;

/// Solutions are counted no further, since it costs time and tells little.
const MOST_COUNTED: u64 = 48;

/// The exchanges that are tried in one full grid.
const EXCHANGES_PER_CELL: usize = 8;

/// One full grid counts as this many of the judge's attempts.
const ATTEMPTS_EACH: usize = 16;
const MOST_GRIDS: usize = 50;

/// How far a puzzle is from the request, nearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    None,
    TooEasy(Reverse<Rating>),
    TooHard(Reverse<Spread>),
    /// With the number of solutions.
    Ambiguous(u64),
    Uncounted(Reverse<Spread>),
}

/// How far the cages' sums are from average ones. The further, the fewer combinations they have.
type Spread = u32;

pub(super) fn generate(request: &Request, judge: &mut Judge, random: &mut Random) -> Result<Puzzle, GenerateError> {
    let writer = ClueWriter::new(without_cages(&request.layout, &|_| true), request.clues, &request.operators, random);
    let search = LayoutSearch::new(writer, cages_of(&request.layout));
    if request.solution.is_some() {
        let solution = solution_for(request, &search.outline, &mut judge.prover, random)?;
        let is_right = search.distance(&solution, 2, judge)? == Distance::None;
        return is_right.then(|| search.writer.puzzle(search.cages.iter(), &solution)).ok_or(GenerateError::GaveUp);
    }
    for _ in 0..judge.attempts().div_ceil(ATTEMPTS_EACH).min(MOST_GRIDS) {
        let solution = solution_for(request, &search.outline, &mut judge.prover, random)?;
        if let Some(puzzle) = search.improve(solution, judge, random)? {
            return Ok(puzzle);
        }
    }
    Err(GenerateError::GaveUp)
}

struct LayoutSearch {
    writer: ClueWriter,
    cages: Vec<Vec<Cell>>,
    /// All that a solution must keep: the puzzle without its sums or targets.
    outline: Puzzle,
}

impl LayoutSearch {
    fn new(writer: ClueWriter, cages: Vec<Vec<Cell>>) -> Self {
        let distinct = cages.iter().filter(|_| !writer.allows_repeats());
        let outline = writer.uncaged.with_cages(distinct.map(|cells| Cage::new(cells.iter().copied(), None)).collect());
        Self { writer, cages, outline }
    }

    /// Varies a solution until its puzzle is right, or the exchanges are spent.
    fn improve(
        &self,
        mut solution: Grid,
        judge: &mut Judge,
        random: &mut Random,
    ) -> Result<Option<Puzzle>, GenerateError> {
        let mut distance = self.distance(&solution, MOST_COUNTED, judge)?;
        for _ in 0..EXCHANGES_PER_CELL * solution.digits().len() {
            let most = match distance {
                Distance::None => break,
                Distance::TooEasy(_) | Distance::TooHard(_) => 2,
                Distance::Ambiguous(solutions) => solutions + 1,
                Distance::Uncounted(_) => MOST_COUNTED,
            };
            judge.prover.check_time()?;
            let Some(varied) = self.exchanged(&solution, random) else { continue };
            let varied_distance = self.distance(&varied, most, judge)?;
            if varied_distance <= distance {
                (solution, distance) = (varied, varied_distance);
            }
        }
        Ok((distance == Distance::None).then(|| self.writer.puzzle(self.cages.iter(), &solution)))
    }

    fn distance(&self, solution: &Grid, most: u64, judge: &mut Judge) -> Result<Distance, GenerateError> {
        let puzzle = self.writer.puzzle(self.cages.iter(), solution);
        Ok(match judge.count(&puzzle, most)? {
            Some(1) => match judge.fit(&puzzle)? {
                Fit::Right => Distance::None,
                Fit::TooEasy(rating) => Distance::TooEasy(Reverse(rating)),
                Fit::TooHard { .. } => Distance::TooHard(Reverse(self.spread(solution))),
            },
            Some(solutions) if solutions < most => Distance::Ambiguous(solutions),
            _ => Distance::Uncounted(Reverse(self.spread(solution))),
        })
    }

    fn spread(&self, solution: &Grid) -> Spread {
        let of_cage = |cells: &Vec<Cell>| {
            let twice_average = (cells.len() * (solution.size() + 1)) as u32;
            (2 * digits(cells, solution).sum::<u32>()).abs_diff(twice_average).pow(2) / cells.len() as u32
        };
        self.cages.iter().map(of_cage).sum()
    }

    /// The solution with two random digits exchanged in some cells, if that keeps every rule.
    fn exchanged(&self, solution: &Grid, random: &mut Random) -> Option<Grid> {
        let geometry = self.outline.geometry();
        let start = random.random_range(0..geometry.cell_count());
        let (own, other) = (solution.digits()[start], random.random_range(1..=geometry.size() as Digit));
        let partners = |index| {
            let cage = self.outline.cage_of(geometry.cell(index)).map_or(&[][..], |cage| &self.cages[cage]);
            self.outline.layout().peers()[index].iter().copied().chain(cage.iter().map(|&cell| geometry.index(cell)))
        };
        let mut varied = solution.clone();
        for cell in swap_chain(solution, start, other, partners) {
            varied.digits_mut()[cell] = own + other - solution.digits()[cell];
        }
        (own != other && self.outline.verify(&varied).is_ok()).then_some(varied)
    }
}
