//! The command line.
//!
//! Each of the [`commands`] turns a puzzle into a typed [`report`]. The [`pipeline`] runs it over the [`input`], and
//! has the writer of the output format render each report.

mod commands;
pub mod destination;
mod draw;
pub mod exit;
mod flags;
mod input;
mod interrupt;
pub mod messages;
mod pipeline;
mod position;
mod progress;
mod report;
mod style;
#[cfg(feature = "play")]
mod tui;

use std::env;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser};
use sumoku::format::ReadOptions;

/// Solve, check, explain, grade, generate, print and play Killer Sudoku and its relatives
#[derive(Parser)]
#[command(name = "sumoku", version, max_term_width = 100, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

impl Cli {
    pub fn run(self) -> Result<exit::Exit> {
        validate_instruction_set()?;
        self.command.run(Self::command)
    }

    /// Reads the program's arguments. After a mistake, or a request for help, it prints and exits.
    pub fn from_arguments() -> Self {
        // To start quickly only the command named is set up, but the list of commands needs them all.
        Self::try_parse().unwrap_or_else(|_| {
            let mut program = Self::command();
            program.build();
            let parsed = program.try_get_matches().and_then(|matches| Self::from_arg_matches(&matches));
            parsed.unwrap_or_else(|error| printable(with_tip_to_solve(error)).exit())
        })
    }
}

/// The values of `SUMOKU_SIMD`, best first.
const INSTRUCTION_SETS: [&str; 4] = ["avx512", "avx2", "neon", "scalar"];

/// The library passes over a cap that it does not know, which would make a comparison of speeds meaningless.
fn validate_instruction_set() -> Result<()> {
    let value = env::var_os("SUMOKU_SIMD").unwrap_or_default();
    let value = value.to_string_lossy();
    let cap = value.trim();
    let is_known = cap.is_empty() || INSTRUCTION_SETS.iter().any(|name| name.eq_ignore_ascii_case(cap));
    ensure!(is_known, "SUMOKU_SIMD is `{cap}`: unset it, or write one of {}", INSTRUCTION_SETS.join(", "));
    Ok(())
}

/// Clap quotes a wrong argument as it is, and a file's name can hold anything.
fn printable(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand] {
        if let Some(ContextValue::String(text)) = error.get(kind)
            && text.contains(style::is_terminal_control)
        {
            error.insert(kind, ContextValue::String(style::printable(text).into_owned()));
            if kind != ContextKind::InvalidSubcommand {
                error.remove(ContextKind::Suggested);
            }
        }
    }
    error
}

/// Whoever gives a file or a puzzle and no command most likely wants it solved.
fn with_tip_to_solve(mut error: clap::Error) -> clap::Error {
    let tip = match error.get(ContextKind::InvalidSubcommand) {
        Some(ContextValue::String(name)) if Path::new(name).exists() => {
            format!("to solve it, type 'sumoku solve {}'", style::printable(name))
        }
        Some(ContextValue::String(text)) if input::is_pasted(text, ReadOptions::default()) => {
            "to solve this puzzle, type 'sumoku solve' before it".to_owned()
        }
        _ => return error,
    };
    error.remove(ContextKind::SuggestedSubcommand);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}

const EXAMPLES: &str = "\
Examples:
  sumoku solve puzzle.json
  cat puzzles.txt | sumoku solve
  sumoku check newspaper.killer
  sumoku generate | sumoku hint";
