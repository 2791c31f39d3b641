//! Reading a puzzle from a screenshot or a photo.
//!
//! [`load`](crate::load::load) takes a picture as it takes text. A front end that can ask its user about doubtful spots
//! calls [`read`] itself, and calls it again with the answers.
//!
//! ```
//! use sumoku::format::ReadOptions;
//! use sumoku::{Limits, picture};
//!
//! let file = std::fs::read("tests/fixtures/printed-killer.png")?;
//! let reading = picture::read(&file, &ReadOptions::default(), &[], &Limits::default())?;
//! for doubt in &reading.doubts {
//!     println!("{}: {} or {}?", doubt.read.place(), doubt.read, doubt.alternatives[0]);
//! }
//! assert!(reading.objections.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Step | In | What happens |
//! |---|---|---|
//! | 1 | `decode` | The file becomes upright pixels |
//! | 2 | `grid` | A mesh grows along the lines from a crossing, and the best square of crossings is the grid |
//! | 3 | `look` | The networks of `vision` give `evidence`: odds for each digit, label, wall and pencil mark |
//! | 4 | `proof` | Walls are joined into cages, and readings go to the solver in order of likelihood |

mod decode;
mod detail;
mod error;
mod evidence;
mod grid;
mod image;
mod look;
mod proof;
mod reading;
mod vision;

pub use detail::{Detail, Doubt};
pub use error::PictureError;
pub use reading::Reading;

use crate::Limits;
use crate::format::ReadOptions;
use vision::plane::{Plane, Pyramid};

/// Reads a PNG, JPEG or WebP file. The `confirmed` details are taken as they are, whatever the picture seems to show.
pub fn read(
    file: &[u8],
    options: &ReadOptions,
    confirmed: &[Detail],
    limits: &Limits,
) -> Result<Reading, PictureError> {
    let limits = &limits.started();
    let image = decode::decode(file, limits)?;
    let pyramid = Pyramid::new(Plane::from_rgb(image.width, image.height, &image.rgb));
    let grid::Found { lattice, has_rival } = grid::find(&pyramid, limits)?;
    let mut evidence = look::survey(&image, &pyramid, &lattice, limits)?;
    if evidence.has_digits_beyond_size() {
        return Err(PictureError::Partial { size: evidence.size });
    }
    confirmed.iter().for_each(|&detail| evidence.confirm(detail));
    let mut reading = proof::proofread(&evidence, &options.settings, limits)?;
    error::check_time(limits)?;
    if has_rival {
        reading
            .objections
            .push("the picture shows several grids of one size, so crop it to the one that you mean".into());
    }
    Ok(reading)
}
