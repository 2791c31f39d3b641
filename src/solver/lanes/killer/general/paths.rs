//! The filter for a layered automaton of any width. It follows the paths of all lanes at once, with a bit for each lane.
//!
//! A pass from the root finds the edges that each lane can reach. A pass back over just those keeps the ones that lead
//! on to the sink. So a large automaton costs only what the lanes' candidates leave of it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::states::{Class, MOST_STATES};
use crate::bits::bits;
use crate::model::{Diagram, DigitSet, MAX_CAGED_SIZE};
use crate::solver::lanes::killer::node::Node;
use crate::solver::lanes::killer::tables::Values;
use crate::solver::lanes::simd::{LaneSet, Lanes16, Slot};

/// For each digit, the lanes in which a cell has it.
type DigitLanes = [LaneSet; MAX_CAGED_SIZE];

/// What some candidates leave of a [`Diagram`]. Node 0 is the sink, and the last is the root.
#[derive(Clone)]
pub(super) struct Paths {
    /// From the sink to the root.
    layers: Vec<Layer>,
    /// Where the edges that leave each node begin, and where those of the last end.
    first_edges: Vec<u32>,
    edges: Vec<Edge>,
}

#[derive(Clone)]
struct Layer {
    cell: usize,
    /// The nodes that its edges leave.
    nodes: Range<usize>,
    /// The different sets of digits that its edges read.
    labels: Vec<DigitSet>,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    to: u32,
    label: u32,
}

/// An edge, and the lanes that reach it and have one of its digits.
#[derive(Clone, Copy, Default)]
struct Step {
    from: u32,
    edge: Edge,
    lanes: LaneSet,
}

#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// For each cell.
    digits: Vec<DigitLanes>,
    kept: Vec<DigitLanes>,
    labels: Vec<LaneSet>,
    /// The lanes that reach each node, and later those that lead on from it.
    nodes: Vec<LaneSet>,
    steps: Vec<Step>,
    /// Where the steps of each layer begin.
    first_steps: Vec<usize>,
}

impl Paths {
    /// `None` if the cells' `candidates` leave no path.
    pub(super) fn new(diagram: &Diagram, candidates: &[DigitSet]) -> Option<Self> {
        let mut paths = Self { layers: Vec::new(), first_edges: vec![0, 0], edges: Vec::new() };
        let mut numbers: Vec<Option<u32>> = vec![None; diagram.root as usize + 1];
        numbers[Diagram::SINK as usize] = Some(0);
        let mut known: FxHashMap<DigitSet, u32> = FxHashMap::default();
        for layer in diagram.layers.iter().rev() {
            let (first_node, mut labels) = (paths.node_count(), Vec::new());
            known.clear();
            for leaving in layer.edges.chunk_by(|a, b| a.from == b.from) {
                let first_edge = paths.edges.len();
                for edge in leaving {
                    let digits = edge.digits & candidates[layer.cell];
                    let Some(to) = numbers[edge.to as usize].filter(|_| !digits.is_empty()) else { continue };
                    let label = *known.entry(digits).or_insert_with(|| {
                        labels.push(digits);
                        labels.len() as u32 - 1
                    });
                    paths.edges.push(Edge { to, label });
                }
                if paths.edges.len() > first_edge {
                    numbers[leaving[0].from as usize] = Some(paths.node_count() as u32);
                    paths.first_edges.push(paths.edges.len() as u32);
                }
            }
            paths.layers.push(Layer { cell: layer.cell, nodes: first_node..paths.node_count(), labels });
        }
        numbers[diagram.root as usize].map(|_| paths)
    }

    fn node_count(&self) -> usize {
        self.first_edges.len() - 1
    }

    fn leaving(&self, node: usize) -> &[Edge] {
        &self.edges[self.first_edges[node] as usize..self.first_edges[node + 1] as usize]
    }

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// How many paths there are, or [`usize::MAX`].
    pub(super) fn count(&self) -> usize {
        let mut counts = vec![1; self.node_count()];
        for node in 1..self.node_count() {
            counts[node] =
                self.leaving(node).iter().map(|edge| counts[edge.to as usize]).fold(0, usize::saturating_add);
        }
        counts[self.node_count() - 1]
    }

    /// Each path as a case on this many cells.
    pub(super) fn to_cases(&self, cells: usize) -> Vec<DigitSet> {
        let (mut ends, mut cases) = (vec![self.node_count() - 1], vec![DigitSet::all(MAX_CAGED_SIZE); cells]);
        for layer in self.layers.iter().rev() {
            let (old_ends, old_cases) = (std::mem::take(&mut ends), std::mem::take(&mut cases));
            for (node, case) in old_ends.into_iter().zip(old_cases.chunks_exact(cells)) {
                for edge in self.leaving(node) {
                    let first = cases.len();
                    cases.extend_from_slice(case);
                    cases[first + layer.cell] &= layer.labels[edge.label as usize];
                    ends.push(edge.to as usize);
                }
            }
        }
        cases
    }

