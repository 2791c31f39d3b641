//! Palindrome lines.

use super::common::broken_pairs;
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Grid, Lowering, MANY, Mark, Rule, Signature,
    Survives,
};

impl Rule {
    /// The line reads the same from both ends.
    pub const PALINDROME: Self = Self(&Palindrome);
}

struct Palindrome;

impl Definition for Palindrome {
    fn signature(&self) -> Signature {
        let signature = Signature::new("palindrome", 2..=MANY, CellOrder::EitherWay);
        Signature { may_repeat_cells: true, survives: Survives::Relabelling, ..signature }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_pairs(&mirrored_pairs(&constraint.cells), grid, &|a, b| a == b)
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        mirrored_pairs(&constraint.cells).into_iter().for_each(|pair| out.pair(pair, &|a, b| a == b));
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        Description {
            name: format!("the palindrome from {}", constraint.cells[0]),
            demand: "reads the same from both ends".into(),
            legend: "An orange line reads the same from both ends.".into(),
            marks: vec![Mark::Line { cells: constraint.cells.to_vec(), colour: Colour::Orange }],
        }
    }
}

fn mirrored_pairs(cells: &[Cell]) -> Vec<[Cell; 2]> {
    (0..cells.len() / 2).map(|place| [cells[place], cells[cells.len() - 1 - place]]).collect()
}
