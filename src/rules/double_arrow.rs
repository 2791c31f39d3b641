//! Double arrows.

use super::common::{broken_if_full, coloured_line, ends_and_inner, equate_totals};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Grid, Lowering, MANY, Mark, Rule, Signature,
};

impl Rule {
    /// The two ends together equal the total of the cells between them. A ring's first cell counts twice.
    pub const DOUBLE_ARROW: Self = Self(&DoubleArrow);
}

struct DoubleArrow;

impl Definition for DoubleArrow {
    fn signature(&self) -> Signature {
        Signature { may_repeat_cells: true, ..Signature::new("double-arrow", 3..=MANY, CellOrder::EitherWay) }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|digits| {
            2 * (digits[0] + digits[digits.len() - 1]) == digits.iter().sum::<u32>()
        })
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        let (ends, inner) = ends_and_inner(constraint);
        equate_totals(vec![&ends, inner], out);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let ([first, last], _) = ends_and_inner(constraint);
        Description {
            name: format!("the double arrow from {first} to {last}"),
            demand: "adds up to its two circles together".into(),
            legend: "Digits on a pink line between two circles add up to the total of the digits in them.".into(),
            marks: [coloured_line(constraint, Colour::Pink), vec![Mark::Ring(vec![first]), Mark::Ring(vec![last])]]
                .concat(),
        }
    }
}
