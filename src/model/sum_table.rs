//! Which different digits add up to a sum.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::digits::{Digit, DigitSet};

/// The largest grid that may have cages.
pub const MAX_CAGED_SIZE: usize = 16;

/// How far a sum can lie above the least one for its number of cells: 8 digits of 16, each 8 higher.
const MAX_EXCESS: usize = 64;

/// `[cells][sum - least sum]`: the digits that occur in some combination.
type SumTable = [[u16; MAX_EXCESS + 1]; MAX_CAGED_SIZE + 1];

/// The sum table of each size.
static SUM_TABLES: [SumTable; MAX_CAGED_SIZE + 1] = {
    let mut tables = [sum_table(0); MAX_CAGED_SIZE + 1];
    let mut size = 1;
    while size <= MAX_CAGED_SIZE {
        tables[size] = sum_table(size);
        size += 1;
    }
    tables
};

const fn least_sum(cells: usize) -> usize {
    cells * (cells + 1) / 2
}

/// A digit is usable exactly when the other digits can make up the rest of the sum.
const fn sum_table(size: usize) -> SumTable {
    let mut table = [[0; MAX_EXCESS + 1]; MAX_CAGED_SIZE + 1];
    let mut digit = 1;
    while digit <= size {
        let others = excesses_without(size, digit);
        let mut cells = 1;
        while cells <= size {
            let mut rest = others[cells - 1];
            while rest != 0 {
                table[cells][rest.trailing_zeros() as usize + digit - cells] |= 1 << (digit - 1);
                rest &= rest - 1;
            }
            cells += 1;
        }
        digit += 1;
    }
    table
}

/// For each `n`, a bit for every excess over the least sum that `n` digits other than `skipped` reach.
const fn excesses_without(size: usize, skipped: usize) -> [u128; MAX_CAGED_SIZE + 1] {
    let mut excesses = [0; MAX_CAGED_SIZE + 1];
    excesses[0] = 1;
    let mut digit = 1;
    while digit <= size {
        let mut cells = digit;
        while cells > 0 && digit != skipped {
            excesses[cells] |= excesses[cells - 1] << (digit - cells);
            cells -= 1;
        }
        digit += 1;
    }
    excesses
}

/// The digits that occur in some set of `cells` different digits, none above `size`, that adds up to `sum`.
#[inline]
pub(crate) fn usable_digits(size: usize, cells: usize, sum: u32) -> DigitSet {
    let excess = (sum as usize).wrapping_sub(least_sum(cells));
    let entry = SUM_TABLES[size].get(cells).and_then(|row| row.get(excess));
    DigitSet(entry.map_or(0, |&digits| u32::from(digits)))
}

/// The sums that `cells` different digits, none above `size`, can reach. `cells` is at most `size`.
pub(crate) fn sum_range(size: usize, cells: usize) -> RangeInclusive<u32> {
    least_sum(cells) as u32..=(least_sum(size) - least_sum(size - cells)) as u32
}

/// Every set of `cells` digits out of `available` that adds up to `sum`, in dictionary order.
pub(crate) fn combinations(available: DigitSet, cells: usize, sum: u32) -> Vec<DigitSet> {
    const NINE: DigitSet = DigitSet::all(9);
    /// By number of cells and sum.
    static UP_TO_NINE: LazyLock<Vec<Vec<Vec<DigitSet>>>> = LazyLock::new(|| {
        (0..=NINE.len()).map(|cells| (0..=NINE.sum()).map(|sum| search(NINE, cells, sum)).collect()).collect()
    });
    if !available.is_subset_of(NINE) {
        return search(available, cells, sum);
    }
    let mut sets = UP_TO_NINE.get(cells).and_then(|by_sum| by_sum.get(sum as usize)).cloned().unwrap_or_default();
    sets.retain(|set| set.is_subset_of(available));
    sets
}

fn search(available: DigitSet, cells: usize, sum: u32) -> Vec<DigitSet> {
    let mut found = Vec::new();
    extend(DigitSet::EMPTY, available, cells, sum, &mut found);
    found
}

fn extend(chosen: DigitSet, mut available: DigitSet, cells: usize, sum: u32, found: &mut Vec<DigitSet>) {
    if cells == 0 {
        found.extend((sum == 0).then_some(chosen));
        return;
    }
    while available.len() >= cells {
        let size = usize::from(available.highest());
        let digit: Digit = available.lowest();
        let least = (least_sum(cells) + cells * usize::from(digit - 1)) as u32;
        if sum < least || sum > *sum_range(size, cells).end() {
            return;
        }
        available -= DigitSet::of(digit);
        extend(chosen | DigitSet::of(digit), available, cells - 1, sum - u32::from(digit), found);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn the_table_equals_brute_force() {
        for size in 1..=MAX_CAGED_SIZE {
            let mut expected = vec![[DigitSet::EMPTY; 140]; 20];
            for set in (0..1 << size).map(DigitSet) {
                expected[set.len()][set.sum() as usize] |= set;
            }
            for (cells, row) in expected.iter().enumerate() {
                for (sum, &digits) in row.iter().enumerate() {
                    assert_eq!(usable_digits(size, cells, sum as u32), digits, "{cells} of {size} make {sum}");
                }
            }
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn combinations_equal_brute_force(available in 0..1u32 << 12, cells in 0..7usize, sum in 0..50u32) {
            let available = DigitSet(available);
            let mut expected: Vec<DigitSet> = (0..1 << 12)
                .map(DigitSet)
                .filter(|set| set.is_subset_of(available) && set.len() == cells && set.sum() == sum)
                .collect();
            expected.sort_by_key(|set| set.iter().collect::<Vec<_>>());
            prop_assert_eq!(combinations(available, cells, sum), expected);
        }
    }
}
