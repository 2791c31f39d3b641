//! `sumoku convert`.

use std::borrow::Cow;

use anyhow::Result;
use sumoku::format::{self, Format, Symbols};
use sumoku::{Limits, Puzzle};

use crate::cli::exit::Exit;
use crate::cli::flags::{FileFlags, OutputFormat, format_parser};
use crate::cli::given::Given;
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

struct Converter<'a> {
    to: Format,
    givens: &'a [Given],
}

impl Converter<'_> {
    fn with_givens(&self, puzzle: &Puzzle, symbols: &Symbols) -> Result<Puzzle> {
        let mut grid = puzzle.givens().clone();
        self.givens.iter().try_for_each(|given| given.write_in(&mut grid, symbols))?;
        Ok(puzzle.with_givens(grid)?)
    }

    fn text(&self, puzzle: &Puzzle, symbols: &Symbols) -> Result<String, String> {
        let mut puzzle = Cow::Borrowed(puzzle);
        if !self.givens.is_empty() {
            puzzle = Cow::Owned(self.with_givens(&puzzle, symbols).map_err(|error| format!("--given: {error}"))?);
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
                sheet.line("invalid");
                sheet.exit(Exit::Failed);
            }
        }
    }
}
