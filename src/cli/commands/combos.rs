//! `sumoku combos`.

use anyhow::{Context, Result};
use itertools::Itertools;
use sumoku::logic::{Combos, combos};
use sumoku::{Digit, MAX_CAGED_SIZE};

use crate::cli::exit::Exit;
use crate::cli::flags::{OutputFlags, OutputFormat};
use crate::cli::messages::{self, Level, Log, Topic};
use crate::cli::pipeline::TableOutput;
use crate::cli::report::{Document, Record, Table};
use crate::cli::style::PLAIN;

static COMMON_DIGITS: Topic = Topic::new(Level::Note, Exit::Success, "notes on common digits");

/// List the sets of digits that fill a cage
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku combos 22 4 --with 9 --without 1")]
pub struct Args {
    /// The cage's sum
    sum: u32,
    /// How many cells it has
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_CAGED_SIZE as i64))]
    cells: u8,
    /// Digits that it must hold, as 5 or 5,9
    #[arg(long, value_name = "D", value_delimiter = ',')]
    with: Vec<String>,
    /// Digits that it must not hold
    #[arg(long, value_name = "D", value_delimiter = ',')]
    without: Vec<String>,
    /// The size of the grid, which is its highest digit
    #[arg(long, value_name = "N", default_value_t = 9)]
    size: usize,
    /// How to write the results [default: grid on a terminal, else line]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    format: Option<OutputFormat>,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(args: Args) -> Result<Exit> {
    let (with, without) = (digits(&args.with, args.size)?, digits(&args.without, args.size)?);
    let combos = combos(args.sum, args.cells.into(), args.size, &with, &without)?;
    let mut output = TableOutput::open(&args.output, args.format, &["digits"])?;
    output.write(&combos)?;
    output.finish()?;
    if !combos.sets().is_empty() {
        return Ok(Exit::Success);
    }
    let (Args { sum, cells, size, .. }, is_free) = (&args, with.is_empty() && without.is_empty());
    let such = if is_free { "" } else { " as asked" };
    messages::note(
        args.output.quiet,
        format_args!("no set of {cells} different digits up to {size} makes {sum}{such}"),
    );
    Ok(Exit::Improper)
}

/// Takes numbers and the letters above 9. Where no digit has two figures, `59` is 5 and 9.
fn digits(values: &[String], size: usize) -> Result<Vec<Digit>> {
    let mut digits = Vec::new();
    for word in values.iter().flat_map(|value| value.split_whitespace()) {
        let one_by_one = || word.chars().map(|symbol| symbol.to_digit(36).map(|digit| digit as Digit)).collect();
        let read = word.parse().ok().filter(|_| size > 9).map(|digit| vec![digit]).or_else(one_by_one);
        digits.extend(read.with_context(|| format!("{word} is not a digit: write digits as 5 or 5,9"))?);
    }
    Ok(digits)
}

impl Table for Combos {
    fn lines(&self) -> Vec<String> {
        self.sets().iter().map(|set| set.iter().join(" ")).collect()
    }

    fn rows(&self) -> Vec<Record> {
        self.lines().iter().map(|line| Record::single("digits", line)).collect()
    }

    fn beside_rows(&self, log: &mut Log) {
        common(self).iter().for_each(|common| log.add(&COMMON_DIGITS, &|| Level::Note.headed(common)));
    }

    fn objects(&self) -> Vec<Record> {
        vec![Record::of(self)]
    }

    fn document(&self, document: &mut dyn Document) {
        self.lines().iter().chain(&common(self)).for_each(|line| document.line(PLAIN, line));
    }
}

fn common(combos: &Combos) -> Option<String> {
    let digits = if combos.common().is_empty() { "no digit".to_owned() } else { combos.common().iter().join(" ") };
    (!combos.sets().is_empty()).then(|| format!("common to all: {digits}"))
}
