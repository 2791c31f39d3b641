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

use clap::{CommandFactory, FromArgMatches, Parser};

/// Solve, check, explain, grade, generate, print and play Killer Sudoku and its relatives
#[derive(Parser)]
#[command(name = "sumoku", version, max_term_width = 100, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: commands::Command,
}

impl Cli {
    /// Reads the program's arguments. After a mistake, or a request for help, it prints and exits.
    pub fn from_arguments() -> Self {
        // To start quickly only the command named is set up, but the list of commands needs them all.
        Self::try_parse().unwrap_or_else(|_| {
            let mut program = Self::command();
            program.build();
            Self::from_arg_matches(&program.get_matches()).unwrap_or_else(|error| error.exit())
        })
    }
}

const EXAMPLES: &str = "\
Examples:
  sumoku solve puzzle.json
  cat puzzles.txt | sumoku solve
  sumoku check newspaper.killer
  sumoku generate | sumoku hint";
