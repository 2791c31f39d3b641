//! Look-up tables over sets of digits and sets of combinations.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::node::{NARROW, WIDE, digits_for};
use crate::model::{DigitSet, combinations};
use crate::solver::lanes::simd::{Lanes16, MOST_ENTRIES};

/// A word for each of 16 members of a set.
pub(super) type Values = [u16; WIDE as usize];

/// The sets of digits as words.
pub(super) fn values_of(sets: &[DigitSet]) -> Values {
    std::array::from_fn(|member| sets.get(member).map_or(0, |digits| digits.0 as u16))
}

/// A function of a set, tabulated a few bits at a time because a vector holds only a small table.
#[derive(Clone)]
pub(super) struct SetTable<V: Lanes16>([V::Table; 4]);

impl<V: Lanes16> SetTable<V> {
    /// The function that `combine`s the values of a set's members. `empty` is its value for no members.
    pub(super) fn new(values: &Values, empty: u16, combine: impl Fn(u16, u16) -> u16) -> Self {
        let mut entries = [empty; MOST_ENTRIES];
        let mut parts = [V::table(&entries); 4];
        for (part, values) in parts.iter_mut().zip(values.chunks(V::INDEX_BITS as usize)) {
            for (member, &value) in values.iter().enumerate() {
                let (without, with) = entries.split_at_mut(1 << member);
                without.iter().zip(with).for_each(|(&without, with)| *with = combine(without, value));
            }
            *part = V::table(&entries);
        }
        Self(parts)
    }

    pub(super) fn of_unions(values: &Values) -> Self {
        Self::new(values, 0, |a, b| a | b)
    }

    /// Looks up sets of at most `members` members. `combine` does to vectors what the table's did to words.
    #[inline(always)]
    pub(super) fn fold(&self, sets: V, members: u32, combine: impl Fn(V, V) -> V) -> V {
        let mut result = sets.look_up(0, &self.0[0]);
        for part in 1..members.div_ceil(V::INDEX_BITS) {
            result = combine(result, sets.look_up(part, &self.0[part as usize]));
        }
        result
    }

    #[inline(always)]
    pub(super) fn union(&self, sets: V, members: u32) -> V {
        self.fold(sets, members, V::bitor)
    }
}

/// For each bit, the members whose values have it.
fn transposed(values: &Values) -> Values {
    std::array::from_fn(|bit| (0..values.len()).map(|member| (values[member] >> bit & 1) << member).sum())
}

/// How many combinations one [`Combinations`] holds. No sum of nine digits has more than 12.
pub(super) const fn combinations_per_table(digits: u32) -> u32 {
    if digits == NARROW { 12 } else { WIDE }
}

/// Some sets of digits that a few cells may hold between them. A set of these combinations has a bit for each.
#[derive(Clone)]
pub(super) struct Combinations<V: Lanes16> {
    /// From digits to the combinations that have one of them.
    pub(super) having: SetTable<V>,
    /// From digits to the combinations that lack one of them.
    pub(super) lacking: SetTable<V>,
    /// From combinations to the digits that one of them has.
    pub(super) used: SetTable<V>,
    /// From combinations to the digits that one of them lacks.
    pub(super) spared: SetTable<V>,
}

impl<V: Lanes16> Combinations<V> {
    fn new(sets: &[DigitSet]) -> Self {
        let (mut used, mut spared) = (Values::default(), Values::default());
        for (number, digits) in sets.iter().enumerate() {
            (used[number], spared[number]) = (digits.0 as u16, !digits.0 as u16);
        }
        Self {
            having: SetTable::of_unions(&transposed(&used)),
            lacking: SetTable::of_unions(&transposed(&spared)),
            used: SetTable::of_unions(&used),
            spared: SetTable::of_unions(&spared),
        }
    }
}

/// Which digits two cells may hold together, or which digits a cell may hold in some cases.
#[derive(Clone)]
pub(super) struct Relation<V: Lanes16> {
    /// From digits of the first cell to those that go with one of them in the second.
    pub(super) forward: SetTable<V>,
    pub(super) backward: SetTable<V>,
}

