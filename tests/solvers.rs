//! Every strategy against the checker, against known answers and against the others.

mod common;
#[path = "common/planted.rs"]
mod planted;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use planted::{Planted, full_grid, solutions};
use proptest::prelude::*;
use sumoku::generate::Request;
use sumoku::symmetry::shuffle;
use sumoku::{Cage, Cell, End, Geometry, Goal, Grid, Limits, Puzzle, Rule, Solver, Status, Strategy};

const MOST: usize = 100;

fn empty(geometry: Geometry) -> Puzzle {
    Puzzle::new(geometry, Grid::empty(geometry), vec![]).unwrap()
}

fn two_threads() -> Limits {
    Limits::default().with_threads(NonZeroUsize::new(2).unwrap())
}

fn assert_agreement(Planted { puzzle, grid }: &Planted) {
    let expected = solutions(&mut *Strategy::Mrv.solver(), puzzle, MOST);
    let is_whole = expected.len() < MOST;
    assert!(!is_whole || expected.contains(grid.digits()) == puzzle.verify(grid).is_ok());
    let status = [Status::NoSolution, Status::Unique, Status::Multiple][expected.len().min(2)];
    for strategy in Strategy::ALL {
        let mut solver = strategy.solver();
        let found = solutions(&mut *solver, puzzle, MOST);
        assert!(found.len() == expected.len() && (!is_whole || found == expected), "{strategy} on {puzzle:?}");

        let count = solver.count(puzzle, Some(MOST as u64), &Limits::default());
        let end = if is_whole { End::Exhausted } else { End::Stopped };
        assert_eq!((count.solutions, count.end), (expected.len() as u64, end), "{strategy} on {puzzle:?}");

        let answer = solver.solve(puzzle, Goal::Uniqueness, &Limits::default());
        assert_eq!(answer.status, status, "{strategy} on {puzzle:?}");
        assert_eq!(answer.solution.map(|grid| puzzle.verify(&grid)), expected.first().map(|_| Ok(())));
    }
}

/// A 9x9 killer whose only cages cover the chosen cells, scattered in fours, and total `error` too much.
fn caged_region(seed: u64, is_chosen: impl Fn(Cell) -> bool, error: u32) -> Puzzle {
    let grid = full_grid(Geometry::CLASSIC, seed);
    let mut cells: Vec<_> = grid.filled().filter(|&(cell, _)| is_chosen(cell)).collect();
    // Dealing the cells out in the order of their digits keeps the digits of a cage different.
    #[allow(clippy::disallowed_methods, reason = "tests are no part of a release build")]
    cells.sort_by_key(|&(_, digit)| digit);
    let count = cells.len().div_ceil(4);
    let cages = (0..count).map(|number| {
        let dealt = cells.iter().skip(number).step_by(count);
        let sum: u32 = dealt.clone().map(|&(_, digit)| u32::from(digit)).sum();
        Cage::new(dealt.map(|&(cell, _)| cell), Some(if number == 0 { sum + error } else { sum }))
    });
    Puzzle::new(Geometry::CLASSIC, Grid::empty(Geometry::CLASSIC), cages.collect()).unwrap()
}

/// The strategies that reason need few guesses for a puzzle that would stall a backtracker.
fn assert_settled(puzzle: &Puzzle, status: Status) {
    for (strategy, budget) in [(Strategy::Propagate, 5_000), (Strategy::Auto, 5_000_000)] {
        let (mut solver, limits) = (strategy.solver(), Limits::default().with_guess_budget(budget));
        let answer = solver.solve(puzzle, Goal::Uniqueness, &limits);
        assert_eq!(answer.status, status, "{strategy} on {puzzle:?}");
        assert!(answer.solution.is_none_or(|grid| puzzle.verify(&grid).is_ok()));

        // Counting and listing each have their own way to hand a stalled puzzle over.
        let end = if status == Status::NoSolution { End::Exhausted } else { End::Stopped };
        assert_eq!(solver.count(puzzle, Some(2), &limits).end, end, "{strategy} on {puzzle:?}");
        let outcome = solver.search(puzzle, &limits, &mut |grid| {
            assert_eq!(puzzle.verify(grid), Ok(()));
            ControlFlow::Break(())
        });
        assert_eq!(outcome.end, end, "{strategy} on {puzzle:?}");
    }
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn strategies_agree_on_small_grids(seed: u64) {
        assert_agreement(&Planted::new(seed, 1..=8));
    }

    #[test]
    fn strategies_agree_on_9x9_grids(seed: u64) {
        assert_agreement(&Planted::new(seed, 9..=9));
    }
}

proptest! {
    #![proptest_config(common::seeded(150))]

    #[test]
    fn strategies_agree_on_further_rules(seed: u64) {
        assert_agreement(&Planted::with_kind(seed, 1..=9));
    }
}

