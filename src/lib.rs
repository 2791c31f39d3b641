//! A solver for Killer Sudoku and its relatives: Sumoku, classic Sudoku and Latin squares.

pub mod diagnose;
pub mod format;
pub mod generate;
pub mod logic;
pub mod symmetry;

mod combinations;
mod digits;
mod geometry;
mod grid;
mod puzzle;
mod solver;
#[cfg(test)]
mod testing;
mod verify;

pub use combinations::MAX_CAGED_SIZE;
pub use digits::{Digit, symbol};
pub use geometry::{BlockShape, Cell, Geometry, GeometryError, House, MAX_SIZE};
pub use grid::{ClassicGrid, Grid};
pub use puzzle::{Cage, Puzzle, PuzzleError, Rules};
pub use solver::{
    Answer, Count, End, Goal, Limits, OnSolution, Outcome, Solver, Status, Strategy, Watch, instruction_set,
};
pub use verify::Violation;
