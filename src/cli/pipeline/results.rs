//! What a batch of puzzles produces.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::ordered::Chunk;
use crate::cli::report::{Key, Rendered};

/// The results of a batch that have not been written yet.
#[derive(Default)]
pub struct Results {
    pub rendered: Rendered,
    /// Parts of the output that are left out if their key has been seen.
    keyed: Vec<(Key, Range<usize>)>,
    pub(super) tally: Tally,
    /// Whether a result is missing, so that it takes no more.
    pub(super) is_sealed: bool,
}

/// What some results mean for the run.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) records: u64,
    /// How much of all the work is done with them.
    pub(super) share: Option<f64>,
    /// Whether any record is not `invalid`.
    pub(super) has_answers: bool,
    /// Whether a part of the input could not be read at all.
    pub(super) is_incomplete: bool,
    pub(super) is_last: bool,
}

impl Results {
    /// Writes something that is left out if an earlier part of the output has the same key.
    pub fn keyed(&mut self, key: Option<Key>, write: impl FnOnce(&mut Rendered)) {
        let start = self.rendered.bytes.len();
        write(&mut self.rendered);
        self.set_key(key, start);
    }

    /// Gives a key to what has been written from `start` on.
    pub(super) fn set_key(&mut self, key: Option<Key>, start: usize) {
        self.keyed.extend(key.map(|key| (key, start..self.rendered.bytes.len())));
    }

    pub(super) fn drop_repeats(&mut self, seen: &mut Seen) {
        let (bytes, mut kept, mut read) = (&mut self.rendered.bytes, 0, 0);
        for (key, range) in self.keyed.drain(..) {
            if !seen.insert(key) {
                bytes.copy_within(read..range.start, kept);
                kept += range.start - read;
                read = range.end;
            }
        }
        bytes.drain(kept..read);
    }
}

impl Chunk for Results {
    fn size(&self) -> usize {
        self.rendered.bytes.len() + self.rendered.log.size()
    }
}

/// A table is held twice while it grows, so many small ones have a lower peak than one.
const TABLES: usize = 256;

/// The puzzles that a run has written, in under 100 bytes each.
#[derive(Default)]
pub(super) struct Seen(Vec<FxHashSet<Key>>);

impl Seen {
    /// Gives `false` if the key was there already.
    fn insert(&mut self, key: Key) -> bool {
        self.0.resize_with(TABLES, FxHashSet::default);
        // Hashed with a prefix, or the keys of one table would share bits of the hash that it goes by.
        self.0[FxBuildHasher.hash_one((TABLES, key)) as usize % TABLES].insert(key)
    }
}

#[cfg(test)]
mod tests {
    use sumoku::ClassicGrid;

    use super::*;

    #[test]
    fn repeats_are_cut_out_and_the_rest_is_kept() {
        let mut results = Results::default();
        for (digit, line) in b".12.132.".iter().zip(["a", "b", "c", "d", "e", "f", "g", "h"]) {
            let key = ClassicGrid::from_line(&[*digit; 81]).filter(|_| *digit != b'.');
            results.keyed(key.as_ref().map(Key::of_classic), |out| out.line(line));
        }
        results.drop_repeats(&mut Seen::default());
        assert_eq!(results.rendered.bytes, b"a\nb\nc\nd\nf\nh\n");
    }
}
