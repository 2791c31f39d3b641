//! `count --estimate`: a sampled figure for a puzzle with too many solutions to count.

use sumoku::{Count, End, Estimate, Solver, estimate};

use crate::cli::messages::TIMED_OUT;
use crate::cli::pipeline::{Job, Task};
use crate::cli::report::{Document, Field, Fields, Problem, Refusal, Report, Schema, Subject};
use crate::cli::style::STRONG;

pub(super) const SHAPE: Schema =
    Schema::records(&["rules", "status", "count", "estimate", "low", "high", "message"]).skimming();

/// A count is quick if it needs no more solutions and guesses than this.
const QUICK: u64 = 200_000;
/// The samples are the same from run to run.
const SEED: u64 = 0;

pub(super) struct Estimator(pub(super) Box<dyn Solver + Send>);

impl Task for Estimator {
    type Report = Figure;

    fn answer(&mut self, job: &mut Job) -> Result<Figure, Refusal> {
        let (puzzle, limits) = (job.puzzle(), job.limits.started());
        let quick = self.0.count(puzzle, Some(QUICK), &limits.clone().with_guess_budget(QUICK));
        if quick.end == End::Exhausted {
            return Ok(Figure::Counted(quick));
        }
        if let Some(estimate) = estimate(puzzle, SEED, &limits) {
            return Ok(Figure::Sampled(estimate));
        }
        // Solutions that no sample meets are rare, and only a count can tell if there are any.
        let count = self.0.count(puzzle, Some(QUICK), &limits);
        Ok(Figure::Counted(Count::new(count.solutions.max(quick.solutions), count.end, 0)))
    }
}

pub(super) enum Figure {
    Counted(Count),
    Sampled(Estimate),
}

/// A number to three figures, from its logarithm: `6.67e21`.
fn scientific(log10: f64) -> String {
    // This rounds 9.996 up to the next power.
    let exponent = (log10 - 0.9995f64.log10()).floor();
    format!("{:.2}e{exponent}", 10f64.powf(log10 - exponent))
}

impl Report for Figure {
    fn line(&self, subject: &Subject) -> String {
        match self {
            Self::Counted(count) => count.line(subject),
            Self::Sampled(estimate) => format!("~{}", scientific(estimate.log10)),
        }
    }

    fn fields(&self, subject: &Subject) -> Fields {
        let (mut fields, figures) = match *self {
            Self::Counted(count) => {
                let exact = || (count.end == End::Exhausted).then_some(count.solutions).into();
                (count.fields(subject), [exact(), count.solutions.into(), exact()])
            }
            Self::Sampled(Estimate { log10, log10_low, log10_high, .. }) => (
                vec![("status", "estimate".into())],
                [log10, log10_low, log10_high].map(|figure| Field::Json(scientific(figure), None)),
            ),
        };
        fields.retain(|(name, _)| SHAPE.columns.contains(name));
        fields.extend(["estimate", "low", "high"].into_iter().zip(figures));
        fields
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        match *self {
            Self::Counted(count) => count.document(subject, document),
            Self::Sampled(Estimate { log10, log10_low, log10_high, .. }) => {
                let [about, low, high] = [log10, log10_low, log10_high].map(scientific);
                let remark = format!("about {about} solutions (95% interval: {low} to {high})");
                document.heading(subject, Some((STRONG, &remark)));
            }
        }
    }

    fn problems(&self) -> Vec<Problem> {
        match self {
            Self::Counted(count) => count.problems(),
            Self::Sampled(estimate) => {
                let few = Problem::new(&TIMED_OUT, "the sampling was cut short, so the estimate is rougher");
                Vec::from_iter(estimate.is_interrupted.then_some(few))
            }
        }
    }

    fn survives_interrupt(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn figures_round_to_three_digits_beyond_the_range_of_a_float() {
        let logarithms = [0.0, 9.994f64.log10(), 9.996f64.log10(), 6.671e21f64.log10(), 308.0 + 4.36f64.log10()];
        assert_eq!(logarithms.map(super::scientific), ["1.00e0", "9.99e0", "1.00e1", "6.67e21", "4.36e308"]);
    }
}
