//! Propagates an assumption, keeping the cause of every consequence.

use std::collections::VecDeque;

use smallvec::SmallVec;

use crate::logic::board::{PencilGrid, Places, is_pair};
use crate::logic::clues::CluePart;
use crate::logic::effect::Candidate;
use crate::logic::state::{ANY, State};
use crate::logic::sums::KnownSum;
use crate::model::{CellIndex, Digit, DigitSet, HouseIndex, MAX_CAGED_SIZE};

/// The most cells in a derived sum that a trial keeps to.
const LONGEST_SUM: usize = 4;

/// Which consequences are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Only from cells and houses that had two options before the trial, up to a conflict in one of those.
    Alternating,
    /// The same, up to a conflict in any cell or house.
    Forcing,
    /// Only where the assumed digit can go.
    OneDigit,
    /// All singles, sums and clues.
    Everything,
}

/// An event's place in the trial's list.
pub type EventIndex = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The candidate is chosen, as an assumption.
    Assumed,
    /// It is chosen as the last in its cell.
    LastCandidate,
    /// It is chosen as its digit's last place in this house.
    LastPlace(HouseIndex),
    /// It is struck out by this choice.
    Choice(EventIndex),
    /// It is struck out by the sum or clue with this number.
    Constraint(usize),
}

/// A candidate that is chosen or struck out.
#[derive(Clone, Copy)]
pub struct Event {
    pub candidate: Candidate,
    pub cause: Cause,
    /// Whether a conflict is known to rest on it.
    pub(super) is_needed: bool,
}

impl Event {
    /// The cell, house or sum whose options the event follows from.
    pub fn source(&self) -> Option<Conflict> {
        match self.cause {
            Cause::Assumed | Cause::Choice(_) => None,
            Cause::LastCandidate => Some(Conflict::Cell(self.candidate.cell)),
            Cause::LastPlace(house) => Some(Conflict::House(house, self.candidate.digit)),
            Cause::Constraint(constraint) => Some(Conflict::Constraint(constraint)),
        }
    }

    pub fn is_choice(&self) -> bool {
        matches!(self.cause, Cause::Assumed | Cause::LastCandidate | Cause::LastPlace(_))
    }
}

/// What has been left with no option.
#[derive(Clone, Copy)]
pub enum Conflict {
    Cell(CellIndex),
    House(HouseIndex, Digit),
    Constraint(usize),
}

/// Some digits for each of a constraint's cells.
pub type Options = SmallVec<[DigitSet; MAX_CAGED_SIZE]>;

/// What a trial keeps to besides the houses.
#[derive(Clone, Copy)]
pub enum SumOrClue<'a> {
    Sum(&'a KnownSum),
    Clue(&'a CluePart),
}

impl<'a> SumOrClue<'a> {
    pub fn cells(self) -> &'a [CellIndex] {
        match self {
            Self::Sum(sum) => &sum.cells,
            Self::Clue(clue) => &clue.cells,
        }
    }

    /// What its cells may hold, given the candidates of every cell.
    pub fn options(self, board: &PencilGrid, table: &[DigitSet]) -> Options {
        self.cells().iter().map(|&cell| board.digit(cell).map_or(table[cell], DigitSet::of)).collect()
    }

    /// Those of the `options` that it can use, or `None` if it cannot hold.
    pub fn usable(self, board: &PencilGrid, mut options: Options) -> Option<Options> {
        let can_hold = match self {
            Self::Sum(sum) => sum.filter(board, &mut options),
            Self::Clue(clue) => clue.filter(board, &mut options),
        };
        can_hold.then_some(options)
    }

    pub fn citation(self, board: &PencilGrid) -> String {
        match self {
            Self::Sum(sum) => sum.citation(board),
            Self::Clue(clue) => board.clues.descriptions[clue.constraint].name.clone(),
        }
    }
}

pub struct Trial<'a> {
    pub(super) board: &'a PencilGrid<'a>,
    pub(super) scope: Scope,
    /// A chosen cell keeps its digit as its one candidate.
    pub(super) candidates: Vec<DigitSet>,
    places: Vec<Places>,
    pub(super) events: Vec<Event>,
    /// For each cell.
    pub(super) chosen_at: Vec<Option<u32>>,
    /// For each cell and digit; it means something only while that candidate is struck out.
    pub(super) eliminated_at: Vec<u32>,
    /// The choices whose consequences are still to be drawn.
    pending: VecDeque<EventIndex>,
    pub(super) constraints: Vec<SumOrClue<'a>>,
    constraints_of: Vec<Vec<usize>>,
    stale: VecDeque<usize>,
    is_stale: Vec<bool>,
    /// Whether proofs leave out the eliminations that a sum can do without, which is slow.
    pub is_terse: bool,
}

