//! One pass of the rules over every lane, without a branch.

use super::board::{ALL, Blocks, GUARDS, WORDS, blocks_of, other_bands, spread_guards, stacks};
use super::board::{triads_of_columns, triads_of_rows};
use crate::solver::lanes::search::LaneStates;
use crate::solver::lanes::simd::{LaneSet, Lanes32, unrolled};
use crate::solver::lanes::triads::matchable;

/// `placed` remembers, for each stack, the digits placed in its blocks. It must be 0 in a lane with a new node.
#[inline(always)]
pub(super) fn sweep<V: Lanes32>(words: &mut [V; WORDS], placed: &mut [V; 3], busy: LaneSet) -> LaneStates {
    let all = V::splat(ALL);
    let (mut faults, mut unplaced, mut news) = (V::zero(), V::zero(), [V::zero(); 3]);
    let is_new = !placed[0].nonzero();
    let (mut second, mut third) = (triads_of_rows(&blocks_of(words, 1)), triads_of_rows(&blocks_of(words, 2)));
    for stack in stacks() {
        let mut blocks = blocks_of(words, stack);
        match_rows(&mut blocks, second, third);
        let several = in_several_cells(&blocks);
        // The previous sweep took the placed digits from every open cell, so only a repeat puts one in several.
        let repeated = placed[stack] & several;
        let (singles, empty) = place_singles(&mut blocks, several);
        let unmatched = match_columns(&mut blocks);
        unrolled!(for cell in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            words[9 * (cell / 3) + 3 * stack + cell % 3] = blocks[cell / 3][cell % 3];
        });

        (second, third) = (third, triads_of_rows(&blocks));
        let missing = all.without(third[0] | third[1] | third[2]);
        faults = faults | repeated | empty | missing | (singles & unmatched);
        unplaced = unplaced | all.without(singles);
        news[stack] = singles ^ placed[stack];
        placed[stack] = singles;
    }

    // Once all is placed, the last stack's rows were matched against final triads, and each stack's columns too.
    let (alive, open) = (busy & !faults.nonzero(), unplaced.nonzero());
    // The other stacks have seen what the first placed, so that calls for another sweep only if it may hide a repeat.
    let progressed = (news[1] | news[2]).nonzero() | (news[0].nonzero() & is_new);
    LaneStates { dead: busy & !alive, solved: alive & !open, stalled: alive & open & !progressed }
}

#[inline(always)]
fn match_rows<V: Lanes32>(blocks: &mut Blocks<V>, second: [V; 3], third: [V; 3]) {
    unrolled!(for row in [0, 1, 2] {
        let allowed = matchable(row, second, third);
        blocks[row] = [blocks[row][0] & allowed, blocks[row][1] & allowed, blocks[row][2] & allowed];
    });
}

/// Gives the digits that lost a place.
#[inline(always)]
fn match_columns<V: Lanes32>(blocks: &mut Blocks<V>) -> V {
    let own = triads_of_columns(blocks);
    let [mut second, mut third] = [[V::zero(); 3]; 2];
    unrolled!(for column in [0, 1, 2] {
        [second[column], third[column]] = other_bands(own[column]);
    });
    let mut removed = V::zero();
    unrolled!(for column in [0, 1, 2] {
        let allowed = matchable(column, second, third);
        removed = removed | own[column].without(allowed);
        unrolled!(for row in [0, 1, 2] {
            blocks[row][column] = blocks[row][column] & allowed;
        });
    });
    removed
}

/// The digits that two cells of a block have, or more.
#[inline(always)]
fn in_several_cells<V: Lanes32>(blocks: &Blocks<V>) -> V {
    let triads = triads_of_rows(blocks);
    let mut several = V::majority(triads[0], triads[1], triads[2]);
    unrolled!(for row in [0, 1, 2] {
        several = several | V::majority(blocks[row][0], blocks[row][1], blocks[row][2]);
    });
    several
}

/// Places each digit that is not in `several` cells of its block, and takes each cell's last candidate from the others.
/// Gives the digits that are now placed, and bits for empty cells.
///
/// A hidden single makes no naked one in its block. So neither waits for the other, which shortens the sweep's longest
/// chain of instructions.
#[inline(always)]
fn place_singles<V: Lanes32>(blocks: &mut Blocks<V>, several: V) -> (V, V) {
    let all = V::splat(ALL);
    let mut open = [V::zero(); 9];
    let (mut naked, mut filled) = (V::zero(), V::splat(GUARDS));
    unrolled!(for cell in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        let candidates = blocks[cell / 3][cell % 3];
        let less_one = candidates + all;
        filled = filled & less_one;
        open[cell] = spread_guards((candidates & less_one) + all);
        naked = naked | candidates.without(open[cell]);
    });
    unrolled!(for cell in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        let candidates = &mut blocks[cell / 3][cell % 3];
        let hidden_less_one = candidates.without(several) + all;
        // Of two hidden singles in a cell only the lower stays, so the other shows as having no cell.
        let beside_hidden = spread_guards(hidden_less_one) & (several | hidden_less_one);
        *candidates = candidates.without(beside_hidden | (naked & open[cell]));
    });
    (naked | all.without(several), filled ^ V::splat(GUARDS))
}
