//! The slips that people make in copying a puzzle, each undone in turn to see whether that gives a solution.

use itertools::Itertools;

use super::contradiction::SumCoverage;
use super::probe::{Probe, with_constraint, with_sums, without_constraint};
use crate::model::{Cage, Cell, Constraint, Digit, Operator, Puzzle, sum_range};
use crate::solver::{End, Goal, Status};

/// Without the constraint, a puzzle with up to this many solutions shows every value that can work.
const MOST_LISTED: usize = 200;

/// One change to a puzzle's clues. Cages and constraints count from 0 in the puzzle's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// A cage gets another sum.
    #[non_exhaustive]
    Sum {
        /// The cage.
        cage: usize,
        /// Its new sum.
        sum: u32,
    },
    /// Two cages trade sums.
    #[non_exhaustive]
    Swap {
        /// The two cages.
        cages: [usize; 2],
    },
    /// A cell leaves its cage, if it has one, for a neighbouring cage.
    #[non_exhaustive]
    Move {
        /// The cell.
        cell: Cell,
        /// The cage that it joins.
        cage: usize,
    },
    /// A given becomes another digit.
    #[non_exhaustive]
    Given {
        /// The given's cell.
        cell: Cell,
        /// Its new digit.
        digit: Digit,
    },
    /// A constraint gets another value.
    #[non_exhaustive]
    Value {
        /// The constraint.
        constraint: usize,
        /// Its new value.
        value: u32,
    },
    /// A constraint gets another operator.
    #[non_exhaustive]
    Operator {
        /// The cage, among the constraints.
        constraint: usize,
        /// Its new operator.
        operator: Operator,
    },
}

/// A change that gives a puzzle a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// What changes.
    pub change: Change,
    /// Whether the puzzle is then known to have exactly one solution.
    pub is_unique: bool,
    /// The puzzle after the change.
    pub puzzle: Puzzle,
}

impl Change {
    pub(super) fn applied_to(self, puzzle: &Puzzle) -> Puzzle {
        let sum_of = |cage: usize| puzzle.cages()[cage].sum();
        let edited = |number: usize, edit: &dyn Fn(Constraint) -> Constraint| {
            with_constraint(puzzle, number, edit(puzzle.constraints()[number].clone())).expect("it was tried before")
        };
        match self {
            Self::Value { constraint, value } => edited(constraint, &|own| own.with_value(value)),
            Self::Operator { constraint, operator } => edited(constraint, &|own| own.with_operator(operator)),
            Self::Sum { cage, sum } => with_sums(puzzle, &[(cage, Some(sum))]),
            Self::Swap { cages: [one, other] } => with_sums(puzzle, &[(one, sum_of(other)), (other, sum_of(one))]),
            Self::Given { cell, digit } => puzzle.with_digit(cell, Some(digit)),
            Self::Move { cell, cage: joined } => {
                let cages = puzzle.cages().iter().enumerate().map(|(index, cage)| {
                    let others = cage.cells().iter().copied().filter(|&other| other != cell);
                    Cage::new(others.chain((index == joined).then_some(cell)), cage.sum())
                });
                puzzle.with_cages(cages.collect())
            }
        }
    }

    /// The cages that it alters.
    pub(super) fn cages(self, puzzle: &Puzzle) -> Vec<usize> {
        match self {
            Self::Sum { cage, .. } => vec![cage],
            Self::Swap { cages } => cages.into(),
            Self::Move { cell, cage } => puzzle.cage_of(cell).into_iter().chain([cage]).collect(),
            Self::Given { .. } | Self::Value { .. } | Self::Operator { .. } => Vec::new(),
        }
    }

    /// How unlikely the slip is that this change undoes.
    pub(super) fn unlikelihood(self, puzzle: &Puzzle) -> usize {
        let first_cell = |cage: usize| puzzle.cages()[cage].cells()[0];
        match self {
            Self::Sum { cage, sum } => typing_distance(puzzle.cages()[cage].sum().unwrap_or(0), sum),
            // Sums get swapped where they stand side by side, in the list or on the grid.
            Self::Swap { cages: [one, other] } => {
                1 + one.abs_diff(other).min(first_cell(one).distance(first_cell(other)))
            }
            Self::Value { constraint, value } => typing_distance(puzzle.constraints()[constraint].number(), value),
            Self::Move { .. } | Self::Given { .. } | Self::Operator { .. } => 1,
        }
    }
}

