//! Sandwich sums.

use super::common::{Step, broken_if_full, step_between, validate_crossing};
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Digit, Flaw, Grid, Lowering, MANY, Mark, Need, Rule,
    Signature, State,
};

impl Rule {
    /// The digits between the 1 and the highest digit of a row or column total the value. It lists the whole line, from
    /// the clue's end.
    pub const SANDWICH: Self = Self(&Sandwich);
}

struct Sandwich;

impl Definition for Sandwich {
    fn signature(&self) -> Signature {
        Signature { value: Need::Required, ..Signature::new("sandwich", 2..=MANY, CellOrder::EitherWay) }
    }

    fn validate(&self, constraint: &Constraint, context: &Context) -> Result<(), Flaw> {
        validate_crossing(&constraint.cells, context, LINE_STEPS, "a whole row or column")
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|digits| filling(digits) == constraint.value)
    }

    /// The state is how many crusts have been read, the first of them, and the filling's total and digits.
    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let (highest, wanted) = (context.size() as u32, constraint.number());
        let remembers_digits = context.size() <= LARGEST_EXACT_SIZE;
        let read = move |[crusts, first, total, used]: State, _, digit: Digit| {
            let (digit, bit) = (u32::from(digit), u32::from(remembers_digits) << digit);
            match (crusts, digit == 1 || digit == highest) {
                (0, true) => Some([1, digit, 0, 0]),
                (1, true) => (digit != first && total == wanted).then_some([2, 0, 0, 0]),
                (1, false) => {
                    (total + digit <= wanted && used & bit == 0).then_some([1, first, total + digit, used | bit])
                }
                (_, is_crust) => (!is_crust).then_some([crusts, 0, 0, 0]),
            }
        };
        out.table(&constraint.cells, [0; 4], read, |[crusts, ..]| crusts == 2);
    }

    fn describe(&self, constraint: &Constraint, size: usize) -> Description {
        let (cell, value) = (constraint.cells[0], constraint.number());
        let step = step_between(cell, constraint.cells[1]);
        let line = if step.0 == 0 { format!("row {}", cell.row + 1) } else { format!("column {}", cell.column + 1) };
        Description {
            name: format!("the {value} sandwich in {line}"),
            demand: format!("totals {value} between the 1 and the {size}"),
            legend: format!("A number beside a row or column is the total of the digits between its 1 and its {size}."),
            marks: vec![Mark::Outside { cell, step, value }],
        }
    }

    fn values_for(&self, _: &Constraint, digits: &[u32]) -> Vec<u32> {
        Vec::from_iter(filling(digits))
    }
}

const LINE_STEPS: &[Step] = &[(0, 1), (1, 0), (0, -1), (-1, 0)];

/// A table that knows that the filling's digits differ prunes more, but doubles with each digit of the grid.
const LARGEST_EXACT_SIZE: usize = 9;

/// The total between the 1 and the highest digit of a full line.
fn filling(line: &[u32]) -> Option<u32> {
    let place = |crust: usize| line.iter().position(|&digit| digit as usize == crust);
    let (low, high) = (place(1)?, place(line.len())?);
    Some(line[low.min(high) + 1..low.max(high)].iter().sum())
}
