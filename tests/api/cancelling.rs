//! Work that is made of many searches stops when it is cancelled, and claims nothing that it has not shown.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use sumoku::diagnose::{DiagnoseOptions, Diagnosis, diagnose_with};
use sumoku::generate::{GenerateError, MinimizeError, Request, minimize, minimize_cages};
use sumoku::logic::{AutoNotes, LogicError, explain, grade, hint};
use sumoku::{Cage, Cell, Constraint, Geometry, Grid, Limits, OnSolution, Outcome, Puzzle, Rule, Solver, Strategy};

/// Sets the cancel flag as one of its searches ends.
struct Cancelling {
    solver: Box<dyn Solver + Send>,
    flag: Arc<AtomicBool>,
    last_search: usize,
    searches: usize,
}

impl Solver for Cancelling {
    fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome {
        let outcome = self.solver.search(puzzle, limits, on_solution);
        self.searches += 1;
        self.flag.store(self.searches >= self.last_search, Ordering::Relaxed);
        outcome
    }
}

/// A setter's diagnosis that is cancelled after so many searches, and the number that it made.
fn diagnosed_until(puzzle: &Puzzle, last_search: usize) -> (Diagnosis, usize) {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = Limits::default().with_cancel_flag(flag.clone());
    let mut solver = Cancelling { solver: Strategy::Auto.solver(), flag, last_search, searches: 0 };
    let diagnosis = diagnose_with(puzzle, DiagnoseOptions::default().with_setter(true), &mut solver, &limits);
    (diagnosis, solver.searches)
}

fn killer() -> Puzzle {
    include_str!("../fixtures/newspaper.killer").parse().unwrap()
}

fn killer_with(edit: impl FnOnce(&mut Vec<Cage>)) -> Puzzle {
    let mut cages = killer().cages().to_vec();
    edit(&mut cages);
    Puzzle::new(killer().geometry(), killer().givens().clone(), cages).unwrap()
}

fn raise_sum(cage: &mut Cage) {
    *cage = Cage::new(cage.cells().to_vec(), cage.sum().map(|sum| sum + 1));
}

/// A 4x4 with a sum over each of many pairs of cells. The first sum is too high by `error`.
fn many_sums(error: u32) -> Puzzle {
    let digits = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
    let cell = |index: usize| Cell::new(index / 4, index % 4);
    let sum = |(first, second): (usize, usize)| {
        let value = digits[first] + digits[second] + if (first, second) == (0, 1) { error } else { 0 };
        Constraint::new(Rule::SUM, [cell(first), cell(second)]).with_value(value)
    };
    let pairs = (0..14).flat_map(|first| [(first, first + 1), (first, first + 2)]);
    let empty: Puzzle = "................".parse().unwrap();
    empty.with_constraints(pairs.map(sum).collect()).unwrap()
}

fn spent_limits() -> [Limits; 2] {
    [
        Limits::default().with_deadline(Instant::now()),
        Limits::default().with_cancel_flag(Arc::new(AtomicBool::new(true))),
    ]
}

#[test]
fn a_cancelled_diagnosis_starts_no_more_searches_and_lists_only_what_holds() {
    let two_slips = killer_with(|cages| cages[..2].iter_mut().for_each(raise_sum));
    let draft = killer_with(|cages| cages.truncate(cages.len() - 6));
    for puzzle in [many_sums(0), many_sums(1), two_slips, draft] {
        let (whole, all_searches) = diagnosed_until(&puzzle, usize::MAX);
        assert!(all_searches > 10);
        for last_search in (1..all_searches).step_by(all_searches / 8) {
            let (part, searches) = diagnosed_until(&puzzle, last_search);
            assert_eq!((searches, part.status(), part.is_complete()), (last_search, whole.status(), false));
            assert!(part.repairs().iter().all(|repair| whole.repairs().contains(repair)));
            assert!(part.double_repairs().iter().all(|pair| whole.double_repairs().contains(pair)));
            assert!(part.forced_cells().iter().all(|forced| whole.forced_cells().contains(forced)));
            assert!(part.redundant_cages().iter().all(|cage| whole.redundant_cages().contains(cage)));
            assert!(part.redundant_constraints().iter().all(|clue| whole.redundant_constraints().contains(clue)));
        }
    }
}

#[test]
fn logic_without_time_gives_no_verdict() {
    let puzzle = many_sums(0);
    for limits in spent_limits() {
        assert_eq!(grade(&puzzle, &limits), Err(LogicError::Interrupted));
        assert_eq!(explain(&puzzle, None, &limits), Err(LogicError::Interrupted));
        assert_eq!(hint(&puzzle, None, &limits), Err(LogicError::Interrupted));
    }
}

#[test]
fn auto_notes_without_time_rule_out_less() {
    let (puzzle, corner) = (many_sums(0), Cell::new(0, 0));
    let candidates = |limits: &Limits| AutoNotes::new(&puzzle, puzzle.givens(), limits).candidates(corner).len();
    assert_eq!(candidates(&Limits::default()), 1);
    assert_eq!(spent_limits().each_ref().map(candidates), [4, 4]);
}

/// None of this needs a guess, so no search would look at the limits.
#[test]
fn easy_generating_and_minimizing_stop_too() {
    let geometry = Geometry::latin(2).unwrap();
    let one_given = Puzzle::new(geometry, Grid::from_digits(vec![1, 0, 0, 0]).unwrap(), vec![]).unwrap();
    let fill = Request::new(Geometry::sudoku(25).unwrap()).with_fill(0.5);
    for limits in spent_limits() {
        assert_eq!(minimize(&one_given, 1, 0, &limits), Err(MinimizeError::Interrupted));
        assert_eq!(minimize_cages(&killer(), 1, 0, &limits), Err(MinimizeError::Interrupted));
        assert_eq!(fill.generate(1, 0, &limits), Err(GenerateError::Interrupted));
    }
}
