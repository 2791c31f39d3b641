//! The candidates of every cell, and the constraints that have not seen their latest changes.

use super::model::{Model, PropagatorIndex, SLOTS, SlotSet};
use crate::model::{CellIndex, DigitSet, HouseIndex};
use crate::solver::outcome::End;

/// Where the candidates turned out to allow no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conflict {
    Cell(CellIndex),
    House(HouseIndex),
    Propagator(PropagatorIndex),
    /// No one cell, house or propagator is to blame.
    Grid,
}

/// Why propagation did not reach a fixpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    Conflict(Conflict),
    /// The time is up, or the work was cancelled.
    Interrupted,
}

impl From<Conflict> for Failure {
    fn from(conflict: Conflict) -> Self {
        Self::Conflict(conflict)
    }
}

impl Failure {
    /// How a search ends that fails like this at its root.
    pub(super) fn end(self) -> End {
        match self {
            Self::Conflict(_) => End::Exhausted,
            Self::Interrupted => End::Interrupted,
        }
    }
}

/// Whether a cell with these candidates is still to be decided.
#[inline]
pub(super) fn is_open(candidates: DigitSet) -> bool {
    candidates.0 & candidates.0.wrapping_sub(1) != 0
}

/// A node of the search, and what is still to be propagated in it.
#[derive(Clone, Default)]
pub(super) struct SearchState {
    candidates: Vec<DigitSet>,
    /// Decided cells whose digit is still to be eliminated from their peers.
    pub(super) decided: Vec<CellIndex>,
    pub(super) changed_houses: u128,
    pub(super) changed_slots: SlotSet,
    /// Houses that changed since they were last matched.
    pub(super) unmatched_houses: u128,
    /// How often each cell was given a digit.
    pub(super) effort: Vec<u64>,
    /// How many times propagators have run.
    pub(super) runs: u64,
}

impl SearchState {
    /// Starts from a puzzle's candidates, with everything still to be propagated.
    pub(super) fn reset(&mut self, model: &Model, candidates: &[DigitSet]) -> Result<(), Conflict> {
        self.restore(candidates);
        self.decided.extend((0..candidates.len()).filter(|&cell| !is_open(candidates[cell])));
        self.schedule_all(model);
        if candidates.contains(&DigitSet::EMPTY) { Err(Conflict::Grid) } else { Ok(()) }
    }

    /// Goes back to a fixpoint.
    pub(super) fn restore(&mut self, candidates: &[DigitSet]) {
        self.candidates.clear();
        self.candidates.extend_from_slice(candidates);
        self.decided.clear();
        (self.changed_houses, self.unmatched_houses, self.changed_slots) = (0, 0, SlotSet::EMPTY);
    }

    /// Schedules every constraint.
    pub(super) fn schedule_all(&mut self, model: &Model) {
        self.changed_houses = u128::MAX >> (128 - model.layout.houses.len());
        self.changed_slots = (0..model.propagators.len().min(SLOTS)).collect();
    }

    #[inline]
    pub(super) fn candidates(&self) -> &[DigitSet] {
        &self.candidates
    }

    pub(super) fn open_count(&self) -> usize {
        self.candidates.iter().filter(|&&candidates| is_open(candidates)).count()
    }

    /// Removes all but these digits from a cell.
    #[inline]
    pub(super) fn keep(&mut self, model: &Model, cell: CellIndex, digits: DigitSet) -> Result<(), Conflict> {
        let before = self.candidates[cell];
        if before.is_subset_of(digits) { Ok(()) } else { self.narrow(model, cell, before & digits) }
    }

    /// Removes these digits from a cell.
    #[inline]
    pub(super) fn eliminate(&mut self, model: &Model, cell: CellIndex, digits: DigitSet) -> Result<(), Conflict> {
        self.keep(model, cell, DigitSet(!digits.0))
    }

    #[inline]
    fn narrow(&mut self, model: &Model, cell: CellIndex, left: DigitSet) -> Result<(), Conflict> {
        if !is_open(left) {
            if left.is_empty() {
                return Err(Conflict::Cell(cell));
            }
            self.decided.push(cell);
            self.effort[cell] += 1;
        }
        self.candidates[cell] = left;
        let watchers = &model.watchers[cell];
        self.changed_houses |= watchers.houses;
        self.changed_slots |= watchers.slots;
        Ok(())
    }

    /// Every cell lies in a house, so any change marks one.
    pub(super) fn has_changes(&self) -> bool {
        self.changed_houses != 0
    }

    /// Eliminates the digit of each newly decided cell from its peers.
    pub(super) fn eliminate_from_peers(&mut self, model: &Model) -> Result<(), Conflict> {
        while let Some(cell) = self.decided.pop() {
            let digit = self.candidates[cell];
            for &peer in &model.peer_lists[cell] {
                self.eliminate(model, peer, digit)?;
            }
        }
        Ok(())
    }
}