proptest! {
    #![proptest_config(common::seeded(24))]

    #[test]
    fn strategies_agree_on_large_grids(seed: u64) {
        assert_agreement(&Planted::new(seed, 10..=25));
    }

    #[test]
    fn strategies_agree_on_further_rules_on_large_grids(seed: u64) {
        assert_agreement(&Planted::with_kind(seed, 10..=16));
    }

    #[test]
    fn an_estimate_keeps_every_rule(seed: u64) {
        let Planted { puzzle, .. } = Planted::with_kind(seed, 4..=5);
        let count = Strategy::Dlx.solver().count(&puzzle, None, &Limits::default()).solutions as f64;
        let estimate = sumoku::estimate(&puzzle, seed, &Limits::default()).map_or(0.0, |own| 10f64.powf(own.log10));
        assert!((estimate - count).abs() <= count / 10.0, "{estimate} for {count}");
    }

    #[test]
    fn a_used_solver_answers_as_a_new_one(seeds: [u64; 5]) {
        for strategy in Strategy::ALL {
            let mut used = strategy.solver();
            // `auto` has engines of their own for 9x9.
            for (seed, sizes) in seeds.into_iter().zip([9..=9, 1..=12, 9..=9, 9..=9, 1..=12]) {
                let Planted { puzzle, .. } = Planted::new(seed, sizes);
                let solve = |solver: &mut dyn Solver| {
                    (solver.solve(&puzzle, Goal::Uniqueness, &Limits::default()), solver.effort())
                };
                prop_assert_eq!(solve(&mut *used), solve(&mut *strategy.solver()), "{}", strategy);
            }
        }
    }

    #[test]
    fn a_budget_never_gives_a_false_verdict(seed: u64, budget in 0..6u64) {
        let Planted { puzzle, .. } = Planted::new(seed, 4..=9);
        let truth = Strategy::Mrv.solver().solve(&puzzle, Goal::Uniqueness, &Limits::default()).status;
        for strategy in Strategy::ALL {
            let answer = strategy.solver().solve(&puzzle, Goal::Uniqueness, &Limits::default().with_guess_budget(budget));
            prop_assert!([truth, Status::Interrupted].contains(&answer.status), "{}", strategy);
            prop_assert!(answer.solution.is_none_or(|grid| puzzle.verify(&grid).is_ok()), "{}", strategy);
            prop_assert!(answer.guesses <= budget || *strategy == Strategy::Auto, "{}", strategy);
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(6))]

    #[test]
    fn a_wrong_region_total_is_refuted(seed: u64, columns in 2..=5usize) {
        assert_settled(&caged_region(seed, |cell| cell.column < columns, 2), Status::NoSolution);
    }

    /// Rows and columns without their overlap total a multiple of 45, less twice the overlap.
    #[test]
    fn a_wrong_parity_is_refuted(seed: u64, rows in 2..=4usize, columns in 2..=4usize) {
        assert_settled(&caged_region(seed, |cell| (cell.row < rows) != (cell.column < columns), 1), Status::NoSolution);
    }

    #[test]
    fn a_half_finished_killer_has_several_solutions(seed: u64, rows in 2..=5usize) {
        assert_settled(&caged_region(seed, |cell| cell.row < rows, 0), Status::Multiple);
    }

    /// Four digits stand in a row and a column of a block, but outside it, which leaves them three of its cells.
    #[test]
    fn a_pigeonhole_is_refuted(seed: u64) {
        let geometry = Geometry::sudoku(16).unwrap();
        let mut givens = Grid::empty(geometry);
        for (line, digit) in (0..3).flat_map(|line| (0..4).map(move |digit| (line, digit))) {
            givens.set(Cell::new(line, 4 + 4 * line + digit), Some(digit as u8 + 1));
            givens.set(Cell::new(4 + digit, 0), Some(digit as u8 + 1));
        }
        assert_settled(&shuffle(&empty(geometry).with_givens(givens).unwrap(), seed, 0), Status::NoSolution);
    }

    #[test]
    fn a_latin_square_near_the_threshold_is_completed(seed: u64) {
        let request = Request::new(Geometry::latin(25).unwrap()).with_fill(0.55);
        assert_settled(&request.generate(seed, 0, &Limits::default()).unwrap(), Status::Multiple);
    }
}

