//! `sumoku convert`.

use std::borrow::Cow;

use anyhow::Result;
use sumoku::format::{self, Format, Symbols};
use sumoku::load::Loader;
use sumoku::{Goal, Grid, Puzzle, Solver, Status, Strategy};

use crate::cli::exit::Exit;
use crate::cli::flags::{FileFlags, Given, OutputFormat, format_parser};
use crate::cli::input::DamagedText;
use crate::cli::messages::{Level, Topic};
use crate::cli::pipeline::{self, Job, Task};
use crate::cli::report::{Refusal, Report, Schema, Subject};

static REFUSED: Topic = Topic::new(Level::Error, Exit::Failed, "puzzles could not be converted");
static UNSOLVED: Topic = Topic::new(Level::Warning, Exit::Success, "puzzles were written without a solution");

/// It bounds the wait for a link where no timeout is given.
const MOST_GUESSES: u64 = 5_000_000;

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
    /// Leave the solution out of sudokupad and fpuzzles, where it lets the site confirm a solve
    #[arg(long)]
    no_solution: bool,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(Args { to, given, no_solution, files }: Args) -> Result<Exit> {
    let shape = Schema { is_spaced: to == Format::Killer, ..Schema::records(&[]) };
    let solver = || (to.holds_solution() && !no_solution).then(|| Strategy::Auto.solver());
    let converter = || Converter { to, givens: &given, solver: solver() };
    Ok(pipeline::run(&files.with_format(OutputFormat::Line), shape, converter)?.exit())
}

struct Converter<'a> {
    to: Format,
    givens: &'a [Given],
    /// There is none unless the solution is to be written.
    solver: Option<Box<dyn Solver + Send>>,
}

impl Converter<'_> {
    fn with_givens(&self, puzzle: &Puzzle, symbols: &Symbols) -> Result<Puzzle> {
        let mut grid = puzzle.givens().clone();
        self.givens.iter().try_for_each(|given| given.write_in(&mut grid, symbols))?;
        Ok(puzzle.with_givens(grid)?)
    }

    fn text(&mut self, job: &Job) -> Result<String, String> {
        let mut puzzle = Cow::Borrowed(job.puzzle());
        if !self.givens.is_empty() {
            let changed = self.with_givens(&puzzle, job.subject.symbols);
            puzzle = Cow::Owned(changed.map_err(|error| format!("--given: {error}"))?);
        }
        // A puzzle that the format cannot hold is refused before any search.
        let text = format::write(&puzzle, self.to).and_then(|plain| match self.solution(&puzzle, job) {
            Some(solution) => format::write_with_solution(&puzzle, &solution, self.to),
            None => Ok(plain),
        });
        text.map_err(|error| format!("{error}\nhelp: --to json holds every puzzle"))
    }

    /// The solution, if it is wanted and there is just one.
    fn solution(&mut self, puzzle: &Puzzle, job: &Job) -> Option<Grid> {
        let limits = job.limits.clone().with_guess_budget(MOST_GUESSES);
        let answer = self.solver.as_mut()?.solve(puzzle, Goal::Uniqueness, &limits);
        let reason = match answer.status {
            Status::Unique => return answer.solution,
            Status::Multiple => "has several",
            Status::NoSolution => "has none",
            _ => "was not proved to have just one in time",
        };
        let warning = format!("the solution is left out, since the puzzle {reason}");
        job.output.results().rendered.log.add(&UNSOLVED, &|| UNSOLVED.message(&job.subject.entry.place, &warning));
        None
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
        let text = self.text(job);
        text.map(Converted).map_err(|reason| Refusal::invalid(&REFUSED, reason))
    }
}

struct Converted(String);

impl Report for Converted {
    fn line(&self, _: &Subject) -> String {
        self.0.clone()
    }
}
