//! `solve --all`: every solution, written as it is found.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use sumoku::{End, Grid, Limits, Solver, Status};

use super::stats::Stats;
use crate::cli::draw::Drawing;
use crate::cli::exit::Exit;
use crate::cli::flags::OutputFormat;
use crate::cli::input::{Cause, Entry, Fault};
use crate::cli::messages::{TIMED_OUT, UNSETTLED};
use crate::cli::output::{Field, Sheet};
use crate::cli::pipeline::Task;
use crate::cli::style::{FAINT, counted, grouped};
use crate::cli::verdict;

pub(super) struct AllSolutions<'a> {
    pub(super) solver: Box<dyn Solver + Send>,
    pub(super) most: Option<NonZeroU64>,
    pub(super) stats: &'a Stats,
}

impl Task for AllSolutions<'_> {
    const COLUMNS: &'static [&'static str] = &["rules", "index", "status", "solution", "message"];

    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet) {
        open(entry, sheet);
        let mut found = 0;
        let mut on_solution = |solution: &Grid| {
            found += 1;
            write_solution(entry, found, solution, sheet);
            let wants_more = NonZeroU64::new(found) != self.most && sheet.flow();
            if wants_more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let outcome = self.stats.time(|| self.solver.search(entry.puzzle(), limits, &mut on_solution));
        self.stats.count([outcome.guesses].into_iter());
        close(entry, found, outcome.end, sheet);
    }

    fn invalid(&mut self, fault: &Fault, sheet: &mut Sheet) {
        if let (Cause::Record(index, _), OutputFormat::Line) = (&fault.cause, sheet.format()) {
            sheet.part(*index);
        }
        sheet.invalid(fault);
    }

    fn unsettled(&mut self, entry: &Entry, sheet: &mut Sheet) {
        open(entry, sheet);
        write_status(entry, Status::Interrupted, UNSETTLED, sheet);
    }
}

fn open(entry: &Entry, sheet: &mut Sheet) {
    match sheet.format() {
        OutputFormat::Grid => sheet.heading(entry),
        OutputFormat::Line => sheet.part(entry.index),
        OutputFormat::Json | OutputFormat::Csv => {}
    }
}

fn write_solution(entry: &Entry, number: u64, solution: &Grid, sheet: &mut Sheet) {
    if sheet.is_grid() {
        sheet.line(sheet.paint(FAINT, format_args!("Solution {}", grouped(number))));
        sheet.draw(&Drawing::new(entry.puzzle()).digits(solution));
    } else {
        let line = sheet.symbols_of(solution);
        let fields = [("index", entry.index.into()), ("status", "solved".into()), ("solution", line.as_str().into())];
        sheet.record(entry, &line, &fields);
    }
}

fn close(entry: &Entry, found: u64, end: End, sheet: &mut Sheet) {
    let solutions = || counted(found, "solution", "solutions");
    match end {
        End::Exhausted if found == 0 => {
            let message = verdict::message(entry.puzzle(), Status::NoSolution, false, &sheet.look().symbols);
            write_status(entry, Status::NoSolution, &message.unwrap_or_default(), sheet);
            verdict::warn(sheet, Status::NoSolution, false, || entry);
            sheet.exit(Exit::Improper);
        }
        End::Interrupted => {
            let message = format!("timed out after {}, and there may be more", solutions());
            write_status(entry, Status::Interrupted, &message, sheet);
            sheet.say(TIMED_OUT, || (&entry.place, message));
            sheet.exit(Exit::GaveUp);
        }
        End::Exhausted if sheet.is_grid() => sheet.line(format_args!("{} in all.", solutions())),
        End::Stopped if sheet.is_grid() => sheet.line(format_args!("Stopped at the limit of {}.", solutions())),
        _ => {}
    }
}

/// The record that ends a list which is empty or cut short.
fn write_status(entry: &Entry, status: Status, message: &str, sheet: &mut Sheet) {
    if sheet.is_grid() {
        return sheet.line(sheet.paint(verdict::style(status), verdict::phrase(status)));
    }
    let word = verdict::word(status);
    let fields = [
        ("index", entry.index.into()),
        ("status", word.into()),
        ("solution", Field::Null),
        ("message", message.into()),
    ];
    sheet.record(entry, word, &fields);
}
