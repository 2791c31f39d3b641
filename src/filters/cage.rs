//! The exact cage filter: different digits whose set is one of some combinations.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::matching;
use super::short_sum::{self, Distinct};
use crate::model::{DigitSet, MAX_CAGED_SIZE, combinations, sum_range};

/// A value for each cell of a cage.
pub(crate) type PerCell<T> = ArrayVec<T, MAX_CAGED_SIZE>;

/// The ways to fill a cage from its cells' candidates.
pub(crate) struct Fit {
    /// The digits that each cell has in some way.
    pub(crate) usable: PerCell<DigitSet>,
    /// The digit sets that can be arranged in the cells.
    pub(crate) combinations: Vec<DigitSet>,
}

impl Fit {
    /// What fits if the cells add up to `total`. The combinations are in dictionary order.
    pub(crate) fn new(cells: &[DigitSet], total: u32) -> Self {
        Self::among(combinations(DigitSet::union(cells), cells.len(), total), cells)
    }

    /// What fits if the cells hold one of these combinations.
    pub(crate) fn among(mut combinations: Vec<DigitSet>, cells: &[DigitSet]) -> Self {
        let mut usable: PerCell<DigitSet> = cells.iter().map(|_| DigitSet::EMPTY).collect();
        combinations.retain(|&combination| arrange(combination, cells, &mut usable));
        Self { usable, combinations }
    }

    /// The digits that are in every combination.
    pub(crate) fn required(&self) -> DigitSet {
        self.combinations.iter().copied().reduce(|common, set| common & set).unwrap_or_default()
    }
}

/// Keeps the candidates that occur in some way of making `total` from different digits up to `size`.
///
/// Gives the digits that every way requires, or `None` if there is no way. It is faster than a [`Fit`].
pub(crate) fn filter(size: usize, cells: &mut [DigitSet], total: i32) -> Option<DigitSet> {
    match cells.len() {
        ..=3 => short_sum::filter(cells, total, Distinct::ALL),
        count => filter_among(scattered_combinations(size, count, total), cells),
    }
}

/// As [`filter`], for any list of combinations. It skips those that could tell nothing new.
pub(crate) fn filter_among(combinations: &[DigitSet], cells: &mut [DigitSet]) -> Option<DigitSet> {
    let available = DigitSet::union(cells);
    let usable = &mut [DigitSet::EMPTY; MAX_CAGED_SIZE][..cells.len()];
    let (mut required, mut unsupported) = (available, available);
    for &combination in combinations {
        let could_tell_more = combination.intersects(unsupported) || !required.is_subset_of(combination);
        if combination.is_subset_of(available) && could_tell_more && arrange(combination, cells, usable) {
            required &= combination;
            unsupported = cells.iter().zip(&*usable).fold(DigitSet::EMPTY, |all, (&own, &usable)| all | (own - usable));
            if (unsupported | required).is_empty() {
                break;
            }
        }
    }
    cells.copy_from_slice(usable);
    (!cells.contains(&DigitSet::EMPTY)).then_some(required)
}

/// The digits of the combinations that make `total` of so many `cells` from the `available` digits up to `size`.
pub(crate) fn digits_in_combinations(size: usize, cells: usize, total: i32, available: DigitSet) -> DigitSet {
    let if_available = |set: &DigitSet| if set.is_subset_of(available) { *set } else { DigitSet::EMPTY };
    scattered_combinations(size, cells, total).iter().fold(DigitSet::EMPTY, |digits, set| digits | if_available(set))
}

