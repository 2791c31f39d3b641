//! Chains of houses that each have two places, or two groups of places, for one digit: skyscrapers and their kin.

use std::ops::Range;

use itertools::Itertools;

use super::HouseCount;
use crate::logic::board::{PencilGrid, Places, is_pair};
use crate::logic::deduction::{LinkKind, Reason};
use crate::logic::effect::Candidate;
use crate::logic::scale::Rating;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::symbol;
use crate::model::{CellSet, Digit, DigitSet, House, HouseIndex};

/// One of the two sides of a house's places. The sides of a house are neighbours in the list: `n` and `n ^ 1`.
struct LinkSide {
    house: HouseIndex,
    places: Places,
    /// The side before it in the list that starts in the same cell.
    same_start: Option<usize>,
    /// The cells that lose the digit if it is on this side.
    seen_by: CellSet,
}

struct ChainSearch<'a> {
    board: &'a PencilGrid<'a>,
    digit: Digit,
    sides: Vec<LinkSide>,
    /// For each side, the stretch of `ruled_out` that lists the sides which it rules out.
    rules_out: Vec<Range<usize>>,
    ruled_out: Vec<usize>,
    /// `[n][side]`: the cells that see the far end of some chain that goes on from that side for `n` more houses.
    prospects: Vec<Vec<CellSet>>,
}

/// Chains of exactly so many `houses`.
pub fn find(state: &State, HouseCount(houses): HouseCount, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let mut chain = Vec::new();
    for digit in state.screens.with_strays(board, sink.changes().digits).iter() {
        let search = ChainSearch::new(board, digit, houses);
        for first in 0..search.sides.len() {
            board.check_time()?;
            search.extend(&mut chain, first, houses, sink)?;
        }
    }
    CONTINUE
}

/// The ways to cut a house's places for a digit into two sides that each lie in one other house.
fn splits(board: &PencilGrid, house: HouseIndex, digit: Digit, mut found: impl FnMut(Places, Places)) {
    let places = board.places(house, digit);
    let first = places & places.wrapping_neg();
    if is_pair(places) {
        return found(first, places ^ first);
    }
    let within = |place: Places| {
        let positions = board.positions(board.house(house)[place.trailing_zeros() as usize]);
        positions
            .iter()
            .filter(move |position| position.house != house)
            .map(move |position| places & board.overlap(house, position.house))
    };
    let is_together = |side: Places| side != 0 && within(side).any(|shared| side & !shared == 0);
    if places == 0 {
        return;
    }
    for side in within(first).filter(|&side| is_together(places ^ side)) {
        found(side, places ^ side);
        // The cell where a block's row and column cross can count with either.
        if let Some(other) = within(places ^ side).find(|&other| other | side == places && other & side != 0) {
            (other != places).then(|| found(places ^ other, other));
        }
    }
}

impl<'a> ChainSearch<'a> {
    fn new(board: &'a PencilGrid, digit: Digit, houses: usize) -> Self {
        let mut sides = Vec::with_capacity(4 * board.houses().len());
        let mut latest_from = vec![None; board.cells().len()];
        for house in board.houses() {
            splits(board, house, digit, |one, other| {
                for places in [one, other] {
                    let first_cell = board.house(house)[places.trailing_zeros() as usize];
                    let same_start = latest_from[first_cell].replace(sides.len());
                    let seen_by = board.seeing(board.cells_with(digit), board.cells_at(house, places));
                    sides.push(LinkSide { house, places, same_start, seen_by });
                }
            });
        }
        let mut ruled_out = Vec::with_capacity(8 * sides.len());
        let rules_out = |side: &LinkSide| {
            let start = ruled_out.len();
            for cell in side.seen_by.iter() {
                for number in std::iter::successors(latest_from[cell], |&later| sides[later].same_start) {
                    let LinkSide { house, places, .. } = sides[number];
                    let mut rest = board.cells_at(house, places & (places - 1));
                    if house != side.house && rest.all(|cell| side.seen_by.contains(cell)) {
                        ruled_out.push(number);
                    }
                }
            }
            start..ruled_out.len()
        };
        let rules_out: Vec<Range<usize>> = sides.iter().map(rules_out).collect();
        let mut prospects = vec![(0..sides.len()).map(|side| sides[side ^ 1].seen_by).collect_vec()];
        for shorter in 0..houses - 1 {
            let onward = |side: usize| {
                let onward = &ruled_out[rules_out[side ^ 1].clone()];
                onward.iter().fold(CellSet::default(), |cells, &next| cells | prospects[shorter][next])
            };
            prospects.push((0..sides.len()).map(onward).collect());
        }
        Self { board, digit, sides, rules_out, ruled_out, prospects }
    }

