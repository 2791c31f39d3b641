//! Diagnoses of puzzles that were spoiled in a known way.

mod common;

use std::time::Duration;

use proptest::prelude::*;
use sumoku::diagnose::{Change, Clue, DiagnoseOptions, Diagnosis, Split, contradictions, diagnose_with};
use sumoku::generate::Request;
use sumoku::{Cage, Cell, Constraint, Goal, Grid, Limits, Operator, Puzzle, PuzzleKind, Rule, Status, Strategy};

fn killer() -> Puzzle {
    include_str!("fixtures/newspaper.killer").parse().unwrap()
}

fn sudoku() -> Puzzle {
    "39..1.5.....85623.825.7..........8...82..1.6..6.49.1....9342.81..876.34.74......2".parse().unwrap()
}

fn diagnosed(puzzle: &Puzzle) -> Diagnosis {
    diagnose_with(puzzle, DiagnoseOptions::default(), &mut *Strategy::Auto.solver(), &Limits::default())
}

fn for_setter(puzzle: &Puzzle) -> Diagnosis {
    let options = DiagnoseOptions::default().with_setter(true);
    diagnose_with(puzzle, options, &mut *Strategy::Auto.solver(), &Limits::default())
}

fn made(rules: PuzzleKind, size: usize) -> Puzzle {
    Request::for_kind(rules, size).unwrap().generate(1, 0, &Limits::default()).unwrap()
}

fn empty_4x4_with(constraints: Vec<Constraint>) -> Puzzle {
    "................".parse::<Puzzle>().unwrap().with_constraints(constraints).unwrap()
}

fn with_constraint(puzzle: &Puzzle, number: usize, constraint: Constraint) -> Puzzle {
    let mut constraints = puzzle.constraints().to_vec();
    constraints[number] = constraint;
    puzzle.clone().with_constraints(constraints).unwrap()
}

fn with_splits(puzzle: &Puzzle, splits: &[Split]) -> Puzzle {
    let mut cages = puzzle.cages().to_vec();
    for split in splits {
        let rest = cages[split.cage].cells().iter().copied().filter(|cell| !split.cells.contains(cell));
        cages[split.cage] = Cage::new(rest, Some(sum_of(puzzle, split.cage) - split.sum));
        cages.push(Cage::new(split.cells.clone(), Some(split.sum)));
    }
    assert!(cages.iter().all(|cage| cage.parts().len() == 1));
    with_cages(puzzle, cages)
}

/// The newspaper's cages with the sums of a random grid. Most such killers are ambiguous.
fn draft(number: u64) -> Puzzle {
    let with_sums = |sum: &dyn Fn(&Cage) -> Option<u32>| {
        with_cages(&killer(), killer().cages().iter().map(|cage| Cage::new(cage.cells().to_vec(), sum(cage))).collect())
    };
    let grid = sumoku::generate::random_solution(&with_sums(&|_| None), 1, number, &Limits::default()).1.unwrap();
    with_sums(&|cage| cage.cells().iter().map(|&cell| grid.get(cell).map(u32::from)).sum())
}

/// The verdict of another strategy than the one that diagnoses.
fn status(puzzle: &Puzzle) -> Status {
    Strategy::Propagate.solver().solve(puzzle, Goal::Uniqueness, &Limits::default()).status
}

fn with_cages(puzzle: &Puzzle, cages: Vec<Cage>) -> Puzzle {
    Puzzle::new(puzzle.geometry(), puzzle.givens().clone(), cages).unwrap()
}

fn with_sum(puzzle: &Puzzle, cage: usize, sum: u32) -> Puzzle {
    let mut cages = puzzle.cages().to_vec();
    cages[cage] = Cage::new(cages[cage].cells().to_vec(), Some(sum));
    with_cages(puzzle, cages)
}

fn with_given(puzzle: &Puzzle, cell: Cell, digit: Option<u8>) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    givens.set(cell, digit);
    puzzle.with_givens(givens).unwrap()
}

