//! Random equivalents of a puzzle.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::maps::{CellMap, has_free_digits, has_shapes, relabelled, reversed};
use crate::model::{ClassicGrid, Digit, Geometry, Puzzle};
use crate::random::{Random, stream};

/// Equivalent number `number` in the series of `seed`: a puzzle with as many solutions and the same logic.
///
/// | Puzzle | Cells | Digits |
/// |---|---|---|
/// | Givens alone | Rows and columns in any order that keeps blocks and diagonals | Any relabelling |
/// | Cages, regions or constraints | Turned and mirrored, so that they keep their shapes | Any relabelling if no clue tells digits apart; else kept, or reversed (1 for 9, 2 for 8) where every clue can follow |
///
/// The label, author and notes are kept, and so is the shape of the blocks.
pub fn shuffle(puzzle: &Puzzle, seed: u64, number: u64) -> Puzzle {
    if let Some(grid) = puzzle.as_classic() {
        return Puzzle::from(shuffle_classic(&grid, seed, number)).with_metadata_of(puzzle);
    }
    let random = &mut stream(seed, number);
    let moved = random_cell_map(puzzle, random).apply(puzzle).unwrap_or_else(|| puzzle.clone());
    if has_free_digits(puzzle) {
        let labels = any_order(puzzle.size(), random);
        return relabelled(&moved, &mut |digit| labels[usize::from(digit) - 1] as Digit + 1);
    }
    random.random::<bool>().then(|| reversed(&moved)).flatten().unwrap_or(moved)
}

/// What [`shuffle`] gives for a plain 9x9 Sudoku, without allocating.
pub fn shuffle_classic(grid: &ClassicGrid, seed: u64, number: u64) -> ClassicGrid {
    let mut dice = Dice(stream(seed, number).next_u64());
    let (row_step, column_step) = if dice.roll(2) == 0 { (9, 1) } else { (1, 9) };
    let rows = dice.classic_lines().map(|row| row * row_step);
    let columns = dice.classic_lines().map(|column| column * column_step);
    // The tables are larger than they need be, so that no index needs a check.
    let mut labels: [Digit; 256] = [0; 256];
    for digit in 1..=9 {
        let other = 1 + dice.roll(digit);
        labels[digit] = labels[other];
        labels[other] = digit as Digit;
    }
    let mut source = [0; 256];
    source[..81].copy_from_slice(grid.digits());
    let mut shuffled = [0; 81];
    for (line, row) in shuffled.chunks_exact_mut(9).zip(rows) {
        for (digit, column) in line.iter_mut().zip(columns) {
            *digit = labels[usize::from(source[usize::from(row + column)])];
        }
    }
    ClassicGrid(shuffled)
}

/// Every order of three things.
const TRIPLE_ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A random fraction that is spent one choice at a time. A classic shuffle takes 41 of its 64 bits.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        let scaled = u128::from(self.0) * sides as u128;
        self.0 = scaled as u64;
        (scaled >> 64) as usize
    }

    /// An order of nine rows that keeps each band together.
    fn classic_lines(&mut self) -> [u8; 9] {
        let mut lines = [0; 9];
        for (triple, band) in lines.chunks_exact_mut(3).zip(TRIPLE_ORDERS[self.roll(6)]) {
            triple.copy_from_slice(&TRIPLE_ORDERS[self.roll(6)].map(|line| 3 * band + line));
        }
        lines
    }
}

fn random_cell_map(puzzle: &Puzzle, random: &mut Random) -> CellMap {
    let geometry = puzzle.geometry();
    let size = geometry.size();
    let (height, width) = band_and_stack(geometry);
    let (mut rows, mut columns) = if has_shapes(puzzle) || (geometry.has_diagonals() && height != width) {
        ((0..size).collect(), (0..size).collect())
    } else if geometry.has_diagonals() {
        let lines = mirrored_lines(size, height, random);
        (lines.clone(), lines)
    } else {
        (grouped_lines(size, height, random), grouped_lines(size, width, random))
    };
    for lines in [&mut rows, &mut columns] {
        if random.random() {
            lines.reverse();
        }
    }
    CellMap { rows, columns, is_transposed: height == width && random.random() }
}

/// The rows in a band and the columns in a stack. A grid without blocks is one band and one stack.
fn band_and_stack(geometry: Geometry) -> (usize, usize) {
    geometry.block_shape().map_or((geometry.size(), geometry.size()), |shape| (shape.height, shape.width))
}

fn any_order(count: usize, random: &mut Random) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.shuffle(random);
    order
}

/// An order of `size` lines that keeps each run of `group` together.
fn grouped_lines(size: usize, group: usize, random: &mut Random) -> Vec<usize> {
    let groups = any_order(size / group, random).into_iter();
    groups.flat_map(|first| any_order(group, random).into_iter().map(move |line| first * group + line)).collect()
}

/// An order that sends opposite items to opposite places.
fn mirrored_order(count: usize, random: &mut Random) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    for (item, pair) in any_order(count / 2, random).into_iter().enumerate() {
        order[item] = if random.random() { pair } else { count - 1 - pair };
        order[count - 1 - item] = count - 1 - order[item];
    }
    order
}

/// Like [`grouped_lines`], but opposite lines stay opposite, which keeps the diagonals.
fn mirrored_lines(size: usize, group: usize, random: &mut Random) -> Vec<usize> {
    let groups = mirrored_order(size / group, random);
    let mut lines = vec![0; size];
    for (from, &to) in groups.iter().enumerate().take(groups.len().div_ceil(2)) {
        let is_middle = 2 * from + 1 == groups.len();
        let inside = if is_middle { mirrored_order(group, random) } else { any_order(group, random) };
        for (line, place) in (from * group..).zip(inside) {
            lines[line] = to * group + place;
            lines[size - 1 - line] = size - 1 - lines[line];
        }
    }
    lines
}