impl<'a> Trial<'a> {
    pub fn new(state: &'a State<'a>, scope: Scope) -> Self {
        let (board, count) = (&state.board, state.board.cells().len());
        let mut constraints = Vec::new();
        if scope == Scope::Everything {
            constraints.extend(state.cage_sums().map(SumOrClue::Sum));
            constraints.extend(state.derived_sums(LONGEST_SUM, ANY).map(SumOrClue::Sum));
            constraints.extend(board.clues.primitives.iter().map(SumOrClue::Clue));
        }
        let mut constraints_of = vec![Vec::new(); if constraints.is_empty() { 0 } else { count }];
        for (number, constraint) in constraints.iter().enumerate() {
            constraint.cells().iter().for_each(|&cell| constraints_of[cell].push(number));
        }
        Self {
            board,
            scope,
            candidates: board.candidate_table().to_vec(),
            places: board.place_table().to_vec(),
            events: Vec::new(),
            chosen_at: vec![None; count],
            eliminated_at: vec![0; count * board.size],
            pending: VecDeque::new(),
            is_stale: vec![false; constraints.len()],
            stale: VecDeque::new(),
            constraints,
            constraints_of,
            is_terse: false,
        }
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The candidates of a cell that is still open in the trial.
    pub fn options(&self, cell: CellIndex) -> Option<DigitSet> {
        Some(self.candidates[cell]).filter(|digits| !digits.is_empty() && self.chosen_at[cell].is_none())
    }

    /// Chooses a candidate and draws the consequences, nearest first.
    pub fn assume(&mut self, candidate: Candidate) -> Result<(), Conflict> {
        self.choose(candidate, Cause::Assumed);
        loop {
            if let Some(choice) = self.pending.pop_front() {
                self.eliminate_peers(choice)?;
            } else if let Some(constraint) = self.stale.pop_front() {
                let outcome = self.propagate_constraint(constraint);
                self.is_stale[constraint] = false;
                outcome?;
            } else {
                return Ok(());
            }
        }
    }

    /// Takes back all but the first so many events.
    pub fn undo_to(&mut self, events: usize) {
        self.pending.clear();
        self.stale.drain(..).for_each(|constraint| self.is_stale[constraint] = false);
        if events == 0 {
            self.events.clear();
            self.candidates.copy_from_slice(self.board.candidate_table());
            self.places.copy_from_slice(self.board.place_table());
            self.chosen_at.fill(None);
        }
        for event in self.events.drain(events..) {
            let Candidate { cell, digit } = event.candidate;
            if event.is_choice() {
                self.chosen_at[cell] = None;
            } else {
                self.candidates[cell] |= DigitSet::of(digit);
                self.board
                    .positions(cell)
                    .iter()
                    .for_each(|position| self.places[self.board.slot(position.house, digit)] |= position.place);
            }
        }
    }

    fn choose(&mut self, candidate: Candidate, cause: Cause) {
        if self.chosen_at[candidate.cell].is_none() {
            self.chosen_at[candidate.cell] = Some(self.events.len() as u32);
            self.pending.push_back(self.events.len());
            self.events.push(Event { candidate, cause, is_needed: false });
        }
    }

    fn eliminate_peers(&mut self, choice: EventIndex) -> Result<(), Conflict> {
        let (board, cause) = (self.board, Cause::Choice(choice));
        let Candidate { cell, digit } = self.events[choice].candidate;
        if self.scope != Scope::OneDigit {
            for digit in (self.candidates[cell] - DigitSet::of(digit)).iter() {
                self.eliminate(Candidate { cell, digit }, cause)?;
            }
        }
        for position in board.positions(cell) {
            for cell in board.cells_at(position.house, self.places[board.slot(position.house, digit)] & !position.place)
            {
                self.eliminate(Candidate { cell, digit }, cause)?;
            }
        }
        for &other in board.far_peers(cell) {
            if self.candidates[other].contains(digit) {
                self.eliminate(Candidate { cell: other, digit }, cause)?;
            }
        }
        Ok(())
    }

    fn propagate_constraint(&mut self, number: usize) -> Result<(), Conflict> {
        let constraint = self.constraints[number];
        let usable = constraint
            .usable(self.board, constraint.options(self.board, &self.candidates))
            .ok_or(Conflict::Constraint(number))?;
        for (&cell, usable) in constraint.cells().iter().zip(usable) {
            for digit in (self.candidates[cell] - usable).iter() {
                self.eliminate(Candidate { cell, digit }, Cause::Constraint(number))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn eliminate(&mut self, candidate: Candidate, cause: Cause) -> Result<(), Conflict> {
        let (board, Candidate { cell, digit }) = (self.board, candidate);
        self.eliminated_at[cell * board.size + usize::from(digit - 1)] = self.events.len() as u32;
        self.events.push(Event { candidate, cause, is_needed: false });
        self.candidates[cell] -= DigitSet::of(digit);
        for &constraint in self.constraints_of.get(cell).into_iter().flatten() {
            if !std::mem::replace(&mut self.is_stale[constraint], true) {
                self.stale.push_back(constraint);
            }
        }
        let left = self.candidates[cell];
        if self.scope != Scope::OneDigit && self.is_decisive(left.0, || board.candidates(cell).0) {
            let digit = left.single().ok_or(Conflict::Cell(cell))?;
            self.choose(Candidate { cell, digit }, Cause::LastCandidate);
        }
        for position in board.positions(cell) {
            let slot = board.slot(position.house, digit);
            self.places[slot] &= !position.place;
            if self.is_decisive(self.places[slot], || board.place_table()[slot]) {
                let last = board.cells_at(position.house, self.places[slot]).next();
                let cell = last.ok_or(Conflict::House(position.house, digit))?;
                self.choose(Candidate { cell, digit }, Cause::LastPlace(position.house));
            }
        }
        Ok(())
    }

    /// Whether a cell or a house with these options `left`, out of those `at_first`, gives a choice or a conflict.
    #[inline]
    fn is_decisive(&self, left: u32, at_first: impl Fn() -> u32) -> bool {
        left & left.wrapping_sub(1) == 0
            && match self.scope {
                Scope::Alternating => is_pair(at_first()),
                Scope::Forcing => left == 0 || is_pair(at_first()),
                Scope::OneDigit | Scope::Everything => true,
            }
    }
}
