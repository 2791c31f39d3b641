//! Where to guess: at the variable with the most weight, from its impact and its conflicts, for its number of candidates.
//!
//! A score is a logarithm, so that dividing by the candidates is a subtraction. It shares a lane with its variable:
//!
//! ```text
//!  high byte                                      low byte
//!  255 - log(candidates) - log(heaviest / weight)   variable
//! ```

use std::array::from_fn;

use super::constraints::Constraints;
use super::digit_guide::DigitGuide;
use super::impact::Impacts;
use super::node::{COUNT_WORD, GUESS_WORD, GUESSED_COUNT_WORD, NARROW, Node};
use crate::bits::bits;
use crate::solver::lanes::simd::{LaneSet, Lanes16, Slot};

/// Steps of a score to one doubling of the weight.
const STEPS_PER_DOUBLING: i32 = 12;

/// The most that a variable loses for its weight. An open one must still outscore a decided one, which has 0.
const MOST_PENALTY: i32 = 160;

/// The number of candidates counts for this much beside the weight, as a power.
const COUNT_PERCENT: i32 = 125;

/// A constraint that fails adds a conflict to each of its cells. A house adds this, on a large grid that is no plain killer.
const HOUSE_WEIGHT: f32 = 0.3;

/// The combinations of a sum weigh this much for each of its conflicts, and this much of the mean of its cells.
const SUM_WEIGHT: f32 = 1.4;
const SHARE_OF_CELLS: f32 = 0.3;

