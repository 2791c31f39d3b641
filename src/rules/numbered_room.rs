//! Numbered rooms.

use super::index::lower_pointer;
use super::outside::OutsideClue;
use crate::model::{Cell, CellOrder, Lowering, OutsideStyle, Rule};

impl Rule {
    /// With X in the nearest cell, the Xth cell holds the value. It lists the whole row or column, from the clue's end.
    pub const NUMBERED_ROOM: Self = Self(&OutsideClue {
        name: "numbered-room",
        noun: "numbered room",
        order: CellOrder::Fixed,
        least_value: 1,
        style: OutsideStyle::Hash,
        value_of: |line| line.get(line[0] as usize - 1).copied(),
        lower: point_at,
        summed_places: |_| None,
        demand: |value, _| format!("has its {value} at the place that its first digit names"),
        legend: |_| "A number after # is the Xth digit from it, where X is the nearest digit.".into(),
    });
}

fn point_at(cells: &[Cell], digit: u32, out: &mut Lowering) {
    lower_pointer(cells[0], cells, digit, out);
}
