//! The results of timing, as a table or as records.

use sumoku::{Goal, Strategy};

use super::measure::{Bench, Failure, Results, Timing};
use super::sets::Set;
use crate::cli::flags::OutputFormat;
use crate::cli::output::{Field, Records};
use crate::cli::style::{FAINT, STRONG, Styling, counted, seconds, three_figures};

const COLUMNS: [&str; 9] = [
    "set",
    "puzzles",
    "strategy",
    "status",
    "seconds_per_puzzle",
    "puzzles_per_second",
    "spread",
    "guesses",
    "speed_up",
];

pub(super) enum Report {
    Text(Styling),
    Records(Box<Records>),
}

impl Report {
    pub(super) fn new(format: Option<OutputFormat>, styling: Styling) -> Self {
        format
            .and_then(|format| Records::new(format, &COLUMNS))
            .map_or(Self::Text(styling), |own| Self::Records(own.into()))
    }

    pub(super) fn opening(&mut self, bench: &Bench) -> Vec<u8> {
        match self {
            Self::Records(records) => records.header(),
            Self::Text(_) => {
                let goal = if bench.goal == Goal::Uniqueness { "uniqueness proved" } else { "first solution only" };
                let threads = counted(bench.limits.threads() as u64, "thread", "threads");
                format!("{threads}, {}, {goal}, answers verified\n", sumoku::instruction_set()).into_bytes()
            }
        }
    }

    pub(super) fn table(&mut self, set: &Set, results: &Results) -> Vec<u8> {
        let finished = results.iter().filter_map(|(_, result)| result.as_ref().ok());
        let slowest = finished.map(|timing| timing.seconds).fold(0.0, f64::max);
        match self {
            Self::Text(styling) => text(set, results, slowest, *styling).into_bytes(),
            Self::Records(records) => results
                .iter()
                .flat_map(|(strategy, result)| records.record(values(set, *strategy, result, slowest)))
                .collect(),
        }
    }
}

fn text(set: &Set, results: &Results, slowest: f64, styling: Styling) -> String {
    let row = |[name, time, rate, spread, guesses, speed_up]: [&str; 6]| {
        format!("  {name:<13}{time:>11}{rate:>13}{spread:>9}{guesses:>13}{speed_up:>11}")
    };
    let size = counted(set.puzzles.len() as u64, "puzzle", "puzzles");
    let header = row(["strategy", "per puzzle", "puzzles/s", "spread", "guesses", "speed-up"]);
    let mut lines = vec![format!("\n{} ({size})", styling.paint(STRONG, &set.name)), styling.paint(FAINT, header)];
    lines.extend(results.iter().map(|(strategy, result)| match result {
        Ok(timing) => row([
            strategy.name(),
            &seconds(timing.seconds),
            &three_figures(1.0 / timing.seconds),
            &timing.spread.map_or("-".to_owned(), |spread| format!("±{:.1}%", spread * 100.0)),
            &three_figures(timing.guesses),
            &format!("{}x", three_figures(slowest / timing.seconds)),
        ]),
        Err(Failure::TimedOut(position)) => format!("  {strategy:<13}  timed out at puzzle {}", position + 1),
        Err(Failure::Wrong(position)) => format!("  {strategy:<13}  wrong at puzzle {}", position + 1),
    }));
    lines.join("\n") + "\n"
}

/// In the order of [`COLUMNS`].
fn values<'a>(set: &'a Set, strategy: Strategy, result: &Result<Timing, Failure>, slowest: f64) -> [Field<'a>; 9] {
    let status = match result {
        Ok(_) => "ok",
        Err(Failure::TimedOut(_)) => "timeout",
        Err(Failure::Wrong(_)) => "wrong",
    };
    let number =
        |of: &dyn Fn(&Timing) -> Option<f64>| result.as_ref().ok().and_then(of).as_ref().map(Field::json).into();
    [
        set.name.as_str().into(),
        (set.puzzles.len() as u64).into(),
        strategy.name().into(),
        status.into(),
        number(&|timing| Some(timing.seconds)),
        number(&|timing| Some(1.0 / timing.seconds)),
        number(&|timing| timing.spread),
        number(&|timing| Some(timing.guesses)),
        number(&|timing| Some(slowest / timing.seconds)),
    ]
}
