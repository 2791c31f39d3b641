//! The exact filter for any relation on two cells.

use super::node::Node;
use super::tables::Relation;
use crate::solver::lanes::simd::{Lanes16, Slot};

#[derive(Clone)]
pub(super) struct Pair {
    pub(super) cells: [Slot; 2],
    /// The place of its [`Relation`].
    pub(super) table: u32,
    /// How many branches it has ended.
    pub(super) conflicts: u64,
}

impl Pair {
    /// Gives a vector that is 0 in the lanes where the relation cannot hold.
    #[inline(always)]
    pub(super) fn filter<V: Lanes16, const DIGITS: u32>(&self, grid: &mut Node<V>, tables: &[Relation<V>]) -> V {
        let ([first, second], relation) = (self.cells, &tables[self.table as usize]);
        let (a, b) = (grid[first], grid[second]);
        grid[first] = a & relation.backward.union(b, DIGITS);
        grid[second] = b & relation.forward.union(a, DIGITS);
        grid[second]
    }
}