    /// The cell and the classes of each layer from the root, if none has too many nodes to be states in a lane.
    pub(super) fn to_classes(&self) -> Option<Vec<(usize, Vec<Class>)>> {
        if self.layers.iter().any(|layer| layer.nodes.len() > MOST_STATES) {
            return None;
        }
        let (mut layers, mut first_target) = (Vec::new(), 0);
        for layer in &self.layers {
            let mut classes: Vec<Class> = alike(&layer.labels).map(|digits| (digits, Values::default())).collect();
            // The lowest digit of a class stands for it.
            let (mut class_of, mut lowest) = ([0; MAX_CAGED_SIZE], 0);
            for (class, (digits, _)) in classes.iter().enumerate() {
                class_of[digits.0.trailing_zeros() as usize] = class;
                lowest |= 1 << digits.0.trailing_zeros();
            }
            for (state, node) in layer.nodes.clone().enumerate() {
                for edge in self.leaving(node) {
                    let target = 1 << (edge.to as usize - first_target);
                    let digits = layer.labels[edge.label as usize].0 & lowest;
                    bits(digits).for_each(|digit| classes[class_of[digit]].1[state] |= target);
                }
            }
            layers.push((layer.cell, classes));
            first_target = layer.nodes.start;
        }
        layers.reverse();
        Some(layers)
    }

    /// Keeps the digits that lie on some path, and gives those of the `lanes` that have one.
    #[inline(always)]
    pub(super) fn filter<V: Lanes16, const DIGITS: u32>(
        &self,
        grid: &mut Node<V>,
        cells: &[Slot],
        lanes: LaneSet,
        scratch: &mut Scratch,
    ) -> LaneSet {
        scratch.digits.resize(cells.len(), DigitLanes::default());
        for (&cell, digits) in cells.iter().zip(&mut scratch.digits) {
            for (digit, having) in digits[..DIGITS as usize].iter_mut().enumerate() {
                *having = (grid[cell] & V::splat(1 << digit)).nonzero();
            }
        }
        let steps = self.step_forward(lanes, scratch);
        let holds = self.step_back(steps, scratch);
        for ((&cell, digits), kept) in cells.iter().zip(&scratch.digits).zip(&scratch.kept) {
            let mut lost = V::zero();
            for digit in 0..DIGITS as usize {
                lost = lost | V::zero().fill_lanes(digits[digit] & !kept[digit], 1 << digit);
            }
            grid[cell] = grid[cell].without(lost);
        }
        holds
    }

    /// Lists the steps that the lanes can take from the root, and gives their number.
    fn step_forward(&self, lanes: LaneSet, scratch: &mut Scratch) -> usize {
        let Scratch { digits, labels, nodes, steps, first_steps, .. } = scratch;
        nodes.clear();
        nodes.resize(self.node_count(), 0);
        nodes[self.node_count() - 1] = lanes;
        steps.resize(steps.len().max(self.edges.len()), Step::default());
        first_steps.clear();
        let (nodes, steps, mut count) = (&mut nodes[..], &mut steps[..], 0);
        for layer in self.layers.iter().rev() {
            let having = &digits[layer.cell];
            let any = |label: &DigitSet| bits(label.0).fold(0, |lanes, digit| lanes | having[digit % MAX_CAGED_SIZE]);
            labels.clear();
            labels.extend(layer.labels.iter().map(any));
            first_steps.push(count);
            for from in layer.nodes.clone() {
                let reached = nodes[from];
                if reached == 0 {
                    continue;
                }
                for &edge in self.leaving(from) {
                    let lanes = reached & labels[edge.label as usize];
                    nodes[edge.to as usize] |= lanes;
                    // The next step overwrites one that no lane takes, which spares a branch.
                    steps[count] = Step { from: from as u32, edge, lanes };
                    count += usize::from(lanes != 0);
                }
            }
        }
        count
    }

    /// Keeps the digits of the steps that lead on to the sink, and gives the lanes that get there.
    fn step_back(&self, mut count: usize, scratch: &mut Scratch) -> LaneSet {
        let Scratch { digits, kept, labels, nodes, steps, first_steps } = scratch;
        kept.clone_from(digits);
        let nodes = &mut nodes[..];
        nodes[1..].fill(0);
        for (layer, &first) in self.layers.iter().zip(first_steps.iter().rev()) {
            labels.clear();
            labels.resize(layer.labels.len(), 0);
            let labels = &mut labels[..];
            for &Step { from, edge, lanes } in &steps[first..count] {
                let lanes = lanes & nodes[edge.to as usize];
                nodes[from as usize] |= lanes;
                labels[edge.label as usize] |= lanes;
            }
            count = first;
            let mut used = DigitLanes::default();
            for (label, &lanes) in layer.labels.iter().zip(&*labels) {
                bits(label.0).for_each(|digit| used[digit % MAX_CAGED_SIZE] |= lanes);
            }
            kept[layer.cell].iter_mut().zip(used).for_each(|(kept, used)| *kept &= used);
        }
        nodes[0]
    }
}

/// Splits the digits of the labels into the sets that no label tells apart.
fn alike(labels: &[DigitSet]) -> impl Iterator<Item = DigitSet> {
    let mut left = DigitSet::union(labels);
    std::iter::from_fn(move || {
        let digit = left.iter().next()?;
        let class =
            labels.iter().fold(left, |class, &label| if label.contains(digit) { class & label } else { class - label });
        left -= class;
        Some(class)
    })
}
