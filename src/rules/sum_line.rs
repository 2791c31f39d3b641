//! Lines that split into runs of one total.

use super::common::broken_if_full;
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Digit, DigitSet, Flaw, Grid, Lowering, MANY,
    Mark, Need, Parameter, Rule, Signature, State,
};

impl Rule {
    /// The line splits, with nothing left over, into runs that each total the value. A [loop](Constraint::with_loop) may
    /// be split starting at any cell, and does not list its first cell again.
    pub const SUM_LINE: Self = Self(&SumLine);
}

struct SumLine;

/// Remembering how a loop began squares its states, and in a longer one tells little.
const LONGEST_REMEMBERED: usize = 8;

/// Such a loop's first cells are read again after its last, so that the runs across the join are seen.
const OVERLAP: usize = 2;

impl Definition for SumLine {
    fn signature(&self) -> Signature {
        let signature = Signature::new("sum-line", 1..=MANY, CellOrder::EitherWay);
        Signature { value: Need::Required, optional: &[Parameter::Loop], may_repeat_cells: true, ..signature }
    }

    fn validate(&self, constraint: &Constraint, _: &Context) -> Result<(), Flaw> {
        let last = constraint.cells.len() - 1;
        if constraint.number() == 0 {
            Flaw::in_field("value", "the runs of a `sum-line` cannot total 0")
        } else if constraint.is_loop() && last > 0 && constraint.cells[0] == constraint.cells[last] {
            Flaw::at_cell(last, "a loop does not list its first cell again")
        } else {
            Ok(())
        }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|digits| {
            let starts = if constraint.is_loop() { digits.len() } else { 1 };
            (0..starts).any(|start| splits(&[&digits[start..], &digits[..start]].concat(), constraint.number()))
        })
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let (cells, wanted, digits) = (&constraint.cells[..], constraint.number(), context.geometry.digits());
        if wanted as usize > cells.len() * context.size() {
            return out.refute(cells);
        }
        // The state is what the first run had before the first cell, and the total of the run so far.
        let moves = move |[before, total, ..]: State, _, add: &mut dyn FnMut(DigitSet, State)| {
            for digit in digits.iter().filter(|&digit| total + u32::from(digit) <= wanted) {
                add(DigitSet::of(digit), [before, (total + u32::from(digit)) % wanted, 0, 0]);
            }
        };
        let starts = 0..if constraint.is_loop() { wanted } else { 1 };
        if !constraint.is_loop() || cells.len() <= LONGEST_REMEMBERED {
            let starts = starts.map(|before| [before, before, 0, 0]).collect();
            return out.automaton(cells, starts, moves, |[before, total, ..]| before == total);
        }
        // A loop ends as it began just if its whole total is a multiple, so the start may be forgotten.
        let overlapping = [cells, &cells[..OVERLAP]].concat();
        out.automaton(&overlapping, starts.map(|before| [0, before, 0, 0]).collect(), moves, |_| true);
        let read = move |[rest, ..]: State, _, digit: Digit| Some([(rest + u32::from(digit)) % wanted, 0, 0, 0]);
        out.table(cells, [0; 4], read, |[rest, ..]| rest == 0);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let (mut cells, total) = (constraint.cells.to_vec(), constraint.number());
        let shape = if constraint.is_loop() { "loop" } else { "line" };
        cells.extend(constraint.is_loop().then_some(cells[0]));
        // A line that ends where it began would pass for a loop.
        let is_drawn = constraint.is_loop() || cells.first() != cells.last();
        Description {
            name: format!("the sum {shape} from {}", cells[0]),
            demand: format!("splits into runs that each total {total}"),
            legend: format!("A brown line splits into runs that each total {total}, where digits may repeat."),
            marks: Vec::from_iter(is_drawn.then_some(Mark::Line { cells, colour: Colour::Brown })),
        }
    }
}

fn splits(digits: &[u32], wanted: u32) -> bool {
    digits.iter().fold(0, |total, digit| if total + digit == wanted { 0 } else { total + digit }) == 0
}
