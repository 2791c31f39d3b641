//! Proofreading: the likeliest reading of the evidence that is a puzzle with one solution.

mod houses;
mod hypothesis;
mod layout;
mod player;
mod search;
mod signs;
mod verdict;

pub use verdict::proofread;
