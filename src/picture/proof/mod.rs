//! Proofreading: the likeliest reading of the evidence that is a puzzle with one solution.

mod blocks;
mod layout;
mod marks;
mod reading;
mod search;
mod verdict;

pub use verdict::Verdict;
