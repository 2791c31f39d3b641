//! Trying readings in order of cost until one has a solution.
//!
//! Only a contradiction shows that something was misread. Several solutions may as well come from a rule that is not
//! seen, so nothing is ever corrected to get rid of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::houses::Variant;
use super::hypothesis::{Hypothesis, Question};
use super::layout::{CLEAR, Layout};
use crate::picture::detail::Detail;
use crate::picture::evidence::Evidence;
use crate::{Goal, Grid, Limits, Status, Strategy};

/// A reading that costs less than this more than the chosen one, about fifty to one, is its rival.
pub const DOUBT: f32 = 4.0;

/// Bounds on the search: the cost of all corrections together, the readings, and the solver's guesses. Each puzzle
/// counts as some guesses for its set-up.
const MAX_COST: f32 = 2.0 * CLEAR;
const MAX_READINGS: usize = 20_000;
const MAX_GUESSES: u64 = 100_000;
const SET_UP: u64 = 40;
const LONG_SET_UP: u64 = 300;

pub struct Proof<'a> {
    /// The likeliest reading that has a solution, or else the likeliest of all.
    pub hypothesis: Hypothesis<'a>,
    pub status: Status,
    pub solution: Option<Grid>,
    pub rivals: Vec<Rival<'a>>,
}

/// A reading that is nearly as likely as the chosen one.
pub struct Rival<'a> {
    pub hypothesis: Hypothesis<'a>,
    /// Whether it has the same single solution.
    pub agrees: bool,
}

/// How far the solver's word is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RuleSet {
    /// The puzzle should have one solution, so a reading with none is corrected and one with several is no rival.
    Known,
    /// The picture may have a rule that is not read. Nothing is corrected, and any reading with a solution is a rival.
    Incomplete,
}

/// The likeliest reading, on the evidence alone.
pub fn as_seen<'a>(evidence: &Evidence, variant: &'a Variant, layout: &'a Layout) -> Hypothesis<'a> {
    Draft::new(evidence, Hypothesis::new(variant, layout)).hypothesis
}

/// The likeliest reading with some houses and cages, and the changes that could be made to it, cheapest first.
struct Draft<'a> {
    hypothesis: Hypothesis<'a>,
    changes: Vec<Change>,
}

struct Change {
    question: Question,
    answer: Detail,
    cost: u32,
}

/// Costs in thousandths, which can be ordered.
fn rounded(cost: f32) -> u32 {
    (cost * 1000.0) as u32
}

/// The variants and the layouts each come in order of preference, and there is at least one.
pub fn prove<'a>(
    evidence: &Evidence,
    variants: &'a [Variant],
    layouts: &'a [Layout],
    rules: RuleSet,
    limits: &Limits,
) -> Proof<'a> {
    let (mut drafts, mut queue) = (Vec::new(), BinaryHeap::new());
    for (rank, variant) in variants.iter().enumerate() {
        for layout in layouts {
            queue.push(Reverse((
                rounded(rank as f32 + layout.cost - layouts[0].cost),
                drafts.len(),
                Vec::<usize>::new(),
            )));
            drafts.push(Draft::new(evidence, Hypothesis::new(variant, layout)));
        }
    }
    let mut proof = Proof {
        hypothesis: drafts[0].hypothesis.clone(),
        status: Status::NoSolution,
        solution: None,
        rivals: Vec::new(),
    };
    let (mut solver, mut guesses, mut max_cost) = (Strategy::Auto.solver(), 0, rounded(MAX_COST));
    for _ in 0..MAX_READINGS {
        let Some(Reverse((cost, index, chosen))) = queue.pop() else { break };
        if cost > max_cost || guesses >= MAX_GUESSES || limits.watch().is_over() {
            break;
        }
        // Every set of changes is reached once: by adding the next change, or by putting that in place of the last.
        let (draft, next) = (&drafts[index], chosen.last().map_or(0, |last| last + 1));
        if let Some(change) = draft.changes.get(next) {
            queue.push(Reverse((cost + change.cost, index, [&chosen[..], &[next]].concat())));
            if let Some((&last, kept)) = chosen.split_last() {
                queue.push(Reverse((cost + change.cost - draft.changes[last].cost, index, [kept, &[next]].concat())));
            }
        }

        let is_correction = !chosen.is_empty() || index % layouts.len() != 0;
        if is_correction && rules == RuleSet::Incomplete && proof.status != Status::Unique {
            continue;
        }
        let Some(hypothesis) = draft.changed(&chosen).filter(|hypothesis| !hypothesis.has_wrong_total()) else {
            continue;
        };
        let Ok(puzzle) = hypothesis.puzzle() else { continue };
        let answer = solver.solve(&puzzle, Goal::Uniqueness, &limits.clone().with_guess_budget(MAX_GUESSES - guesses));
        guesses += answer.guesses + if puzzle.is_plain() && puzzle.size() <= 9 { SET_UP } else { LONG_SET_UP };
        match (proof.status, answer.status) {
            (Status::Unique, Status::Unique) => {
                proof.rivals.push(Rival { hypothesis, agrees: answer.solution == proof.solution });
            }
            (Status::Unique, Status::Multiple) if rules == RuleSet::Incomplete => {
                proof.rivals.push(Rival { hypothesis, agrees: false });
            }
            (Status::NoSolution, Status::Unique) => {
                proof = Proof { hypothesis, status: Status::Unique, solution: answer.solution, ..proof };
                max_cost = cost + rounded(DOUBT);
            }
            (Status::NoSolution, status @ (Status::Multiple | Status::Interrupted)) => {
                return if is_correction { proof } else { Proof { hypothesis, status, ..proof } };
            }
            _ => {}
        }
    }
    proof
}

impl<'a> Draft<'a> {
    fn new(evidence: &Evidence, mut hypothesis: Hypothesis<'a>) -> Self {
        let givens =
            (0..evidence.cells.len()).map(Question::Given).map(|question| (question, question.answers(evidence)));
        let labels = hypothesis.layout.cages.iter().filter_map(|cage| cage.label.clone());
        let mut changes = Vec::new();
        for (question, answers) in givens.chain(labels.map(|(cell, answers)| (Question::Label(cell), answers))) {
            let (best, least) = answers[0];
            hypothesis.set(best);
            for &(answer, cost) in answers[1..].iter().take_while(|(_, cost)| cost - least < CLEAR) {
                changes.push(Change { question, answer, cost: rounded(cost - least) });
            }
        }
        changes.sort_by_key(|change| change.cost);
        Self { hypothesis, changes }
    }

    /// The reading with the chosen changes, unless two of them answer the same question.
    fn changed(&self, chosen: &[usize]) -> Option<Hypothesis<'a>> {
        let mut hypothesis = self.hypothesis.clone();
        for (count, &index) in chosen.iter().enumerate() {
            let Change { question, answer, .. } = self.changes[index];
            if chosen[..count].iter().any(|&earlier| self.changes[earlier].question == question) {
                return None;
            }
            hypothesis.set(answer);
        }
        Some(hypothesis)
    }
}
