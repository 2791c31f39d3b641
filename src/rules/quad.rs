//! Quadruples: digits around a corner.

use itertools::Itertools;

use super::common::broken_if_full;
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Digit, Flaw, Grid, Lowering, Mark, Need, Rule,
    Signature, State, Survives,
};

impl Rule {
    /// The digits, at most four, appear among the cells of a 2x2 square. One that is listed twice appears twice.
    pub const QUAD: Self = Self(&Quad);
}

struct Quad;

impl Definition for Quad {
    fn signature(&self) -> Signature {
        Signature {
            digits: Need::Required,
            survives: Survives::Relabelling,
            ..Signature::new("quad", 4..=4, CellOrder::Any)
        }
    }

    fn validate(&self, constraint: &Constraint, _: &Context) -> Result<(), Flaw> {
        if constraint.digits.len() > 4 {
            return Flaw::in_field("digits", format!("`quad` takes at most 4 digits, not {}", constraint.digits.len()));
        }
        let is_near = |a: Cell, b: Cell| a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1;
        let cells = &constraint.cells;
        match (1..4).find(|&place| !cells[..place].iter().all(|&earlier| is_near(earlier, cells[place]))) {
            Some(place) => Flaw::at_cell(place, "the cells of a `quad` must form a 2x2 square"),
            None => Ok(()),
        }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|found| {
            let wanted = |digit| constraint.digits.iter().filter(|&&other| other == digit).count();
            let found = |digit: Digit| found.iter().filter(|&&other| other == u32::from(digit)).count();
            constraint.digits.iter().all(|&digit| found(digit) >= wanted(digit))
        })
    }

    /// The state is the list of digits, with 0 for those that have been read.
    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        let listed = std::array::from_fn(|place| constraint.digits.get(place).map_or(0, |&digit| digit.into()));
        let read = move |mut missing: State, _, digit: Digit| {
            missing.iter_mut().filter(|missing| **missing == u32::from(digit)).take(1).for_each(|missing| *missing = 0);
            Some(missing)
        };
        out.table(&constraint.cells, listed, read, |missing| missing == [0; 4]);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let cell = constraint.cells.iter().fold(constraint.cells[0], |first, &cell| first.min(cell));
        Description {
            name: format!("the quadruple at {cell}"),
            demand: format!("needs {} around it", constraint.digits.iter().join(", ")),
            legend: "The digits in a circle on a corner appear in the four cells around it.".into(),
            marks: vec![Mark::Corner { cell, digits: constraint.digits.clone() }],
        }
    }
}
