//! Clones.

use itertools::Itertools;

use super::common::{broken_pairs, in_equal_groups, separate_areas, step_between};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Flaw, Grid, Lowering, MANY, Parameter, Rule,
    Signature, Survives,
};

impl Rule {
    /// Two [groups](Constraint::with_groups) of one length agree place by place. Without groups, the second
    /// half of the cells repeats the first.
    pub const CLONE: Self = Self(&Clones);
}

struct Clones;

impl Definition for Clones {
    fn signature(&self) -> Signature {
        let signature = Signature::new("clone", 2..=MANY, CellOrder::Fixed);
        Signature {
            optional: &[Parameter::Groups],
            may_repeat_cells: true,
            survives: Survives::Relabelling,
            ..signature
        }
    }

    fn usual_form(&self, constraint: &Constraint) -> Result<Option<Constraint>, Flaw> {
        in_equal_groups(constraint, Some(2)).map(Some)
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_pairs(&twins(constraint), grid, &|a, b| a == b)
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        out.pairs(&twins(constraint), &|a, b| a == b);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let twins = twins(constraint);
        let [first, second] = twins[0];
        // A picture shows which cells are twins only if one area is the other, slid along.
        let is_slid = twins.iter().map(|&[a, b]| step_between(a, b)).all_equal();
        let areas = separate_areas(&constraint.parts(), Colour::Teal);
        Description {
            name: format!("the clone of {first} at {second}"),
            demand: "holds the same digits in the same places".into(),
            legend: format!("The teal areas ({first}, {second}) hold the same digits in the same places."),
            marks: if is_slid { areas } else { Vec::new() },
        }
    }
}

fn twins(constraint: &Constraint) -> Vec<[Cell; 2]> {
    let (first, second) = constraint.cells.split_at(constraint.cells.len() / 2);
    first.iter().zip(second).map(|(&a, &b)| [a, b]).collect()
}
