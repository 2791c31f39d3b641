//! Each filter against its plain form, and the whole try against the general solver, on every instruction set.

use std::array::from_fn;

use itertools::Itertools;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::blocks::{Blocks, WORD_OF, empty_grid};
use super::sums::Sums;
use super::{Everyday, Grid, is_everyday};
use crate::model::{DigitSet, combinations};
use crate::solver::lanes::search::{Findings, Query};
use crate::solver::lanes::simd::{ForIsa, InstructionSet, Isa, Lanes, Word};
use crate::testing::planted::full_grid;
use crate::testing::seeded;
use crate::{Cage, End, Geometry, Limits, Puzzle, Strategy};

fn grid_with(cells: &[u16]) -> Grid {
    let mut grid = empty_grid();
    WORD_OF.iter().zip(cells).for_each(|(&word, &candidates)| grid[usize::from(word)] = Word::splat(candidates));
    grid
}

fn cells_of(grid: &Grid) -> [u16; 81] {
    WORD_OF.map(|word| grid[usize::from(word)].get(0))
}

/// Takes the decided digits from the other cells.
fn without_decided(cells: &[u16]) -> Vec<u16> {
    let decided = cells.iter().filter(|cell| cell.is_power_of_two()).fold(0, |all, cell| all | cell);
    cells.iter().map(|&cell| if cell.is_power_of_two() { cell } else { cell & !decided }).collect()
}

/// The digits that only one of the cells has.
fn lone_digits(cells: &[u16]) -> u16 {
    (0..9).map(|digit| 1 << digit).filter(|digit| cells.iter().filter(|&cell| cell & digit != 0).count() == 1).sum()
}

fn narrowed_to(cell: u16, hidden: u16) -> u16 {
    if cell & hidden == 0 { cell } else { cell & hidden }
}

fn plain_sum(cells: &[u16], total: usize) -> Vec<u16> {
    let sets = combinations(DigitSet::all(9), cells.len(), total as u32).into_iter().map(|set| set.0 as u16);
    let union = cells.iter().fold(0, |all, cell| all | cell);
    let live = sets.filter(|set| set & !union == 0 && cells.iter().all(|cell| cell & set != 0));
    if let [first, second] = *cells {
        let supported = |cell: u16, other: u16| {
            let has_partner = |digit: &u16| live.clone().any(|set| set & digit != 0 && other & (set ^ digit) != 0);
            (0..9).map(|digit| 1 << digit).filter(has_partner).sum::<u16>() & cell
        };
        return vec![supported(first, second), supported(second, first)];
    }
    let (used, needed) = live.fold((0, u16::MAX), |(used, needed), set| (used | set, needed & set));
    without_decided(cells).iter().map(|cell| narrowed_to(cell & used, needed & lone_digits(cells))).collect()
}

/// A sum over the first cells.
struct SweepSum<'a>(&'a [u16], usize);

impl ForIsa for SweepSum<'_> {
    type Output = Vec<u16>;

    fn with<I: Isa>(self) -> Vec<u16> {
        let (mut grid, mut sums) = (grid_with(self.0), Sums::default());
        assert!(sums.add(&mut grid, &Vec::from_iter(0..self.0.len() as u8), self.1, true).is_ok());
        sums.sweep::<I::Row>(&mut grid);
        cells_of(&grid)[..self.0.len()].to_vec()
    }
}

fn plain_blocks(cells: &[u16; 81]) -> [u16; 81] {
    // The digits that the other two blocks along a line leave to a cell. `at` gives the cell at a place of a line.
    let allowed = |line: usize, place: usize, at: fn(usize, usize) -> usize| {
        let triad = |step: usize, turn: usize| {
            let (line, first) = (line / 3 * 3 + (line + turn) % 3, (place / 3 + step) % 3 * 3);
            (first..first + 3).fold(0, |all, place| all | cells[at(line, place)])
        };
        triad(1, 1) & triad(2, 2) | triad(1, 2) & triad(2, 1)
    };
    let mut swept: [u16; 81] = from_fn(|cell| {
        let (row, column) = (cell / 9, cell % 9);
        cells[cell]
            & allowed(row, column, |row, place| 9 * row + place)
            & allowed(column, row, |column, place| 9 * place + column)
    });
    for block in 0..9 {
        let members: [usize; 9] = from_fn(|place| block / 3 * 27 + block % 3 * 3 + place / 3 * 9 + place % 3);
        let own = members.map(|cell| swept[cell]);
        let narrowed = without_decided(&own.map(|cell| narrowed_to(cell, lone_digits(&own))));
        members.into_iter().zip(narrowed).for_each(|(cell, candidates)| swept[cell] = candidates);
    }
    swept
}

