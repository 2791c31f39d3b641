//! Skyscraper clues.

use super::outside::OutsideClue;
use crate::model::{Cell, CellOrder, Digit, Lowering, OutsideStyle, Rule, State};

impl Rule {
    /// Going in from the clue, as many digits as the value exceed all before them. It lists the whole row or column, from
    /// the clue's end.
    pub const SKYSCRAPER: Self = Self(&OutsideClue {
        name: "skyscraper",
        noun: "skyscraper clue",
        order: CellOrder::Fixed,
        least_value: 1,
        style: OutsideStyle::Square,
        value_of: visible,
        lower,
        summed_places: |_| None,
        demand: |value, _| format!("sees just {value} of its digits, as higher ones hide lower ones"),
        legend: |_| "A boxed number counts the digits, going in from it, that are higher than all before them.".into(),
    });
}

fn visible(line: &[u32]) -> Option<u32> {
    let is_visible = |&place: &usize| line[..place].iter().all(|&earlier| earlier < line[place]);
    Some((0..line.len()).filter(is_visible).count() as u32)
}

/// The state is the highest digit so far, and how many have been seen. The digits up to it must fill the cells so far.
fn lower(cells: &[Cell], wanted: u32, out: &mut Lowering) {
    let read = move |[highest, seen, ..]: State, place: usize, digit: Digit| {
        let digit = u32::from(digit);
        let next @ [top, count, ..] = [highest.max(digit), seen + u32::from(digit > highest), 0, 0];
        (digit != highest && top as usize > place && count <= wanted).then_some(next)
    };
    out.table(cells, [0; 4], read, move |[_, seen, ..]| seen == wanted);
}
