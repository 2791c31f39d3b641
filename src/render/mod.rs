//! Puzzles for print. A layout turns them into pages of shapes, which are then written as SVG or PDF.

// Without the booklet, part of what it shares with the SVG has no use.
#![cfg_attr(not(feature = "pdf"), allow(dead_code))]

mod board;
#[cfg(feature = "pdf")]
mod booklet;
mod cages;
mod clues;
mod collection;
mod figure;
mod lattice;
mod legend;
mod marks;
mod overlay;
mod paper;
#[cfg(feature = "pdf")]
pub mod pdf;
mod shapes;
pub mod svg;
mod text;

pub use self::board::Board;
pub use self::cages::{CageLabel, cage_labels};
pub use self::clues::{Annotation, Clues, Surface};
pub use self::collection::{Collection, Summary};
pub use self::figure::Caption;
#[cfg(feature = "play")]
pub use self::legend::kind_name;
pub use self::legend::{notes, title};
pub use self::overlay::{Highlight, Overlay, Writing, keypad};
pub use self::paper::{Paper, PerPage};
pub use self::text::Print;
#[cfg(feature = "pdf")]
pub use self::{booklet::Design, legend::alphabet, paper::POINTS_PER_MILLIMETRE};
