//! German whispers, and their kin with another gap.

use super::common::{broken_pairs, line_pairs};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Grid, Lowering, MANY, Mark, Need, Rule,
    Signature, Survives,
};

impl Rule {
    /// Neighbours on the line differ by at least the value, which is half the size, rounded up, unless stated.
    pub const WHISPER: Self = Self(&Whisper);
}

struct Whisper;

impl Definition for Whisper {
    fn signature(&self) -> Signature {
        let signature = Signature::new("whisper", 2..=MANY, CellOrder::EitherWay);
        Signature { value: Need::Optional, may_repeat_cells: true, survives: Survives::Reversal, ..signature }
    }

    fn default_value(&self, size: usize) -> Option<u32> {
        Some(size.div_ceil(2) as u32)
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_pairs(&line_pairs(&constraint.cells), grid, &|a, b| a.max(b) - a.min(b) >= constraint.number())
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        for pair in line_pairs(&constraint.cells) {
            out.pair(pair, &|a, b| a.abs_diff(b) >= constraint.number());
        }
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let gap = constraint.number();
        let line = Mark::Line { cells: constraint.cells.to_vec(), colour: Colour::Green };
        Description {
            name: format!("the whisper line from {}", constraint.cells[0]),
            demand: format!("needs neighbours that differ by at least {gap}"),
            legend: format!("Neighbours on a green line differ by at least {gap}."),
            marks: vec![line],
        }
    }
}
