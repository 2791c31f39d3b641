use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::testing::games::{SAVE_VERSION_1, SMALL_SOLUTION, at, small_killer, with_digits};
use crate::testing::seeded;
use crate::{Cell, Constraint, Digit, DigitSet, Geometry, Grid, Limits, Puzzle, Rule};

fn notes(game: &Game, cell: Cell) -> Vec<Digit> {
    game.notes(cell).iter().collect()
}

fn collisions(game: &Game) -> Vec<&str> {
    game.analysis().collisions().iter().map(|collision| collision.text.as_str()).collect()
}

fn blank_latin(size: usize) -> Puzzle {
    let geometry = Geometry::latin(size).unwrap();
    Puzzle::new(geometry, Grid::empty(geometry), vec![]).unwrap()
}

fn hint(game: &Game) -> Result<StagedHint, &'static str> {
    StagedHint::new(game.puzzle(), &game.position(), &Limits::default())
}

/// Applies hints until none is left, and counts them.
fn follow_hints(game: &mut Game) -> usize {
    let mut applied = 0;
    while let Ok(hint) = hint(game) {
        let before = game.position();
        game.go_to(&hint.outcome).unwrap();
        assert_ne!(game.position(), before, "{} changes nothing", hint.text());
        applied += 1;
    }
    applied
}

#[test]
fn givens_and_digits_out_of_range_are_refused() {
    let mut game = Game::new(small_killer());
    assert_eq!(game.enter(at(1, 1), 2), Err(Refusal::Given(at(1, 1))));
    assert_eq!(game.erase(at(1, 1)), Err(Refusal::Given(at(1, 1))));
    assert_eq!(game.enter(at(1, 2), 5), Err(Refusal::TooHigh(4)));
    assert_eq!(game, Game::new(small_killer()));
}

#[test]
fn auto_notes_follow_sums_and_erasures_and_spare_own_notes() {
    let mut game = Game::new(small_killer());
    game.toggle_note(at(1, 3), 4).unwrap();
    game.auto_notes = true;
    assert_eq!(notes(&game, at(1, 3)), [3, 4]);
    assert_eq!(notes(&game, at(3, 3)), [3, 4]);
    game.enter(at(3, 4), 3).unwrap();
    assert_eq!(notes(&game, at(3, 3)), [4]);
    game.erase(at(3, 4)).unwrap();
    game.toggle_note(at(3, 3), 4).unwrap();
    assert_eq!(notes(&game, at(3, 3)), [3]);
    game.enter(at(1, 3), 3).unwrap();
    game.erase(at(1, 3)).unwrap();
    game.auto_notes = false;
    assert_eq!((notes(&game, at(1, 3)), notes(&game, at(3, 3))), (vec![4], vec![]));
}

#[test]
fn a_cage_lists_the_combinations_that_its_blanks_can_take() {
    let sets = |digits: &[_]| with_digits(small_killer(), digits).analysis().auto_notes.combinations(4).to_vec();
    let set = |digits: &[Digit]| digits.iter().copied().collect::<DigitSet>();
    assert_eq!(sets(&[]), [set(&[1, 4]), set(&[2, 3])]);
    assert_eq!(sets(&[(at(4, 2), 3)]), [set(&[1, 4])]);
    assert_eq!(sets(&[(at(2, 2), 4)]), [set(&[1])]);
}

#[test]
fn collisions_are_broken_rules_and_not_mere_mistakes() {
    let collided = |digits| collisions(&with_digits(small_killer(), digits)).join("; ");
    let (repeat, too_low, wrong_sum) = ([(at(1, 3), 1)], [(at(3, 3), 2)], [(at(3, 3), 2), (at(3, 4), 4)]);
    let (needs_a_repeat, mistake) = ([(at(1, 3), 2)], [(at(3, 3), 3)]);
    assert_eq!(collided(&repeat), "row 1 has 1 twice, at r1c1 and r1c3");
    assert_eq!(collided(&too_low), "the cage at r3c3 can no longer total 7");
    assert_eq!(collided(&needs_a_repeat), "the cage at r1c3 can no longer total 4");
    assert_eq!(collided(&wrong_sum), "the cage at r3c3 totals 6, not 7");
    assert_eq!(collided(&mistake), "");
}

