//! Lockout lines.

use itertools::Itertools;

use super::common::{coloured_line, ends_and_inner};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Digit, DigitSet, Grid, Lowering, MANY, Mark,
    Need, Rule, Signature, Survives,
};

impl Rule {
    /// The ends always differ, and by at least the value, which is half the size, rounded down, unless stated. Each digit
    /// between them is below both or above both.
    pub const LOCKOUT: Self = Self(&Lockout);
}

struct Lockout;

impl Definition for Lockout {
    fn signature(&self) -> Signature {
        let signature = Signature::new("lockout", 2..=MANY, CellOrder::EitherWay);
        Signature { value: Need::Optional, may_repeat_cells: true, survives: Survives::Reversal, ..signature }
    }

    fn default_value(&self, size: usize) -> Option<u32> {
        Some(size as u32 / 2)
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let ([first, last], inner) = ends_and_inner(constraint);
        let Some((a, b)) = grid.get(first).zip(grid.get(last)) else { return Vec::new() };
        if a == b || u32::from(a.abs_diff(b)) < constraint.number() {
            return vec![vec![first, last]];
        }
        let is_locked_out = |&&cell: &&Cell| grid.get(cell).is_some_and(|digit| (a.min(b)..=a.max(b)).contains(&digit));
        inner.iter().filter(is_locked_out).map(|&cell| vec![first, cell, last]).collect()
    }

    /// There is a case for each two digits at the ends.
    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let ((ends, inner), all) = (ends_and_inner(constraint), context.geometry.digits());
        let are_apart = |a: u32, b: u32| a.abs_diff(b) >= gap(constraint);
        out.pair(ends, &are_apart);
        if inner.is_empty() {
            return;
        }
        let case = |(a, b): (Digit, Digit)| {
            let outside = all - (a.min(b)..=a.max(b)).collect();
            [DigitSet::of(a), DigitSet::of(b)].into_iter().chain(std::iter::repeat_n(outside, inner.len()))
        };
        let at_ends = all.iter().cartesian_product(all.iter()).filter(|&(a, b)| are_apart(a.into(), b.into()));
        out.cases(&[&ends, inner].concat(), at_ends.map(case));
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let (([first, last], _), gap) = (ends_and_inner(constraint), gap(constraint));
        Description {
            name: format!("the lockout line from {first} to {last}"),
            demand: format!("has ends at least {gap} apart, and keeps its other digits outside their range"),
            legend: format!(
                "The diamonds at the ends of a blue line differ by at least {gap}, and each digit between them is below both or above both."
            ),
            marks: [coloured_line(constraint, Colour::Blue), vec![Mark::Diamond(first), Mark::Diamond(last)]].concat(),
        }
    }
}

fn gap(constraint: &Constraint) -> u32 {
    constraint.number().max(1)
}
