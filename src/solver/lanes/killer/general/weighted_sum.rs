//! The filter for a sum with weights or with very many cells.
//!
//! It works from the margins and excesses of [`linear_sum`](crate::solver::lanes::killer::linear_sum), but each end of the total has a whole
//! lane, whose top bit is its sign.

use crate::model::{CagedCells, CellIndex};
use crate::solver::lanes::killer::linear_sum::{BoundTables, excess_of};
use crate::solver::lanes::killer::node::{Cells, Node, Terms};
use crate::solver::lanes::killer::partitions::Houses;
use crate::solver::lanes::simd::{Lanes16, short};

const SIGN: u16 = 1 << 15;

/// Cells that have one coefficient and different digits.
#[derive(Clone)]
struct Part {
    cells: Cells,
    weight: u16,
    is_subtracted: bool,
}

#[derive(Clone)]
pub(super) struct WeightedSum {
    /// Those of one weight stand together.
    parts: Vec<Part>,
    /// How far the total lies above the least that any digits make, and below the greatest.
    room: [u16; 2],
}

impl WeightedSum {
    /// `None` if the total is out of reach, or if the totals within reach do not fit a lane.
    pub(super) fn new(
        cells: &[CellIndex],
        coefficients: &[i32],
        total: i32,
        digits: u32,
        houses: &Houses,
    ) -> Option<Self> {
        let ends =
            coefficients.iter().map(|&coefficient| [1, digits].map(|end| i64::from(coefficient) * i64::from(end)));
        let (least, greatest) = ends.fold((0, 0), |(least, greatest), [a, b]| (least + a.min(b), greatest + a.max(b)));
        let total = i64::from(total);
        if greatest - least >= i64::from(SIGN) || !(least..=greatest).contains(&total) {
            return None;
        }
        let mut different = coefficients.to_vec();
        different.sort_unstable_by_key(|&coefficient| (coefficient.abs(), coefficient));
        different.dedup();
        let mut parts = Vec::new();
        for coefficient in different {
            let alike = cells.iter().zip(coefficients).filter(|&(_, &other)| other == coefficient);
            let mut alike: CagedCells = alike.map(|(&cell, _)| cell).collect();
            while let Some(cells) = houses.take_distinct(&mut alike) {
                parts.push(Part { cells, weight: coefficient.unsigned_abs() as u16, is_subtracted: coefficient < 0 });
            }
        }
        Some(Self { parts, room: [(total - least) as u16, (greatest - total) as u16] })
    }

    /// Gives bits in the lanes where the total is out of reach.
    #[inline(always)]
    pub(super) fn filter<V: Lanes16, const DIGITS: u32>(
        &self,
        grid: &mut Node<V>,
        bounds: &BoundTables<V>,
        [margins, excesses]: [&mut Node<V>; 2],
        sorted: &mut Terms<V>,
    ) -> V {
        let (mut above, mut below) = (V::splat(self.room[0]), V::splat(self.room[1]));
        for (part, excess) in self.parts.iter().zip(excesses.iter_mut()) {
            let mut total = V::zero();
            for cell in short(&part.cells) {
                margins[cell] = bounds.margins::<DIGITS>(grid[cell]);
                total = total.add_bytes(margins[cell]);
            }
            *excess = excess_of(margins, &part.cells, sorted);
            let total = part.oriented(total.add_bytes(*excess));
            above = above - times(total & V::splat(0xFF), part.weight);
            below = below - times(total.swap_bytes() & V::splat(0xFF), part.weight);
        }

        let (mut weight, mut slack) = (0, V::zero());
        for (part, &excess) in self.parts.iter().zip(excesses.iter()) {
            if part.weight != weight {
                weight = part.weight;
                slack = steps_within(above, weight) | steps_within(below, weight).swap_bytes();
            }
            let own_slack = part.oriented(slack).add_bytes(excess);
            for cell in short(&part.cells) {
                grid[cell] = grid[cell] & bounds.within_reach::<DIGITS>(margins[cell], own_slack);
            }
        }
        (above | below) & V::splat(SIGN)
    }
}

impl Part {
    #[inline(always)]
    fn oriented<V: Lanes16>(&self, bounds: V) -> V {
        if self.is_subtracted { bounds.swap_bytes() } else { bounds }
    }
}

/// Multiplies by doubling.
#[inline(always)]
fn times<V: Lanes16>(value: V, weight: u16) -> V {
    let mut product = value;
    for bit in (0..weight.ilog2()).rev() {
        product = product + product;
        if weight >> bit & 1 == 1 {
            product = product + value;
        }
    }
    product
}

/// `room / weight` by long division, or 15 if that is less: no digit has further to go.
#[inline(always)]
fn steps_within<V: Lanes16>(mut room: V, weight: u16) -> V {
    let mut steps = V::zero();
    for step in [8, 4, 2, 1] {
        let rest = room - V::splat(step * weight);
        let fits = V::splat(!0).where_zero(rest & V::splat(SIGN));
        room = fits.select(rest, room);
        steps = steps | (fits & V::splat(step));
    }
    steps
}
