//! The JSON of f-puzzles, which SudokuPad also opens.

mod clues;
mod drawing;
mod keys;
mod object;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::{Target, write};
