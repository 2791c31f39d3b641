//! The filter for a primitive that has no vector form: a table, or a sum with weights or very many cells.

use std::sync::Arc;

use super::node::Node;
use super::partitions::Houses;
use crate::bits::bits;
use crate::filters::linear::{self, Term, mirror_offset, oriented};
use crate::filters::{primitive, table};
use crate::model::{CagedCells, CellIndex, Condition, Diagram, DigitSet, MAX_CAGED_SIZE};
use crate::solver::lanes::simd::{LaneSet, Lanes16, Slot};

#[derive(Clone)]
pub(super) struct General {
    pub(super) cells: Vec<Slot>,
    kind: Kind,
    /// Whether the other constraints imply it, so that a sweep may leave it out.
    pub(super) is_implied: bool,
    /// How many branches it has ended.
    pub(super) conflicts: u64,
}

#[derive(Clone)]
enum Kind {
    Table(Arc<Diagram>),
    /// Filtered as the other solvers do it, one lane at a time.
    Plain(Condition),
    /// The coefficient and the part of each cell.
    Linear {
        terms: Vec<(i32, usize)>,
        total: i32,
    },
}

/// For each digit, the lanes in which a cell has it.
type DigitLanes = [LaneSet; MAX_CAGED_SIZE];

#[derive(Clone, Default)]
pub(super) struct Scratch {
    terms: Vec<Term>,
    candidates: Vec<DigitSet>,
    digit_lanes: Vec<DigitLanes>,
    /// For each node of a diagram, the lanes that reach it, and those that lead on from it to the sink.
    nodes: Vec<[LaneSet; 2]>,
}

impl General {
    pub(super) fn table(cells: Vec<Slot>, diagram: &Arc<Diagram>) -> Self {
        Self { cells, kind: Kind::Table(Arc::clone(diagram)), is_implied: false, conflicts: 0 }
    }

    pub(super) fn plain(cells: Vec<Slot>, condition: &Condition) -> Self {
        Self { cells, kind: Kind::Plain(condition.clone()), is_implied: false, conflicts: 0 }
    }

    /// At most about how many steps it takes to filter this many lanes.
    pub(super) fn cost(&self, lanes: usize) -> usize {
        match &self.kind {
            Kind::Table(diagram) => diagram.edge_count(),
            Kind::Plain(_) => lanes * (self.cells.len() + table::MOST_FILLINGS),
            Kind::Linear { .. } => lanes * self.cells.len(),
        }
    }

    pub(super) fn linear(cells: &[CellIndex], coefficients: &[i32], total: i32, houses: &Houses) -> Self {
        let (mut slots, mut terms) = (Vec::new(), Vec::new());
        for (first, &coefficient) in coefficients.iter().enumerate() {
            if coefficients[..first].contains(&coefficient) {
                continue;
            }
            let alike = cells.iter().zip(coefficients).filter(|&(_, &other)| other == coefficient);
            let mut alike: CagedCells = alike.map(|(&cell, _)| cell).collect();
            while let Some(part) = houses.take_distinct(&mut alike) {
                let number = terms.last().map_or(0, |&(_, last)| last + 1);
                slots.extend(part);
                terms.resize(slots.len(), (coefficient, number));
            }
        }
        Self { cells: slots, kind: Kind::Linear { terms, total }, is_implied: false, conflicts: 0 }
    }

