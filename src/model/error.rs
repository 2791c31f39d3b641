//! What makes a puzzle malformed.

use super::geometry::Cell;
use super::sum_table::MAX_CAGED_SIZE;

/// The most constraints that a puzzle may have. Pencil marks in every cell of the largest grid are 625.
pub const MAX_CONSTRAINTS: usize = 1000;

/// The most cells that the constraints may list between them, which bounds the size of their tables.
pub(super) const MAX_LISTED_CELLS: usize = 4000;

/// The most that the moves of each automaton, times the cells that it reads, may add up to.
pub(super) const MAX_MOVES_UNROLLED: usize = 10_000_000;

/// Why clues do not form a puzzle. Cages and constraints count from 0 in the order given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The givens are a grid of another size.
    #[error("the givens fill a {found}x{found} grid, but the puzzle is {wanted}x{wanted}")]
    #[non_exhaustive]
    GivensSize {
        /// The size of the givens.
        found: usize,
        /// The size of the puzzle.
        wanted: usize,
    },
    /// There are cages on a grid larger than [`MAX_CAGED_SIZE`].
    #[error("size {size} is not supported with cages: the limit is {MAX_CAGED_SIZE}")]
    #[non_exhaustive]
    TooLargeForCages {
        /// The size of the grid.
        size: usize,
    },
    /// A cage has no cells.
    #[error("cage {} has no cells", .cage.saturating_add(1))]
    #[non_exhaustive]
    EmptyCage {
        /// The cage.
        cage: usize,
    },
    /// A cell of a cage lies outside the grid.
    #[error("{cell} is off the grid")]
    #[non_exhaustive]
    OffGrid {
        /// The cell.
        cell: Cell,
        /// The cage.
        cage: usize,
    },
    /// A cage lists a cell twice.
    #[error("{cell} is listed twice in one cage")]
    #[non_exhaustive]
    RepeatedCell {
        /// The cell.
        cell: Cell,
        /// The cage.
        cage: usize,
    },
    /// Two cages share a cell.
    #[error("{cell} is in two cages")]
    #[non_exhaustive]
    Overlap {
        /// The cell.
        cell: Cell,
        /// The two cages.
        cages: [usize; 2],
    },
    /// The map of regions does not have one label for each cell.
    #[error("the map of regions has {found} cells, but the grid has {wanted}")]
    #[non_exhaustive]
    RegionMapSize {
        /// The labels in the map.
        found: usize,
        /// The cells in the grid.
        wanted: usize,
    },
    /// A region does not have one cell for each digit.
    #[error("the region at {cell} has {found} cells, not {wanted}")]
    #[non_exhaustive]
    RegionSize {
        /// Its first cell.
        cell: Cell,
        /// How many cells it has.
        found: usize,
        /// The size of the grid.
        wanted: usize,
    },
    /// There are more constraints than [`MAX_CONSTRAINTS`].
    #[error("{found} constraints are too many: the limit is {MAX_CONSTRAINTS}")]
    #[non_exhaustive]
    TooManyConstraints {
        /// Their number.
        found: usize,
    },
    /// A constraint is malformed.
    #[error("{reason}")]
    #[non_exhaustive]
    Constraint {
        /// The constraint.
        constraint: usize,
        /// The field that is wrong or missing: `type`, `cells`, `value`, or one such as `digits` that the rule takes.
        field: &'static str,
        /// The place among its cells of the one at fault, if one is.
        cell: Option<usize>,
        /// What is wrong, in words.
        reason: String,
    },
}