/// How two cells make a total.
#[derive(Clone, Copy)]
pub(super) enum PairArithmetic {
    DistinctSum,
    Sum,
    /// The first less the second.
    Difference,
}

/// Gives constraints the places of their tables, which it makes in the layout of one instruction set.
pub(super) trait TableStore {
    /// Prepares for a puzzle of this size. The places given for earlier puzzles lapse.
    fn prepare(&mut self, size: usize);
    fn sum(&mut self, cells: usize, total: u8) -> Range<u16>;
    fn listed(&mut self, sets: &[DigitSet]) -> Range<u16>;
    fn equation(&mut self, arithmetic: PairArithmetic, total: i8) -> u32;
    /// `allowed` gives the digits of the second cell for each digit of the first.
    fn relation(&mut self, allowed: &Values) -> u32;
}

/// Tables are kept from puzzle to puzzle until there are this many.
const MOST_KEPT: usize = 4096;

#[derive(Clone)]
pub(super) struct Tables<V: Lanes16> {
    pub(super) combinations: Vec<Combinations<V>>,
    pub(super) relations: Vec<Relation<V>>,
    /// The highest digit in the tables. Those for nine digits also serve smaller grids.
    highest: usize,
    /// By cells and total.
    sums: Vec<Option<Range<u16>>>,
    /// By kind and total.
    equations: Vec<Option<u32>>,
    relation_places: FxHashMap<Values, u32>,
}

impl<V: Lanes16> Tables<V> {
    pub(super) fn new() -> Self {
        let (combinations, relations) = (Vec::new(), Vec::new());
        Self {
            combinations,
            relations,
            highest: 0,
            sums: Vec::new(),
            equations: Vec::new(),
            relation_places: FxHashMap::default(),
        }
    }
}

impl<V: Lanes16> TableStore for Tables<V> {
    fn prepare(&mut self, size: usize) {
        let highest = size.max(NARROW as usize);
        if highest != self.highest || self.combinations.len() + self.relations.len() > MOST_KEPT {
            let (sums, equations) = (vec![None; (highest + 1) << u8::BITS], vec![None; 3 << u8::BITS]);
            *self = Self { highest, sums, equations, ..Self::new() };
        }
    }

    fn sum(&mut self, cells: usize, total: u8) -> Range<u16> {
        let key = cells << u8::BITS | usize::from(total);
        if let Some(places) = &self.sums[key] {
            return places.clone();
        }
        let places = self.listed(&combinations(DigitSet::all(self.highest), cells, total.into()));
        self.sums[key].insert(places).clone()
    }

    fn listed(&mut self, sets: &[DigitSet]) -> Range<u16> {
        let first = self.combinations.len() as u16;
        let per_table = combinations_per_table(digits_for(self.highest)) as usize;
        self.combinations.extend(sets.chunks(per_table).map(Combinations::new));
        first..self.combinations.len() as u16
    }

    fn equation(&mut self, arithmetic: PairArithmetic, total: i8) -> u32 {
        let key = (arithmetic as usize) << u8::BITS | usize::from(total as u8);
        if let Some(place) = self.equations[key] {
            return place;
        }
        let mut allowed = Values::default();
        for (first, allowed) in (1..=self.highest as i32).zip(&mut allowed) {
            let second = match arithmetic {
                PairArithmetic::DistinctSum if 2 * first == i32::from(total) => 0,
                PairArithmetic::DistinctSum | PairArithmetic::Sum => i32::from(total) - first,
                PairArithmetic::Difference => first - i32::from(total),
            };
            *allowed = if (1..=self.highest as i32).contains(&second) { 1 << (second - 1) } else { 0 };
        }
        let place = self.relation(&allowed);
        *self.equations[key].insert(place)
    }

    fn relation(&mut self, allowed: &Values) -> u32 {
        *self.relation_places.entry(*allowed).or_insert_with(|| {
            let (forward, backward) = (SetTable::of_unions(allowed), SetTable::of_unions(&transposed(allowed)));
            self.relations.push(Relation { forward, backward });
            self.relations.len() as u32 - 1
        })
    }
}
