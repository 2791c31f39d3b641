//! Explanations, hints and grades, through the library.

mod common;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use itertools::Itertools;
use proptest::prelude::*;
use sumoku::generate::Request;
use sumoku::logic::{Band, HintLevel, LogicError, Step, Technique, explain, grade, hint};
use sumoku::symmetry::shuffle;
use sumoku::{
    Cell, ClassicGrid, Digit, DigitSet, Geometry, Goal, Grid, Limits, Position, Puzzle, PuzzleKind, Strategy, symbol,
};

const NEEDS_ASSUMPTIONS: &[u8; 81] =
    b"....79..8.....53...43.2..5..9.21......2......5.......3..48..5..82......9..1..4..6";

fn needs_assumptions() -> Puzzle {
    ClassicGrid::from_line(NEEDS_ASSUMPTIONS).unwrap().into()
}

fn generated(rules: PuzzleKind, size: usize, seed: u64) -> Puzzle {
    Request::for_kind(rules, size).unwrap().generate(seed, 0, &Limits::default()).unwrap()
}

fn solution(puzzle: &Puzzle) -> Grid {
    Strategy::Auto.solver().solve(puzzle, Goal::Uniqueness, &Limits::default()).solution.unwrap()
}

/// Someone who follows an explanation with a pencil, and knows nothing that it has not told them.
struct Reader<'a> {
    puzzle: &'a Puzzle,
    grid: Grid,
    marks: HashMap<Cell, BTreeSet<Digit>>,
}

impl<'a> Reader<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let marks = puzzle.geometry().cells().map(|cell| (cell, (1..=puzzle.size() as Digit).collect())).collect();
        let mut reader = Self { puzzle, grid: puzzle.givens().clone(), marks };
        puzzle.givens().filled().for_each(|(cell, digit)| reader.write(cell, digit));
        reader
    }

    fn write(&mut self, cell: Cell, digit: Digit) {
        let puzzle = self.puzzle;
        let cage = self.puzzle.cage_of(cell).map_or(&[][..], |cage| self.puzzle.cages()[cage].cells());
        for peer in puzzle.houses_of(cell).flat_map(|house| puzzle.cells_of(house)).chain(cage.iter().copied()) {
            self.marks.get_mut(&peer).unwrap().remove(&digit);
        }
        self.marks.insert(cell, BTreeSet::new());
        self.grid.set(cell, Some(digit));
    }

    fn follow(&mut self, step: &Step) {
        let text = step.text();
        for (&cell, marks) in &self.marks {
            assert!(step.before().marks(cell).iter().eq(marks.iter().copied()), "{cell} before: {text}");
        }
        for (cell, marks) in step.cells().iter().map(|cell| (cell, &self.marks[cell])) {
            let quoted = text.split_once(&format!("{cell} {{")).and_then(|(_, rest)| rest.split_once('}'));
            let is_known = |(digits, _): (&str, &str)| {
                let shown: String = marks.iter().map(|&digit| symbol(digit)).collect();
                // An assumption quotes what it has left of the picture's candidates.
                if text.starts_with("Assume ") {
                    digits.split(',').all(|digit| shown.contains(digit))
                } else {
                    shown.chars().all(|digit| digits.contains(digit))
                }
            };
            assert!(quoted.is_none_or(is_known), "{cell} is still {marks:?} at: {text}");
        }
        for &(cell, digit) in step.placements() {
            match (step.technique(), step.house()) {
                (Technique::NakedSingle, _) => assert_eq!(self.marks[&cell], [digit].into(), "{text}"),
                (Technique::HiddenSingle, Some(house)) => {
                    let places = self.puzzle.cells_of(house).filter(|c| self.marks[c].contains(&digit));
                    assert_eq!(places.collect_vec(), [cell], "{text}");
                }
                _ => {}
            }
            self.write(cell, digit);
        }
        for (cell, digit) in step.removals() {
            assert!(self.marks.get_mut(cell).unwrap().remove(digit), "{cell} has no {digit} to lose at: {text}");
        }
    }
}

