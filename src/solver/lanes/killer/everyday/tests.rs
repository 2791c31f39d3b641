//! Each filter against its plain form, and the whole try against the general solver, on every instruction set.

use std::array::from_fn;

use itertools::Itertools;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::blocks::{Blocks, WORD_OF, empty_grid};
use super::sums::Sums;
use super::views::Views;
use super::{Everyday, Grid, Setup, is_everyday_killer, is_everyday_variant};
use crate::model::{DigitSet, combinations};
use crate::solver::lanes::search::{Findings, Query};
use crate::solver::lanes::simd::{ForIsa, InstructionSet, Isa, Lanes, Word};
use crate::testing::planted::full_grid;
use crate::testing::seeded;
use crate::{Cage, Cell, Constraint, End, Geometry, House, Limits, Puzzle, Rule, Strategy};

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
    (0..16).map(|digit| 1 << digit).filter(|digit| cells.iter().filter(|&cell| cell & digit != 0).count() == 1).sum()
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

/// Hidden and then naked singles in the rows, the blocks or regions, and the columns.
fn plain_views(puzzle: &Puzzle, cells: &[u16]) -> Vec<u16> {
    let turn = |house: &House| u8::from(!matches!(house, House::Row(_))) + u8::from(matches!(house, House::Column(_)));
    let mut swept = cells.to_vec();
    for house in puzzle.houses().sorted_by_key(turn) {
        let members = puzzle.cells_of(house).map(|cell| puzzle.geometry().index(cell)).collect_vec();
        let own = members.iter().map(|&cell| swept[cell]).collect_vec();
        let lone = lone_digits(&own);
        let narrowed = without_decided(&own.iter().map(|&cell| narrowed_to(cell, lone)).collect_vec());
        members.into_iter().zip(narrowed).for_each(|(cell, candidates)| swept[cell] = candidates);
    }
    swept
}

/// Where a region meets a row, and then where it meets a column, the rest of each loses what the rest of the other lacks.
fn plain_locked(puzzle: &Puzzle, cells: &[u16]) -> Vec<u16> {
    let members = |house| puzzle.cells_of(house).map(|cell| puzzle.geometry().index(cell)).collect_vec();
    let regions = puzzle.houses().filter(|house| matches!(house, House::Block(_) | House::Region(_)));
    let mut swept = cells.to_vec();
    for line in [House::Row, House::Column] {
        let before = swept.clone();
        let digits = |cells: &[usize]| cells.iter().fold(0, |all, &cell| all | before[cell]);
        let mut segments = Vec::new();
        for (line, region) in (0..puzzle.size()).map(line).map(members).cartesian_product(regions.clone().map(members))
        {
            for (own, other) in [(&line, &region), (&region, &line)] {
                let (shared, rest): (Vec<usize>, Vec<usize>) = own.iter().partition(|cell| other.contains(cell));
                let beyond = other.iter().copied().filter(|cell| !own.contains(cell)).collect_vec();
                segments.push((digits(&shared) & !digits(&rest), beyond));
            }
        }
        for (confined, beyond) in segments {
            beyond.into_iter().for_each(|cell| swept[cell] &= !confined);
        }
    }
    swept
}

/// The cells after a sweep, and after locking candidates instead.
struct SweepViews<'a>(&'a Puzzle, &'a [u16]);

impl ForIsa for SweepViews<'_> {
    type Output = [Vec<u16>; 2];

    fn with<I: Isa>(self) -> Self::Output {
        let mut views = Views::new();
        let mut swept = views.lay_out(self.0);
        views.word_of().iter().zip(self.1).for_each(|(&word, &cell)| swept[usize::from(word)] = Word::splat(cell));
        let mut locked = swept;
        assert!(views.sweep::<I::Row>(&mut swept));
        views.lock_candidates::<I::Row>(&mut locked);
        [swept, locked].map(|grid| views.word_of().iter().map(|&word| grid[usize::from(word)].get(0)).collect())
    }
}

