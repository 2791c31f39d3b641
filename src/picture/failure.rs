//! Why a picture gives no puzzle.

use crate::Limits;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("the picture has {width}x{height} pixels, more than the limit of {megapixels} megapixels")]
    TooManyPixels { width: u32, height: u32, megapixels: u64 },
    #[error("the picture has a side of more than {0} pixels")]
    TooLong(u32),
    #[error("there is not enough memory to decode the picture")]
    OutOfMemory,
    #[error("reading the picture was interrupted")]
    Interrupted,
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    #[error("no grid was found in the picture")]
    NoGrid,
    #[error("the picture is too small to hold a legible grid")]
    Tiny,
    #[error(
        "only part of a square grid was found: it may be cut off, bent, or part of a larger figure such as a Samurai"
    )]
    NotSquare,
    #[error("the picture shows a {0}x{0} grid, and only sizes 4 to 9 are read from pictures")]
    TooManyCells(usize),
    #[error("the grid in the picture is empty, or too faint to read")]
    Empty,
    /// With the doubtful cells.
    #[error("the grid is too small to read, at {pixels} pixels a cell; unclear: {cells}")]
    TooSmall { pixels: u32, cells: String },
    #[error("the picture is too blurred or unclear to read; unclear: {cells}")]
    Unclear { cells: String },
}

impl Failure {
    pub fn help(&self) -> Option<&'static str> {
        match self {
            Self::TooManyPixels { .. } | Self::TooLong(_) | Self::OutOfMemory => {
                Some("crop it to the grid, or scale it down")
            }
            Self::Damaged(_) | Self::Interrupted | Self::TooManyCells(_) => None,
            Self::NoGrid | Self::Tiny | Self::NotSquare | Self::Empty => {
                Some("show the whole grid, flat, in focus and large, with little round it")
            }
            Self::TooSmall { .. } | Self::Unclear { .. } => Some(
                "take a closer, sharper picture, or save what was read and mend it: \
                 sumoku convert --partial --to killer PICTURE -o draft.killer",
            ),
        }
    }
}

/// Fails once the time is up or the work is cancelled.
pub fn check_time(limits: &Limits) -> Result<(), Failure> {
    if limits.watch().is_over() { Err(Failure::Interrupted) } else { Ok(()) }
}
