//! A puzzle as the solvers and the logic see it: candidates, houses and a few kinds of primitive.

use std::sync::Arc;

use smallvec::SmallVec;

use super::automaton::Automaton;
use super::diagram::Diagram;
use super::digits::DigitSet;
use super::geometry::CellIndex;
use super::layout::{Layout, peers_within};
use super::sum_table::combinations;

/// The clue that something was lowered from, by its place in the puzzle's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Cage(usize),
    Constraint(usize),
}

/// A condition on two or more cells, none of which is listed twice.
#[derive(Clone, Debug)]
pub(crate) struct Primitive {
    pub(crate) cells: SmallVec<[CellIndex; 2]>,
    pub(crate) condition: Condition,
    pub(crate) source: Source,
    /// Whether the other primitives and the houses imply it, so that it only strengthens propagation.
    pub(crate) is_implied: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    /// The digits differ. There are no more cells than digits.
    Distinct,
    /// The digits differ, and together form one of these sets, of which there is at least one.
    Combination(Combinations),
    /// The digits, each times its coefficient, add up to the total. No coefficient is 0.
    Linear { coefficients: Vec<i32>, total: i32 },
    /// For each digit of the first cell, from 1, the digits that the second may hold.
    Pair(Arc<[DigitSet]>),
    /// One of the cases holds. Each has a set for each cell, which holds its digit; they stand one after another.
    Cases(Arc<[DigitSet]>),
    /// The digits follow a path of the diagram.
    Table(Arc<Diagram>),
    /// The automaton allows the digits. It stands in for a table that would be too large, and prunes far less.
    Automaton(Automaton),
}

/// Sets with as many digits as the primitive has cells.
#[derive(Clone, Debug)]
pub(crate) enum Combinations {
    WithSum(u32),
    Listed(Vec<DigitSet>),
}

impl Combinations {
    pub(crate) fn list(&self, size: usize, cells: usize) -> Vec<DigitSet> {
        match self {
            Self::WithSum(sum) => combinations(DigitSet::all(size), cells, *sum),
            Self::Listed(sets) => sets.clone(),
        }
    }
}

impl Primitive {
    /// Whether no two of its cells can hold the same digit.
    pub(crate) fn is_all_different(&self) -> bool {
        match &self.condition {
            Condition::Distinct | Condition::Combination(_) => true,
            Condition::Pair(partners) => (1..).zip(partners.iter()).all(|(digit, partners)| !partners.contains(digit)),
            Condition::Linear { .. } | Condition::Cases(_) | Condition::Table(_) | Condition::Automaton(_) => false,
        }
    }
}

/// What a clue leaves of one cell's digits, whatever the other cells hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Restriction {
    pub(crate) cell: CellIndex,
    pub(crate) digits: DigitSet,
    pub(crate) source: Source,
}

/// The solutions of a puzzle are the grids that keep to these candidates, houses and primitives.
pub(crate) struct Lowered<'a> {
    pub(crate) size: usize,
    /// What its given and the restrictions leave of each cell. A clue that nothing satisfies leaves a cell none.
    pub(crate) candidates: Vec<DigitSet>,
    pub(crate) layout: &'a Layout,
    pub(crate) restrictions: Vec<Restriction>,
    /// Those of the cages, then those of the constraints. There are none above [`MAX_CAGED_SIZE`](super::MAX_CAGED_SIZE).
    pub(crate) primitives: Vec<Primitive>,
}

impl Lowered<'_> {
    /// The cells of each house, and of each primitive whose digits all differ.
    pub(crate) fn all_different_groups(&self) -> impl Iterator<Item = &[CellIndex]> {
        let different = self.primitives.iter().filter(|primitive| primitive.is_all_different());
        self.layout.houses.iter().map(Vec::as_slice).chain(different.map(|primitive| &primitive.cells[..]))
    }

    /// For each cell, the others that cannot hold its digit, in reading order.
    pub(crate) fn peers(&self) -> Vec<Vec<CellIndex>> {
        peers_within(self.candidates.len(), &mut self.all_different_groups())
    }
}
