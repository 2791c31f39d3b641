//! A board together with what is known about its sums.

use std::cell::OnceCell;

use super::board::Board;
use super::deduction::{Candidate, Effect};
use super::sums::{Reach, Region, Sum, derive_sums, regions};
use crate::{Grid, Puzzle};

const LARGEST_HIDDEN_CAGE: usize = 5;

pub(super) struct Position<'a> {
    pub(super) board: Board<'a>,
    /// The cages that have a sum and a blank cell.
    cage_sums: Vec<Sum>,
    regions: OnceCell<Vec<Region>>,
    derived_sums: OnceCell<Vec<Sum>>,
}

impl<'a> Position<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, filled: &Grid) -> Self {
        let board = Board::new(puzzle, filled);
        let cage_sums = (0..board.cages.len()).filter_map(|cage| Sum::of_cage(&board, cage)).collect();
        Self { board, cage_sums, regions: OnceCell::new(), derived_sums: OnceCell::new() }
    }

    pub(super) fn is_solved(&self) -> bool {
        self.board.blanks() == 0
    }

    pub(super) fn cage_sums(&self) -> &[Sum] {
        &self.cage_sums
    }

    pub(super) fn regions(&self) -> &[Region] {
        self.regions.get_or_init(|| regions(&self.board))
    }

    /// The short sums that follow from the totals of whole houses, simplest first.
    pub(super) fn derived_sums(&self) -> &[Sum] {
        self.derived_sums.get_or_init(|| derive_sums(&self.board, self.regions()))
    }

    /// The sums of several cells that all see each other.
    pub(super) fn cage_like_sums(&self, reach: Reach) -> impl Iterator<Item = &Sum> {
        let derived = if reach == Reach::HiddenCages { self.derived_sums() } else { &[] };
        let hidden = derived.iter().filter(|sum| sum.is_cage_like && sum.cells.len() <= LARGEST_HIDDEN_CAGE);
        self.cage_sums.iter().chain(hidden).filter(|sum| sum.cells.len() > 1)
    }

    pub(super) fn apply<'e>(&mut self, effects: impl IntoIterator<Item = &'e Effect>) {
        for effect in effects {
            match effect {
                Effect::Place(found) => {
                    self.board.place(found.cell, found.digit);
                    self.derived_sums.take();
                }
                Effect::Remove(marks) => marks.iter().for_each(|&(cell, digits)| self.board.remove(cell, digits)),
            }
        }
        self.catch_up();
    }

    /// Takes back the removal of a candidate that no filled cell rules out.
    pub(super) fn restore(&mut self, candidate: Candidate) {
        self.board.restore(candidate);
        self.catch_up();
    }

    fn catch_up(&mut self) {
        for sums in [Some(&mut self.cage_sums), self.derived_sums.get_mut()].into_iter().flatten() {
            sums.retain_mut(|sum| sum.catch_up(&self.board));
        }
    }
}
