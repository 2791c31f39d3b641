//! A regular expression along a line.

use std::sync::Arc;

use super::automaton::{accepts, follow};
use super::common::{broken_if_full, directed_line};
use super::pattern::compile;
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Digit, Flaw, Grid, Lowering, MANY,
    Parameter, Rule, Signature, StateMachine,
};

impl Rule {
    /// The digits, in order, match the [pattern](Constraint::with_pattern) from first to last. It has digits (`A` is 10),
    /// `.`, `[1-35]`, `[^12]`, `( )`, `|`, `*`, `+`, `?`, `{n}`, `{n,}` and `{n,m}`.
    pub const REGEX: Self = Self(&Regex);
}

struct Regex;

impl Definition for Regex {
    fn signature(&self) -> Signature {
        let signature = Signature::new("regex", 1..=MANY, CellOrder::Fixed);
        Signature { required: &[Parameter::Pattern], may_repeat_cells: true, ..signature }
    }

    fn validate(&self, constraint: &Constraint, context: &Context) -> Result<(), Flaw> {
        compile(pattern(constraint), context.size()).map(drop).or_else(|reason| Flaw::in_field("pattern", reason))
    }

    fn moves_unrolled(&self, constraint: &Constraint, size: usize) -> usize {
        pattern_automaton(constraint, size).edges().len() * constraint.cells.len()
    }

    fn check(&self, constraint: &Constraint, context: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|digits| {
            accepts(&pattern_automaton(constraint, context.size()), digits.iter().map(|&digit| digit as Digit))
        })
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        follow(Arc::new(pattern_automaton(constraint, context.size())), &[&constraint.cells], out);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let pattern = pattern(constraint);
        Description {
            name: format!("the pattern line from {}", constraint.cells[0]),
            demand: format!("matches /{pattern}/"),
            legend: format!(
                "Along a navy line with an arrowhead, the digits match the regular expression /{pattern}/."
            ),
            marks: directed_line(constraint, Colour::Navy),
        }
    }
}

fn pattern(constraint: &Constraint) -> &str {
    constraint.pattern().unwrap_or_default()
}

/// The automaton that accepts what a valid constraint's pattern matches.
pub(crate) fn pattern_automaton(constraint: &Constraint, size: usize) -> StateMachine {
    compile(pattern(constraint), size).expect("the pattern is valid")
}
