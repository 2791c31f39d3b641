//! The results of timing one set.

use anstyle::Style;
use serde::Serialize;

use super::measure::Measurement;
use super::sets::Set;
use crate::cli::report::{Document, Record, Table};
use crate::cli::style::{FAINT, PLAIN, STRONG, counted, grouped, seconds, three_figures};

pub(super) const COLUMNS: &[&str] = &[
    "set",
    "puzzles",
    "strategy",
    "status",
    "seconds_per_puzzle",
    "puzzles_per_second",
    "spread",
    "guesses",
    "speed_up",
    "solved",
];

/// How one strategy did on one set. The library has no such report, since it reads no clock.
#[derive(Serialize)]
struct BenchReport<'a> {
    set: &'a str,
    puzzles: usize,
    strategy: &'static str,
    status: &'static str,
    seconds_per_puzzle: Option<f64>,
    puzzles_per_second: Option<f64>,
    spread: Option<f64>,
    guesses: Option<f64>,
    speed_up: Option<f64>,
    solved: usize,
}

pub(super) struct Comparison<'a> {
    /// How the run measures, for the first table to say.
    pub(super) preface: Option<String>,
    pub(super) set: &'a Set,
    pub(super) measurements: Vec<Measurement>,
}

impl Comparison<'_> {
    /// Over the slowest strategy. Only those that finished the set are compared, as the others solved other puzzles.
    fn speed_up(&self, measurement: &Measurement) -> Option<f64> {
        let seconds = |own: &Measurement| Some(own.timing.as_ref().filter(|_| self.is_finished(own))?.seconds);
        Some(self.measurements.iter().filter_map(seconds).fold(0.0, f64::max) / seconds(measurement)?)
    }

    fn is_finished(&self, measurement: &Measurement) -> bool {
        measurement.solved == self.set.puzzles.len()
    }

    fn text(&self) -> Vec<(Style, String)> {
        let row = |[name, solved, time, rate, spread, guesses, speed_up]: [&str; 7]| {
            format!("  {name:<13}{solved:>7}{time:>12}{rate:>12}{spread:>9}{guesses:>13}{speed_up:>11}")
        };
        let title = format!("{} ({})", self.set.name, counted(self.set.puzzles.len() as u64, "puzzle", "puzzles"));
        let header = row(["strategy", "solved", "per puzzle", "puzzles/s", "spread", "guesses", "speed-up"]);
        let rows = self.measurements.iter().map(|own @ Measurement { strategy, .. }| match (&own.timing, own.wrong) {
            (Some(timing), _) => row([
                strategy.name(),
                &grouped(own.solved as u64),
                &seconds(timing.seconds),
                &three_figures(1.0 / timing.seconds),
                &timing.spread.map_or("-".to_owned(), |spread| format!("±{:.1}%", spread * 100.0)),
                &three_figures(timing.guesses),
                &self.speed_up(own).map_or("-".to_owned(), |speed_up| three_figures(speed_up) + "x"),
            ]),
            (None, Some(position)) => format!("  {strategy:<13}  wrong at puzzle {}", position + 1),
            (None, None) => format!("  {strategy:<13}{:>7}   timed out", 0),
        });
        let mut lines = Vec::from_iter(self.preface.clone().map(|preface| (PLAIN, preface)));
        lines.extend([(PLAIN, String::new()), (STRONG, title), (FAINT, header)]);
        lines.extend(rows.map(|row| (PLAIN, row)));
        lines
    }
}

impl Table for Comparison<'_> {
    fn lines(&self) -> Vec<String> {
        self.text().into_iter().map(|(_, line)| line).collect()
    }

    fn document(&self, document: &mut dyn Document) {
        self.text().iter().for_each(|(style, line)| document.line(*style, line));
    }

    fn rows(&self) -> Vec<Record> {
        let row = |own: &Measurement| {
            let status = if self.is_finished(own) { "ok" } else { "timeout" };
            let timing = own.timing.as_ref();
            Record::of(&BenchReport {
                set: &self.set.name,
                puzzles: self.set.puzzles.len(),
                strategy: own.strategy.name(),
                status: if own.wrong.is_some() { "wrong" } else { status },
                seconds_per_puzzle: timing.map(|timing| timing.seconds),
                puzzles_per_second: timing.map(|timing| 1.0 / timing.seconds),
                spread: timing.and_then(|timing| timing.spread),
                guesses: timing.map(|timing| timing.guesses),
                speed_up: self.speed_up(own),
                solved: own.solved,
            })
        };
        self.measurements.iter().map(row).collect()
    }
}
