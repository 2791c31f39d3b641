//! The command line.

pub mod commands;
pub mod exit;
#[cfg(feature = "play")]
pub mod tui;

/// Solve, check, explain, grade, generate, print and play Killer Sudoku and its relatives
#[derive(clap::Parser)]
#[command(name = "sumoku", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: commands::Command,
}
