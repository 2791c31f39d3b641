//! The number of a puzzle's solutions, counted or estimated.

use std::fmt;

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::model::Puzzle;
use crate::solver::{Count, End, Estimate, Limits, Solver, estimate};

/// A count is quick if it needs no more solutions and guesses than this.
const QUICK: u64 = 200_000;
/// The samples are the same from run to run.
const SEED: u64 = 0;

/// What a number of solutions is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CountStatus {
    /// There are just so many.
    Exact,
    /// Counting stopped at the number asked for.
    Limit,
    /// The time ran out, so there may be more.
    Timeout,
    /// The caller cancelled the count, so there may be more.
    Interrupted,
    /// It was sampled.
    Estimate,
}

/// A [`Count`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CountReport {
    /// Why counting ended.
    pub status: CountStatus,
    /// The solutions found.
    pub count: u64,
    /// How often the solver chose among several possibilities.
    pub guesses: u64,
}

impl CountReport {
    /// The report of a count that was made under these limits.
    pub fn new(count: Count, limits: &Limits) -> Self {
        let status = match count.end {
            End::Exhausted => CountStatus::Exact,
            End::Stopped => CountStatus::Limit,
            End::Interrupted if limits.is_cancelled() => CountStatus::Interrupted,
            End::Interrupted => CountStatus::Timeout,
        };
        Self { status, count: count.solutions, guesses: count.guesses }
    }
}

/// A number of solutions. It displays, and is serialized, as `288` or `6.67e21`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// The number itself.
    Whole(u64),
    /// Its logarithm to base 10, since it may be beyond an `f64`.
    Log10(f64),
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(number) => write!(f, "{number}"),
            Self::Log10(log10) => {
                // This rounds 9.996 up to the next power.
                let exponent = (log10 - 0.9995f64.log10()).floor();
                write!(f, "{:.2}e{exponent}", 10f64.powf(log10 - exponent))
            }
        }
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.to_string()).map_err(S::Error::custom)?.serialize(serializer)
    }
}

/// What [`count_or_estimate`] found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EstimateReport {
    /// Whether the solutions were sampled or counted, and why counting ended.
    pub status: CountStatus,
    /// The solutions found, if they were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    /// `None` for a count that did not finish.
    pub estimate: Option<Figure>,
    /// The lower end of a 95% confidence interval, or the count.
    pub low: Figure,
    /// Its upper end; `None` for a count that did not finish.
    pub high: Option<Figure>,
    /// Whether a limit ended the sampling early, which widens the interval.
    #[serde(skip)]
    pub is_rough: bool,
}

impl From<CountReport> for EstimateReport {
    fn from(CountReport { status, count, .. }: CountReport) -> Self {
        let exact = (status == CountStatus::Exact).then_some(Figure::Whole(count));
        Self { status, count: Some(count), estimate: exact, low: Figure::Whole(count), high: exact, is_rough: false }
    }
}

impl From<Estimate> for EstimateReport {
    fn from(estimate: Estimate) -> Self {
        Self {
            status: CountStatus::Estimate,
            count: None,
            estimate: Some(Figure::Log10(estimate.log10)),
            low: Figure::Log10(estimate.log10_low),
            high: Some(Figure::Log10(estimate.log10_high)),
            is_rough: estimate.is_interrupted,
        }
    }
}

/// Counts the solutions if that is quick, and else samples a figure. The time in `limits` is for all of it.
pub fn count_or_estimate(puzzle: &Puzzle, solver: &mut dyn Solver, limits: &Limits) -> EstimateReport {
    let limits = limits.started();
    let quick = solver.count(puzzle, Some(QUICK), &limits.clone().with_guess_budget(QUICK));
    if quick.end == End::Exhausted {
        return CountReport::new(quick, &limits).into();
    }
    if let Some(estimate) = estimate(puzzle, SEED, &limits) {
        return estimate.into();
    }
    // Solutions that no sample meets are rare, and only a count can tell if there are any.
    let mut count = solver.count(puzzle, Some(QUICK), &limits);
    count.solutions = count.solutions.max(quick.solutions);
    CountReport::new(count, &limits).into()
}

#[cfg(test)]
mod tests {
    use super::Figure;

    #[test]
    fn figures_round_to_three_digits_beyond_the_range_of_a_float() {
        let logarithms = [0.0, 9.994f64.log10(), 9.996f64.log10(), 6.671e21f64.log10(), 308.0 + 4.36f64.log10()];
        let json = serde_json::to_string(&logarithms.map(Figure::Log10)).unwrap();
        assert_eq!(json, "[1.00e0,9.99e0,1.00e1,6.67e21,4.36e308]");
    }
}
