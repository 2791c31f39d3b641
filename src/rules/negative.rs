//! The lack of a mark as a clue.

use rustc_hash::FxHashSet;

use super::common::{broken_pairs, cells_apart};
use crate::model::{
    BorderRelation, Cell, CellOrder, Constraint, Context, Definition, Description, Flaw, Grid, Lowering, Need,
    Parameter, Rule, Signature, Survives,
};

impl Rule {
    /// Neighbours without a mark do not have the relation: [`DIFFERENCE`](Self::DIFFERENCE), [`RATIO`](Self::RATIO) or
    /// [`XV`](Self::XV), with the value or the usual ones. A dot of either colour counts as a mark for both.
    pub const NEGATIVE: Self = Self(&Negative);
}

struct Negative;

impl Definition for Negative {
    fn signature(&self) -> Signature {
        Signature {
            required: &[Parameter::Relation],
            value: Need::Optional,
            ..Signature::new("negative", 0..=0, CellOrder::Any)
        }
    }

    fn validate(&self, constraint: &Constraint, context: &Context) -> Result<(), Flaw> {
        let rule = constraint.relation().unwrap_or(constraint.rule);
        if rule.0.border_relation().is_none() {
            return Flaw::in_field(
                "relation",
                format!("`negative` needs a mark between two cells, which `{rule}` is not"),
            );
        }
        // The value must suit the relation, and no two cells of a grid have a difference or a total above this.
        match constraint.value {
            Some(value) if value as usize > 2 * context.size().max(5) => {
                Flaw::in_field("value", format!("no two digits have a `{rule}` of {value}"))
            }
            Some(value) => rule.0.validate(&Constraint::new(rule, []).with_value(value), context),
            None => Ok(()),
        }
    }

    fn check(&self, constraint: &Constraint, context: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let relation = denied(constraint);
        broken_pairs(&unmarked(constraint, context), grid, &|a, b| !(relation.holds)(constraint.value, a, b))
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let relation = denied(constraint);
        out.pairs(&unmarked(constraint, context), &|a, b| !(relation.holds)(constraint.value, a, b));
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let BorderRelation { mark, words, .. } = denied(constraint);
        Description {
            name: "the negative constraint".into(),
            demand: format!("forbids unmarked neighbours that {}", words(constraint.value)),
            legend: format!("No neighbours {} unless they are joined by {mark}.", words(constraint.value)),
            marks: Vec::new(),
        }
    }

    fn reversed(&self, constraint: &Constraint, _: usize) -> Option<Constraint> {
        (constraint.relation()?.signature().survives >= Survives::Reversal).then(|| constraint.clone())
    }
}

fn denied(constraint: &Constraint) -> BorderRelation {
    constraint.relation().and_then(|rule| rule.0.border_relation()).expect("the constraint is valid")
}

/// The neighbours that have no mark of the relation's family between them.
fn unmarked(constraint: &Constraint, context: &Context) -> Vec<[Cell; 2]> {
    let marks = context.constraints.iter().filter(|other| other.exempts_from(constraint));
    let marked: FxHashSet<&[Cell]> = marks.map(Constraint::cells).collect();
    let mut pairs = cells_apart(context, &[(0, 1), (1, 0)]);
    pairs.retain(|&[a, b]| !marked.contains(&[a, b][..]) && !marked.contains(&[b, a][..]));
    pairs
}
