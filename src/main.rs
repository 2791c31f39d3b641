//! The `sumoku` command.

mod cli;
#[cfg(feature = "play")]
mod game;
mod render;

use std::process::ExitCode;

use crate::cli::commands::{self, Command};
use crate::cli::exit::Exit;
use crate::cli::{Cli, environment, messages, output};

fn main() -> ExitCode {
    match run() {
        Ok(exit) => exit.into(),
        Err(error) if output::is_closed_pipe(&error) => Exit::Success.into(),
        Err(error) => {
            messages::error(format_args!("{error:#}"));
            Exit::Failed.into()
        }
    }
}

fn run() -> anyhow::Result<Exit> {
    let Cli { command } = Cli::from_arguments();
    environment::validate()?;
    match command {
        Command::Solve(args) => commands::solve::run(args),
        Command::Count(args) => commands::count::run(args),
        Command::Check(args) => commands::check::run(args),
        Command::Bench(args) => commands::bench::run(args),
        Command::Explain(args) => commands::explain::run(args),
        Command::Hint(args) => commands::hint::run(args),
        Command::Grade(args) => commands::grade::run(args),
        Command::Combos(args) => commands::combos::run(args),
        Command::Generate(args) => commands::generate::run(args),
        Command::Normalize(args) => commands::normalize::run(args),
        Command::Shuffle(args) => commands::shuffle::run(args),
        Command::Minimize(args) => commands::minimize::run(args),
        Command::Convert(args) => commands::convert::run(args),
        Command::Render(args) => commands::render::run(args),
        #[cfg(feature = "play")]
        Command::Play(args) => commands::play::run(args),
        Command::Completions(args) => commands::completions::run(args),
        Command::Man(args) => commands::man::run(args),
    }
}