/// The puzzle with a cell put in the cage to its right, unless it is there already or alone in its own.
fn with_cell_moved(puzzle: &Puzzle, cell: Cell) -> Option<Puzzle> {
    let (from, to) = (puzzle.cage_of(cell)?, puzzle.cage_of(Cell::new(cell.row, cell.column + 1))?);
    let mut cages = puzzle.cages().to_vec();
    let rest: Vec<Cell> = cages[from].cells().iter().copied().filter(|&other| other != cell).collect();
    let has_neighbour = rest.iter().any(|other| other.row.abs_diff(cell.row) + other.column.abs_diff(cell.column) == 1);
    cages[from] = Cage::new(rest, cages[from].sum());
    cages[to] = Cage::new([cages[to].cells(), &[cell]].concat(), cages[to].sum());
    (from != to && has_neighbour).then(|| with_cages(puzzle, cages))
}

fn sum_of(puzzle: &Puzzle, cage: usize) -> u32 {
    puzzle.cages()[cage].sum().unwrap()
}

/// Requires that one repair gives the puzzle as it was meant, and that each does what it claims.
fn assert_restored(spoiled: &Puzzle, meant: &Puzzle) {
    let diagnosis = diagnosed(spoiled);
    assert!(diagnosis.repairs().iter().any(|repair| repair.puzzle == *meant && repair.is_unique), "{diagnosis}");
    assert!(diagnosis.repairs().is_sorted_by_key(|repair| !repair.is_unique));
    for repair in diagnosis.repairs() {
        assert_eq!(status(&repair.puzzle), if repair.is_unique { Status::Unique } else { Status::Multiple });
    }
}

const CAGES: usize = 33;

proptest! {
    #![proptest_config(common::seeded(12))]

    #[test]
    fn every_sum_that_works_is_listed(cage in 0..CAGES, excess in 1..4u32) {
        let spoiled = with_sum(&killer(), cage, sum_of(&killer(), cage) + excess);
        assert_restored(&spoiled, &killer());
        let lowered = (0..CAGES).filter(|&cage| sum_of(&spoiled, cage) > excess);
        let lowered = lowered.map(|cage| with_sum(&spoiled, cage, sum_of(&spoiled, cage) - excess));
        let working = lowered.filter(|puzzle| status(puzzle) != Status::NoSolution);
        prop_assert_eq!(diagnosed(&spoiled).repairs().len(), working.count());
    }

    #[test]
    fn swapped_sums_are_found(one in 0..CAGES, other in 0..CAGES) {
        let meant = killer();
        let spoiled = with_sum(&with_sum(&meant, one, sum_of(&meant, other)), other, sum_of(&meant, one));
        prop_assume!(status(&spoiled) == Status::NoSolution);
        assert_restored(&spoiled, &meant);
    }

    #[test]
    fn a_cell_in_the_wrong_cage_is_found(row in 0..9usize, column in 0..8usize) {
        let spoiled = with_cell_moved(&killer(), Cell::new(row, column));
        prop_assume!(spoiled.as_ref().map(status) == Some(Status::NoSolution));
        assert_restored(&spoiled.unwrap(), &killer());
    }

    #[test]
    fn a_wrong_given_is_found(index in any::<prop::sample::Index>(), digit in 1..=9u8) {
        let (cell, _) = *index.get(&sudoku().givens().filled().collect::<Vec<_>>());
        let spoiled = with_given(&sudoku(), cell, Some(digit));
        prop_assume!(status(&spoiled) == Status::NoSolution);
        assert_restored(&spoiled, &sudoku());
    }

    #[test]
    fn two_wrong_sums_are_found_and_each_conflict_holds_one(one in 0..16usize, other in 16..CAGES) {
        let meant = killer();
        let spoiled = with_sum(&with_sum(&meant, one, sum_of(&meant, one) + 1), other, sum_of(&meant, other) + 2);
        let diagnosis = diagnosed(&spoiled);
        prop_assume!(diagnosis.repairs().is_empty());
        let is_undoing = |change: &Change| matches!(*change, Change::Sum { cage, sum, .. } if sum == sum_of(&meant, cage));
        prop_assert!(diagnosis.double_repairs().iter().any(|pair| pair.iter().all(is_undoing)), "{diagnosis}");
        prop_assert!(!diagnosis.conflicts().is_empty());
        for conflict in diagnosis.conflicts() {
            prop_assert!(conflict.contains(&Clue::Cage(one)) || conflict.contains(&Clue::Cage(other)));
        }
    }

    #[test]
    fn open_cells_are_those_of_all_the_solutions(blanks in prop::collection::vec((0..4usize, 0..4usize), 8..40)) {
        let full: Puzzle = "1234341221434321".parse().unwrap();
        let puzzle = blanks.iter().fold(full, |own, &(row, column)| with_given(&own, Cell::new(row, column), None));
        let mut solutions: Vec<Grid> = Vec::new();
        Strategy::Mrv.solver().search(&puzzle, &Limits::default(), &mut |solution| {
            solutions.push(solution.clone());
            std::ops::ControlFlow::Continue(())
        });
        prop_assume!(solutions.len() > 1);
        let digits = |cell| (1..=4).filter(|&digit| solutions.iter().any(|own| own.get(cell) == Some(digit))).collect();
        let all = puzzle.geometry().cells().map(|cell| (cell, digits(cell)));
        let open: Vec<(Cell, Vec<u8>)> = all.filter(|(_, digits): &(_, Vec<u8>)| digits.len() > 1).collect();
        let diagnosis = diagnosed(&puzzle);
        prop_assert_eq!(diagnosis.open_cells(), open);
        prop_assert_eq!(diagnosis.count().unwrap().solutions, solutions.len() as u64);
    }
}

