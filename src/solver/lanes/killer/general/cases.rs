//! The exact filter for a list of cases, each of which has a set of digits for every cell.
//!
//! A lane holds a group of cases as bits. Look-ups give those in which each cell has a candidate, and from them the
//! digits that may stay.

use crate::model::DigitSet;
use crate::solver::lanes::killer::node::Node;
use crate::solver::lanes::killer::tables::{Relation, TableStore, Values};
use crate::solver::lanes::simd::{Lanes16, Slot};

/// A sixteenth would take another look-up on most instruction sets.
pub(super) const CASES_PER_GROUP: usize = 15;

#[derive(Clone)]
pub(super) struct Cases {
    /// For each group and each cell, the place of the [`Relation`] from cases to digits.
    relations: Vec<u32>,
}

impl Cases {
    /// Leaves out the cases that the cells' `candidates` rule out.
    pub(super) fn new(cases: &[DigitSet], candidates: &[DigitSet], tables: &mut dyn TableStore) -> Self {
        let is_possible = |case: &&[DigitSet]| case.iter().zip(candidates).all(|(a, &b)| a.intersects(b));
        let cases: Vec<&[DigitSet]> = cases.chunks_exact(candidates.len()).filter(is_possible).collect();
        let mut relations = Vec::new();
        for group in cases.chunks(CASES_PER_GROUP) {
            for cell in 0..candidates.len() {
                let mut digits = Values::default();
                digits.iter_mut().zip(group).for_each(|(digits, case)| *digits = case[cell].0 as u16);
                relations.push(tables.relation(&digits));
            }
        }
        Self { relations }
    }

    pub(super) fn cost(&self) -> usize {
        self.relations.len()
    }

    /// Gives a vector that is 0 in the lanes where no case stays.
    #[inline(always)]
    pub(super) fn filter<V: Lanes16, const DIGITS: u32>(
        &self,
        grid: &mut Node<V>,
        cells: &[Slot],
        tables: &[Relation<V>],
        used: &mut [V],
    ) -> V {
        let used = &mut used[..cells.len()];
        for used in used.iter_mut() {
            *used = V::zero();
        }
        for group in self.relations.chunks_exact(cells.len()) {
            let mut live = V::splat(!0);
            for (&cell, &relation) in cells.iter().zip(group) {
                live = live & tables[relation as usize].backward.union(grid[cell], DIGITS);
            }
            for (used, &relation) in used.iter_mut().zip(group) {
                *used = *used | tables[relation as usize].forward.union(live, CASES_PER_GROUP as u32);
            }
        }
        for (&cell, &used) in cells.iter().zip(&*used) {
            grid[cell] = grid[cell] & used;
        }
        used[0]
    }
}
