//! Zipper lines.

use super::common::{coloured_line, equate_totals, unequal_totals};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Grid, Lowering, MANY, Rule, Signature,
};

impl Rule {
    /// The first and last cells, the second and last but one, and so on, have one total. A middle cell holds that total.
    pub const ZIPPER: Self = Self(&Zipper);
}

struct Zipper;

impl Definition for Zipper {
    fn signature(&self) -> Signature {
        Signature { may_repeat_cells: true, ..Signature::new("zipper", 2..=MANY, CellOrder::EitherWay) }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        unequal_totals(teeth(&constraint.cells).iter().map(Vec::as_slice).collect(), grid)
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        equate_totals(teeth(&constraint.cells).iter().map(Vec::as_slice).collect(), out);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let demand = match constraint.cells.len() {
            length if length % 2 == 1 => format!("has pairs around {} that add up to it", constraint.cells[length / 2]),
            _ => "has the same total in each pair around its middle".into(),
        };
        Description {
            name: format!("the zipper line from {}", constraint.cells[0]),
            demand,
            legend:
                "Digits equally far from the middle of a lavender line have the same total, which a middle cell holds."
                    .into(),
            marks: coloured_line(constraint, Colour::Lavender),
        }
    }
}

/// The cells that face each other, from the ends inwards, and then any middle one.
fn teeth(mut cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut teeth = Vec::new();
    while let [first, inner @ .., last] = cells {
        teeth.push(vec![*first, *last]);
        cells = inner;
    }
    teeth.extend(cells.first().map(|&middle| vec![middle]));
    teeth
}
