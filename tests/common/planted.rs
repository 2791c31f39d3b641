//! Random puzzles of every kind, built around a known solution. The library's unit tests use this file too.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeInclusive};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sumoku::generate::Request;
use sumoku::{BlockShape, Cage, Cell, Geometry, Grid, Limits, Puzzle, Solver};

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
        let grid = full_grid(geometry, seed);
        let mut cells: Vec<Cell> = geometry.cells().collect();
        cells.shuffle(random);
        let mut givens = grid.clone();
        let blanks = random.random_range(cells.len().min(MOST_BLANKS) / 2..=cells.len().min(MOST_BLANKS));
        // Blanks that hold few different digits leave many solutions, even in a large grid.
        cells.sort_by_key(|&cell| grid.get(cell) > Some(5));
        cells[..blanks].iter().for_each(|&cell| givens.set(cell, None));
        let has_cages = geometry.size() <= 16 && random.random_bool(0.75);
        let mut cages = if has_cages { cages(geometry, &grid, random) } else { Vec::new() };
        if random.random_bool(0.25) {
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
