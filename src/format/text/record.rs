//! A puzzle and what came with it.

use super::columns::Columns;
use super::error::{ParseError, ReadError};
use crate::{Grid, Position, Puzzle};

/// One puzzle of the input, and what came with it.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) puzzle: Puzzle,
    pub(crate) line: u64,
    pub(crate) solution: Option<Result<Grid, ReadError>>,
    pub(crate) columns: Columns,
    pub(crate) warnings: Vec<String>,
    pub(crate) has_unstated_rules: bool,
    pub(crate) unapplied: Vec<Unapplied>,
    pub(crate) position: Option<Box<Position>>,
}

/// Something in the input that may be a rule, and is not applied.
#[derive(Clone, Debug)]
pub(crate) struct Unapplied {
    /// A noun phrase that names it.
    pub(crate) what: String,
    /// Whether it is in the puzzle's label or notes, and so is written with them.
    pub(crate) is_in_puzzle: bool,
}

impl Record {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle, without the rest.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The line on which the puzzle starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The solution that the input claims, or why it cannot be read. It has not been verified.
    pub fn solution(&self) -> Option<Result<&Grid, &ReadError>> {
        self.solution.as_ref().map(Result::as_ref)
    }

    /// The givens with the player's digits and pencil marks. Every picture has a position, and no other input does.
    pub fn position(&self) -> Option<&Position> {
        self.position.as_deref()
    }

    /// The other fields of the puzzle's line or row.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    /// What looks like a mistake but did not stop the puzzle from being read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether this is JSON with cages and no `rules`, as SumoKuBot writes it, at a size that could have blocks.
    ///
    /// The puzzle has been given blocks, and a [`Loader`](crate::load::Loader) decides whether it keeps them.
    pub fn has_unstated_rules(&self) -> bool {
        self.has_unstated_rules
    }

    /// Whether the input has something that may be a rule and is not applied, such as prose or a rule's name in a title.
    pub fn has_unapplied_rules(&self) -> bool {
        !self.unapplied.is_empty()
    }

    /// A phrase for each thing that may be a rule and is not applied.
    pub fn unapplied(&self) -> impl Iterator<Item = &str> {
        self.unapplied.iter().map(|unapplied| unapplied.what.as_str())
    }

    /// Whether a [`Loader`](crate::load::Loader) has anything to decide about it.
    pub fn needs_loading(&self) -> bool {
        self.has_unstated_rules || self.has_unapplied_rules()
    }

    /// The error that stands for this record if it may not be answered.
    pub(crate) fn refusal(&self, cause: String) -> ReadError {
        ParseError::new(cause).with_columns(self.columns.clone()).on_line(self.line)
    }
}

impl ReadError {
    pub(crate) fn on_line(line: u64, cause: impl ToString) -> Self {
        ParseError::new(cause).on_line(line)
    }

    /// The error for a picture, which is the whole input.
    #[cfg(feature = "picture")]
    pub(crate) fn of_picture(cause: impl ToString, help: Option<&str>) -> Self {
        help.into_iter().fold(ParseError::new(cause), ParseError::help).on_line(1)
    }
}
