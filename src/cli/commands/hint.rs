//! `sumoku hint`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use itertools::Itertools;
use serde::Serialize;
use sumoku::format::Symbols;
use sumoku::logic::{Hint, HintLevel, Mistake, Technique, hint};
use sumoku::{Cell, Digit, Grid, Limits};

use super::explain::{Move, refuse};
use crate::cli::draw::{Drawing, Mark};
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, OutputFormat};
use crate::cli::input::Entry;
use crate::cli::messages::{Level, Topic};
use crate::cli::output::{Field, Sheet};
use crate::cli::pipeline::{self, Task};
use crate::cli::style::{BAD, FAINT, GOOD};

pub const MISFIT: Topic = Topic::new(Level::Error, "puzzles are not the size of the progress");

const LONGEST_PROGRESS: u64 = 1 << 20;

/// Check your digits and get a nudge towards the next one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku hint --progress my-digits.txt --level 2 puzzle.json")]
#[command(mut_arg("format", |format| format.help("How to write the results [default: grid]")))]
pub struct Args {
    /// Your digits so far, row by row with . for a blank, or a file that holds them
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
    let symbols = args.batch.input.symbols();
    let progress = args.progress.map(|given| read_progress(&given, &symbols)).transpose()?;
    pipeline::run(&args.batch, || Hinter { progress: progress.as_ref(), level: args.level })
}

fn read_progress(given: &str, symbols: &Symbols) -> anyhow::Result<Grid> {
    if !Path::new(given).exists() {
        return symbols
            .read(given)
            .map_err(|error| anyhow!("--progress is neither a file nor a grid: {}", error.cause()));
    }
    let read = |file: File| io::read_to_string(encoding_rs_io::DecodeReaderBytes::new(file).take(LONGEST_PROGRESS + 1));
    let text = File::open(given).and_then(read).with_context(|| format!("cannot read {given}"))?;
    ensure!(text.len() as u64 <= LONGEST_PROGRESS, "{given} is longer than the limit of 1 MiB");
    symbols
        .read(text.trim_start_matches('\u{FEFF}'))
        .map_err(|error| anyhow!("{given} is not a grid: {}", error.cause()))
}

#[derive(Serialize)]
struct MistakeRecord {
    cell: String,
    digit: Digit,
    text: String,
}

struct Hinter<'a> {
    progress: Option<&'a Grid>,
    level: HintLevel,
}

impl Task for Hinter<'_> {
    const COLUMNS: &'static [&'static str] = &["rules", "status", "level", "mistakes", "technique", "text", "message"];

    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet) {
        let puzzle = entry.puzzle();
        let symbols = &sheet.look().symbols;
        let symbol = |digit| symbols.symbol(digit, puzzle.size());
        match hint(puzzle, self.progress.unwrap_or(puzzle.givens()), limits) {
            Ok(hint) if sheet.is_grid() => self.show(entry, &hint, &symbol, sheet),
            Ok(hint) => self.record(entry, &hint, &symbol, sheet),
            Err(error) => refuse(entry, error, sheet),
        }
    }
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

    fn show(&self, entry: &Entry, hint: &Hint, symbol: &dyn Fn(Digit) -> char, sheet: &mut Sheet) {
        sheet.heading(entry);
        for mistake in hint.mistakes() {
            sheet.paragraph(&sheet.paint(BAD, mistake.text_with(symbol)));
        }
        if !hint.mistakes().is_empty() {
            sheet.paragraph("Rub out what is wrong. The hint goes on from your other digits.");
        } else if self.progress.is_some() {
            sheet.line(sheet.paint(GOOD, "None of your digits is wrong."));
        }
        sheet.draw(&self.drawing(entry, hint));
        hint.text_with(self.level, symbol).lines().for_each(|line| sheet.paragraph(line));
        if let Some(next) = HintLevel::from_number(self.level.number() + 1).filter(|_| hint.placement().is_some()) {
            sheet.line(sheet.paint(FAINT, format_args!("For more, use --level {}.", next.number())));
        }
    }

    fn drawing<'a>(&self, entry: &'a Entry, hint: &Hint) -> Drawing<'a> {
        let mut grid = self.progress.unwrap_or(entry.puzzle().givens()).clone();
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
