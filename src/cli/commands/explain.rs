//! `sumoku explain`.

use itertools::Itertools;
use serde::Serialize;
use sumoku::logic::{Explanation, LogicError, Step, Technique, explain};
use sumoku::{Cell, Digit, Grid, Limits, Puzzle, Status};

use crate::cli::draw::Drawing;
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, OutputFormat};
use crate::cli::input::Entry;
use crate::cli::output::{Field, Sheet};
use crate::cli::pipeline::{self, Task};
use crate::cli::style::{DOUBTFUL, STRONG};
use crate::cli::verdict;

const UNFINISHED: &str = "timed out before the explanation was complete";

const LEGEND: &str = "Braces hold a cell's candidates, or a set of digits in any order. In a run of singles, a house in \
                      brackets has no other place for the digit.";

const CAGE_LEGEND: &str = "A cage is named by its sum and its first cell, and (cage 13 - 5) is a sum less the cage's other \
                           digits.";

/// A reader loses the place in a longer run.
const MOST_SINGLES_IN_A_RUN: usize = 12;

/// Solve puzzles step by step, as a person would
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku explain puzzle.json")]
#[command(mut_arg("format", |format| format.help("How to write the results [default: grid]")))]
pub struct Args {
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(mut args: Args) -> anyhow::Result<Exit> {
    args.batch.format.get_or_insert(OutputFormat::Grid);
    pipeline::run(&args.batch, || Explainer)
}

/// Writes the record of a puzzle that logic cannot work on, with its warning and exit status.
pub fn refuse(entry: &Entry, error: LogicError, sheet: &mut Sheet) {
    let status = match error {
        LogicError::NoSolution => Status::NoSolution,
        LogicError::MultipleSolutions => Status::Multiple,
        _ => Status::Interrupted,
    };
    if sheet.is_grid() {
        sheet.heading_with(entry, verdict::style(status), verdict::phrase(status));
    } else {
        let message = verdict::message(entry.puzzle(), status, false, &sheet.look().symbols);
        sheet.unanswered(entry, verdict::word(status), &message.unwrap_or_default());
    }
    verdict::warn(sheet, status, false, || entry);
    sheet.exit(verdict::exit(status));
}

/// A digit in a cell, as JSON shows it.
#[derive(Serialize)]
pub struct Move {
    cell: String,
    digit: Digit,
}

impl Move {
    pub fn list(moves: &[(Cell, Digit)]) -> Vec<Self> {
        moves.iter().map(|&(cell, digit)| Self { cell: cell.to_string(), digit }).collect()
    }
}

#[derive(Serialize)]
struct StepRecord {
    technique: &'static str,
    text: String,
    cells: Vec<String>,
    place: Vec<Move>,
    remove: Vec<Move>,
}

struct Explainer;

impl Task for Explainer {
    const COLUMNS: &'static [&'static str] = &["rules", "status", "solved", "steps", "message"];

    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet) {
        let explanation = match explain(entry.puzzle(), limits) {
            Ok(explanation) => explanation,
            Err(error) => return refuse(entry, error, sheet),
        };
        let symbols = &sheet.look().symbols;
        let symbol = |digit| symbols.symbol(digit, entry.puzzle().size());
        if sheet.is_grid() {
            walk_through(entry, &explanation, &symbol, sheet);
        } else {
            record(entry, &explanation, &symbol, sheet);
        }
        if !explanation.is_solved() {
            sheet.say(crate::cli::messages::TIMED_OUT, || (&entry.place, UNFINISHED));
            sheet.exit(Exit::GaveUp);
        }
    }
}

