//! A total in which digits may repeat.

use super::common::{all_pairs, broken_if_full, terms, with_reversed_total};
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Grid, Lowering, MANY, Mark, Need, Rule, Signature,
};

impl Rule {
    /// The digits total the value, and may repeat. A cell that is listed twice counts twice.
    pub const SUM: Self = Self(&Sum);
}

struct Sum;

impl Definition for Sum {
    fn signature(&self) -> Signature {
        Signature { value: Need::Required, may_repeat_cells: true, ..Signature::new("sum", 1..=MANY, CellOrder::Any) }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|digits| digits.iter().sum::<u32>() == constraint.number())
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        out.linear(&terms(&constraint.cells, 1), constraint.number());
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let (cells, total) = (constraint.cells.to_vec(), constraint.number());
        // An outline cannot show that a cell counts twice.
        let is_drawn = all_pairs(&cells).iter().all(|[a, b]| a != b);
        Description {
            name: format!("the {total} sum at {}", cells[0]),
            demand: format!("totals {total}"),
            legend: "Digits inside an outline whose total has a + add up to its total, and may repeat.".into(),
            marks: Vec::from_iter(is_drawn.then(|| Mark::Cage { cells, label: format!("{total}+"), is_bold: false })),
        }
    }

    fn reversed(&self, constraint: &Constraint, size: usize) -> Option<Constraint> {
        with_reversed_total(constraint, size)
    }

    fn values_for(&self, _: &Constraint, digits: &[u32]) -> Vec<u32> {
        vec![digits.iter().sum()]
    }
}
