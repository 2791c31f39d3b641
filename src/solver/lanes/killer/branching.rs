//! Where to guess: at the variable with the most conflicts, for its number of candidates.
//!
//! A score is a logarithm, so that dividing by the candidates is a subtraction. It shares a lane with its variable:
//!
//! ```text
//!  high byte                                      low byte
//!  255 - log(candidates) - log(heaviest / weight)   variable
//! ```

use std::array::from_fn;

use super::constraints::Constraints;
use super::node::{NARROW, Node};
use crate::bits::bits;
use crate::solver::lanes::simd::{LaneSet, Lanes16, Slot};

/// Steps of a score to one doubling of the weight.
const STEPS_PER_DOUBLING: i32 = 12;

/// The most that a variable loses for its weight. An open one must still outscore a decided one, which has 0.
const MOST_PENALTY: i32 = 160;

/// The number of candidates counts for this much beside the weight, as a power.
const COUNT_PERCENT: i32 = 150;

/// A dead end adds this to the weight of the variable last guessed at, and 1 to each cell of the constraint that failed.
const FAILURE_WEIGHT: f32 = 3.0;

/// The combinations of a sum weigh this much for each of its conflicts, and this much of the mean of its cells.
const SUM_WEIGHT: f32 = 1.4;
const SHARE_OF_CELLS: f32 = 0.3;

/// The first guesses matter most and are made on the least knowledge, so they are made again after this many sweeps,
/// and whenever the search has grown [`RESTART_GROWTH`] times as old, unless it has done a fair share of its tree.
const FIRST_RESTART: u64 = 12;
const RESTART_GROWTH: u64 = 4;
const FAIR_SHARE: f32 = 0.1;

/// A larger grid always restarts, and more often: one bad guess there hides a subtree that no search can finish.
const LARGE_RESTART_GROWTH: u64 = 2;

/// Close to `STEPS_PER_DOUBLING * log2(weight)` plus a constant, and the same on every platform.
fn logarithm(weight: f32) -> i32 {
    ((weight.to_bits() >> 8) as i32 * STEPS_PER_DOUBLING) >> 15
}

#[derive(Clone)]
pub(super) struct Brancher<V: Lanes16> {
    /// By the number of candidates, of which 16 counts as 0. The low byte is 255 for an open variable.
    scores: V::Table,
    /// How many branches have died after a guess at each variable.
    failures: Vec<u64>,
    /// What each variable loses of that: for its weight in the high byte, and all but its own index in the low.
    penalties: Vec<u16>,
    weights: Vec<f32>,
    is_large: bool,
    sweeps: u64,
    next_restart: u64,
    /// The share of the tree that is refuted, taking the two sides of each guess to be equal.
    refuted: f32,
}

impl<V: Lanes16> Brancher<V> {
    pub(super) fn new() -> Self {
        let score = |count: usize| 255 - (logarithm(count as f32) - logarithm(1.0)) * COUNT_PERCENT / 100;
        let scores = V::table(&from_fn(|count| match count {
            1 => 0,
            _ => u16::from_le_bytes([255, score(if count == 0 { 16 } else { count }) as u8]),
        }));
        Self {
            scores,
            failures: Vec::new(),
            penalties: Vec::new(),
            weights: Vec::new(),
            is_large: false,
            sweeps: 0,
            next_restart: 0,
            refuted: 0.0,
        }
    }

    pub(super) fn start(&mut self, constraints: &Constraints, may_restart: bool) {
        self.is_large = constraints.size > NARROW as usize;
        (self.sweeps, self.refuted) = (0, 0.0);
        self.next_restart = if may_restart { FIRST_RESTART } else { u64::MAX };
        self.failures.clear();
        self.failures.resize(constraints.variables.len().max(1), 0);
        self.penalties.clear();
    }

    pub(super) fn sweeps(&self) -> u64 {
        self.sweeps
    }

    #[inline(always)]
    pub(super) fn restarts(&mut self) -> bool {
        if self.sweeps != self.next_restart {
            return false;
        }
        self.next_restart *= if self.is_large { LARGE_RESTART_GROWTH } else { RESTART_GROWTH };
        let restarts = self.is_large || self.refuted < FAIR_SHARE;
        if restarts {
            self.penalties.clear();
            self.refuted = 0.0;
        }
        restarts
    }

    /// Learns from the lanes that a sweep ended. `guesses` holds each lane's latest guess.
    #[inline(always)]
    pub(super) fn note_sweep(&mut self, guesses: &V, dead: LaneSet) {
        self.sweeps += 1;
        for lane in bits(dead) {
            let [variable, depth] = guesses.get(lane).to_le_bytes();
            self.failures[usize::from(variable)] += 1;
            self.refuted += 1.0 / (1u32 << depth.min(31)) as f32;
        }
    }

    /// Takes the conflicts so far into account.
    fn weigh(&mut self, constraints: &Constraints) {
        let weights = &mut self.weights;
        weights.clear();
        weights.resize(constraints.root.len(), 0.1);
        for (variable, &failures) in constraints.variables.iter().zip(&self.failures) {
            weights[variable.word.index()] += FAILURE_WEIGHT * failures as f32;
        }
        let mut add = |cells: &[Slot], conflicts: u64| {
            // Until there are conflicts, short constraints lead.
            let weight = conflicts as f32 + 1.0 / cells.len() as f32;
            cells.iter().for_each(|cell| weights[cell.index()] += weight);
        };
        constraints.pairs.iter().for_each(|pair| add(&pair.cells, pair.conflicts));
        constraints.distinct_sums.iter().for_each(|sum| add(&sum.cells, sum.conflicts));
        constraints.linear_sums.iter().for_each(|sum| add(&sum.cells, sum.conflicts));
        constraints.general.iter().for_each(|other| add(&other.cells, other.conflicts));
        for sum in &constraints.distinct_sums {
            if let Some(word) = sum.word {
                let of_cells = sum.cells.iter().map(|cell| weights[cell.index()]).sum::<f32>() / sum.cells.len() as f32;
                weights[word.index()] =
                    SUM_WEIGHT * (weights[word.index()] + sum.conflicts as f32 + SHARE_OF_CELLS * of_cells);
            }
        }
        let logarithms = constraints.variables.iter().map(|variable| logarithm(weights[variable.word.index()]));
        let heaviest = logarithms.clone().fold(0, i32::max);
        self.penalties.clear();
        self.penalties.extend(logarithms.enumerate().map(|(number, logarithm)| {
            u16::from_le_bytes([!(number as u8), (heaviest - logarithm).min(MOST_PENALTY) as u8])
        }));
    }

    /// The best variable of each lane, from the number of candidates in each.
    #[inline(always)]
    pub(super) fn choose(&mut self, counts: &Node<V>, constraints: &Constraints) -> V {
        if self.penalties.is_empty() || self.sweeps.is_multiple_of(if self.sweeps < 64 { 4 } else { 16 }) {
            self.weigh(constraints);
        }
        let mut best = V::zero();
        for (variable, &penalty) in constraints.variables.iter().zip(&self.penalties) {
            best = best.max_by_high_byte(
                counts[variable.word].look_up(0, &self.scores).saturating_sub_bytes(V::splat(penalty)),
            );
        }
        best & V::splat(0xFF)
    }
}
