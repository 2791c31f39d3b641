//! Measures the proof that a [`Trial`](super::Trial) would find, several times faster, where only houses are in play.
//!
//! It draws the same consequences in the same order, but keeps no events and hardly branches. The candidates are
//! numbered in reading order. A **unit** is a cell, or a digit in a house: its members are candidates of which exactly
//! one is true. Each unit has a tally, from which a member that is struck out is subtracted:
//!
//! ```text
//! 15            8   7    6           0
//! [ sum of members ][ MUTE ][ their count ]
//! ```
//!
//! Once the count is one, the sum is the member that is forced.

use super::propagate::Scope;
use crate::bits::small_count;
use crate::logic::board::PencilGrid;
use crate::logic::effect::Candidate;
use crate::logic::state::State;
use crate::model::DigitSet;

type Number = u8;
type Unit = u8;
type Tally = u16;

/// A value for each candidate, or for each unit. A byte indexes it without a check.
type Table<T> = [T; 256];

/// Set in the tally of a unit that forces nothing.
const MUTE: Tally = 0x80;

const MOST_MEMBERS: usize = 16;

/// A candidate's cell, and its digit in its three houses.
const UNITS_EACH: usize = 4;

/// Rivals are looked through so many at a time.
const STRIDE: usize = 8;

pub struct QuickTrial<'a> {
    board: &'a PencilGrid<'a>,
    scope: Scope,
    candidates: Vec<Candidate>,
    /// For each cell, the number of its lowest candidate.
    first_in: Vec<Number>,
    units_of: Table<[Unit; UNITS_EACH]>,
    members: Table<[Number; MOST_MEMBERS]>,
    tallies: Table<Tally>,
    /// For each candidate that has been chosen yet, how many strides of rivals it has, and those.
    rivals: Table<(u8, [Number; UNITS_EACH * MOST_MEMBERS])>,
    /// The choices of the latest trial, the assumption first.
    choices: Vec<Number>,
    /// For each of those but the first, the unit that forced it.
    forced_by: Table<Unit>,
    /// For each candidate that it struck out, the choice that did.
    struck_by: Table<Number>,
}

/// What a candidate adds to the tallies of its units.
#[inline]
fn weight(number: Number) -> Tally {
    Tally::from(number) << 8 | 1
}

impl<'a> QuickTrial<'a> {
    /// `None` if there are cages, clues or unusual houses, or too many candidates.
    pub fn new(state: &'a State, scope: Scope) -> Option<Box<Self>> {
        let board = &state.board;
        let is_plain = |cell| board.positions(cell).len() == UNITS_EACH - 1 && board.far_peers(cell).is_empty();
        let count: usize = board.candidate_table().iter().map(|digits| small_count(digits.0)).sum();
        let is_small = board.size <= MOST_MEMBERS && count.max(UNITS_EACH * board.blanks()) <= size_of::<Table<u8>>();
        if scope == Scope::OneDigit || state.has_clues() || !is_small || !board.cells().all(is_plain) {
            return None;
        }
        let mut trial = Box::new(Self {
            board,
            scope,
            candidates: Vec::with_capacity(count),
            first_in: Vec::with_capacity(board.cells().len()),
            units_of: [[0; _]; _],
            members: [[0; _]; _],
            tallies: [0; _],
            rivals: [(0, [0; _]); _],
            choices: Vec::new(),
            forced_by: [0; _],
            struck_by: [0; _],
        });
        trial.number_candidates();
        Some(trial)
    }

    fn number_candidates(&mut self) {
        let (board, mut units) = (self.board, 0 as Unit);
        let mut unit_for = |options: u32| {
            let unit = units;
            units = units.wrapping_add(Unit::from(options != 0));
            unit
        };
        let in_house: Vec<Unit> = board.place_table().iter().map(|&places| unit_for(places)).collect();
        for cell in board.cells() {
            let (own, positions) = (unit_for(board.candidates(cell).0), board.positions(cell));
            self.first_in.push(self.candidates.len() as Number);
            for digit in board.candidates(cell).iter() {
                let number = self.candidates.len() as Number;
                let [row, column, block] = [0, 1, 2].map(|kind| in_house[board.slot(positions[kind].house, digit)]);
                self.candidates.push(Candidate { cell, digit });
                self.units_of[usize::from(number)] = [own, row, column, block];
                for unit in [own, row, column, block].map(usize::from) {
                    self.members[unit][usize::from(self.tallies[unit]) % MOST_MEMBERS] = number;
                    self.tallies[unit] = self.tallies[unit].wrapping_add(weight(number));
                }
            }
        }
        if self.scope != Scope::Everything {
            self.tallies.iter_mut().for_each(|tally| *tally |= if *tally as u8 == 2 { 0 } else { MUTE });
        }
    }

