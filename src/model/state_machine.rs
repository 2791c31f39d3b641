//! A setter's own automaton, as data.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::digits::{Digit, DigitSet};

/// A nondeterministic automaton that reads digits, for [`Rule::AUTOMATON`](crate::Rule::AUTOMATON). States are numbers
/// from 0.
///
/// ```
/// use sumoku::{Cell, Constraint, Limits, Puzzle, Rule, StateMachine, Strategy};
///
/// // A 1 and then a 2, or a 3 and then a 4.
/// let machine = StateMachine::new([0], [3], [(0, 1, 1), (1, 2, 3), (0, 3, 2), (2, 4, 3)]);
/// let line = Constraint::new(Rule::AUTOMATON, [Cell::new(0, 0), Cell::new(0, 1)]).with_automaton(machine);
/// let puzzle = "................".parse::<Puzzle>()?.with_constraints(vec![line])?;
/// assert_eq!(Strategy::Auto.solver().count(&puzzle, None, &Limits::default()).solutions, 48);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateMachine {
    starts: Vec<u32>,
    accepting: Vec<u32>,
    /// In order, and one for each two states.
    edges: Vec<MachineEdge>,
}

/// All the moves from one state to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MachineEdge {
    pub(crate) from: u32,
    pub(crate) to: u32,
    /// Bit `d` stands for digit `d`, and bit 0 for a break.
    symbols: u32,
}

impl MachineEdge {
    pub(crate) fn new(from: u32, to: u32, digits: DigitSet) -> Self {
        Self { from, to, symbols: digits.0 << 1 }
    }

    pub(crate) fn digits(self) -> DigitSet {
        DigitSet(self.symbols >> 1)
    }

    fn reads(self, symbol: Digit) -> bool {
        self.symbols >> symbol & 1 != 0
    }
}

impl StateMachine {
    /// What it reads in place of a digit between two [groups](crate::Constraint::with_groups) of cells.
    pub const BREAK: Digit = 0;

    /// No grid has this digit, so it stands for all that are too high to be stored.
    const HIGHEST_SYMBOL: Digit = 31;

    /// A machine from its start states, its accepting states, and its moves: a state, a digit and the next state.
    pub fn new(
        starts: impl IntoIterator<Item = u32>,
        accepting: impl IntoIterator<Item = u32>,
        moves: impl IntoIterator<Item = (u32, Digit, u32)>,
    ) -> Self {
        let edge = |(from, symbol, to): (u32, Digit, u32)| MachineEdge {
            from,
            to,
            symbols: 1 << symbol.min(Self::HIGHEST_SYMBOL),
        };
        Self::from_edges(starts, accepting, moves.into_iter().map(edge).collect())
    }

    pub(crate) fn from_edges(
        starts: impl IntoIterator<Item = u32>,
        accepting: impl IntoIterator<Item = u32>,
        mut edges: Vec<MachineEdge>,
    ) -> Self {
        edges.sort_unstable();
        edges.dedup_by(|later, kept| {
            let is_parallel = (later.from, later.to) == (kept.from, kept.to);
            if is_parallel {
                kept.symbols |= later.symbols;
            }
            is_parallel
        });
        Self {
            starts: starts.into_iter().sorted().dedup().collect(),
            accepting: accepting.into_iter().sorted().dedup().collect(),
            edges,
        }
    }

    /// The states in which it may start, in order.
    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// The states in which it may end, in order.
    pub fn accepting(&self) -> &[u32] {
        &self.accepting
    }

    /// Each move: a state, the digit that it reads, and the next state.
    pub fn moves(&self) -> impl Iterator<Item = (u32, Digit, u32)> + Clone {
        self.edges.iter().flat_map(|&edge| {
            let symbols = (0..=Self::HIGHEST_SYMBOL).filter(move |&symbol| edge.reads(symbol));
            symbols.map(move |symbol| (edge.from, symbol, edge.to))
        })
    }

    /// One more than its highest state.
    pub(crate) fn state_count(&self) -> usize {
        let moved = self.edges.iter().map(|edge| edge.from.max(edge.to));
        let named = self.starts.iter().chain(&self.accepting).copied();
        moved.chain(named).max().map_or(0, |highest| (highest as usize).saturating_add(1))
    }

    pub(crate) fn edges(&self) -> &[MachineEdge] {
        &self.edges
    }

    pub(crate) fn edges_from(&self, state: u32) -> &[MachineEdge] {
        let first = self.edges.partition_point(|edge| edge.from < state);
        let count = self.edges[first..].partition_point(|edge| edge.from == state);
        &self.edges[first..first + count]
    }

    pub(crate) fn is_accepting(&self, state: u32) -> bool {
        self.accepting.binary_search(&state).is_ok()
    }

    /// The states that some of these lead to on reading the symbols.
    pub(crate) fn run(&self, states: &[u32], symbols: impl IntoIterator<Item = Digit>) -> BTreeSet<u32> {
        symbols.into_iter().fold(states.iter().copied().collect(), |states, symbol| {
            let edges = states.iter().flat_map(|&state| self.edges_from(state));
            edges.filter(|edge| edge.reads(symbol)).map(|edge| edge.to).collect()
        })
    }
}
