//! Region sum lines.

use super::common::{equate_totals, unequal_totals};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Flaw, Grid, Lowering, MANY, Mark, Rule,
    Signature,
};

impl Rule {
    /// Each run of the line within one block or region has the same total.
    pub const REGION_SUM: Self = Self(&RegionSum);
}

struct RegionSum;

impl Definition for RegionSum {
    fn signature(&self) -> Signature {
        Signature { may_repeat_cells: true, ..Signature::new("region-sum", 2..=MANY, CellOrder::EitherWay) }
    }

    fn validate(&self, _: &Constraint, context: &Context) -> Result<(), Flaw> {
        match context.layout.region_of(0) {
            Some(_) => Ok(()),
            None => Flaw::in_field("type", "`region-sum` needs a grid with blocks or regions"),
        }
    }

    fn check(&self, constraint: &Constraint, context: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        unequal_totals(runs(constraint, context), grid)
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        equate_totals(runs(constraint, context), out);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        Description {
            name: format!("the region sum line from {}", constraint.cells[0]),
            demand: "has the same total in each region".into(),
            legend: "Bold borders cut a blue line into runs with the same total.".into(),
            marks: vec![Mark::Line { cells: constraint.cells.to_vec(), colour: Colour::Blue }],
        }
    }
}

fn runs<'a>(constraint: &'a Constraint, context: &Context) -> Vec<&'a [Cell]> {
    let region = |&cell: &Cell| context.layout.region_of(context.geometry.index(cell));
    constraint.cells.chunk_by(|a, b| region(a) == region(b)).collect()
}
