//! `sumoku hint`.

mod progress;

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;
use sumoku::diagnose::diagnose;
use sumoku::logic::{Hint, HintLevel, LogicError, Mistake, Technique, hint};
use sumoku::{Cell, Digit, Grid, Limits, Status, Strategy};

use self::progress::Progress;
use super::explain::{Move, refuse};
use crate::cli::draw::{Drawing, Mark};
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, OutputFormat};
use crate::cli::input::Entry;
use crate::cli::messages::{Level, Topic};
use crate::cli::output::{Field, Sheet};
use crate::cli::pipeline::{self, Task};
use crate::cli::style::{BAD, FAINT, GOOD};

const MISFIT: Topic = Topic::new(Level::Error, "puzzles do not fit the progress");

/// How long a player is kept waiting to learn why a puzzle has no solution.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(3);

const EXAMPLES: &str = "\
Examples:
  sumoku hint --progress my-digits.txt --level 2 puzzle.json
  sumoku hint --progress r1c1=4,r2c1=3 puzzle.json";

/// Check your digits and get a nudge towards the next one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |format| format.help("How to write the results [default: grid]")))]
pub struct Args {
    /// Your digits: row by row with . for a blank, or as r1c1=4,r2c1=3; or a file of them, or - for stdin
    #[arg(long, value_name = "GRID", allow_hyphen_values = true)]
    progress: Option<String>,
    /// 1 where to look, 2 the technique, 3 the reasoning, 4 the digit
    #[arg(long, value_name = "1..4", default_value = "1", value_parser = parse_level)]
    level: HintLevel,
    #[command(flatten)]
    batch: BatchFlags,
}

fn parse_level(text: &str) -> Result<HintLevel, &'static str> {
    text.parse().ok().and_then(HintLevel::from_number).ok_or("write 1, 2, 3 or 4")
}

pub fn run(mut args: Args) -> anyhow::Result<Exit> {
    args.batch.format.get_or_insert(OutputFormat::Grid);
    let progress = args.progress.map(|argument| Progress::open(&argument, &args.batch)).transpose()?;
    pipeline::run(&args.batch, || Hinter { progress: progress.as_ref(), level: args.level })
}

#[derive(Serialize)]
struct MistakeRecord {
    cell: String,
    digit: Digit,
    text: String,
}

struct Hinter<'a> {
    progress: Option<&'a Progress>,
    level: HintLevel,
}

impl Task for Hinter<'_> {
    const COLUMNS: &'static [&'static str] = &["rules", "status", "level", "mistakes", "technique", "text", "message"];

    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet) {
        let (puzzle, limits) = (entry.puzzle(), limits.started());
        let symbols = &sheet.look().symbols;
        let symbol = |digit| symbols.symbol(digit, puzzle.size());
        let digits = match self.progress.map(|progress| progress.grid(puzzle, symbols)) {
            None => puzzle.givens().clone(),
            Some(Ok(digits)) => digits,
            Some(Err(error)) => return misfit(entry, format!("{error:#}"), sheet),
        };
        match hint(puzzle, &digits, &limits) {
            Ok(hint) if sheet.is_grid() => self.show(entry, digits, &hint, &symbol, sheet),
            Ok(hint) => self.record(entry, &hint, &symbol, sheet),
            Err(error @ LogicError::ProgressSize { .. }) => misfit(entry, error.to_string(), sheet),
            Err(LogicError::NoSolution) if sheet.is_grid() => show_diagnosis(entry, limits, &symbol, sheet),
            Err(error) => refuse(entry, error, sheet),
        }
    }
}

fn misfit(entry: &Entry, message: String, sheet: &mut Sheet) {
    if !sheet.is_grid() {
        sheet.unanswered(entry, "invalid", &message);
    }
    sheet.say(MISFIT, || (&entry.place, message));
    sheet.exit(Exit::Failed);
}

/// A player's puzzle with no solution is most likely mistyped, so the hint is where.
fn show_diagnosis(entry: &Entry, limits: Limits, symbol: &dyn Fn(Digit) -> char, sheet: &mut Sheet) {
    let diagnosis = diagnose(entry.puzzle(), &mut *Strategy::Auto.solver(), &limits.with_timeout(DIAGNOSIS_TIME));
    if diagnosis.status() != Status::NoSolution {
        return refuse(entry, LogicError::NoSolution, sheet);
    }
    sheet.heading(entry);
    diagnosis.text_with(symbol).lines().for_each(|line| sheet.paragraph(line));
    sheet.exit(Exit::Improper);
}

impl Hinter<'_> {
    fn record(&self, entry: &Entry, hint: &Hint, symbol: &dyn Fn(Digit) -> char, sheet: &mut Sheet) {
        let mistake_record = |mistake: &Mistake| MistakeRecord {
            cell: mistake.cell().to_string(),
            digit: mistake.digit(),
            text: mistake.text_with(symbol),
        };
        let mistakes = hint.mistakes().iter().map(mistake_record).collect_vec();
        let text = hint.text_with(self.level, symbol).replace('\n', " ");
        let technique = hint.technique().filter(|_| self.level >= HintLevel::Technique);
        let placement = hint.placement().filter(|_| self.level == HintLevel::Answer);
        let fields = [
            ("status", "unique".into()),
            ("level", u64::from(self.level.number()).into()),
            ("mistakes", Field::json(&mistakes)),
            ("technique", technique.map(Technique::name).into()),
            ("text", text.as_str().into()),
            ("cells", Field::json(&hint.cells(self.level).iter().map(Cell::to_string).collect_vec())),
            ("place", Field::json(&Move::list(placement.as_slice()))),
        ];
        sheet.record(entry, mistakes.iter().map(|mistake| &mistake.text).chain([&text]).join(" "), &fields);
    }

    fn show(&self, entry: &Entry, digits: Grid, hint: &Hint, symbol: &dyn Fn(Digit) -> char, sheet: &mut Sheet) {
        sheet.heading(entry);
        for mistake in hint.mistakes() {
            sheet.paragraph(&sheet.paint(BAD, mistake.text_with(symbol)));
        }
        if !hint.mistakes().is_empty() {
            sheet.paragraph("Rub out what is wrong. The hint goes on from your other digits.");
        } else if self.progress.is_some() {
            sheet.line(sheet.paint(GOOD, "None of your digits is wrong."));
        }
        sheet.draw(&self.drawing(entry, digits, hint));
        hint.text_with(self.level, symbol).lines().for_each(|line| sheet.paragraph(line));
        if let Some(next) = HintLevel::from_number(self.level.number() + 1).filter(|_| hint.placement().is_some()) {
            sheet.line(sheet.paint(FAINT, format_args!("For more, use --level {}.", next.number())));
        }
    }

    fn drawing<'a>(&self, entry: &'a Entry, mut grid: Grid, hint: &Hint) -> Drawing<'a> {
        let mark = if self.level >= HintLevel::Reasoning { Mark::Focus } else { Mark::Area };
        let mut faults = hint.mistakes().iter().map(Mistake::cell).collect_vec();
        if let Some((cell, digit)) = hint.placement().filter(|_| self.level == HintLevel::Answer) {
            grid.set(cell, Some(digit));
            faults.retain(|&fault| fault != cell);
        }
        let drawing = Drawing::new(entry.puzzle()).digits(&grid).axes();
        drawing.mark(hint.cells(self.level).iter().copied(), mark).mark(faults, Mark::Fault)
    }
}
