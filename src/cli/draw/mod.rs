//! Grids drawn for a terminal.
//!
//! A solid line is the edge of a cage, heavy where it is also the edge of a block. A dotted line is the edge of a
//! block inside a cage. A sum stands in the top wall of its cage's first cell, and dots and signs stand in
//! the wall between their cells. A double line is a clue's line, and a letter on it leads to its rule.

mod canvas;
mod drawing;
mod face;
mod heat;
pub mod key;
pub mod layout;
pub mod lines;
pub mod painter;
pub mod walls;

pub use self::drawing::{Drawing, Possible};
pub use self::face::Look;
pub use sumoku::render::Highlight;
