//! The column orders that give a full grid its smallest second row.
//!
//! The first row always reads `123456789`. Each digit of the second is then the place of the column that has it in
//! the first, so columns are placed one at a time, each pulling that partner as far left as it can go.

use std::cmp::Ordering;

use super::lines::{LineIndex, Lines};
use super::transform::Transform;

const OPEN: u8 = u8::MAX;

/// Every first line and column order with which the second row is smallest.
pub(super) fn best_starts(lines: &Lines) -> Vec<Transform> {
    let mut search = SecondRow { first: 0, partners: [0; 9], smallest: [OPEN; 9], starts: Vec::new() };
    for first in 0..18 {
        let mut column_of = [0; 10];
        (0..9).for_each(|column| column_of[usize::from(lines.digits(first)[usize::from(column)])] = column);
        for second in [1, 2].map(|step| first / 3 * 3 + (first + step) % 3) {
            search.first = first;
            search.partners = std::array::from_fn(|column| column_of[usize::from(lines.digits(second)[column])]);
            search.fill(0, ColumnOrder::EMPTY);
        }
    }
    search.starts
}

/// A column order in the making. Stacks, and the columns of each, take their places from the left.
#[derive(Clone, Copy)]
struct ColumnOrder {
    column_at: [u8; 9],
    place_of: [u8; 9],
    /// For each stack of the grid, the place that its next column gets.
    next_place: [u8; 3],
    stacks_placed: u8,
}

impl ColumnOrder {
    const EMPTY: Self = Self { column_at: [OPEN; 9], place_of: [OPEN; 9], next_place: [OPEN; 3], stacks_placed: 0 };

    /// The place that a column has, or else the first that it can get.
    fn first_place(&self, column: u8) -> u8 {
        match (self.place_of[usize::from(column)], self.next_place[usize::from(column / 3)]) {
            (OPEN, OPEN) => 3 * self.stacks_placed,
            (OPEN, place) | (place, _) => place,
        }
    }

    /// Puts a column in its [first place](Self::first_place).
    fn assign_place(&mut self, column: u8) -> u8 {
        let place = self.first_place(column);
        if self.place_of[usize::from(column)] == OPEN {
            self.stacks_placed += u8::from(place.is_multiple_of(3));
            self.next_place[usize::from(column / 3)] = place + 1;
            self.place_of[usize::from(column)] = place;
            self.column_at[usize::from(place)] = column;
        }
        place
    }
}

struct SecondRow {
    first: LineIndex,
    /// For each column, the one whose digit in the first line is its digit in the second.
    partners: [u8; 9],
    smallest: [u8; 9],
    starts: Vec<Transform>,
}

impl SecondRow {
    fn fill(&mut self, place: u8, order: ColumnOrder) {
        let columns = match order.column_at.get(usize::from(place)) {
            None => return self.starts.push(Transform::starting_with(self.first, order.column_at)),
            Some(&OPEN) if place.is_multiple_of(3) => 0..9,
            Some(&OPEN) => {
                let stack = order.column_at[usize::from(place) - 1] / 3;
                3 * stack..3 * stack + 3
            }
            Some(&column) => column..column + 1,
        };
        for column in columns.filter(|&column| order.first_place(column) == place) {
            let mut order = order;
            order.assign_place(column);
            if self.admits(usize::from(place), order.assign_place(self.partners[usize::from(column)])) {
                self.fill(place + 1, order);
            }
        }
    }

    /// Whether a row that equals the smallest so far up to `place` can go on with this value.
    fn admits(&mut self, place: usize, value: u8) -> bool {
        let ordering = value.cmp(&self.smallest[place]);
        if ordering == Ordering::Less {
            self.smallest[place..].fill(OPEN);
            self.smallest[place] = value;
            self.starts.clear();
        }
        ordering != Ordering::Greater
    }
}
