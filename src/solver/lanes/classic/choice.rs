//! Where to guess: at the two-candidate cell with the most open cells in its houses (an idea from fastbandsolver).

use super::board::{ALL, DIGITS, FIELD_BITS, GUARDS, ONES, WORDS, blocks_of, other_bands, spread_guards, stacks};
use super::board::{triads_of_columns, triads_of_rows};
use crate::model::CellIndex;
use crate::solver::lanes::search::LaneStates;
use crate::solver::lanes::simd::{Lanes32, unrolled};

// A cell's key fills its field: whether it has two candidates, then its score, then its place in its block. The score
// has room for 31: a link, and 27 open cells, of which it counts some twice.
const PLACE_BITS: u32 = 4;
const KEY_MASK: u32 = u32::MAX << (32 - FIELD_BITS);

/// Where the key lies in a rank. The top bit is room for a head start.
const KEY_SHIFT: u32 = 31 - FIELD_BITS;

/// A link counts as `1 << LINK_BITS` open cells.
const LINK_BITS: u32 = 2;

/// A guess: one word of a node, narrowed in two ways that together leave nothing out.
pub(super) struct Split {
    pub(super) cell: CellIndex,
    pub(super) word: usize,
    pub(super) first: u32,
    pub(super) second: u32,
}

/// Ranks the cells of every lane, in the way that suits the search so far.
#[derive(Clone)]
pub(super) struct Ranker<V> {
    keys: [V; WORDS],
    /// How many more branches have died than have been solved.
    spare_dead_ends: i64,
}

impl<V: Lanes32> Ranker<V> {
    pub(super) fn new() -> Self {
        Self { keys: [V::zero(); WORDS], spare_dead_ends: 0 }
    }

    pub(super) fn reset(&mut self) {
        self.spare_dead_ends = 0;
    }

    #[inline(always)]
    pub(super) fn note_sweep(&mut self, states: &LaneStates) {
        self.spare_dead_ends += i64::from(states.dead.count_ones()) - i64::from(states.solved.count_ones());
    }

    /// For each lane, the best key in the top bits and its block in the low ones.
    #[inline(always)]
    pub(super) fn rank(&mut self, words: &[V; WORDS]) -> V {
        let open = find_pairs(words, &mut self.keys);
        // Links shorten a refutation by a sixth, but find no solution sooner.
        if self.spare_dead_ends > 0 {
            favour_links(words, &mut self.keys);
        }
        best_key(&self.keys, &open)
    }
}

/// The number of open cells in each row and in each column of a band, placed as a score is in a key.
struct OpenCells<V> {
    rows: [V; 3],
    columns: [V; 9],
}

/// Starts each key with whether its cell is a pair: one with two candidates.
#[inline(always)]
fn find_pairs<V: Lanes32>(words: &[V; WORDS], keys: &mut [V; WORDS]) -> OpenCells<V> {
    let all = V::splat(ALL);
    let (mut rows, mut columns) = ([V::zero(); 3], [V::zero(); 9]);
    for stack in stacks() {
        let mut open = blocks_of(words, stack);
        unrolled!(for cell in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            let candidates = open[cell / 3][cell % 3];
            let but_one = candidates & (candidates + all);
            let has_two = but_one + all;
            let has_three = (but_one & has_two) + all;
            open[cell / 3][cell % 3] = has_two & V::splat(GUARDS);
            keys[9 * (cell / 3) + 3 * stack + cell % 3] = (has_two ^ has_three) & V::splat(GUARDS);
        });
        unrolled!(for line in [0, 1, 2] {
            rows[line] = rows[line] + (open[line][0] + open[line][1] + open[line][2]).shift_right(9 - PLACE_BITS);
            columns[3 * stack + line] = (open[0][line] + open[1][line] + open[2][line]).shift_right(9 - PLACE_BITS);
        });
    }
    OpenCells { rows, columns }
}

