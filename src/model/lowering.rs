//! What a rule writes its primitives to. It puts each in its plainest form, so that no rule need mind the odd cases.
//!
//! Lowering cannot be interrupted, so its size is bounded: by the limits on constraints, and by a budget for tables.

use std::ops::Range;
use std::sync::Arc;

use arrayvec::ArrayVec;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::automaton::{Automaton, State};
use super::diagram::{Diagram, NoDiagram};
use super::digits::{Digit, DigitSet};
use super::geometry::{Cell, CellIndex, Geometry, MAX_SIZE};
use super::grid::Grid;
use super::layout::Layout;
use super::lowered::{Combinations, Condition, Lowered, Primitive, Restriction, Source};
use super::sum_table::sum_range;

/// No linear sum comes near this, so a larger total is as impossible as this one, which cannot overflow.
const HUGE_TOTAL: u32 = 1 << 24;

/// The tables of one puzzle share this many states, which bounds the time and the memory that lowering takes.
const STATE_BUDGET: usize = 1 << 18;

/// One table may take this many of them. Filtering it then takes about a millisecond.
const MOST_STATES: usize = 1 << 15;

pub(crate) struct Lowering<'a> {
    lowered: Lowered<'a>,
    geometry: Geometry,
    /// The clue that is being lowered.
    pub(super) source: Source,
    is_implied: bool,
    states_left: usize,
    latest_partners: Arc<[DigitSet]>,
    /// By the name of their rule, and their value.
    originals: FxHashMap<(&'static str, u32), Original>,
}

/// A clue that later ones can be copied from: its cells, and the places of what it was lowered to.
#[derive(Clone)]
struct Original {
    cells: Vec<CellIndex>,
    restrictions: Range<usize>,
    primitives: Range<usize>,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(geometry: Geometry, layout: &'a Layout, givens: &Grid, clues: usize) -> Self {
        let start = |&given| if given == 0 { geometry.digits() } else { DigitSet::of(given) };
        let candidates = givens.digits().iter().map(start).collect();
        let (restrictions, primitives) = (Vec::new(), Vec::with_capacity(clues));
        let lowered = Lowered { size: geometry.size(), candidates, layout, restrictions, primitives };
        Self {
            lowered,
            geometry,
            source: Source::Cage(0),
            is_implied: false,
            states_left: STATE_BUDGET,
            latest_partners: Arc::default(),
            originals: FxHashMap::default(),
        }
    }

    /// Adds primitives that the others imply, but that help propagation.
    pub(crate) fn implied(&mut self, add: impl FnOnce(&mut Self)) {
        self.is_implied = true;
        add(self);
        self.is_implied = false;
    }

