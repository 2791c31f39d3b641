//! The steps from a position to a goal, cut down to those that are needed.
//!
//! Always taking the easiest step strikes out many candidates that never matter. So the path is walked backwards, and
//! each step that is kept is tried with earlier removals taken back, to learn which of them it relies on. It is then
//! walked forwards again, to word the remaining steps for the pencil marks that a reader has by then.

use std::cmp::Reverse;

use itertools::Itertools;

use super::deduction::Deduction;
use super::effect::{Candidate, Effect, Marks};
use super::ladder::{NAKED_SINGLE, Rung, easiest, least_raising, rungs};
use super::narration::Narration;
use super::scale::{Band, Rating};
use super::sink::Purpose;
use super::solution::LogicError;
use super::state::State;
use super::technique::Technique;
use crate::model::{CellIndex, DigitSet};

/// The most [`effort`] that goes into one hint. It is a count, so that a hint is the same on every machine.
const HINT_EFFORT: usize = 40;

/// The same for a whole explanation.
const EXPLANATION_EFFORT: usize = 1500;

/// Up to this effort, times the cells, every step is the easiest there is. That takes long to find, so one search of all
/// the assumptions then serves for a shortlist of them.
const EXHAUSTIVE_EFFORT: usize = 8 * 81;

const SHORTLIST_LENGTH: usize = 32;

/// How much harder than the easiest an assumption on the shortlist may be.
const SHORTLIST_SLACK: Rating = 3;

/// What a step costs to find and to read, in trials of an assumption. Patterns count as free.
fn effort(deduction: &Deduction) -> usize {
    use Technique::{AlternatingChain, ForcingChain, Nishio, RefutedAssumption, RefutedByCases};
    match deduction.technique {
        AlternatingChain | ForcingChain | Nishio | RefutedAssumption => 1,
        RefutedByCases => 10,
        _ => 0,
    }
}

pub struct Path<'a> {
    start: State<'a>,
    /// Each deduction, with the search that found it and the part of its effect that is needed.
    moves: Vec<(Rung, Deduction, Effect)>,
    /// Assumptions that are known to be refuted quickly, the quickest last.
    shortlist: Vec<(Rung, Effect)>,
}

impl<'a> Path<'a> {
    pub fn new(start: State<'a>) -> Self {
        Self { start, moves: Vec::new(), shortlist: Vec::new() }
    }

    /// Takes the easiest steps until the grid is full or the effort is spent, and says if it is full.
    ///
    /// Only a full grid shows which steps were dead ends, so otherwise the path keeps all that it has found out.
    pub fn find_solution(&mut self) -> Result<bool, LogicError> {
        let mut state = self.start.fork();
        let is_full = self.advance(&mut state, 0, Purpose::Explain, EXPLANATION_EFFORT)?;
        if is_full {
            self.drop_dead_ends(&state, Marks::new());
        } else if !state.board.has_one_solution {
            self.drop_dead_ends(&state, state.board.cells().map(|cell| (cell, state.board.all_digits())).collect());
        }
        Ok(is_full)
    }

    /// Takes the easiest steps to one more digit, if any is lacking.
    ///
    /// If there is none within a hint's reach, it keeps the way to the first chain or assumption, or else to the
    /// hardest step, and gives the cell that came nearest to a digit.
    pub fn find_next_digit(&mut self) -> Result<Option<CellIndex>, LogicError> {
        let mut state = self.start.fork();
        let blanks = state.board.blanks().saturating_sub(1);
        if self.advance(&mut state, blanks, Purpose::Hint, HINT_EFFORT)? {
            self.drop_dead_ends(&state, Marks::new());
            return Ok(None);
        }
        let deductions = || self.moves.iter().map(|(_, deduction, _)| deduction);
        let first_trial = deductions().position(|deduction| effort(deduction) > 0);
        if let Some(last) =
            first_trial.or_else(|| deductions().position_min_by_key(|deduction| Reverse(deduction.rating)))
        {
            self.moves.truncate(last + 1);
            let wanted = self.moves[last].2.removed().map(|struck| (struck.cell, DigitSet::of(struck.digit)));
            self.drop_dead_ends(&state, wanted.collect());
        }
        let board = &state.board;
        Ok(board.cells().filter(|&cell| board.digit(cell).is_none()).min_by_key(|&cell| board.candidates(cell).len()))
    }

