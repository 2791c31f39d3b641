//! The houses of a puzzle as sets of cells, and the unions of them whose totals are worth using.

use std::cell::OnceCell;

use super::node::Cells;
use crate::bits::bits;
use crate::model::{CagedCells, CellIndex, Puzzle};
use crate::solver::lanes::simd::Slot;

/// A bit for each part of a [`Partition`].
pub(super) type Parts = u16;

/// Parts that cover the grid and do not overlap: the rows, the columns, the blocks, or one house and the rest.
pub(super) struct Partition {
    pub(super) parts: Vec<Vec<u8>>,
    /// Unions of parts that are houses. The first `plain` are all that an everyday puzzle needs.
    pub(super) regions: Vec<(Parts, CagedCells)>,
    pub(super) plain: usize,
}

/// Connected groups of blocks are grown no further once there are this many.
const MOST_GROUPS: usize = 100;

#[derive(Default)]
pub(super) struct Houses {
    size: usize,
    has_blocks: bool,
    /// The rows, the columns, any blocks or jigsaw regions, and then the rest.
    pub(super) sets: Vec<CagedCells>,
    pub(super) lists: Vec<Cells>,
    /// Each cell with those that cannot hold its digit.
    pub(super) seen_by: Vec<CagedCells>,
    /// For each cell, a bit for each of the first 64 houses that holds it.
    homes: Vec<u64>,
    partitions: OnceCell<Vec<Partition>>,
}

impl Houses {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (size, houses) = (puzzle.size(), &puzzle.layout().houses);
        let sets: Vec<CagedCells> = houses.iter().map(|house| house.iter().copied().collect()).collect();
        let mut seen_by = vec![CagedCells::EMPTY; size * size];
        let mut homes = vec![0; size * size];
        for (number, (house, &set)) in houses.iter().zip(&sets).enumerate() {
            for &cell in house {
                seen_by[cell] |= set;
                homes[cell] |= 1u64.unbounded_shl(number as u32);
            }
        }
        let has_blocks = puzzle.has_regions() || puzzle.geometry().block_shape().is_some();
        let lists = houses.iter().map(|house| house.iter().map(|&cell| Slot::new(cell)).collect()).collect();
        Self { size, has_blocks, sets, lists, seen_by, homes, partitions: OnceCell::new() }
    }

    /// The rows, the columns, and any blocks or jigsaw regions.
    pub(super) fn main_lists(&self) -> &[Cells] {
        &self.lists[..if self.has_blocks { 3 * self.size } else { 2 * self.size }]
    }

    /// Notes that these cells hold different digits too. Gives whether that is news.
    pub(super) fn add_peers(&mut self, cells: &[CellIndex]) -> bool {
        let set: CagedCells = cells.iter().copied().collect();
        let are_new = cells.iter().any(|&cell| !set.is_subset_of(self.seen_by[cell]));
        cells.iter().for_each(|&cell| self.seen_by[cell] |= set);
        are_new
    }

    /// A bit for each house that holds two of the cells or more.
    pub(super) fn shared_by(&self, cells: &[Slot]) -> u64 {
        let homes = cells.iter().map(|cell| self.homes[cell.index()]);
        homes.fold((0, 0), |(once, twice), homes| (once | homes, twice | (once & homes))).1
    }

    /// Takes cells that all see each other out of a set, as many as a greedy choice finds. `None` once it is empty.
    pub(super) fn take_distinct(&self, cells: &mut CagedCells) -> Option<Cells> {
        let (mut part, mut eligible) = (Cells::new(), *cells);
        while part.len() < self.size
            && let Some(cell) = eligible.iter().max_by_key(|&cell| (eligible & self.seen_by[cell]).len())
        {
            part.push(Slot::new(cell));
            cells.remove(cell);
            eligible = eligible & self.seen_by[cell] & *cells;
        }
        Some(part).filter(|part| !part.is_empty())
    }

    pub(super) fn partitions(&self) -> &[Partition] {
        self.partitions.get_or_init(|| {
            let (lines, others) = self.sets.split_at(2 * self.size);
            let (blocks, others) = others.split_at(if self.has_blocks { self.size } else { 0 });
            let mut partitions: Vec<Partition> = lines.chunks(self.size).map(of_lines).collect();
            partitions.extend(self.has_blocks.then(|| of_blocks(blocks, self.size)));
            let grid: CagedCells = (0..self.size * self.size).collect();
            partitions.extend(others.iter().map(|&house| Partition::new(&[house, grid - house], &[1], 1)));
            partitions
        })
    }
}

impl Partition {
    fn new(parts: &[CagedCells], regions: &[Parts], plain: usize) -> Self {
        let union = |region: Parts| bits(region).fold(CagedCells::EMPTY, |cells, part| cells | parts[part]);
        Self {
            parts: parts.iter().map(|part| part.iter().map(|cell| cell as u8).collect()).collect(),
            regions: regions.iter().map(|&region| (region, union(region))).collect(),
            plain,
        }
    }
}

/// Each line, each run of lines from the edge, and then the other runs.
fn of_lines(lines: &[CagedCells]) -> Partition {
    let size = lines.len();
    let run = |start: usize, end: usize| ((1u32 << end) - (1 << start)) as Parts;
    let mut runs: Vec<Parts> = (0..size).map(|line| 1 << line).collect();
    runs.extend((2..size - 1).map(|end| run(0, end)));
    let plain = runs.len();
    for start in 0..size {
        runs.extend((start + 2..=size).filter(|&end| start > 0 || end + 1 >= size).map(|end| run(start, end)));
    }
    Partition::new(lines, &runs, plain)
}

/// Each block, and then connected groups of blocks, smallest first.
fn of_blocks(blocks: &[CagedCells], size: usize) -> Partition {
    let mut block_of = vec![0; size * size];
    for (block, cells) in blocks.iter().enumerate() {
        cells.iter().for_each(|cell| block_of[cell] = block);
    }
    let mut beside = vec![0 as Parts; size];
    for (cell, &block) in block_of.iter().enumerate() {
        let left = (cell % size > 0).then(|| cell - 1);
        for other in [left, cell.checked_sub(size)].into_iter().flatten() {
            beside[block] |= 1 << block_of[other];
            beside[block_of[other]] |= 1 << block;
        }
    }
    let mut groups: Vec<Parts> = (0..size).map(|block| 1 << block).collect();
    let mut latest = 0..size;
    // A larger group has the same edge as the smaller one that it leaves.
    for _ in 1..size.div_ceil(2) {
        for parent in latest.clone() {
            let around = bits(groups[parent]).fold(0, |around, block| around | beside[block]);
            for block in bits(around & !groups[parent]) {
                let group = groups[parent] | 1 << block;
                if !groups[latest.end..].contains(&group) {
                    groups.push(group);
                }
            }
        }
        latest = latest.end..groups.len();
        if groups.len() > MOST_GROUPS {
            break;
        }
    }
    Partition::new(blocks, &groups, size)
}
