//! Hidden skyscraper clues.

use super::outside::OutsideClue;
use crate::model::{Cell, CellOrder, Digit, Lowering, OutsideStyle, Rule, State};

impl Rule {
    /// Going in from the clue, the first digit that is lower than an earlier one is the value. It lists the whole row or
    /// column, from the clue's end.
    pub const HIDDEN_SKYSCRAPER: Self = Self(&OutsideClue {
        name: "hidden-skyscraper",
        noun: "hidden skyscraper",
        order: CellOrder::Fixed,
        least_value: 1,
        style: OutsideStyle::Diamond,
        value_of: first_hidden,
        lower,
        summed_places: |_| None,
        demand: |value, _| format!("makes {value} the first digit that is lower than the one before it"),
        legend: |_| {
            "A number in a diamond is the first digit, going in from it, that is lower than the one before.".into()
        },
    });
}

fn first_hidden(line: &[u32]) -> Option<u32> {
    line.windows(2).find(|pair| pair[1] < pair[0]).map(|pair| pair[1])
}

/// The state is the last digit while they rise, and then `FOUND`.
fn lower(cells: &[Cell], wanted: u32, out: &mut Lowering) {
    const FOUND: State = [0, 1, 0, 0];
    let read = move |state @ [last, ..]: State, _, digit: Digit| match (state == FOUND, u32::from(digit)) {
        (true, digit) => (digit != wanted).then_some(FOUND),
        (false, digit) if digit == wanted => (digit < last).then_some(FOUND),
        (false, digit) => (digit > last).then_some([digit, 0, 0, 0]),
    };
    out.table(cells, [0; 4], read, |state| state == FOUND);
}
