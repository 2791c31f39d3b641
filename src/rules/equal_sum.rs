//! Groups of cells with the same total.

use itertools::Itertools;

use super::common::{equate_totals, separate_areas, unequal_totals};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Flaw, Grid, Lowering, MANY, Parameter, Rule,
    Signature,
};

impl Rule {
    /// Each of the [groups](Constraint::with_groups) has the same total. Digits may repeat.
    pub const EQUAL_SUM: Self = Self(&EqualSum);
}

struct EqualSum;

impl Definition for EqualSum {
    fn signature(&self) -> Signature {
        let signature = Signature::new("equal-sum", 1..=MANY, CellOrder::Fixed);
        Signature { required: &[Parameter::Groups], may_repeat_cells: true, ..signature }
    }

    fn validate(&self, constraint: &Constraint, _: &Context) -> Result<(), Flaw> {
        if constraint.parts().iter().any(|group| group.is_empty()) {
            return Flaw::in_field("groups", "each group of an `equal-sum` needs a cell");
        }
        Ok(())
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        unequal_totals(constraint.parts(), grid)
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        equate_totals(constraint.parts(), out);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let groups = constraint.parts();
        let starts = groups.iter().map(|group| group[0]).join(", ");
        Description {
            name: format!("the equal sum at {}", constraint.cells[0]),
            demand: "has the same total in each group".into(),
            legend: format!("The yellow areas ({starts}) have the same total, and digits may repeat in them."),
            marks: separate_areas(&groups, Colour::Yellow),
        }
    }
}