#[test]
fn suggested_givens_settle_a_puzzle_and_each_is_needed() {
    let loose = with_cages(&killer(), killer().cages()[12..].to_vec());
    let diagnosis = diagnosed(&loose);
    let givens = diagnosis.suggested_givens();
    let without = |skipped: Option<Cell>| {
        let kept = givens.iter().filter(|&&(cell, _)| Some(cell) != skipped);
        status(&kept.fold(loose.clone(), |puzzle, &(cell, digit)| with_given(&puzzle, cell, Some(digit))))
    };
    assert_eq!((status(&loose), without(None)), (Status::Multiple, Status::Unique));
    assert!(givens.iter().all(|&(cell, _)| without(Some(cell)) == Status::Multiple));
}

#[test]
fn redundant_givens_are_those_that_can_go() {
    let puzzle = sudoku();
    let can_go = |&cell: &Cell| status(&with_given(&puzzle, cell, None)) == Status::Unique;
    let redundant: Vec<Cell> = puzzle.givens().filled().map(|(cell, _)| cell).filter(can_go).collect();
    assert_eq!(diagnosed(&puzzle).redundant_givens(), Some(&redundant[..]));
}

#[test]
fn plain_faults_are_named() {
    let named = |puzzle: &Puzzle| contradictions(puzzle).iter().map(ToString::to_string).collect();
    let faults: Vec<String> = named(&with_sum(&killer(), 0, 18));
    assert_eq!(faults, ["the cage at r1c1 cannot total 18: 2 cells make at most 17", "the sums total 411, not 405"]);
    let with_one = with_given(&killer(), Cell::new(0, 0), Some(1));
    assert_eq!(named(&with_one), ["the cage at r1c1 cannot total 12 with the givens in it"]);
    assert!(named(&killer()).is_empty());
}

#[test]
fn the_wrong_rules_are_noticed() {
    let text = diagnosed(&"1234234134124123".parse().unwrap()).to_string();
    assert!(text.contains("without blocks it has exactly one solution"), "{text}");
}

