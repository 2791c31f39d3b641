//! The bitmask board that the three backtrackers share.
//!
//! A cell's candidates are a few mask operations: the digits that its houses have not used, among those that the
//! [sum table](usable_digits) allows for what is left of its cage. Any further rules are checked after that.

use std::ops::ControlFlow;

use crate::model::{CellIndex, Digit, DigitSet, Puzzle, usable_digits};
use crate::solver::forward_check::ForwardCheck;
use crate::solver::limits::Watch;
use crate::solver::outcome::End;

/// A row, a column, a block or region, and two diagonals. An extra house is a further rule.
const MOST_HOUSES: usize = 5;

/// Where a cell's constraints are kept.
#[derive(Clone, Copy)]
struct Membership {
    /// A cell with fewer houses repeats its first, which spares a loop bound.
    houses: [u8; MOST_HOUSES],
    /// Uncaged cells share one last cage, which rules out nothing.
    cage: u16,
}

/// What is left of a cage.
#[derive(Clone, Copy)]
struct OpenCage {
    cells: usize,
    sum: Option<u32>,
    unused: DigitSet,
    /// The unused digits that the sum table allows.
    allowed: DigitSet,
}

/// What [`Board::place`] changed, for taking it back.
pub(super) struct Placement {
    cell: CellIndex,
    digit: Digit,
    cage: OpenCage,
}

/// The digits used in each house, and what each cage still needs.
#[derive(Default)]
pub(super) struct Board {
    size: usize,
    memberships: Vec<Membership>,
    used: Vec<DigitSet>,
    cages: Vec<OpenCage>,
    /// `None` for a puzzle without constraints.
    further: Option<ForwardCheck>,
}

impl Board {
    /// Sets up a puzzle with its givens. The search ends if they clash, or if a cage cannot be filled.
    pub(super) fn reset(&mut self, puzzle: &Puzzle, watch: &Watch) -> ControlFlow<End> {
        let geometry = puzzle.geometry();
        let layout = puzzle.layout();
        self.size = geometry.size();
        self.used.clear();
        self.used.resize(layout.houses.len(), DigitSet::EMPTY);

        self.memberships.clear();
        self.memberships.extend(geometry.cells().zip(layout.houses_of()).map(|(cell, houses)| Membership {
            houses: std::array::from_fn(|slot| *houses.get(slot).unwrap_or(&houses[0]) as u8),
            cage: puzzle.cage_of(cell).unwrap_or(puzzle.cages().len()) as u16,
        }));

        self.cages.clear();
        let cages = puzzle.cages().iter().map(|cage| (cage.cells().len(), cage.sum())).chain([(0, None)]);
        self.cages.extend(cages.map(|(cells, sum)| OpenCage::new(self.size, cells, sum, geometry.digits())));

        self.further = (!puzzle.constraints().is_empty()).then(|| ForwardCheck::of_constraints(puzzle));
        for (cell, given) in puzzle.givens().filled() {
            self.check_time(watch)?;
            if !self.candidates(geometry.index(cell)).contains(given) {
                return ControlFlow::Break(End::Exhausted);
            }
            self.place(geometry.index(cell), given);
        }
        if puzzle.has_impossible_cage() { ControlFlow::Break(End::Exhausted) } else { ControlFlow::Continue(()) }
    }

    /// Further rules can make one cell's candidates take milliseconds, so with those each cell needs a look at the clock.
    #[inline(always)]
    pub(super) fn check_time(&self, watch: &Watch) -> ControlFlow<End> {
        let is_over = self.further.is_some() && watch.is_over();
        if is_over { ControlFlow::Break(End::Interrupted) } else { ControlFlow::Continue(()) }
    }

    /// The digits that are free in a cell's houses and that its cage can still use.
    #[inline(always)]
    pub(super) fn candidates(&self, cell: CellIndex) -> DigitSet {
        let Membership { houses, cage } = self.memberships[cell];
        let allowed = self.cages[usize::from(cage)].allowed;
        let free = houses.iter().fold(allowed, |free, &house| free - self.used[usize::from(house)]);
        self.further.as_ref().map_or(free, |further| further.allowed(cell, free))
    }

    /// Writes one of a cell's candidates into it.
    #[inline]
    pub(super) fn place(&mut self, cell: CellIndex, digit: Digit) -> Placement {
        let Membership { houses, cage } = self.memberships[cell];
        for house in houses {
            self.used[usize::from(house)] |= DigitSet::of(digit);
        }
        let cage = &mut self.cages[usize::from(cage)];
        let before = *cage;
        if before.cells > 0 {
            let sum = before.sum.map(|sum| sum - u32::from(digit));
            *cage = OpenCage::new(self.size, before.cells - 1, sum, before.unused - DigitSet::of(digit));
        }
        if let Some(further) = &mut self.further {
            further.place(cell, digit);
        }
        Placement { cell, digit, cage: before }
    }

    /// Takes back the latest placement.
    #[inline(always)]
    pub(super) fn undo(&mut self, placement: Placement) {
        let Membership { houses, cage } = self.memberships[placement.cell];
        for house in houses {
            self.used[usize::from(house)] -= DigitSet::of(placement.digit);
        }
        self.cages[usize::from(cage)] = placement.cage;
        if let Some(further) = &mut self.further {
            further.undo(placement.cell);
        }
    }
}

impl OpenCage {
    #[inline]
    fn new(size: usize, cells: usize, sum: Option<u32>, unused: DigitSet) -> Self {
        let allowed = sum.map_or(unused, |sum| unused & usable_digits(size, cells, sum));
        Self { cells, sum, unused, allowed }
    }
}
