//! Renban lines.

use super::common::{all_pairs, broken_pairs};
use crate::model::{
    Cell, CellOrder, Colour, Combinations, Constraint, Context, Definition, Description, DigitSet, Grid, Lowering,
    MANY, Mark, Rule, Signature, Survives,
};

impl Rule {
    /// The digits are consecutive, in any order.
    pub const RENBAN: Self = Self(&Renban);
}

struct Renban;

impl Definition for Renban {
    fn signature(&self) -> Signature {
        Signature { survives: Survives::Reversal, ..Signature::new("renban", 1..=MANY, CellOrder::EitherWay) }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let length = constraint.cells.len() as u32;
        broken_pairs(&all_pairs(&constraint.cells), grid, &|a, b| (1..length).contains(&a.abs_diff(b)))
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let length = constraint.cells.len();
        let runs = (length..=context.size()).map(|highest| DigitSet::all(highest) - DigitSet::all(highest - length));
        out.combination(&constraint.cells, Combinations::Listed(runs.collect()));
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        Description {
            name: format!("the renban line from {}", constraint.cells[0]),
            demand: format!("holds {} consecutive digits", constraint.cells.len()),
            legend: "A purple line holds consecutive digits, in any order.".into(),
            marks: vec![Mark::Line { cells: constraint.cells.to_vec(), colour: Colour::Purple }],
        }
    }
}
