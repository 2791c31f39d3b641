//! `sumoku combos`.

use anyhow::{Context, Result};
use itertools::Itertools;
use sumoku::logic::{Combos, combos};
use sumoku::{Digit, MAX_CAGED_SIZE};

use crate::cli::exit::Exit;
use crate::cli::flags::{OutputFlags, OutputFormat};
use crate::cli::messages::{self, Level};
use crate::cli::output::Destination;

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
    let mut destination = Destination::open(args.output.path.as_deref())?;
    let usual = if destination.is_terminal() { OutputFormat::Grid } else { OutputFormat::Line };
    let format = args.format.unwrap_or(usual);
    destination.write(written(&combos, format))?;
    destination.finish()?;
    let remark = if combos.sets().is_empty() {
        let such = if with.is_empty() && without.is_empty() { "" } else { " as asked" };
        Some(format!("no set of {} different digits up to {} makes {}{such}", args.cells, args.size, args.sum))
    } else {
        // Scripts get only the sets on stdout.
        matches!(format, OutputFormat::Line | OutputFormat::Csv).then(|| common(&combos))
    };
    if let Some(remark) = remark.filter(|_| !args.output.quiet) {
        messages::print(&Level::Note.headed(remark));
    }
    Ok(if combos.sets().is_empty() { Exit::Improper } else { Exit::Success })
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

fn written(combos: &Combos, format: OutputFormat) -> String {
    let lines: String = combos.sets().iter().map(|set| set.iter().join(" ") + "\n").collect();
    match format {
        OutputFormat::Json => format!("{}\n", serde_json::json!({"sets": combos.sets(), "common": combos.common()})),
        OutputFormat::Csv => format!("digits\n{lines}"),
        OutputFormat::Grid if !lines.is_empty() => format!("{lines}{}\n", common(combos)),
        OutputFormat::Grid | OutputFormat::Line => lines,
    }
}

fn common(combos: &Combos) -> String {
    match combos.common() {
        [] => "common to all: no digit".to_owned(),
        digits => format!("common to all: {}", digits.iter().join(" ")),
    }
}
