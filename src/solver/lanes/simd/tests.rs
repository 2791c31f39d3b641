//! Each vector operation against its meaning for one lane.

use proptest::prelude::*;

use super::{ForIsa, InstructionSet, Isa, LaneSet, Lanes, Lanes16, Lanes32, OneLane, ROW_LANES, Row, Word};

#[derive(Clone, Copy, Debug)]
struct Sample {
    a: [u32; 32],
    b: [u32; 32],
    c: [u32; 32],
    lanes: LaneSet,
    bits: u32,
}

fn vector<V: Lanes>(word: impl Fn(usize) -> V::Word) -> V {
    let mut vector = V::zero();
    (0..V::LANES).for_each(|lane| vector.set(lane, word(lane)));
    vector
}

#[track_caller]
fn assert_lanes<V: Lanes<Word: PartialEq + std::fmt::Debug>>(found: V, expected: impl Fn(usize) -> V::Word) {
    (0..V::LANES).for_each(|lane| assert_eq!(found.get(lane), expected(lane), "lane {lane}"));
}

/// Checks the operations of [`Lanes`], and gives the operands.
macro_rules! check_lanes {
    ($vector:ty, $word:ty, $sample:ident) => {{
        let (a, b) = ($sample.a.map(|word| word as $word), $sample.b.map(|word| word as $word));
        let (x, y): ($vector, $vector) = (vector(|lane| a[lane]), vector(|lane| b[lane]));
        let c = $sample.c.map(|word| word as $word);
        let z: $vector = vector(|lane| c[lane]);
        assert_lanes(x & y, |n| a[n] & b[n]);
        assert_lanes(x | y, |n| a[n] | b[n]);
        assert_lanes(x ^ y, |n| a[n] ^ b[n]);
        assert_lanes(x + y, |n| a[n].wrapping_add(b[n]));
        assert_lanes(x - y, |n| a[n].wrapping_sub(b[n]));
        assert_lanes(x.without(y), |n| a[n] & !b[n]);
        assert_lanes(<$vector>::splat(a[0]), |_| a[0]);
        assert_lanes(<$vector>::majority(x, y, z), |n| a[n] & b[n] | b[n] & c[n] | c[n] & a[n]);
        assert_lanes(x.select(y, z), |n| a[n] & b[n] | !a[n] & c[n]);
        assert_eq!(x.nonzero(), (0..<$vector>::LANES).map(|n| LaneSet::from(a[n] != 0) << n).sum::<LaneSet>());

        let (into, source) = ($sample.lanes & <$vector>::EVERY_LANE, |n: usize| b[n] as usize % <$vector>::LANES);
        let route = <$vector>::route(vector(|n| source(n) as $word), into);
        assert_lanes(x.take_lanes(y, route), |n| if into >> n & 1 == 1 { b[source(n)] } else { a[n] });
        assert_lanes(x.fill_lanes(into, c[0]), |n| if into >> n & 1 == 1 { c[0] } else { a[n] });
        (a, b, x, y)
    }};
}

fn check_row<R: Row>(a: &[u16], b: &[u16]) {
    let load = |words: &[u16]| R::load(&Vec::from_iter(words.iter().copied().map(Word::splat)));
    let check = |found: R, expected: &dyn Fn(u16, u16) -> u16| {
        let mut words = [Word::zero(); ROW_LANES];
        found.store(&mut words);
        assert_eq!(words.map(|word| word.get(0)), std::array::from_fn(|n| expected(a[n], b[n])));
    };
    let (x, y) = (load(a), load(b));
    check(x & y, &|a, b| a & b);
    check(x | y, &|a, b| a | b);
    check(x ^ y, &|a, b| a ^ b);
    check(x + y, &u16::wrapping_add);
    check(x.without(y), &|a, b| a & !b);
    check(x.min(y), &Ord::min);
    check(x.or_else(y), &|a, b| if a == 0 { b } else { a });
    check(x.single(), &|a, _| if a.is_power_of_two() { a } else { 0 });
    assert!(R::splat(0).is_zero());
    assert_eq!(x.is_zero(), a[..ROW_LANES] == [0; ROW_LANES]);
}

impl ForIsa for Sample {
    type Output = ();

    fn with<I: Isa>(self) {
        let (a, b, x, y) = check_lanes!(I::U32, u32, self);
        assert_lanes(x.shift_left(self.bits), |n| a[n] << self.bits);
        assert_lanes(x.shift_right(self.bits), |n| a[n] >> self.bits);
        assert_lanes(x.max(y), |n| a[n].max(b[n]));
        let square = [x, y, x + y, x ^ y];
        for (row, found) in I::U32::transpose_quads(square).into_iter().enumerate() {
            assert_lanes(found, |n| square[n % 4].get(n / 4 * 4 + row));
        }

        let (a, b, x, y) = check_lanes!(I::U16, u16, self);
        check_row::<I::Row>(&a, &b);
        let bytewise = |n: usize, operation: fn(u8, u8) -> u8| {
            u16::from_le_bytes([0, 1].map(|byte| operation(a[n].to_le_bytes()[byte], b[n].to_le_bytes()[byte])))
        };
        assert_lanes(x.min_bytes(y), |n| bytewise(n, Ord::min));
        assert_lanes(x.add_bytes(y), |n| bytewise(n, u8::wrapping_add));
        assert_lanes(x.saturating_sub_bytes(y), |n| bytewise(n, u8::saturating_sub));
        assert_lanes(x.sub_bytes(y), |n| bytewise(n, u8::wrapping_sub));
        assert_lanes(x.swap_bytes(), |n| a[n].swap_bytes());
        assert_lanes(x.where_zero(y), |n| if b[n] == 0 { a[n] } else { 0 });
        assert_lanes(x.or_else(y), |n| if a[n] == 0 { b[n] } else { a[n] });
        let single = |word: u16| if word.is_power_of_two() { word } else { 0 };
        assert_lanes(x.single::<16>(), |n| single(a[n]));
        assert_lanes((x & I::U16::splat(0x1FF)).single::<9>(), |n| single(a[n] & 0x1FF));

        let greater = x.max_by_high_byte(y);
        for (n, word) in (0..I::U16::LANES).map(|n| (n, greater.get(n))) {
            assert!([a[n], b[n]].contains(&word) && word >> 8 == a[n].max(b[n]) >> 8);
        }

        let entries = std::array::from_fn(|index| b[index % 32] ^ index as u16);
        let (table, bits) = (I::U16::table(&entries), I::U16::INDEX_BITS);
        for part in 0..u16::BITS.div_ceil(bits) {
            assert_lanes(x.look_up(part, &table), |n| entries[usize::from(a[n] >> (part * bits)) % (1 << bits)]);
        }
    }
}

fn words() -> impl Strategy<Value = [u32; 32]> {
    let word = prop_oneof![Just(0u32), (0..32u32).prop_map(|bit| 1u32 << bit), any::<u32>()];
    prop::collection::vec(word, 32).prop_map(|words| words.try_into().unwrap())
}

proptest! {
    #![proptest_config(crate::testing::seeded(100))]

    #[test]
    fn every_instruction_set_works_lane_by_lane([a, b, c] in [words(), words(), words()], lanes: LaneSet, bits in 0..16u32) {
        Sample { a, b, c, lanes, bits }.with::<OneLane>();
        InstructionSet::available().for_each(|set| set.select(Sample { a, b, c, lanes, bits }));
    }
}
