//! What a tally has to spare, found without building its [`Slack`](super::Slack).
//!
//! A search tries thousands of tallies, each one addend away from a base, and the same cells of a house come up in many
//! of them. So only the addend's cells are looked at, and what each set of a house's cells gains is kept.

use super::slack::{least_digits, oriented};
use super::tally::{Addend, HEAVIEST, Tally, WIDEST};
use crate::bits::{bits, small_count};
use crate::logic::board::PencilGrid;
use crate::model::{CagedCells, CellIndex, DigitSet, HouseIndex, MAX_HOUSES};

/// What cells of one house add to their least total because they must differ, times [`UNIT`], plus their number and one.
type Gain = u16;

const UNIT: Gain = 32;

const DEPTHS: usize = HEAVIEST as usize;

/// The least totals of cells on one board.
pub struct Floors<'a> {
    /// For the cells that are added, then for those that are subtracted.
    gains: [Gains<'a>; 2],
    /// The layers of the base, as in [`Tally::layers`], each with its least total.
    base: [[(Layer, i32); DEPTHS]; 2],
}

struct Gains<'a> {
    board: &'a PencilGrid<'a>,
    size: usize,
    /// The candidates of every cell, mirrored if they are subtracted.
    digits: Vec<DigitSet>,
    /// What mirroring adds to a subtracted digit.
    offset: i32,
    /// For each house and set of its places; 0 until it is first needed.
    known: Vec<Gain>,
}

#[derive(Clone, Copy)]
struct Layer {
    cells: CagedCells,
    /// The same cells in each house.
    places: [u16; MAX_HOUSES],
    /// In no other house do they gain anything.
    houses: u128,
    /// Their least total if they could be equal.
    apart: i32,
}

impl<'a> Floors<'a> {
    pub fn new(board: &'a PencilGrid<'a>) -> Self {
        let gains = |is_subtracted| {
            let digits = board.candidate_table().iter().map(|&digits| oriented(digits, board.size, is_subtracted));
            let offset = if is_subtracted { board.size as i32 + 1 } else { 0 };
            Gains {
                board,
                size: board.size,
                digits: digits.collect(),
                offset,
                known: vec![0; board.houses().len() << board.size],
            }
        };
        Self { gains: [false, true].map(gains), base: [[(Layer::EMPTY, 0); _]; _] }
    }

    /// The `spare` of the tally's slack, if it has one. The tally then becomes the base.
    pub fn spare(&mut self, tally: &Tally) -> Option<i32> {
        if !tally.is_bounded() {
            return None;
        }
        let mut spare = tally.total;
        for ((gains, layers), wanted) in self.gains.iter_mut().zip(&mut self.base).zip(&tally.layers) {
            for ((layer, least), &cells) in layers.iter_mut().zip(wanted) {
                if layer.cells != cells {
                    (layer.cells ^ cells).for_each(|cell| layer.toggle(cell, gains));
                    for house in bits(layer.houses) {
                        layer.houses &= !(u128::from(gains.of(house, layer.places[house]) < UNIT) << house);
                    }
                    *least = { *layer }.least(gains);
                }
                spare -= *least;
            }
        }
        Some(spare)
    }

    /// The same for a tally that is the `base`, once an addend is added to it or, with a `sign` of -1, taken away.
    pub fn spare_with(&mut self, base: &Tally, addend: &Addend, sign: i32) -> Option<i32> {
        // For each layer, a bit for each term of the addend that joins or leaves it.
        let (mut toggled, mut width) = ([[0u64; DEPTHS]; 2], base.width);
        // A longer one would leave too wide a tally.
        if addend.terms.len() > 2 * WIDEST {
            return None;
        }
        for (term, &(cell, weight)) in addend.terms.iter().enumerate() {
            let (old, new) = (base.weights[cell], base.weights[cell] + sign * weight);
            if new.abs() > HEAVIEST {
                return None;
            }
            width += new.abs() - old.abs();
            for lower in old.min(new)..old.max(new) {
                toggled[usize::from(lower < 0)][lower.max(-lower - 1) as usize] |= 1 << term;
            }
        }
        if !(1..=WIDEST as i32).contains(&width) {
            return None;
        }
        let mut spare = base.total + sign * addend.total;
        for ((gains, layers), toggled) in self.gains.iter_mut().zip(&self.base).zip(toggled) {
            for ((layer, least), terms) in layers.iter().zip(toggled) {
                if terms == 0 {
                    spare -= least;
                    continue;
                }
                let mut layer = *layer;
                bits(terms).for_each(|term| layer.toggle(addend.terms[term].0, gains));
                spare -= layer.least(gains);
            }
        }
        Some(spare)
    }
}