fn check_explanation(puzzle: &Puzzle) {
    let (explanation, solution) = (explain(puzzle, None, &Limits::default()).unwrap(), solution(puzzle));
    let mut reader = Reader::new(puzzle);
    for (index, step) in explanation.steps().iter().enumerate() {
        assert!(step.uses().iter().all(|&used| used < index), "{}", step.text());
        assert!(step.removals().iter().all(|&(cell, digit)| solution.get(cell) != Some(digit)), "{}", step.text());
        reader.follow(step);
    }
    assert!(explanation.is_solved());
    assert_eq!(reader.grid, solution);
}

/// Plays a puzzle to its end from hints alone.
fn check_hints(puzzle: &Puzzle) {
    let mut grid = puzzle.givens().clone();
    loop {
        let hint = hint(puzzle, Some(&grid.clone().into()), &Limits::default()).unwrap();
        assert_eq!(hint.mistakes(), []);
        let Some((cell, digit)) = hint.placement() else { return assert_eq!(grid, solution(puzzle)) };
        let mut reader = Reader::new(puzzle);
        grid.filled().for_each(|(cell, digit)| reader.write(cell, digit));
        hint.steps().iter().for_each(|step| reader.follow(step));
        assert!(hint.text(HintLevel::Answer).ends_with(&format!("{cell} = {digit}.")));
        for &level in &HintLevel::ALL[..3] {
            // "r1c1 + r1c2 = 3" says nothing about r1c2 alone.
            let text = hint.text(level).replace(&format!("+ {cell}"), "");
            let answers = [format!("{cell} = {digit}"), format!("{cell} can only be {digit}")];
            let ends = answers.iter().cartesian_product([". ", ".\n", ";", ", so", " ("]);
            assert!(ends.map(|(answer, end)| format!("{answer}{end}")).all(|answer| !text.contains(&answer)), "{text}");
        }
        grid.set(cell, Some(digit));
    }
}

/// Plays a puzzle to its end by the first step of each hint, keeping the marks that those leave.
fn check_single_steps(puzzle: &Puzzle) {
    let mut position = Position::from(puzzle.givens().clone());
    let mut made = Vec::new();
    while !position.digits().is_full() {
        let hint = hint(puzzle, Some(&position), &Limits::default()).unwrap();
        let step = &hint.steps()[0];
        assert_eq!(hint.mistakes(), []);
        assert!(step.summary_with(symbol).split_whitespace().count() <= 90, "{}", step.text());
        assert!(!step.removals().iter().any(|removal| made.contains(removal)), "repeated: {}", step.text());
        assert_ne!(hint.progress(), &position);
        made.extend(step.removals());
        position = hint.progress().clone();
    }
    assert_eq!(position.digits(), &solution(puzzle));
}

proptest! {
    #![proptest_config(common::seeded(8))]

    #[test]
    fn a_reader_can_follow_every_explanation(seed: u64) {
        for (rules, size) in [(PuzzleKind::Killer, 9), (PuzzleKind::Sudoku, 9), (PuzzleKind::Sumoku, 7), (PuzzleKind::Latin, 6)] {
            check_explanation(&generated(rules, size, seed));
        }
    }

    #[test]
    fn hints_lead_to_the_solution_and_keep_each_digit_for_the_last_level(seed: u64) {
        check_hints(&generated(PuzzleKind::Killer, 9, seed));
        check_hints(&generated(PuzzleKind::Sudoku, 9, seed));
    }

    #[test]
    fn single_steps_never_repeat_and_lead_to_the_solution(seed: u64) {
        check_single_steps(&generated(PuzzleKind::Killer, 6, seed));
    }

    #[test]
    fn equivalent_puzzles_get_one_grade(seed: u64) {
        for puzzle in [needs_assumptions(), generated(PuzzleKind::Sudoku, 9, seed), generated(PuzzleKind::Killer, 9, seed)] {
            prop_assert_eq!(grade(&shuffle(&puzzle, seed, 0), &Limits::default()), grade(&puzzle, &Limits::default()));
        }
    }
}

#[test]
fn the_smallest_and_larger_grids_are_explained() {
    for (rules, size) in
        [(PuzzleKind::Latin, 1), (PuzzleKind::Sumoku, 1), (PuzzleKind::Sumoku, 2), (PuzzleKind::Killer, 4)]
    {
        check_explanation(&generated(rules, size, 1));
    }
    check_explanation(&generated(PuzzleKind::Sudoku, 12, 1));
}