struct SweepBlocks<'a>(&'a [u16; 81]);

impl ForIsa for SweepBlocks<'_> {
    type Output = Option<[u16; 81]>;

    fn with<I: Isa>(self) -> Self::Output {
        let mut grid = grid_with(self.0);
        Blocks::new().sweep::<I::Row>(&mut grid).then(|| cells_of(&grid))
    }
}

/// Mostly small cages over a full grid, with a few givens. One in three has two wrong sums.
fn killer(seed: u64) -> Puzzle {
    let (geometry, mut random) = (Geometry::CLASSIC, ChaCha8Rng::seed_from_u64(seed));
    let solution = full_grid(geometry, seed % 8);
    let digit = |cell: usize| u32::from(solution.digits()[cell]);
    let (mut free, mut cages) = (Vec::from_iter(0..81), Vec::new());
    while !free.is_empty() {
        let mut cells = vec![free.remove(0)];
        for _ in 1..[1, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 5, random.random_range(6..10)][random.random_range(0..14)] {
            let is_beside = |cell: usize| cells.iter().any(|&own| geometry.cell(own).touches(geometry.cell(cell)));
            let fits = |&cell: &usize| is_beside(cell) && cells.iter().all(|&own| digit(own) != digit(cell));
            let places = free.iter().positions(fits).collect_vec();
            if !places.is_empty() {
                cells.push(free.remove(places[random.random_range(0..places.len())]));
            }
        }
        cages.push((cells.iter().map(|&cell| digit(cell)).sum::<u32>(), cells));
    }
    if random.random_ratio(1, 3) && cages[7].0 > 1 {
        cages[6].0 += 1;
        cages[7].0 -= 1;
    }
    let mut givens = solution.clone();
    givens.digits_mut().iter_mut().filter(|_| !random.random_ratio(seed as u32 % 3, 20)).for_each(|given| *given = 0);
    let cage =
        |(sum, cells): (u32, Vec<usize>)| Cage::new(cells.into_iter().map(|cell| geometry.cell(cell)), Some(sum));
    Puzzle::new(geometry, givens, cages.into_iter().map(cage).collect()).unwrap()
}

struct Try<'a>(&'a [Puzzle]);

impl ForIsa for Try<'_> {
    type Output = Vec<Findings>;

    fn with<I: Isa>(self) -> Vec<Findings> {
        let mut everyday = Everyday::<I>::new();
        self.0.iter().map(|puzzle| everyday.try_quickly(puzzle, Query { solutions: 5, example: true })).collect()
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_sum_equals_its_plain_form(digits in prop::sample::subsequence(Vec::from_iter(0..9usize), 2..=9), noise: [[u16; 2]; 9], is_planted: bool) {
        let cells = digits.iter().zip(noise).map(|(digit, [a, b])| a & b & 0x1FF | u16::from(is_planted) << digit).collect_vec();
        let total = digits.iter().map(|digit| digit + 1).sum();
        for set in InstructionSet::available() {
            prop_assert_eq!(set.select(SweepSum(&cells, total)), plain_sum(&cells, total), "{:?}", set);
        }
    }

    #[test]
    fn the_blocks_equal_their_plain_form(seed: u64, share in 0.0..0.4) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let cells = from_fn(|cell| {
            let own = (cell / 9 * 3 + cell / 27 + cell) % 9;
            (0..9).filter(|&digit| digit == own || random.random_bool(share)).map(|digit| 1 << digit).sum()
        });
        for set in InstructionSet::available() {
            prop_assert_eq!(set.select(SweepBlocks(&cells)), Some(plain_blocks(&cells)), "{:?}", set);
        }
    }
}

#[test]
fn a_try_that_ends_counts_as_the_general_solver_does() {
    let puzzles = (0..90).map(killer).collect_vec();
    let mut solver = Strategy::Propagate.solver();
    let counts = puzzles.iter().map(|puzzle| solver.count(puzzle, Some(5), &Limits::default()).solutions).collect_vec();
    assert!(puzzles.iter().all(is_everyday) && [0, 1, 2].iter().all(|count| counts.contains(count)));
    for set in InstructionSet::available() {
        let mut ended = 0;
        for (puzzle, &count, findings) in itertools::izip!(&puzzles, &counts, set.select(Try(&puzzles))) {
            assert!(findings.example.is_none_or(|solution| puzzle.verify(&solution).is_ok()), "{set:?} on {puzzle:?}");
            if findings.end != End::Interrupted {
                assert_eq!(findings.solutions, count, "{set:?} on {puzzle:?}");
                ended += 1;
            }
        }
        assert!(ended > 70, "only {ended} tries ended");
    }
}
