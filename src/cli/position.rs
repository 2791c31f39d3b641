//! `--progress`: the player's position, for every command that starts from one.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use sumoku::format::{Frame, ReadError, Reader, Symbols};
use sumoku::game::save;
use sumoku::{Limits, Position, Puzzle, load};

use super::exit::Exit;
use super::flags::{InputFlags, OutputFlags};
use super::messages::{self, Level, Topic};
use super::report::{Refusal, Subject};

static MISFIT: Topic = Topic::new(Level::Error, Exit::Failed, "puzzles do not fit the progress");

const LONGEST: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct ProgressFlag {
    /// Your digits and pencil marks: rows, a candidate grid or "r1c1=4 r9c7={1,2} r9c8<>3"; or a file, a saved game,
    /// a picture, or - for stdin
    #[arg(long, value_name = "GRID", allow_hyphen_values = true)]
    progress: Option<String>,
}

pub enum Progress {
    /// Kept as bytes, since what they mean depends on the puzzle.
    Text(Vec<u8>),
    Picture(Position),
}

impl ProgressFlag {
    /// Reads the file or stdin, if the flag names either.
    pub fn open(&self, input: &InputFlags, output: &OutputFlags) -> Result<Option<Progress>> {
        let Some(argument) = &self.progress else { return Ok(None) };
        if argument == "-" {
            let is_stdin_free = !input.inputs.is_empty() && input.inputs.iter().all(|input| input != Path::new("-"));
            ensure!(is_stdin_free, "the puzzle and --progress cannot both come from stdin");
            return read(&mut io::stdin(), input, output.quiet).context("cannot read --progress from stdin").map(Some);
        }
        if !Path::new(argument).exists() && !is_file_name(argument, &input.symbols()) {
            return Ok(Some(Progress::Text(argument.clone().into_bytes())));
        }
        let is_progress = |output| same_file::is_same_file(output, argument).unwrap_or(false);
        ensure!(!output.path.as_deref().is_some_and(is_progress), "-o would overwrite your digits in {argument}");
        let file = File::open(argument).map_err(anyhow::Error::from);
        file.and_then(|mut file| read(&mut file, input, output.quiet))
            .with_context(|| format!("cannot read {argument}"))
            .map(Some)
    }
}

impl Progress {
    /// The position on this puzzle's grid, with the givens where the player has left them out.
    pub fn position(&self, puzzle: &Puzzle, symbols: &Symbols) -> Result<Position> {
        let mut position = self.read(puzzle, symbols)?;
        let (found, wanted) = (position.size(), puzzle.size());
        ensure!(found == wanted, "the progress is a {found}x{found} grid, but the puzzle is {wanted}x{wanted}");
        for (cell, given) in puzzle.givens().filled() {
            position.set_digit(cell, position.digits().get(cell).or(Some(given)));
        }
        Ok(position)
    }

    fn read(&self, puzzle: &Puzzle, symbols: &Symbols) -> Result<Position> {
        let bytes = match self {
            Self::Text(bytes) => bytes,
            Self::Picture(position) => return Ok(position.clone()),
        };
        if let Some(position) = save::position(bytes, puzzle) {
            return Ok(position?);
        }
        let text = encoding_rs::UTF_8.decode(bytes).0;
        symbols.read_position(&text, puzzle.geometry()).map_err(|error| anyhow!("--progress: {}", with_help(&error)))
    }
}

/// Where the player stands: at `progress`, or else where a picture shows, or else at the givens.
pub fn position_of(progress: Option<&Progress>, subject: &Subject) -> Result<Position, Refusal> {
    let Some(progress) = progress else {
        return Ok(subject.entry.played().cloned().unwrap_or_else(|| subject.puzzle().givens().clone().into()));
    };
    let position = progress.position(subject.puzzle(), subject.symbols);
    position.map_err(|error| Refusal::invalid(&MISFIT, format!("{error:#}")))
}

fn read(source: &mut dyn Read, input: &InputFlags, quiet: bool) -> Result<Progress> {
    let mut bytes = Vec::new();
    source.take(LONGEST + 1).read_to_end(&mut bytes)?;
    let frame = Reader::new(bytes.as_slice().chain(source), input.read_options()).next_frame();
    if let Some(picture) = frame.filter(Frame::is_picture) {
        let picture = load::read(picture, &Limits::default()).map_err(|error| anyhow!(with_help(&error)))?;
        picture.warnings().iter().for_each(|warning| messages::warn(quiet, format_args!("--progress: {warning}")));
        return Ok(Progress::Picture(picture.position().context("the picture shows no position")?.clone()));
    }
    ensure!(bytes.len() as u64 <= LONGEST, "it is longer than the limit of 1 MiB");
    Ok(Progress::Text(bytes))
}

fn with_help(error: &ReadError) -> String {
    format!("{}{}", error.cause(), error.help().map(|help| format!("; {help}")).unwrap_or_default())
}

/// Whether an argument that names no file was meant to: it is no grid, and ends as `.txt` does.
fn is_file_name(argument: &str, symbols: &Symbols) -> bool {
    let is_extension = |ending: &str| !ending.is_empty() && ending.chars().all(|c| c.is_ascii_lowercase());
    argument.rsplit_once('.').is_some_and(|(_, ending)| is_extension(ending)) && symbols.read(argument).is_err()
}
