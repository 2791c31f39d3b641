//! Sandwich sums.

use std::ops::Range;

use super::outside::OutsideClue;
use crate::model::{Cell, CellOrder, Digit, DigitSet, Lowering, OutsideStyle, Rule, State, combinations};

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
        summed_places: between_crusts,
        demand: |value, size| format!("totals {value} between the 1 and the {size}"),
        legend: |size| {
            format!("A number beside a row or column is the total of the digits between its 1 and its {size}.")
        },
    });
}

/// Only a grid above 9x9 has more. It gets a table, which does not know that the filling's digits differ.
const MOST_CASES: usize = 240;

/// The total between the 1 and the highest digit of a full line.
fn filling(line: &[u32]) -> Option<u32> {
    let place = |crust: usize| line.iter().position(|&digit| digit as usize == crust);
    let (low, high) = (place(1)?, place(line.len())?);
    Some(line[low.min(high) + 1..low.max(high)].iter().sum())
}

fn between_crusts(line: &[Digit]) -> Option<Range<usize>> {
    let place = |crust: usize| line.iter().position(|&digit| usize::from(digit) == crust);
    let (low, high) = (place(1)?, place(line.len())?);
    Some(low.min(high) + 1..low.max(high))
}

/// There is a case for each set of digits that the filling may have, at each place where it fits.
fn lower(cells: &[Cell], wanted: u32, out: &mut Lowering) {
    let size = cells.len();
    let crusts = DigitSet::of(1) | DigitSet::of(size as Digit);
    let inner = DigitSet::all(size) - crusts;
    let fillings = (0..=inner.len()).flat_map(|length| combinations(inner, length, wanted));
    let placed = fillings.flat_map(|filling| (0..size - filling.len() - 1).map(move |first| (filling, first)));
    let placed: Vec<(DigitSet, usize)> = placed.take(MOST_CASES + 1).collect();
    if placed.len() > MOST_CASES {
        return lower_to_table(cells, wanted, out);
    }
    let case = |(filling, first): (DigitSet, usize)| {
        let last = first + filling.len() + 1;
        (0..size).map(move |place| match place {
            _ if place == first || place == last => crusts,
            _ if (first..last).contains(&place) => filling,
            _ => inner - filling,
        })
    };
    out.cases(cells, placed.into_iter().map(case));
}

/// The state is how many crusts have been read, the first of them, and the filling's total.
fn lower_to_table(cells: &[Cell], wanted: u32, out: &mut Lowering) {
    let highest = cells.len() as u32;
    let read = move |[crusts, first, total, _]: State, _, digit: Digit| {
        let digit = u32::from(digit);
        match (crusts, digit == 1 || digit == highest) {
            (0, true) => Some([1, digit, 0, 0]),
            (1, true) => (digit != first && total == wanted).then_some([2, 0, 0, 0]),
            (1, false) => (total + digit <= wanted).then_some([1, first, total + digit, 0]),
            (_, is_crust) => (!is_crust).then_some([crusts, 0, 0, 0]),
        }
    };
    out.table(cells, [0; 4], read, |[crusts, ..]| crusts == 2);
}
