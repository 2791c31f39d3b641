//! A house holds some digits once each, and its cages, clues and cells must take nearly all of them between them.
//!
//! A hidden killer subset is the same count, made of the house's other digits.

use arrayvec::ArrayVec;
use itertools::Itertools;
use smallvec::SmallVec;

use super::alternation::{Alternation, alternations};
use super::share::{Counted, Share};
use crate::bits::small_count;
use crate::logic::board::Places;
use crate::logic::deduction::Reason;
use crate::logic::notation;
use crate::logic::scale::Rating;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::{all_of, capitalized};
use crate::model::{Digit, DigitSet, HouseIndex};

/// The most cages, sums and clues in one count.
const MOST_SHARES: usize = 4;

/// How many choices of them are tried for one count.
const EFFORT: usize = 300;

struct Count<'a> {
    state: &'a State<'a>,
    house: HouseIndex,
    technique: Technique,
    /// The digits that are counted, all of which the house lacks.
    digits: DigitSet,
    counted: Counted,
    /// The cells that have no other candidate.
    sure: Places,
}

/// A share, with how many of the counted digits it takes.
#[derive(Clone, Copy)]
struct Taker<'a> {
    share: &'a Share<'a>,
    places: Places,
    least: usize,
    most: usize,
    /// How many more than its cells that are sure anyway.
    gain: i32,
}

type Chosen<'a> = ArrayVec<Taker<'a>, MOST_SHARES>;

/// Killer pairs and triples, naked and hidden.
pub fn subsets(state: &State, sink: &mut DeductionSink) -> Flow {
    const KINDS: [(usize, Technique, Technique); 2] = [
        (2, Technique::KillerPair, Technique::HiddenKillerPair),
        (3, Technique::KillerTriple, Technique::HiddenKillerTriple),
    ];
    let board = &state.board;
    for house in board.houses() {
        let (shares, missing) = (Share::all_in(state, house), board.missing(house));
        for (size, naked, hidden) in KINDS.into_iter().filter(|kind| !shares.is_empty() && kind.0 < missing.len()) {
            board.check_time()?;
            let pairs = missing.iter().tuple_combinations().map(|(a, b)| [a, b, 0]).filter(|_| size == 2);
            let triples = missing.iter().tuple_combinations().map(|(a, b, c)| [a, b, c]).filter(|_| size == 3);
            for few in pairs.chain(triples) {
                let digits: DigitSet = few[..size].iter().copied().collect();
                Count::new(state, house, naked, digits, Counted::Few(few)).run(&shares, &[], sink)?;
                Count::new(state, house, hidden, missing - digits, Counted::AllBut(few)).run(&shares, &[], sink)?;
            }
        }
    }
    CONTINUE
}

/// Counts the odd, the even, the low and the high digits.
pub fn classes(state: &State, sink: &mut DeductionSink) -> Flow {
    let (board, all) = (&state.board, state.board.all_digits());
    let odd: DigitSet = all.iter().filter(|digit: &Digit| digit % 2 == 1).collect();
    let (low, not_high) = (DigitSet::all(board.size / 2), DigitSet::all(board.size.div_ceil(2)));
    let classes = [odd, all - odd, low, all - not_high, not_high, all - low].into_iter().unique();
    let classes = classes.map(|class| (class, alternations(board, class))).collect_vec();
    for house in board.houses() {
        board.check_time()?;
        let shares = Share::all_in(state, house);
        for (class, alternations) in &classes {
            let technique = if *class == odd || *class == all - odd { Technique::Parity } else { Technique::HighLow };
            Count::new(state, house, technique, *class & board.missing(house), Counted::Many).run(
                &shares,
                alternations,
                sink,
            )?;
        }
    }
    CONTINUE
}

impl<'a> Count<'a> {
    fn new(state: &'a State, house: HouseIndex, technique: Technique, digits: DigitSet, counted: Counted) -> Self {
        let board = &state.board;
        let sure = board.blank_places(house) & !board.places_of_any(house, board.missing(house) - digits);
        Self { state, house, technique, digits, counted, sure }
    }

    fn run(&self, shares: &[Share], alternations: &[Alternation], sink: &mut DeductionSink) -> Flow {
        let board = &self.state.board;
        if self.digits.is_empty() {
            return CONTINUE;
        }
        let linked = alternations.iter().filter_map(|one| Share::of_alternation(board, self.house, one)).collect_vec();
        // An alternation may take none, and yet have too many on one side.
        let mut takers: SmallVec<[Taker; 32]> = linked.iter().map(|share| self.taker(share)).collect();
        for taker in shares.iter().map(|share| self.taker(share)) {
            if taker.gain > 0 {
                takers.push(taker);
            }
        }
        let spare = self.digits.len() as i32 - self.sure.count_ones() as i32;
        self.extend(&takers, &mut Chosen::new(), spare, &mut { EFFORT }, sink)
    }

