//! Every way to fill a few blank cells, indexed by the digits that it puts in them.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;

use super::board::PencilGrid;
use super::effect::Marks;
use crate::bits::{BitSet, bits};
use crate::filters::cage::PerCell;
use crate::model::{CellIndex, CellSet, Digit, DigitSet, MAX_CAGED_SIZE};

/// Some of a table's ways, by their numbers. Cells with more ways than this holds get no table.
pub type Ways = BitSet<8>;

/// The most cells in a table.
pub const MOST_CELLS: usize = 9;

/// Some digits for each cell of a table.
pub type Usage = [DigitSet; MOST_CELLS];

pub struct WayTable {
    pub cells: Vec<CellIndex>,
    pub cell_set: CellSet,
    pub ways: Vec<PerCell<Digit>>,
    pub all: Ways,
    /// For each of its cells and each digit, the ways that put it there.
    with: Vec<Ways>,
    /// The same for a sample of at most 64 ways, which are spread evenly over all.
    sampled_with: Vec<u64>,
    size: usize,
    projections: RefCell<Vec<Rc<Projection>>>,
}

/// The sets of digits that the ways put in some cells which see each other.
pub struct Projection {
    /// A bit for each of those cells.
    indices: u32,
    /// In rising order.
    pub sets: Vec<DigitSet>,
    /// For each set, what its ways put in every cell of the table.
    pub usage: Vec<Usage>,
    /// For each digit, a bit for each of the first [`Self::MOST_INDEXED`] sets that has it. Digit 0 is in none.
    with: [u128; MAX_CAGED_SIZE + 1],
    all: u128,
}

impl WayTable {
    pub fn new(board: &PencilGrid, cells: Vec<CellIndex>, ways: Vec<PerCell<Digit>>) -> Self {
        let size = board.size;
        let slots =
            |way: usize| (0..).step_by(size).zip(&ways[way]).map(|(first, &digit)| first + usize::from(digit - 1));
        let (mut with, mut sampled_with) = (vec![Ways::EMPTY; cells.len() * size], vec![0; cells.len() * size]);
        for way in 0..ways.len() {
            slots(way).for_each(|slot| with[slot].insert(way));
        }
        for bit in (0..64).filter(|_| !ways.is_empty()) {
            slots(bit * ways.len() / 64).for_each(|slot| sampled_with[slot] |= 1 << bit);
        }
        let (cell_set, all) = (cells.iter().copied().collect(), Ways::of_passing(&ways, |_| true));
        Self { cells, cell_set, ways, all, with, sampled_with, size, projections: RefCell::default() }
    }

    /// The ways that put a digit in the cell at `index`.
    #[inline]
    pub fn with(&self, index: usize, digit: Digit) -> Ways {
        self.with[index * self.size + usize::from(digit - 1)]
    }

    /// The same among a sample of the ways, in which every bit stands for one.
    #[inline]
    pub fn sampled_with(&self, index: usize, digit: Digit) -> u64 {
        self.sampled_with[index * self.size + usize::from(digit - 1)]
    }

    /// Whether some way keeps to the digits that `table` has for each cell.
    pub fn fits(&self, board: &PencilGrid, table: &[DigitSet]) -> bool {
        !self.keeping_to(board, self.cells.iter().map(|&cell| table[cell])).is_empty()
    }

    /// Keeps those of its cells' `candidates`, which are among the board's, that some way has. Gives whether any does.
    pub fn filter(&self, board: &PencilGrid, candidates: &mut [DigitSet]) -> bool {
        let left = self.keeping_to(board, candidates.iter().copied());
        if left.is_empty() {
            return false;
        }
        for (index, digits) in candidates.iter_mut().enumerate() {
            let unused = |digit: Digit| u32::from((self.with(index, digit) & left).is_empty()) << (digit - 1);
            *digits -= DigitSet(digits.iter().map(unused).sum());
        }
        true
    }

    /// The ways that keep to some digits for each of its cells.
    #[inline]
    fn keeping_to(&self, board: &PencilGrid, allowed: impl Iterator<Item = DigitSet>) -> Ways {
        let mut left = self.all;
        for (index, (&cell, allowed)) in self.cells.iter().zip(allowed).enumerate() {
            match allowed.single() {
                Some(digit) => left = left & self.with(index, digit),
                None => {
                    (board.candidates(cell) - allowed).iter().for_each(|digit| left = left - self.with(index, digit))
                }
            }
        }
        left
    }

    /// The candidates of its cells that no way has.
    pub fn unused(&self, board: &PencilGrid) -> Marks {
        let unused = self.cells.iter().enumerate().map(|(index, &cell)| {
            let is_unused = |&digit: &Digit| self.with(index, digit).is_empty();
            (cell, board.candidates(cell).iter().filter(is_unused).collect::<DigitSet>())
        });
        unused.filter(|(_, digits)| !digits.is_empty()).collect()
    }

    /// Whether its cells all see each other.
    pub fn is_cage_like(&self, board: &PencilGrid) -> bool {
        self.cells.iter().tuple_combinations().all(|(&one, &other)| board.sees(one, other))
    }

    /// `indices` has a bit for each of the cells to project on.
    pub fn projection(&self, indices: u32) -> Rc<Projection> {
        let mut known = self.projections.borrow_mut();
        let found = known.iter().find(|projection| projection.indices == indices).cloned();
        found.unwrap_or_else(|| {
            let projection = Rc::new(Projection::new(&self.ways, indices));
            known.push(projection.clone());
            projection
        })
    }
}

impl Projection {
    const MOST_INDEXED: usize = u128::BITS as usize;

    fn new(ways: &[PerCell<Digit>], indices: u32) -> Self {
        let set_of = |way: &PerCell<Digit>| bits(indices).map(|index| way[index]).collect::<DigitSet>();
        let mut keyed: Vec<u32> = (0..).zip(ways).map(|(number, way)| set_of(way).0 << 16 | number).collect();
        keyed.sort_unstable();
        let mut projection = Self { indices, sets: Vec::new(), usage: Vec::new(), with: [0; _], all: 0 };
        for alike in keyed.chunk_by(|one, other| one >> 16 == other >> 16) {
            let mut usage = Usage::default();
            for &key in alike {
                let way = &ways[usize::from(key as u16)];
                usage.iter_mut().zip(way).for_each(|(used, &digit)| *used |= DigitSet::of(digit));
            }
            projection.sets.push(DigitSet(alike[0] >> 16));
            projection.usage.push(usage);
        }
        for (number, set) in projection.sets.iter().take(Self::MOST_INDEXED).enumerate() {
            set.iter().for_each(|digit| projection.with[usize::from(digit)] |= 1 << number);
            projection.all |= 1 << number;
        }
        projection
    }

    /// The fewest and the most of three digits in any set, unless the sets are too many to tell quickly.
    #[inline]
    pub fn range_of(&self, digits: [Digit; 3]) -> Option<(usize, usize)> {
        let [a, b, c] = digits.map(|digit| self.with[usize::from(digit)]);
        // The sets that have at least one, two and three of them.
        let having = [a | b | c, (a & b) | (c & (a | b)), a & b & c];
        let least = having.iter().map(|&sets| usize::from(sets == self.all)).sum();
        let most = having.iter().map(|&sets| usize::from(sets != 0)).sum();
        (1..=Self::MOST_INDEXED).contains(&self.sets.len()).then_some((least, most))
    }
}
