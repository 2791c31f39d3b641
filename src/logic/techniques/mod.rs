//! A file for each technique. Each offers what it finds to [`DeductionSink`](super::sink::DeductionSink).
//!
//! The types here say how large a pattern a search looks for.

pub mod als_xz;
pub mod bivalue_grave;
pub mod blocked_ways;
pub mod cases;
pub mod chains;
pub mod clue_fillings;
pub mod clue_limits;
pub mod colouring;
pub mod combinations;
pub mod combined_cages;
pub mod confined_digit;
pub mod conflicts;
pub mod counting;
pub mod finned_fish;
pub mod fish;
pub mod innies_outies;
pub mod killer_pair;
pub mod last_cell;
pub mod leftovers;
pub mod linked_clues;
pub mod locked_cage_digit;
pub mod locked_candidates;
pub mod refutation;
pub mod remote_pair;
pub mod same_digit;
pub mod set_equivalence;
pub mod single_digit;
pub mod singles;
pub mod subsets;
pub mod sue_de_coq;
pub mod sum_bounds;
pub mod totals;
pub mod unequal_cells;
pub mod unique_loop;
pub mod w_wing;
pub mod wings;
pub mod xy_loop;

mod alternation;
mod cell_or_cage;
mod clue_wording;
mod cluster_wording;
mod covers;
mod guardians;
mod obstacle;
mod share;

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
