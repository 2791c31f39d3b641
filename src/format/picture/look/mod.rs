//! Gathering the evidence from a grid that has been found.

mod cages;
mod colour;
mod digits;
mod edges;
mod handwriting;
mod margins;
mod recogniser;
mod scene;
mod sums;
mod survey;

pub use survey::survey;
