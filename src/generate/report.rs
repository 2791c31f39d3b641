//! A generated puzzle as a record, with where it came from.

use serde::Serialize;

use crate::format::{Format, Symbols};
use crate::logic::{Band, Grade};
use crate::model::Puzzle;

/// A generated puzzle. It serializes as the members that [`json`](Self::json) adds to the puzzle's own.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GenerateReport {
    /// The puzzle.
    #[serde(skip)]
    pub puzzle: Puzzle,
    /// Its band, if a difficulty was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub band: Option<Band>,
    /// Likewise its rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
    /// The seed of its series.
    pub seed: u64,
}

impl GenerateReport {
    pub(super) fn new(puzzle: Puzzle, grade: Option<Grade>, seed: u64) -> Self {
        Self { puzzle, band: grade.map(Grade::band), rating: grade.map(Grade::rating), seed }
    }

    /// One object that reads as the puzzle.
    pub fn json(&self, symbols: &Symbols) -> String {
        let puzzle = symbols.write_json(&self.puzzle);
        let origin = serde_json::to_string(self).expect("plain data is always JSON");
        format!("{},{}", &puzzle[..puzzle.len() - 1], &origin[1..])
    }

    /// The givens alone where they are the whole puzzle, and else the [`json`](Self::json).
    pub fn line(&self, symbols: &Symbols) -> String {
        match Format::simplest_for(&self.puzzle) {
            Format::Line => symbols.write(self.puzzle.givens()),
            _ => self.json(symbols),
        }
    }
}
