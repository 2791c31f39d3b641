//! Random full grids.
//!
//! Backtracking gets lost on large grids, and on diagonals. Here a digit may instead be forced into a cell, evicting
//! a digit that it clashes with, so that the gaps wander until they close.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::jigsaw::random_regions;
use super::prover::{Interrupted, Prover};
use super::request::{GenerateError, Request, is_bare};
use super::sample::draw;
use crate::model::{CellIndex, Digit, DigitSet, Geometry, Grid, Layout, MAX_CAGED_SIZE, Puzzle};
use crate::random::Random;
use crate::solver::Limits;

/// The steps for each cell after which the search gives up.
const STEPS_PER_CELL: usize = 5_000;

/// Many sets of regions have no solution, so each gets few steps, and many are tried.
const JIGSAW_STEPS_PER_CELL: usize = 300;
const MOST_JIGSAWS: usize = 500;

/// The start of one attempt at a request without fixed cages: a puzzle that lacks only its clues, and its solution.
pub(super) fn starting_point(
    request: &Request,
    prover: &mut Prover,
    random: &mut Random,
) -> Result<(Puzzle, Grid), GenerateError> {
    if !request.is_jigsaw {
        return Ok((request.layout.clone(), solution_for(request, &request.layout, prover, random)?));
    }
    for _ in 0..MOST_JIGSAWS {
        let regions = random_regions(request.layout.geometry(), random);
        let jigsaw = request.layout.clone().with_regions(&regions).expect("each region has its share of the cells");
        if let Some(solution) =
            fill(jigsaw.geometry(), jigsaw.layout(), JIGSAW_STEPS_PER_CELL, random, prover.limits())?
        {
            return Ok((jigsaw, solution));
        }
    }
    Err(GenerateError::GaveUp)
}

/// A solution of a puzzle that lacks its clues: the one asked for, or a random one.
pub(super) fn solution_for(
    request: &Request,
    puzzle: &Puzzle,
    prover: &mut Prover,
    random: &mut Random,
) -> Result<Grid, GenerateError> {
    if let Some(solution) = &request.solution {
        return puzzle.verify(solution).map(|()| solution.clone()).map_err(GenerateError::BrokenSolution);
    }
    if is_bare(puzzle) {
        return random_grid(puzzle.geometry(), random, prover.limits());
    }
    draw(puzzle, prover, random)?
        .1
        .ok_or(GenerateError::Invalid { reason: "no grid fits the layout, whatever its sums" })
}

/// A random grid that keeps every house. It gives up on a 2x2 or 3x3 with diagonals, which has none.
pub(super) fn random_grid(geometry: Geometry, random: &mut Random, limits: &Limits) -> Result<Grid, GenerateError> {
    fill(geometry, geometry.layout(), STEPS_PER_CELL, random, limits)?.ok_or(GenerateError::GaveUp)
}

fn fill(
    geometry: Geometry,
    layout: &Layout,
    steps_per_cell: usize,
    random: &mut Random,
    limits: &Limits,
) -> Result<Option<Grid>, Interrupted> {
    let mut partial = PartialGrid::new(geometry, layout);
    let watch = limits.watch();
    for _ in 0..steps_per_cell {
        if watch.is_over() {
            return Err(Interrupted);
        }
        for _ in 0..geometry.cell_count() {
            if partial.blanks.is_empty() {
                return Ok(Some(partial.grid));
            }
            partial.step(random);
        }
    }
    Ok(None)
}

/// The cells in which the digit of `start` and `other` must all trade places, if no two `partners` are to be equal.
pub(super) fn swap_chain<Partners: Iterator<Item = CellIndex>>(
    solution: &Grid,
    start: CellIndex,
    other: Digit,
    partners: impl Fn(CellIndex) -> Partners,
) -> impl Iterator<Item = CellIndex> {
    let pair = DigitSet::of(solution.digits()[start]) | DigitSet::of(other);
    let mut chain: ArrayVec<CellIndex, { 2 * MAX_CAGED_SIZE }> = [start].into_iter().collect();
    (0..).map_while(move |followed| {
        let cell = *chain.get(followed)?;
        for partner in partners(cell) {
            if pair.contains(solution.digits()[partner]) && !chain.contains(&partner) {
                chain.push(partner);
            }
        }
        Some(cell)
    })
}

