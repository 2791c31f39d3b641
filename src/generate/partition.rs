//! A full grid cut into connected cages, which grow by merging.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::clues::ClueWriter;
use super::pattern::Symmetry;
use super::solution::swap_chain;
use super::walls::{Neighbours, Wall, neighbours};
use crate::model::{Cell, CellIndex, Digit, DigitSet, Geometry, Grid, MAX_CAGED_SIZE, Puzzle};

const MAX_CELLS: usize = MAX_CAGED_SIZE * MAX_CAGED_SIZE;

/// What no merge changes.
pub(super) struct PartitionBase {
    pub(super) writer: ClueWriter,
    pub(super) solution: Grid,
    pub(super) geometry: Geometry,
    pub(super) neighbours: Vec<Neighbours>,
    /// The cells that a cage should have. None gets more, and one with fewer is called small.
    pub(super) sizes: RangeInclusive<usize>,
    symmetry: Symmetry,
}

impl PartitionBase {
    pub(super) fn new(writer: ClueWriter, solution: Grid, sizes: RangeInclusive<usize>, symmetry: Symmetry) -> Self {
        let geometry = writer.uncaged.geometry();
        Self { writer, solution, geometry, neighbours: neighbours(geometry), sizes, symmetry }
    }

    fn digit(&self, cell: CellIndex) -> Digit {
        self.solution.digits()[cell]
    }
}

#[derive(Clone)]
pub(super) struct Partition<'a> {
    pub(super) base: &'a PartitionBase,
    /// For each cell, the next of its cage. They form a ring, so that two cages merge by one exchange.
    next: [u8; MAX_CELLS],
    /// For each cell, the digits of its cage, and how many cells that has.
    digits: [u16; MAX_CELLS],
    sizes: [u8; MAX_CELLS],
}

impl<'a> Partition<'a> {
    /// Each cell is a cage of its own.
    pub(super) fn of_singles(base: &'a PartitionBase) -> Self {
        let mut singles = Self { base, next: [0; MAX_CELLS], digits: [0; MAX_CELLS], sizes: [0; MAX_CELLS] };
        (0..base.geometry.cell_count()).for_each(|cell| singles.isolate(cell));
        singles
    }

