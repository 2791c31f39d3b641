//! Picks out of a trial the events that a conflict rests on.

use super::{Cause, Conflict, Event, EventIndex, Trial};
use crate::digits::DigitSet;
use crate::geometry::CellIndex;
use crate::logic::deduction::Candidate;

/// Why an assumption fails.
pub(in crate::logic) struct Proof {
    /// The assumption, if it is needed at all, and those of its consequences that are.
    pub(in crate::logic) events: Vec<Event>,
    pub(in crate::logic) ending: Ending,
}

pub(in crate::logic) enum Ending {
    Conflict(Conflict),
    /// Each candidate of this cell fails in turn.
    Cases(CellIndex, Vec<Proof>),
    /// The same, in this number of cases, which are too many to keep.
    ManyCases(CellIndex, usize),
}

impl Ending {
    /// The number of conflicts that it comes down to.
    pub(in crate::logic) fn cases(&self) -> usize {
        match self {
            Self::Conflict(_) => 1,
            Self::Cases(_, proofs) => proofs.iter().map(|proof| proof.ending.cases()).sum(),
            Self::ManyCases(_, cases) => *cases,
        }
    }
}

impl Trial<'_> {
    /// The proof of the assumption that is event `first`. Earlier events that it rests on are noted as needed.
    pub(in crate::logic) fn proof(&mut self, first: EventIndex, ending: Ending) -> Proof {
        let now = self.events.len();
        match ending {
            Ending::Conflict(Conflict::Sum(sum)) => self.need_sum(sum, None, now),
            Ending::Conflict(conflict) => self.rivals(conflict).for_each(|rival| self.need_strike(rival, now)),
            Ending::Cases(cell, _) | Ending::ManyCases(cell, _) => self.need_strikes_in(cell, now),
        }
        let mut events = Vec::with_capacity(now - first);
        for index in (first..now).rev() {
            let event @ Event { candidate, cause, is_needed: true } = self.events[index] else { continue };
            events.push(event);
            match cause {
                Cause::Assumed => {}
                Cause::Choice(choice) => self.events[choice].is_needed = true,
                Cause::LastCandidate => self.need_strikes_in(candidate.cell, index),
                Cause::LastPlace(house) => {
                    self.rivals(Conflict::House(house, candidate.digit))
                        .for_each(|rival| self.need_strike(rival, index));
                }
                Cause::Sum(sum) => self.need_sum(sum, Some(candidate.cell), index),
            }
        }
        events.reverse();
        Proof { events, ending }
    }

    /// The options that a cell or a house had before the trial.
    pub(in crate::logic) fn rivals(&self, conflict: Conflict) -> impl Iterator<Item = Candidate> + use<> {
        let (cell, digits, house, places) = match conflict {
            Conflict::Cell(cell) => (cell, self.board.candidates(cell), 0, 0),
            Conflict::House(house, digit) => (0, DigitSet::of(digit), house, self.board.places(house, digit)),
            Conflict::Sum(_) => (0, DigitSet::EMPTY, 0, 0),
        };
        let in_cell = if places == 0 { digits } else { DigitSet::EMPTY };
        let in_house = self.board.cells_at(house, places).map(move |cell| Candidate { cell, digit: digits.lowest() });
        in_cell.iter().map(move |digit| Candidate { cell, digit }).chain(in_house)
    }

    /// The cells that a conflict is about.
    pub(in crate::logic) fn cells_of(&self, conflict: Conflict) -> Vec<CellIndex> {
        match conflict {
            Conflict::Cell(cell) => vec![cell],
            Conflict::House(house, digit) => self.board.cells_for(house, digit).collect(),
            Conflict::Sum(sum) => self.sums[sum].cells.to_vec(),
        }
    }

    /// In a trial of chains, the events from a struck candidate back to the assumption, each caused by the next.
    pub(in crate::logic) fn chain_from(&self, struck: Candidate) -> impl Iterator<Item = Event> {
        let cause_of = |&index: &EventIndex| {
            let Event { candidate, cause, .. } = self.events[index];
            let fork = match cause {
                Cause::Choice(choice) => return Some(choice),
                Cause::LastCandidate => Conflict::Cell(candidate.cell),
                Cause::LastPlace(house) => Conflict::House(house, candidate.digit),
                Cause::Assumed | Cause::Sum(_) => return None,
            };
            self.rivals(fork).find(|&rival| rival != candidate).and_then(|rival| self.strike_of(rival))
        };
        std::iter::successors(self.strike_of(struck), cause_of).map(|index| self.events[index])
    }

    pub(super) fn strike_of(&self, Candidate { cell, digit }: Candidate) -> Option<EventIndex> {
        let is_struck = !self.candidates[cell].contains(digit);
        is_struck.then(|| self.struck_at[cell * self.board.size + usize::from(digit - 1)] as usize)
    }

    fn need_strike(&mut self, candidate: Candidate, before: EventIndex) {
        if let Some(index) = self.strike_of(candidate).filter(|&index| index < before) {
            self.events[index].is_needed = true;
        }
    }

    fn need_strikes_in(&mut self, cell: CellIndex, before: EventIndex) {
        self.board.candidates(cell).iter().for_each(|digit| self.need_strike(Candidate { cell, digit }, before));
    }

    fn need_sum(&mut self, sum: usize, except: Option<CellIndex>, before: EventIndex) {
        for &cell in self.sums[sum].cells.iter().filter(|&&cell| Some(cell) != except) {
            match self.chosen_at[cell].map(|index| index as usize).filter(|&index| index < before) {
                Some(choice) => self.events[choice].is_needed = true,
                None => self.need_strikes_in(cell, before),
            }
        }
    }
}
