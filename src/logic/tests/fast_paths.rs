//! Searches that work on many things at once find what a plain search finds.

use itertools::Itertools;
use rand::RngExt;

use crate::generate::Request;
use crate::logic::effect::Effect;
use crate::logic::ladder::easiest;
use crate::logic::scale::Rating;
use crate::logic::screens::Screens;
use crate::logic::sink::{DeductionSink, Flow, Purpose};
use crate::logic::state::State;
use crate::logic::techniques::{als_xz, chains};
use crate::model::DigitSet;
use crate::{Geometry, Limits, PuzzleKind};

/// Visits the position before every so many steps of a generated puzzle.
fn each_position(request: Request, seed: u64, every: usize, mut visit: impl FnMut(&State)) {
    let limits = Limits::default();
    let puzzle = request.generate(seed, 0, &limits).unwrap();
    let mut state = State::new(&puzzle, &puzzle.givens().clone().into(), &limits).unwrap();
    for step in 0.. {
        let Some((_, found)) = easiest(&state, Purpose::Grade { reached: 0 }, Rating::MAX).unwrap() else { return };
        if step % every == 0 {
            visit(&state);
        }
        state.apply(found.iter().map(|deduction| &deduction.effect));
    }
}

fn killer() -> Request {
    Request::for_kind(PuzzleKind::Killer, 9).unwrap()
}

/// All that a search finds, whatever its rating.
fn effects(state: &State, base: Rating, search: fn(&State, &mut DeductionSink) -> Flow) -> Vec<Effect> {
    let everything = state.board.everything();
    let mut sink = DeductionSink::new(Purpose::Grade { reached: Rating::MAX }, base, None, everything);
    let _ = search(state, &mut sink);
    sink.into_deductions().into_iter().map(|deduction| deduction.effect).collect()
}

#[test]
fn als_xz_removes_what_trying_every_pair_of_sets_does() {
    let mut removed = 0;
    // The larger grid takes the wide sets of cells.
    let requests = [Request::new(Geometry::CLASSIC).with_minimal(true), Request::new(Geometry::sudoku(12).unwrap())];
    for request in requests {
        each_position(request, 1, 8, |state| {
            let board = &state.board;
            let sets = board.houses().flat_map(|house| state.screens.almost_locked_sets(board, house));
            let mut expected = Vec::new();
            for (one, other) in sets.filter(|set| set.size <= 4).collect_vec().into_iter().tuple_combinations() {
                let shared = one.digits & other.digits;
                let is_link = |&x: &u8| {
                    one.cells_for(board, x).all(|own| other.cells_for(board, x).all(|cell| board.sees(own, cell)))
                };
                let is_apart = || one.cells(board).all(|own| !other.cells(board).contains(&own));
                for x in shared.iter().filter(is_link).filter(|_| is_apart()) {
                    for z in (shared - DigitSet::of(x)).iter() {
                        let holders = one.cells_for(board, z).chain(other.cells_for(board, z));
                        expected.extend(board.seeing(board.cells_with(z), holders).iter().map(|cell| (cell, z)));
                    }
                }
            }
            let effects = effects(state, 75, als_xz::find);
            let found = effects.iter().flat_map(Effect::removed).map(|found| (found.cell, found.digit));
            assert!(found.sorted().eq(expected.iter().copied().sorted()));
            removed += expected.len();
        });
    }
    assert!(removed > 0);
}

#[test]
fn the_screen_hides_no_chain_on_an_open_board() {
    let mut found = 0;
    each_position(killer(), 2, 2, |state| {
        let mut plain = state.fork();
        plain.screens = Screens::open(&plain.board);
        let screened = effects(state, 80, chains::forcing);
        assert_eq!(screened, effects(&plain, 80, chains::forcing));
        let candidates: usize = state.board.candidate_table().iter().map(|digits| digits.len()).sum();
        found += if candidates > 256 { screened.len() } else { 0 };
    });
    assert!(found > 0);
}

#[test]
fn a_table_of_ways_filters_as_its_sum_does() {
    let (mut random, mut filtered) = (crate::random::stream(3, 0), 0);
    each_position(killer(), 3, 4, |state| {
        let board = &state.board;
        for sum in state.short_sums() {
            let Some(table) = sum.way_table(board) else { continue };
            let mut candidates = sum.candidates(board.candidate_table());
            for digits in &mut candidates {
                let fewer = *digits & DigitSet(random.random());
                *digits = if fewer.is_empty() { *digits } else { fewer };
            }
            let usable = sum.fit_to(board, &candidates).usable;
            let expected = (!usable[0].is_empty()).then_some(usable);
            assert_eq!(table.filter(board, &mut candidates).then_some(candidates), expected);
            filtered += usize::from(expected.is_some());
        }
    });
    assert!(filtered > 100);
}
