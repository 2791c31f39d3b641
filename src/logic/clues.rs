//! What a puzzle's constraints come to for the logic: primitives, each with its constraint's own words.

use std::cell::OnceCell;

use super::solution::LogicError;
use crate::model::{
    CellIndex, CellSet, Combinations, Condition, DigitSet, HouseIndex, MAX_CAGED_SIZE, Primitive, Role, Source,
};
use crate::{Description, Puzzle, Watch};

/// One primitive of a constraint.
pub struct CluePart {
    pub constraint: usize,
    pub cells: Vec<CellIndex>,
    pub condition: Condition,
}

/// The digits that a constraint leaves some cells, whatever the others hold.
pub struct Limit {
    pub constraint: usize,
    pub allowed: Vec<(CellIndex, DigitSet)>,
}

/// Cells with a printed total. No two of these overlap, so they can be set against the totals of houses.
pub struct Total {
    pub cells: Vec<CellIndex>,
    pub sum: u32,
    /// Whether it is drawn as a cage.
    pub is_cage: bool,
}

#[derive(Default)]
pub struct Clues {
    /// One for each constraint.
    pub descriptions: Vec<Description>,
    /// The candidates that are printed in cells, which need no step.
    pub printed: Vec<(CellIndex, DigitSet)>,
    pub limits: Vec<Limit>,
    pub primitives: Vec<CluePart>,
    /// Cells that must differ, besides those of houses and cages.
    pub distinct: Vec<Vec<CellIndex>>,
    /// Those of cages, then those of constraints.
    pub totals: Vec<Total>,
    /// The cells that a limit or a primitive speaks of.
    pub cells: CellSet,
    /// Pairs of sets of houses that are worth setting against the clues. They take long to choose, so that is done once.
    pub equivalences: OnceCell<Vec<[Vec<HouseIndex>; 2]>>,
}

impl Clues {
    pub fn new(puzzle: &Puzzle, watch: &Watch) -> Result<Self, LogicError> {
        let mut clues = Self::of_cages(puzzle);
        if !puzzle.constraints().is_empty() {
            // Lowering is bounded, but cannot be interrupted.
            if watch.is_over() {
                return Err(LogicError::Interrupted);
            }
            clues.add_constraints(puzzle);
        }
        Ok(clues)
    }

    /// Leaves out the constraints.
    pub fn of_cages(puzzle: &Puzzle) -> Self {
        let geometry = puzzle.geometry();
        let totals = puzzle.cages().iter().filter_map(|cage| {
            let cells = cage.cells().iter().map(|&cell| geometry.index(cell)).collect();
            Some(Total { cells, sum: cage.sum()?, is_cage: true })
        });
        Self { totals: totals.collect(), ..Self::default() }
    }

    fn add_constraints(&mut self, puzzle: &Puzzle) {
        self.descriptions = puzzle.descriptions();
        let lowered = puzzle.lower();

        for restriction in &lowered.restrictions {
            let (Source::Constraint(constraint), cell) = (restriction.source, restriction.cell) else { continue };
            if puzzle.constraints()[constraint].rule().signature().role == Role::PencilMarks {
                self.printed.push((cell, restriction.digits));
                continue;
            }
            self.cells.insert(cell);
            if self.limits.last().is_none_or(|limit| limit.constraint != constraint) {
                self.limits.push(Limit { constraint, allowed: Vec::new() });
            }
            self.limits.last_mut().into_iter().for_each(|limit| limit.allowed.push((cell, restriction.digits)));
        }
        let mut totalled: CellSet = self.totals.iter().flat_map(|total| total.cells.iter().copied()).collect();
        for primitive in lowered.primitives {
            let Source::Constraint(constraint) = primitive.source else { continue };
            let cells: CellSet = primitive.cells.iter().copied().collect();
            self.cells |= cells;
            if let Some(sum) = plain_sum(&primitive).filter(|_| (totalled & cells).is_empty()) {
                totalled |= cells;
                let is_cage = puzzle.constraints()[constraint].is_cage();
                self.totals.push(Total { cells: primitive.cells.to_vec(), sum, is_cage });
            }
            if primitive.is_all_different() {
                self.distinct.push(primitive.cells.to_vec());
            }
            // That cells differ is kept by making them peers.
            if !matches!(primitive.condition, Condition::Distinct) {
                self.primitives.push(CluePart {
                    constraint,
                    cells: primitive.cells.into_vec(),
                    condition: primitive.condition,
                });
            }
        }
    }
}

/// The total, if the primitive is just a printed sum of a few cells.
fn plain_sum(primitive: &Primitive) -> Option<u32> {
    let sum = match &primitive.condition {
        Condition::Combination(Combinations::WithSum(sum)) => *sum,
        Condition::Linear { coefficients, total } if coefficients.iter().all(|&coefficient| coefficient == 1) => {
            u32::try_from(*total).ok()?
        }
        _ => return None,
    };
    (!primitive.is_implied && primitive.cells.len() <= MAX_CAGED_SIZE).then_some(sum)
}
