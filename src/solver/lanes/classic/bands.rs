//! Where to guess in a puzzle of pencil marks, which has hardly any cell with two candidates.
//!
//! In a band or a stack, a digit takes one triad of each line and of each block, in one of at most six ways. The guess
//! is whether it takes a certain triad, in the band where the digits have the fewest ways left (an idea from tdoku).

use std::array::from_fn;

use super::board::{ALL, DIGITS, FIELD_BITS, ONES, WORDS, spread_guards};
use crate::model::CellIndex;
use crate::solver::lanes::simd::{Lanes32, unrolled};

/// The block that each of a band's lines takes.
const WAYS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The low bits of a rank: the field, and above it the direction.
const BAND_BITS: u32 = 3;

/// The digits of each triad, by line and block. A field holds a band, or a stack.
type Triads<V> = [[V; 3]; 3];

/// Whether a digit lies in one triad of a line, or in the other two.
pub(super) struct TriadGuess {
    /// The digit's bit.
    pub(super) digit: u32,
    pub(super) line: [CellIndex; 9],
    pub(super) triad: usize,
}

/// The bands of every lane. The arrays have the direction of the rows first, and then that of the columns.
#[derive(Clone)]
pub(super) struct Bands<V> {
    triads: [Triads<V>; 2],
    /// In each band, the digits with the fewest ways but one.
    tightest: [V; 2],
    /// The rank of each lane's best band.
    best: V,
}

impl<V: Lanes32> Bands<V> {
    pub(super) fn new() -> Self {
        Self { triads: [[[V::zero(); 3]; 3]; 2], tightest: [V::zero(); 2], best: V::zero() }
    }

    #[inline(always)]
    pub(super) fn rank(&mut self, words: &[V; WORDS]) {
        for line in 0..3 {
            let mut columns = [V::zero(); 3];
            unrolled!(for stack in [0, 1, 2] {
                let (row, column) = (9 * line + 3 * stack, 3 * stack + line);
                self.triads[0][line][stack] = words[row] | words[row + 1] | words[row + 2];
                columns[stack] = words[column] | words[column + 9] | words[column + 18];
            });
            self.triads[1][line] = transposed(columns);
        }

        self.best = V::zero();
        for direction in 0..2 {
            let [two, three, four, six] = digits_by_ways(&self.triads[direction]);
            let tightest = or_else(four.without(six), six);
            let tightest = or_else(three.without(four), tightest);
            self.tightest[direction] = or_else(two.without(three), tightest);

            let spare_ways = count(two) + count(three) + count(four) + count(six) + count(six);
            let scores = (V::splat(ALL) - spare_ways) & spread_guards(two + V::splat(ALL));
            unrolled!(for field in [0, 1, 2] {
                let score = scores.shift_right(field as u32 * FIELD_BITS) & V::splat(DIGITS);
                self.best = self.best.max(score.shift_left(BAND_BITS) | V::splat((4 * direction + field) as u32));
            });
        }
    }

    /// Gives `None` if every digit has one way left in every band and stack.
    #[inline(always)]
    pub(super) fn choose(&self, lane: usize) -> Option<TriadGuess> {
        let rank = self.best.get(lane) as usize;
        if rank >> BAND_BITS == 0 {
            return None;
        }
        let (direction, band) = (rank >> 2 & 1, rank & 3);
        let shift = band as u32 * FIELD_BITS;
        let digit = (self.tightest[direction].get(lane) >> shift).trailing_zeros();

        // For each line, a bit for each triad that has the digit.
        let mut places = [0u32; 3];
        for (places, triads) in places.iter_mut().zip(&self.triads[direction]) {
            for (block, triad) in triads.iter().enumerate() {
                *places |= (triad.get(lane) >> (shift + digit) & 1) << block;
            }
        }
        let spare_places = |line: usize| places[line].count_ones().wrapping_sub(2);
        let line = (0..3).min_by_key(|&line| spare_places(line))?;
        let cell_at = |place| if direction == 0 { 27 * band + 9 * line + place } else { 9 * place + 3 * band + line };
        Some(TriadGuess { digit: 1 << digit, line: from_fn(cell_at), triad: places[line].trailing_zeros() as usize })
    }
}

/// The digits that have at least two ways, three, four and six. None can have five.
#[inline(always)]
fn digits_by_ways<V: Lanes32>(triads: &Triads<V>) -> [V; 4] {
    let mut at_least = [V::zero(); 5];
    unrolled!(for way in [0, 1, 2, 3, 4, 5] {
        let [a, b, c] = WAYS[way];
        let digits = triads[0][a] & triads[1][b] & triads[2][c];
        unrolled!(for fewer in [3, 2, 1, 0] {
            at_least[fewer + 1] = at_least[fewer + 1] | (at_least[fewer] & digits);
        });
        at_least[0] = at_least[0] | digits;
    });
    [at_least[1], at_least[2], at_least[3], at_least[4]]
}

/// Field `f` of word `w` becomes field `w` of word `f`.
#[inline(always)]
fn transposed<V: Lanes32>(words: [V; 3]) -> [V; 3] {
    let mut result = [V::zero(); 3];
    unrolled!(for field in [0, 1, 2] {
        unrolled!(for word in [0, 1, 2] {
            let digits = words[word].shift_right(field as u32 * FIELD_BITS) & V::splat(DIGITS);
            result[field] = result[field] | digits.shift_left(word as u32 * FIELD_BITS);
        });
    });
    result
}

/// The number of digits in each field.
#[inline(always)]
fn count<V: Lanes32>(fields: V) -> V {
    let (every_third, lowest_three) = (V::splat(0o111 * ONES), V::splat(0o7 * ONES));
    let thirds = (fields & every_third) + (fields.shift_right(1) & every_third) + (fields.shift_right(2) & every_third);
    (thirds & lowest_three) + (thirds.shift_right(3) & lowest_three) + (thirds.shift_right(6) & lowest_three)
}

/// The fields of `first` that are not empty, and those of `second` elsewhere.
#[inline(always)]
fn or_else<V: Lanes32>(first: V, second: V) -> V {
    spread_guards(first + V::splat(ALL)).select(first, second)
}
