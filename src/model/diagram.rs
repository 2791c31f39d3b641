//! A table of allowed fillings, stored as a layered automaton: a decision diagram.
//!
//! Each path from the root to the sink takes one edge of each layer, and allows any digit of each edge. Fillings that
//! can go on in the same ways share a node, so a long line costs its states, not the product of its candidates.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::automaton::{Automaton, State};
use super::digits::DigitSet;
use super::sum_table::MAX_CAGED_SIZE;

/// Why an automaton has no diagram.
pub(crate) enum NoDiagram {
    Unsatisfiable,
    TooLarge,
}

const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) digits: DigitSet,
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    /// Which of the primitive's cells it reads. Other layers may read the same.
    pub(crate) cell: usize,
    /// Those that leave one node stand together.
    pub(crate) edges: Vec<Edge>,
}

/// Nodes count from the sink up to the root, and every one lies on a path between them.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    pub(crate) layers: Vec<Layer>,
    pub(crate) root: u32,
}

impl Diagram {
    pub(crate) const SINK: u32 = 0;

    /// The fillings out of each cell's `candidates` that the automaton allows. Each state that it expands is taken from
    /// the `budget`, and one with more moves than there are digits counts as several.
    pub(crate) fn new(automaton: &Automaton, candidates: &[DigitSet], budget: &mut usize) -> Result<Self, NoDiagram> {
        let mut states = automaton.starts.clone();
        let mut unrolled = Vec::with_capacity(automaton.reads.len());
        let mut numbers = FxHashMap::default();
        for (place, &cell) in automaton.reads.iter().enumerate() {
            *budget = budget.checked_sub(states.len()).ok_or(NoDiagram::TooLarge)?;
            let count = states.len();
            let edges = advance(automaton, place, candidates[cell], &mut states, &mut numbers);
            *budget = budget.saturating_sub((edges.len() / MAX_CAGED_SIZE).saturating_sub(count));
            unrolled.push((count, Layer { cell, edges }));
        }
        let accepted = |&end: &State| if (automaton.accepts)(end) { Self::SINK } else { NOWHERE };
        let mut nodes: Vec<u32> = states.iter().map(accepted).collect();
        let mut diagram = Self { layers: Vec::with_capacity(unrolled.len()), root: Self::SINK };
        let mut exits = Exits::default();
        for (count, layer) in unrolled.into_iter().rev() {
            exits.gather(&diagram, &layer.edges, &nodes);
            nodes.clear();
            nodes.resize(count, NOWHERE);
            diagram.add_layer(layer, &exits, &mut nodes);
        }
        diagram.layers.reverse();
        if nodes.first().is_none_or(|&root| root == NOWHERE) { Err(NoDiagram::Unsatisfiable) } else { Ok(diagram) }
    }

    /// The same without a budget, for candidates that leave few fillings. `None` if none is allowed.
    pub(crate) fn within(automaton: &Automaton, candidates: &[DigitSet]) -> Option<Self> {
        let mut budget = usize::MAX;
        Self::new(automaton, candidates, &mut budget).ok()
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.edges.len()).sum()
    }

    /// Whether no two edges that leave a node share a digit, so that a filling has one path at most.
    pub(crate) fn is_deterministic(&self) -> bool {
        let mut nodes = self.layers.iter().flat_map(|layer| layer.edges.chunk_by(|a, b| a.from == b.from));
        nodes.all(|leaving| {
            let digits = leaving.iter().fold(DigitSet::EMPTY, |digits, edge| digits | edge.digits);
            digits.len() == leaving.iter().map(|edge| edge.digits.len()).sum::<usize>()
        })
    }

    /// Adds a layer with these exits in place of its edges, and notes the node of each state. Twins get the same.
    fn add_layer(&mut self, mut layer: Layer, Exits { exits, spans, .. }: &Exits, nodes: &mut [u32]) {
        layer.edges.clear();
        let mut known = FxHashMap::with_capacity_and_hasher(spans.len(), Default::default());
        for (state, span) in spans {
            let exits = &exits[span.clone()];
            nodes[*state as usize] = *known.entry(exits).or_insert_with(|| {
                self.root += 1;
                layer.edges.extend(exits.iter().map(|&(to, digits)| Edge { from: self.root, to, digits }));
                self.root
            });
        }
        self.layers.push(layer);
    }

    fn first_of_latest_layer(&self) -> usize {
        self.layers.last().and_then(|layer| layer.edges.first()).map_or(Self::SINK, |edge| edge.from) as usize
    }
}

/// Where the states of one layer lead. Its lists are reused for the next.
#[derive(Default)]
struct Exits {
    /// A node, and all the digits that lead to it from one state.
    exits: Vec<(u32, DigitSet)>,
    /// Each state that is no dead end, and where its exits are.
    spans: Vec<(u32, Range<usize>)>,
    /// For each node of the latest layer, from the last, where the latest exit to it is.
    exit_to: Vec<usize>,
}

impl Exits {
    /// `next_nodes` has the node, in the diagram's latest layer, of each state that the edges lead to.
    fn gather(&mut self, diagram: &Diagram, edges: &[Edge], next_nodes: &[u32]) {
        let Self { exits, spans, exit_to } = self;
        exits.clear();
        spans.clear();
        exit_to.clear();
        exit_to.resize(diagram.root as usize + 1 - diagram.first_of_latest_layer(), usize::MAX);
        for leaving in edges.chunk_by(|a, b| a.from == b.from) {
            let first = exits.len();
            for edge in leaving.iter().filter(|edge| next_nodes[edge.to as usize] != NOWHERE) {
                let to = next_nodes[edge.to as usize];
                let exit = &mut exit_to[(diagram.root - to) as usize];
                if (first..exits.len()).contains(exit) {
                    exits[*exit].1 |= edge.digits;
                } else {
                    *exit = exits.len();
                    exits.push((to, edge.digits));
                }
            }
            exits[first..].sort_unstable_by_key(|&(to, digits)| (digits.lowest(), to));
            if exits.len() > first {
                spans.push((leaving[0].from, first..exits.len()));
            }
        }
    }
}

/// It is hashed number by number. A rule has just written those, and a wider load would have to wait for them.
#[derive(PartialEq, Eq)]
struct StateKey(State);

impl Hash for StateKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&number| hasher.write_u32(number));
    }
}

/// Replaces the states with those after one of the `candidates`, and gives the edges from the old to the new.
/// `numbers` is scratch space.
fn advance(
    automaton: &Automaton,
    place: usize,
    candidates: DigitSet,
    states: &mut Vec<State>,
    numbers: &mut FxHashMap<StateKey, u32>,
) -> Vec<Edge> {
    let old = std::mem::replace(states, Vec::with_capacity(2 * states.len()));
    numbers.clear();
    let mut edges = Vec::with_capacity(old.len() * candidates.len());
    for (number, state) in (0..).zip(old) {
        // All the starts are the root.
        let from = if place == 0 { 0 } else { number };
        (automaton.moves)(state, place, &mut |digits, next| {
            if !digits.intersects(candidates) {
                return;
            }
            let to = match numbers.entry(StateKey(next)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    states.push(next);
                    *new.insert(states.len() as u32 - 1)
                }
            };
            edges.push(Edge { from, to, digits: digits & candidates });
        });
    }
    edges
}
