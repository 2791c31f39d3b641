//! The primitives that are no part of a plain killer, each with the filter that suits it.

mod cases;
mod paths;
mod states;
#[cfg(test)]
mod tests;
mod weighted_sum;

use self::cases::{CASES_PER_GROUP, Cases};
use self::paths::Paths;
use self::states::States;
use self::weighted_sum::WeightedSum;
use super::linear_sum::BoundTables;
use super::node::{Node, Terms, digits_for};
use super::partitions::Houses;
use super::tables::{Relation, TableStore};
use crate::bits::bits;
use crate::filters::{primitive, table};
use crate::model::{CellIndex, Condition, Diagram, DigitSet};
use crate::solver::lanes::simd::{LaneSet, Lanes16, MOST_WORDS, Slot};

/// Following paths costs about as much as this many groups of cases, and one more for each so many edges of a cell.
const GROUPS_FOR_ANY_PATHS: usize = 6;
const EDGES_PER_GROUP: usize = 3;

/// A class of digits in a layer of states costs as much as this many cells of a group of cases.
const CELLS_PER_CLASS: usize = 2;

/// Beyond this many, the tables of the groups crowd the cache.
const MOST_GROUPS: usize = 16;

#[derive(Clone)]
pub(super) struct General {
    pub(super) cells: Vec<Slot>,
    filter: Filter,
    /// Whether the other constraints imply it, so that a sweep may leave it out.
    pub(super) is_implied: bool,
    /// How many branches it has ended.
    pub(super) conflicts: u64,
}

#[derive(Clone)]
enum Filter {
    Cases(Cases),
    States(States),
    Paths(Paths),
    WeightedSum(WeightedSum),
    /// As the other solvers do it, one lane at a time.
    Plain(Condition),
}

#[derive(Clone)]
pub(super) struct Scratch<V> {
    candidates: Vec<DigitSet>,
    paths: paths::Scratch,
    nodes: Box<[Node<V>; 2]>,
    terms: Terms<V>,
}

impl<V: Lanes16> Scratch<V> {
    pub(super) fn new() -> Self {
        let nodes = Box::new([[V::zero(); MOST_WORDS]; 2]);
        Self { candidates: Vec::new(), paths: paths::Scratch::default(), nodes, terms: [V::zero(); _] }
    }
}

impl General {
    /// Filters all lanes at once, unless it is an automaton with no diagram or a sum whose totals overflow a lane.
    pub(super) fn new(
        cells: &[CellIndex],
        condition: &Condition,
        root: &[u16],
        size: usize,
        houses: &Houses,
        tables: &mut dyn TableStore,
    ) -> Self {
        let candidates: Vec<DigitSet> = cells.iter().map(|&cell| DigitSet(root[cell].into())).collect();
        let filter = match condition {
            Condition::Cases(cases) => Some(Filter::Cases(Cases::new(cases, &candidates, tables))),
            Condition::Table(diagram) => Filter::of_diagram(diagram, &candidates, tables),
            Condition::Linear { coefficients, total } => {
                WeightedSum::new(cells, coefficients, *total, digits_for(size), houses).map(Filter::WeightedSum)
            }
            _ => None,
        };
        Self::with(cells, filter.unwrap_or_else(|| Filter::Plain(condition.clone())))
    }

    /// Needs no set-up, which suits a short search in one lane.
    pub(super) fn plain(cells: &[CellIndex], condition: &Condition) -> Self {
        Self::with(cells, Filter::Plain(condition.clone()))
    }

    fn with(cells: &[CellIndex], filter: Filter) -> Self {
        Self { cells: cells.iter().map(|&cell| Slot::new(cell)).collect(), filter, is_implied: false, conflicts: 0 }
    }

    /// At most about how many steps it takes to filter this many lanes.
    pub(super) fn cost(&self, lanes: usize) -> usize {
        match &self.filter {
            Filter::Cases(cases) => cases.cost(),
            Filter::States(states) => states.cost(),
            Filter::Paths(paths) => paths.edge_count(),
            Filter::WeightedSum(_) => self.cells.len(),
            Filter::Plain(Condition::Cases(cases)) => lanes * cases.len(),
            Filter::Plain(Condition::Table(diagram)) => lanes * diagram.edge_count(),
            Filter::Plain(Condition::Automaton(automaton)) => lanes * automaton.reads.len() * table::MOST_FILLINGS,
            Filter::Plain(_) => lanes * self.cells.len(),
        }
    }

    /// Gives those of the lanes where it can hold.
    #[inline(always)]
    pub(super) fn filter<V: Lanes16, const DIGITS: u32>(
        &self,
        grid: &mut Node<V>,
        size: usize,
        lanes: LaneSet,
        (relations, bounds): (&[Relation<V>], &BoundTables<V>),
        Scratch { candidates, paths: path_scratch, nodes, terms }: &mut Scratch<V>,
    ) -> LaneSet {
        let cells = &self.cells;
        match &self.filter {
            Filter::Cases(cases) => cases.filter::<V, DIGITS>(grid, cells, relations, &mut nodes[0]).nonzero(),
            Filter::States(states) => states.filter(grid, cells, relations, &mut nodes[0]).nonzero(),
            Filter::Paths(paths) => paths.filter::<V, DIGITS>(grid, cells, lanes, path_scratch),
            Filter::WeightedSum(sum) => !sum.filter::<V, DIGITS>(grid, bounds, nodes.each_mut(), terms).nonzero(),
            Filter::Plain(condition) => {
                let mut holds = 0;
                for lane in bits(lanes) {
                    candidates.clear();
                    candidates.extend(cells.iter().map(|&cell| DigitSet(grid[cell].get(lane).into())));
                    if primitive::filter(condition, size, candidates).is_some() {
                        holds |= 1 << lane;
                        for (&cell, digits) in cells.iter().zip(&*candidates) {
                            grid[cell].set(lane, digits.0 as u16);
                        }
                    }
                }
                holds
            }
        }
    }
}

impl Filter {
    /// The cheapest of the three forms that a diagram can take. `None` if the candidates leave it no path.
    fn of_diagram(diagram: &Diagram, candidates: &[DigitSet], tables: &mut dyn TableStore) -> Option<Self> {
        let (paths, cells) = (Paths::new(diagram, candidates)?, candidates.len());
        let layers = paths.to_classes().filter(|layers| layers.len() <= MOST_WORDS);
        let groups = match &layers {
            Some(layers) => CELLS_PER_CLASS * layers.iter().map(|(_, classes)| classes.len()).sum::<usize>() / cells,
            None => GROUPS_FOR_ANY_PATHS + paths.edge_count() / cells / EDGES_PER_GROUP,
        };
        if paths.count() <= CASES_PER_GROUP * groups.min(MOST_GROUPS) {
            return Some(Self::Cases(Cases::new(&paths.to_cases(cells), candidates, tables)));
        }
        Some(layers.map_or(Self::Paths(paths), |layers| Self::States(States::new(&layers, tables))))
    }
}