    #[inline]
    fn taker<'s>(&self, share: &'s Share) -> Taker<'s> {
        let (least, most) = share.range(&self.state.board, self.digits, self.counted);
        Taker {
            share,
            places: share.places,
            least,
            most,
            gain: least as i32 - small_count(share.places & self.sure) as i32,
        }
    }

    /// The sure cells and the `chosen` leave so many digits to `spare`.
    fn extend<'s>(
        &self,
        rest: &[Taker<'s>],
        chosen: &mut Chosen<'s>,
        spare: i32,
        effort: &mut usize,
        sink: &mut DeductionSink,
    ) -> Flow {
        let covered = places_of(chosen);
        let leeway = chosen.iter().map(|taker| taker.most - taker.least).fold(1, usize::max);
        for (number, &taker) in rest.iter().enumerate().filter(|(_, taker)| taker.places & covered == 0) {
            if *effort == 0 || !sink.wants(chosen.len() as Rating) {
                break;
            }
            *effort -= 1;
            chosen.push(taker);
            let spare = spare - taker.gain;
            if (0..leeway.max(taker.most - taker.least) as i32).contains(&spare) {
                self.conclude(chosen, spare as usize, sink)?;
            }
            if !chosen.is_full() && number + 1 < rest.len() {
                self.extend(&rest[number + 1..], chosen, spare, effort, sink)?;
            }
            chosen.pop();
        }
        CONTINUE
    }

    fn conclude(&self, chosen: &[Taker], spare: usize, sink: &mut DeductionSink) -> Flow {
        let (board, covered) = (&self.state.board, places_of(chosen));
        let surcharge = chosen.len() as Rating - 1;
        if spare == 0 {
            let rest = board.cells_at(self.house, board.blank_places(self.house) & !covered & !self.sure);
            sink.remove(self.technique, surcharge, board.marks(rest, self.digits), || self.reason(chosen, None))?;
        }
        for &Taker { share, least, .. } in chosen.iter().filter(|taker| taker.most > taker.least + spare) {
            let lost = share.losses(board, self.digits, least + spare);
            sink.remove(self.technique, surcharge, lost, || self.reason(chosen, Some((share, least + spare))))?;
        }
        CONTINUE
    }

    /// It ends in the most that one share can take, if that is `capped`, or else in all the digits being used up.
    fn reason(&self, chosen: &[Taker], capped: Option<(&Share, usize)>) -> Reason {
        let (board, house) = (&self.state.board, self.house);
        let is_hidden = matches!(self.technique, Technique::HiddenKillerPair | Technique::HiddenKillerTriple);
        let named = if is_hidden { board.missing(house) - self.digits } else { self.digits };
        let opening = format!("{} needs {}", capitalized(board.house_name(house)), all_of(named));
        let brief = format!("{} {} in {}", self.technique, notation::digits(named), notation::houses(board, &[house]));
        let mut reason = Reason::new(opening, []).in_houses(board, &[house]).in_brief(brief);
        // A hidden subset counts the cells that hold none of the counted digits.
        let named_count = |share: &Share, count: usize| {
            in_words(if is_hidden { share.places.count_ones() as usize - count } else { count })
        };
        let (own_bound, others_bound) =
            if is_hidden { ("at least", "no more than") } else { ("at most", "no fewer than") };
        let is_capped = |share: &Share| capped.is_some_and(|(own, _)| own.places == share.places);
        for &Taker { share, least, .. } in chosen.iter().filter(|taker| !is_capped(taker.share)) {
            let amount = format!("{others_bound} {} of them", named_count(share, least));
            reason = reason.and(share.reason(self.state, &amount));
        }
        let rest = board.blank_places(house) & !places_of(chosen);
        let (sure, open) = (board.cells_at(house, rest & self.sure), board.cells_at(house, rest & !self.sure));
        reason = reason.using_cells(board, sure.clone());
        if is_hidden {
            let own = capped.into_iter().flat_map(|(share, _)| board.cells_at(house, share.places));
            let open = open.chain(own).sorted().collect_vec();
            reason.cells.extend(&open);
            let opening = if chosen.iter().all(|taker| is_capped(taker.share)) { "They" } else { "Otherwise they" };
            reason.text += &format!(". {opening} can only go in {}", board.cell_list(open));
        } else if rest & self.sure != 0 {
            reason.cells.extend(sure.clone());
            reason.text += &format!(". {} must be among them", board.pencilled(sure));
        }
        let Some((share, most)) = capped else {
            return reason.then(if is_hidden { ". That is only just enough" } else { ". That uses them up" });
        };
        let cells = board.cell_list(board.cells_at(house, share.places));
        let cap = format!(". That puts {own_bound} {} of them in {cells}", named_count(share, most));
        reason.then(&cap).and(share.capped_reason(self.state, self.digits, most))
    }
}

fn places_of(chosen: &[Taker]) -> Places {
    chosen.iter().fold(0, |places, taker| places | taker.places)
}

/// A count in words, so that it is not taken for a digit.
fn in_words(count: usize) -> String {
    const WORDS: [&str; 9] = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    WORDS.get(count).map_or(count.to_string(), |&word| word.to_owned())
}
