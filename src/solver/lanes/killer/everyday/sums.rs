//! The sums of one grid. Pairs take a look-up each, and the longer sums a lane each.
//!
//! A sum with fewer cells than its lane has room for is padded: each spare cell holds a digit of its own above 9, which
//! all the combinations have too.

use super::Grid;
use super::blocks::{SPARE_WORD, WORD_OF};
use crate::solver::lanes::killer::builder::Contradiction;
use crate::solver::lanes::simd::{Lanes, ROW_LANES as LANES, Row, Word, short};

const MOST_COMBINATIONS: usize = 12;

/// The sets of different digits by their number and total, and then 0s.
static COMBINATIONS: [[[u16; MOST_COMBINATIONS]; 46]; 10] = {
    let mut table = [[[0; MOST_COMBINATIONS]; 46]; 10];
    let mut set = 1u16;
    while set < 512 {
        let (mut total, mut rest) = (0, set);
        while rest != 0 {
            total += rest.trailing_zeros() as usize + 1;
            rest &= rest - 1;
        }
        let (sets, mut place) = (&mut table[set.count_ones() as usize][total], 0);
        while sets[place] != 0 {
            place += 1;
        }
        sets[place] = set;
        set += 1;
    }
    table
};

/// For a set of digits, those that make 18 with one of them. A shift lowers that total.
static PARTNERS: [u32; 512] = {
    let (mut table, mut digits) = ([0; 512], 0);
    while digits < 512 {
        table[digits] = (digits as u32).reverse_bits() >> 15;
        digits += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct Pair {
    words: [u8; 2],
    /// 18 less the total.
    shift: u8,
}

#[derive(Clone, Default)]
pub(super) struct Sums {
    pairs: Vec<Pair>,
    triples: DistinctSums<3, 8>,
    medium: DistinctSums<5, MOST_COMBINATIONS>,
    long: DistinctSums<9, 8>,
}

impl Sums {
    pub(super) fn clear(&mut self) {
        self.pairs.clear();
        (self.triples.count, self.medium.count, self.long.count) = (0, 0, 0);
    }

    /// Adds a sum of up to nine cells. One of three or more is left out unless its digits differ.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        grid: &mut Grid,
        cells: &[u8],
        total: usize,
        is_distinct: bool,
    ) -> Result<(), Contradiction> {
        if !(cells.len()..=45.min(9 * cells.len())).contains(&total) {
            return Err(Contradiction);
        }
        match *cells {
            [] => {}
            [cell] => keep(grid, word_of(cell), 1 << (total - 1)),
            [first, second] => {
                let words = [word_of(first), word_of(second)];
                let half = u16::from(is_distinct & total.is_multiple_of(2)) << (total / 2 - 1);
                keep(grid, words[0], !half);
                keep(grid, words[1], !half);
                self.pairs.push(Pair { words, shift: 18 - total as u8 });
            }
            _ if !is_distinct => {}
            [_, _, _] => self.triples.push(cells, total),
            _ if cells.len() <= 5 => self.medium.push(cells, total),
            _ => self.long.push(cells, total),
        }
        Ok(())
    }

    /// A sum that cannot hold leaves a cell empty.
    #[inline(always)]
    pub(super) fn sweep<R: Row>(&self, grid: &mut Grid) {
        let partners = |digits: Word, shift: u8| (PARTNERS[usize::from(digits.get(0)) % 512] >> shift) as u16;
        for Pair { words: [first, second], shift } in short(&self.pairs) {
            let (a, b) = (grid[usize::from(first)], grid[usize::from(second)]);
            grid[usize::from(first)] = a & Word::splat(partners(b, shift));
            grid[usize::from(second)] = b & Word::splat(partners(a, shift));
        }
        self.triples.sweep::<R>(grid);
        self.medium.sweep::<R>(grid);
        self.long.sweep::<R>(grid);
    }
}

#[inline(always)]
fn word_of(cell: u8) -> u8 {
    WORD_OF[usize::from(cell)]
}

#[inline(always)]
fn keep(grid: &mut Grid, word: u8, digits: u16) {
    grid[usize::from(word)] = grid[usize::from(word)] & Word::splat(digits);
}

/// Sums of up to `CELLS` different digits, with up to `SETS` combinations.
#[derive(Clone, Default)]
struct DistinctSums<const CELLS: usize, const SETS: usize> {
    /// Those past the count are kept for reuse.
    groups: Vec<Group<CELLS, SETS>>,
    count: usize,
}

/// A sum for each lane.
#[derive(Clone)]
struct Group<const CELLS: usize, const SETS: usize> {
    words: [[u8; CELLS]; LANES],
    combinations: [[Word; LANES]; SETS],
}

impl<const CELLS: usize, const SETS: usize> DistinctSums<CELLS, SETS> {
    #[inline(always)]
    fn push(&mut self, cells: &[u8], total: usize) {
        if self.count == LANES * self.groups.len() {
            self.groups.push(Group { words: [[0; CELLS]; LANES], combinations: [[Word::zero(); LANES]; SETS] });
        }
        let (group, lane) = (&mut self.groups[self.count / LANES], self.count % LANES);
        self.count += 1;
        for (place, word) in group.words[lane].iter_mut().enumerate() {
            *word = if place < cells.len() { word_of(cells[place]) } else { (SPARE_WORD + CELLS - 1 - place) as u8 };
        }
        let padding = ((1 << (CELLS - cells.len())) - 1) << 9;
        for (combinations, set) in group.combinations.iter_mut().zip(COMBINATIONS[cells.len()][total]) {
            combinations[lane] = Word::splat(set | padding);
        }
    }

    #[inline(always)]
    fn sweep<R: Row>(&self, grid: &mut Grid) {
        let mut left = self.count;
        for group in &self.groups[..self.count.div_ceil(LANES)] {
            let sums = &group.words[..left.min(LANES)];
            left -= sums.len();
            let mut cells = [[Word::zero(); LANES]; CELLS];
            for (lane, words) in short(sums).enumerate() {
                for place in 0..CELLS {
                    cells[place][lane % LANES] = grid[usize::from(words[place])];
                }
            }
            group.filter::<R>(&mut cells);
            for (lane, words) in short(sums).enumerate() {
                for place in 0..CELLS {
                    keep(grid, words[place], cells[place][lane % LANES].get(0));
                }
            }
        }
    }
}

impl<const CELLS: usize, const SETS: usize> Group<CELLS, SETS> {
    /// Keeps the digits of the combinations that stay, and places one that they all have and only one cell can take.
    #[inline(always)]
    fn filter<R: Row>(&self, words: &mut [[Word; LANES]; CELLS]) {
        let [mut once, mut twice, mut placed, mut used, mut spared] = [R::splat(0); 5];
        let mut cells = [R::splat(0); CELLS];
        for place in 0..CELLS {
            cells[place] = R::load(&words[place]);
            twice = twice | (once & cells[place]);
            once = once | cells[place];
            placed = placed | cells[place].single();
        }
        for combinations in &self.combinations {
            // A combination stays if each of its digits has a cell, and every cell has one of its digits.
            let set = R::load(combinations);
            let mut least_shared = set.without(once).zero_lanes();
            for cell in cells {
                least_shared = least_shared.min(set & cell);
            }
            let fails = least_shared.zero_lanes();
            used = used | set.without(fails);
            spared = spared | once.without(set | fails);
        }
        let hidden = used.without(spared | twice);
        for (cell, words) in cells.into_iter().zip(words) {
            let candidates = (cell.without(placed) | cell.single()) & used;
            (candidates & hidden).or_else(candidates).store(words);
        }
    }
}
