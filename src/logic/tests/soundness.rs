//! No technique, easiest or not, ever goes against the solution.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;

use crate::generate::Request;
use crate::logic::effect::{Candidate, Effect};
use crate::logic::explanation::explain;
use crate::logic::ladder::{BREAK_INS, Rung, easiest, rungs};
use crate::logic::scale::{Band, Rating};
use crate::logic::screens::Screens;
use crate::logic::sink::Purpose;
use crate::logic::solution::only_solution;
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::testing::planted::Planted;
use crate::{Cage, Geometry, Grid, Limits, Puzzle, PuzzleKind, Rule};

/// Solves the puzzle, and at every fourth stall tries every technique that does not search by cases. Gives those
/// that found anything. The break-ins are slow, and are tried at one of those stalls.
fn check_every_deduction(puzzle: &Puzzle) -> HashSet<Technique> {
    check_with_break_ins(puzzle, |stall| stall == 9)
}

fn check_with_break_ins(puzzle: &Puzzle, is_their_turn: fn(usize) -> bool) -> HashSet<Technique> {
    let mut checked = HashSet::new();
    let limits = Limits::default();
    let solution = only_solution(puzzle, &limits).unwrap();
    let is_true = |Candidate { cell, digit }| solution.digits()[cell] == digit;
    let mut state = State::new(puzzle, &puzzle.givens().clone().into(), &limits).unwrap();
    let mut stalls = 0;
    while !state.is_solved() {
        let next = easiest(&state, Purpose::Grade { reached: 0 }, Rating::MAX).unwrap();
        let (_, next) = next.unwrap_or_else(|| panic!("logic stalls on {puzzle:?}"));
        let all_of = |rung: &Rung| rung.search(&state, Purpose::Grade { reached: Rating::MAX }, None);
        let is_stalled = matches!(next[0].effect, Effect::Remove(_));
        stalls += usize::from(is_stalled);
        let is_sampled = is_stalled && stalls % 4 == 1;
        let is_break_in = |rung: &Rung| BREAK_INS.iter().any(|other| std::ptr::eq(other, rung));
        let is_tried = |rung: &&Rung| is_sampled && (!is_break_in(rung) || is_their_turn(stalls));
        let others: Vec<_> = rungs(&state).iter().copied().rev().skip(1).filter(is_tried).flat_map(all_of).collect();
        for deduction in next.iter().chain(&others) {
            let is_sound = match &deduction.effect {
                Effect::Place(found) => is_true(*found),
                removal => removal.removed().next().is_some() && !removal.removed().any(is_true),
            };
            assert!(is_sound, "{} gives {:?} in {puzzle:?}", deduction.technique, deduction.effect);
            checked.insert(deduction.technique);
        }
        state.apply(next.iter().map(|deduction| &deduction.effect));
    }
    checked
}

#[test]
fn the_named_classic_techniques_all_come_up_and_are_sound() {
    use Technique::*;
    let fish = [FinnedXWing, SashimiXWing, FinnedSwordfish, SashimiSwordfish, FinnedJellyfish, SashimiJellyfish];
    let mut unchecked = [&fish[..], &[RemotePair, SimpleColouring, Medusa, WWing, SueDeCoq, AlsXz]].concat();
    for seed in 0..1000 {
        let checked = check_every_deduction(&generated(Request::new(Geometry::CLASSIC).with_minimal(true), seed));
        unchecked.retain(|technique| !checked.contains(technique));
        if unchecked.is_empty() {
            return;
        }
    }
    panic!("never found: {unchecked:?}");
}

#[test]
fn the_killer_techniques_and_the_break_ins_all_come_up_and_are_sound() {
    let is_listed = |technique: &Technique| technique.is_break_in() || *technique == Technique::UnequalCells;
    let mut unchecked: Vec<Technique> = Technique::ALL.iter().copied().filter(is_listed).collect();
    for seed in 0..20 {
        let killer = generated(Request::new(Geometry::sudoku(6).unwrap()).with_cages(true), seed);
        let variants = [[Rule::ARROW, Rule::WHISPER], [Rule::PALINDROME, Rule::LITTLE_KILLER]];
        for puzzle in variants.map(|rules| planted(&rules, seed)).into_iter().chain([loosened(killer)]) {
            let checked = check_with_break_ins(&puzzle, |_| true);
            unchecked.retain(|technique| !checked.contains(technique));
        }
        if unchecked.is_empty() {
            return;
        }
    }
    panic!("never found: {unchecked:?}");
}

