//! `sumoku convert`.

use std::borrow::Cow;

use anyhow::{Context, Result};
use sumoku::format::{self, Format, Symbols};
use sumoku::{Digit, Limits, Puzzle};

use crate::cli::exit::Exit;
use crate::cli::flags::{FileFlags, OutputFormat, format_parser};
use crate::cli::input::Entry;
use crate::cli::messages::{Level, Topic};
use crate::cli::output::Sheet;
use crate::cli::pipeline::{self, Task};

const REFUSED: Topic = Topic::new(Level::Error, "puzzles could not be converted");

const EXAMPLES: &str = "\
Examples:
  sumoku convert --to sudokupad puzzle.killer
  sumoku convert --to killer --given r2c8=4 draft.killer -o final.killer";

/// Rewrite puzzles in another format, or as a link to play in a browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The format to write; json and killer hold every puzzle
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(Format::is_writable), ignore_case = true)]
    to: Format,
    /// Givens to set, as r2c8=4 or r2c8=4,r5c1=9; r2c8=. removes one
    #[arg(long, value_name = "CELL=DIGIT", value_parser = Given::parse, value_delimiter = ',')]
    given: Vec<Given>,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(Args { to, given, files }: Args) -> Result<Exit> {
    pipeline::run(&files.with_format(OutputFormat::Line), || Converter { to, givens: &given })
}

/// A given as it was typed. Its meaning depends on the puzzle's size and alphabet.
#[derive(Clone)]
struct Given {
    cell: String,
    symbol: char,
}

impl Given {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let parts = text.split_once('=').and_then(|(cell, symbol)| Some((cell.trim(), symbol.trim().parse().ok()?)));
        let (cell, symbol) = parts.ok_or("write a cell and one symbol, as r2c8=4")?;
        Ok(Self { cell: cell.to_ascii_lowercase(), symbol })
    }

    fn set_in(&self, puzzle: &Puzzle, symbols: &Symbols) -> Result<Puzzle> {
        let size = puzzle.size();
        let cell = puzzle.geometry().cells().find(|cell| cell.to_string() == self.cell);
        let cell = cell.with_context(|| format!("--given: a {size}x{size} grid has no cell `{}`", self.cell))?;
        // The symbol of 0 is the blank.
        let digit_of = |symbol| (0..=size as Digit).find(|&digit| symbols.symbol(digit, size) == symbol);
        let digit = digit_of(self.symbol).or_else(|| digit_of(self.symbol.to_ascii_uppercase()));
        let digit = digit.with_context(|| format!("--given: a {size}x{size} grid has no digit `{}`", self.symbol))?;
        let mut givens = puzzle.givens().clone();
        givens.set(cell, Some(digit).filter(|&digit| digit > 0));
        Ok(puzzle.with_givens(givens)?)
    }
}

struct Converter<'a> {
    to: Format,
    givens: &'a [Given],
}

impl Converter<'_> {
    fn text(&self, puzzle: &Puzzle, symbols: &Symbols) -> Result<String, String> {
        let mut puzzle = Cow::Borrowed(puzzle);
        for given in self.givens {
            puzzle = Cow::Owned(given.set_in(&puzzle, symbols).map_err(|error| error.to_string())?);
        }
        format::write(&puzzle, self.to).map_err(|error| format!("{error}\nhelp: --to json holds every puzzle"))
    }
}

impl Task for Converter<'_> {
    const COLUMNS: &'static [&'static str] = &[];

    fn puzzle(&mut self, entry: &Entry, _: &Limits, sheet: &mut Sheet) {
        match self.text(entry.puzzle(), &sheet.look().symbols) {
            Ok(text) => {
                if self.to == Format::Killer {
                    sheet.part(entry.index);
                }
                sheet.line(text);
            }
            Err(reason) => {
                sheet.say(REFUSED, || (&entry.place, reason));
                sheet.exit(Exit::Failed);
            }
        }
    }
}