#[test]
fn a_diagnosis_without_time_claims_nothing() {
    let limits = Limits::default().with_timeout(Duration::ZERO);
    let diagnosis =
        diagnose_with(&with_sum(&killer(), 0, 18), DiagnoseOptions::default(), &mut *Strategy::Auto.solver(), &limits);
    assert!(!diagnosis.is_complete() && diagnosis.repairs().is_empty());
    assert!(!diagnosis.to_string().contains("No single change"));
}

#[test]
fn every_suggested_split_settles_a_draft() {
    let (mut alone, mut together) = (0, 0);
    for draft in (0..8).map(draft).filter(|draft| status(draft) == Status::Multiple) {
        let diagnosis = for_setter(&draft);
        let (single, combined) = (diagnosis.suggested_splits(), diagnosis.combined_splits());
        for splits in single.chunks(1).chain((!combined.is_empty()).then_some(combined)) {
            assert_eq!(status(&with_splits(&draft, splits)), Status::Unique);
        }
        assert!(single.is_sorted_by_key(|split| split.cells.len() == 1));
        assert_eq!(diagnosis.forced_cells().len() + diagnosis.open_cells().len(), 81);
        (alone, together) = (alone + single.len(), together + combined.len());
    }
    assert!(alone > 0 && together > 0);
}

#[test]
fn a_redundant_sum_is_one_that_rules_out_no_solution() {
    let count = |puzzle: &Puzzle| Strategy::Propagate.solver().count(puzzle, None, &Limits::default()).solutions;
    let killer = made(PuzzleKind::Killer, 6);
    // From a full cover down to a draft with too many solutions to count.
    for puzzle in [0, 2, 5, killer.cages().len() - 5].map(|gone| with_cages(&killer, killer.cages()[gone..].to_vec())) {
        let solutions = count(&puzzle);
        let has_no_more = |looser: &Puzzle| {
            Strategy::Propagate.solver().count(looser, Some(solutions + 1), &Limits::default()).solutions == solutions
        };
        let wanted: Vec<usize> =
            (0..puzzle.cages().len()).filter(|&cage| has_no_more(&with_sum(&puzzle, cage, 0))).collect();
        assert_eq!(for_setter(&puzzle).redundant_cages(), wanted, "{solutions} solutions");
    }
}

#[test]
fn only_a_setter_is_told_the_forced_digits() {
    let draft: Puzzle = "123.............".parse().unwrap();
    assert_eq!(for_setter(&draft).forced_cells(), [(Cell::new(0, 3), 4)]);
    assert!(diagnosed(&draft).forced_cells().is_empty());
    assert_eq!(for_setter(&empty_4x4_with(Vec::new())).open_cells().len(), 16);
}

#[test]
fn a_constraint_that_another_implies_is_redundant() {
    let thermo = |cells| Constraint::new(Rule::THERMO, (0..cells).map(|column| Cell::new(0, column)));
    assert_eq!(for_setter(&empty_4x4_with(vec![thermo(4), thermo(2)])).redundant_constraints(), [1]);
}

#[test]
fn a_mistyped_target_or_operator_is_found() {
    let kenken = made(PuzzleKind::KenKen, 5);
    for (number, cage) in kenken.constraints().iter().enumerate() {
        let other = if cage.operator() == Some(Operator::Add) { Operator::Divide } else { Operator::Add };
        for typed in [cage.clone().with_value(cage.value().unwrap() + 1), cage.clone().with_operator(other)] {
            let spoiled = with_constraint(&kenken, number, typed);
            if status(&spoiled) == Status::NoSolution {
                assert_restored(&spoiled, &kenken);
            }
        }
    }
}

#[test]
fn a_mistyped_little_killer_is_found() {
    let grid = diagnosed(&killer()).solution().unwrap().clone();
    let cells = [0, 1, 2].map(|step| Cell::new(step, 2 - step));
    let total = cells.iter().map(|&cell| u32::from(grid.get(cell).unwrap())).sum();
    let with_total =
        |total| killer().with_constraints(vec![Constraint::new(Rule::LITTLE_KILLER, cells).with_value(total)]).unwrap();
    assert_restored(&with_total(total + 3), &with_total(total));
}

