//! Puzzles as pictures and pages. A layout turns them into shapes, which are then written as SVG or PDF.

// Without the booklet, part of what it shares with the SVG has no use.
#![cfg_attr(not(feature = "pdf"), allow(dead_code))]

mod board;
#[cfg(feature = "pdf")]
mod booklet;
mod cages;
mod clues;
mod collection;
mod error;
mod figure;
pub mod html;
mod legend;
mod marks;
mod overlay;
mod paper;
#[cfg(feature = "pdf")]
pub mod pdf;
mod rulebook;
#[cfg(feature = "web")]
pub(crate) mod screen;
mod series;
mod shapes;
pub mod svg;
mod text;

pub use self::board::Board;
#[cfg(feature = "pdf")]
pub use self::booklet::{Design, FrontMatter, Proof};
pub use self::cages::{CageLabel, cage_labels};
#[cfg(feature = "web")]
pub(crate) use self::clues::capitalized;
pub use self::clues::{Annotation, Clues, Outline, Surface};
pub use self::collection::{Collection, Summary};
pub use self::error::RenderError;
pub use self::figure::{Caption, Figure};
pub use self::legend::{alphabet, kind_name, kind_rules, notes, title};
pub use self::overlay::{Highlight, Overlay, Writing, keypad};
pub use self::paper::{POINTS_PER_MILLIMETRE, Paper, PerPage};
pub use self::text::Print;