/// With a [`DigitGuide`], a cell that has the heaviest digit gains this share of the greatest weight, and all conflicts
/// halve after this many sweeps.
const SHARE_OF_DIGIT: f32 = 0.25;
const HALF_LIFE: u64 = 128;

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
    impacts: Impacts,
    /// What each variable loses of its score: for its weight in the high byte, and all but its own index in the low.
    penalties: Vec<u16>,
    pub(super) digit_guide: Option<DigitGuide>,
    /// The guide's heaviest digit, and the penalties of the variables that have it.
    favoured: (u16, Vec<u16>),
    weights: Vec<f32>,
    next_fade: u64,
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
            impacts: Impacts::default(),
            penalties: Vec::new(),
            digit_guide: None,
            favoured: (0, Vec::new()),
            weights: Vec::new(),
            next_fade: 0,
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
        self.impacts.start(constraints.size * constraints.size, constraints.variables.len());
        self.penalties.clear();
        self.digit_guide = constraints.digit_word.map(DigitGuide::new);
        self.next_fade = if self.digit_guide.is_some() { HALF_LIFE } else { u64::MAX };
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

    /// Learns from the lanes that a sweep ended. The extra words of the grid begin at `extra`.
    #[inline(always)]
    pub(super) fn note_sweep(&mut self, grid: &Node<V>, extra: usize, dead: LaneSet) {
        self.sweeps += 1;
        if let Some(guide) = &mut self.digit_guide {
            guide.note_failures(grid, dead);
        }
        let before = &grid[extra + GUESSED_COUNT_WORD];
        for lane in bits(dead & before.nonzero()) {
            let [variable, depth] = grid[extra + GUESS_WORD].get(lane).to_le_bytes();
            self.impacts.note_dead_end(variable.into(), before.get(lane));
            self.refuted += 1.0 / (1u32 << depth.min(31)) as f32;
        }
    }

    /// Likewise from those that it left stalled.
    #[inline(always)]
    pub(super) fn note_stalls(&mut self, grid: &Node<V>, extra: usize, stalled: LaneSet) {
        let (before, after) = (&grid[extra + GUESSED_COUNT_WORD], &grid[extra + COUNT_WORD]);
        for lane in bits(stalled & before.nonzero()) {
            let [variable, _] = grid[extra + GUESS_WORD].get(lane).to_le_bytes();
            self.impacts.note_stall(variable.into(), before.get(lane), after.get(lane));
        }
    }

    fn fade(&mut self, constraints: &mut Constraints) {
        self.next_fade = self.sweeps + HALF_LIFE;
        self.digit_guide.iter_mut().for_each(DigitGuide::fade);
        constraints.fade();
    }

    /// Starts the weight of each word as the conflicts of its constraints.
    fn count_conflicts(&mut self, constraints: &Constraints) {
        let weights = &mut self.weights;
        weights.clear();
        weights.resize(constraints.root.len(), 0.1);
        if self.is_large && !constraints.is_plain_killer {
            for (house, &conflicts) in constraints.houses.iter().zip(&constraints.house_conflicts) {
                house.iter().for_each(|cell| weights[cell.index()] += HOUSE_WEIGHT * conflicts as f32);
            }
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
    }

    /// Takes the search so far into account.
    fn weigh(&mut self, constraints: &mut Constraints) {
        if self.sweeps >= self.next_fade {
            self.fade(constraints);
        }
        self.count_conflicts(constraints);
        for (variable, impact) in constraints.variables.iter().zip(self.impacts.of_variables()) {
            // Impacts lie close together and conflicts far apart, hence these powers.
            let weight = &mut self.weights[variable.word.index()];
            *weight = weight.sqrt() * (impact * impact) * (impact * impact);
        }
        let weights = constraints.variables.iter().map(|variable| self.weights[variable.word.index()]);
        let greatest = weights.clone().fold(0.0, f32::max);
        let bonus = if self.digit_guide.is_some() { SHARE_OF_DIGIT * greatest } else { 0.0 };
        let heaviest = logarithm(greatest + bonus);
        let penalty = |(number, weight): (usize, f32)| {
            u16::from_le_bytes([!(number as u8), (heaviest - logarithm(weight)).min(MOST_PENALTY) as u8])
        };
        self.penalties.clear();
        self.penalties.extend(weights.clone().enumerate().map(penalty));
        if let Some(guide) = &self.digit_guide {
            self.favoured.0 = guide.heaviest();
            self.favoured.1.clear();
            self.favoured.1.extend(weights.map(|weight| weight + bonus).enumerate().map(penalty));
        }
    }

    /// The best variable of each lane, from the number of candidates in each. A [`DigitGuide`] leaves the bilocals of
    /// each house in `bilocals`.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        grid: &Node<V>,
        counts: &Node<V>,
        bilocals: &mut Node<V>,
        constraints: &mut Constraints,
    ) -> V {
        if self.penalties.is_empty() || self.sweeps.is_multiple_of(if self.sweeps < 64 { 8 } else { 16 }) {
            self.weigh(constraints);
        }
        let mut best = V::zero();
        let variables = constraints.variables.iter().zip(&self.penalties);
        if V::LANES > 1 && self.digit_guide.is_some() {
            constraints.bilocals.find(grid, bilocals);
            let digit = V::splat(self.favoured.0);
            let guided = self.favoured.1.iter().zip(&constraints.bilocals.homes);
            for ((variable, &penalty), (&favoured, &[row, column, block])) in variables.zip(guided) {
                let candidates = grid[variable.word];
                let penalty = V::splat(favoured) ^ V::splat(favoured ^ penalty).where_zero(candidates & digit);
                // A cell with a bilocal counts as having two candidates.
                let bilocal = candidates & (bilocals[row] | bilocals[column] | bilocals[block]);
                let count = counts[variable.word].min_bytes(V::splat(2) | V::splat(0xFF).where_zero(bilocal));
                best = best.max_by_high_byte(count.look_up(0, &self.scores).saturating_sub_bytes(penalty));
            }
        } else {
            for (variable, &penalty) in variables {
                let score = counts[variable.word].look_up(0, &self.scores);
                best = best.max_by_high_byte(score.saturating_sub_bytes(V::splat(penalty)));
            }
        }
        best & V::splat(0xFF)
    }
}
