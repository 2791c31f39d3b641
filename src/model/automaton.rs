//! A rule that reads digits in order, and remembers what it needs of them in a state.

use std::fmt;
use std::sync::Arc;

use super::digits::DigitSet;

/// What a rule remembers of the digits that it has read. Each rule gives the numbers their meaning.
pub(crate) type State = [u32; 4];

/// Names each move from a state at a place along the line: the digits that it reads, and the state that it leads to.
pub(crate) type Moves = dyn Fn(State, usize, &mut dyn FnMut(DigitSet, State)) + Send + Sync;

/// It allows the digits that lead, by some choice of moves, from one of the `starts` to a state that it accepts.
#[derive(Clone)]
pub(crate) struct Automaton {
    /// For each place along the line, which of the primitive's cells is read there. A cell may be read again.
    pub(crate) reads: Vec<usize>,
    pub(crate) starts: Vec<State>,
    pub(crate) moves: Arc<Moves>,
    pub(crate) accepts: Arc<dyn Fn(State) -> bool + Send + Sync>,
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Automaton").field("reads", &self.reads).field("starts", &self.starts).finish_non_exhaustive()
    }
}
