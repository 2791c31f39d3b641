//! Thermometers.

use super::common::{broken_pairs, line_pairs};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Grid, Lowering, MANY, Mark, Rule, Signature,
};

impl Rule {
    /// The digits rise from the first cell, which is the bulb.
    pub const THERMO: Self = Self(&Thermo);
}

struct Thermo;

impl Definition for Thermo {
    fn signature(&self) -> Signature {
        Signature::new("thermo", 2..=MANY, CellOrder::Fixed)
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let filled: Vec<Cell> = constraint.cells.iter().copied().filter(|&cell| grid.get(cell).is_some()).collect();
        broken_pairs(&line_pairs(&filled), grid, &|lower, higher| lower < higher)
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let cells = &constraint.cells;
        for (before, &cell) in cells.iter().enumerate() {
            let after = cells.len() - 1 - before;
            out.restrict(cell, &|digit| digit as usize > before && digit as usize + after <= context.size());
        }
        line_pairs(cells).into_iter().for_each(|pair| out.pair(pair, &|lower, higher| lower < higher));
        if cells.len() > 2 {
            out.implied(|out| out.distinct(cells));
        }
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let cells = constraint.cells.to_vec();
        Description {
            name: format!("the thermometer from {}", cells[0]),
            demand: "rises".into(),
            legend: "Digits rise along a thermometer, from its bulb.".into(),
            marks: vec![Mark::Disc(cells[0]), Mark::Line { cells, colour: Colour::Grey }],
        }
    }

    fn reversed(&self, constraint: &Constraint, _: usize) -> Option<Constraint> {
        Some(Constraint::new(constraint.rule, constraint.cells.iter().rev().copied()))
    }
}