#[test]
fn an_assumption_is_labelled_as_one() {
    check_explanation(&needs_assumptions());
    check_hints(&needs_assumptions());
    check_single_steps(&needs_assumptions());
    let explanation = explain(&needs_assumptions(), None, &Limits::default()).unwrap();
    let step = explanation.steps().iter().find(|step| step.technique() == Technique::RefutedAssumption).unwrap();
    assert!(step.text().starts_with("Assume ") && step.text().contains("The assumption is refuted"));
    assert!(step.text().lines().nth(1).unwrap().starts_with("(1) "), "{}", step.text());
    let is_candidate = |(cell, digit)| step.before().marks(cell).contains(digit);
    assert!(
        !step.links().is_empty() && step.links().iter().all(|link| is_candidate(link.from) && is_candidate(link.to))
    );
}

#[test]
fn a_hint_names_each_wrong_digit_and_the_rule_that_it_breaks() {
    let mut progress = Grid::empty(Geometry::CLASSIC);
    let solution = solution(&needs_assumptions());
    let [right, unnoticed] = if solution.get(Cell::new(0, 0)) == Some(1) { [1, 2] } else { [solution.digits()[0], 1] };
    let mistakes = |progress: &Grid| {
        let hint = hint(&needs_assumptions(), Some(&progress.clone().into()), &Limits::default()).unwrap();
        hint.mistakes().iter().join(" ")
    };
    let cases = [
        (right, String::new()),
        (7, "The 7 in r1c1 is wrong: row 1 has another in r1c5.".to_owned()),
        (unnoticed, format!("The {unnoticed} in r1c1 is wrong, though it breaks no rule yet.")),
    ];
    for (digit, expected) in cases {
        progress.set(Cell::new(0, 0), Some(digit));
        assert_eq!(mistakes(&progress), expected);
    }
}

#[test]
fn marks_that_have_lost_the_digit_are_a_mistake_that_keeps_it_secret() {
    let (puzzle, cell) = (needs_assumptions(), Cell::new(0, 0));
    let right = DigitSet::of(solution(&puzzle).digits()[0]);
    let mut position = Position::from(puzzle.givens().clone());
    position.set_marks(cell, DigitSet::all(9) - right);
    let explanation = explain(&puzzle, Some(&position), &Limits::default()).unwrap();
    assert_eq!(explanation.mistakes().iter().join(" "), "The marks in r1c1 are wrong: its digit is not among them.");
    assert_eq!(explanation.steps(), explain(&puzzle, None, &Limits::default()).unwrap().steps());
}

#[test]
fn a_step_uses_those_that_it_rests_on_and_derives_no_sum_again() {
    let puzzle = include_str!("fixtures/newspaper.killer").parse().unwrap();
    let explanation = explain(&puzzle, None, &Limits::default()).unwrap();
    let steps = explanation.steps();
    for step in steps.iter().filter(|step| step.technique() == Technique::NakedSingle) {
        // The steps that it names are enough to rule out every other digit.
        let mut reader = Reader::new(&puzzle);
        for used in step.uses().iter().map(|&used| &steps[used]) {
            used.placements().iter().for_each(|&(cell, digit)| reader.write(cell, digit));
            used.removals().iter().for_each(|(cell, digit)| _ = reader.marks.get_mut(cell).unwrap().remove(digit));
        }
        let (cell, digit) = step.placements()[0];
        assert_eq!(reader.marks[&cell], [digit].into(), "{}", step.text());
    }
    let derived = steps.iter().filter(|step| step.text().contains(". Its cage")).map(Step::cells);
    assert!(derived.clone().count() > 0 && derived.clone().all_unique());
    assert!(steps.iter().any(|step| step.technique() == Technique::NakedSingle));
}

#[test]
fn a_grade_counts_the_work_and_a_full_grid_has_none() {
    let (puzzle, mut grid) = (needs_assumptions(), solution(&needs_assumptions()));
    let full = grade(&puzzle.with_givens(grid.clone()).unwrap(), &Limits::default()).unwrap();
    assert_eq!((full.rating(), full.effort(), full.steps().count()), (0.0, 0, 0));
    (0..3).for_each(|row| grid.set(Cell::new(row, 0), None));
    let nearly = grade(&puzzle.with_givens(grid).unwrap(), &Limits::default()).unwrap();
    assert_eq!((nearly.effort(), nearly.steps().collect_vec()), (3, vec![(Technique::FullHouse, 3)]));
}

