//! Locked candidates, where the triad rule does not reach: in blocks other than 3x3, and in any other houses that meet.

use super::node::{Cells, Node, Terms};
use super::partitions::Houses;
use crate::bits::bits;
use crate::model::{BlockShape, CagedCells};
use crate::solver::lanes::simd::{Lanes16, Slot, short};

/// Two houses that share several cells. The rest of one holds the same digits as the rest of the other.
#[derive(Clone)]
pub(super) struct Intersection([Cells; 2]);

/// More would cost a sweep more than they save.
const MOST_INTERSECTIONS: usize = 160;

impl Intersection {
    /// Those of each house from `first` on with the houses before it.
    pub(super) fn list(houses: &Houses, first: usize) -> impl Iterator<Item = Self> {
        let rest = |house: usize, other: CagedCells| -> Cells {
            houses.lists[house].iter().copied().filter(|cell| !other.contains(cell.index())).collect()
        };
        let with_earlier = move |later: usize| {
            let earlier = bits(houses.shared_by(&houses.lists[later])).filter(move |&earlier| earlier < later);
            earlier.map(move |earlier| Self([rest(earlier, houses.sets[later]), rest(later, houses.sets[earlier])]))
        };
        (first..houses.lists.len()).flat_map(with_earlier).take(MOST_INTERSECTIONS)
    }

    #[inline(always)]
    pub(super) fn filter<V: Lanes16>(&self, grid: &mut Node<V>) {
        let (mut in_first, mut in_second) = (V::zero(), V::zero());
        for (first, &second) in short(&self.0[0]).zip(&self.0[1]) {
            in_first = in_first | grid[first];
            in_second = in_second | grid[second];
        }
        for (first, &second) in short(&self.0[0]).zip(&self.0[1]) {
            grid[first] = grid[first] & in_second;
            grid[second] = grid[second] & in_first;
        }
    }
}

/// The blocks that lie side by side on some rows, or one above another on some columns.
///
/// A segment is what one of those lines shares with one of the blocks. A digit that a line or a block has in only one
/// segment leaves the other's. That also carries singles along the lines, which so need no sweep of their own.
#[derive(Clone)]
pub(super) struct Band {
    /// Line after line.
    cells: Vec<Slot>,
    /// It has as many blocks as lines.
    lines: usize,
}

impl Band {
    pub(super) fn list(size: usize, BlockShape { height, width }: BlockShape) -> impl Iterator<Item = Self> {
        let bands = move |lines: usize, line_step: usize, cell_step: usize| {
            (0..size).step_by(lines).map(move |first| {
                let line = |line| (0..size).map(move |place| Slot::new(line * line_step + place * cell_step));
                Self { cells: (first..first + lines).flat_map(line).collect(), lines }
            })
        };
        bands(height, size, 1).chain(bands(width, 1, size))
    }

    /// Gives bits in the lanes where a line lacks one of the `digits`.
    #[inline(always)]
    pub(super) fn filter<V: Lanes16>(&self, grid: &mut Node<V>, digits: V, scratch: &mut Node<V>) -> V {
        let count = self.lines * self.lines;
        let length = self.cells.len() / count;
        let (segments, rest) = scratch.split_at_mut(count);
        let (claimed, pointing) = rest.split_at_mut(count);
        for (segment, cells) in segments.iter_mut().zip(self.cells.chunks_exact(length)) {
            *segment = V::zero();
            for cell in short(cells) {
                *segment = *segment | grid[cell];
            }
        }

        // What each line has only in one segment is claimed from that segment's block, and the other way round.
        let [mut claimed_from_block, mut taken_from_line]: [Terms<V>; 2] = [[V::zero(); _]; 2];
        let mut missing = V::zero();
        for line in 0..self.lines {
            let (once, twice) = tally(segments, line * self.lines, 1, self.lines);
            missing = missing | digits.without(once);
            for (segment, claimed_from_block) in (line * self.lines..).zip(&mut claimed_from_block[..self.lines]) {
                claimed[segment] = segments[segment].without(twice);
                *claimed_from_block = *claimed_from_block | claimed[segment];
            }
        }
        for block in 0..self.lines {
            let (_, twice) = tally(segments, block, self.lines, self.lines);
            for (line, taken_from_line) in taken_from_line[..self.lines].iter_mut().enumerate() {
                let segment = line * self.lines + block;
                pointing[segment] = segments[segment].without(twice);
                *taken_from_line = *taken_from_line | pointing[segment];
            }
        }

        let mut segment = 0;
        for &taken in &taken_from_line[..self.lines] {
            for &claims in &claimed_from_block[..self.lines] {
                let lost = taken.without(pointing[segment]) | claims.without(claimed[segment]);
                for cell in short(&self.cells[segment * length..][..length]) {
                    grid[cell] = grid[cell].without(lost);
                }
                segment += 1;
            }
        }
        missing
    }
}

/// The digits that are in one or more, and in two or more, of `count` segments.
#[inline(always)]
fn tally<V: Lanes16>(segments: &[V], first: usize, step: usize, count: usize) -> (V, V) {
    let (mut once, mut twice) = (V::zero(), V::zero());
    for number in 0..count {
        let segment = segments[first + number * step];
        twice = twice | (once & segment);
        once = once | segment;
    }
    (once, twice)
}
