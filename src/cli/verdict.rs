//! How commands tell what solving found out.

use std::borrow::Borrow;

use anstyle::Style;
use itertools::Itertools;
use sumoku::diagnose::contradictions;
use sumoku::format::Symbols;
use sumoku::{Puzzle, Status};

use super::exit::Exit;
use super::input::Entry;
use super::messages::{NO_SOLUTION, SEVERAL_SOLUTIONS, TIMED_OUT};
use super::output::Sheet;
use super::style::{BAD, DOUBTFUL, GOOD};

/// How many plain reasons for having no solution fit in one message.
const MOST_REASONS: usize = 3;

/// The word for a status in the output.
pub fn word(status: Status) -> &'static str {
    match status {
        Status::Unique => "unique",
        Status::Multiple => "multiple",
        Status::Solved => "solved",
        Status::NoSolution => "none",
        _ => "timeout",
    }
}

/// The same for people.
pub fn phrase(status: Status) -> &'static str {
    match status {
        Status::Unique => "one solution",
        Status::Multiple => "several solutions",
        Status::Solved => "solved",
        Status::NoSolution => "no solution",
        _ => "timed out",
    }
}

pub fn style(status: Status) -> Style {
    match status {
        Status::Unique | Status::Solved => GOOD,
        Status::NoSolution => BAD,
        _ => DOUBTFUL,
    }
}

/// The exit status for a command that needs exactly one solution.
pub fn exit(status: Status) -> Exit {
    match status {
        Status::Unique | Status::Solved => Exit::Success,
        Status::Multiple | Status::NoSolution => Exit::Improper,
        _ => Exit::GaveUp,
    }
}

/// What is amiss, if anything, with the reason where it is plain.
pub fn message(puzzle: &Puzzle, status: Status, has_solution: bool, symbols: &Symbols) -> Option<String> {
    Some(match status {
        Status::Unique | Status::Solved => return None,
        Status::Multiple => "more than one solution".to_owned(),
        Status::NoSolution => match &contradictions(puzzle)[..] {
            [] => "no solution".to_owned(),
            faults => {
                let mut reasons = faults
                    .iter()
                    .take(MOST_REASONS)
                    .map(|fault| fault.text_with(|digit| symbols.symbol(digit, puzzle.size())));
                format!("no solution: {}", reasons.join("; "))
            }
        },
        _ if has_solution => "timed out after one solution, so its uniqueness is unproved".to_owned(),
        _ => "timed out".to_owned(),
    })
}

/// Warns of what is amiss, if anything. `entry` is called only if the warning may be shown.
#[inline]
pub fn warn<E: Borrow<Entry>>(sheet: &mut Sheet, status: Status, has_solution: bool, entry: impl FnOnce() -> E) {
    warn_with(sheet, status, has_solution, "sumoku check", entry);
}

/// A warning that names what to type for a diagnosis.
#[inline]
pub fn warn_with<E: Borrow<Entry>>(
    sheet: &mut Sheet,
    status: Status,
    has_solution: bool,
    remedy: &str,
    entry: impl FnOnce() -> E,
) {
    let (topic, advice) = match status {
        Status::Unique | Status::Solved => return,
        Status::Multiple => (SEVERAL_SOLUTIONS, Some("shows where they differ")),
        Status::NoSolution => (NO_SOLUTION, Some("looks for the mistake")),
        _ => (TIMED_OUT, None),
    };
    let symbols = &sheet.look().symbols;
    sheet.say(topic, || {
        let entry = entry();
        let entry: &Entry = entry.borrow();
        let advice = advice.map_or(String::new(), |advice| format!(" (`{remedy}` {advice})"));
        (entry.place.clone(), message(entry.puzzle(), status, has_solution, symbols).unwrap_or_default() + &advice)
    });
}
