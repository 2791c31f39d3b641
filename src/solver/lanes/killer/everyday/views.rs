//! The houses of one grid of any size and shape, with a house in each lane.
//!
//! A view has a vector for each place in a house. The node itself is the view of the columns:
//!
//! ```text
//!  word     0     1     2    ...    16    17    18   ...
//!  columns  r1c1  r1c2  r1c3        r2c1  r2c2  r2c3
//!  rows     r1c1  r2c1  r3c1        r1c2  r2c2  r3c2
//!  regions  the first cell of each  the second of each
//! ```
//!
//! A sweep moves the cells from one view to the next. Each lane beyond the grid holds a house that is solved.

use itertools::izip;

use super::Grid;
use crate::model::{MAX_CAGED_SIZE, Puzzle};
use crate::solver::lanes::simd::{Lanes, ROW_LANES as LANES, Row, Word};

#[derive(Clone)]
pub(super) struct Views {
    size: usize,
    /// Each cell's word in the node.
    word_of: Vec<u8>,
    rows: View,
    /// Blocks count as regions. A Latin square has no cells here.
    regions: View,
}

#[derive(Clone)]
struct View {
    word_of: Vec<u8>,
    grid: Grid,
}

impl Views {
    pub(super) fn new() -> Self {
        let view = View { word_of: Vec::new(), grid: [Word::zero(); _] };
        Self { size: 0, word_of: Vec::new(), rows: view.clone(), regions: view }
    }

    /// Takes on a puzzle's rows, columns, and blocks or regions. Gives its node with every digit in every cell.
    pub(super) fn lay_out(&mut self, puzzle: &Puzzle) -> Grid {
        let (size, geometry) = (puzzle.size(), puzzle.geometry());
        let mut grid = [Word::zero(); _];
        for (place, vector) in vectors(&mut grid, size).iter_mut().enumerate() {
            *vector = [Word::splat(1 << place); LANES];
        }
        if size != self.size {
            (self.size, self.rows.grid, self.regions.grid) = (size, grid, grid);
            self.word_of.clear();
            self.rows.word_of.clear();
            for line in 0..size {
                self.word_of.extend((0..size).map(|column| word(line, column)));
                self.rows.word_of.extend((0..size).map(|column| word(column, line)));
            }
        }
        let mut filled = [0; MAX_CAGED_SIZE];
        let mut next_word = |region: usize| {
            filled[region] += 1;
            word(filled[region] - 1, region)
        };
        let regions = &mut self.regions.word_of;
        regions.clear();
        match geometry.block_shape() {
            Some(block) => regions.extend(geometry.cells().map(|cell| next_word(block.block_of(cell)))),
            None => regions.extend(puzzle.regions().iter().map(|&region| next_word(region.into()))),
        }
        let digits = Word::splat(geometry.digits().0 as u16);
        self.word_of.iter().for_each(|&word| grid[usize::from(word)] = digits);
        grid
    }

    /// How many words the node has.
    #[inline(always)]
    pub(super) fn words(&self) -> usize {
        LANES * self.size
    }

    #[inline(always)]
    pub(super) fn word_of(&self) -> &[u8] {
        &self.word_of
    }

    /// Applies singles in every house. Gives `false` if a cell is empty, or a house lacks or repeats a digit.
    #[inline(always)]
    pub(super) fn sweep<R: Row>(&mut self, grid: &mut Grid) -> bool {
        let Self { size, word_of, rows, regions } = self;
        move_cells((word_of, grid), (&rows.word_of, &mut rows.grid));
        let mut faults = singles::<R>(&mut rows.grid, *size);
        let mut last = &*rows;
        if !regions.word_of.is_empty() {
            move_cells((&rows.word_of, &rows.grid), (&regions.word_of, &mut regions.grid));
            faults = faults | singles::<R>(&mut regions.grid, *size);
            last = regions;
        }
        move_cells((&last.word_of, &last.grid), (word_of, grid));
        (faults | singles::<R>(grid, *size)).is_zero()
    }

    /// Applies locked candidates between the regions and the lines. It costs as much as a sweep, and seldom helps.
    #[inline(always)]
    pub(super) fn lock_candidates<R: Row>(&self, grid: &mut Grid) {
        if !self.regions.word_of.is_empty() {
            // A cell's lane in a view is its house there.
            for lines in [&self.rows.word_of, &self.word_of] {
                self.lock_along::<R>(lines, grid);
            }
        }
    }

