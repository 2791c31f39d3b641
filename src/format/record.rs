//! A puzzle and what came with it.

use std::sync::Arc;

use super::ReadError;
use crate::{Grid, Puzzle};

/// One puzzle of the input, and what came with it.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) puzzle: Puzzle,
    pub(super) line: u64,
    pub(super) solution: Option<Result<Grid, ReadError>>,
    pub(super) columns: Columns,
    pub(super) warnings: Vec<String>,
    pub(super) has_unstated_rules: bool,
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
    /// The puzzle has been given blocks. It is meant to have none if it can be solved only without them.
    pub fn has_unstated_rules(&self) -> bool {
        self.has_unstated_rules
    }
}

/// The fields that stand beside a puzzle, such as an id, a rating or its solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    pub(super) headers: Option<Arc<[String]>>,
    pub(super) values: Vec<String>,
}

impl Columns {
    /// The fields in the input's order, without the puzzle.
    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// The header of each value, if the input has a header row.
    pub fn headers(&self) -> Option<&[String]> {
        self.headers.as_deref()
    }
}
