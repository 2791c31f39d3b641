//! Puzzles for print. A layout turns them into pages of shapes, which are then written as SVG or PDF.

mod board;
#[cfg(feature = "pdf")]
mod booklet;
mod cages;
mod figure;
#[cfg(feature = "pdf")]
pub mod pdf;
mod shapes;
pub mod svg;
mod text;

pub use self::figure::Figure;
#[cfg(feature = "play")]
pub use self::{cages::cage_labels, figure::kind_name};

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum PerPage {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    #[value(name = "4")]
    Four,
    #[value(name = "6")]
    Six,
}