    /// Lowers a clue, or else copies the first that had the same `key`, which must then have as many cells. What `lower`
    /// adds must be on those cells, and the same wherever they lie.
    pub(crate) fn once_for(&mut self, key: (&'static str, u32), cells: &[Cell], lower: impl FnOnce(&mut Self)) {
        let cells: Vec<CellIndex> = cells.iter().map(|&cell| self.geometry.index(cell)).collect();
        if let Some(original) = self.originals.get(&key).cloned() {
            return self.copy(original, &cells);
        }
        let (restrictions, primitives) = (self.lowered.restrictions.len(), self.lowered.primitives.len());
        lower(self);
        let restrictions = restrictions..self.lowered.restrictions.len();
        let primitives = primitives..self.lowered.primitives.len();
        self.originals.insert(key, Original { cells, restrictions, primitives });
    }

    fn copy(&mut self, original: Original, cells: &[CellIndex]) {
        let place = |cell| original.cells.iter().position(|&own| own == cell).expect("a clue is lowered on its cells");
        let (lowered, source) = (&mut self.lowered, self.source);
        for restriction in original.restrictions {
            let Restriction { cell, digits, .. } = lowered.restrictions[restriction];
            let cell = cells[place(cell)];
            lowered.candidates[cell] &= digits;
            lowered.restrictions.push(Restriction { cell, digits, source });
        }
        for primitive in original.primitives {
            let mut copy = Primitive { source, ..lowered.primitives[primitive].clone() };
            copy.cells.iter_mut().for_each(|cell| *cell = cells[place(*cell)]);
            lowered.primitives.push(copy);
        }
    }

    /// The cell holds a digit that is allowed.
    pub(crate) fn restrict(&mut self, cell: Cell, allows: &dyn Fn(u32) -> bool) {
        let (cell, digits) = (self.geometry.index(cell), self.digits_where(allows));
        if digits != self.geometry.digits() {
            self.lowered.candidates[cell] &= digits;
            self.lowered.restrictions.push(Restriction { cell, digits, source: self.source });
        }
    }

    /// The digits differ. It adds nothing where the houses see to that.
    pub(crate) fn distinct(&mut self, cells: &[Cell]) {
        let are_peers = |(&a, &b)| self.lowered.layout.are_peers(self.geometry.index(a), self.geometry.index(b));
        if cells.len() > self.lowered.size {
            self.refute(cells);
        } else if !cells.iter().tuple_combinations().all(are_peers) {
            self.push(cells, Condition::Distinct);
        }
    }

    /// The digits differ and form one of the sets.
    pub(crate) fn combination(&mut self, cells: &[Cell], sets: Combinations) {
        let size = self.lowered.size;
        let is_possible = match &sets {
            Combinations::WithSum(sum) => cells.len() <= size && sum_range(size, cells.len()).contains(sum),
            Combinations::Listed(sets) => !sets.is_empty(),
        };
        match *cells {
            _ if !is_possible => self.refute(cells),
            [cell] => {
                let digits = DigitSet::union(&sets.list(size, 1));
                self.restrict(cell, &|digit| digits.contains(digit as Digit));
            }
            _ => self.push(cells, Condition::Combination(sets)),
        }
    }

    /// The digits, each times its coefficient, add up to the total. A cell may be in several terms.
    pub(crate) fn linear(&mut self, terms: &[(Cell, i32)], total: u32) {
        let total = total.min(HUGE_TOTAL) as i32;
        let mut merged: Vec<(Cell, i32)> = Vec::new();
        for &(cell, coefficient) in terms {
            match merged.iter_mut().find(|term| term.0 == cell) {
                Some(term) => term.1 += coefficient,
                None => merged.push((cell, coefficient)),
            }
        }
        let (cells, coefficients): (Vec<Cell>, Vec<i32>) = merged.into_iter().filter(|term| term.1 != 0).unzip();
        match *cells {
            [] => self.restrict(terms[0].0, &|_| total == 0),
            [cell] => self.restrict(cell, &|digit| coefficients[0] * digit as i32 == total),
            _ => self.push(&cells, Condition::Linear { coefficients, total }),
        }
    }

    /// The two cells hold digits that are allowed together.
    pub(crate) fn pair(&mut self, cells: [Cell; 2], allows: &(impl Fn(u32, u32) -> bool + ?Sized)) {
        self.pairs(&[cells], allows);
    }

    /// The same for each of several pairs.
    pub(crate) fn pairs(&mut self, pairs: &[[Cell; 2]], allows: &(impl Fn(u32, u32) -> bool + ?Sized)) {
        let partners = (1..=self.lowered.size as u32).map(|first| self.digits_where(|second| allows(first, second)));
        self.relate(pairs, &partners.collect::<ArrayVec<DigitSet, MAX_SIZE>>());
    }

    /// The first cell holds a greater digit than the second.
    pub(crate) fn greater(&mut self, cells: [Cell; 2]) {
        let partners: [DigitSet; MAX_SIZE] = std::array::from_fn(DigitSet::all);
        self.relate(&[cells], &partners[..self.lowered.size]);
    }

    fn relate(&mut self, pairs: &[[Cell; 2]], partners: &[DigitSet]) {
        // Many clues in a row have the same relation.
        if *self.latest_partners != *partners {
            self.latest_partners = partners.into();
        }
        for cells in pairs {
            if cells[0] == cells[1] {
                self.restrict(cells[0], &|digit| partners[digit as usize - 1].contains(digit as Digit));
            } else {
                self.push(cells, Condition::Pair(Arc::clone(&self.latest_partners)));
            }
        }
    }

    /// One of the cases holds. Each gives a set for each cell, which holds its digit. A cell may be listed twice.
    pub(crate) fn cases(
        &mut self,
        cells: &[Cell],
        cases: impl IntoIterator<Item = impl IntoIterator<Item = DigitSet>>,
    ) {
        let (cells, reads) = without_repeats(cells);
        let mut sets: Vec<DigitSet> = Vec::new();
        for case in cases {
            let first = sets.len();
            sets.resize(first + cells.len(), self.geometry.digits());
            reads.iter().zip(case).for_each(|(&cell, digits)| sets[first + cell] &= digits);
            if sets[first..].contains(&DigitSet::EMPTY) {
                sets.truncate(first);
            }
        }
        match *cells {
            _ if sets.is_empty() => self.refute(&cells),
            [cell] => self.restrict(cell, &|digit| DigitSet::union(&sets).contains(digit as Digit)),
            _ => self.push(&cells, Condition::Cases(sets.into())),
        }
    }

    /// Read in order, the digits lead from `start` to a state that is accepted. `read` is also told the place along the
    /// line, and rules a digit out by `None`. A cell may be listed twice.
    pub(crate) fn table(
        &mut self,
        cells: &[Cell],
        start: State,
        read: impl Fn(State, usize, Digit) -> Option<State> + Send + Sync + 'static,
        accepts: impl Fn(State) -> bool + Send + Sync + 'static,
    ) {
        let read_on = |state: Option<State>, place, digit: u32| read(state?, place, digit as Digit);
        match *cells {
            [cell] => self.restrict(cell, &|digit| read_on(Some(start), 0, digit).is_some_and(&accepts)),
            [a, b] => {
                self.pair([a, b], &|a: u32, b: u32| read_on(read_on(Some(start), 0, a), 1, b).is_some_and(&accepts))
            }
            _ => {
                let digits = self.geometry.digits();
                let moves = move |state, place, add: &mut dyn FnMut(DigitSet, State)| {
                    // Digits in a row often lead to the same state, and then make one move.
                    let moves =
                        digits.iter().filter_map(|digit| Some((DigitSet::of(digit), read(state, place, digit)?)));
                    let moves = moves.coalesce(|a, b| if a.1 == b.1 { Ok((a.0 | b.0, a.1)) } else { Err((a, b)) });
                    moves.for_each(|(digits, next)| add(digits, next));
                };
                self.automaton(cells, vec![start], moves, accepts);
            }
        }
    }

    /// The same from a state of zeros, where `read` need only be told whether a cell holds one digit.
    pub(crate) fn table_of_digit(
        &mut self,
        cells: &[Cell],
        digit: Digit,
        read: impl Fn(State, usize, bool) -> Option<State> + Send + Sync + 'static,
        accepts: impl Fn(State) -> bool + Send + Sync + 'static,
    ) {
        let classes = [(DigitSet::of(digit), true), (self.geometry.digits() - DigitSet::of(digit), false)];
        let moves = move |state, place, add: &mut dyn FnMut(DigitSet, State)| {
            for (digits, is_found) in classes {
                if let Some(next) = read(state, place, is_found) {
                    add(digits, next);
                }
            }
        };
        self.automaton(cells, vec![[0; 4]], moves, accepts);
    }

    /// The same, where there is a choice of starts and of [`Moves`](super::automaton::Moves).
    pub(crate) fn automaton(
        &mut self,
        cells: &[Cell],
        starts: Vec<State>,
        moves: impl Fn(State, usize, &mut dyn FnMut(DigitSet, State)) + Send + Sync + 'static,
        accepts: impl Fn(State) -> bool + Send + Sync + 'static,
    ) {
        let (cells, reads) = without_repeats(cells);
        self.unroll(&cells, Automaton { reads, starts, moves: Arc::new(moves), accepts: Arc::new(accepts) });
    }

    fn unroll(&mut self, cells: &[Cell], automaton: Automaton) {
        if let [cell] = *cells {
            return self
                .restrict(cell, &|digit| Diagram::within(&automaton, &[DigitSet::of(digit as Digit)]).is_some());
        }
        let allowance = self.states_left.min(MOST_STATES);
        let mut budget = allowance;
        match Diagram::new(&automaton, &vec![self.geometry.digits(); cells.len()], &mut budget) {
            Ok(diagram) => self.push(cells, Condition::Table(Arc::new(diagram))),
            Err(NoDiagram::TooLarge) => self.push(cells, Condition::Automaton(automaton)),
            Err(NoDiagram::Unsatisfiable) => self.refute(cells),
        }
        self.states_left -= allowance - budget;
    }

    /// A plain sum of cells that all see each other is a cage, which has the stronger filter.
    pub(super) fn finish(self) -> Lowered<'a> {
        let mut lowered = self.lowered;
        if !lowered.primitives.iter().any(|primitive| matches!(primitive.condition, Condition::Linear { .. })) {
            return lowered;
        }
        let peers = lowered.peers();
        for Primitive { cells, condition, .. } in &mut lowered.primitives {
            if let Condition::Linear { coefficients, total } = condition
                && coefficients.iter().all(|&coefficient| coefficient == 1)
                && cells.len() <= lowered.size
                && sum_range(lowered.size, cells.len()).contains(&(*total as u32))
                && cells.iter().tuple_combinations().all(|(&a, b)| peers[a].contains(b))
            {
                *condition = Condition::Combination(Combinations::WithSum(*total as u32));
            }
        }
        lowered
    }

