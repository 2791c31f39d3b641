//! The few cells that a house, or a run of lines from an edge, leaves over when its cages are taken away.
//!
//! These are the equations of `derive` at its quick depth. They cost a fifth as much here, where the cages cover the grid
//! and a set of cells fits one number.

use super::Grid;
use super::sums::Sums;
use crate::solver::lanes::killer::builder::Contradiction;

/// A bit for each cell, in reading order.
type CellSet = u128;

const LONGEST: usize = 4;

/// Both the innies and the outies of 27 houses and 12 runs.
const MOST_OFFERS: usize = 78;

/// The row, the column and the block that a cell is in.
const fn houses_of(cell: usize) -> [usize; 3] {
    [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3]
}

/// The cells of each row, column and block.
static HOUSES: [[CellSet; 9]; 3] = {
    let (mut houses, mut cell) = ([[0; 9]; 3], 0);
    while cell < 81 {
        let [row, column, block] = houses_of(cell);
        houses[0][row] |= 1 << cell;
        houses[1][column] |= 1 << cell;
        houses[2][block] |= 1 << cell;
        cell += 1;
    }
    houses
};

/// Each cell with those that share a house with it.
static SEEN_BY: [CellSet; 81] = {
    let (mut seen_by, mut cell) = ([0; 81], 0);
    while cell < 81 {
        let [row, column, block] = houses_of(cell);
        seen_by[cell] = HOUSES[0][row] | HOUSES[1][column] | HOUSES[2][block];
        cell += 1;
    }
    seen_by
};

/// Some cells whose digits add up to `base` plus the sums that are kept at them.
#[derive(Clone, Copy, Default)]
struct Offer {
    cells: CellSet,
    base: i32,
}

pub(super) struct Innies {
    /// The number of each cell's cage, and the cells of each cage.
    cage_of: [u8; 81],
    cages: Vec<CellSet>,
    /// A cage's sum is kept at its first cell, so that it is counted once in any set that holds the cage.
    sum_at: [u8; 81],
    /// By their number of cells. The last list takes those that are too long, and is never read.
    offers: [[Offer; MOST_OFFERS]; LONGEST + 2],
    counts: [usize; LONGEST + 2],
}

impl Innies {
    pub(super) fn new() -> Self {
        let offers = [[Offer::default(); MOST_OFFERS]; LONGEST + 2];
        Self { cage_of: [0; 81], cages: Vec::new(), sum_at: [0; 81], offers, counts: [0; LONGEST + 2] }
    }

    pub(super) fn clear(&mut self) {
        self.cages.clear();
        self.sum_at = [0; 81];
        self.counts = [0; LONGEST + 2];
    }

    #[inline(always)]
    pub(super) fn add_cage(&mut self, cells: &[u8], sum: u8) {
        let mut set = 0;
        for &cell in cells {
            set |= 1 << cell;
            self.cage_of[usize::from(cell)] = self.cages.len() as u8;
        }
        self.sum_at[usize::from(cells[0])] = sum;
        self.cages.push(set);
    }

    /// Adds the short sums that follow from the cages.
    #[inline(always)]
    pub(super) fn derive(&mut self, sums: &mut Sums, grid: &mut Grid) -> Result<(), Contradiction> {
        // For each house, the cages that reach into it, and how far the sums kept in it fall short of its total.
        let (mut touching, mut shortfalls) = ([[0; 9]; 3], [[45; 9]; 3]);
        for row in 0..9 {
            for stack in 0..3 {
                let (mut cages, mut sum) = (0, 0);
                for column in 3 * stack..3 * stack + 3 {
                    let (cage, own) = (self.cage(9 * row + column), i32::from(self.sum_at[9 * row + column]));
                    touching[1][column] |= cage;
                    shortfalls[1][column] -= own;
                    (cages, sum) = (cages | cage, sum + own);
                }
                touching[0][row] |= cages;
                shortfalls[0][row] -= sum;
                touching[2][row / 3 * 3 + stack] |= cages;
                shortfalls[2][row / 3 * 3 + stack] -= sum;
            }
        }
        for (kind, houses) in HOUSES.iter().enumerate() {
            self.offer_regions(houses, &touching[kind], &shortfalls[kind], kind < 2);
        }
        self.take::<0>(sums, grid)?;
        self.take::<1>(sums, grid)?;
        self.take::<2>(sums, grid)?;
        self.take::<3>(sums, grid)?;
        self.take::<LONGEST>(sums, grid)
    }

    #[inline(always)]
    fn cage(&self, cell: usize) -> CellSet {
        self.cages[usize::from(self.cage_of[cell])]
    }

    /// Offers each of nine houses that cover the grid and, if they are lines, each run of them from the first.
    #[inline(always)]
    fn offer_regions(
        &mut self,
        houses: &[CellSet; 9],
        touching: &[CellSet; 9],
        shortfalls: &[i32; 9],
        are_lines: bool,
    ) {
        let mut after = [0; 9];
        for house in (0..8).rev() {
            after[house] = after[house + 1] | touching[house + 1];
        }
        let (mut run, mut before, mut shortfall) = (0, 0, 0);
        for house in 0..9 {
            self.offer(houses[house] & (before | after[house]), shortfalls[house]);
            self.offer(touching[house] & !houses[house], -shortfalls[house]);
            run |= houses[house];
            before |= touching[house];
            shortfall += shortfalls[house];
            if are_lines && (1..7).contains(&house) {
                self.offer(run & after[house], shortfall);
                self.offer(before & !run, -shortfall);
            }
        }
    }

    /// Lengths are too random to branch on.
    #[inline(always)]
    fn offer(&mut self, cells: CellSet, base: i32) {
        let length = (cells.count_ones() as usize).min(LONGEST + 1);
        self.offers[length][self.counts[length]] = Offer { cells, base };
        self.counts[length] += usize::from(length <= LONGEST);
    }

    #[inline(always)]
    fn take<const LENGTH: usize>(&self, sums: &mut Sums, grid: &mut Grid) -> Result<(), Contradiction> {
        for &Offer { cells: set, base } in &self.offers[LENGTH][..self.counts[LENGTH]] {
            let (mut cells, mut rest, mut total, mut seen_by_all) = ([0; LENGTH], set, base, set);
            for place in &mut cells {
                let cell = rest.trailing_zeros() as usize;
                rest &= rest - 1;
                *place = cell as u8;
                total += i32::from(self.sum_at[cell]);
                seen_by_all &= SEEN_BY[cell] | self.cage(cell);
            }
            sums.add(grid, &cells, total.try_into().map_err(|_| Contradiction)?, seen_by_all == set)?;
        }
        Ok(())
    }
}
