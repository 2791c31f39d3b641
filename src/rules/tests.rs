//! What holds for every rule. tests/solvers.rs holds their lowerings to their checks on whole puzzles.

use std::sync::Arc;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::filters::primitive::filter;
use crate::model::{
    Cell, Condition, Constraint, Digit, DigitSet, Geometry, Grid, Lowered, Operator, Primitive, Puzzle, PuzzleError,
    Rule, Source, StateMachine, Violation,
};
use crate::testing::planted::{Planted, solutions};
use crate::{Goal, Limits, Status, Strategy};

fn empty(size: usize) -> Puzzle {
    let geometry = Geometry::latin(size).unwrap();
    Puzzle::new(geometry, Grid::empty(geometry), Vec::new()).unwrap()
}

/// The cells are numbers such as 12 for r1c2.
fn on(rule: Rule, cells: &[usize]) -> Constraint {
    Constraint::new(rule, cells.iter().map(|cell| Cell::new(cell / 10 - 1, cell % 10 - 1)))
}

fn planted(rule: Rule) -> impl Iterator<Item = Planted> {
    (0..).zip([5, 6, 7, 8, 9, 9]).map(move |(seed, size)| Planted::with_only(&[rule], seed, size..=size))
}

#[test]
fn a_malformed_constraint_is_refused_at_its_fault() {
    for (constraint, wanted_field, wanted_cell, words) in [
        (on(Rule::THERMO, &[11, 15]), "cells", Some(1), "r1c5 is off the grid"),
        (on(Rule::THERMO, &[11, 12, 11]), "cells", Some(2), "listed twice"),
        (on(Rule::THERMO, &[11]), "cells", None, "at least 2 cells"),
        (on(Rule::THERMO, &[11, 12]).with_value(3), "value", None, "takes no value"),
        (on(Rule::SUM, &[11, 12]), "value", None, "lacks its value"),
        (on(Rule::ANTI_KING, &[11]), "cells", None, "no cells"),
        (on(Rule::SANDWICH, &[11, 12, 23, 14]).with_value(2), "cells", Some(2), "r2c3 is out of line"),
        (on(Rule::SANDWICH, &[11, 21, 31]).with_value(2), "cells", Some(2), "short of r4c1"),
        (on(Rule::LITTLE_KILLER, &[22, 33, 44]).with_value(5), "cells", Some(0), "from the edge"),
        (on(Rule::LITTLE_KILLER, &[12]).with_value(1), "cells", Some(0), "whole diagonal"),
        (on(Rule::XV, &[11, 12]).with_value(7), "value", None, "10 or 5"),
        (on(Rule::QUAD, &[11, 12, 21, 23]).with_digits([1]), "cells", Some(3), "2x2"),
        (on(Rule::CANDIDATES, &[11]).with_digits([0]), "digits", None, "from 1 to 4"),
        (on(Rule::ARROW, &[12, 11, 21]).with_value(2), "cells", Some(1), "reading order"),
        (on(Rule::ARROW, &[11, 12]).with_value(2), "cells", None, "no shaft"),
        (on(Rule::CALC, &[11, 12]).with_value(2), "operator", None, "needs an operator"),
        (on(Rule::NEGATIVE, &[]).with_relation(Rule::THERMO), "relation", None, "`thermo` is not"),
        (on(Rule::NEGATIVE, &[]).with_relation(Rule::XV).with_value(7), "value", None, "10 or 5"),
        (on(Rule::REGION_SUM, &[11, 12]), "type", None, "blocks or regions"),
        (on(Rule::BOX_INDEX, &[11]), "type", None, "blocks or regions"),
        (on(Rule::GLOBAL_MOD, &[]), "type", None, "9x9"),
        (on(Rule::THERMO, &[11, 12]).with_loop(true), "loop", None, "takes no loop"),
        (on(Rule::PAIR, &[11, 12]), "pairs", None, "lacks its pairs"),
        (on(Rule::PAIR, &[11, 12]).with_pairs([(1, 5)]), "pairs", None, "from 1 to 4"),
        (on(Rule::ALL_PAIRS, &[11, 12]).with_pairs([(1, 2)]), "pairs", None, "1-2 without 2-1"),
        (on(Rule::WEIGHTED_SUM, &[11, 12]).with_value(1).with_coefficients([2]), "coefficients", None, "its 2 cells"),
        (on(Rule::WEIGHTED_SUM, &[11]).with_value(1).with_coefficients([i32::MIN]), "coefficients", None, "to 100"),
        (on(Rule::SAME_VALUES, &[11, 12, 13]), "cells", None, "2 equal groups"),
        (on(Rule::SAME_VALUES, &[11, 12]).with_value(0), "cells", None, "0 equal groups"),
        (on(Rule::MODULAR, &[11, 12]).with_value(0), "value", None, "divide by 0"),
        (on(Rule::X_SUM, &[11, 12, 13, 14]).with_value(0), "value", None, "cannot be 0"),
        (on(Rule::SUM_LINE, &[11, 12, 11]).with_value(3).with_loop(true), "cells", Some(2), "first cell again"),
        (on(Rule::REGEX, &[11]).with_pattern("5"), "pattern", None, "not a digit"),
        (on(Rule::AUTOMATON, &[11]).with_automaton(StateMachine::new([0], [u32::MAX], [])), "automaton", None, "4096"),
        (
            on(Rule::AUTOMATON, &[11]).with_automaton(StateMachine::new([0], [1], [(0, 99, 1)])),
            "automaton",
            None,
            "lacks",
        ),
    ] {
        let error = empty(4).with_constraints(vec![on(Rule::ODD, &[11]), constraint]).unwrap_err();
        let PuzzleError::Constraint { constraint: 1, field, cell, reason } = error else { panic!("{error:?}") };
        assert!((field, cell) == (wanted_field, wanted_cell) && reason.contains(words), "{field} {cell:?}: {reason}");
    }
}

