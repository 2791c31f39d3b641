//! Nabner lines.

use super::all_pairs::{MOST_CELLS, relate_all};
use super::common::{all_pairs, broken_pairs, coloured_line};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Grid, Lowering, Rule, Signature, Survives,
};

impl Rule {
    /// Any two of the cells differ by 2 or more.
    pub const NABNER: Self = Self(&Nabner);
}

struct Nabner;

impl Definition for Nabner {
    fn signature(&self) -> Signature {
        Signature { survives: Survives::Reversal, ..Signature::new("nabner", 2..=MOST_CELLS, CellOrder::EitherWay) }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_pairs(&all_pairs(&constraint.cells), grid, &|a, b| a != b && a + 1 != b && b + 1 != a)
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        relate_all(&constraint.cells, context.size(), &|a, b| a.abs_diff(b) >= 2, out);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        Description {
            name: format!("the nabner line from {}", constraint.cells[0]),
            demand: "holds no two digits that are equal or consecutive".into(),
            legend: "No two digits anywhere on a yellow line are equal or consecutive.".into(),
            marks: coloured_line(constraint, Colour::Yellow),
        }
    }
}
