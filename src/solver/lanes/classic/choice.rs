//! Where to guess: at the two-candidate cell with the most open cells around it (an idea from fastbandsolver).
//!
//! Those of its block that share no line with it count most. The weights were chosen by counting guesses on hard puzzles:
//!
//! ```text
//!  * 0 0   1 1 1   1 1 1
//!  0 3 3
//!  0 3 3       and 1 for each of the six cells further down its column
//! ```

use super::board::{ALL, Blocks, DIGITS, FIELD_BITS, GUARDS, ONES, WORDS, blocks_of, other_bands, stacks};
use crate::model::CellIndex;
use crate::solver::lanes::simd::{Lanes32, unrolled};

// A cell's key fills its field: whether it has two candidates, then its score, then its stack and its column there. A
// rank is a key in the top bits of a word, with the cell's band and its row there in the lowest.
const PLACE_BITS: u32 = 4;
const KEY_SHIFT: u32 = 32 - FIELD_BITS;
const KEY_MASK: u32 = u32::MAX << KEY_SHIFT;

/// Keeps a score from falling below 0 until its row is added. Without it no score passes 29, so five bits hold it.
const BIAS: u32 = 3;

/// A guess: one word of a node, narrowed in two ways that together leave nothing out.
pub(super) struct Split {
    pub(super) cell: CellIndex,
    pub(super) word: usize,
    pub(super) first: u32,
    pub(super) second: u32,
}

/// The rank of each lane's best cell.
#[inline(always)]
pub(super) fn rank<V: Lanes32>(words: &[V; WORDS]) -> V {
    // For each row, its open cells in every band, and its best key in each.
    let (mut open_in_rows, mut best_keys) = ([V::zero(); 3], [[V::zero(); 3]; 3]);
    for stack in stacks() {
        let (keys, open_across) = keys_without_rows(&blocks_of(words, stack), stack as u32);
        unrolled!(for row in [0, 1, 2] {
            open_in_rows[row] = open_in_rows[row] + open_across[row];
            unrolled!(for band in [0, 1, 2] {
                // Only the top bits decide a maximum, so the lower fields need no masking.
                let best = on_top(keys[row][0], band).max(on_top(keys[row][1], band)).max(on_top(keys[row][2], band));
                best_keys[row][band] = best_keys[row][band].max(best);
            });
        });
    }
    let mut best = V::zero();
    unrolled!(for row in [0, 1, 2] {
        unrolled!(for band in [0, 1, 2] {
            let key =
                (best_keys[row][band] & V::splat(KEY_MASK)) + (on_top(open_in_rows[row], band) & V::splat(KEY_MASK));
            let place_less_bias = ((4 * band + row) as u32).wrapping_sub(BIAS << (KEY_SHIFT + PLACE_BITS));
            best = best.max(key + V::splat(place_less_bias));
        });
    });
    best
}

/// The keys of a stack, short of the open cells in their whole rows. Gives also the open cells of its part of each row.
#[inline(always)]
fn keys_without_rows<V: Lanes32>(blocks: &Blocks<V>, stack: u32) -> (Blocks<V>, [V; 3]) {
    let all = V::splat(ALL);
    let (mut open, mut keys) = (*blocks, *blocks);
    unrolled!(for cell in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        let candidates = blocks[cell / 3][cell % 3];
        let but_one = candidates & (candidates + all);
        let has_two = but_one + all;
        let has_three = (but_one & has_two) + all;
        open[cell / 3][cell % 3] = has_two & V::splat(GUARDS);
        keys[cell / 3][cell % 3] = (has_two ^ has_three) & V::splat(GUARDS);
    });
    let (mut across, mut down) = ([V::zero(); 3], [V::zero(); 3]);
    unrolled!(for line in [0, 1, 2] {
        across[line] = (open[line][0] + open[line][1] + open[line][2]).shift_right(9 - PLACE_BITS);
        down[line] = (open[0][line] + open[1][line] + open[2][line]).shift_right(9 - PLACE_BITS);
    });

    // A sweep takes the stacks in order, so it carries a guess in an early one further.
    let head_start = 2 - stack;
    // The cell itself is in its block once, and is taken away with its row and with its column.
    let constant = (3 + BIAS + head_start) << PLACE_BITS | (4 * stack);
    unrolled!(for column in [0, 1, 2] {
        let beside = down[(column + 1) % 3] + down[(column + 2) % 3];
        let [second, third] = other_bands(down[column]);
        let shared = beside + beside + beside + second + third + V::splat(ONES * (constant + column as u32));
        unrolled!(for row in [0, 1, 2] {
            // Three times for the block, and once more since the whole row will be added.
            keys[row][column] = keys[row][column] + shared - across[row].shift_left(2);
        });
    });
    (keys, across)
}

/// A band's field in the top bits, with the lower fields below it.
#[inline(always)]
fn on_top<V: Lanes32>(fields: V, band: usize) -> V {
    fields.shift_left(KEY_SHIFT - FIELD_BITS * band as u32)
}

/// The guess that a lane's rank stands for. Gives `None` if the lane has no cell left with several candidates.
#[inline(always)]
pub(super) fn split_of<V: Lanes32>(words: &[V; WORDS], lane: usize, rank: u32) -> Option<Split> {
    let has_pair = rank >> (KEY_SHIFT + 9) != 0;
    let (band, word) = if has_pair {
        let place = (rank >> KEY_SHIFT) as usize;
        let (stack, column, band, row) = (place >> 2 & 3, place & 3, rank as usize >> 2 & 3, rank as usize & 3);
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::lanes::simd::{Isa, Lanes, OneLane};

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn the_guess_is_at_a_pair_with_the_best_score(
            cells in prop::collection::vec(prop_oneof![Just(1u32), Just(3), 1..512u32], 81),
            is_sparse: bool,
        ) {
            let cells: Vec<u32> = cells.iter().map(|&digits| if is_sparse && digits == 1 { DIGITS } else { digits }).collect();
            let word = |word: usize| (0..3).map(|band| cells[WORDS * band + word] << (FIELD_BITS * band as u32)).sum();
            let words = std::array::from_fn(|place| <OneLane as Isa>::U32::splat(word(place)));
            let weight = |cell: usize, other: usize| {
                let shares_line = cell / 9 == other / 9 || cell % 9 == other % 9;
                let shares_block = cell / 27 == other / 27 && cell % 9 / 3 == other % 9 / 3;
                usize::from(shares_line != shares_block) * if shares_block { 3 } else { 1 }
            };
            let open = || (0..81).filter(|&other| cells[other].count_ones() > 1);
            let score = |cell: usize| open().map(|other| weight(cell, other)).sum::<usize>() + 2 - cell % 9 / 3;
            let best = open().filter(|&cell| cells[cell].count_ones() == 2).map(score).max();
            let cell = split_of(&words, 0, rank(&words).get(0)).unwrap().cell;
            prop_assert_eq!((cells[cell].count_ones(), Some(score(cell))), (2, best));
        }
    }
}
