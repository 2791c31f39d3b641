//! A table of allowed fillings, stored as a layered decision diagram.
//!
//! Each path from the root to the sink takes one edge for each cell, and allows any digit of each edge. Fillings that
//! can go on in the same ways share a node, so a long line costs its states, not the product of its candidates.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::digits::{Digit, DigitSet};
use super::sum_table::MAX_CAGED_SIZE;

/// What a rule remembers of the digits that it has read. Each rule gives the numbers their meaning.
pub(crate) type State = [u32; 4];

/// Reads the digit at a place among the cells. `None` rules the digit out.
pub(crate) type Transition = dyn Fn(State, usize, Digit) -> Option<State> + Send + Sync;

/// A rule that reads its cells' digits in order. It allows those that lead from `start` to a state that it accepts.
#[derive(Clone)]
pub(crate) struct Automaton {
    pub(crate) start: State,
    pub(crate) read: Arc<Transition>,
    pub(crate) accepts: Arc<dyn Fn(State) -> bool + Send + Sync>,
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Automaton").field("start", &self.start).finish_non_exhaustive()
    }
}

/// Why an automaton has no diagram.
pub(super) enum NoDiagram {
    Unsatisfiable,
    TooLarge,
}

/// Filtering a diagram of this many states takes about a millisecond.
const MOST_STATES: usize = 1 << 15;

/// Where each digit leads.
type Successors = [u32; MAX_CAGED_SIZE];

const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) digits: DigitSet,
}

/// Nodes count from the sink up to the root, and every one lies on a path between them.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    /// The edges of each cell. Those that leave one node stand together, and share no digit.
    pub(crate) layers: Vec<Vec<Edge>>,
    pub(crate) root: u32,
}

impl Diagram {
    pub(crate) const SINK: u32 = 0;

    /// The fillings of `cells` cells that the automaton allows. Each state that it expands is taken from the `budget`.
    pub(super) fn new(automaton: &Automaton, cells: usize, size: usize, budget: &mut usize) -> Result<Self, NoDiagram> {
        let Automaton { start, read, accepts } = automaton;
        let (mut states, mut expanded) = (vec![*start], 0);
        let mut unrolled: Vec<Vec<Successors>> = Vec::with_capacity(cells);
        for place in 0..cells {
            expanded += states.len();
            if expanded > MOST_STATES || states.len() > *budget {
                return Err(NoDiagram::TooLarge);
            }
            *budget -= states.len();
            unrolled.push(advance(&mut states, place, size, &**read));
        }
        let mut nodes: Vec<u32> = states.iter().map(|&end| if accepts(end) { Self::SINK } else { NOWHERE }).collect();
        let mut diagram = Self { layers: Vec::new(), root: Self::SINK };
        for layer in unrolled.iter().rev() {
            nodes = diagram.add_layer(layer, &nodes);
        }
        diagram.layers.reverse();
        if nodes[0] == NOWHERE { Err(NoDiagram::Unsatisfiable) } else { Ok(diagram) }
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    /// Gives the node of each state, given those of the states that follow. Dead ends get none, and twins the same.
    fn add_layer(&mut self, states: &[Successors], next_nodes: &[u32]) -> Vec<u32> {
        let mut edges: Vec<Edge> = Vec::new();
        let mut known = FxHashMap::from_iter([([NOWHERE; MAX_CAGED_SIZE], NOWHERE)]);
        let node_of = |successors: &Successors| {
            let targets = successors.map(|state| next_nodes.get(state as usize).copied().unwrap_or(NOWHERE));
            *known.entry(targets).or_insert_with(|| {
                self.root += 1;
                let first = edges.len();
                for (digit, to) in (1..).zip(targets).filter(|&(_, to)| to != NOWHERE) {
                    match edges[first..].iter_mut().find(|edge| edge.to == to) {
                        Some(edge) => edge.digits |= DigitSet::of(digit),
                        None => edges.push(Edge { from: self.root, to, digits: DigitSet::of(digit) }),
                    }
                }
                self.root
            })
        };
        let nodes = states.iter().map(node_of).collect();
        self.layers.push(edges);
        nodes
    }
}

/// Replaces the states with those after one more digit, and gives the successors of each old one.
fn advance(states: &mut Vec<State>, place: usize, size: usize, read: &Transition) -> Vec<Successors> {
    let old = std::mem::take(states);
    let mut numbers: FxHashMap<State, u32> = FxHashMap::default();
    let successors = |state: State| {
        let mut successors = [NOWHERE; MAX_CAGED_SIZE];
        for (digit, successor) in (1..).zip(&mut successors[..size]) {
            if let Some(next) = read(state, place, digit) {
                *successor = *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() as u32 - 1
                });
            }
        }
        successors
    };
    old.into_iter().map(successors).collect()
}
