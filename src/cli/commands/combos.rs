//! `sumoku combos`.

use crate::cli::exit::Exit;

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("combos is not built yet")
}