    /// The cells of the cage that holds a cell, starting with that one.
    pub(super) fn cage(&self, first: CellIndex) -> impl Iterator<Item = CellIndex> + '_ {
        std::iter::successors(Some(first), move |&cell| {
            Some(usize::from(self.next[cell])).filter(|&next| next != first)
        })
    }

    pub(super) fn cage_size(&self, cell: CellIndex) -> usize {
        usize::from(self.sizes[cell])
    }

    pub(super) fn is_single(&self, cell: CellIndex) -> bool {
        self.cage_size(cell) == 1
    }

    pub(super) fn is_small(&self, cell: CellIndex) -> bool {
        self.cage_size(cell) < *self.base.sizes.start()
    }

    /// How many cells the small cages lack in all.
    pub(super) fn shortfall(&self) -> usize {
        self.first_cells().map(|cell| self.base.sizes.start().saturating_sub(self.cage_size(cell))).sum()
    }

    /// Removes a wall and its symmetric images. Changes nothing and gives `false` if the wall is inside a cage,
    /// or if a cage would repeat a digit where it may not, grow too large or plainly allow a second solution.
    pub(super) fn open(&mut self, &wall: &Wall) -> bool {
        if !self.can_merge(wall) {
            return false;
        }
        let PartitionBase { geometry, symmetry, .. } = *self.base;
        let (mut opened, mut image) = (self.clone(), wall);
        for _ in 0..symmetry.order() {
            if opened.can_merge(image) {
                opened.merge(image);
            } else if !opened.is_inside(image) {
                return false;
            }
            if opened.has_swap(image.0) {
                return false;
            }
            image = (symmetry.image(geometry, image.0), symmetry.image(geometry, image.1));
        }
        *self = opened;
        true
    }

    /// Gives a small cage the cell across a wall, and likewise its images, if the shortfall is then less.
    /// As no sum is lost, this often keeps a puzzle proper where [`open`](Self::open) would not.
    pub(super) fn take_cell(&mut self, &(first, second): &Wall) -> bool {
        let (small, taken) = if self.is_small(first) { (first, second) } else { (second, first) };
        if !self.is_small(small) {
            return false;
        }
        let mut changed = self.clone();
        self.base.symmetry.orbit(self.base.geometry, taken).into_iter().for_each(|cell| changed.detach(cell));
        let is_better = changed.open(&(small, taken)) && changed.shortfall() < self.shortfall();
        if is_better {
            *self = changed;
        }
        is_better
    }

    /// The cells of each cage, all in reading order.
    pub(super) fn cages(&self) -> Vec<Vec<Cell>> {
        let cells = |first| self.cage(first).sorted().map(|cell| self.base.geometry.cell(cell));
        self.first_cells().map(|first| cells(first).collect()).collect()
    }

    pub(super) fn to_puzzle(&self) -> Puzzle {
        self.base.writer.puzzle(&self.cages(), &self.base.solution)
    }

    fn first_cells(&self) -> impl Iterator<Item = CellIndex> + '_ {
        (0..self.base.geometry.cell_count()).filter(|&first| self.cage(first).all(|cell| cell >= first))
    }

    fn cage_digits(&self, cell: CellIndex) -> DigitSet {
        DigitSet(u32::from(self.digits[cell]))
    }

    /// Makes a cell a cage of its own. The rest of its cage must follow.
    fn isolate(&mut self, cell: CellIndex) {
        self.next[cell] = cell as u8;
        self.digits[cell] = DigitSet::of(self.base.digit(cell)).0 as u16;
        self.sizes[cell] = 1;
    }

    /// Takes a cell out of its cage. Each connected part of the rest becomes a cage.
    fn detach(&mut self, cell: CellIndex) {
        let (base, cells) = (self.base, self.cage(cell).collect::<ArrayVec<_, MAX_CAGED_SIZE>>());
        cells.iter().for_each(|&cell| self.isolate(cell));
        for &cell in &cells[1..] {
            for &neighbour in &base.neighbours[cell] {
                if cells[1..].contains(&neighbour) && !self.is_inside((cell, neighbour)) {
                    self.merge((cell, neighbour));
                }
            }
        }
    }

    fn is_inside(&self, (first, second): Wall) -> bool {
        self.cage(first).any(|cell| cell == second)
    }

    fn can_merge(&self, wall @ (first, second): Wall) -> bool {
        let is_repeating = self.cage_digits(first).intersects(self.cage_digits(second));
        self.cage_size(first) + self.cage_size(second) <= *self.base.sizes.end()
            && (!is_repeating || (self.base.writer.allows_repeats() && !self.is_inside(wall)))
    }

    fn merge(&mut self, (first, second): Wall) {
        let (digits, size) = (self.digits[first] | self.digits[second], self.sizes[first] + self.sizes[second]);
        self.next.swap(first, second);
        for cell in self.cage(first).collect::<ArrayVec<_, MAX_CAGED_SIZE>>() {
            (self.digits[cell], self.sizes[cell]) = (digits, size);
        }
    }

    /// Whether two digits of this cage can trade places, here and elsewhere, with every house and sum kept.
    /// That is the commonest cause of a second solution, and far cheaper to find than by solving.
    fn has_swap(&self, member: CellIndex) -> bool {
        let peers = self.base.writer.uncaged.layout().peers();
        let can_swap = |start: CellIndex, other: Digit| {
            let pair = DigitSet::of(self.base.digit(start)) | DigitSet::of(other);
            let partners = |cell: CellIndex| peers[cell].iter().copied().chain(self.cage(cell));
            swap_chain(&self.base.solution, start, other, partners)
                .all(|cell| pair.is_subset_of(self.cage_digits(cell)))
        };
        let swaps_upwards =
            |cell| self.cage_digits(cell).iter().any(|other| other > self.base.digit(cell) && can_swap(cell, other));
        self.cage(member).any(swaps_upwards)
    }
}
