//! Keeps the easiest of the deductions that a technique offers.

use std::ops::ControlFlow;

use super::Technique;
use super::deduction::{Candidate, Deduction, Effect, Marks, Reason};
use super::position::Position;
use super::scale::Rating;
use crate::Watch;

/// Breaks when a technique need look no further.
pub(super) type Flow = ControlFlow<()>;

/// Look on.
pub(super) const GO_ON: Flow = ControlFlow::Continue(());

/// Looks for one technique, and offers what it finds.
pub(super) type Search = fn(&Position, &mut Finds) -> Flow;

/// A place on the ladder of techniques.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    /// The rating of the technique's simplest form. A find may add a surcharge.
    pub(super) rating: Rating,
    pub(super) search: Search,
}

/// What the deductions are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The one easiest deduction, with its reason.
    Explain,
    /// The same, unless it is a very long proof.
    Hint,
    /// All of the easiest deductions, and all that do not raise the rating reached so far. No reason is worded.
    Grade { reached: Rating },
}

pub(super) struct Finds<'a> {
    purpose: Purpose,
    watch: &'a Watch<'a>,
    rung: Rung,
    /// What a find must achieve, if not just anything.
    goal: Option<&'a Effect>,
    /// The cost of what is in `found`.
    best: Rating,
    found: Vec<Deduction>,
}

impl<'a> Finds<'a> {
    pub(super) fn new(purpose: Purpose, rung: Rung, watch: &'a Watch<'a>) -> Self {
        Self { purpose, watch, rung, goal: None, best: Rating::MAX, found: Vec::new() }
    }

    /// Passes over the finds that do not achieve `goal`.
    pub(super) fn towards(self, goal: &'a Effect) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Runs the rung's search.
    pub(super) fn search(mut self, position: &Position) -> Vec<Deduction> {
        let _ = (self.rung.search)(position, &mut self);
        self.found
    }

    pub(super) fn is_grading(&self) -> bool {
        matches!(self.purpose, Purpose::Grade { .. })
    }

    /// Whether a proof of any length is better than none.
    pub(super) fn is_patient(&self) -> bool {
        self.purpose == Purpose::Explain
    }

    /// Breaks once the time is up.
    pub(super) fn check_time(&self) -> Flow {
        if self.watch.is_over() { Flow::Break(()) } else { GO_ON }
    }

    /// Whether a find with this surcharge would be kept.
    pub(super) fn wants(&self, surcharge: Rating) -> bool {
        let cost = self.cost(surcharge);
        cost < self.best || (cost == self.best && self.is_grading())
    }

    pub(super) fn place(&mut self, technique: Technique, found: Candidate, reason: impl FnOnce() -> Reason) -> Flow {
        self.offer(technique, 0, Effect::Place(found), reason)
    }

    /// Offers the removal of `marks`, if there are any.
    pub(super) fn remove(
        &mut self,
        technique: Technique,
        surcharge: Rating,
        marks: Marks,
        reason: impl FnOnce() -> Reason,
    ) -> Flow {
        if marks.is_empty() { GO_ON } else { self.offer(technique, surcharge, Effect::Remove(marks), reason) }
    }

    fn offer(
        &mut self,
        technique: Technique,
        surcharge: Rating,
        effect: Effect,
        reason: impl FnOnce() -> Reason,
    ) -> Flow {
        if !self.wants(surcharge) || self.goal.is_some_and(|goal| !effect.covers(goal)) {
            return GO_ON;
        }
        if self.cost(surcharge) < self.best {
            self.best = self.cost(surcharge);
            self.found.clear();
        }
        let reason = if self.is_grading() { Reason::default() } else { reason() };
        self.found.push(Deduction { technique, rating: self.rung.rating + surcharge, rung: self.rung, effect, reason });
        if self.wants(0) { GO_ON } else { Flow::Break(()) }
    }

    fn cost(&self, surcharge: Rating) -> Rating {
        match self.purpose {
            Purpose::Explain | Purpose::Hint => self.rung.rating + surcharge,
            Purpose::Grade { reached } => reached.max(self.rung.rating + surcharge),
        }
    }
}
