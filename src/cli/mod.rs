//! The command line.

pub mod commands;
pub mod draw;
pub mod exit;
pub mod flags;
pub mod input;
mod interrupt;
pub mod messages;
pub mod output;
pub mod pipeline;
pub mod product;
pub mod progress;
pub mod seed;
pub mod style;
#[cfg(feature = "play")]
pub mod tui;
pub mod verdict;

/// Solve, check, explain, grade, generate, print and play Killer Sudoku and its relatives
#[derive(clap::Parser)]
#[command(name = "sumoku", version, max_term_width = 100, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  sumoku solve puzzle.json
  cat puzzles.txt | sumoku solve
  sumoku generate | sumoku hint";