    /// Goes on until so many `blanks` are left. `false` if the steps or the `budget` do not reach.
    fn advance(
        &mut self,
        state: &mut State,
        blanks: usize,
        purpose: Purpose,
        budget: usize,
    ) -> Result<bool, LogicError> {
        let mut spent = 0;
        while state.board.blanks() > blanks {
            let Some((rung, deduction)) = self.next(state, purpose, spent < budget)? else { return Ok(false) };
            if deduction.technique == Technique::RefutedAssumption
                && spent * state.board.cells().len() >= EXHAUSTIVE_EFFORT
                && self.shortlist.is_empty()
            {
                let others = rung.search(state, Purpose::Grade { reached: deduction.rating + SHORTLIST_SLACK }, None);
                let shortest = others.into_iter().sorted_by_key(|other| other.rating).take(SHORTLIST_LENGTH);
                self.shortlist = shortest.rev().map(|other| (rung, other.effect)).collect();
            } else if matches!(deduction.effect, Effect::Place(_)) {
                self.shortlist.clear();
            }
            let effect = deduction.effect.clone();
            spent += effort(&deduction);
            state.apply([&effect]);
            self.moves.push((rung, deduction, effect));
        }
        Ok(true)
    }

    /// The step to take next. Unless it `may_search`, that can only be a placement that completes the last step.
    fn next(
        &mut self,
        state: &State,
        purpose: Purpose,
        may_search: bool,
    ) -> Result<Option<(Rung, Deduction)>, LogicError> {
        let attempt = |rung: Rung, goal: Option<&Effect>| Some((rung, rung.search(state, purpose, goal).pop()?));
        let reached = self.moves.iter().map(|(_, deduction, _)| deduction.rating).max().unwrap_or(0);
        let climb = |ceiling| {
            Ok(least_raising(state, purpose, reached, ceiling)?.map(|(rung, mut found)| (rung, found.remove(0))))
        };
        // A removal that leaves one candidate is told with its placement.
        let single =
            matches!(self.moves.last(), Some((.., Effect::Remove(_)))).then(|| attempt(NAKED_SINGLE, None)).flatten();
        if single.is_some() || !may_search {
            return Ok(single);
        }
        if !self.shortlist.is_empty()
            && let Some(easy) = climb(*Band::Medium.ratings().end())?
        {
            return Ok(Some(easy));
        }
        let listed = std::iter::from_fn(|| self.shortlist.pop()).find_map(|(rung, goal)| attempt(rung, Some(&goal)));
        // In a draft, assumptions would pick at candidates without end.
        let ceiling = if state.board.has_one_solution { Rating::MAX } else { *Band::Expert.ratings().end() };
        if listed.is_some() { Ok(listed) } else { climb(ceiling) }
    }

