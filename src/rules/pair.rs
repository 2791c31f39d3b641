//! A setter's own relation between neighbours on a line.

use itertools::Itertools;

use super::common::{broken_pairs, coloured_line, directed_line, line_pairs};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Digit, Grid, Lowering, MANY, Parameter,
    Rule, Signature, symbol,
};

impl Rule {
    /// Each cell and the next hold one of the [pairs](Constraint::with_pairs), in that order.
    pub const PAIR: Self = Self(&Pair);
}

struct Pair;

impl Definition for Pair {
    fn signature(&self) -> Signature {
        let signature = Signature::new("pair", 2..=MANY, CellOrder::Fixed);
        Signature { required: &[Parameter::Pairs], may_repeat_cells: true, ..signature }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_pairs(&line_pairs(&constraint.cells), grid, &|a, b| allows(constraint, a, b))
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        out.pairs(&line_pairs(&constraint.cells), &|a, b| allows(constraint, a, b));
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let (name, partners) = (format!("the pair line from {}", constraint.cells[0]), partners(constraint));
        if one_way_pair(constraint).is_none() {
            return Description {
                name,
                demand: format!("needs neighbours that are partners ({partners})"),
                legend: format!("Neighbours on a red line are partners ({partners})."),
                marks: coloured_line(constraint, Colour::Red),
            };
        }
        Description {
            name,
            demand: format!("follows each digit with one of its partners ({partners})"),
            legend: format!("Along a red line with an arrowhead, each digit is followed by a partner ({partners})."),
            marks: directed_line(constraint, Colour::Red),
        }
    }
}

fn pairs(constraint: &Constraint) -> &[(Digit, Digit)] {
    constraint.pairs().unwrap_or_default()
}

pub(super) fn allows(constraint: &Constraint, first: u32, second: u32) -> bool {
    pairs(constraint).binary_search(&(first as Digit, second as Digit)).is_ok()
}

/// A pair that is allowed while its reverse is not.
pub(super) fn one_way_pair(constraint: &Constraint) -> Option<(Digit, Digit)> {
    pairs(constraint).iter().copied().find(|&(a, b)| !allows(constraint, b.into(), a.into()))
}

/// Each digit with those that may follow it: "1: 357; 2: 468".
pub(super) fn partners(constraint: &Constraint) -> String {
    let entry = |pairs: &[(Digit, Digit)]| {
        format!("{}: {}", symbol(pairs[0].0), String::from_iter(pairs.iter().map(|pair| symbol(pair.1))))
    };
    match pairs(constraint) {
        [] => "there are none".into(),
        pairs => pairs.chunk_by(|a, b| a.0 == b.0).map(entry).join("; "),
    }
}