/// Adds to `usable` the digits that each cell has in some arrangement of the combination, and says if there is one.
#[inline]
fn arrange(combination: DigitSet, cells: &[DigitSet], usable: &mut [DigitSet]) -> bool {
    let within = &mut [DigitSet::EMPTY; MAX_CAGED_SIZE][..cells.len()];
    let (mut anywhere, mut everywhere) = (DigitSet::EMPTY, combination);
    for (within, &digits) in within.iter_mut().zip(cells) {
        *within = digits & combination;
        anywhere |= *within;
        everywhere &= *within;
    }
    if anywhere != combination || within.contains(&DigitSet::EMPTY) {
        return false;
    }
    match within {
        _ if everywhere == combination => {}
        [first, second] if *first == combination => *first -= *second,
        [first, second] => *second -= *first,
        _ => {
            if matching::filter(within).is_none() {
                return false;
            }
        }
    }
    usable.iter_mut().zip(&*within).for_each(|(usable, &digits)| *usable |= digits);
    true
}

/// A cage's combinations, listed once for each process. They are scattered, so that the first few cover most digits.
fn scattered_combinations(size: usize, cells: usize, total: i32) -> &'static [DigitSet] {
    type ByTotal = Vec<OnceLock<Vec<DigitSet>>>;
    static LISTS: [[OnceLock<ByTotal>; MAX_CAGED_SIZE + 1]; MAX_CAGED_SIZE + 1] =
        [const { [const { OnceLock::new() }; MAX_CAGED_SIZE + 1] }; MAX_CAGED_SIZE + 1];
    /// 2^32 divided by the golden ratio, which spreads neighbouring numbers far apart.
    const SCATTER: u32 = 0x9E37_79B9;

    let lists = LISTS[size][cells].get_or_init(|| vec![OnceLock::new(); *sum_range(size, cells).end() as usize + 1]);
    let Some(list) = usize::try_from(total).ok().and_then(|total| lists.get(total)) else { return &[] };
    list.get_or_init(|| {
        let mut list = combinations(DigitSet::all(size), cells, total as u32);
        list.sort_by_key(|set| set.0.wrapping_mul(SCATTER));
        list
    })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;

    /// The candidates that the fillings use in each cell, and the digits that all of them use.
    fn brute_force(cells: &[DigitSet], total: Option<i32>) -> Option<(Vec<DigitSet>, DigitSet)> {
        let fillings = cells.iter().map(|digits| digits.iter()).multi_cartesian_product().filter(|filling| {
            let digits: DigitSet = filling.iter().copied().collect();
            digits.len() == cells.len() && total.is_none_or(|total| digits.sum() as i32 == total)
        });
        let used = fillings.map(|digits| (digits.iter().copied().map(DigitSet::of).collect_vec(), digits));
        used.map(|(cells, digits)| (cells, digits.into_iter().collect::<DigitSet>()))
            .reduce(|a, b| (a.0.iter().zip(b.0).map(|(&a, b)| a | b).collect(), a.1 & b.1))
    }

    fn cells(size: usize) -> impl Strategy<Value = Vec<DigitSet>> {
        let digits = prop::collection::vec(1..=size as u8, 1..6).prop_map(DigitSet::from_iter);
        prop::collection::vec(digits, 1..7)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(400))]

        #[test]
        fn the_filter_equals_brute_force(
            (size, mut cells) in (6..=16usize).prop_flat_map(|size| (Just(size), cells(size))),
            offset in -6..6,
        ) {
            let total = (cells.len() * (size + 1) / 2) as i32 + offset;
            let expected = brute_force(&cells, Some(total));
            let fit = Fit::new(&cells, total.max(0) as u32);
            let fitted = (!fit.combinations.is_empty()).then(|| (fit.usable.to_vec(), fit.required()));
            prop_assert_eq!(&fitted, &expected);
            let required = filter(size, &mut cells, total);
            prop_assert_eq!(required.map(|required| (cells, required)), expected);
        }

        #[test]
        fn matching_equals_brute_force(mut cells in (4..=7usize).prop_flat_map(cells)) {
            let expected = brute_force(&cells, None).map(|(cells, _)| cells);
            prop_assert_eq!(matching::filter(&mut cells).map(|()| cells), expected);
        }
    }
}
