//! Groups of cells that hold the same digits.

use itertools::Itertools;

use super::common::{equate_totals, in_equal_groups, line_pairs, most_repeats, separate_areas};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Digit, Flaw, Grid, Lowering, MANY, Need,
    Parameter, Rule, Signature, State, Survives,
};

impl Rule {
    /// The [groups](Constraint::with_groups), which are of one length, hold the same digits equally often, in any order.
    /// Without groups, the cells are cut into as many as the value, or into two.
    pub const SAME_VALUES: Self = Self(&SameValues);
}

struct SameValues;

impl Definition for SameValues {
    fn signature(&self) -> Signature {
        Signature {
            value: Need::Optional,
            optional: &[Parameter::Groups],
            may_repeat_cells: true,
            survives: Survives::Relabelling,
            ..Signature::new("same-values", 1..=MANY, CellOrder::Fixed)
        }
    }

    fn usual_form(&self, constraint: &Constraint) -> Result<Option<Constraint>, Flaw> {
        in_equal_groups(constraint, constraint.value).map(Some)
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let digits = |group: &[Cell]| group.iter().map(|&cell| grid.get(cell)).sorted().collect::<Option<Vec<_>>>();
        let mut full = constraint.parts();
        full.retain(|group| digits(group).is_some());
        full.iter().filter(|group| digits(group) != digits(full[0])).map(|group| [full[0], group].concat()).collect()
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let groups = constraint.parts();
        if groups[0].len() == 1 {
            return out.pairs(&line_pairs(&constraint.cells), &|a, b| a == b);
        }
        for (first, second) in groups.iter().tuple_windows() {
            let most = most_count(first, context).min(most_count(second, context));
            context.geometry.digits().iter().for_each(|digit| equate_counts(digit, most, first, second, out));
        }
        out.implied(|out| equate_totals(groups, out));
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let groups = constraint.parts();
        let starts = groups.iter().map(|group| group[0]).join(", ");
        Description {
            name: format!("the set of matching groups at {}", constraint.cells[0]),
            demand: "holds the same digits in each group, in any order".into(),
            legend: format!("The purple areas ({starts}) hold the same digits equally often, in any order."),
            marks: separate_areas(&groups, Colour::Purple),
        }
    }
}

/// A bound on how often a digit is in a group, which may list a cell twice.
fn most_count(group: &[Cell], context: &Context) -> u32 {
    let relisted = group.len() - group.iter().unique().count();
    (most_repeats(group, context) + relisted) as u32
}

/// A digit appears equally often in both groups, and at `most` so often. The state counts up in the first and down in
/// the second.
fn equate_counts(counted: Digit, most: u32, first: &[Cell], second: &[Cell], out: &mut Lowering) {
    let length = first.len();
    let read = move |[count, ..]: State, place: usize, is_found: bool| {
        let found = u32::from(is_found);
        let count = if place < length { count + found } else { count.checked_sub(found)? };
        (count <= most).then_some([count, 0, 0, 0])
    };
    out.table_of_digit(&[first, second].concat(), counted, read, |[count, ..]| count == 0);
}
