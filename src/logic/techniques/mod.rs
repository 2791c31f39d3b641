//! A file for each technique. Each offers what it finds to [`Finds`](super::finds::Finds).

pub(super) mod bivalue_grave;
pub(super) mod cases;
pub(super) mod chains;
pub(super) mod combinations;
pub(super) mod confined_digit;
pub(super) mod conflicts;
pub(super) mod fish;
pub(super) mod innies_outies;
pub(super) mod killer_pair;
pub(super) mod last_cell;
pub(super) mod locked_cage_digit;
pub(super) mod locked_candidates;
pub(super) mod refutation;
pub(super) mod single_digit;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod sum_bounds;
pub(super) mod unique_loop;
pub(super) mod wings;
pub(super) mod xy_loop;

mod covers;
mod guardians;

/// A pattern has exactly so many cells.
pub(super) struct Cells(pub(super) usize);

/// A pattern is built on exactly so many houses.
pub(super) struct Houses(pub(super) usize);

/// A sum has at most so many blank cells.
pub(super) struct MaxCells(pub(super) usize);

/// A sum comes from the total of at most so many houses.
pub(super) struct MaxHouses(pub(super) usize);