#[test]
fn the_mark_survives_undoing_past_it() {
    let mut game = with_digits(small_killer(), &[(at(1, 2), 2), (at(1, 3), 3)]);
    assert_eq!(game.return_to_mark(), None);
    game.set_mark();
    game.enter(at(1, 4), 4).unwrap();
    assert_eq!((game.return_to_mark(), game.progress()), (Some(1), (2, 15)));
    game.undo();
    assert_eq!((game.return_to_mark(), game.progress()), (Some(1), (2, 15)));
    game.undo();
    game.enter(at(4, 4), 1).unwrap();
    assert_eq!((game.return_to_mark(), game.progress()), (Some(1), (1, 15)));
}

#[test]
fn hints_mend_a_mistake_and_then_finish_the_puzzle() {
    let mut game = with_digits(small_killer(), &[(at(3, 3), 3)]);
    game.toggle_note(at(1, 2), 3).unwrap();
    for warning in ["One of your digits is wrong. It is in row 3.", "The notes of a cell in row 1 lack its true digit."]
    {
        let hint = hint(&game).unwrap();
        assert_eq!(hint.text(), warning);
        game.go_to(&hint.outcome).unwrap();
    }
    assert_eq!(game.position(), Game::new(small_killer()).position());
    follow_hints(&mut game);
    assert!(game.is_won() && game.digits().to_string() == SMALL_SOLUTION);
}

#[test]
fn hints_go_on_from_the_notes_and_each_is_one_move() {
    let puzzle: Puzzle = include_str!("../../puzzles/killer-6x6.json").parse().unwrap();
    for auto_notes in [false, true] {
        let mut game = Game { auto_notes, ..Game::new(puzzle.clone()) };
        let applied = follow_hints(&mut game);
        assert!(game.is_won());
        assert_eq!(std::iter::from_fn(|| game.undo()).count(), applied);
        assert_eq!(std::iter::from_fn(|| game.redo()).count(), applied);
    }
}

#[test]
fn clearing_the_notes_keeps_the_digits_and_can_be_undone() {
    let mut game = with_digits(small_killer(), &[(at(1, 2), 2)]);
    let bare = game.position();
    [at(2, 2), at(3, 3)].into_iter().for_each(|cell| game.toggle_note(cell, 4).unwrap());
    let noted = game.position();
    game.auto_notes = true;
    game.clear_notes().unwrap();
    assert_eq!(game.position(), bare);
    game.undo();
    assert_eq!(game.position(), noted);
}