    /// The number of statements that refute a candidate, or any number above `most` if it is more. If it meets no
    /// conflict, what follows from it is added to the `consistent` digits of each cell.
    pub fn refute(&mut self, assumed: Candidate, most: usize, consistent: &mut [DigitSet]) -> Option<usize> {
        let lower = self.board.candidates(assumed.cell) & DigitSet::all(usize::from(assumed.digit - 1));
        let Err(conflict) = self.assume(self.first_in[assumed.cell] + small_count(lower.0) as Number) else {
            for Candidate { cell, digit } in self.choices.iter().map(|&choice| self.candidates[usize::from(choice)]) {
                consistent[cell] |= DigitSet::of(digit);
            }
            return None;
        };
        Some(match self.scope {
            Scope::Everything => self.proof_length(conflict, most),
            _ => self.members_of(conflict).iter().map(|&option| self.chain_length(option)).sum(),
        })
    }

    /// Gives the first unit that is left with no member.
    fn assume(&mut self, mut choice: Number) -> Result<(), Unit> {
        // In an alternating chain, a mute unit is no conflict either.
        let watched = if self.scope == Scope::Alternating { MUTE | (MUTE - 1) } else { MUTE - 1 };
        let (mut tallies, mut is_open) = (self.tallies, [true; 256]);
        let (mut queue, mut head, mut tail): (Table<Unit>, u8, u8) = ([0; _], 0, 0);
        let mut struck = [0; UNITS_EACH * MOST_MEMBERS];
        self.choices.clear();
        loop {
            self.choices.push(choice);
            is_open[usize::from(choice)] = false;
            self.units_of[usize::from(choice)].iter().for_each(|&unit| tallies[usize::from(unit)] |= MUTE);
            let mut count = 0;
            for stride in self.rivals_of(choice).chunks_exact(STRIDE) {
                for &rival in stride {
                    struck[count % struck.len()] = rival;
                    count += usize::from(std::mem::take(&mut is_open[usize::from(rival)]));
                }
            }
            for &rival in &struck[..count] {
                self.struck_by[usize::from(rival)] = choice;
                for unit in self.units_of[usize::from(rival)] {
                    let tally = tallies[usize::from(unit)].wrapping_sub(weight(rival));
                    if tally & watched == 0 {
                        return Err(unit);
                    }
                    tallies[usize::from(unit)] = tally;
                    queue[usize::from(tail)] = unit;
                    tail += u8::from(tally as u8 == 1);
                }
            }
            // A unit whose member has been chosen meanwhile is mute.
            let mut pending = queue[usize::from(head)..usize::from(tail)].iter();
            let Some(&unit) = pending.find(|&&unit| tallies[usize::from(unit)] & MUTE == 0) else { return Ok(()) };
            head = tail - pending.len() as u8;
            choice = (tallies[usize::from(unit)] >> 8) as Number;
            self.forced_by[usize::from(choice)] = unit;
        }
    }

    /// The members of a candidate's units, made up to whole strides with the candidate itself.
    #[inline]
    fn rivals_of(&mut self, number: Number) -> &[Number] {
        if self.rivals[usize::from(number)].0 == 0 {
            let (mut rivals, mut count) = ([number; _], 0);
            for unit in self.units_of[usize::from(number)] {
                for &member in self.members_of(unit) {
                    rivals[count] = member;
                    count += usize::from(member != number);
                }
            }
            self.rivals[usize::from(number)] = (count.div_ceil(STRIDE) as u8, rivals);
        }
        let (strides, rivals) = &self.rivals[usize::from(number)];
        &rivals[..usize::from(*strides) * STRIDE]
    }

    #[inline]
    fn members_of(&self, unit: Unit) -> &[Number] {
        &self.members[usize::from(unit)][..usize::from(self.tallies[usize::from(unit)] % MUTE)]
    }

    /// The statements from a candidate that is struck out back to the assumption.
    fn chain_length(&self, struck: Number) -> usize {
        let earlier = |&choice: &Number| {
            let both = (self.tallies[usize::from(self.forced_by[usize::from(choice)])] >> 8) as Number;
            (choice != self.choices[0]).then(|| self.struck_by[usize::from(both.wrapping_sub(choice))])
        };
        2 * std::iter::successors(Some(self.struck_by[usize::from(struck)]), earlier).count()
    }

    /// Counts the candidates that the conflict rests on, chosen or struck out, until they are more than `most`.
    fn proof_length(&self, conflict: Unit, most: usize) -> usize {
        let mut is_counted = [false; 256];
        is_counted[usize::from(self.choices[0])] = true;
        let (mut units, mut pending): (Table<Unit>, u8) = ([conflict; _], 1);
        let mut length = 1;
        while pending > 0 && length <= most {
            pending -= 1;
            for &member in self.members_of(units[usize::from(pending)]) {
                let is_new = !std::mem::replace(&mut is_counted[usize::from(member)], true);
                let choice = usize::from(self.struck_by[usize::from(member)]);
                let is_new_choice = is_new & !is_counted[choice];
                is_counted[choice] |= is_new;
                units[usize::from(pending)] = self.forced_by[choice];
                pending += u8::from(is_new_choice);
                length += usize::from(is_new) + usize::from(is_new_choice);
            }
        }
        length
    }
}
