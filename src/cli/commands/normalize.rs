//! `sumoku normalize`.

use itertools::Itertools;
use sumoku::symmetry::normalize;
use sumoku::{ClassicGrid, Limits, Puzzle, Status};

use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, OutputFormat};
use crate::cli::input::Entry;
use crate::cli::messages::{Level, Topic};
use crate::cli::output::Sheet;
use crate::cli::pipeline::{self, Classics, Task};
use crate::cli::style::printable;
use crate::cli::{product, verdict};

const NOT_CLASSIC: Topic = Topic::new(Level::Error, "puzzles are not classic 9x9 Sudokus");
const STALE_SOLUTION: Topic = Topic::new(Level::Note, "solutions were copied unchanged");

/// Write the normal (minlex) form of classic 9x9 puzzles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku normalize --unique puzzles.txt")]
pub struct Args {
    /// Keep only the first of equivalent puzzles, with its other columns
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    if args.unique {
        pipeline::run(&args.batch, || Normalizer::<true>)
    } else {
        pipeline::run(&args.batch, || Normalizer::<false>)
    }
}

struct Normalizer<const UNIQUE: bool>;

impl<const UNIQUE: bool> Normalizer<UNIQUE> {
    fn unless_repeated(normal: &ClassicGrid, sheet: &mut Sheet, write: impl FnOnce(&mut Sheet)) {
        if UNIQUE { sheet.unless_repeated(normal, write) } else { write(sheet) }
    }
}

impl<const UNIQUE: bool> Task for Normalizer<UNIQUE> {
    const COLUMNS: &'static [&'static str] = &["normal", "status", "message"];
    const SKIMS: bool = !UNIQUE;

    fn puzzle(&mut self, entry: &Entry, _: &Limits, sheet: &mut Sheet) {
        let Some(grid) = entry.puzzle().as_classic() else { return refuse_other_kind(entry, sheet) };
        let Some(normal) = normalize(&grid) else { return refuse_clash(entry, sheet) };
        let puzzle = Puzzle::from(normal).with_label(entry.puzzle().label().map(str::to_owned));
        Self::unless_repeated(&normal, sheet, |sheet| match sheet.format() {
            OutputFormat::Line if UNIQUE => write_with_columns(entry, &puzzle, sheet),
            _ => product::write(sheet, entry, "normal", &puzzle),
        });
    }

    fn classics(&mut self, classics: &Classics, _: &Limits, sheet: &mut Sheet) {
        for (position, grid) in classics.grids().iter().enumerate() {
            match normalize(grid) {
                Some(normal) => Self::unless_repeated(&normal, sheet, |sheet| sheet.raw_line(&normal.to_line())),
                None => refuse_clash(&classics.entry(position), sheet),
            }
        }
    }
}

/// The normal form and the input's other fields, apart by tabs.
fn write_with_columns(entry: &Entry, normal: &Puzzle, sheet: &mut Sheet) {
    let values = entry.columns().into_iter().flat_map(|columns| columns.values());
    let fields = values.format_with("", |value, put| put(&format_args!("\t{}", printable(&value.replace('\t', " ")))));
    sheet.line(format_args!("{}{fields}", sheet.symbols_of(normal.givens())));
    if entry.record().is_some_and(|record| record.solution().is_some()) {
        let note = "the solution is copied unchanged, so it fits the original puzzle; --format csv keeps that too";
        sheet.say(STALE_SOLUTION, || (&entry.place, note));
    }
}

fn refuse_other_kind(entry: &Entry, sheet: &mut Sheet) {
    let message = "only a 9x9 Sudoku without cages or diagonals has a normal form";
    sheet.unanswered(entry, "invalid", message);
    sheet.say(NOT_CLASSIC, || (&entry.place, message));
    sheet.exit(Exit::Failed);
}

fn refuse_clash(entry: &Entry, sheet: &mut Sheet) {
    sheet.unanswered(entry, verdict::word(Status::NoSolution), "a digit is repeated in a house");
    verdict::warn(sheet, Status::NoSolution, false, || entry);
    sheet.exit(Exit::Improper);
}
