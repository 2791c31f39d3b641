//! A full grid cut into connected cages, which grow by merging.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;

use super::clues::ClueWriter;
use super::pattern::Symmetry;
use super::solution::swap_chain;
use super::walls::{Neighbours, Wall, neighbours};
use crate::model::{Cell, CellIndex, Digit, DigitSet, Geometry, Grid, MAX_CAGED_SIZE, Puzzle};

const MAX_CELLS: usize = MAX_CAGED_SIZE * MAX_CAGED_SIZE;

type CageCells = ArrayVec<Cell, MAX_CAGED_SIZE>;

/// What no merge changes.
pub(super) struct PartitionBase {
    pub(super) writer: ClueWriter,
    pub(super) solution: Grid,
    pub(super) geometry: Geometry,
    pub(super) neighbours: Vec<Neighbours>,
    /// The cells that a cage should have. None gets more, and one with fewer is called small.
    pub(super) sizes: RangeInclusive<usize>,
    /// The cell that the symmetry takes each cell to.
    pub(super) images: Vec<CellIndex>,
    symmetry: Symmetry,
    /// For each house and digit, the cell that holds it.
    holders: Vec<[u8; MAX_CAGED_SIZE + 1]>,
}

impl PartitionBase {
    pub(super) fn new(writer: ClueWriter, solution: Grid, sizes: RangeInclusive<usize>, symmetry: Symmetry) -> Self {
        let geometry = writer.uncaged.geometry();
        let images = (0..geometry.cell_count()).map(|cell| symmetry.image(geometry, cell)).collect();
        let holders_in = |house: &Vec<CellIndex>| {
            let mut holders = [0; MAX_CAGED_SIZE + 1];
            house.iter().for_each(|&cell| holders[usize::from(solution.digits()[cell])] = cell as u8);
            holders
        };
        let holders = writer.uncaged.layout().houses.iter().map(holders_in).collect();
        Self { writer, solution, geometry, neighbours: neighbours(geometry), sizes, images, symmetry, holders }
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
        let PartitionBase { images, symmetry, .. } = self.base;
        let (mut merged, mut image) = (ArrayVec::<Wall, 4>::new(), wall);
        for _ in 0..symmetry.order() {
            let is_open = if self.can_merge(image) {
                let (first_size, joined) = (self.cage_size(image.0), self.cage_digits(image.1));
                self.merge(image);
                merged.push(image);
                // The cells of the first cage now follow the second cell.
                !self.cage(image.1).skip(1).take(first_size).any(|cell| self.has_swap(cell, joined))
            } else {
                self.is_inside(image)
            };
            if !is_open {
                merged.into_iter().rev().for_each(|wall| self.unmerge(wall));
                return false;
            }
            image = (images[image.0], images[image.1]);
        }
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

    pub(super) fn to_puzzle(&self) -> Puzzle {
        let cells = |first| {
            let mut cells: CageCells = self.cage(first).map(|cell| self.base.geometry.cell(cell)).collect();
            cells.sort_unstable();
            cells
        };
        self.base.writer.puzzle(self.first_cells().map(cells), &self.base.solution)
    }

    fn first_cells(&self) -> impl Iterator<Item = CellIndex> + '_ {
        let mut is_seen = [false; MAX_CELLS];
        (0..self.base.geometry.cell_count()).filter(move |&first| {
            let is_first = !is_seen[first];
            if is_first {
                self.cage(first).for_each(|cell| is_seen[cell] = true);
            }
            is_first
        })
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
        self.label(first, digits, size);
    }

    /// Takes back the latest merge.
    fn unmerge(&mut self, (first, second): Wall) {
        self.next.swap(first, second);
        for member in [first, second] {
            let digits: DigitSet = self.cage(member).map(|cell| self.base.digit(cell)).collect();
            self.label(member, digits.0 as u16, self.cage(member).count() as u8);
        }
    }

    /// Notes a cage's digits and size at each of its cells.
    fn label(&mut self, mut cell: CellIndex, digits: u16, size: u8) {
        for _ in 0..size {
            (self.digits[cell], self.sizes[cell]) = (digits, size);
            cell = usize::from(self.next[cell]);
        }
    }

    /// Whether a cell's digit and one of some `others` in its cage can trade places, here and elsewhere, with every house
    /// and sum kept. That is the commonest cause of a second solution, and far cheaper to find than by solving.
    fn has_swap(&self, start: CellIndex, others: DigitSet) -> bool {
        let (houses_of, own) = (self.base.writer.uncaged.layout().houses_of(), self.base.digit(start));
        (others - DigitSet::of(own)).iter().any(|other| {
            let pair = DigitSet::of(own) | DigitSet::of(other);
            let rivals = |cell: CellIndex| {
                let wanted = usize::from(own + other - self.base.digit(cell));
                houses_of[cell].iter().map(move |&house| usize::from(self.base.holders[house][wanted]))
            };
            // Nearly every chain breaks at its first link.
            rivals(start).fold(pair, |shared, rival| shared & self.cage_digits(rival)) == pair
                && swap_chain(&self.base.solution, start, other, |cell| rivals(cell).chain(self.cage(cell)))
                    .all(|cell| pair.is_subset_of(self.cage_digits(cell)))
        })
    }
}
