//! Trying readings in order of cost until one has a solution.
//!
//! Only a contradiction shows that something was misread. Several solutions may as well come from a rule that is not
//! seen, so nothing is ever corrected to get rid of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::layout::{CLEAR, Layout};
use super::reading::{Question, Reading};
use crate::picture::evidence::{Evidence, cheapest};
use crate::{Geometry, Goal, Grid, Limits, Status, Strategy};

/// A reading that costs less than this more than the chosen one, about fifty to one, is its rival.
pub const DOUBT: f32 = 4.0;

/// Bounds on the search: the cost of all corrections together, the readings, and the solver's guesses. Each puzzle
/// counts as some guesses for its set-up.
const MAX_COST: f32 = 2.0 * CLEAR;
const MAX_READINGS: usize = 20_000;
const MAX_GUESSES: u64 = 100_000;
const SET_UP: u64 = 40;

pub struct Proof<'a> {
    /// The likeliest reading that has a solution, or else the likeliest of all.
    pub reading: Reading<'a>,
    pub status: Status,
    pub solution: Option<Grid>,
    pub rivals: Vec<Rival<'a>>,
}

/// A reading that is nearly as likely as the chosen one.
pub struct Rival<'a> {
    pub reading: Reading<'a>,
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
pub fn as_seen<'a>(evidence: &Evidence, geometry: Geometry, layout: &'a Layout) -> Reading<'a> {
    Draft::new(evidence, Reading::new(geometry, layout)).reading
}

/// The likeliest reading with some houses and cages, and the changes that could be made to it, cheapest first.
struct Draft<'a> {
    reading: Reading<'a>,
    changes: Vec<Change>,
}

struct Change {
    question: Question,
    answer: usize,
    cost: u32,
}

/// Costs in thousandths, which can be ordered.
fn rounded(cost: f32) -> u32 {
    (cost * 1000.0) as u32
}

/// The geometries and the layouts each come in order of preference, and there is at least one.
pub fn prove<'a>(
    evidence: &Evidence,
    geometries: &[Geometry],
    layouts: &'a [Layout],
    rules: RuleSet,
    limits: &Limits,
) -> Proof<'a> {
    let (mut drafts, mut queue) = (Vec::new(), BinaryHeap::new());
    for (rank, &geometry) in geometries.iter().enumerate() {
        for layout in layouts {
            queue.push(Reverse((
                rounded(rank as f32 + layout.cost - layouts[0].cost),
                drafts.len(),
                Vec::<usize>::new(),
            )));
            drafts.push(Draft::new(evidence, Reading::new(geometry, layout)));
        }
    }
    let mut proof =
        Proof { reading: drafts[0].reading.clone(), status: Status::NoSolution, solution: None, rivals: Vec::new() };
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
        let Some(reading) = draft.changed(&chosen).filter(|reading| !reading.has_wrong_total()) else { continue };
        let answer =
            solver.solve(&reading.puzzle(), Goal::Uniqueness, &limits.clone().with_guess_budget(MAX_GUESSES - guesses));
        guesses += answer.guesses + SET_UP;
        match (proof.status, answer.status) {
            (Status::Unique, Status::Unique) => {
                proof.rivals.push(Rival { reading, agrees: answer.solution == proof.solution });
            }
            (Status::Unique, Status::Multiple) if rules == RuleSet::Incomplete => {
                proof.rivals.push(Rival { reading, agrees: false });
            }
            (Status::NoSolution, Status::Unique) => {
                proof = Proof { reading, status: Status::Unique, solution: answer.solution, ..proof };
                max_cost = cost + rounded(DOUBT);
            }
            (Status::NoSolution, status @ (Status::Multiple | Status::Interrupted)) => {
                return if is_correction { proof } else { Proof { reading, status, ..proof } };
            }
            _ => {}
        }
    }
    proof
}

impl<'a> Draft<'a> {
    fn new(evidence: &Evidence, mut reading: Reading<'a>) -> Self {
        let givens =
            (0..evidence.cells.len()).map(Question::Given).map(|question| (question, question.costs(evidence)));
        let sums = reading
            .layout
            .cages
            .iter()
            .filter_map(|cage| cage.sum.clone())
            .map(|(cell, costs)| (Question::Sum(cell), costs));
        let mut changes = Vec::new();
        for (question, costs) in givens.chain(sums) {
            let best = cheapest(&costs);
            reading.set(question, best);
            for answer in (0..costs.len()).filter(|&answer| answer != best && costs[answer] - costs[best] < CLEAR) {
                changes.push(Change { question, answer, cost: rounded(costs[answer] - costs[best]) });
            }
        }
        changes.sort_by_key(|change| change.cost);
        Self { reading, changes }
    }

    /// The reading with the chosen changes, unless two of them answer the same question.
    fn changed(&self, chosen: &[usize]) -> Option<Reading<'a>> {
        let mut reading = self.reading.clone();
        for (count, &index) in chosen.iter().enumerate() {
            let Change { question, answer, .. } = self.changes[index];
            if chosen[..count].iter().any(|&earlier| self.changes[earlier].question == question) {
                return None;
            }
            reading.set(question, answer);
        }
        Some(reading)
    }
}