#[test]
fn regions_and_limits_are_validated() {
    let refusal = |result: Result<Puzzle, PuzzleError>| result.unwrap_err().to_string();
    assert_eq!(refusal(empty(2).with_regions(&[7, 7, 7, 1])), "the region at r1c1 has 3 cells, not 2");
    assert_eq!(refusal(empty(2).with_regions(&[7, 7])), "the map of regions has 2 cells, but the grid has 4");
    assert!(refusal(empty(2).with_constraints(vec![on(Rule::ODD, &[11]); 1001])).ends_with("the limit is 1000"));
    assert!(refusal(empty(5).with_constraints(vec![on(Rule::ODD, &[11, 12, 13, 14, 15]); 801])).ends_with("is 4000"));
    let dense = Constraint::new(Rule::REGEX, Geometry::CLASSIC.cells()).with_pattern("(.?){300}");
    assert!(refusal(empty(9).with_constraints(vec![dense; 3])).contains("too large in all"));
    assert!(refusal(empty(17).with_constraints(vec![on(Rule::ANTI_KING, &[])])).ends_with("above size 16"));
    assert!(empty(25).with_constraints(vec![on(Rule::ODD, &[11])]).is_ok());
}

#[test]
fn a_moved_constraint_holds_in_the_moved_grid() {
    for Planted { puzzle, grid } in Rule::ALL.iter().flat_map(|&rule| planted(rule)) {
        let size = puzzle.size();
        let (mirror, reverse) =
            (|cell: Cell| Cell::new(cell.row, size - 1 - cell.column), |digit| size as Digit + 1 - digit);
        let relabel = |digit| digit % size as Digit + 1;
        let holds =
            |constraints: Option<Vec<Constraint>>, image: &dyn Fn(Cell) -> Cell, label: &dyn Fn(Digit) -> Digit| {
                let mut moved = grid.clone();
                grid.filled().for_each(|(cell, digit)| moved.set(image(cell), Some(label(digit))));
                let regions: Vec<_> =
                    puzzle.geometry().cells().map(|cell| puzzle.region_of(image(cell)).unwrap_or(cell.row)).collect();
                let puzzle = empty(size).with_regions(&regions).unwrap().with_constraints(constraints?).ok()?;
                Some(puzzle.verify(&moved).is_ok())
            };
        let constraints = || puzzle.constraints().iter();
        let is_pill = |own: &Constraint| own.rule == Rule::ARROW && own.number() > 1;
        let reads_one_way =
            |own: &Constraint| is_pill(own) || [Rule::COLUMN_INDEX, Rule::BOX_INDEX].contains(&own.rule);
        let images: [&dyn Fn(Cell) -> Cell; 2] = [&mirror, &|cell| Cell::new(cell.column, cell.row)];
        for image in images {
            let moved = holds(constraints().map(|own| own.moved(image)).collect(), image, &|digit| digit);
            assert!(moved.unwrap_or_else(|| constraints().any(reads_one_way)), "{puzzle:?}");
        }
        assert_ne!(holds(constraints().map(|own| own.reversed(size)).collect(), &|cell| cell, &reverse), Some(false));
        assert_ne!(
            holds(constraints().map(|own| own.relabelled(&relabel)).collect(), &|cell| cell, &relabel),
            Some(false)
        );
    }
}

