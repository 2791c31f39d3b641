//! Making proper puzzles, and paring them down.
//!
//! ```
//! use sumoku::generate::Request;
//! use sumoku::logic::Band;
//! use sumoku::{Limits, PuzzleKind};
//!
//! let request = Request::for_kind(PuzzleKind::Killer, 6)?.with_band(Band::Easy);
//! let puzzle = request.generate(7, 0, &Limits::default())?;
//! assert_eq!(puzzle.kind(), PuzzleKind::Killer);
//! assert_eq!(puzzle, request.generate(7, 0, &Limits::default())?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every puzzle starts as a random full grid, which is trivially proper, and is loosened step by step: givens are
//! removed, or cages merged. A step is kept only if the puzzle stays proper and no harder than was asked. A
//! setter's own cages cannot merge, so there the full grid is varied instead.

mod aim;
mod cages;
mod classic;
mod clues;
mod givens;
mod jigsaw;
mod judge;
mod layout;
mod loosen;
mod minimize;
mod partition;
mod pattern;
mod prover;
mod report;
mod request;
mod sample;
mod series;
mod solution;
mod walls;

pub use minimize::{MinimizeError, minimize, minimize_cages, minimize_classic};
pub use pattern::Symmetry;
pub use report::GenerateReport;
pub use request::{GenerateError, Request};
pub use sample::random_solution;