    /// A segment is what a line shares with a region. A digit that one has in only that segment leaves the other's rest.
    #[inline(always)]
    fn lock_along<R: Row>(&self, lines: &[u8], grid: &mut Grid) {
        let lane = |word: &u8| usize::from(*word) % LANES;
        let cells = || izip!(&self.word_of, lines.iter().map(lane), self.regions.word_of.iter().map(lane));
        let [mut by_line, mut by_region] = [[[Word::zero(); LANES]; LANES]; 2];
        for (&word, line, region) in cells() {
            let segment = by_line[line][region] | grid[usize::from(word)];
            (by_line[line][region], by_region[region][line]) = (segment, segment);
        }
        let (by_line, by_region) = (&by_line[..self.size], &by_region[..self.size]);
        let (spread_in_region, spread_in_line) = (in_several::<R>(by_line), in_several::<R>(by_region));
        let taken_from_line = confined::<R>(by_region, &spread_in_region);
        let taken_from_region = confined::<R>(by_line, &spread_in_line);
        for (&word, line, region) in cells() {
            // The segment that takes a digit keeps it, since there it is not spread.
            let pointed = taken_from_line[line] & spread_in_region[region];
            let claimed = taken_from_region[region] & spread_in_line[line];
            grid[usize::from(word)] = grid[usize::from(word)].without(pointed | claimed);
        }
    }
}

/// In each lane, the digits that two or more of the vectors have.
#[inline(always)]
fn in_several<R: Row>(vectors: &[[Word; LANES]]) -> [Word; LANES] {
    let mut words = [Word::zero(); LANES];
    tally::<R>(vectors).1.store(&mut words);
    words
}

/// In each lane, the digits that some vector has there although they are not among its own `spread` ones.
#[inline(always)]
fn confined<R: Row>(vectors: &[[Word; LANES]], spread: &[Word; LANES]) -> [Word; LANES] {
    let mut digits = R::splat(0);
    for (vector, spread) in vectors.iter().zip(spread) {
        digits = digits | R::load(vector).without(R::splat(spread.get(0)));
    }
    let mut words = [Word::zero(); LANES];
    digits.store(&mut words);
    words
}

/// The digits that are in one or more, and in two or more, of the vectors.
#[inline(always)]
fn tally<R: Row>(vectors: &[[Word; LANES]]) -> (R, R) {
    let (mut once, mut twice) = (R::splat(0), R::splat(0));
    for vector in vectors {
        let candidates = R::load(vector);
        twice = twice | (once & candidates);
        once = once | candidates;
    }
    (once, twice)
}

/// The word for one place of the house in a lane.
fn word(place: usize, lane: usize) -> u8 {
    (LANES * place + lane) as u8
}

/// The vectors of a view.
#[inline(always)]
fn vectors(view: &mut Grid, size: usize) -> &mut [[Word; LANES]] {
    &mut view.as_chunks_mut().0[..size]
}

/// Each view comes with the word of each cell in it.
#[inline(always)]
fn move_cells((sources, from): (&[u8], &Grid), (targets, to): (&[u8], &mut Grid)) {
    for (&source, &target) in sources.iter().zip(targets) {
        to[usize::from(target)] = from[usize::from(source)];
    }
}

/// Applies hidden and then naked singles in a view. Gives bits in the lanes whose house cannot be filled.
#[inline(always)]
fn singles<R: Row>(view: &mut Grid, size: usize) -> R {
    let places = vectors(view, size);
    let (once, twice) = tally::<R>(places);
    let (mut placed, mut repeated) = (R::splat(0), R::splat(0));
    for place in places.iter_mut() {
        let candidates = R::load(place).without(twice).or_else(R::load(place));
        repeated = repeated | (placed & candidates.single());
        placed = placed | candidates.single();
        candidates.store(place);
    }
    let mut least = R::splat(u16::MAX);
    for place in places.iter_mut() {
        let candidates = R::load(place).without(placed) | R::load(place).single();
        least = least.min(candidates);
        candidates.store(place);
    }
    R::splat(u16::MAX >> (16 - size)).without(once) | repeated | least.zero_lanes()
}
