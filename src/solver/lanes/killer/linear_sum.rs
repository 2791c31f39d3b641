//! The filter for any equation, by the least and greatest that each cell can be.
//!
//! Both ends are worked on at once, one in each byte of a lane:
//!
//! ```text
//!            high byte                      low byte
//!  margins   DIGITS - greatest candidate    least candidate - 1
//!  slack     how far a cell may lie below   how far it may lie above
//!            its greatest candidate         its least candidate
//! ```
//!
//! Swapping the bytes turns a digit `d` into `DIGITS + 1 - d`, which is how a cell is subtracted.
//!
//! Cells whose digits differ cannot all take their least candidate if that is the same. What they must add to their
//! margins is their excess, which the other cells lose from their slack.

use std::array::from_fn;

use super::node::{Cells, Node, Terms};
use super::partitions::Houses;
use super::tables::SetTable;
use crate::model::Equation;
use crate::solver::lanes::simd::{Lanes16, Slot, short};

/// Cells of a sum that have the same sign and different digits.
#[derive(Clone, Copy)]
struct Part {
    cells: u8,
    is_subtracted: bool,
}

/// An [`Equation`] as the filter reads it.
#[derive(Clone)]
pub(super) struct LinearSum {
    /// One part after another.
    pub(super) cells: Cells,
    /// How many of them are added. They come first.
    added: usize,
    /// Empty unless excesses are worked out.
    parts: Vec<Part>,
    /// The slack while every cell has every candidate.
    room: u16,
    /// How many branches it has ended.
    pub(super) conflicts: u64,
}

impl LinearSum {
    /// The most cells whose margins add up to less than 128, so that a slack's top bit is its sign.
    pub(super) fn most_terms(digits: u32) -> usize {
        (i8::MAX as u32 / (digits - 1)) as usize
    }

    /// Gives `None` if no digits reach the total. Excesses are worked out only if `houses` says which cells differ.
    pub(super) fn new(equation: &Equation, digits: u32, houses: Option<&Houses>) -> Option<Self> {
        let (added, subtracted, digits) = (equation.plus.len() as i32, equation.minus.len() as i32, digits as i32);
        let above_least = u8::try_from(equation.total - (added - digits * subtracted)).ok()?;
        let below_greatest = u8::try_from((digits * added - subtracted) - equation.total).ok()?;
        let room = u16::from_le_bytes([above_least, below_greatest]);
        let mut sum = Self { cells: Cells::new(), added: added as usize, parts: Vec::new(), room, conflicts: 0 };
        for (mut side, is_subtracted) in [(equation.plus, false), (equation.minus, true)] {
            while let Some(part) = houses.and_then(|houses| houses.take_distinct(&mut side)) {
                sum.parts.push(Part { cells: part.len() as u8, is_subtracted });
                sum.cells.extend(part);
            }
            sum.cells.extend(side.iter().map(Slot::new));
        }
        Some(sum)
    }

    /// Lowers its cells' slack. Gives bits in the lanes where the total is out of reach.
    #[inline(always)]
    pub(super) fn filter<V: Lanes16>(&self, margins: &Node<V>, slacks: &mut Node<V>, terms: &mut [Terms<V>; 2]) -> V {
        let (added, subtracted) = self.cells.split_at(self.added);
        let slack = V::splat(self.room).sub_bytes(total(margins, added));
        let slack = slack.sub_bytes(total(margins, subtracted).swap_bytes());
        let faults = slack & V::splat(0x8080);
        if self.parts.is_empty() {
            lower(slacks, added, slack);
            lower(slacks, subtracted, slack.swap_bytes());
            return faults;
        }

        let [excesses, sorted] = terms;
        let (mut rest, mut all_excess) = (&self.cells[..], V::zero());
        for (part, excess) in self.parts.iter().zip(excesses.iter_mut()) {
            *excess = excess_of(margins, rest.split_off(..part.cells.into()).unwrap_or_default(), sorted);
            all_excess = all_excess.add_bytes(part.oriented(*excess));
        }
        rest = &self.cells[..];
        for (part, &excess) in self.parts.iter().zip(excesses.iter()) {
            let own_slack = part.oriented(slack.sub_bytes(all_excess)).add_bytes(excess);
            lower(slacks, rest.split_off(..part.cells.into()).unwrap_or_default(), own_slack);
        }
        // The excess is compared by itself, since with it a total could pass 127.
        faults | all_excess.saturating_sub_bytes(slack)
    }
}