/// Whether every house, restriction and primitive allows a full grid.
fn keeps_to_lowering(lowered: &Lowered, grid: &Grid) -> bool {
    let digit = |&cell: &usize| DigitSet::of(grid.digits()[cell]);
    let holds =
        |own: &Primitive| filter(&own.condition, grid.size(), &mut own.cells.iter().map(digit).collect_vec()).is_some();
    lowered.layout.houses.iter().all(|house| house.iter().map(digit).all_unique())
        && lowered.restrictions.iter().all(|own| own.digits.intersects(digit(&own.cell)))
        && lowered.primitives.iter().all(holds)
}

/// Two digits that trade places leave the houses whole, and a constraint true or only just broken.
#[test]
fn each_lowering_allows_just_the_grids_that_its_check_does() {
    for &rule in Rule::ALL {
        let mut verdicts = Vec::new();
        for Planted { puzzle, grid } in planted(rule).filter(|planted| !planted.puzzle.constraints().is_empty()) {
            let bare = puzzle.with_cages(Vec::new()).with_givens(Grid::empty(puzzle.geometry())).unwrap();
            let lowered = bare.lower();
            for (a, b) in (1..=grid.size() as Digit).tuple_combinations().chain([(1, 1)]) {
                let traded = grid.digits().iter().map(|&own| if own == a || own == b { a + b - own } else { own });
                // The rows are turned upside down too, which is what breaks a rule that any labels suit.
                let traded = traded.collect_vec();
                let flipped = traded.rchunks(grid.size()).flatten().copied().collect();
                for other in [traded, flipped].into_iter().filter_map(Grid::from_digits) {
                    let violations = bare.violations(&other);
                    if violations.iter().all(|own| matches!(own, Violation::BrokenRule { .. })) {
                        assert_eq!(keeps_to_lowering(&lowered, &other), violations.is_empty(), "{bare:?} {other}");
                        verdicts.push(violations.is_empty());
                    }
                }
            }
        }
        let is_symmetric = [Rule::ANTI_KING, Rule::ANTI_KNIGHT].contains(&rule);
        assert!(
            verdicts.contains(&true) && (is_symmetric || verdicts.contains(&false)),
            "{rule} was not tried both ways"
        );
    }
}

/// Planted clues are too short for these lowerings, so they are tried on every 4x4 Sudoku.
#[test]
fn the_lowerings_of_large_clues_allow_just_the_grids_that_their_checks_do() {
    let geometry = Geometry::sudoku(4).unwrap();
    let blank = Puzzle::new(geometry, Grid::empty(geometry), Vec::new()).unwrap();
    let grids = solutions(&mut *Strategy::Propagate.solver(), &blank, 288)
        .into_iter()
        .filter_map(Grid::from_digits)
        .collect_vec();
    let ring = [11, 12, 13, 14, 24, 34, 33, 43, 42, 32, 21];
    for constraints in [
        vec![on(Rule::SUM_LINE, &ring).with_value(7).with_loop(true)],
        vec![on(Rule::COUNTING_CIRCLES, &ring[..10])],
        vec![on(Rule::CONTAINS, &ring).with_digits([1, 1, 1, 2, 2, 3, 3, 4])],
        vec![on(Rule::CONTAINS_EXACTLY, &ring).with_digits([1, 1, 1, 2, 2, 3, 3, 3])],
        vec![on(Rule::SAME_VALUES, &[11, 11, 12, 23, 34, 43])],
        vec![
            on(Rule::SKYSCRAPER, &[11, 12, 13, 14]).with_value(2),
            on(Rule::SKYSCRAPER, &[43, 33, 23, 13]).with_value(2),
        ],
    ] {
        let puzzle = blank.clone().with_constraints(constraints).unwrap();
        let lowered = puzzle.lower();
        let allowed = grids.iter().filter(|grid| keeps_to_lowering(&lowered, grid)).collect_vec();
        assert_eq!(allowed, grids.iter().filter(|grid| puzzle.verify(grid).is_ok()).collect_vec(), "{puzzle:?}");
        assert!((1..288).contains(&allowed.len()), "{puzzle:?} was not tried both ways");
    }
}

