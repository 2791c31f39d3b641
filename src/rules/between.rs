//! Between lines.

use super::common::ends_and_inner;
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Digit, Grid, Lowering, MANY, Mark, Rule,
    Signature, State, Survives,
};

impl Rule {
    /// The digits on the line lie strictly between those at its ends.
    pub const BETWEEN: Self = Self(&Between);
}

struct Between;

impl Definition for Between {
    fn signature(&self) -> Signature {
        Signature { survives: Survives::Reversal, ..Signature::new("between", 2..=MANY, CellOrder::EitherWay) }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let ([first, last], inner) = ends_and_inner(constraint);
        let Some((a, b)) = grid.get(first).zip(grid.get(last)) else { return Vec::new() };
        let is_outside = |&&cell: &&Cell| grid.get(cell).is_some_and(|digit| digit <= a.min(b) || digit >= a.max(b));
        inner.iter().filter(is_outside).map(|&cell| vec![first, cell, last]).collect()
    }

    /// The ends are read first, and the state is the lower and the higher of them.
    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let (ends, inner) = ends_and_inner(constraint);
        if inner.is_empty() {
            return;
        }
        let read = |state @ [low, high, ..]: State, place, digit: Digit| match (place, u32::from(digit)) {
            (0 | 1, end) => Some([low.min(end), high.max(end), 0, 0]),
            (_, digit) => (low < digit && digit < high).then_some(state),
        };
        out.table(&[&ends, inner].concat(), [u32::MAX, 0, 0, 0], read, |_| true);

        // The ends must leave room for the inner digits of any one house, which all differ.
        let is_inner = |&&cell: &&usize| inner.contains(&context.geometry.cell(cell));
        let room = context.layout.houses.iter().map(|house| house.iter().filter(is_inner).count()).max().unwrap_or(0);
        out.implied(|out| out.pair(ends, &|a, b| a.abs_diff(b) as usize > room));
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let ([first, last], _) = ends_and_inner(constraint);
        let line = Mark::Line { cells: constraint.cells.to_vec(), colour: Colour::Grey };
        Description {
            name: format!("the between line from {first} to {last}"),
            demand: "keeps its digits between those at its ends".into(),
            legend: "Digits on a grey line between two circles lie strictly between the digits in them.".into(),
            marks: vec![line, Mark::Ring(vec![first]), Mark::Ring(vec![last])],
        }
    }
}
