//! `sumoku convert`.

use std::borrow::Cow;

use anyhow::Result;
use sumoku::Puzzle;
use sumoku::format::{self, Format, Symbols};
use sumoku::load::Loader;

use crate::cli::exit::Exit;
use crate::cli::flags::{FileFlags, Given, OutputFormat, format_parser};
use crate::cli::input::DamagedText;
use crate::cli::messages::{Level, Topic};
use crate::cli::pipeline::{self, Job, Task};
use crate::cli::report::{Refusal, Report, Schema, Subject};

static REFUSED: Topic = Topic::new(Level::Error, Exit::Failed, "puzzles could not be converted");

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
    let shape = Schema { is_spaced: to == Format::Killer, ..Schema::records(&[]) };
    Ok(pipeline::run(&files.with_format(OutputFormat::Line), shape, || Converter { to, givens: &given })?.exit())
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
    type Report = Converted;

    fn fit_loader(&self, loader: Loader) -> Loader {
        loader.with_notes_kept(self.to.holds_notes())
    }

    fn answer(&mut self, job: &mut Job) -> Result<Converted, Refusal> {
        // The pipeline looks for damaged text in the output, but a link's is compressed.
        if self.to == Format::SudokuPad
            && let Ok(json) = format::write(job.puzzle(), Format::Json)
        {
            DamagedText::check(job.subject.entry, &json)
                .map_err(|loss| Refusal::invalid(&REFUSED, loss.to_string()))?;
        }
        let text = self.text(job.puzzle(), job.subject.symbols);
        text.map(Converted).map_err(|reason| Refusal::invalid(&REFUSED, reason))
    }
}

struct Converted(String);

impl Report for Converted {
    fn line(&self, _: &Subject) -> String {
        self.0.clone()
    }
}
