//! Sandwich sums.

use super::outside::OutsideClue;
use crate::model::{Cell, CellOrder, Digit, Lowering, OutsideStyle, Rule, State};

impl Rule {
    /// The digits between the 1 and the highest digit of a row or column total the value. It lists the whole line, from
    /// the clue's end.
    pub const SANDWICH: Self = Self(&OutsideClue {
        name: "sandwich",
        noun: "sandwich",
        order: CellOrder::EitherWay,
        least_value: 0,
        style: OutsideStyle::Plain,
        value_of: filling,
        lower,
        demand: |value, size| format!("totals {value} between the 1 and the {size}"),
        legend: |size| {
            format!("A number beside a row or column is the total of the digits between its 1 and its {size}.")
        },
    });
}

/// A table that knows that the filling's digits differ prunes more, but doubles with each digit of the grid.
const LARGEST_EXACT_SIZE: usize = 9;

/// The total between the 1 and the highest digit of a full line.
fn filling(line: &[u32]) -> Option<u32> {
    let place = |crust: usize| line.iter().position(|&digit| digit as usize == crust);
    let (low, high) = (place(1)?, place(line.len())?);
    Some(line[low.min(high) + 1..low.max(high)].iter().sum())
}

/// The state is how many crusts have been read, the first of them, and the filling's total and digits.
fn lower(cells: &[Cell], wanted: u32, out: &mut Lowering) {
    let (highest, remembers_digits) = (cells.len() as u32, cells.len() <= LARGEST_EXACT_SIZE);
    let read = move |[crusts, first, total, used]: State, _, digit: Digit| {
        let (digit, bit) = (u32::from(digit), u32::from(remembers_digits) << digit);
        match (crusts, digit == 1 || digit == highest) {
            (0, true) => Some([1, digit, 0, 0]),
            (1, true) => (digit != first && total == wanted).then_some([2, 0, 0, 0]),
            (1, false) => (total + digit <= wanted && used & bit == 0).then_some([1, first, total + digit, used | bit]),
            (_, is_crust) => (!is_crust).then_some([crusts, 0, 0, 0]),
        }
    };
    out.table(cells, [0; 4], read, |[crusts, ..]| crusts == 2);
}
