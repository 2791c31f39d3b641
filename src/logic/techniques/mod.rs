//! A file for each technique. Each offers what it finds to [`DeductionSink`](super::sink::DeductionSink).
//!
//! The types here say how large a pattern a search looks for.

pub mod als_xz;
pub mod bivalue_grave;
pub mod cases;
pub mod chains;
pub mod clue_fillings;
pub mod clue_limits;
pub mod colouring;
pub mod combinations;
pub mod confined_digit;
pub mod conflicts;
pub mod finned_fish;
pub mod fish;
pub mod innies_outies;
pub mod killer_pair;
pub mod last_cell;
pub mod leftovers;
pub mod locked_cage_digit;
pub mod locked_candidates;
pub mod refutation;
pub mod remote_pair;
pub mod single_digit;
pub mod singles;
pub mod subsets;
pub mod sue_de_coq;
pub mod sum_bounds;
pub mod unique_loop;
pub mod w_wing;
pub mod wings;
pub mod xy_loop;

mod cell_or_cage;
mod clue_wording;
mod covers;
mod guardians;

/// A pattern has exactly so many cells.
pub struct CellCount(pub usize);

/// A pattern is built on exactly so many houses.
pub struct HouseCount(pub usize);

/// A sum has at most so many blank cells.
pub struct MaxCells(pub usize);

/// A sum comes from the total of at most so many houses.
pub struct MaxHouses(pub usize);

/// A sum is found by adding up at most so many cage sums and placed digits.
pub struct MaxAddends(pub usize);