/// Drawing 32 bits is inlined, and drawing a `usize` is not.
#[inline]
fn below(bound: usize, random: &mut Random) -> usize {
    random.random_range(0..bound as u32) as usize
}

fn any_digit(digits: DigitSet, random: &mut Random) -> Digit {
    digits.iter().nth(below(digits.len(), random)).expect("the place is below the count")
}

struct PartialGrid<'a> {
    layout: &'a Layout,
    digits: DigitSet,
    grid: Grid,
    blanks: Vec<CellIndex>,
    /// For each blank cell, its place among the blanks.
    place_of: Vec<usize>,
    /// The digits in each house.
    used: Vec<DigitSet>,
    /// For each house and digit in it, the cell that holds it.
    holders: Vec<[u16; 32]>,
}

impl<'a> PartialGrid<'a> {
    /// Once in this many steps, times the size, a digit may evict several others, which breaks up dead ends.
    const KICK_ODDS: u32 = 2;

    fn new(geometry: Geometry, layout: &'a Layout) -> Self {
        Self {
            layout,
            digits: geometry.digits(),
            grid: Grid::empty(geometry),
            blanks: (0..geometry.cell_count()).collect(),
            place_of: (0..geometry.cell_count()).collect(),
            used: vec![DigitSet::EMPTY; layout.houses.len()],
            holders: vec![[0; 32]; layout.houses.len()],
        }
    }

    /// Fills a blank if a digit fits it. If not, tries a digit that one of its houses lacks, anywhere in that house.
    fn step(&mut self, random: &mut Random) {
        let blank = self.blanks[below(self.blanks.len(), random)];
        let houses = &self.layout.houses_of()[blank];
        let free = houses.iter().fold(self.digits, |free, &house| free - self.used[house]);
        if !free.is_empty() {
            return self.force(blank, any_digit(free, random));
        }
        let house = *houses.choose(random).expect("a cell has a row");
        let digit = any_digit(self.digits - self.used[house], random);
        let cells = &self.layout.houses[house];
        let (before, after) = cells.split_at(below(cells.len(), random));
        if random.random_ratio(1, Self::KICK_ODDS * cells.len() as u32) {
            self.force(after[0], digit);
        } else if let Some(&cell) = after.iter().chain(before).find(|&&cell| self.evicts_at_most_one(cell, digit)) {
            self.force(cell, digit);
        }
    }

    fn evicts_at_most_one(&self, cell: CellIndex, digit: Digit) -> bool {
        // The least and the greatest cell that it clashes with, found without a branch.
        let (mut least, mut greatest) = (u16::MAX, 0);
        for &house in &self.layout.houses_of()[cell] {
            let (clashes, holder) = (self.used[house].contains(digit), self.holders[house][usize::from(digit)]);
            least = select_unpredictable(clashes, least.min(holder), least);
            greatest = select_unpredictable(clashes, greatest.max(holder), greatest);
        }
        (least > greatest) | ((least == greatest) & (self.grid.digits()[cell] == 0))
    }

    fn force(&mut self, cell: CellIndex, digit: Digit) {
        if self.grid.digits()[cell] != 0 {
            self.evict(cell);
        }
        let (place, last) = (self.place_of[cell], self.blanks[self.blanks.len() - 1]);
        self.place_of[last] = place;
        self.blanks.swap_remove(place);
        for &house in &self.layout.houses_of()[cell] {
            if self.used[house].contains(digit) {
                self.evict(usize::from(self.holders[house][usize::from(digit)]));
            }
            self.used[house] |= DigitSet::of(digit);
            self.holders[house][usize::from(digit)] = cell as u16;
        }
        self.grid.digits_mut()[cell] = digit;
    }

    fn evict(&mut self, cell: CellIndex) {
        let digit = std::mem::take(&mut self.grid.digits_mut()[cell]);
        for &house in &self.layout.houses_of()[cell] {
            self.used[house] -= DigitSet::of(digit);
        }
        self.place_of[cell] = self.blanks.len();
        self.blanks.push(cell);
    }
}
