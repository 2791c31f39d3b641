//! The inequalities of Futoshiki.

use super::common::{broken_if_full, name_between, sign_between};
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Grid, Lowering, Rule, Sign, Signature,
};

impl Rule {
    /// The first of two cells is greater than the second.
    pub const GREATER: Self = Self(&Greater);
}

struct Greater;

impl Definition for Greater {
    fn signature(&self) -> Signature {
        Signature::new("greater", 2..=2, CellOrder::Fixed)
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|digits| digits[0] > digits[1])
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        out.greater([constraint.cells[0], constraint.cells[1]]);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        Description {
            name: name_between("sign", constraint),
            demand: format!("makes {} the greater", constraint.cells[0]),
            legend: "A < or > opens towards the greater digit.".into(),
            marks: sign_between(constraint, Sign::Greater),
        }
    }

    fn reversed(&self, constraint: &Constraint, _: usize) -> Option<Constraint> {
        Some(Constraint::new(constraint.rule, [constraint.cells[1], constraint.cells[0]]))
    }
}
