//! What the clues beside a row or column share. Each lists the whole line, from its own end.

use std::ops::Range;

use super::common::{Step, broken_if_full, step_between, validate_crossing};
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Digit, Flaw, Grid, Lowering, MANY, Mark, Need,
    OutsideStyle, Role, Signature,
};

pub(super) struct OutsideClue {
    pub(super) name: &'static str,
    /// What a sentence calls one.
    pub(super) noun: &'static str,
    /// [`CellOrder::Fixed`] unless it is the same from both ends.
    pub(super) order: CellOrder,
    pub(super) least_value: u32,
    pub(super) style: OutsideStyle,
    /// The value that a full line has, if it has one.
    pub(super) value_of: fn(&[u32]) -> Option<u32>,
    /// See [`Definition::summed_places`].
    pub(super) summed_places: fn(&[Digit]) -> Option<Range<usize>>,
    /// Lowers a line with a value. It may rely on the line's holding every digit once.
    pub(super) lower: fn(&[Cell], u32, &mut Lowering),
    /// The demand of a value, on a grid of a size.
    pub(super) demand: fn(u32, usize) -> String,
    pub(super) legend: fn(usize) -> String,
}

const LINE_STEPS: &[Step] = &[(0, 1), (1, 0), (0, -1), (-1, 0)];

impl Definition for OutsideClue {
    fn signature(&self) -> Signature {
        Signature { value: Need::Required, role: Role::Outside, ..Signature::new(self.name, 2..=MANY, self.order) }
    }

    fn validate(&self, constraint: &Constraint, context: &Context) -> Result<(), Flaw> {
        if constraint.number() < self.least_value {
            return Flaw::in_field("value", format!("the value of `{}` cannot be {}", self.name, constraint.number()));
        }
        validate_crossing(&constraint.cells, context, LINE_STEPS, "a whole row or column")
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|digits| (self.value_of)(digits) == constraint.value)
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        let (cells, value) = (&constraint.cells, constraint.number());
        out.once_for((self.name, value), cells, |out| (self.lower)(cells, value, out));
    }

    fn describe(&self, constraint: &Constraint, size: usize) -> Description {
        let (cell, value) = (constraint.cells[0], constraint.number());
        let step = step_between(cell, constraint.cells[1]);
        let line = if step.0 == 0 { format!("row {}", cell.row + 1) } else { format!("column {}", cell.column + 1) };
        let side = match step {
            _ if self.order == CellOrder::EitherWay => "in",
            (0, 1) => "left of",
            (0, _) => "right of",
            (1, _) => "above",
            _ => "below",
        };
        Description {
            name: format!("the {value} {} {side} {line}", self.noun),
            demand: (self.demand)(value, size),
            legend: (self.legend)(size),
            marks: vec![Mark::Outside { cell, step, value, style: self.style }],
        }
    }

    fn summed_places(&self, digits: &[Digit]) -> Option<Range<usize>> {
        (self.summed_places)(digits)
    }

    fn values_for(&self, _: &Constraint, digits: &[u32]) -> Vec<u32> {
        Vec::from_iter((self.value_of)(digits))
    }
}
