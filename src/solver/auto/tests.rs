//! The lane engines, on every instruction set that this CPU has, against the general solver.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use itertools::Itertools;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Auto, InstructionSet};
use crate::testing::planted::{Planted, full_grid, solutions};
use crate::testing::seeded;
use crate::{
    Cell, ClassicGrid, Constraint, End, Geometry, Goal, Grid, House, Limits, Puzzle, Rule, Solver, Status, Strategy,
};

const MOST: usize = 200;

fn engines() -> impl Iterator<Item = (InstructionSet, Auto)> {
    InstructionSet::available().map(|set| (set, Auto::new(set)))
}

/// Keeps about this share of the givens, so that the search gets deep enough to derive and restart.
fn thinned(givens: &Grid, share: f64, seed: u64) -> Grid {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut thinned = givens.clone();
    thinned.digits_mut().iter_mut().filter(|_| !random.random_bool(share)).for_each(|digit| *digit = 0);
    thinned
}

/// From nearly empty to full. Every third has a digit changed at random.
fn classic(seed: u64) -> Puzzle {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let share = [0.1, 0.3, 0.35, 0.4, 0.45, 0.5, 0.9, 1.0][random.random_range(0..8)];
    let mut givens = thinned(&full_grid(Geometry::CLASSIC, seed % 16), share, seed);
    if random.random_ratio(1, 3) {
        givens.digits_mut()[random.random_range(0..81)] = random.random_range(1..=9);
    }
    Puzzle::new(Geometry::CLASSIC, givens, vec![]).unwrap()
}