/// At every step, the ladder finds the same as on a state that remembers no search and screens nothing out.
fn check_shortcuts(puzzle: &Puzzle) {
    let limits = Limits::default();
    let mut state = State::new(puzzle, &puzzle.givens().clone().into(), &limits).unwrap();
    let next = |state: &State| {
        let (_, found) = easiest(state, Purpose::Grade { reached: 0 }, Rating::MAX).unwrap().unwrap();
        found.into_iter().map(|deduction| deduction.effect).collect::<Vec<_>>()
    };
    while !state.is_solved() {
        let mut plain = state.fork();
        plain.screens = Screens::open(&plain.board);
        let effects = next(&state);
        assert_eq!(effects, next(&plain), "{puzzle:?}");
        state.apply(&effects);
    }
}

#[test]
fn screens_and_remembered_searches_hide_no_deduction() {
    for seed in 0..8 {
        for geometry in [Geometry::CLASSIC, Geometry::CLASSIC.with_diagonals(true), Geometry::latin(7).unwrap()] {
            check_shortcuts(&generated(Request::new(geometry).with_minimal(true), seed));
        }
        check_shortcuts(&loosened(generated(Request::new(Geometry::sudoku(6).unwrap()).with_cages(true), seed)));
        check_shortcuts(&generated(Request::for_kind(PuzzleKind::Killer, 9).unwrap().with_band(Band::Hard), seed));
        check_shortcuts(&planted(&[Rule::ANTI_KNIGHT, Rule::ARROW], seed));
    }
}

/// A search that is cut short must not take a digit that it had no time to try for one that does not fit.
#[test]
fn a_cancelled_search_keeps_every_candidate_of_a_clue() {
    for (seed, rule) in (0..).zip([Rule::ARROW, Rule::CALC, Rule::THERMO, Rule::SANDWICH]) {
        let puzzle = planted(&[rule], seed);
        let cancel = Arc::new(AtomicBool::new(false));
        let limits = Limits::default().with_cancel_flag(cancel.clone());
        let state = State::new(&puzzle, &puzzle.givens().clone().into(), &limits).unwrap();
        cancel.store(true, Ordering::Relaxed);

        let board = &state.board;
        assert!(!board.clues.primitives.is_empty());
        for clue in &board.clues.primitives {
            let possible = clue.possible(board);
            assert_eq!(clue.usable(board, &possible), possible);
            assert_eq!(clue.fillings(board, &possible, usize::MAX), None);
            assert!(clue.can_hold(board, possible));
        }
        assert!(easiest(&state, Purpose::Explain, Rating::MAX).is_err());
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

/// A puzzle with these rules, and with givens only until its solution is unique.
fn planted(rules: &[Rule], seed: u64) -> Puzzle {
    let Planted { puzzle, grid } = Planted::with_only(rules, seed, 4..=6);
    let (mut givens, size) = (Grid::empty(puzzle.geometry()), puzzle.size());
    // Seven shares no factor with any of the sizes, so this visits every cell.
    let mut cells = (0..size * size).map(|index| puzzle.geometry().cell(7 * index % (size * size)));
    loop {
        let puzzle = puzzle.with_givens(givens.clone()).unwrap();
        if only_solution(&puzzle, &Limits::default()).is_ok() {
            return puzzle;
        }
        let cell = cells.next().unwrap();
        givens.set(cell, grid.get(cell));
    }
}

fn generated(request: Request, seed: u64) -> Puzzle {
    request.generate(seed, 0, &Limits::default()).unwrap()
}

proptest! {
    #![proptest_config(crate::testing::seeded(6))]

    #[test]
    fn no_step_removes_a_true_digit_without_cages(seed: u64) {
        let diagonal = Geometry::CLASSIC.with_diagonals(true);
        for geometry in [Geometry::CLASSIC, diagonal, Geometry::sudoku(8).unwrap(), Geometry::latin(7).unwrap()] {
            check_every_deduction(&generated(Request::new(geometry).with_minimal(true), seed));
        }
    }

    #[test]
    fn no_step_removes_a_true_digit_under_any_rule(seed: u64) {
        for (number, &rule) in (0..).zip(Rule::ALL) {
            let other = Rule::ALL[(seed >> 8) as usize % Rule::ALL.len()];
            let puzzle = planted(&[rule, other], seed.wrapping_add(number));
            check_every_deduction(&puzzle);
            prop_assert!(explain(&puzzle, None, &Limits::default()).unwrap().is_solved());
        }
    }

    #[test]
    fn no_step_removes_a_true_digit_with_cages(seed: u64) {
        check_every_deduction(&generated(Request::for_kind(PuzzleKind::Killer, 9).unwrap(), seed));
        let six = Geometry::sudoku(6).unwrap();
        for geometry in [six, six.with_diagonals(true), Geometry::latin(5).unwrap()] {
            let puzzle = generated(Request::new(geometry).with_cages(true), seed);
            check_every_deduction(&puzzle);
            check_every_deduction(&loosened(puzzle));
        }
    }
}
