//! A setter's own relation between any two of some cells.

use itertools::Itertools;

use super::common::{all_pairs, broken_pairs, coloured_line};
use super::pair::{allows, one_way_pair, partners};
use crate::model::{
    Cell, CellOrder, Colour, Combinations, Constraint, Context, Definition, Description, Digit, DigitSet, Flaw, Grid,
    Lowering, Parameter, Rule, Signature,
};

impl Rule {
    /// Any two of the cells hold one of the [pairs](Constraint::with_pairs), which must list each in both orders.
    pub const ALL_PAIRS: Self = Self(&AllPairs);
}

struct AllPairs;

impl Definition for AllPairs {
    fn signature(&self) -> Signature {
        let signature = Signature::new("all-pairs", 2..=MOST_CELLS, CellOrder::EitherWay);
        Signature { required: &[Parameter::Pairs], may_repeat_cells: true, ..signature }
    }

    fn validate(&self, constraint: &Constraint, _: &Context) -> Result<(), Flaw> {
        let Some((a, b)) = one_way_pair(constraint) else { return Ok(()) };
        Flaw::in_field("pairs", format!("`all-pairs` needs a symmetric relation, but it has {a}-{b} without {b}-{a}"))
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_pairs(&all_pairs(&constraint.cells), grid, &|a, b| allows(constraint, a, b))
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        relate_all(&constraint.cells, context.size(), &|a, b| allows(constraint, a, b), out);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let partners = partners(constraint);
        Description {
            name: format!("the all-pairs line from {}", constraint.cells[0]),
            demand: format!("needs any two of its digits to be partners ({partners})"),
            legend: format!("Any two digits on a pink line are partners ({partners})."),
            marks: coloured_line(constraint, Colour::Pink),
        }
    }
}

/// The pairs grow with the square of the cells.
pub(super) const MOST_CELLS: usize = 40;

/// The most sets of digits that are listed in place of the pairs.
const MOST_SETS: usize = 512;

/// Any two of the cells have a symmetric relation. If that makes them differ, the sets that they can hold prune more.
pub(super) fn relate_all(cells: &[Cell], size: usize, holds: &dyn Fn(u32, u32) -> bool, out: &mut Lowering) {
    let must_differ = (1..=size as u32).all(|digit| !holds(digit, digit));
    let suits_sets = must_differ && cells.len() > 2 && cells.iter().all_unique();
    match suits_sets.then(|| related_sets(cells.len(), size, holds)).flatten() {
        Some(sets) => out.combination(cells, Combinations::Listed(sets)),
        None => out.pairs(&all_pairs(cells), holds),
    }
}

/// The sets of so many digits, any two of which have the relation, unless they are too many.
fn related_sets(length: usize, size: usize, holds: &dyn Fn(u32, u32) -> bool) -> Option<Vec<DigitSet>> {
    let mut sets = vec![DigitSet::EMPTY];
    for _ in 0..length {
        let grown = |set: DigitSet| {
            let higher = set.highest() + 1..=size as Digit;
            let related = higher.filter(move |&next| set.iter().all(|digit| holds(digit.into(), next.into())));
            related.map(move |next| set | DigitSet::of(next))
        };
        sets = sets.into_iter().flat_map(grown).collect();
        if sets.len() > MOST_SETS {
            return None;
        }
    }
    Some(sets)
}
