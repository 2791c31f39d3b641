//! Cells that are lower, or higher, than those around them.

use super::common::broken_pairs;
use crate::model::{
    Cell, CellOrder, CellSet, Constraint, Context, Definition, Description, Grid, Lowering, MANY, Mark, Rule, Signature,
};

impl Rule {
    /// Each cell is below every cell that shares a side with it, except other minimum cells.
    pub const MINIMUM: Self = Self(&Extreme { is_highest: false });

    /// Each cell is above every cell that shares a side with it, except other maximum cells.
    pub const MAXIMUM: Self = Self(&Extreme { is_highest: true });
}

struct Extreme {
    is_highest: bool,
}

impl Definition for Extreme {
    fn signature(&self) -> Signature {
        Signature::new(if self.is_highest { "maximum" } else { "minimum" }, 1..=MANY, CellOrder::Any)
    }

    fn check(&self, constraint: &Constraint, context: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let holds = |own, other| if self.is_highest { own > other } else { own < other };
        broken_pairs(&with_neighbours(constraint, context), grid, &holds)
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        out.pairs(&with_neighbours(constraint, context), &|own, other| {
            own != other && (own > other) == self.is_highest
        });
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let (name, is_highest) = (constraint.rule.name(), self.is_highest);
        let (than, way) = if is_highest { ("higher", "outwards") } else { ("lower", "inwards") };
        Description {
            name: format!("the {name} at {}", constraint.cells[0]),
            demand: format!("makes each of its cells {than} than any neighbour that is no {name}"),
            legend: format!("A grey cell with chevrons that point {way} is {than} than the cell beyond each of them."),
            marks: constraint.cells.iter().map(|&cell| Mark::Extreme { cell, is_highest }).collect(),
        }
    }

    fn reversed(&self, constraint: &Constraint, _: usize) -> Option<Constraint> {
        Some(Constraint::new(if self.is_highest { Rule::MINIMUM } else { Rule::MAXIMUM }, constraint.cells.clone()))
    }

    fn exempts_its_own(&self) -> bool {
        true
    }
}

/// Each of its cells with each neighbour that no constraint of the same rule marks.
fn with_neighbours(constraint: &Constraint, context: &Context) -> Vec<[Cell; 2]> {
    let alike = context.constraints.iter().filter(|other| other.rule == constraint.rule);
    let marked: CellSet = alike.flat_map(Constraint::cells).map(|&cell| context.geometry.index(cell)).collect();
    let around = |&cell: &Cell| [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| [cell, cell.stepped(step)]);
    let is_unmarked = |other| context.geometry.contains(other) && !marked.contains(context.geometry.index(other));
    constraint.cells.iter().flat_map(around).filter(|&[_, other]| is_unmarked(other)).collect()
}