#[test]
fn improper_puzzles_and_cancelled_work_are_errors() {
    let latin = |digits| Puzzle::new(Geometry::latin(2).unwrap(), Grid::from_digits(digits).unwrap(), vec![]).unwrap();
    assert_eq!(grade(&latin(vec![0; 4]), &Limits::default()), Err(LogicError::MultipleSolutions));
    assert_eq!(explain(&latin(vec![1, 0, 0, 2]), None, &Limits::default()), Err(LogicError::NoSolution));
    let cancelled = Limits::default().with_cancel_flag(Arc::new(AtomicBool::new(true)));
    assert_eq!(grade(&needs_assumptions(), &cancelled), Err(LogicError::Interrupted));
    assert!(!explain(&needs_assumptions(), None, &cancelled).is_ok_and(|explanation| explanation.is_solved()));
}

#[test]
fn a_grade_is_that_of_the_hardest_step() {
    let graded = |puzzle: &Puzzle| grade(puzzle, &Limits::default()).map(|grade| (grade.band(), grade.technique()));
    let mut grid = solution(&needs_assumptions());
    grid.set(Cell::new(0, 0), None);
    assert_eq!(graded(&needs_assumptions().with_givens(grid).unwrap()), Ok((Band::Easy, Technique::FullHouse)));
    assert_eq!(graded(&needs_assumptions()), Ok((Band::Extreme, Technique::RefutedAssumption)));
}

/// The puzzle without its first few cages, which leaves it several solutions.
fn draft(seed: u64) -> Puzzle {
    let puzzle = generated(PuzzleKind::Killer, 6, seed);
    Puzzle::new(puzzle.geometry(), puzzle.givens().clone(), puzzle.cages()[6..].to_vec()).unwrap()
}

#[test]
fn a_draft_keeps_every_digit_that_any_solution_has() {
    for puzzle in (0..4).map(draft) {
        let explanation = explain(&puzzle, None, &Limits::default()).unwrap();
        assert!(explanation.is_draft() && !explanation.is_solved() && !explanation.steps().is_empty());
        let end = explanation.end();
        for (cell, digit) in puzzle.geometry().cells().cartesian_product(1..=6) {
            if end.digits().get(cell) != Some(digit) && !end.marks(cell).contains(digit) {
                let mut givens = puzzle.givens().clone();
                givens.set(cell, Some(digit));
                assert_eq!(
                    grade(&puzzle.with_givens(givens).unwrap(), &Limits::default()),
                    Err(LogicError::NoSolution)
                );
            }
        }
        let last = hint(&puzzle, Some(end), &Limits::default()).unwrap();
        assert!(last.is_draft() && last.mistakes().is_empty() && last.placement().is_none());
    }
}

#[test]
fn in_a_draft_only_what_no_solution_has_is_a_mistake() {
    let blank = Geometry::latin(2).unwrap();
    let puzzle = Puzzle::new(blank, Grid::empty(blank), vec![]).unwrap();
    for (digits, wrong) in [([1, 0, 0, 0], None), ([2, 0, 0, 0], None), ([1, 0, 0, 2], Some(Cell::new(1, 1)))] {
        let position = Grid::from_digits(digits.to_vec()).unwrap().into();
        let hint = hint(&puzzle, Some(&position), &Limits::default()).unwrap();
        assert_eq!(hint.mistakes().first().map(|mistake| mistake.cell()), wrong);
    }
}

#[test]
fn a_hint_speaks_of_the_idea_and_not_of_the_pencilling_before_it() {
    let mut pencilled_first = 0;
    for puzzle in (0..3).map(|seed| generated(PuzzleKind::Killer, 9, seed)) {
        let mut grid = puzzle.givens().clone();
        for _ in 0..12 {
            let hint = hint(&puzzle, Some(&grid.clone().into()), &Limits::default()).unwrap();
            let is_routine = |step: &Step| step.technique().is_routine();
            assert_eq!(is_routine(hint.key_step().unwrap()), hint.steps().iter().all(is_routine));
            assert!(hint.text(HintLevel::Technique).contains(hint.key_step().unwrap().technique().name()));
            pencilled_first += usize::from(hint.technique() != Some(hint.steps()[0].technique()));
            let (cell, digit) = hint.placement().unwrap();
            grid.set(cell, Some(digit));
        }
    }
    assert!(pencilled_first > 0);
}
