//! `sumoku completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::cli::exit::Exit;
use crate::cli::output::Destination;

/// Write the script that lets a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku completions bash > ~/.local/share/bash-completion/completions/sumoku")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "sumoku", &mut script);
    Destination::write_whole(None, script)?;
    Ok(Exit::Success)
}
