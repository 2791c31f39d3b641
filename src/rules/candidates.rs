//! Pencil marks that are part of the puzzle.

use itertools::Itertools;

use super::common::broken_cells;
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Digit, DigitSet, Grid, Lowering, MANY, Mark,
    Parameter, Role, Rule, Signature, Survives,
};

impl Rule {
    /// Each cell holds one of the digits.
    pub const CANDIDATES: Self = Self(&Candidates);
}

impl Constraint {
    /// Holds one cell to some digits.
    pub(crate) fn pencil_marks(cell: Cell, digits: DigitSet) -> Self {
        Self::new(Rule::CANDIDATES, [cell]).with_digits(digits.iter())
    }
}

struct Candidates;

impl Definition for Candidates {
    fn signature(&self) -> Signature {
        let signature = Signature::new("candidates", 1..=MANY, CellOrder::Any);
        Signature {
            required: &[Parameter::Digits],
            survives: Survives::Relabelling,
            role: Role::PencilMarks,
            ..signature
        }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_cells(constraint, grid, &|digit| constraint.digits().contains(&digit))
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        let digits: DigitSet = constraint.digits().iter().copied().collect();
        constraint.cells.iter().for_each(|&cell| out.restrict(cell, &|digit| digits.contains(digit as Digit)));
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let digits: DigitSet = constraint.digits().iter().copied().collect();
        Description {
            name: format!("the list of candidates at {}", constraint.cells[0]),
            demand: format!("allows only {}", digits.iter().join(", ")),
            legend: "A cell with small digits holds one of them.".into(),
            marks: constraint.cells.iter().map(|&cell| Mark::Candidates { cell, digits }).collect(),
        }
    }
}
