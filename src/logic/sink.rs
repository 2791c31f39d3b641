//! Keeps the easiest of the deductions that a technique offers.

use std::ops::ControlFlow;

use super::changes::Changes;
use super::deduction::{Deduction, KeptReason, Reason};
use super::effect::{Candidate, Effect, Marks};
use super::scale::Rating;
use super::technique::Technique;

/// Breaks when a technique need look no further.
pub type Flow = ControlFlow<()>;

pub const CONTINUE: Flow = ControlFlow::Continue(());

/// A grading seldom finds more deductions at once.
const USUAL_BATCH: usize = 16;

/// What the deductions are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The one easiest deduction, with its reason.
    Explain,
    /// The same, unless it is a very long proof.
    Hint,
    /// All of the easiest deductions, and all that do not raise the rating reached so far. No reason is worded.
    Grade { reached: Rating },
}

pub struct DeductionSink<'a> {
    purpose: Purpose,
    /// The rating of the technique's simplest form.
    base: Rating,
    /// What a deduction must achieve, if not just anything.
    goal: Option<&'a Effect>,
    /// Where anything has changed since the technique last found nothing.
    changes: Changes,
    /// The cost of what is in `found`.
    best: Rating,
    found: Vec<Deduction>,
}

impl<'a> DeductionSink<'a> {
    pub fn new(purpose: Purpose, base: Rating, goal: Option<&'a Effect>, changes: Changes) -> Self {
        Self { purpose, base, goal, changes, best: Rating::MAX, found: Vec::new() }
    }

    pub fn into_deductions(self) -> Vec<Deduction> {
        self.found
    }

    /// A pattern that lies in one house, or is of one digit, need only be looked for among these.
    pub fn changes(&self) -> Changes {
        self.changes
    }

    pub fn is_grading(&self) -> bool {
        matches!(self.purpose, Purpose::Grade { .. })
    }

    /// Whether a very long proof is better than none.
    pub fn allows_long_proofs(&self) -> bool {
        self.purpose == Purpose::Explain
    }

    /// Whether a deduction that removes only candidates `within_reach` could be kept. Asking first can spare a search.
    pub fn concerns(&self, within_reach: impl Fn(Candidate) -> bool) -> bool {
        self.goal.is_none_or(|goal| goal.removed().all(within_reach))
    }

    /// Whether a deduction with this surcharge would be kept.
    pub fn wants(&self, surcharge: Rating) -> bool {
        let cost = self.cost(surcharge);
        cost < self.best || (cost == self.best && self.is_grading())
    }

    pub fn place(&mut self, technique: Technique, found: Candidate, reason: impl FnOnce() -> Reason) -> Flow {
        self.offer(technique, 0, Effect::Place(found), reason)
    }

    /// Offers the removal of `marks`, if there are any.
    pub fn remove(
        &mut self,
        technique: Technique,
        surcharge: Rating,
        marks: Marks,
        reason: impl FnOnce() -> Reason,
    ) -> Flow {
        if marks.is_empty() { CONTINUE } else { self.offer(technique, surcharge, Effect::Remove(marks), reason) }
    }

    fn offer(
        &mut self,
        technique: Technique,
        surcharge: Rating,
        effect: Effect,
        reason: impl FnOnce() -> Reason,
    ) -> Flow {
        if !self.wants(surcharge) || !self.meets_goal(&effect) {
            return CONTINUE;
        }
        let reason = KeptReason((!self.is_grading()).then(|| Box::new(reason())));
        self.keep(technique, surcharge, effect, reason)
    }

    fn meets_goal(&self, effect: &Effect) -> bool {
        self.goal.is_none_or(|goal| effect.covers(goal))
    }

    fn keep(&mut self, technique: Technique, surcharge: Rating, effect: Effect, reason: KeptReason) -> Flow {
        if self.cost(surcharge) < self.best {
            self.best = self.cost(surcharge);
            self.found.clear();
            self.found.reserve(if self.is_grading() { USUAL_BATCH } else { 1 });
        }
        let rating = self.base + surcharge;
        debug_assert!(technique.ratings().contains(&rating), "{technique}");
        self.found.push(Deduction { technique, rating, effect, reason });
        if self.wants(0) { CONTINUE } else { Flow::Break(()) }
    }

    fn cost(&self, surcharge: Rating) -> Rating {
        match self.purpose {
            Purpose::Explain | Purpose::Hint => self.base + surcharge,
            Purpose::Grade { reached } => reached.max(self.base + surcharge),
        }
    }
}