/// 1 for two numbers that differ in one figure or have their figures turned round, else 2.
fn typing_distance(typed: u32, meant: u32) -> usize {
    let figures = |number: u32| format!("{number:010}").into_bytes();
    match figures(typed).into_iter().zip(figures(meant)).filter(|(typed, meant)| typed != meant).collect_vec()[..] {
        [_] => 1,
        [(first, second), turned] if turned == (second, first) => 1,
        _ => 2,
    }
}

/// Every single change that gives a solution. Those that give only one come first.
///
/// Where many of them are slow to decide and a repair is already known, the less likely ones are left out.
pub(super) fn repairs(puzzle: &Puzzle, probe: &mut Probe) -> Vec<Repair> {
    let shortfall = SumCoverage::of(puzzle).shortfall();
    let mut changes = sum_changes(puzzle, shortfall, probe);
    // The other changes leave the total as it is.
    if shortfall.unwrap_or(0) == 0 {
        changes.extend(given_changes(puzzle, probe));
        changes.extend(constraint_changes(puzzle, probe));
        changes.extend(moves(puzzle).chain(swaps(puzzle)));
    }
    if probe.is_over() {
        return Vec::new();
    }
    let is_sum = |change: Change| matches!(change, Change::Sum { .. });
    changes.sort_by_cached_key(|&change| (!is_sum(change), change.unlikelihood(puzzle)));
    let mut repairs = Vec::new();
    for change in changes {
        if probe.is_over() || (probe.has_stalled_often() && !repairs.is_empty() && !is_sum(change)) {
            probe.give_up();
            break;
        }
        let changed = change.applied_to(puzzle);
        if let status @ (Status::Unique | Status::Multiple) = probe.status(&changed, Goal::Uniqueness) {
            repairs.push(Repair { change, is_unique: status == Status::Unique, puzzle: changed });
        }
    }
    repairs.sort_by_cached_key(|repair| {
        (!repair.is_unique, cages_in_pieces(&repair.puzzle), repair.change.unlikelihood(puzzle))
    });
    repairs
}

fn sum_changes(puzzle: &Puzzle, shortfall: Option<i64>, probe: &mut Probe) -> Vec<Change> {
    let mut changes = Vec::new();
    for (cage, typed) in sums(puzzle) {
        if probe.is_over() {
            break;
        }
        let mut others: Vec<u32> = reach(puzzle, cage).filter(|&sum| sum != typed).collect();
        match shortfall {
            Some(shortfall) => others.retain(|&sum| i64::from(sum) - i64::from(typed) == shortfall),
            None if probe.is_refuted(&with_sums(puzzle, &[(cage, None)])) => others.clear(),
            None => {}
        }
        changes.extend(others.into_iter().map(|sum| Change::Sum { cage, sum }));
    }
    changes
}

fn given_changes(puzzle: &Puzzle, probe: &mut Probe) -> Vec<Change> {
    let mut is_suspect = |cell| !probe.is_over() && !probe.is_refuted(&puzzle.with_digit(cell, None));
    let suspects = puzzle.givens().filled().filter(|&(cell, _)| is_suspect(cell));
    let others = |(cell, typed): (Cell, Digit)| {
        let digits = puzzle.geometry().digits().iter().filter(move |&digit| digit != typed);
        digits.map(move |digit| Change::Given { cell, digit })
    };
    suspects.flat_map(others).collect()
}

