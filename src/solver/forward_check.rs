//! Forward checking, by which the solvers that place one digit at a time keep to a puzzle's further rules.

use smallvec::SmallVec;

use crate::filters::primitive;
use crate::model::{CellIndex, Condition, Digit, DigitSet, House, Lowered, Primitive, Puzzle, Source};

/// The digits placed so far, and what the primitives make of them.
pub(super) struct ForwardCheck {
    size: usize,
    primitives: Vec<Primitive>,
    /// For each cell, the primitives that it is in and its place among their cells.
    memberships: Vec<Vec<(usize, usize)>>,
    initial: Vec<DigitSet>,
    /// A placed digit, or else the initial candidates.
    current: Vec<DigitSet>,
}

impl ForwardCheck {
    pub(super) fn new(Lowered { size, candidates, primitives, .. }: Lowered) -> Self {
        let mut memberships = vec![Vec::new(); candidates.len()];
        for (index, primitive) in primitives.iter().enumerate() {
            primitive.cells.iter().enumerate().for_each(|(place, &cell)| memberships[cell].push((index, place)));
        }
        Self { size, primitives, memberships, current: candidates.clone(), initial: candidates }
    }

    /// For a solver that sees to the cages and the regular houses itself.
    pub(super) fn of_constraints(puzzle: &Puzzle) -> Self {
        let mut lowered = puzzle.lower();
        lowered.primitives.retain(|primitive| matches!(primitive.source, Source::Constraint(_)));
        for (&name, cells) in lowered.layout.names.iter().zip(&lowered.layout.houses) {
            if let House::Extra(constraint) = name {
                let (condition, source) = (Condition::Distinct, Source::Constraint(constraint));
                lowered.primitives.push(Primitive { cells: cells[..].into(), condition, source, is_implied: false });
            }
        }
        Self::new(lowered)
    }

    /// Those of the digits that every primitive of a blank cell allows in it. At a primitive's last blank, that is exact.
    // Out of line, so that it does not weigh on the inner loops of plain puzzles.
    #[inline(never)]
    pub(super) fn allowed(&self, cell: CellIndex, digits: DigitSet) -> DigitSet {
        let narrow = |allowed: DigitSet, &(index, place): &(usize, usize)| {
            let Primitive { cells, condition, .. } = &self.primitives[index];
            let mut candidates: SmallVec<[DigitSet; 16]> = cells.iter().map(|&cell| self.current[cell]).collect();
            candidates[place] = allowed;
            primitive::filter(condition, self.size, &mut candidates).map(|()| candidates[place])
        };
        self.memberships[cell].iter().try_fold(digits & self.initial[cell], narrow).unwrap_or_default()
    }

    pub(super) fn place(&mut self, cell: CellIndex, digit: Digit) {
        self.current[cell] = DigitSet::of(digit);
    }

    pub(super) fn undo(&mut self, cell: CellIndex) {
        self.current[cell] = self.initial[cell];
    }
}
