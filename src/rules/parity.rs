//! Odd and even cells.

use super::common::broken_cells;
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Grid, Lowering, MANY, Mark, Role, Rule, Signature,
};

impl Rule {
    /// Each cell holds an odd digit.
    pub const ODD: Self = Self(&Parity { name: "odd", remainder: 1, shape: "circle", mark: Mark::Disc });

    /// Each cell holds an even digit.
    pub const EVEN: Self = Self(&Parity { name: "even", remainder: 0, shape: "square", mark: Mark::Square });
}

struct Parity {
    name: &'static str,
    remainder: u32,
    shape: &'static str,
    mark: fn(Cell) -> Mark,
}

impl Definition for Parity {
    fn signature(&self) -> Signature {
        Signature { role: Role::PencilMarks, ..Signature::new(self.name, 1..=MANY, CellOrder::Any) }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_cells(constraint, grid, &|digit| u32::from(digit % 2) == self.remainder)
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        constraint.cells.iter().for_each(|&cell| out.restrict(cell, &|digit| digit % 2 == self.remainder));
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let Self { name, shape, .. } = self;
        let shapes = if constraint.cells.len() == 1 { shape.to_string() } else { format!("set of {shape}s") };
        Description {
            name: format!("the grey {shapes} at {}", constraint.cells[0]),
            demand: format!("allows only {name} digits"),
            legend: format!("A grey {shape} holds an {name} digit."),
            marks: constraint.cells.iter().copied().map(self.mark).collect(),
        }
    }

    /// Reversal keeps each digit's parity on a grid of odd size, and changes it on any other.
    fn reversed(&self, constraint: &Constraint, size: usize) -> Option<Constraint> {
        let is_odd = (size as u32 + self.remainder).is_multiple_of(2);
        Some(Constraint::new(if is_odd { Rule::ODD } else { Rule::EVEN }, constraint.cells.clone()))
    }
}
