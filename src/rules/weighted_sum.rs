//! A total in which each cell has its own weight.

use itertools::Itertools;

use super::common::broken_if_full;
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Flaw, Grid, Lowering, MANY, Need, Parameter, Rule,
    Signature,
};

impl Rule {
    /// The digits, each times its [coefficient](Constraint::with_coefficients) from -100 to 100, total the value. For a
    /// negative total, negate the coefficients. A cell that is listed twice counts twice.
    pub const WEIGHTED_SUM: Self = Self(&WeightedSum);
}

struct WeightedSum;

const HEAVIEST: u32 = 100;

impl Definition for WeightedSum {
    fn signature(&self) -> Signature {
        let signature = Signature::new("weighted-sum", 1..=MANY, CellOrder::Fixed);
        Signature { value: Need::Required, required: &[Parameter::Coefficients], may_repeat_cells: true, ..signature }
    }

    fn validate(&self, constraint: &Constraint, _: &Context) -> Result<(), Flaw> {
        let (coefficients, cells) = (constraint.coefficients(), constraint.cells.len());
        let reason = if coefficients.len() != cells {
            format!("`weighted-sum` needs a coefficient for each of its {cells} cells, not {}", coefficients.len())
        } else if coefficients.iter().any(|coefficient| coefficient.unsigned_abs() > HEAVIEST) {
            format!("the coefficients of `weighted-sum` run from -{HEAVIEST} to {HEAVIEST}")
        } else {
            return Ok(());
        };
        Flaw::in_field("coefficients", reason)
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|digits| self.values_for(constraint, digits) == [constraint.number()])
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        let terms = constraint.cells.iter().copied().zip(constraint.coefficients().iter().copied());
        out.linear(&terms.collect_vec(), constraint.number());
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let term = |(cell, coefficient): (&Cell, &i32)| {
            let sign = if *coefficient < 0 { '−' } else { '+' };
            match coefficient.abs() {
                1 => format!("{sign} {cell}"),
                weight => format!("{sign} {weight} × {cell}"),
            }
        };
        let sum = constraint.cells.iter().zip(constraint.coefficients()).map(term).join(" ");
        Description {
            name: format!("the weighted sum at {}", constraint.cells[0]),
            demand: format!("needs {} = {}", sum.trim_start_matches("+ "), constraint.number()),
            legend: "In a weighted sum, a cell's name stands for its digit.".into(),
            marks: Vec::new(),
        }
    }

    fn values_for(&self, constraint: &Constraint, digits: &[u32]) -> Vec<u32> {
        let terms = digits.iter().zip(constraint.coefficients());
        let total: i32 = terms.map(|(&digit, coefficient)| digit as i32 * coefficient).sum();
        Vec::from_iter(u32::try_from(total))
    }
}
