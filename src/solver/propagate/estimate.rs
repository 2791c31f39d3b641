//! Estimates a number of solutions by stochastic enumeration (Rubinstein), which extends Knuth's random probes.
//!
//! A sample walks the search tree level by level. It keeps a random few of the children that survive propagation, and
//! each then stands for its share of them all. The expected total is the number of solutions.

use rand::seq::SliceRandom;

use super::fixpoint::{Strength, propagate};
use super::model::Model;
use super::restarts::{RestartSearch, Tuning};
use super::state::{Failure, SearchState, is_open};
use crate::model::{CellIndex, DigitSet, Puzzle};
use crate::random::{Random, stream};
use crate::solver::limits::{Limits, Watch};

/// How many nodes of each level are kept. A lone probe would nearly always die in a puzzle with many cages.
const WIDTH: usize = 48;
/// Cells in no cage or clue are left until later, so that branches which will fail a sum do so early.
const UNCAGED_COST: usize = 3;
/// About how many guesses the samples take together on a 9x9 grid. A larger one gets fewer, as each costs more.
const GUESSES: u64 = 400_000;
/// The interval rests on the normal approximation, which needs this many samples.
const FEWEST_SAMPLES: u64 = 20;
const MOST_SAMPLES: u64 = 400;
/// The standard errors on either side of the mean that make a 95% interval.
const Z: f64 = 1.96;

/// About how many solutions a puzzle has. The figures are logarithms to base 10, as a count can be beyond an `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the samples, which is unbiased.
    pub log10: f64,
    /// The lower end of a 95% confidence interval, and never less than one solution.
    pub log10_low: f64,
    /// Its upper end. Where a few rare branches hold most solutions, the samples may miss them and this is too low.
    pub log10_high: f64,
    /// Whether a limit ended the sampling early, which widens the interval.
    pub is_interrupted: bool,
}

/// Estimates the number of solutions by sampling, for a puzzle with too many to count. It keeps every rule.
///
/// The same seed gives the same estimate. `None` means that no sample came to a solution, or that a limit was reached
/// before the second sample: it does not mean that there is no solution.
///
/// ```
/// let empty: sumoku::Puzzle = r#"{"N": 5}"#.parse()?;
/// let estimate = sumoku::estimate(&empty, 1, &sumoku::Limits::default()).unwrap();
/// assert!((10f64.powf(estimate.log10) / 161_280.0 - 1.0).abs() < 0.05);
/// # Ok::<(), sumoku::format::ReadError>(())
/// ```
pub fn estimate(puzzle: &Puzzle, seed: u64, limits: &Limits) -> Option<Estimate> {
    let (mut watch, mut state) = (limits.watch(), SearchState::default());
    let start = RestartSearch::prepare(puzzle, DigitSet::EMPTY, &mut state, Tuning::default(), &watch).ok()?;
    let root = start.root.candidates().to_vec();
    let mut sampler = Sampler { model: &start.model, state: start.root, random: stream(seed, 0) };
    // A pilot sets the number of samples and is then dropped, for stopping by what they show would bias them.
    sampler.sample(&root, &mut watch)?;
    let budget = GUESSES * 81 / root.len().max(81) as u64;
    let wanted = (budget / watch.guesses().max(1)).clamp(FEWEST_SAMPLES, MOST_SAMPLES);
    let samples: Vec<f64> = (0..wanted).map_while(|_| sampler.sample(&root, &mut watch)).collect();

    let scale = samples.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    if samples.len() < 2 || scale == f64::NEG_INFINITY {
        return None;
    }
    let (scaled, count) = (samples.iter().map(|sample| 10f64.powf(sample - scale)), samples.len() as f64);
    let mean = scaled.clone().sum::<f64>() / count;
    let margin = Z * (scaled.map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
    let [log10, log10_low, log10_high] =
        [mean, mean - margin, mean + margin].map(|figure| (scale + figure.max(0.0).log10()).max(0.0));
    Some(Estimate { log10, log10_low, log10_high, is_interrupted: samples.len() < wanted as usize })
}

struct Sampler<'a> {
    model: &'a Model<'a>,
    state: &'a mut SearchState,
    random: Random,
}

impl Sampler<'_> {
    /// The logarithm of one unbiased estimate. `None` if a limit is reached.
    fn sample(&mut self, root: &[DigitSet], watch: &mut Watch) -> Option<f64> {
        // The weight is the logarithm of how many nodes each of the level stands for.
        let (mut level, mut weight) = (vec![root.to_vec()], 0.0);
        while let Some(cell) = tightest_cell(self.model, &level) {
            let (parents, mut children): (Vec<_>, _) = level.into_iter().partition(|node| is_open(node[cell]));
            for node in parents {
                for digit in node[cell].iter() {
                    watch.guess().then_some(())?;
                    self.state.restore(&node);
                    let guessed = self.state.keep(self.model, cell, DigitSet::of(digit)).map_err(Failure::from);
                    match guessed.and_then(|()| propagate(self.state, self.model, Strength::Singles, watch)) {
                        Ok(()) => children.push(self.state.candidates().to_vec()),
                        Err(Failure::Conflict(_)) => {}
                        Err(Failure::Interrupted) => return None,
                    }
                }
            }
            weight += (children.len() as f64 / WIDTH as f64).max(1.0).log10();
            children.shuffle(&mut self.random);
            children.truncate(WIDTH);
            level = children;
        }
        Some(weight + (level.len() as f64).log10())
    }
}

/// The open cell with the fewest candidates over a level. Nodes that branch alike stay alike, which lowers the variance.
fn tightest_cell(model: &Model, level: &[Vec<DigitSet>]) -> Option<CellIndex> {
    let mut totals = vec![0; level.first()?.len()];
    for node in level {
        totals.iter_mut().zip(node).for_each(|(total, digits)| *total += digits.len());
    }
    let cost = |&cell: &CellIndex| totals[cell] * if model.watchers[cell].slots.is_empty() { UNCAGED_COST } else { 1 };
    (0..totals.len()).filter(|&cell| totals[cell] > level.len()).min_by_key(cost)
}
