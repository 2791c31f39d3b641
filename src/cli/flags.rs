//! The flags that commands share. A command flattens the groups that it needs into its `Args`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use sumoku::format::{Encoding, Format, ReadOptions, Symbols};
use sumoku::{BlockShape, Cell, Digit, Grid, Limits, PuzzleKind, Strategy};

use super::messages;

/// More threads than this would only use up memory.
const MOST_THREADS: usize = 1024;

// Clap would show a doc comment on a group as the command's own help, so these have plain comments.

// What to read, and how.
#[derive(Clone, Default, clap::Args)]
pub struct InputFlags {
    /// Files, directories, a pasted puzzle or link, or - for stdin
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// Blocks apply in sudoku and killer; in calcudoku (or kenken), digits may repeat in a cage
    #[arg(long, value_parser = rules_parser(), ignore_case = true, help_heading = "Input")]
    pub rules: Option<PuzzleKind>,
    /// The height and width of the blocks, as 3x2
    #[arg(long, value_name = "HxW", value_parser = parse_block, help_heading = "Input")]
    pub block: Option<BlockShape>,
    /// Both diagonals hold every digit once
    #[arg(long, help_heading = "Input")]
    pub diagonal: bool,
    /// The alphabet of the digits, as 0123456789ABCDEF
    #[arg(long, value_name = "ALPHABET", help_heading = "Input")]
    pub symbols: Option<Symbols>,
    /// The input's format, where it is not recognised
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(|_| true), ignore_case = true)]
    #[arg(help_heading = "Input")]
    pub from: Option<Format>,
    /// The input's encoding, as windows-1252 [default: UTF-8, or UTF-16 with a byte-order mark]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub encoding: Option<Encoding>,
    /// Take a puzzle as it was read, although that is in doubt or may lack a rule
    #[arg(long, help_heading = "Input")]
    pub partial: bool,
    /// For a layout, whose cages need no sums yet.
    #[arg(skip)]
    pub has_optional_sums: bool,
}

impl InputFlags {
    pub fn symbols(&self) -> Symbols {
        self.symbols.clone().unwrap_or_default()
    }

    /// Whether a flag changes what the input means.
    pub fn reinterprets(&self) -> bool {
        self.rules.is_some() || self.block.is_some() || self.diagonal || self.symbols.is_some() || self.from.is_some()
    }

    pub fn read_options(&self) -> ReadOptions {
        ReadOptions::default()
            .with_kind(self.rules)
            .with_blocks(self.block)
            .with_diagonals(self.diagonal)
            .with_symbols(self.symbols())
            .with_format(self.from)
            .with_partial(self.partial)
            .with_optional_sums(self.has_optional_sums)
            .with_encoding(self.encoding)
    }
}

// Where to write.
#[derive(Clone, Default, clap::Args)]
pub struct OutputFlags {
    /// Write to this file, replacing it only once it is complete
    #[arg(short = 'o', long = "output", value_name = "FILE", help_heading = "Output")]
    pub path: Option<PathBuf>,
    /// No warnings, notes or progress bar
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

// How many cores and how much time to use.
#[derive(Clone, Default, clap::Args)]
pub struct WorkFlags {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads, help_heading = "Limits")]
    pub threads: Option<NonZeroUsize>,
    /// The time for each puzzle, as 500ms, 5s or 2m
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Limits")]
    pub timeout: Option<Duration>,
}

impl WorkFlags {
    pub fn threads(&self) -> NonZeroUsize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    /// The limits for one puzzle on one thread.
    pub fn limits(&self) -> Limits {
        self.timeout.map_or_else(Limits::default, |timeout| Limits::default().with_timeout(timeout))
    }
}

// Everything that a command needs to answer one puzzle after another.
#[derive(Clone, clap::Args)]
pub struct BatchFlags {
    #[command(flatten)]
    pub input: InputFlags,
    /// How to write the results [default: grid on a terminal, else line]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    pub format: Option<OutputFormat>,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub work: WorkFlags,
}

// The same for a command that has its own way to choose a format.
#[derive(clap::Args)]
pub struct FileFlags {
    #[command(flatten)]
    pub input: InputFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub work: WorkFlags,
}

impl FileFlags {
    pub fn with_format(self, format: OutputFormat) -> BatchFlags {
        BatchFlags { input: self.input, format: Some(format), output: self.output, work: self.work }
    }
}

// A drawn grid is for people; the others give one record for each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum OutputFormat {
    Grid,
    Line,
    Json,
    Csv,
    // Only `explain` offers these.
    #[value(skip)]
    Html,
    #[value(skip)]
    Svg,
}

