//! Random puzzles of every kind, built around a known solution. The library's unit tests use this file too.

#![allow(dead_code, reason = "each test binary uses its own part of this")]
#![allow(clippy::disallowed_methods, reason = "tests are no part of a release build")]

#[path = "clues.rs"]
mod clues;

use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeInclusive};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sumoku::generate::Request;
use sumoku::{BlockShape, Cage, Cell, Constraint, Geometry, Goal, Grid, Limits, Puzzle, Rule, Solver, Strategy};

use self::clues::{Clues, regions};

/// More blanks than this would make the simplest backtracker slow.
const MOST_BLANKS: usize = 36;

pub struct Planted {
    pub puzzle: Puzzle,
    /// The grid that the clues were taken from. It is a solution unless a clue was spoilt.
    pub grid: Grid,
}

impl Planted {
    /// Any block shape or none, diagonals, givens, and cages that may be scattered, lack a sum or leave gaps.
    /// One puzzle in four has a wrong clue.
    pub fn new(seed: u64, sizes: RangeInclusive<usize>) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let geometry = geometry(random.random_range(sizes), random);
        Self::around(geometry, full_grid(geometry, seed), 0.25, random)
    }

    /// As [`new`](Self::new), with jigsaw regions at times and constraints of several rules. Sizes run up to 16.
    pub fn with_kind(seed: u64, sizes: RangeInclusive<usize>) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(!seed);
        let count = random.random_range(0..8);
        let rules: Vec<Rule> = Rule::ALL.sample(random, count).copied().collect();
        let Self { puzzle, grid } = Self::with_only(&rules, seed, sizes);
        let mut constraints = puzzle.constraints().to_vec();
        // A clue from another grid is most likely wrong.
        if let Some(&rule) = rules.first().filter(|_| random.random_bool(0.25)) {
            let grid = &full_grid(puzzle.geometry(), !seed);
            constraints.extend(Clues { puzzle: &puzzle, grid, random }.of(rule).into_iter().flatten());
        }
        Self { puzzle: puzzle.with_constraints(constraints).unwrap(), grid }
    }

    /// Up to three constraints of each of these rules, where the grid allows them. No clue is wrong.
    pub fn with_only(rules: &[Rule], seed: u64, sizes: RangeInclusive<usize>) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let geometry = geometry(random.random_range(sizes), random);
        let (geometry, grid) = match mixed_squares(rules, seed).filter(|_| geometry.size() == 9) {
            Some(grid) => (Geometry::CLASSIC, grid),
            None => (geometry, grid_for(rules, geometry).unwrap_or_else(|| full_grid(geometry, seed))),
        };
        let Self { mut puzzle, grid } = Self::around(geometry, grid, 0.0, random);
        if random.random_bool(0.3) {
            let labels = regions(&puzzle, &grid, random);
            puzzle = puzzle.with_regions(&labels).unwrap();
        }
        let mut constraints: Vec<Constraint> = Vec::new();
        for &rule in rules {
            let count = if rule == Rule::NEGATIVE { 1 } else { random.random_range(1..=3) };
            let mut clues = Clues { puzzle: &puzzle, grid: &grid, random };
            constraints.extend((0..count).filter_map(|_| clues.of(rule)).flatten());
        }
        Self { puzzle: puzzle.with_constraints(constraints).unwrap(), grid }
    }

    fn around(geometry: Geometry, grid: Grid, spoilt_share: f64, random: &mut ChaCha8Rng) -> Self {
        let mut cells: Vec<Cell> = geometry.cells().collect();
        cells.shuffle(random);
        let mut givens = grid.clone();
        let blanks = random.random_range(cells.len().min(MOST_BLANKS) / 2..=cells.len().min(MOST_BLANKS));
        // Blanks that hold few different digits leave many solutions, even in a large grid.
        cells.sort_by_key(|&cell| grid.get(cell) > Some(5));
        cells[..blanks].iter().for_each(|&cell| givens.set(cell, None));
        let has_cages = geometry.size() <= 16 && random.random_bool(0.75);
        let mut cages = if has_cages { cages(geometry, &grid, random) } else { Vec::new() };
        if random.random_bool(spoilt_share) {
            match cages.first_mut() {
                Some(cage) => *cage = Cage::new(cage.cells().to_vec(), Some(cage.sum().unwrap_or(4) + 1)),
                None => givens.set(cells[0], Some(random.random_range(1..=geometry.size() as u8))),
            }
        }
        Self { puzzle: Puzzle::new(geometry, givens, cages).unwrap(), grid }
    }
}

