//! A house holds some digits once each, and its cages, clues and cells must take nearly all of them between them.
//!
//! A hidden killer subset is the same count, made of the house's other digits.

use itertools::Itertools;

use super::alternation::{Alternation, alternations};
use super::share::Share;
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
    /// The cells that have no other candidate.
    sure: Places,
}

/// A share, with the fewest of the counted digits that it takes.
type Taker<'a> = (&'a Share<'a>, usize);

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
            for digits in missing.iter().combinations(size).map(DigitSet::from_iter) {
                board.check_time()?;
                Count::new(state, house, naked, digits).run(&shares, &[], sink)?;
                Count::new(state, house, hidden, missing - digits).run(&shares, &[], sink)?;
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
            Count::new(state, house, technique, *class & board.missing(house)).run(&shares, alternations, sink)?;
        }
    }
    CONTINUE
}

impl<'a> Count<'a> {
    fn new(state: &'a State, house: HouseIndex, technique: Technique, digits: DigitSet) -> Self {
        let board = &state.board;
        let sure = board.blank_places(house) & !board.places_of_any(house, board.missing(house) - digits);
        Self { state, house, technique, digits, sure }
    }

    fn run(&self, shares: &[Share], alternations: &[Alternation], sink: &mut DeductionSink) -> Flow {
        let board = &self.state.board;
        if self.digits.is_empty() {
            return CONTINUE;
        }
        let linked = alternations.iter().filter_map(|one| Share::of_alternation(board, self.house, one)).collect_vec();
        // An alternation may take none, and yet have too many on one side.
        let mut takers: Vec<Taker> = linked.iter().map(|share| (share, share.least(board, self.digits))).collect();
        for share in shares {
            let least = share.least(board, self.digits);
            if least > (share.places & self.sure).count_ones() as usize {
                takers.push((share, least));
            }
        }
        self.extend(&takers, &mut Vec::new(), &mut { EFFORT }, sink)
    }

    fn extend<'s>(
        &self,
        rest: &[Taker<'s>],
        chosen: &mut Vec<Taker<'s>>,
        effort: &mut usize,
        sink: &mut DeductionSink,
    ) -> Flow {
        let covered = places_of(chosen);
        for (number, &taker) in rest.iter().enumerate().filter(|(_, taker)| taker.0.places & covered == 0) {
            if *effort == 0 || chosen.len() == MOST_SHARES || !sink.wants(chosen.len() as Rating) {
                break;
            }
            *effort -= 1;
            chosen.push(taker);
            self.conclude(chosen, sink)?;
            self.extend(&rest[number + 1..], chosen, effort, sink)?;
            chosen.pop();
        }
        CONTINUE
    }

    fn conclude(&self, chosen: &[Taker], sink: &mut DeductionSink) -> Flow {
        let (board, covered) = (&self.state.board, places_of(chosen));
        let taken = chosen.iter().map(|taker| taker.1).sum::<usize>() + (self.sure & !covered).count_ones() as usize;
        let Some(spare) = self.digits.len().checked_sub(taken) else { return CONTINUE };
        let surcharge = chosen.len() as Rating - 1;
        if spare == 0 {
            let rest = board.cells_at(self.house, board.blank_places(self.house) & !covered & !self.sure);
            sink.remove(self.technique, surcharge, board.marks(rest, self.digits), || self.reason(chosen, None))?;
        }
        for &(share, least) in chosen.iter().filter(|(share, least)| share.can_exceed(self.digits, least + spare)) {
            let lost = share.losses(board, self.digits, least + spare);
            sink.remove(self.technique, surcharge, lost, || self.reason(chosen, Some((share, least + spare))))?;
        }
        CONTINUE
    }

    /// It ends in the most that one share can take, if that is `capped`, or else in all the digits being used up.
    fn reason(&self, chosen: &[Taker], capped: Option<Taker>) -> Reason {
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
        for &(share, least) in chosen.iter().filter(|taker| !is_capped(taker.0)) {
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
            let opening = if chosen.iter().all(|taker| is_capped(taker.0)) { "They" } else { "Otherwise they" };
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
    chosen.iter().fold(0, |places, taker| places | taker.0.places)
}

/// A count in words, so that it is not taken for a digit.
fn in_words(count: usize) -> String {
    const WORDS: [&str; 9] = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    WORDS.get(count).map_or(count.to_string(), |&word| word.to_owned())
}
