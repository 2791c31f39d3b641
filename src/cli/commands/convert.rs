//! `sumoku convert`.

use sumoku::Limits;
use sumoku::format::{self, Format};

use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, InputFlags, OutputFlags, OutputFormat, WorkFlags, format_parser};
use crate::cli::input::Entry;
use crate::cli::messages::{Level, Topic};
use crate::cli::output::Sheet;
use crate::cli::pipeline::{self, Task};

const REFUSED: Topic = Topic::new(Level::Error, "puzzles do not fit the format");

/// Rewrite puzzles in another format, or as a link to play in a browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku convert --to sudokupad puzzle.killer")]
pub struct Args {
    /// The format to write; json and killer hold every puzzle
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(Format::is_writable), ignore_case = true)]
    to: Format,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    work: WorkFlags,
}

pub fn run(Args { to, input, output, work }: Args) -> anyhow::Result<Exit> {
    pipeline::run(&BatchFlags { input, format: Some(OutputFormat::Line), output, work }, || Converter { to })
}

struct Converter {
    to: Format,
}

impl Task for Converter {
    const COLUMNS: &'static [&'static str] = &[];

    fn puzzle(&mut self, entry: &Entry, _: &Limits, sheet: &mut Sheet) {
        match format::write(entry.puzzle(), self.to) {
            Ok(text) => {
                if self.to == Format::Killer {
                    sheet.part(entry.index);
                }
                sheet.line(text);
            }
            Err(error) => {
                sheet.say(REFUSED, || (&entry.place, format!("{error}\nhelp: --to json holds every puzzle")));
                sheet.exit(Exit::Failed);
            }
        }
    }
}