/// A random solution of the empty grid.
pub fn full_grid(geometry: Geometry, seed: u64) -> Grid {
    Request::new(geometry).with_fill(1.0).generate(seed, 0, &Limits::default()).unwrap().givens().clone()
}

/// A 9x9 Sudoku grid for a rule on 2x2 squares among these. Its three classes of digits lie in diagonal stripes.
fn mixed_squares(rules: &[Rule], seed: u64) -> Option<Grid> {
    let rule = *rules.iter().find(|rule| [Rule::GLOBAL_ENTROPY, Rule::GLOBAL_MOD].contains(rule))?;
    let digit = |Cell { row, column }| {
        let class = (row + column + (seed % 3) as usize) % 3;
        let member = (row + row / 3 + column / 3) % 3;
        let from_zero = if rule == Rule::GLOBAL_MOD { class + 3 * member } else { 3 * class + member };
        from_zero as u8 + 1
    };
    Grid::from_digits(Geometry::CLASSIC.cells().map(digit).collect())
}

/// A grid for the chess rules among these, which a random one hardly ever keeps.
fn grid_for(rules: &[Rule], geometry: Geometry) -> Option<Grid> {
    let rule = rules.iter().find(|rule| [Rule::ANTI_KNIGHT, Rule::ANTI_KING].contains(rule))?;
    let puzzle = Puzzle::new(geometry, Grid::empty(geometry), Vec::new()).ok()?;
    let puzzle = puzzle.with_constraints(vec![Constraint::new(*rule, [])]).ok()?;
    Strategy::Propagate.solver().solve(&puzzle, Goal::FirstSolution, &Limits::default().with_guess_budget(200)).solution
}

fn geometry(size: usize, random: &mut ChaCha8Rng) -> Geometry {
    let latin = Geometry::latin(size).unwrap();
    let heights: Vec<usize> = (2..size).filter(|&height| size.is_multiple_of(height)).collect();
    let geometry = match heights.choose(random) {
        Some(&height) if random.random_bool(0.7) => {
            latin.with_blocks(BlockShape { height, width: size / height }).unwrap()
        }
        _ => latin,
    };
    geometry.with_diagonals((4..=12).contains(&size) && random.random_bool(0.2))
}

/// Cuts a walk through the grid into cages.
fn cages(geometry: Geometry, grid: &Grid, random: &mut ChaCha8Rng) -> Vec<Cage> {
    let mut walk: Vec<Cell> = geometry.cells().collect();
    match random.random_range(0..3) {
        0 => walk.shuffle(random),
        strip => walk.sort_by_key(|cell| (cell.row / (strip + 1), cell.column)),
    }
    let (largest, share) = (random.random_range(1..=geometry.size()), *[0.3, 0.8, 1.0].choose(random).unwrap());
    let mut walk = walk.into_iter().peekable();
    let mut cages = Vec::new();
    while walk.peek().is_some() {
        let mut digits = BTreeSet::new();
        let cells = (0..random.random_range(1..=largest))
            .map_while(|_| walk.next_if(|&cell| digits.insert(u32::from(grid.get(cell).unwrap()))));
        let cells: Vec<Cell> = cells.collect();
        if random.random_bool(share) {
            cages.push(Cage::new(cells, random.random_bool(share).then(|| digits.iter().sum())));
        }
    }
    cages
}

/// Up to `most` solutions. It fails the test if one breaks a rule or comes twice.
pub fn solutions(solver: &mut dyn Solver, puzzle: &Puzzle, most: usize) -> BTreeSet<Vec<u8>> {
    let mut found = BTreeSet::new();
    solver.search(puzzle, &Limits::default(), &mut |grid| {
        assert_eq!(puzzle.verify(grid), Ok(()));
        assert!(found.insert(grid.digits().to_vec()), "a solution came twice");
        if found.len() == most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    found
}