/// Takes the name of any of these values.
pub fn one_of<T>(values: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync,
{
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(move |text| {
        values.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&text)).ok_or("unknown name")
    })
}

/// Refuses a shape for blocks that the rules leave out.
pub fn ensure_blocks_apply(rules: Option<PuzzleKind>, block: Option<BlockShape>) -> Result<()> {
    ensure!(
        block.is_none() || rules.is_none_or(PuzzleKind::has_blocks),
        "--block needs rules with blocks: sudoku or killer"
    );
    Ok(())
}

pub fn rules_parser() -> impl TypedValueParser<Value = PuzzleKind> {
    let value = |kind: &PuzzleKind| PossibleValue::new(kind.printed_name()).alias(kind.name());
    PossibleValuesParser::new(PuzzleKind::ALL.iter().map(value))
        .try_map(|name| PuzzleKind::from_name(&name).ok_or("unknown rules"))
}

/// Takes the name of any format that passes the test.
pub fn format_parser(is_allowed: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let allowed = Format::ALL.iter().copied().filter(|&format| is_allowed(format));
    PossibleValuesParser::new(allowed.map(Format::name))
        .try_map(|name| Format::from_name(&name).ok_or("unknown format"))
}

pub fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    let value = |&strategy: &Strategy| {
        PossibleValue::new(strategy.name()).aliases((strategy == Strategy::BoxOrdering).then_some("ordering"))
    };
    PossibleValuesParser::new(Strategy::ALL.iter().map(value)).try_map(move |name| {
        Strategy::ALL.iter().copied().find(|strategy| value(strategy).matches(&name, true)).ok_or("unknown strategy")
    })
}

pub fn parse_block(text: &str) -> Result<BlockShape, &'static str> {
    let sides = text.split_once(['x', 'X', '×']).map(|(height, width)| (height.trim().parse(), width.trim().parse()));
    match sides {
        Some((Ok(height), Ok(width))) => Ok(BlockShape { height, width }),
        _ => Err("write the height and the width, as 3x2"),
    }
}

/// How many puzzles to write.
pub fn parse_count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("write a whole number from 1")
}

pub fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MOST_THREADS);
    threads.ok_or_else(|| format!("write a number from 1 to {MOST_THREADS}"))
}

/// A number alone counts as seconds.
pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| !time.is_zero()).ok_or("write a time above zero, as 500ms, 5s or 2m")
}

// The seed of a command that draws random numbers.
#[derive(clap::Args)]
pub struct SeedFlag {
    /// The same seed gives the same output [default: a random one, shown on stderr]
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,
}

impl SeedFlag {
    /// The seed given, or else a random one, which is announced so that the run can be repeated.
    pub fn resolve(&self, output: &OutputFlags) -> Result<u64> {
        if let Some(seed) = self.seed {
            return Ok(seed);
        }
        let seed = getrandom::u64().map_err(|error| anyhow!("cannot choose a seed ({error}): give one with --seed"))?;
        // Many programs round a larger number when they read it from JSON.
        let seed = seed % (1 << f64::MANTISSA_DIGITS);
        messages::note(output.quiet, format_args!("--seed {seed} repeats this run"));
        Ok(seed)
    }
}

/// A digit for one cell, typed as `r2c8=4`. Its meaning depends on the puzzle's size and alphabet.
#[derive(Clone)]
pub struct Given {
    cell: String,
    symbol: char,
}

impl Given {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let parts = text.split_once('=').and_then(|(cell, symbol)| Some((cell.trim(), symbol.trim().parse().ok()?)));
        let (cell, symbol) = parts.ok_or("write a cell and one symbol, as r2c8=4")?;
        Ok(Self { cell: cell.to_ascii_lowercase(), symbol })
    }

    /// Fills the cell, or empties it if the symbol is the blank.
    pub fn write_in(&self, grid: &mut Grid, symbols: &Symbols) -> Result<()> {
        let size = grid.size();
        let mut cells = (0..size).cartesian_product(0..size).map(|(row, column)| Cell::new(row, column));
        let cell = cells.find(|cell| cell.to_string() == self.cell);
        let cell = cell.with_context(|| format!("a {size}x{size} grid has no cell `{}`", self.cell.escape_debug()))?;
        // The symbol of 0 is the blank.
        let digit_of = |symbol| (0..=size as Digit).find(|&digit| symbols.symbol(digit, size) == symbol);
        let digit = digit_of(self.symbol).or_else(|| digit_of(self.symbol.to_ascii_uppercase()));
        let digit =
            digit.with_context(|| format!("a {size}x{size} grid has no digit `{}`", self.symbol.escape_debug()))?;
        grid.set(cell, Some(digit).filter(|&digit| digit > 0));
        Ok(())
    }
}
