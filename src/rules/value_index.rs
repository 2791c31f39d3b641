//! Lines whose second digit tells where the first comes again.

use itertools::Itertools;

use super::common::directed_line;
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Digit, DigitSet, Grid, Lowering, MANY, Rule,
    Signature,
};

impl Rule {
    /// With K in the second cell, the Kth cell after the second repeats the first cell's digit.
    pub const VALUE_INDEX: Self = Self(&ValueIndex);
}

struct ValueIndex;

impl Definition for ValueIndex {
    fn signature(&self) -> Signature {
        Signature { may_repeat_cells: true, ..Signature::new("value-index", 3..=MANY, CellOrder::Fixed) }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let (first, second) = (constraint.cells[0], constraint.cells[1]);
        let Some(count) = grid.get(second) else { return Vec::new() };
        match constraint.cells.get(1 + usize::from(count)) {
            None => vec![vec![second]],
            Some(&target) if grid.get(first).zip(grid.get(target)).is_some_and(|(a, b)| a != b) => {
                vec![vec![first, second, target]]
            }
            Some(_) => Vec::new(),
        }
    }

    /// There is a case for each digit and each K. The cells that no K reaches are left out.
    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let (all, reach) = (context.geometry.digits(), context.size().min(constraint.cells.len() - 2));
        let case = |(digit, count): (Digit, usize)| {
            let mut case = vec![all; 2 + reach];
            case[0] = DigitSet::of(digit);
            case[1] = DigitSet::of(count as Digit);
            case[1 + count] = DigitSet::of(digit);
            case
        };
        out.restrict(constraint.cells[1], &|count| count as usize <= reach);
        out.cases(&constraint.cells[..2 + reach], all.iter().cartesian_product(1..=reach).map(case));
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let (first, second) = (constraint.cells[0], constraint.cells[1]);
        Description {
            name: format!("the index line from {first}"),
            demand: format!("repeats {first} as many cells after {second} as that cell says"),
            legend: "Along a teal line with an arrowhead, the second digit counts the cells from it to a repeat of the first."
                .into(),
            marks: directed_line(constraint, Colour::Teal),
        }
    }
}