#[test]
fn a_grid_gives_back_the_value_that_was_planted() {
    let sums = [Rule::SUM, Rule::WEIGHTED_SUM, Rule::LITTLE_KILLER, Rule::XV, Rule::CALC];
    let outside = [Rule::SANDWICH, Rule::SKYSCRAPER, Rule::HIDDEN_SKYSCRAPER, Rule::X_SUM, Rule::NUMBERED_ROOM];
    for Planted { puzzle, grid } in sums.into_iter().chain(outside).flat_map(planted) {
        assert!(puzzle.constraints().iter().all(|own| own.values_in(&grid).contains(&own.number())), "{puzzle:?}");
    }
}

#[test]
fn a_broken_rule_is_named_with_its_cells() {
    let puzzle = empty(4).with_constraints(vec![on(Rule::THERMO, &[11, 12, 22])]).unwrap();
    let mut grid = puzzle.givens().clone();
    grid.set(Cell::new(0, 0), Some(2));
    assert_eq!(puzzle.violations(&grid), []);
    grid.set(Cell::new(1, 1), Some(1));
    assert_eq!(puzzle.violations(&grid)[0].to_string(), "the thermometer from r1c1 is broken at r1c1, r2c2");
}

/// The cells share no line, so that the cage alone decides.
#[test]
fn a_kenken_cage_allows_just_the_digits_that_make_its_value() {
    for (&operator, length, value) in itertools::iproduct!(Operator::ALL, 1..=5, [0, 1, 2, 3, 4, 8, 12, u32::MAX]) {
        let cage = on(Rule::CALC, &[11, 22, 33, 44, 55][..length]).with_operator(operator).with_value(value);
        let puzzle = empty(5).with_constraints(vec![cage.clone()]).unwrap();
        let lowered = puzzle.lower();
        for digits in (1..=5).rev().combinations_with_replacement(length) {
            let mut cells: Vec<DigitSet> = digits
                .iter()
                .enumerate()
                .map(|(place, &digit)| DigitSet::of(digit as Digit) & lowered.candidates[6 * place])
                .collect();
            let is_allowed = !cells.contains(&DigitSet::EMPTY)
                && lowered.primitives.iter().all(|own| filter(&own.condition, 5, &mut cells).is_some());
            assert_eq!(is_allowed, cage.rule.0.values_for(&cage, &digits).contains(&value), "{cage:?} {digits:?}");
        }
    }
}

#[test]
fn each_filter_keeps_what_some_filling_uses_and_only_a_linear_one_keeps_more() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for Planted { puzzle, grid } in Rule::ALL.iter().flat_map(|&rule| planted(rule)) {
        let size = puzzle.size();
        for primitive in puzzle.lower().primitives.iter().rev().filter(|own| own.cells.len() <= 7).take(3) {
            let mut any = || random.random_range(1..=size as Digit);
            let before =
                primitive.cells.iter().map(|&cell| DigitSet::from_iter([grid.digits()[cell], any()])).collect_vec();
            let mut used = vec![DigitSet::EMPTY; before.len()];
            for filling in before.iter().map(|digits| digits.iter().map(DigitSet::of)).multi_cartesian_product() {
                if filter(&primitive.condition, size, &mut filling.clone()).is_some() {
                    used.iter_mut().zip(filling).for_each(|(used, digit)| *used |= digit);
                }
            }
            let mut kept = before;
            assert_eq!(filter(&primitive.condition, size, &mut kept), Some(()));
            match primitive.condition {
                Condition::Linear { .. } => assert!(used.iter().zip(kept).all(|(used, kept)| used.is_subset_of(kept))),
                _ => assert_eq!(kept, used, "{primitive:?}"),
            }
        }
    }
}

#[test]
fn the_table_of_a_long_line_stays_small() {
    let cells = |count| Geometry::latin(16).unwrap().cells().take(count);
    for constraint in [
        Constraint::new(Rule::SANDWICH, cells(16)).with_value(60),
        Constraint::new(Rule::BETWEEN, cells(32)),
        Constraint::new(Rule::CALC, cells(32)).with_value(360).with_operator(Operator::Hidden),
    ] {
        let puzzle = empty(16).with_constraints(vec![constraint]).unwrap();
        let Condition::Table(diagram) = &puzzle.lower().primitives[0].condition else { panic!("it is no table") };
        assert!(diagram.root < 10_000, "{}", diagram.root);
    }
}

