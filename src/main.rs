//! The `sumoku` command.

mod cli;

use std::process::ExitCode;

use crate::cli::exit::Exit;
use crate::cli::{Cli, destination, messages};

fn main() -> ExitCode {
    let cli = Cli::from_arguments();
    match cli.run() {
        Ok(exit) => exit.into(),
        Err(error) if destination::is_closed_pipe(&error) => Exit::Success.into(),
        Err(error) => {
            messages::error(format_args!("{error:#}"));
            Exit::Failed.into()
        }
    }
}