/// A full Latin square, Sudoku or jigsaw, with its solution as the givens.
fn full_square(random: &mut ChaCha8Rng) -> Puzzle {
    let size = [1, 2, 4, 5, 6, 7, 8, 9, 9, 12, 16][random.random_range(0..11)];
    let geometry = Geometry::sudoku(size).ok().filter(|_| random.random_ratio(3, 4));
    let geometry = geometry.unwrap_or_else(|| Geometry::latin(size).unwrap());
    let solution = full_grid(geometry, random.random_range(0..2));
    let puzzle = Puzzle::new(geometry, solution.clone(), Vec::new()).unwrap();
    if random.random_bool(0.5) {
        return puzzle;
    }
    // Two cells with the same digit may trade their regions.
    let mut regions = geometry.cells().map(|cell| puzzle.region_of(cell).unwrap_or(cell.row)).collect_vec();
    for _ in 0..size * size {
        let [first, second] = from_fn(|_| random.random_range(0..size * size));
        if solution.digits()[first] == solution.digits()[second] {
            regions.swap(first, second);
        }
    }
    puzzle.with_regions(&regions).unwrap()
}

/// Such a square with some of its givens and some signs between cells. One in three has a sign the wrong way round.
fn variant(seed: u64) -> Puzzle {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let full = full_square(&mut random);
    let borders = full.geometry().cells().tuple_combinations().filter(|(first, second)| first.touches(*second));
    let ordered = |(a, b)| if full.givens().get(a) > full.givens().get(b) { [a, b] } else { [b, a] };
    let mut signs: Vec<[Cell; 2]> = borders.filter(|_| random.random_ratio(1, 6)).map(ordered).collect();
    if let Some(sign) = signs.first_mut().filter(|_| seed.is_multiple_of(3)) {
        sign.reverse();
    }
    let (mut givens, share) = (full.givens().clone(), full.size() as f64 / 28.0);
    givens.digits_mut().iter_mut().filter(|_| !random.random_bool(share)).for_each(|given| *given = 0);
    let signs = signs.into_iter().map(|cells| Constraint::new(Rule::GREATER, cells)).collect();
    full.with_givens(givens).unwrap().with_constraints(signs).unwrap()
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
        let (mut everyday, mut setup) = (Everyday::<I>::new(), Setup::default());
        let query = Query { solutions: 5, example: true };
        let try_one = |puzzle| {
            if is_everyday_killer(puzzle) {
                return everyday.try_killer(puzzle, query);
            }
            assert!(setup.read(puzzle).is_ok() && is_everyday_variant(&setup, puzzle));
            everyday.try_variant(&setup, puzzle, query)
        };
        self.0.iter().map(try_one).collect()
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

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_views_equal_their_plain_form(seed: u64, share in 0.0..0.4) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let puzzle = full_square(&mut random);
        let candidates = |&own: &u8| {
            (0..puzzle.size() as u8).filter(|&bit| bit + 1 == own || random.random_bool(share)).map(|bit| 1 << bit).sum()
        };
        let cells: Vec<u16> = puzzle.givens().digits().iter().map(candidates).collect();
        let expected = [plain_views(&puzzle, &cells), plain_locked(&puzzle, &cells)];
        for set in InstructionSet::available() {
            prop_assert_eq!(&set.select(SweepViews(&puzzle, &cells)), &expected, "{:?}", set);
        }
    }
}

#[test]
fn a_try_that_ends_counts_as_the_general_solver_does() {
    let puzzles = (0..90).flat_map(|seed| [killer(seed), variant(seed)]).collect_vec();
    let mut solver = Strategy::Propagate.solver();
    let counts = puzzles.iter().map(|puzzle| solver.count(puzzle, Some(5), &Limits::default()).solutions).collect_vec();
    assert!([0, 1, 2].iter().all(|count| counts.contains(count)));
    for set in InstructionSet::available() {
        let mut ended = 0;
        for (puzzle, &count, findings) in itertools::izip!(&puzzles, &counts, set.select(Try(&puzzles))) {
            assert!(findings.example.is_none_or(|solution| puzzle.verify(&solution).is_ok()), "{set:?} on {puzzle:?}");
            if findings.end != End::Interrupted {
                assert_eq!(findings.solutions, count, "{set:?} on {puzzle:?}");
                ended += 1;
            }
        }
        assert!(ended > 150, "only {ended} tries ended");
    }
}