#[inline(always)]
fn total<V: Lanes16>(margins: &Node<V>, cells: &[Slot]) -> V {
    let mut total = V::zero();
    for cell in short(cells) {
        total = total.add_bytes(margins[cell]);
    }
    total
}

#[inline(always)]
fn lower<V: Lanes16>(slacks: &mut Node<V>, cells: &[Slot], slack: V) {
    for cell in short(cells) {
        slacks[cell] = slacks[cell].min_bytes(slack);
    }
}

impl Part {
    #[inline(always)]
    fn oriented<V: Lanes16>(self, bounds: V) -> V {
        if self.is_subtracted { bounds.swap_bytes() } else { bounds }
    }
}

/// Sorts the margins of a part, and raises each until it is above the one before.
#[inline(always)]
pub(super) fn excess_of<V: Lanes16>(margins: &Node<V>, cells: &[Slot], sorted: &mut Terms<V>) -> V {
    for (place, &cell) in cells.iter().enumerate() {
        let mut greater = margins[cell];
        for earlier in &mut sorted[..place] {
            let lesser = earlier.min_bytes(greater);
            (*earlier, greater) = (lesser, *earlier ^ greater ^ lesser);
        }
        sorted[place] = greater;
    }
    let (mut excess, mut free) = (V::zero(), V::zero());
    for margin in short(&sorted[..cells.len()]) {
        let raise = free.saturating_sub_bytes(margin);
        excess = excess.add_bytes(raise);
        free = margin.add_bytes(raise).add_bytes(V::splat(0x0101));
    }
    excess
}

/// The slack of a cell that no equation narrows, and the margins of an empty one.
pub(super) const fn widest(digits: u32) -> u16 {
    0x0101 * (digits as u16 - 1)
}

/// From candidates to margins, and back from bounds to candidates.
#[derive(Clone)]
pub(super) struct BoundTables<V: Lanes16> {
    margins: SetTable<V>,
    up_to: V::Table,
    down_to: V::Table,
}

impl<V: Lanes16> BoundTables<V> {
    pub(super) fn new(digits: u32) -> Self {
        let (top, all) = (digits as usize - 1, u16::MAX >> (16 - digits));
        let margins = from_fn(|digit| u16::from_le_bytes([digit as u8, top.saturating_sub(digit) as u8]));
        let least = |a: u16, b: u16| (a & 0xFF).min(b & 0xFF) | (a & 0xFF00).min(b & 0xFF00);
        Self {
            margins: SetTable::new(&margins, widest(digits), least),
            up_to: V::table(&from_fn(|reach| all >> top.saturating_sub(reach % 16))),
            down_to: V::table(&from_fn(|reach| all << top.saturating_sub(reach % 16))),
        }
    }

    #[inline(always)]
    pub(super) fn margins<const DIGITS: u32>(&self, candidates: V) -> V {
        self.margins.fold(candidates, DIGITS, V::min_bytes)
    }

    /// The digits that a cell's slack leaves.
    #[inline(always)]
    pub(super) fn within_reach<const DIGITS: u32>(&self, margins: V, slack: V) -> V {
        let reach = margins.add_bytes(slack).min_bytes(V::splat(widest(DIGITS)));
        reach.look_up(0, &self.up_to) & reach.swap_bytes().look_up(0, &self.down_to)
    }
}
