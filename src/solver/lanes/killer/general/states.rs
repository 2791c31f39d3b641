//! The filter for a narrow layered automaton: a lane holds the states of a layer as bits.
//!
//! The digits of a layer fall into classes that move the states alike. One look-up for each class takes the states
//! forward from the root, and another takes them back from the sink.

use crate::model::DigitSet;
use crate::solver::lanes::killer::node::Node;
use crate::solver::lanes::killer::tables::{Relation, TableStore, Values};
use crate::solver::lanes::simd::{Lanes16, Slot};

/// A sixteenth would take another look-up on most instruction sets.
pub(super) const MOST_STATES: usize = 15;

/// Digits that move a layer's states alike, and for each state those of the next layer that they lead to.
pub(super) type Class = (DigitSet, Values);

#[derive(Clone)]
pub(super) struct States {
    /// From the root to the sink, each of which is state 0 of its layer.
    layers: Vec<Layer>,
}

#[derive(Clone)]
struct Layer {
    cell: usize,
    /// The digits of each class, and the place of its [`Relation`].
    classes: Vec<(u16, u32)>,
}

impl States {
    /// Takes the cell and the classes of each layer.
    pub(super) fn new(layers: &[(usize, Vec<Class>)], tables: &mut dyn TableStore) -> Self {
        let layer = |(cell, classes): &(usize, Vec<Class>)| {
            let classes = classes.iter().map(|(digits, moves)| (digits.0 as u16, tables.relation(moves)));
            Layer { cell: *cell, classes: classes.collect() }
        };
        Self { layers: layers.iter().map(layer).collect() }
    }

    pub(super) fn cost(&self) -> usize {
        self.layers.iter().map(|layer| layer.classes.len()).sum()
    }

    /// Gives a vector that is 0 in the lanes that have no path. `reached` has room for a vector for each layer.
    #[inline(always)]
    pub(super) fn filter<V: Lanes16>(
        &self,
        grid: &mut Node<V>,
        cells: &[Slot],
        tables: &[Relation<V>],
        reached: &mut [V],
    ) -> V {
        let reached = &mut reached[..self.layers.len()];
        let mut states = V::splat(1);
        for (layer, reached) in self.layers.iter().zip(reached.iter_mut()) {
            let candidates = grid[cells[layer.cell]];
            *reached = std::mem::replace(&mut states, V::zero());
            for &(digits, relation) in &layer.classes {
                let next = tables[relation as usize].forward.union(*reached, MOST_STATES as u32);
                states = states | unless_zero(next, candidates & V::splat(digits));
            }
        }
        for (layer, &reached) in self.layers.iter().zip(&*reached).rev() {
            let (cell, mut kept) = (cells[layer.cell], V::zero());
            let leading_on = std::mem::replace(&mut states, V::zero());
            for &(digits, relation) in &layer.classes {
                let sources = reached & tables[relation as usize].backward.union(leading_on, MOST_STATES as u32);
                let digits = grid[cell] & V::splat(digits);
                states = states | unless_zero(sources, digits);
                kept = kept | unless_zero(digits, sources);
            }
            grid[cell] = kept;
        }
        states
    }
}

#[inline(always)]
fn unless_zero<V: Lanes16>(value: V, test: V) -> V {
    value ^ value.where_zero(test)
}