#[test]
fn constraints_are_named_in_faults_and_conflicts() {
    let thermo = |cells: &[(usize, usize)]| Constraint::new(Rule::THERMO, cells.iter().map(|&(r, c)| Cell::new(r, c)));
    let rising = empty_4x4_with(vec![thermo(&[(0, 0), (0, 1)])]);
    let broken = with_given(&with_given(&rising, Cell::new(0, 0), Some(3)), Cell::new(0, 1), Some(2));
    assert_eq!(contradictions(&broken)[0].to_string(), "the thermometer from r1c1 is broken at r1c1, r1c2");
    let clashing = [&[(3, 0), (3, 1)][..], &[(0, 0), (0, 1), (0, 2)], &[(0, 2), (1, 2), (2, 2)]].map(thermo);
    assert_eq!(diagnosed(&empty_4x4_with(clashing.into())).conflicts(), [[Clue::Constraint(1), Clue::Constraint(2)]]);
}

#[test]
fn a_mistyped_dot_is_found_under_a_negative_constraint() {
    let with_dot = |value| {
        let dot = Constraint::new(Rule::DIFFERENCE, [Cell::new(0, 0), Cell::new(0, 1)]).with_value(value);
        let negative = Constraint::new(Rule::NEGATIVE, []).with_relation(Rule::DIFFERENCE).with_value(5);
        format!("16{}", ".".repeat(34)).parse::<Puzzle>().unwrap().with_constraints(vec![dot, negative]).unwrap()
    };
    assert!(diagnosed(&with_dot(4)).repairs().iter().any(|repair| repair.puzzle == with_dot(5)));
}

#[test]
fn a_sumoku_that_needs_a_repeat_in_a_cage_may_be_kenken() {
    let sumoku: Puzzle = "rules: sumoku\naab\nacb\nddd\na=5 b=4 c=3 d=6".parse().unwrap();
    assert!(diagnosed(&sumoku).other_rules().is_some_and(|rules| rules.contains("may be a Calcudoku")));
    assert_eq!(diagnosed(&with_sum(&sumoku, 3, 7)).other_rules(), None);
}

#[test]
fn rules_in_prose_take_the_place_of_advice() {
    let (draft, options) = (".2.4.4.221434321".parse().unwrap(), DiagnoseOptions::default().with_prose_rules(true));
    let diagnosis = diagnose_with(&draft, options, &mut *Strategy::Auto.solver(), &Limits::default());
    assert!(diagnosis.suggested_givens().is_empty() && diagnosis.to_string().contains("not applied"));
}

#[test]
fn a_setter_is_told_how_many_solutions_each_candidate_leaves() {
    let solver = &mut *Strategy::Auto.solver();
    // The first has few enough solutions to list them all, and the second has not.
    let latin = r#"{"N": 5, "rules": "latin", "givens": "12345...................."}"#;
    for (text, limit) in [("12..3.........4.", 2), (latin, 336), (latin, 335)] {
        let puzzle: Puzzle = text.parse().unwrap();
        let options = DiagnoseOptions::default().with_setter(true).with_count_limit(limit);
        let diagnosis = diagnose_with(&puzzle, options, solver, &Limits::default());
        let candidates: usize = diagnosis.open_cells().iter().map(|(_, digits)| digits.len()).sum();
        assert!(candidates > 0 && diagnosis.candidate_counts().len() == candidates);
        for count in diagnosis.candidate_counts() {
            let mut givens = puzzle.givens().clone();
            givens.set(count.cell, Some(count.digit));
            let truth = solver.count(&puzzle.with_givens(givens).unwrap(), None, &Limits::default()).solutions;
            assert_eq!(
                (count.solutions, count.is_exact),
                (truth.min(limit as u64), truth <= limit as u64),
                "{count:?}"
            );
        }
    }
}