    /// Gives those of the lanes where it can hold.
    #[inline(always)]
    pub(super) fn filter<V: Lanes16>(
        &self,
        grid: &mut Node<V>,
        size: usize,
        lanes: LaneSet,
        scratch: &mut Scratch,
    ) -> LaneSet {
        match &self.kind {
            Kind::Table(diagram) => {
                scratch.digit_lanes.resize(self.cells.len(), DigitLanes::default());
                for (&cell, digit_lanes) in self.cells.iter().zip(&mut scratch.digit_lanes) {
                    for (digit, having) in digit_lanes[..size].iter_mut().enumerate() {
                        *having = (grid[cell] & V::splat(1 << digit)).nonzero();
                    }
                }
                let holds = follow_paths(diagram, lanes, scratch);
                for (&cell, digit_lanes) in self.cells.iter().zip(&scratch.digit_lanes) {
                    let mut kept = V::zero();
                    for (digit, &having) in digit_lanes[..size].iter().enumerate() {
                        kept = kept | V::zero().fill_lanes(having, 1 << digit);
                    }
                    grid[cell] = kept;
                }
                holds
            }
            Kind::Plain(condition) => {
                let mut holds = 0;
                for lane in bits(lanes) {
                    scratch.candidates.clear();
                    scratch.candidates.extend(self.cells.iter().map(|&cell| DigitSet(grid[cell].get(lane).into())));
                    if primitive::filter(condition, size, &mut scratch.candidates).is_some() {
                        holds |= 1 << lane;
                        for (&cell, digits) in self.cells.iter().zip(&scratch.candidates) {
                            grid[cell].set(lane, digits.0 as u16);
                        }
                    }
                }
                holds
            }
            Kind::Linear { terms, total } => {
                let mut holds = 0;
                for lane in bits(lanes) {
                    scratch.terms.clear();
                    for (&cell, &(weight, part)) in self.cells.iter().zip(terms) {
                        scratch.terms.push(Term { digits: DigitSet(grid[cell].get(lane).into()), weight, part });
                    }
                    holds |= LaneSet::from(bound(&mut scratch.terms, terms, *total, size).is_some()) << lane;
                    for (&cell, term) in self.cells.iter().zip(&scratch.terms) {
                        grid[cell].set(lane, term.digits.0 as u16);
                    }
                }
                holds
            }
        }
    }
}

/// Holds the cells of one lane to their bounds, with the subtracted ones mirrored meanwhile.
fn bound(terms: &mut [Term], coefficients: &[(i32, usize)], mut total: i32, size: usize) -> Option<()> {
    for (term, &(coefficient, _)) in terms.iter_mut().zip(coefficients) {
        term.digits = Some(oriented(size, coefficient, term.digits)).filter(|digits| !digits.is_empty())?;
        term.weight = coefficient.abs();
        total += mirror_offset(size, coefficient);
    }
    linear::filter(terms, total)?;
    for (term, &(coefficient, _)) in terms.iter_mut().zip(coefficients) {
        term.digits = oriented(size, coefficient, term.digits);
    }
    Some(())
}

/// Keeps the digits on some path from the root to the sink, with a bit for each lane. Gives the lanes that have a path.
fn follow_paths(diagram: &Diagram, lanes: LaneSet, Scratch { digit_lanes, nodes, .. }: &mut Scratch) -> LaneSet {
    const REACHED: usize = 0;
    const LEADS_ON: usize = 1;
    nodes.clear();
    nodes.resize(diagram.root as usize + 1, [0; 2]);
    nodes[diagram.root as usize][REACHED] = lanes;
    nodes[Diagram::SINK as usize][LEADS_ON] = lanes;
    for layer in &diagram.layers {
        let having = &digit_lanes[layer.cell];
        for edge in &layer.edges {
            if nodes[edge.from as usize][REACHED] == 0 {
                continue;
            }
            let allowed = bits(edge.digits.0).fold(0, |allowed, digit| allowed | having[digit % MAX_CAGED_SIZE]);
            nodes[edge.to as usize][REACHED] |= nodes[edge.from as usize][REACHED] & allowed;
        }
    }
    for layer in diagram.layers.iter().rev() {
        let (having, mut kept) = (&mut digit_lanes[layer.cell], DigitLanes::default());
        for edge in &layer.edges {
            let on_a_path = nodes[edge.from as usize][REACHED] & nodes[edge.to as usize][LEADS_ON];
            if on_a_path == 0 {
                continue;
            }
            for digit in bits(edge.digits.0).map(|digit| digit % MAX_CAGED_SIZE) {
                kept[digit] |= on_a_path & having[digit];
                nodes[edge.from as usize][LEADS_ON] |= on_a_path & having[digit];
            }
        }
        *having = kept;
    }
    nodes[diagram.root as usize][LEADS_ON]
}
