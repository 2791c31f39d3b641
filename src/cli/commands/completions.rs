//! `sumoku completions`.

use crate::cli::exit::Exit;

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("completions is not built yet")
}
