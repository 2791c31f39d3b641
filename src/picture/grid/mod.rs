//! Finding the grid: likely crossings are seeds, a lattice grows from each, and the best square of crossings wins.

mod growth;
mod homography;
mod lattice;
mod line;
mod search;
mod seeds;

pub use lattice::Lattice;
pub use line::Line;
pub use search::{Found, find};
