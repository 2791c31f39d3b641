//! Picks out of a trial the events that a conflict rests on.

use itertools::Itertools;

use super::propagate::{Cause, Conflict, Event, EventIndex, Trial};
use crate::logic::effect::Candidate;
use crate::model::{CellIndex, DigitSet};

/// Why an assumption fails.
pub struct Proof {
    /// The assumption, if it is needed at all, and those of its consequences that are.
    pub events: Vec<Event>,
    pub ending: Ending,
}

pub enum Ending {
    Conflict(Conflict),
    /// Each candidate of this cell fails in turn.
    Cases(CellIndex, Vec<Proof>),
    /// The same, in this number of cases, which are too many to keep.
    ManyCases(CellIndex, usize),
}

impl Ending {
    /// The number of conflicts that it comes down to.
    pub fn cases(&self) -> usize {
        match self {
            Self::Conflict(_) => 1,
            Self::Cases(_, proofs) => proofs.iter().map(|proof| proof.ending.cases()).sum(),
            Self::ManyCases(_, cases) => *cases,
        }
    }
}

impl<'a> Trial<'a> {
    /// The proof of the assumption that is event `first`. Earlier events that it rests on are noted as needed.
    pub fn proof(&mut self, first: EventIndex, ending: Ending) -> Proof {
        let now = self.events.len();
        match ending {
            Ending::Conflict(Conflict::Constraint(constraint)) => self.need_constraint(constraint, None, now),
            Ending::Conflict(conflict) => {
                self.options_of(conflict).for_each(|option| self.need_elimination(option, now))
            }
            Ending::Cases(cell, _) | Ending::ManyCases(cell, _) => self.need_eliminations_in(cell, now),
        }
        let mut events = Vec::with_capacity(now - first);
        for index in (first..now).rev() {
            let event @ Event { candidate, cause, is_needed: true } = self.events[index] else { continue };
            events.push(event);
            match cause {
                Cause::Assumed => {}
                Cause::Choice(choice) => self.events[choice].is_needed = true,
                Cause::LastCandidate => self.need_eliminations_in(candidate.cell, index),
                Cause::LastPlace(house) => {
                    for cell in self.board.cells_for(house, candidate.digit) {
                        self.need_elimination(Candidate { cell, ..candidate }, index);
                    }
                }
                Cause::Constraint(constraint) => self.need_constraint(constraint, Some(candidate), index),
            }
        }
        events.reverse();
        Proof { events, ending }
    }

    /// A proof of the first assumption that is fit to be read.
    pub fn terse_proof(&mut self, conflict: Conflict) -> Proof {
        self.events.iter_mut().for_each(|event| event.is_needed = false);
        let was_terse = std::mem::replace(&mut self.is_terse, true);
        let proof = self.proof(0, Ending::Conflict(conflict));
        self.is_terse = was_terse;
        proof
    }

    /// The options that a cell or a house had before the trial.
    pub fn options_of(&self, conflict: Conflict) -> impl Iterator<Item = Candidate> + use<'a> {
        let (cell, digits, house, places) = match conflict {
            Conflict::Cell(cell) => (cell, self.board.candidates(cell), 0, 0),
            Conflict::House(house, digit) => (0, DigitSet::of(digit), house, self.board.places(house, digit)),
            Conflict::Constraint(_) => (0, DigitSet::EMPTY, 0, 0),
        };
        let in_cell = if places == 0 { digits } else { DigitSet::EMPTY };
        let in_house = self.board.cells_at(house, places).map(move |cell| Candidate { cell, digit: digits.lowest() });
        in_cell.iter().map(move |digit| Candidate { cell, digit }).chain(in_house)
    }

    /// The cells that a conflict is about.
    pub fn cells_of(&self, conflict: Conflict) -> Vec<CellIndex> {
        match conflict {
            Conflict::Cell(cell) => vec![cell],
            Conflict::House(house, digit) => self.board.cells_for(house, digit).collect(),
            Conflict::Constraint(constraint) => self.constraints[constraint].cells().to_vec(),
        }
    }

    /// In a trial of chains, the events from a struck candidate back to the assumption, each caused by the next.
    pub fn chain_from(&self, struck: Candidate) -> impl Iterator<Item = Event> {
        let cause_of = |&index: &EventIndex| {
            let Event { candidate, cause, .. } = self.events[index];
            let fork = match cause {
                Cause::Choice(choice) => return Some(choice),
                Cause::LastCandidate => Conflict::Cell(candidate.cell),
                Cause::LastPlace(house) => Conflict::House(house, candidate.digit),
                Cause::Assumed | Cause::Constraint(_) => return None,
            };
            self.options_of(fork).find(|&option| option != candidate).and_then(|option| self.elimination_of(option))
        };
        std::iter::successors(self.elimination_of(struck), cause_of).map(|index| self.events[index])
    }

    pub fn elimination_of(&self, Candidate { cell, digit }: Candidate) -> Option<EventIndex> {
        let is_struck = !self.candidates[cell].contains(digit);
        is_struck.then(|| self.eliminated_at[cell * self.board.size + usize::from(digit - 1)] as usize)
    }

    fn need_elimination(&mut self, candidate: Candidate, before: EventIndex) {
        if let Some(index) = self.elimination_of(candidate).filter(|&index| index < before) {
            self.events[index].is_needed = true;
        }
    }

    fn need_eliminations_in(&mut self, cell: CellIndex, before: EventIndex) {
        self.board.candidates(cell).iter().for_each(|digit| self.need_elimination(Candidate { cell, digit }, before));
    }

    /// Notes what it takes for a sum to rule out `struck`, or to fail altogether.
    fn need_constraint(&mut self, constraint: usize, struck: Option<Candidate>, before: EventIndex) {
        if self.is_terse {
            return self.need_least_for_constraint(constraint, struck, before);
        }
        for &cell in
            self.constraints[constraint].cells().iter().filter(|&&cell| struck.is_none_or(|struck| struck.cell != cell))
        {
            match self.chosen_at[cell].map(|index| index as usize).filter(|&index| index < before) {
                Some(choice) => self.events[choice].is_needed = true,
                None => self.need_eliminations_in(cell, before),
            }
        }
    }

    /// Takes back the eliminations in the sum's cells, latest first, and notes those that make the sum fail.
    fn need_least_for_constraint(&mut self, constraint: usize, struck: Option<Candidate>, before: EventIndex) {
        let constraint = self.constraints[constraint];
        let mut options = constraint.options(self.board, self.board.candidate_table());
        let mut eliminations = Vec::new();
        for (place, &cell) in constraint.cells().iter().enumerate() {
            if let Some(struck) = struck.filter(|struck| struck.cell == cell) {
                options[place] = DigitSet::of(struck.digit);
                continue;
            }
            for digit in self.board.candidates(cell).iter() {
                if let Some(index) = self.elimination_of(Candidate { cell, digit }).filter(|&index| index < before) {
                    options[place] -= DigitSet::of(digit);
                    eliminations.push((index, place, DigitSet::of(digit)));
                }
            }
        }
        let is_told = |index: EventIndex| match self.events[index].cause {
            Cause::Choice(choice) => self.events[choice].is_needed || self.events[choice].cause == Cause::Assumed,
            _ => self.events[index].is_needed,
        };
        for (index, place, digit) in eliminations.into_iter().sorted_by_key(|entry| (!is_told(entry.0), entry.0)).rev()
        {
            options[place] |= digit;
            if constraint.usable(self.board, options.clone()).is_some() {
                options[place] -= digit;
                self.events[index].is_needed = true;
            }
        }
    }
}
