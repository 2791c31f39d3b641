//! What tells one puzzle from another in 36 bytes.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use sumoku::{ClassicGrid, Puzzle};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key([u32; 9]);

impl Key {
    /// Each row is a decimal number.
    pub fn of_classic(grid: &ClassicGrid) -> Self {
        let rows = grid.digits().as_chunks::<9>().0;
        Self(std::array::from_fn(|row| rows[row].iter().fold(0, |number, &digit| number * 10 + u32::from(digit))))
    }

    /// Any other puzzle does not fit, so it gets 128 bits of hashes, and a number that no row is. Only its clues count.
    pub fn of(puzzle: &Puzzle) -> Self {
        if let Some(grid) = puzzle.as_classic() {
            return Self::of_classic(&grid);
        }
        let (hasher, nameless) = (BuildHasherDefault::<DefaultHasher>::default(), puzzle.clone().without_metadata());
        Self(std::array::from_fn(|word| if word < 4 { hasher.hash_one((word, &nameless)) as u32 } else { u32::MAX }))
    }
}