impl Layer {
    const EMPTY: Self = Self { cells: CagedCells::EMPTY, places: [0; _], houses: 0, apart: 0 };

    #[inline]
    fn toggle(&mut self, cell: CellIndex, gains: &Gains) {
        let lowest = i32::from(gains.digits[cell].lowest()) - gains.offset;
        self.apart += if self.cells.contains(cell) { -lowest } else { lowest };
        self.cells.toggle(cell);
        self.houses |= gains.board.tables.houses_of[cell];
        for position in gains.board.positions(cell) {
            self.places[position.house] ^= position.place as u16;
        }
    }

    /// Its least total. That uses up its places: it takes those of one house after another, each time of the one that
    /// gains most.
    fn least(&mut self, gains: &mut Gains) -> i32 {
        let (board, mut total) = (gains.board, self.apart);
        let (mut houses, mut count) = ([0u8; 256], 0);
        for (first, word) in [(0, self.houses as u64), (64, (self.houses >> 64) as u64)] {
            for bit in bits(word) {
                houses[count % houses.len()] = first + bit as u8;
                count += 1;
            }
        }
        loop {
            // The greatest gain, with the first house that has it.
            let (mut best, mut kept) = (0, 0u8);
            for index in 0..count.min(houses.len()) {
                let house = houses[index];
                let gain = gains.of(house.into(), self.places[usize::from(house) % MAX_HOUSES]);
                best = best.max(u32::from(gain) << 8 | u32::from(!house));
                houses[usize::from(kept)] = house;
                kept += u8::from(gain >= UNIT);
            }
            total += i32::from((best >> 8) as Gain / UNIT);
            if kept < 2 {
                return total;
            }
            let house = usize::from(!best as u8);
            for cell in board.cells_at(house, self.places[house].into()) {
                board.positions(cell).iter().for_each(|own| self.places[own.house] &= !own.place as u16);
            }
            count = kept.into();
        }
    }
}

impl Gains<'_> {
    #[inline]
    fn of(&mut self, house: HouseIndex, places: u16) -> Gain {
        let slot = house << self.size | usize::from(places);
        match self.known[slot] {
            0 => self.work_out(house, places),
            gain => gain,
        }
    }

    #[cold]
    fn work_out(&mut self, house: HouseIndex, places: u16) -> Gain {
        let cells = self.board.cells_at(house, places.into()).map(|cell| self.digits[cell]);
        let apart: u32 = cells.clone().map(|digits| u32::from(digits.lowest())).sum();
        let gain = least_digits(cells).map_or(0, |digits| digits.sum() - apart);
        let gain = gain as Gain * UNIT + small_count(places.into()) as Gain + 1;
        self.known[house << self.size | usize::from(places)] = gain;
        gain
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::generate::Request;
    use crate::logic::ladder::easiest;
    use crate::logic::scale::Rating;
    use crate::logic::sink::Purpose;
    use crate::logic::state::State;
    use crate::logic::sums::Slack;
    use crate::{Limits, PuzzleKind};

    #[test]
    fn a_tally_has_as_much_to_spare_as_its_slack() {
        let (limits, mut random, mut bounded) = (Limits::default(), crate::random::stream(1, 0), 0);
        let puzzle = Request::for_kind(PuzzleKind::Killer, 9).unwrap().generate(1, 0, &limits).unwrap();
        let mut state = State::new(&puzzle, &puzzle.givens().clone().into(), &limits).unwrap();
        while !state.is_solved() {
            let (board, addends) = (&state.board, Addend::all(&state.board));
            let (mut floors, mut tally) = (Floors::new(board), Tally::new(board, &addends));
            for _ in 0..60 {
                let number = random.random_range(0..addends.len());
                let sign =
                    if tally.signs[number] == 0 { [1, -1][random.random_range(0..2)] } else { -tally.signs[number] };
                let predicted = floors.spare(&tally).map(|_| floors.spare_with(&tally, &addends[number], sign));
                tally.add(number, sign);
                let spare = Slack::new(board, &tally).map(|slack| slack.spare);
                assert_eq!((floors.spare(&tally), predicted.unwrap_or(spare)), (spare, spare));
                match spare {
                    Some(_) => bounded += 1,
                    None => tally.add(number, -sign),
                }
            }
            let (_, found) = easiest(&state, Purpose::Grade { reached: 0 }, Rating::MAX).unwrap().unwrap();
            state.apply(found.iter().map(|deduction| &deduction.effect));
        }
        assert!(bounded > 100);
    }
}
