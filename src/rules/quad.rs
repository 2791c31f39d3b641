//! Quadruples: digits around a corner.

use itertools::Itertools;

use super::contains::Contains;
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Flaw, Grid, Lowering, Mark, Parameter, Rule,
    Signature, Survives,
};

impl Rule {
    /// The digits, at most four, appear among the cells of a 2x2 square. One that is listed twice appears twice.
    pub const QUAD: Self = Self(&Quad);
}

struct Quad;

impl Definition for Quad {
    fn signature(&self) -> Signature {
        Signature {
            required: &[Parameter::Digits],
            survives: Survives::Relabelling,
            ..Signature::new("quad", 4..=4, CellOrder::Any)
        }
    }

    fn validate(&self, constraint: &Constraint, _: &Context) -> Result<(), Flaw> {
        if constraint.digits().len() > 4 {
            return Flaw::in_field(
                "digits",
                format!("`quad` takes at most 4 digits, not {}", constraint.digits().len()),
            );
        }
        let is_near = |a: Cell, b: Cell| a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1;
        let cells = &constraint.cells;
        match (1..4).find(|&place| !cells[..place].iter().all(|&earlier| is_near(earlier, cells[place]))) {
            Some(place) => Flaw::at_cell(place, "the cells of a `quad` must form a 2x2 square"),
            None => Ok(()),
        }
    }

    fn check(&self, constraint: &Constraint, context: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        Contains::AtLeast.check(constraint, context, grid)
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        Contains::AtLeast.lower(constraint, context, out);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let cell = constraint.cells.iter().fold(constraint.cells[0], |first, &cell| first.min(cell));
        Description {
            name: format!("the quadruple at {cell}"),
            demand: format!("needs {} around it", constraint.digits().iter().join(", ")),
            legend: "The digits in a circle on a corner appear in the four cells around it.".into(),
            marks: vec![Mark::Corner { cell, digits: constraint.digits().to_vec() }],
        }
    }
}
