//! The binary, run as a user runs it.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod check;
mod convert;
mod files;
mod gate;
mod help;
mod solving;
mod streams;

use std::process::Command;

use serde_json::Value;

const SUDOKU: &str = "89.35...1..67925.8.5...8...67.2..8.442...5..93.9.74..5.68..7...7.....9.6...9..48.";
const SUDOKU_SOLVED: &str = "894356721136792548257418693675239814421685379389174265968547132743821956512963487";
const KILLER: &str = include_str!("../fixtures/newspaper.killer");
const KILLER_SOLVED: &str = "396214578174856239825973416931627854482531967567498123659342781218769345743185692";
const TWO_SOLUTIONS: &str = ".2.4.4.221434321";
/// In reading order, the clash in the last row is met only after filling the rest in every way.
const ENDLESS: &str = "...............................................................12345678.........9";
const CLASH: &str = "11..............";

/// A grid with more solutions than can ever be counted.
fn empty_grid() -> String {
    ".".repeat(81)
}

fn lines(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// The binary, for a test that needs more than arguments and stdin.
fn program(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sumoku"));
    command.args(args);
    command
}

impl common::Run {
    fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect("each line is JSON")).collect()
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(self.stdout.as_bytes());
        reader.into_deserialize().map(|row| row.expect("the rows are alike")).collect()
    }

    /// Requires an exit status, and a message that holds some text.
    #[track_caller]
    fn ends_with(&self, status: i32, message: &str) {
        assert!(self.status == status && self.stderr.contains(message), "{self:?}");
    }
}
