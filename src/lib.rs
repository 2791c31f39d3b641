//! A solver for Killer Sudoku and its relatives: Sumoku, classic Sudoku and Latin squares.
//!
//! ```
//! use sumoku::{Goal, Limits, Puzzle, Status, Strategy};
//!
//! let puzzle: Puzzle = "aabb\ncdde\ncffe\ngghh\na=3 b=7 c=5 d=5 e=5 f=5 g=7 h=3".parse()?;
//! let mut solver = Strategy::Auto.solver();
//!
//! let answer = solver.solve(&puzzle, Goal::Uniqueness, &Limits::default());
//! assert_eq!(answer.status, Status::Multiple);
//! assert_eq!(puzzle.verify(&answer.solution.unwrap()), Ok(()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Get a puzzle | [`str::parse`], [`mod@load`], or [`Puzzle::new`] |
//! | Read streams of them, or write them | [`mod@format`] |
//! | Solve or count | A [`Solver`], from a [`Strategy`] or of your own |
//! | Have the result as a record that serializes | [`report`] |
//! | Find what is wrong with a puzzle | [`diagnose`] |
//! | Explain, hint or grade | [`logic`] |
//! | Make puzzles | [`generate`] |
//! | Shuffle them, or tell equivalent ones | [`symmetry`] |
//! | Draw them as SVG, HTML or PDF | `render`, with the features `render` and `pdf` |
//! | Keep a game in progress, and save it | `game`, with the feature `game` |
//!
//! The feature `picture` reads screenshots and photos. `cli` and `play` build the command-line program, and a library
//! user can turn them off.

/// The README's Rust is a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

// Lets the unit tests share files with the integration tests.
#[cfg(test)]
extern crate self as sumoku;

pub mod diagnose;
pub mod format;
#[cfg(feature = "game")]
pub mod game;
pub mod generate;
pub mod load;
pub mod logic;
#[cfg(feature = "picture")]
pub mod picture;
#[cfg(feature = "render")]
pub mod render;
pub mod report;
pub mod symmetry;
#[cfg(feature = "web")]
pub mod web;

mod bits;
mod filters;
mod model;
mod random;
mod rules;
mod solver;
#[cfg(test)]
mod testing;

pub use model::{
    BlockShape, Cage, Cell, ClassicGrid, Colour, Constraint, Description, Digit, DigitSet, Geometry, GeometryError,
    Grid, House, MAX_CAGED_SIZE, MAX_CONSTRAINTS, MAX_SIZE, Mark, Operator, OutsideStyle, Position, Puzzle,
    PuzzleError, PuzzleKind, Rule, Sign, StateMachine, Violation, symbol,
};
pub use solver::{
    Answer, Count, End, Estimate, Goal, Limits, OnSolution, Outcome, Solver, Status, Strategy, Watch, estimate,
    instruction_set,
};