/// The checker sifts the solutions of the puzzle without its constraints, so a lowering that loses one shows too.
#[test]
fn each_rule_is_lowered_as_it_is_checked() {
    for &rule in Rule::ALL {
        let mut sifted_out = 0;
        for (seed, size) in (0..).zip([4, 5, 5, 6, 6, 6, 7, 8, 9, 12, 9]) {
            let Planted { puzzle, grid } = Planted::with_only(&[rule], seed, size..=size);
            assert_eq!(puzzle.verify(&grid), Ok(()), "{puzzle:?}");
            let mut bare = empty(puzzle.geometry());
            if puzzle.has_regions() {
                let labels: Vec<usize> = puzzle.geometry().cells().filter_map(|cell| puzzle.region_of(cell)).collect();
                bare = bare.with_regions(&labels).unwrap();
            }
            // All but three digits are given, and then more cells until the solutions are few.
            let blanks = (0..size * size).filter(|&cell| (grid.digits()[cell] + seed as u8) % size as u8 <= 2);
            let (mut givens, mut blanks) = (grid.digits().to_vec(), blanks.collect::<Vec<_>>());
            let (bare, mut expected) = loop {
                givens.copy_from_slice(grid.digits());
                blanks.iter().for_each(|&cell| givens[cell] = 0);
                let bare = bare.with_givens(Grid::from_digits(givens.clone()).unwrap()).unwrap();
                match solutions(&mut *Strategy::Dlx.solver(), &bare, MOST) {
                    all if all.len() < MOST => break (bare, all),
                    _ => blanks.truncate(blanks.len() - 3),
                }
            };
            let (puzzle, all) = (bare.with_constraints(puzzle.constraints().to_vec()).unwrap(), expected.len());
            expected.retain(|digits| puzzle.verify(&Grid::from_digits(digits.clone()).unwrap()).is_ok());
            sifted_out += all - expected.len();
            assert_eq!(solutions(&mut *Strategy::Propagate.solver(), &puzzle, MOST), expected, "{puzzle:?}");
        }
        assert!(sifted_out > 0, "no {rule} ruled anything out");
    }
}

#[test]
fn empty_grids_have_their_known_counts() {
    let counts =
        [(Geometry::latin(1), 1), (Geometry::latin(3), 12), (Geometry::latin(4), 576), (Geometry::sudoku(4), 288)];
    for (geometry, solutions) in counts {
        let puzzle = empty(geometry.unwrap());
        for strategy in Strategy::ALL {
            let count = strategy.solver().count(&puzzle, None, &Limits::default());
            assert_eq!((count.solutions, count.end), (solutions, End::Exhausted), "{strategy}");
        }
    }
}

/// Nothing else tells the three apart, since they find the same solutions.
#[test]
fn each_backtracker_starts_at_its_own_cell() {
    let cage = |cells: &[(usize, usize)], sum| Cage::new(cells.iter().map(|&(r, c)| Cell::new(r, c)), Some(sum));
    let cages = vec![cage(&[(1, 0), (1, 1), (1, 2)], 6), cage(&[(3, 2), (3, 3)], 5)];
    let geometry = Geometry::latin(4).unwrap();
    let puzzle = Puzzle::new(geometry, Grid::empty(geometry), cages).unwrap();
    for (strategy, cell) in [(Strategy::Traditional, 0), (Strategy::BoxOrdering, 14), (Strategy::Mrv, 4)] {
        let mut solver = strategy.solver();
        solver.solve(&puzzle, Goal::FirstSolution, &Limits::default().with_guess_budget(1));
        assert_eq!(solver.effort().unwrap().iter().position(|&tries| tries > 0), Some(cell), "{strategy}");
    }
}

#[test]
fn a_large_count_is_exact_on_one_thread_and_on_two() {
    let puzzle = empty(Geometry::sudoku(6).unwrap());
    for limits in [Limits::default(), two_threads()] {
        let count = Strategy::Propagate.solver().count(&puzzle, None, &limits);
        assert_eq!((count.solutions, count.end), (28_200_960, End::Exhausted));
    }
}

#[test]
fn every_limit_interrupts_every_strategy() {
    let cancelled = Arc::new(AtomicBool::new(true));
    let all_limits = [
        Limits::default().with_guess_budget(3000),
        Limits::default().with_timeout(Duration::ZERO),
        Limits::default().with_cancel_flag(cancelled.clone()),
        two_threads().with_guess_budget(3000),
        two_threads().with_timeout(Duration::from_millis(5)),
        two_threads().with_cancel_flag(cancelled),
    ];
    let puzzles = [
        empty(Geometry::CLASSIC),
        empty(Geometry::latin(7).unwrap()),
        empty(Geometry::sudoku(25).unwrap()),
        caged_region(0, |cell| cell.row == 0, 0),
    ];
    for (puzzle, limits) in itertools::iproduct!(&puzzles, &all_limits) {
        for strategy in Strategy::ALL {
            assert_eq!(strategy.solver().count(puzzle, None, limits).end, End::Interrupted, "{strategy}, {limits:?}");
        }
    }
}
