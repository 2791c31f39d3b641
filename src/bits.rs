//! Small sets of indices, kept as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

/// A word that stands for the set of its set bits.
pub(crate) trait Mask: Copy {
    /// Clears the lowest set bit, and gives its number.
    fn pop_lowest(&mut self) -> Option<usize>;
}

macro_rules! masks {
    ($($word:ty),*) => {$(
        impl Mask for $word {
            #[inline(always)]
            fn pop_lowest(&mut self) -> Option<usize> {
                if *self == 0 {
                    return None;
                }
                let bit = self.trailing_zeros() as usize;
                *self &= *self - 1;
                Some(bit)
            }
        }
    )*};
}

masks!(u16, u32, u64, u128);

/// The numbers of the set bits, in rising order.
#[inline(always)]
pub(crate) fn bits(mut mask: impl Mask) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(
        #[inline(always)]
        move || mask.pop_lowest(),
    )
}

/// The number of set bits in a mask of at most 26. The baseline x86-64 has no instruction for it, and a table beats the
/// arithmetic.
#[inline]
pub(crate) fn small_count(mask: u32) -> usize {
    const BITS: usize = 13;
    static COUNTS: [u8; 1 << BITS] = {
        let mut counts = [0; 1 << BITS];
        let mut mask = 0;
        while mask < counts.len() {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    usize::from(COUNTS[mask as usize % COUNTS.len()] + COUNTS[(mask as usize >> BITS) % COUNTS.len()])
}

/// A set of indices, 64 to a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    /// Every member is below this.
    pub(crate) const CAPACITY: usize = 64 * WORDS;
    pub(crate) const EMPTY: Self = Self([0; WORDS]);
    pub(crate) const FULL: Self = Self([u64::MAX; WORDS]);

    #[inline]
    pub(crate) fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    #[inline]
    pub(crate) fn toggle(&mut self, index: usize) {
        self.0[index / 64] ^= 1 << (index % 64);
    }

    /// The places of the `items` that pass a test, found without a branch.
    #[inline]
    pub(crate) fn of_passing<T>(items: &[T], passes: impl Fn(&T) -> bool) -> Self {
        let mut set = Self::EMPTY;
        for (word, items) in set.0.iter_mut().zip(items.chunks(64)) {
            *word = items.iter().rev().fold(0, |word, item| word << 1 | u64::from(passes(item)));
        }
        set
    }

    /// The members that a set of no more words can hold.
    #[inline]
    pub(crate) fn narrowed<const FEWER: usize>(&self) -> BitSet<FEWER> {
        BitSet(std::array::from_fn(|word| self.0[word]))
    }

    #[inline]
    pub(crate) fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(crate) fn is_subset_of(self, other: Self) -> bool {
        self & other == self
    }

    /// The members in rising order.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let (mut word, mut rest) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while rest == 0 {
                word += 1;
                rest = *self.0.get(word)?;
            }
            Some(word * 64 + rest.pop_lowest()?)
        })
    }

    /// As [`Self::iter`], but quicker.
    #[inline]
    pub(crate) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (number, word) in self.0.into_iter().enumerate() {
            bits(word).for_each(|bit| visit(64 * number + bit));
        }
    }

    #[inline]
    pub(crate) fn first(&self) -> Option<usize> {
        let number = self.0.iter().position(|&word| word != 0)?;
        Some(64 * number + self.0[number].trailing_zeros() as usize)
    }

    /// The set or the empty set, chosen without a branch.
    #[inline]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        self & Self([u64::from(condition).wrapping_neg(); WORDS])
    }

    #[inline]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> FromIterator<usize> for BitSet<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut set = Self::EMPTY;
        indices.into_iter().for_each(|index| set.insert(index));
        set
    }
}

impl<const WORDS: usize> BitAnd for BitSet<WORDS> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> BitOr for BitSet<WORDS> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> BitXor for BitSet<WORDS> {
    type Output = Self;
    #[inline]
    fn bitxor(self, other: Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }
}

impl<const WORDS: usize> Sub for BitSet<WORDS> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl<const WORDS: usize> BitOrAssign for BitSet<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::btree_set;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn a_bit_set_acts_as_any_set(a in btree_set(0..192usize, 0..40), b in btree_set(0..192usize, 0..40)) {
            let [first, second]: [BitSet<3>; 2] = [&a, &b].map(|set| set.iter().copied().collect());
            prop_assert!((first & second).iter().eq(&a & &b));
            prop_assert!((first | second).iter().eq(&a | &b));
            prop_assert!((first ^ second).iter().eq(&a ^ &b));
            prop_assert!((first - second).iter().eq(&a - &b));
            prop_assert_eq!((first.is_empty(), first.is_subset_of(second)), (a.is_empty(), a.is_subset(&b)));
        }

        #[test]
        fn the_bits_of_a_mask_rise(mask: u128) {
            prop_assert!(bits(mask).eq((0..128).filter(|bit| mask >> bit & 1 == 1)));
        }
    }
}