    /// `chain` lists the sides that lack the digit if the first one does.
    fn extend(&self, chain: &mut Vec<usize>, next: usize, houses: usize, sink: &mut DeductionSink) -> Flow {
        let start = &self.sides[*chain.first().unwrap_or(&next)];
        let is_dead_end = (start.seen_by & self.prospects[houses - chain.len() - 1][next]).is_empty();
        if is_dead_end || chain.iter().any(|&side| self.sides[side].house == self.sides[next].house) {
            return CONTINUE;
        }
        chain.push(next);
        let flow = if chain.len() == houses {
            self.conclude(chain, sink)
        } else {
            let onward = &self.ruled_out[self.rules_out[next ^ 1].clone()];
            onward.iter().try_for_each(|&side| self.extend(chain, side, houses, sink))
        };
        chain.pop();
        flow
    }

    fn conclude(&self, chain: &[usize], sink: &mut DeductionSink) -> Flow {
        let (first, last) = (chain[0], chain[chain.len() - 1] ^ 1);
        let losers = self.sides[first].seen_by & self.sides[last].seen_by;
        if first > last {
            return CONTINUE;
        }
        let (technique, surcharge) = self.classify(chain);
        let marks = self.board.marks(losers.iter(), DigitSet::of(self.digit));
        sink.remove(technique, surcharge, marks, || self.reason(chain))
    }

    fn classify(&self, chain: &[usize]) -> (Technique, Rating) {
        let houses = || chain.iter().map(|&side| self.board.house_id(self.sides[side].house));
        let is_grouped = |&side: &usize| !is_pair(self.sides[side].places | self.sides[side ^ 1].places);
        let is_bent = |side: &usize| is_grouped(side) && self.board.is_block(self.sides[*side].house);
        let (technique, surcharge) = if chain.iter().any(is_grouped) {
            (if chain.iter().any(is_bent) { Technique::EmptyRectangle } else { Technique::TurbotFish }, 3)
        } else if !houses().all(|house| matches!(house, House::Row(_) | House::Column(_))) {
            (Technique::TurbotFish, 1)
        } else if houses().map(|house| matches!(house, House::Row(_))).all_equal() {
            (Technique::Skyscraper, 0)
        } else {
            (Technique::TwoStringKite, 1)
        };
        (if chain.len() == 2 { technique } else { Technique::XChain }, surcharge)
    }

    fn reason(&self, chain: &[usize]) -> Reason {
        let (board, symbol) = (self.board, symbol(self.digit));
        let name = |side: usize| board.cell_choice(board.cells_at(self.sides[side].house, self.sides[side].places));
        let houses = chain.iter().map(|&side| self.sides[side].house).collect_vec();
        let mut links = chain.iter().zip(&houses).map(|(&side, &house)| {
            let then = if side == chain[0] { "then" } else { "and" };
            format!("not in {}, {then} {} has it in {}", name(side), board.house_name(house), name(side ^ 1))
        });
        let (first, last) = (name(chain[0]), name(chain[chain.len() - 1] ^ 1));
        let text =
            format!("If {symbol} is {}. Either way {symbol} is in {first} or in {last}", links.join("; so it is "));
        let cells = houses.iter().flat_map(|&house| board.cells_for(house, self.digit));
        // An arrow meets a group of places at its first cell.
        let sides = chain.iter().flat_map(|&side| [&self.sides[side], &self.sides[side ^ 1]]);
        let ends = sides.flat_map(|side| board.cells_at(side.house, side.places).next());
        let ends = ends.map(|cell| Candidate { cell, digit: self.digit });
        let reason = Reason::new(text, cells).in_houses(board, &houses).with_chain(LinkKind::Forces, ends);
        houses.iter().fold(reason, |reason, &house| reason.using_house(board, house, DigitSet::of(self.digit)))
    }
}