#[inline(always)]
fn best_key<V: Lanes32>(keys: &[V; WORDS], OpenCells { rows, columns }: &OpenCells<V>) -> V {
    let rows = [rows[0], rows[1] + V::splat(4 * ONES), rows[2] + V::splat(8 * ONES)];
    let mut best = V::zero();
    for stack in stacks() {
        // A sweep takes the stacks in order, so it carries a guess in an early one further.
        let head_start = (2 - stack as u32) << (KEY_SHIFT + PLACE_BITS);
        let block = columns[3 * stack] + columns[3 * stack + 1] + columns[3 * stack + 2];
        let mut bands = [V::zero(); 3];
        unrolled!(for column in [0, 1, 2] {
            let [second, third] = other_bands(columns[3 * stack + column]);
            let outside_row = block + second + third + V::splat(ONES * column as u32);
            unrolled!(for row in [0, 1, 2] {
                let keys = keys[9 * row + 3 * stack + column] + rows[row] + outside_row;
                // Only the top bits decide a maximum, so the lower fields need no masking.
                unrolled!(for band in [0, 1, 2] {
                    bands[band] = bands[band].max(keys.shift_left(32 - FIELD_BITS * (band as u32 + 1)));
                });
            });
        });
        unrolled!(for band in [0, 1, 2] {
            let key = (bands[band] & V::splat(KEY_MASK)).shift_right(1) + V::splat(head_start);
            best = best.max(key | V::splat((4 * band + stack) as u32));
        });
    }
    best
}

/// Raises the key of a pair if each of its digits is in another pair that it sees. Either guess then places a second digit.
#[inline(always)]
fn favour_links<V: Lanes32>(words: &[V; WORDS], keys: &mut [V; WORDS]) {
    // The digits that two pairs have in each row, and in each column or its block.
    let (mut rows_once, mut rows, mut columns) = ([V::zero(); 3], [V::zero(); 3], [V::zero(); 9]);
    for stack in stacks() {
        let (mut pairs, flags) = (blocks_of(words, stack), blocks_of(keys, stack));
        unrolled!(for cell in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            pairs[cell / 3][cell % 3] = pairs[cell / 3][cell % 3] & spread_guards(flags[cell / 3][cell % 3]);
        });
        let (across, down) = (triads_of_rows(&pairs), triads_of_columns(&pairs));
        let mut block = V::majority(across[0], across[1], across[2]);
        unrolled!(for row in [0, 1, 2] {
            let twice = V::majority(pairs[row][0], pairs[row][1], pairs[row][2]);
            block = block | twice;
            rows[row] = rows[row] | twice | (rows_once[row] & across[row]);
            rows_once[row] = rows_once[row] | across[row];
        });
        unrolled!(for column in [0, 1, 2] {
            let [second, third] = other_bands(down[column]);
            columns[3 * stack + column] = block | second | third;
        });
    }
    for stack in stacks() {
        unrolled!(for cell in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            let (row, column) = (cell / 3, 3 * stack + cell % 3);
            let unshared = words[9 * row + column].without(rows[row] | columns[column]);
            let key = &mut keys[9 * row + column];
            let is_linked = key.without(unshared + V::splat(ALL));
            *key = *key | is_linked.shift_right(9 - PLACE_BITS - LINK_BITS);
        });
    }
}

/// The guess that a lane's rank stands for. Gives `None` if the lane has no cell left with several candidates.
#[inline(always)]
pub(super) fn split_of<V: Lanes32>(words: &[V; WORDS], lane: usize, rank: u32) -> Option<Split> {
    let has_pair = rank >> (KEY_SHIFT + 9) != 0;
    let (band, word) = if has_pair {
        let place = (rank >> KEY_SHIFT) as usize;
        let (row, column, band, stack) = (place >> 2 & 3, place & 3, rank as usize >> 2 & 3, rank as usize & 3);
        (band, 9 * row + 3 * stack + column)
    } else {
        tightest_cell(words, lane).map(|cell| (cell / WORDS, cell % WORDS))?
    };
    let fields = words[word].get(lane);
    let candidates = fields & DIGITS << (band as u32 * FIELD_BITS);
    let others = candidates & (candidates - 1);
    Some(Split { cell: WORDS * band + word, word, first: fields ^ others, second: fields ^ candidates ^ others })
}

#[inline(always)]
fn tightest_cell<V: Lanes32>(words: &[V; WORDS], lane: usize) -> Option<CellIndex> {
    let mut tightest = None;
    let mut fewest = u32::MAX;
    for band in 0..3 {
        for (place, word) in words.iter().enumerate() {
            let count = (word.get(lane) >> (band as u32 * FIELD_BITS) & DIGITS).count_ones();
            if count > 1 && count < fewest {
                (tightest, fewest) = (Some(WORDS * band + place), count);
            }
        }
    }
    tightest
}
