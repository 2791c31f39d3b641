//! Different digits: a lone diagonal, a windoku window, a cage that overlaps others.

use super::common::{all_pairs, broken_pairs};
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Grid, Lowering, MANY, Mark, Role, Rule, Signature,
    Survives,
};

impl Rule {
    /// The digits differ. With as many cells as there are digits, it is a house.
    pub const DISTINCT: Self = Self(&Distinct);
}

struct Distinct;

impl Definition for Distinct {
    fn signature(&self) -> Signature {
        Signature {
            survives: Survives::Relabelling,
            role: Role::House,
            ..Signature::new("distinct", 1..=MANY, CellOrder::Any)
        }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_pairs(&all_pairs(&constraint.cells), grid, &|a, b| a != b)
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        out.distinct(&constraint.cells);
    }

    fn describe(&self, constraint: &Constraint, size: usize) -> Description {
        let cells = constraint.cells.to_vec();
        let first = cells.iter().min().unwrap_or(&cells[0]);
        if cells.len() != size {
            return Description {
                name: format!("the group at {first}"),
                demand: "repeats no digit".into(),
                legend: "Digits do not repeat inside a dashed outline with no total.".into(),
                marks: vec![Mark::Cage { cells, label: String::new(), is_bold: false }],
            };
        }
        let is_diagonal = cells.iter().all(|cell| cell.row == cell.column)
            || cells.iter().all(|cell| cell.row + cell.column + 1 == size);
        Description {
            name: format!("the {} {first}", if is_diagonal { "diagonal from" } else { "extra region at" }),
            demand: "holds every digit once".into(),
            legend: "Each shaded region holds every digit once.".into(),
            marks: vec![Mark::Shade(cells)],
        }
    }
}
