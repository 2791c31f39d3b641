//! Why a picture gives no reading at all.

use crate::{GeometryError, Limits, PuzzleError};

/// Why a picture gives no reading at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum PictureError {
    #[error("the picture has {width}x{height} pixels, more than the limit of {megapixels} megapixels")]
    #[non_exhaustive]
    TooManyPixels { width: u32, height: u32, megapixels: u64 },
    #[error("the picture has a side of more than {limit} pixels")]
    #[non_exhaustive]
    TooLong { limit: u32 },
    #[error("there is not enough memory to decode the picture")]
    OutOfMemory,
    #[error("reading the picture was interrupted")]
    Interrupted,
    #[error("the picture is damaged: {cause}")]
    #[non_exhaustive]
    Damaged { cause: String },
    #[error("no grid was found in the picture: no lines cross at even distances")]
    NoGrid,
    #[error("the picture is too small to hold a legible grid")]
    Tiny,
    #[error("a grid was found, but it is cut off by the edge of the picture")]
    CutOff,
    #[error(
        "a square of {size}x{size} cells was found, but the grid goes on beyond it: some of its lines are too faint \
         or bent to follow, or it is a larger figure such as a Samurai"
    )]
    #[non_exhaustive]
    Partial { size: usize },
    #[error("the picture shows a {size}x{size} grid, and only sizes 4 to 16 are read from pictures")]
    #[non_exhaustive]
    TooManyCells { size: usize },
    #[error(transparent)]
    Blocks(#[from] GeometryError),
    #[error("what the picture shows is no puzzle: {0}")]
    Malformed(#[from] PuzzleError),
}

impl PictureError {
    /// What the user can do about it.
    pub fn help(&self) -> Option<&'static str> {
        match self {
            Self::TooManyPixels { .. } | Self::TooLong { .. } | Self::OutOfMemory => {
                Some("crop it to the grid, or scale it down")
            }
            Self::NoGrid | Self::Tiny => Some("show one grid, large and in focus, with little round it"),
            Self::CutOff => Some("show all of its rows and columns"),
            Self::Partial { .. } => Some("show one grid, flat and evenly lit"),
            Self::Damaged { .. }
            | Self::Interrupted
            | Self::TooManyCells { .. }
            | Self::Blocks(_)
            | Self::Malformed(_) => None,
        }
    }
}

/// Fails once the time is up or the work is cancelled.
pub(super) fn check_time(limits: &Limits) -> Result<(), PictureError> {
    if limits.watch().is_over() { Err(PictureError::Interrupted) } else { Ok(()) }
}