    fn digits_where(&self, allows: impl Fn(u32) -> bool) -> DigitSet {
        DigitSet((0..self.lowered.size as u32).fold(0, |digits, bit| digits | u32::from(allows(bit + 1)) << bit))
    }

    /// No digits satisfy the clue on these cells.
    pub(crate) fn refute(&mut self, cells: &[Cell]) {
        self.restrict(cells[0], &|_| false);
    }

    fn push(&mut self, cells: &[Cell], condition: Condition) {
        let cells = match *cells {
            [first, second] => [self.geometry.index(first), self.geometry.index(second)].into(),
            _ => cells.iter().map(|&cell| self.geometry.index(cell)).collect(),
        };
        self.lowered.primitives.push(Primitive { cells, condition, source: self.source, is_implied: self.is_implied });
    }
}

/// Each of the cells once, and where each listed cell is among those.
fn without_repeats(listed: &[Cell]) -> (Vec<Cell>, Vec<usize>) {
    let mut cells: Vec<Cell> = Vec::with_capacity(listed.len());
    let place_of = |&cell: &Cell| {
        cells.iter().position(|&earlier| earlier == cell).unwrap_or_else(|| {
            cells.push(cell);
            cells.len() - 1
        })
    };
    let places = listed.iter().map(place_of).collect();
    (cells, places)
}
