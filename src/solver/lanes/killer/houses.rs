//! Singles and locked candidates, on a vector of candidates for each cell.

use super::node::{NARROW, Node, WIDE};
use crate::solver::lanes::simd::{Lanes16, Slot, short, unrolled};
use crate::solver::lanes::triads::matchable;

/// Applies singles within nine cells that hold every digit. Gives bits in the lanes where they cannot.
#[inline(always)]
fn singles<V: Lanes16>(cells: &mut [V; 9]) -> V {
    let (mut triads, mut twice) = ([V::zero(); 3], V::zero());
    unrolled!(for third in [0, 1, 2] {
        let (a, b, c) = (cells[3 * third], cells[3 * third + 1], cells[3 * third + 2]);
        triads[third] = a | b | c;
        twice = twice | V::majority(a, b, c);
    });
    twice = twice | V::majority(triads[0], triads[1], triads[2]);

    let (mut own, mut placed, mut parity) = ([V::zero(); 9], V::zero(), V::zero());
    unrolled!(for cell in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        own[cell] = cells[cell].single::<NARROW>();
        parity = parity ^ own[cell];
        placed = placed | own[cell];
    });
    // A hidden single makes no naked one in its house, so neither waits for the other.
    unrolled!(for cell in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        cells[cell] = cells[cell].without(twice).or_else(cells[cell].without(placed) | own[cell]);
    });
    // A digit that is placed three times goes unseen until another is missing.
    (placed ^ parity) | V::splat(0x1FF).without(triads[0] | triads[1] | triads[2])
}

/// Applies singles to a house of any size. Gives bits in the lanes where it lacks or repeats a digit.
#[inline(always)]
pub(super) fn sweep_house<V: Lanes16>(grid: &mut Node<V>, house: &[Slot], digits: V) -> V {
    if V::IS_TUNED && house.len() == 9 {
        let mut cells = [V::zero(); 9];
        unrolled!(for place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            cells[place] = grid[house[place]];
        });
        let faults = singles(&mut cells);
        unrolled!(for place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            grid[house[place]] = cells[place];
        });
        return faults;
    }
    let (mut once, mut twice) = (V::zero(), V::zero());
    for cell in short(house) {
        twice = twice | (once & grid[cell]);
        once = once | grid[cell];
    }
    for cell in short(house) {
        grid[cell] = grid[cell].without(twice).or_else(grid[cell]);
    }
    digits.without(once) | sweep_distinct(grid, house)
}

/// Takes the placed digits from the other cells. Gives bits in the lanes where one is placed twice.
#[inline(always)]
pub(super) fn sweep_distinct<V: Lanes16>(grid: &mut Node<V>, cells: &[Slot]) -> V {
    let (mut placed, mut repeated) = (V::zero(), V::zero());
    for cell in short(cells) {
        let own = grid[cell].single::<WIDE>();
        repeated = repeated | (placed & own);
        placed = placed | own;
    }
    for cell in short(cells) {
        grid[cell] = grid[cell].without(placed) | grid[cell].single::<WIDE>();
    }
    repeated
}

/// The digits of the three rows and the three columns of a block.
#[derive(Clone, Copy)]
struct Triads<V> {
    rows: [V; 3],
    columns: [V; 3],
}

impl<V: Lanes16> Triads<V> {
    #[inline(always)]
    fn of(c: &[V; 9]) -> Self {
        Self {
            rows: [c[0] | c[1] | c[2], c[3] | c[4] | c[5], c[6] | c[7] | c[8]],
            columns: [c[0] | c[3] | c[6], c[1] | c[4] | c[7], c[2] | c[5] | c[8]],
        }
    }
}

#[inline(always)]
fn cell_of(band: usize, stack: usize, place: usize) -> usize {
    27 * band + 3 * stack + 9 * (place / 3) + place % 3
}

#[inline(always)]
fn load_block<V: Lanes16>(grid: &Node<V>, band: usize, stack: usize) -> [V; 9] {
    let mut cells = [V::zero(); 9];
    unrolled!(for place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        cells[place] = grid[cell_of(band, stack, place)];
    });
    cells
}

#[inline(always)]
fn triads_of_band<V: Lanes16>(grid: &Node<V>, band: usize) -> [Triads<V>; 3] {
    [
        Triads::of(&load_block(grid, band, 0)),
        Triads::of(&load_block(grid, band, 1)),
        Triads::of(&load_block(grid, band, 2)),
    ]
}

/// Sweeps every row, column and block of a 9x9 grid, by singles in blocks and the triad rule of the classic engine.
#[inline(always)]
pub(super) fn sweep_blocks<V: Lanes16>(grid: &mut Node<V>) -> V {
    let mut triads = [triads_of_band(grid, 0), triads_of_band(grid, 1), triads_of_band(grid, 2)];
    let mut missing = V::zero();
    for band in 0..3 {
        unrolled!(for stack in [0, 1, 2] {
            let beside = [triads[band][(stack + 1) % 3].rows, triads[band][(stack + 2) % 3].rows];
            let below = [triads[(band + 1) % 3][stack].columns, triads[(band + 2) % 3][stack].columns];
            let mut cells = load_block(grid, band, stack);
            unrolled!(for place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
                let allowed = matchable(place / 3, beside[0], beside[1]) & matchable(place % 3, below[0], below[1]);
                cells[place] = cells[place] & allowed;
            });
            missing = missing | singles(&mut cells);
            triads[band][stack] = Triads::of(&cells);
            unrolled!(for place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
                grid[cell_of(band, stack, place)] = cells[place];
            });
        });
    }
    missing
}