#[test]
fn a_constraint_is_enforced_and_saved() {
    let thermo = Constraint::new(Rule::THERMO, [at(1, 1), at(1, 2)]);
    let puzzle = blank_latin(2).with_constraints(vec![thermo]).unwrap();
    let filled = |[low, high]: [Digit; 2]| {
        with_digits(puzzle.clone(), &[(at(1, 1), low), (at(1, 2), high), (at(2, 1), high), (at(2, 2), low)])
    };
    let (right, wrong) = (filled([1, 2]), filled([2, 1]));
    assert!(right.is_won() && !wrong.is_won() && collisions(&wrong)[0].contains("thermometer"));
    let bytes = save::encode(&wrong).unwrap();
    assert!(bytes.starts_with(br#"{"version":2,"#) && save::decode(&bytes).unwrap() == wrong);
    assert!(save::encode(&Game::new(small_killer())).unwrap().starts_with(br#"{"version":1,"#));
}

#[test]
fn a_save_is_a_position_only_of_its_own_puzzle() {
    let game = save::decode(SAVE_VERSION_1.as_bytes()).unwrap();
    assert_eq!(save::position(SAVE_VERSION_1.as_bytes(), game.puzzle()).unwrap().unwrap(), game.position());
    assert!(save::position(SAVE_VERSION_1.as_bytes(), &small_killer()).unwrap().is_err());
    assert!(save::position(b"r1c1=4", game.puzzle()).is_none());
}

#[test]
fn with_several_solutions_any_completion_wins_and_help_still_works() {
    let limits = Limits::default();
    let solutions = Solutions::of(&blank_latin(2), &limits).unwrap();
    assert_eq!(solutions, Solutions::Several);
    for first in [1, 2] {
        let mut game = with_digits(blank_latin(2), &[(at(1, 1), first)]);
        assert_eq!(solutions.check(game.puzzle(), game.digits(), &limits), CheckResult::Right);
        follow_hints(&mut game);
        assert!(game.is_won());
    }
    assert!(hint(&Game::new(blank_latin(2))).unwrap().text().starts_with("Several solutions remain"));
    let stuck = with_digits(blank_latin(2), &[(at(1, 1), 1), (at(2, 2), 2)]);
    assert_eq!(solutions.check(stuck.puzzle(), stuck.digits(), &limits), CheckResult::DeadEnd);
    assert_eq!(hint(&stuck), Err("No solution has all these digits: undo some."));
}

#[test]
fn a_hint_without_reasoning_never_builds_on_a_mistake() {
    let next_move = |digit| {
        let game = with_digits(small_killer(), &[(at(3, 3), digit)]);
        let hint = StagedHint::from_solution(game.puzzle(), &game.position(), "", &Limits::default());
        hint.map(|hint| hint.outcome.digits().get(at(1, 2)))
    };
    assert_eq!(next_move(4), Ok(Some(2)));
    assert_eq!(next_move(3), Err("No solution has all these digits: undo some."));
}

/// Does one of the things that a player can do. Refusals are part of the test.
fn play(game: &mut Game, (kind, row, column, digit): (u8, usize, usize, Digit)) {
    let cell = at(row, column);
    match kind {
        0..=2 => drop(game.enter(cell, digit)),
        3..=5 => drop(game.toggle_note(cell, digit)),
        6 if digit == 5 => drop(game.clear_notes()),
        6 => drop(game.erase(cell)),
        7 => drop(game.undo()),
        8 => drop(game.redo()),
        9 => game.set_mark(),
        10 => drop(game.return_to_mark()),
        11 => game.toggle_cage(row + column - 2),
        _ => game.auto_notes ^= true,
    }
}

fn actions() -> impl Strategy<Value = Vec<(u8, usize, usize, Digit)>> {
    prop::collection::vec((0..13u8, 1..=4usize, 1..=3usize, 1..=5u8), 0..60)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn undo_and_redo_restore_everything(actions in actions()) {
        let mut game = Game::new(small_killer());
        let mut positions = vec![(0, game.snapshot.clone())];
        for action in actions {
            let before = game.history.played;
            play(&mut game, action);
            let played = game.history.played;
            if action.0 <= 6 && !positions.contains(&(played, game.snapshot.clone())) {
                positions.retain(|&(moves, _)| moves <= before);
                positions.push((played, game.snapshot.clone()));
            }
            prop_assert!(positions.contains(&(played, game.snapshot.clone())));
        }
        let (end, played) = (game.clone(), game.history.played);
        positions.retain(|&(moves, _)| moves < played);
        for (_, expected) in positions.iter().rev() {
            prop_assert!(game.undo().is_some());
            prop_assert_eq!(&game.snapshot, expected);
        }
        prop_assert_eq!(game.undo(), None);
        for _ in &positions {
            prop_assert!(game.redo().is_some());
        }
        prop_assert_eq!(game, end);
    }

    #[test]
    fn a_save_holds_everything(actions in actions(), seconds in 0..9999u64) {
        let mut game = Game::new(small_killer().with_label(Some("Été \"1\"".into())));
        game.stats = PlayStats { time: Duration::from_secs(seconds), hints: 2, checks: 3 };
        actions.into_iter().for_each(|action| play(&mut game, action));
        prop_assert_eq!(save::decode(&save::encode(&game).unwrap()).unwrap(), game);
    }
}

#[test]
fn a_version_1_save_still_loads() {
    let mut game = save::decode(SAVE_VERSION_1.as_bytes()).unwrap();
    assert_eq!((game.puzzle().label(), game.puzzle().cages().len()), (Some("easy, seed 733466"), 33));
    assert_eq!((game.progress(), game.digits().get(at(3, 2))), ((5, 81), Some(9)));
    assert_eq!(game.stats, PlayStats { time: Duration::from_secs(82), hints: 1, checks: 1 });
    assert_eq!(game.marked_cages().iter().collect_vec(), [&22, &26]);
    assert_eq!(game.own_notes(at(7, 4)), DigitSet::from_iter([1, 4, 9]));
    assert_eq!(notes(&game, at(8, 4)), [9], "auto-notes are on, and the 7 is struck out");
    assert_eq!((game.moves_since_mark(), game.redo()), (Some(1), Some(at(9, 4))));
}

#[test]
fn a_version_2_save_still_loads() {
    let mut game = save::decode(include_bytes!("../../tests/fixtures/save-v2.json")).unwrap();
    assert!(game.puzzle().has_regions() && game.puzzle().constraints()[0].rule() == Rule::THERMO);
    assert_eq!((game.progress(), game.own_notes(at(1, 1))), ((4, 28), DigitSet::from_iter([1, 2])));
    assert_eq!(std::iter::from_fn(|| game.undo()).count(), 5, "two of its six moves are joined");
}

/// An empty 6x6 with one cage, of r1c1, r1c2 and r1c3, that totals 9: 126, 135 or 234.
fn one_cage() -> Game {
    let geometry = Geometry::latin(6).unwrap();
    let cage = crate::Cage::new([at(1, 1), at(1, 2), at(1, 3)], Some(9));
    Game::new(Puzzle::new(geometry, Grid::empty(geometry), vec![cage]).unwrap())
}

fn set(digits: &[Digit]) -> DigitSet {
    digits.iter().copied().collect()
}

fn crossed_out(game: &Game, cage: usize) -> Vec<DigitSet> {
    game.combinations(cage).iter().filter(|own| own.is_crossed_out).map(|own| own.digits).collect()
}

#[test]
fn a_crossed_out_combination_narrows_the_auto_notes_and_outlasts_digits() {
    let mut game = one_cage();
    game.auto_notes = true;
    assert_eq!(game.toggle_combination(0, set(&[1, 2, 3])), Err(Refusal::NoCombination));
    assert_eq!(game.toggle_combination(1, set(&[1, 2, 6])), Err(Refusal::NoCombination));
    game.toggle_combination(0, set(&[1, 2, 6])).unwrap();
    assert_eq!(notes(&game, at(1, 2)), [1, 2, 3, 4, 5]);
    game.enter(at(1, 1), 1).unwrap();
    assert_eq!((crossed_out(&game, 0), notes(&game, at(1, 2))), (vec![set(&[2, 6])], vec![3, 5]));
    game.toggle_combination(0, set(&[2, 6])).unwrap();
    assert_eq!(crossed_out(&game, 0), []);
    game.undo();
    game.undo();
    assert_eq!(crossed_out(&game, 0), [set(&[1, 2, 6])]);
    game.clear_notes().unwrap();
    assert_eq!(crossed_out(&game, 0), []);
}

#[test]
fn a_save_of_version_3_keeps_what_is_crossed_out() {
    let mut game = one_cage();
    for digits in [[1, 2, 6], [2, 3, 4], [1, 2, 6]] {
        game.toggle_combination(0, set(&digits)).unwrap();
    }
    let fixture = include_str!("../../tests/fixtures/save-v3.json");
    assert_eq!(save::decode(fixture.as_bytes()).unwrap(), game);
    assert_eq!(String::from_utf8(save::encode(&game).unwrap()).unwrap(), fixture);
    assert!(save::decode(fixture.replace(r#""row":0"#, r#""row":5"#).as_bytes()).is_err());
}

#[test]
fn hints_mend_a_wrong_crossing_out() {
    let mut game = Game::new(include_str!("../../tests/fixtures/newspaper.killer").parse().unwrap());
    game.auto_notes = true;
    let Some(Solutions::One(solution)) = Solutions::of(game.puzzle(), &Limits::default()) else { panic!() };
    let cage = (0..).find(|&cage| game.combinations(cage).len() == 2).unwrap();
    let cells = game.puzzle().cages()[cage].cells().to_vec();
    game.toggle_combination(cage, cells.iter().filter_map(|&cell| solution.get(cell)).collect()).unwrap();
    game.go_to(&hint(&game).unwrap().outcome).unwrap();
    assert_eq!(crossed_out(&game, cage), []);
}