fn constraint_changes(puzzle: &Puzzle, probe: &mut Probe) -> Vec<Change> {
    let mut changes = Vec::new();
    for (constraint, typed) in puzzle.constraints().iter().enumerate() {
        if probe.is_over() {
            break;
        }
        let others = alternatives(puzzle, constraint, probe);
        for other in others.into_iter().take_while(|_| !probe.is_over()) {
            let change = match other.operator().filter(|_| other.value() == typed.value()) {
                Some(operator) => Change::Operator { constraint, operator },
                None => Change::Value { constraint, value: other.number() },
            };
            changes.extend(with_constraint(puzzle, constraint, other).map(|_| change));
        }
    }
    changes
}

pub(super) fn swaps(puzzle: &Puzzle) -> impl Iterator<Item = Change> {
    let fits = |cage, sum| reach(puzzle, cage).any(|reached| reached == sum);
    sums(puzzle)
        .tuple_combinations()
        .filter(move |&((one, first), (other, second))| first != second && fits(one, second) && fits(other, first))
        .map(|((one, _), (other, _))| Change::Swap { cages: [one, other] })
}

pub(super) fn moves(puzzle: &Puzzle) -> impl Iterator<Item = Change> {
    let can_leave = |&cell: &Cell| puzzle.cage_of(cell).is_none_or(|own| puzzle.cages()[own].cells().len() > 1);
    puzzle.geometry().cells().filter(can_leave).flat_map(move |cell| {
        let neighbours = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| cell.stepped(step));
        let cages = neighbours.into_iter().filter_map(|neighbour| puzzle.cage_of(neighbour)).sorted().dedup();
        cages.filter(move |&cage| Some(cage) != puzzle.cage_of(cell)).map(move |cage| Change::Move { cell, cage })
    })
}

/// The cages that have a sum, with that sum.
pub(super) fn sums(puzzle: &Puzzle) -> impl Iterator<Item = (usize, u32)> + Clone {
    puzzle.cages().iter().enumerate().filter_map(|(index, cage)| Some((index, cage.sum()?)))
}

/// The sums that a cage could have.
pub(super) fn reach(puzzle: &Puzzle, cage: usize) -> impl Iterator<Item = u32> + Clone + use<> {
    let (size, cells) = (puzzle.size(), puzzle.cages()[cage].cells().len());
    (cells <= size).then(|| sum_range(size, cells)).into_iter().flatten()
}

/// Printed cages are all in one piece, so a repair that leaves one in several is less likely.
pub(super) fn cages_in_pieces(puzzle: &Puzzle) -> usize {
    puzzle.cages().iter().filter(|cage| cage.parts().len() > 1).count()
}

/// The constraint with each other value, and each other operator, that may give the puzzle a solution.
fn alternatives(puzzle: &Puzzle, number: usize, probe: &mut Probe) -> Vec<Constraint> {
    let constraint = &puzzle.constraints()[number];
    let Some(typed) = constraint.value().filter(|_| !constraint.cells().is_empty()) else { return Vec::new() };
    let (solutions, end) = probe.attempt_list(&without_constraint(puzzle, number), MOST_LISTED);
    if solutions.is_empty() && end == End::Exhausted {
        return Vec::new();
    }
    let mut values: Vec<u32> = solutions.iter().flat_map(|solution| constraint.values_in(solution)).collect();
    if end != End::Exhausted {
        values.extend(plausible_values(constraint, typed, puzzle.size()));
    }
    values.sort_unstable();
    values.dedup();
    let mut found: Vec<Constraint> = values.into_iter().map(|value| constraint.clone().with_value(value)).collect();
    found.extend(constraint.lookalikes());
    found.retain(|other| other != constraint);
    found
}

/// Every total that the cells can have, and for a product each number that differs from it in one figure.
fn plausible_values(constraint: &Constraint, typed: u32, size: usize) -> Vec<u32> {
    let mut values: Vec<u32> = (0..=(size * constraint.cells().len()) as u32).collect();
    for unit in (0..=typed.checked_ilog10().unwrap_or(0)).map(|place| 10u32.pow(place)) {
        let others = typed - typed / unit % 10 * unit;
        values.extend((0..10u32).filter_map(|figure| figure.checked_mul(unit)?.checked_add(others)));
    }
    values
}