fn assert_same_solutions(puzzle: &Puzzle) {
    let expected = solutions(&mut *Strategy::Propagate.solver(), puzzle, MOST);
    for (set, mut engine) in engines() {
        let found = solutions(&mut engine, puzzle, MOST);
        assert!(found.len() == expected.len() && (found.len() == MOST || found == expected), "{set:?} on {puzzle:?}");
        let count = engine.count(puzzle, Some(MOST as u64), &Limits::default());
        assert_eq!(count.solutions, expected.len() as u64, "{set:?} on {puzzle:?}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn killers_have_the_same_solutions_on_every_instruction_set(seed: u64, share in 0.2..1.0) {
        let Planted { puzzle, .. } = Planted::new(seed, 9..=9);
        assert_same_solutions(&puzzle.with_givens(thinned(puzzle.givens(), share, seed)).unwrap());
    }

    #[test]
    fn other_sizes_have_the_same_solutions_on_every_instruction_set(seed: u64) {
        assert_same_solutions(&Planted::new(seed, 1..=16).puzzle);
    }

    #[test]
    fn further_rules_give_the_same_solutions_on_every_instruction_set(seed: u64) {
        assert_same_solutions(&Planted::with_kind(seed, 1..=12).puzzle);
    }

    #[test]
    fn classics_have_the_same_solutions_on_every_instruction_set(seed: u64) {
        assert_same_solutions(&classic(seed));
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_batch_answers_as_single_searches_do(seeds in prop::collection::vec(any::<u64>(), 0..100), first: bool) {
        let goal = if first { Goal::FirstSolution } else { Goal::Uniqueness };
        let puzzles: Vec<Puzzle> = seeds.into_iter().map(classic).collect();
        let grids: Vec<ClassicGrid> = puzzles.iter().filter_map(Puzzle::as_classic).collect();
        let mut expected = Vec::new();
        Strategy::Propagate.solver().solve_classic(&grids, goal, &Limits::default(), &mut expected);
        for (set, mut engine) in engines() {
            let mut answers = Vec::new();
            engine.solve_classic(&grids, goal, &Limits::default(), &mut answers);
            prop_assert_eq!(answers.len(), puzzles.len());
            for (answer, expected, puzzle) in itertools::izip!(answers, &expected, &puzzles) {
                prop_assert_eq!(answer.status, expected.status, "{:?} on {:?}", set, puzzle);
                let verdict = answer.solution.map(|solution| puzzle.verify(&solution.into()));
                prop_assert_eq!(verdict, expected.solution.map(|_| Ok(())));
            }
        }
    }
}

#[test]
fn clashing_givens_need_no_guess() {
    for (geometry, other) in itertools::iproduct!([Geometry::CLASSIC, Geometry::latin(9).unwrap()], [1, 8, 9, 72]) {
        let mut givens = Grid::empty(geometry);
        (givens.digits_mut()[0], givens.digits_mut()[other]) = (1, 1);
        let puzzle = Puzzle::new(geometry, givens, vec![]).unwrap();
        for (set, mut engine) in engines() {
            let answer = engine.solve(&puzzle, Goal::Uniqueness, &Limits::default());
            assert_eq!((answer.status, answer.guesses), (Status::NoSolution, 0), "{set:?} on {puzzle:?}");
        }
    }
}

#[test]
fn a_repeat_anywhere_in_a_block_needs_no_guess() {
    let empty = Puzzle::from(ClassicGrid::EMPTY);
    let cells_of = |block| empty.cells_of(House::Block(block)).map(|cell| Geometry::CLASSIC.index(cell));
    let pairs = (0..9).flat_map(|block| cells_of(block).tuple_combinations());
    let repeat = |(first, second): (usize, usize)| {
        let mut grid = ClassicGrid::EMPTY;
        (grid.0[first], grid.0[second]) = (5, 5);
        grid
    };
    let grids: Vec<ClassicGrid> = pairs.map(repeat).collect();
    for (set, mut engine) in engines() {
        let mut answers = Vec::new();
        engine.solve_classic(&grids, Goal::Uniqueness, &Limits::default(), &mut answers);
        for (answer, grid) in itertools::zip_eq(answers, &grids) {
            assert_eq!((answer.status, answer.guesses), (Status::NoSolution, 0), "{set:?} on {grid:?}");
        }
    }
}

#[test]
fn a_hard_killer_has_one_solution_everywhere() {
    let puzzle: Puzzle = include_str!("../../../puzzles/killer-hard.json").parse().unwrap();
    for (set, mut engine) in engines() {
        let answer = engine.solve(&puzzle, Goal::Uniqueness, &Limits::default());
        assert_eq!(answer.status, Status::Unique, "{set:?}");
        assert_eq!(puzzle.verify(&answer.solution.unwrap()), Ok(()));
    }
}

#[test]
fn pencil_marks_have_the_same_solutions_on_every_instruction_set() {
    for seed in 0..20 {
        let (grid, mut random) = (full_grid(Geometry::CLASSIC, seed), ChaCha8Rng::seed_from_u64(seed));
        let marks = grid.filled().map(|(cell, digit)| {
            let digits: Vec<u8> = (1..=9).filter(|&other| other == digit || random.random_bool(0.4)).collect();
            Constraint::new(Rule::CANDIDATES, [cell]).with_digits(digits)
        });
        assert_same_solutions(&Puzzle::from(ClassicGrid::EMPTY).with_constraints(marks.collect()).unwrap());
    }
}

#[test]
fn lines_too_high_for_their_blocks_need_no_guess() {
    let diagonal = |row: usize| (row..9).map(move |cell| Cell::new(cell, cell - row));
    let lines = [(0, 70), (1, 62), (2, 55)].map(|(row, sum)| Constraint::new(Rule::SUM, diagonal(row)).with_value(sum));
    let puzzle = Puzzle::from(ClassicGrid::EMPTY).with_constraints(lines.into()).unwrap();
    for (set, mut engine) in engines() {
        let outcome = engine.search(&puzzle, &Limits::default(), &mut |_| ControlFlow::Break(()));
        assert_eq!((outcome.end, outcome.guesses), (End::Exhausted, 0), "{set:?}");
    }
}

#[test]
fn threads_count_each_solution_once() {
    let mut givens = full_grid(Geometry::CLASSIC, 1);
    givens.digits_mut()[38..].fill(0);
    let classic = Puzzle::new(Geometry::CLASSIC, givens.clone(), vec![]).unwrap();
    // A cage that restates a rule sends the same puzzle to the other engine.
    let cage = crate::Cage::new(Geometry::CLASSIC.cells().skip(79), None);
    let killer = Puzzle::new(Geometry::CLASSIC, givens, vec![cage]).unwrap();
    let expected = Strategy::Mrv.solver().count(&classic, None, &Limits::default()).solutions;
    assert!(expected > 10_000, "{expected} solutions are too few to start threads");
    for ((set, mut engine), threads) in engines().zip([2, 3, 4, 2]) {
        for puzzle in [&classic, &killer] {
            let count =
                engine.count(puzzle, None, &Limits::default().with_threads(NonZeroUsize::new(threads).unwrap()));
            assert_eq!((count.solutions, count.end), (expected, End::Exhausted), "{set:?}");
        }
    }
}
