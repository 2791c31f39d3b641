//! No technique, easiest or not, ever goes against the solution.

use proptest::prelude::*;

use crate::generate::Request;
use crate::logic::deduction::{Candidate, Effect};
use crate::logic::finds::{Finds, Purpose};
use crate::logic::ladder::{easiest, rungs};
use crate::logic::only_solution;
use crate::logic::position::Position;
use crate::logic::scale::Rating;
use crate::{Cage, Geometry, Limits, Puzzle, Rules};

/// Solves the puzzle, and at every fourth stall tries every technique that does not search by cases.
fn check_every_deduction(puzzle: &Puzzle) {
    let limits = Limits::default();
    let (solution, watch) = (only_solution(puzzle, &limits).unwrap(), limits.watch());
    let is_true = |Candidate { cell, digit }| solution.digits()[cell] == digit;
    let mut position = Position::new(puzzle, puzzle.givens());
    let mut stalls = 0;
    while !position.is_solved() {
        let next = easiest(&position, Purpose::Grade { reached: 0 }, Rating::MAX, &watch).unwrap();
        assert!(!next.is_empty(), "logic stalls on {puzzle:?}");
        let all_of = |&rung| Finds::new(Purpose::Grade { reached: Rating::MAX }, rung, &watch).search(&position);
        let is_stalled = matches!(next[0].effect, Effect::Remove(_));
        stalls += usize::from(is_stalled);
        let is_sampled = is_stalled && stalls % 4 == 1;
        let others: Vec<_> = rungs(&position).rev().skip(1).filter(|_| is_sampled).flat_map(all_of).collect();
        for deduction in next.iter().chain(&others) {
            let is_sound = match &deduction.effect {
                Effect::Place(found) => is_true(*found),
                removal => !removal.removed().any(is_true),
            };
            assert!(is_sound, "{} gives {:?} in {puzzle:?}", deduction.technique, deduction.effect);
        }
        position.apply(next.iter().map(|deduction| &deduction.effect));
    }
}

/// Drops each cage, or only its sum, wherever the solution stays unique. That makes a puzzle much harder.
fn loosened(mut puzzle: Puzzle) -> Puzzle {
    for number in (0..puzzle.cages().len()).rev() {
        let mut cages = puzzle.cages().to_vec();
        let cage = cages.remove(number);
        cages.extend((number % 2 == 0).then(|| Cage::new(cage.cells().iter().copied(), None)));
        let looser = Puzzle::new(puzzle.geometry(), puzzle.givens().clone(), cages).unwrap();
        if only_solution(&looser, &Limits::default()).is_ok() {
            puzzle = looser;
        }
    }
    puzzle
}

fn generated(request: Request, seed: u64) -> Puzzle {
    request.generate(seed, 0, &Limits::default()).unwrap()
}

proptest! {
    #![proptest_config(crate::testing::seeded(8))]

    #[test]
    fn no_step_removes_a_true_digit_without_cages(seed: u64) {
        let diagonal = Geometry::CLASSIC.with_diagonals(true);
        for geometry in [Geometry::CLASSIC, diagonal, Geometry::sudoku(8).unwrap(), Geometry::latin(7).unwrap()] {
            check_every_deduction(&generated(Request::new(geometry).with_minimal(true), seed));
        }
    }

    #[test]
    fn no_step_removes_a_true_digit_with_cages(seed: u64) {
        check_every_deduction(&generated(Request::for_rules(Rules::Killer, 9).unwrap(), seed));
        let six = Geometry::sudoku(6).unwrap();
        for geometry in [six, six.with_diagonals(true), Geometry::latin(5).unwrap()] {
            let puzzle = generated(Request::new(geometry).with_cages(true), seed);
            check_every_deduction(&puzzle);
            check_every_deduction(&loosened(puzzle));
        }
    }
}
