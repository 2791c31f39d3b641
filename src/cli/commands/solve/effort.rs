//! `solve --effort`: a heat map of the digits tried in each cell.

use std::io;

use sumoku::{Goal, Limits, Strategy};

use super::stats::Stats;
use crate::cli::draw::{Drawing, Look};
use crate::cli::flags::OutputFormat;
use crate::cli::input::Entry;
use crate::cli::output::{Field, Sheet};
use crate::cli::pipeline::Task;
use crate::cli::style::{Styling, counted};

/// Stands in for a strategy that keeps no count.
const STAND_IN: Strategy = Strategy::Propagate;

pub(super) struct Effort<'a> {
    pub(super) strategy: Strategy,
    pub(super) goal: Goal,
    pub(super) stats: &'a Stats,
}

impl Task for Effort<'_> {
    const COLUMNS: &'static [&'static str] = &["rules", "status", "solution", "guesses", "effort", "message"];

    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet) {
        let puzzle = entry.puzzle();
        // The counts are those of one thread.
        let limits = limits.started().with_threads(std::num::NonZeroUsize::MIN);
        let (mut strategy, mut solver) = (self.strategy, self.strategy.solver());
        let answer = self.stats.time(|| solver.solve(puzzle, self.goal, &limits));
        self.stats.count([answer.guesses].into_iter());
        if solver.effort().is_none() {
            (strategy, solver) = (STAND_IN, STAND_IN.solver());
            solver.solve(puzzle, self.goal, &limits);
        }
        let counts = solver.effort().unwrap_or_default();
        super::write(entry, &answer, Field::json(&counts), sheet);

        let map = Drawing::new(puzzle).heat(&counts);
        let total = format!("{strategy} tried {} in all.", counted(counts.iter().sum(), "digit", "digits"));
        match sheet.format() {
            OutputFormat::Grid => {
                sheet.line("Digits tried in each cell:");
                sheet.draw(&map);
                sheet.line(total);
            }
            OutputFormat::Line => {
                let look = Look { styling: Styling::of(&io::stderr()), ..sheet.look().clone() };
                sheet.report(format!("Digits tried in each cell of {}:\n{}{total}", entry.place, map.render(&look)));
            }
            OutputFormat::Json | OutputFormat::Csv => {}
        }
    }
}
