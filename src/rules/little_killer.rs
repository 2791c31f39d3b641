//! Totals along diagonals.

use super::common::{Step, broken_if_full, crossing_step, terms, validate_crossing, with_reversed_total};
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Flaw, Grid, Lowering, MANY, Mark, Need,
    OutsideStyle, Rule, Signature,
};

impl Rule {
    /// The digits along a diagonal total the value, and may repeat. It lists the whole diagonal, from the clue's end.
    pub const LITTLE_KILLER: Self = Self(&LittleKiller);
}

struct LittleKiller;

impl Definition for LittleKiller {
    fn signature(&self) -> Signature {
        Signature { value: Need::Required, ..Signature::new("little-killer", 1..=MANY, CellOrder::EitherWay) }
    }

    fn validate(&self, constraint: &Constraint, context: &Context) -> Result<(), Flaw> {
        validate_crossing(&constraint.cells, context, DIAGONAL_STEPS, "a whole diagonal")
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|digits| digits.iter().sum::<u32>() == constraint.number())
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        out.linear(&terms(&constraint.cells, 1), constraint.number());
    }

    fn describe(&self, constraint: &Constraint, size: usize) -> Description {
        let (cell, value) = (constraint.cells[0], constraint.number());
        let step = crossing_step(&constraint.cells, size, DIAGONAL_STEPS);
        Description {
            name: format!("the {value} little killer from {cell}"),
            demand: format!("totals {value}"),
            legend: "A number with an arrow is the total of that diagonal, where digits may repeat.".into(),
            marks: Vec::from_iter(step.map(|step| Mark::Outside { cell, step, value, style: OutsideStyle::Plain })),
        }
    }

    fn reversed(&self, constraint: &Constraint, size: usize) -> Option<Constraint> {
        with_reversed_total(constraint, size)
    }

    fn values_for(&self, _: &Constraint, digits: &[u32]) -> Vec<u32> {
        vec![digits.iter().sum()]
    }
}

const DIAGONAL_STEPS: &[Step] = &[(1, 1), (1, -1), (-1, 1), (-1, -1)];