fn record(entry: &Entry, explanation: &Explanation, symbol: &dyn Fn(Digit) -> char, sheet: &mut Sheet) {
    let step_record = |step: &Step| StepRecord {
        technique: step.technique().name(),
        text: step.text_with(symbol),
        cells: step.cells().iter().map(Cell::to_string).collect(),
        place: Move::list(step.placements()),
        remove: Move::list(step.removals()),
    };
    let steps = explanation.steps().iter().map(step_record).collect_vec();
    let (is_solved, text) = (explanation.is_solved(), steps.iter().map(|step| &step.text).join(" "));
    let fields = [
        ("status", if is_solved { "unique" } else { "timeout" }.into()),
        ("solved", is_solved.into()),
        ("steps", if sheet.format() == OutputFormat::Json { Field::json(&steps) } else { text.as_str().into() }),
        ("message", Field::optional((!is_solved).then_some(UNFINISHED))),
    ];
    sheet.record(entry, if is_solved { &text } else { "timeout" }, &fields);
}

fn walk_through(entry: &Entry, explanation: &Explanation, symbol: &dyn Fn(Digit) -> char, sheet: &mut Sheet) {
    let puzzle = entry.puzzle();
    sheet.heading(entry);
    sheet.draw(&Drawing::new(puzzle).axes());
    if puzzle.geometry().block_shape().is_some() {
        sheet.line("Blocks are numbered in reading order.");
    }
    sheet.paragraph(LEGEND);
    if !puzzle.cages().is_empty() {
        sheet.paragraph(CAGE_LEGEND);
    }
    sheet.line("");
    let mut grid = puzzle.givens().clone();
    let runs = explanation.steps().chunk_by(|a, b| is_routine(a) && is_routine(b));
    for (number, steps) in runs.flat_map(|run| run.chunks(MOST_SINGLES_IN_A_RUN)).enumerate() {
        steps.iter().flat_map(Step::placements).for_each(|&(cell, digit)| grid.set(cell, Some(digit)));
        let (title, text) = match steps {
            [step] => (step.technique().name(), step.text_with(symbol)),
            _ => ("singles", steps.iter().map(|step| in_brief(step, puzzle, &grid, symbol)).join(", ") + "."),
        };
        sheet.paragraph(&format!("{}. {} {text}", number + 1, sheet.paint(STRONG, capitalized(title) + ":")));
    }
    sheet.line("");
    sheet.line(if explanation.is_solved() {
        "Solved:".to_owned()
    } else {
        sheet.paint(DOUBTFUL, "The time ran out here:")
    });
    sheet.draw(&Drawing::new(puzzle).digits(&grid).axes());
}

/// "Naked pair", and "XY-wing", whose letters stand for digits.
fn capitalized(name: &str) -> String {
    let letters = name.find(|letter| !('w'..='z').contains(&letter)).unwrap_or(0);
    let (start, rest) = name.split_at(letters.max(1));
    start.to_uppercase() + rest
}

fn is_routine(step: &Step) -> bool {
    use Technique::{CageLastCell, FullHouse, HiddenSingle, NakedSingle};
    matches!(step.technique(), FullHouse | HiddenSingle | NakedSingle | CageLastCell)
}

/// "r1c1 = 5 (row 1)", with just enough to check it by.
fn in_brief(step: &Step, puzzle: &Puzzle, grid: &Grid, symbol: &dyn Fn(Digit) -> char) -> String {
    let why = |cell| match (step.technique(), step.house(), puzzle.cage_of(cell)) {
        (Technique::CageLastCell, _, Some(cage)) => {
            let cage = &puzzle.cages()[cage];
            let others = cage.cells().iter().filter(|&&other| other != cell).filter_map(|&other| grid.get(other));
            format!("cage {}", cage.sum().into_iter().chain(others.map(u32::from)).join(" - "))
        }
        (Technique::FullHouse | Technique::HiddenSingle, Some(house), _) => house.to_string(),
        _ => "last candidate".to_owned(),
    };
    step.placements().iter().map(|&(cell, digit)| format!("{cell} = {} ({})", symbol(digit), why(cell))).join(", ")
}

#[cfg(test)]
mod tests {
    use super::capitalized;

    #[test]
    fn the_letters_of_a_wing_are_all_capitals() {
        assert_eq!(["naked pair", "x-wing", "wxyz-wing"].map(capitalized), ["Naked pair", "X-wing", "WXYZ-wing"]);
    }
}
