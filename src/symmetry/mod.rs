//! Equivalent puzzles: random ones, and the one that stands for them all.
//!
//! ```
//! use sumoku::ClassicGrid;
//! use sumoku::symmetry::{normalize_classic, shuffle_classic};
//!
//! let mut line = [b'.'; 81];
//! line[..3].copy_from_slice(b"974");
//! let grid = ClassicGrid::from_line(&line).unwrap();
//! let twin = shuffle_classic(&grid, 7, 0);
//! assert_ne!(twin, grid);
//! assert_eq!(normalize_classic(&twin), normalize_classic(&grid));
//! ```

mod least;
mod maps;
mod normal;
mod shuffle;

pub use least::normalize;
pub use normal::normalize_classic;
pub use shuffle::{shuffle, shuffle_classic};