/// Cages of 32 cells on a 16x16 grid, with as many cells in all as a puzzle may list.
fn oversized_kenken(operator: Operator, value: u32) -> Puzzle {
    let cells = Geometry::latin(16).unwrap().cells().collect_vec();
    let cage = |cells: &[Cell]| Constraint::new(Rule::CALC, cells.to_vec()).with_operator(operator).with_value(value);
    empty(16).with_constraints(cells.windows(32).take(125).map(cage).collect()).unwrap()
}

#[test]
fn the_tables_of_a_puzzle_stay_within_their_budget() {
    for (operator, value) in [(Operator::Multiply, 518_918_400), (Operator::Hidden, 272)] {
        let puzzle = oversized_kenken(operator, value);
        let nodes = |own: &Primitive| if let Condition::Table(diagram) = &own.condition { diagram.root } else { 0 };
        assert!(puzzle.lower().primitives.iter().map(nodes).sum::<u32>() <= 1 << 18);
    }
}

#[test]
fn a_long_product_allows_just_the_digits_that_make_it() {
    let puzzle = oversized_kenken(Operator::Multiply, 518_918_400);
    let mut tables = puzzle.lower().primitives;
    tables.retain(|own| own.source == Source::Constraint(0));
    assert!(tables.len() > 1);
    let factors = [16, 4, 4, 9, 9, 5, 5, 7, 11, 13];
    for (place, digit) in itertools::iproduct!(0..12, 1..=16) {
        let mut digits = [1; 32];
        digits[..factors.len()].copy_from_slice(&factors);
        let is_unchanged = std::mem::replace(&mut digits[place], digit) == digit;
        let holds = tables.iter().all(|own| filter(&own.condition, 16, &mut digits.map(DigitSet::of)).is_some());
        assert_eq!(holds, is_unchanged, "{digits:?}");
    }
}

/// The first cages use up the budget, so the last is left as an automaton.
#[test]
fn a_table_past_the_budget_is_still_kept_to() {
    let mut cages = oversized_kenken(Operator::Hidden, 272).constraints().to_vec();
    cages.retain(|cage| cage.cells[0].column == 0);
    cages = cages.iter().cycle().take(80).cloned().collect();
    // Four cells of a cyclic square can trade their digits, and only one way makes the last cage.
    let digit = |cell: Cell| ((cell.row + cell.column) % 16 + 1) as Digit;
    let blanks = [(0, 0), (0, 8), (8, 0), (8, 8)].map(|(row, column)| Cell::new(row, column));
    let last = Constraint::new(Rule::CALC, [(3, 3), (4, 4), (0, 0)].map(|(row, column)| Cell::new(row, column)));
    cages.push(last.with_operator(Operator::Multiply).with_value(63));
    let mut givens = empty(16).givens().clone();
    for cell in Geometry::latin(16).unwrap().cells().filter(|cell| !blanks.contains(cell)) {
        givens.set(cell, Some(digit(cell)));
    }
    // Small tables take what the large ones have left of the budget.
    let filler = Constraint::new(Rule::CALC, (0..4).map(|column| Cell::new(1, column)));
    let fillers = vec![filler.with_operator(Operator::Hidden).with_value(14); 300];
    cages.splice(80..80, fillers);
    let puzzle = empty(16).with_givens(givens).unwrap().with_constraints(cages).unwrap();
    assert!(matches!(puzzle.lower().primitives.last().unwrap().condition, Condition::Automaton(_)));
    for strategy in [Strategy::Auto, Strategy::Mrv, Strategy::Dlx, Strategy::Propagate] {
        let answer = strategy.solver().solve(&puzzle, Goal::Uniqueness, &Limits::default());
        assert_eq!(answer.status, Status::Unique, "{strategy}");
        assert_eq!(puzzle.verify(&answer.solution.unwrap()), Ok(()));
    }
}

#[test]
fn oversized_clues_heed_a_cancelled_search() {
    let puzzle = oversized_kenken(Operator::Hidden, 272);
    let limits = Limits::default().with_cancel_flag(Arc::new(true.into()));
    for strategy in Strategy::ALL {
        assert_eq!(
            strategy.solver().solve(&puzzle, Goal::Uniqueness, &limits).status,
            Status::Interrupted,
            "{strategy}"
        );
    }
}