    /// Words the steps for the candidates that a reader has by then.
    pub fn narrate(self) -> Narration<'a> {
        let mut narration = Narration::new(self.start);
        for (rung, deduction, goal) in self.moves {
            tell(rung, deduction, &goal, &mut narration);
        }
        narration
    }

    /// Keeps the placements, the `wanted` removals, and the steps that those rely on.
    fn drop_dead_ends(&mut self, end: &State, wanted: Marks) {
        let board = &end.board;
        let mut needed = vec![DigitSet::EMPTY; board.cells().len()];
        wanted.into_iter().for_each(|(cell, digits)| needed[cell] |= digits);
        let mut kept = Vec::new();
        // Once the time is up, all the earlier steps stay.
        while !board.is_out_of_time()
            && let Some((rung, deduction, effect)) = self.moves.pop()
        {
            let Some(mut goal) = effect.within(&needed) else { continue };
            if let Effect::Place(found) = goal {
                // Later steps can rely on the placement for all that it rules out.
                needed[found.cell] = DigitSet::EMPTY;
                for peer in board.cells().filter(|&cell| board.sees(found.cell, cell)) {
                    needed[peer] -= DigitSet::of(found.digit);
                }
            }
            let (deduction, relied_on) = self.minimize_premises(rung, deduction, &mut goal, &needed);
            goal.removed().for_each(|own| needed[own.cell] -= DigitSet::of(own.digit));
            relied_on.iter().for_each(|earlier| needed[earlier.cell] |= DigitSet::of(earlier.digit));
            kept.push((rung, deduction, goal));
        }
        self.moves.extend(kept.into_iter().rev());
    }

    /// A form of the deduction that comes next which reaches `goal` with fewer removals before it, and those removals.
    ///
    /// Earlier removals that are `needed` later join the goal if the deduction can make them itself.
    fn minimize_premises(
        &self,
        rung: Rung,
        mut deduction: Deduction,
        goal: &mut Effect,
        needed: &[DigitSet],
    ) -> (Deduction, Vec<Candidate>) {
        let mut struck = self.premises(&deduction);
        if struck.is_empty() || !is_repeatable(&deduction, &self.start) {
            return (deduction, struck);
        }
        let mut state = self.start.fork();
        state.apply(self.effects().filter(|effect| matches!(effect, Effect::Place(_))));
        struck.retain(|earlier| state.board.candidates(earlier.cell).contains(earlier.digit));
        state.apply(self.effects().filter(|effect| matches!(effect, Effect::Remove(_))));

        let is_needed = |earlier: &Candidate| needed[earlier.cell].contains(earlier.digit);
        struck.sort_by_key(|earlier| !is_needed(earlier));
        let mut restored = Vec::new();
        for earlier in struck.into_iter().take_while(|_| !self.start.board.is_out_of_time()) {
            let mut wider = goal.clone();
            match (&mut wider, is_needed(&earlier)) {
                (Effect::Place(_), true) => continue,
                (Effect::Remove(marks), true) => marks.push((earlier.cell, DigitSet::of(earlier.digit))),
                (_, false) => {}
            }
            state.restore(earlier);
            if let Some(looser) = repeat(rung, &deduction, &state, &wider) {
                (deduction, *goal) = (looser, wider);
                restored.push(earlier);
            } else {
                state.apply([&Effect::removal(earlier)]);
            }
        }
        let relied_on = self.premises(&deduction).into_iter().filter(|earlier| !restored.contains(earlier));
        (deduction, relied_on.collect())
    }

    fn effects(&self) -> impl DoubleEndedIterator<Item = &Effect> {
        self.moves.iter().map(|(.., effect)| effect)
    }

    /// The path's removals that a deduction names among its premises, latest first.
    fn premises(&self, deduction: &Deduction) -> Vec<Candidate> {
        let mut table = vec![DigitSet::EMPTY; self.start.board.cells().len()];
        deduction.reason.premises.iter().for_each(|&(cell, digits)| table[cell] |= digits);
        let removed = self.effects().rev().flat_map(Effect::removed);
        removed.filter(|earlier| table[earlier.cell].contains(earlier.digit)).collect_vec()
    }
}

/// Tells a step that reaches `goal`, found again on the reader's own candidates so that it agrees with its picture.
///
/// Those differ from the search's, since dead ends are left out. Where that has cost the step a premise, the easiest
/// steps come first until it applies.
fn tell(rung: Rung, mut original: Deduction, goal: &Effect, narration: &mut Narration) {
    loop {
        let state = &narration.state;
        let candidates = state.board.candidate_table();
        let Some(goal) = goal.within(candidates).filter(|goal| goal.is_new(candidates)) else { return };
        // A search by cases is too long to repeat. Every removal that it relies on has been kept.
        let may_search = original.technique != Technique::RefutedByCases && !state.board.is_out_of_time();
        if may_search {
            let easier = rungs(state).iter().map(|&&rung| rung).filter(|other| other.rating <= original.rating);
            let mut searches = [rung].into_iter().chain(easier);
            if let Some(found) = searches.find_map(|rung| rung.search(state, Purpose::Explain, Some(&goal)).pop()) {
                return narration.push(found);
            }
            if let Ok(Some((_, mut found))) = easiest(state, Purpose::Explain, original.rating) {
                narration.push(found.remove(0));
                continue;
            }
        }
        original.effect = original.effect.within(candidates).unwrap_or(goal);
        return narration.push(original);
    }
}

/// Trials cost too much to run for each premise, and name their premises closely as it is.
fn is_repeatable(deduction: &Deduction, state: &State) -> bool {
    effort(deduction) == 0 && !deduction.technique.is_break_in() && !state.board.is_out_of_time()
}

/// Looks for a way to `goal` with the search that found `deduction`.
fn repeat(rung: Rung, deduction: &Deduction, state: &State, goal: &Effect) -> Option<Deduction> {
    is_repeatable(deduction, state).then(|| rung.search(state, Purpose::Explain, Some(goal)).pop())?
}
