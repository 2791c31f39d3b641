//! Look-up tables over sets of digits and sets of combinations.

use crate::combinations::combinations;
use crate::digits::DigitSet;
use crate::solver::simd::Lanes16;

pub(super) const DIGITS: u16 = 0x1FF;

/// No number of cells reaches a sum in more ways.
const MOST_COMBINATIONS: u32 = 12;

/// A function of a `BITS`-bit set, tabulated a few bits at a time because a vector holds only a small table.
#[derive(Clone)]
pub(super) struct SetTable<V: Lanes16, const BITS: u32>([V::Table; 4]);

impl<V: Lanes16, const BITS: u32> SetTable<V, BITS> {
    const PARTS: usize = BITS.div_ceil(V::INDEX_BITS) as usize;

    #[inline(always)]
    pub(super) fn new(function: impl Fn(u16) -> u16) -> Self {
        let mut parts = [V::table(|_| 0); 4];
        for (part, table) in parts.iter_mut().enumerate().take(Self::PARTS) {
            *table = V::table(|index| function(index << (part as u32 * V::INDEX_BITS) & ((1 << BITS) - 1)));
        }
        Self(parts)
    }

    #[inline(always)]
    fn part(&self, sets: V, part: usize) -> V {
        sets.shift_right(part as u32 * V::INDEX_BITS).look_up(&self.0[part])
    }

    /// For a function whose value on a union is the union of its values.
    #[inline(always)]
    pub(super) fn union(&self, sets: V) -> V {
        let mut result = self.part(sets, 0);
        for part in 1..Self::PARTS {
            result = result | self.part(sets, part);
        }
        result
    }

    /// For a function whose value on a union is, byte by byte, the least of its values.
    #[inline(always)]
    pub(super) fn least(&self, sets: V) -> V {
        let mut result = self.part(sets, 0);
        for part in 1..Self::PARTS {
            result = result.min_bytes(self.part(sets, part));
        }
        result
    }

    /// For a function whose value on a disjoint union is the sum of its values.
    #[inline(always)]
    pub(super) fn total(&self, sets: V) -> V {
        let mut result = self.part(sets, 0);
        for part in 1..Self::PARTS {
            result = result + self.part(sets, part);
        }
        result
    }
}

/// The combinations of one number of cells and one sum. A set of them has a bit for each.
#[derive(Clone)]
pub(super) struct Combinations<V: Lanes16> {
    /// From digits to the combinations that have one of them.
    pub(super) having: SetTable<V, 9>,
    /// From digits to the combinations that lack one of them.
    pub(super) lacking: SetTable<V, 9>,
    /// From combinations to the digits that one of them has.
    pub(super) used: SetTable<V, MOST_COMBINATIONS>,
    /// From combinations to the digits that one of them lacks.
    pub(super) spared: SetTable<V, MOST_COMBINATIONS>,
}

impl<V: Lanes16> Combinations<V> {
    fn new(cells: usize, sum: u32) -> Self {
        let sets: Vec<u16> = combinations(DigitSet::all(9), cells, sum).iter().map(|set| set.0 as u16).collect();
        let numbered = || sets.iter().copied().zip(0..);
        let those = |test: &dyn Fn(u16) -> bool| numbered().fold(0, |all, (set, n)| all | u16::from(test(set)) << n);
        let union = |chosen: u16, flip: u16| {
            numbered().fold(0, |all, (set, n)| if chosen >> n & 1 == 1 { all | (set ^ flip) } else { all })
        };
        Self {
            having: SetTable::new(|digits| those(&|set| digits & set != 0)),
            lacking: SetTable::new(|digits| those(&|set| digits & !set != 0)),
            used: SetTable::new(|chosen| union(chosen, 0)),
            spared: SetTable::new(|chosen| union(chosen, DIGITS)),
        }
    }
}

/// Room for one puzzle's tables. Growing the list would touch twice the memory, which a short run notices.
const USUAL_TABLES: usize = 64;

/// The [`Combinations`] that puzzles have needed so far.
#[derive(Clone)]
pub(super) struct CombinationCache<V: Lanes16> {
    tables: Vec<Combinations<V>>,
    /// By cells and sum.
    places: [[Option<u16>; 46]; 9],
}

impl<V: Lanes16> CombinationCache<V> {
    pub(super) fn new() -> Self {
        Self { tables: Vec::with_capacity(USUAL_TABLES), places: [[None; 46]; 9] }
    }

    /// The place of the table for fewer than nine cells. Gives `None` for a sum that no cage has.
    #[inline(always)]
    pub(super) fn find(&mut self, cells: usize, sum: i32) -> Option<u16> {
        let place = self.places[cells].get_mut(usize::try_from(sum).ok()?)?;
        Some(*place.get_or_insert_with(|| {
            self.tables.push(Combinations::new(cells, sum as u32));
            self.tables.len() as u16 - 1
        }))
    }

    #[inline(always)]
    pub(super) fn get(&self, place: u16) -> &Combinations<V> {
        &self.tables[usize::from(place)]
    }
}
