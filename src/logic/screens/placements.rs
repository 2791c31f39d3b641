//! The ways to place one digit in every house that lacks it.

use arrayvec::ArrayVec;

use crate::MAX_SIZE;
use crate::bits::bits;
use crate::logic::board::PencilGrid;
use crate::logic::sight::Places;
use crate::model::{CellIndex, CellSet, Digit, HouseIndex};

/// How many cells are tried for one digit. Only on large grids does that run out, and the rest then count as strays.
const EFFORT: usize = 5000;

/// For each row, the places that see no chosen cell.
type Free = [Places; MAX_SIZE];

/// Stands for the places of a row that needs none. No cell sees it.
const SERVED: Places = 1 << MAX_SIZE;

struct PlacementSearch<'a> {
    board: &'a PencilGrid<'a>,
    digit: Digit,
    /// The rows that lack the digit.
    rows: ArrayVec<HouseIndex, MAX_SIZE>,
    /// For each row, the places that no placement has used yet.
    unused: [Places; MAX_SIZE],
    /// The cells of the placement so far.
    chosen: ArrayVec<CellIndex, MAX_SIZE>,
    effort_left: usize,
}

/// The cells that have the digit as a candidate, but are in no placement of it.
pub fn strays(board: &PencilGrid, digit: Digit) -> CellSet {
    let rows: ArrayVec<HouseIndex, MAX_SIZE> = (0..board.size).filter(|&row| board.places(row, digit) != 0).collect();
    let mut free = [SERVED; MAX_SIZE];
    rows.iter().for_each(|&row| free[row] = board.places(row, digit));
    let mut search = PlacementSearch { board, digit, rows, unused: free, chosen: ArrayVec::new(), effort_left: EFFORT };
    let mut strays = CellSet::EMPTY;
    for first in 0..search.rows.len() {
        search.rows.swap(0, first);
        let row = search.rows[0];
        for column in bits(search.unused[row]) {
            if !search.place(1 << column, &free) {
                strays.insert(row * board.size + column);
            }
        }
    }
    strays
}

impl PlacementSearch<'_> {
    /// Whether one of these places in the next row leads to a whole placement.
    fn place(&mut self, places: Places, free: &Free) -> bool {
        let row = self.rows[self.chosen.len()];
        for column in bits(places) {
            let Some(effort_left) = self.effort_left.checked_sub(1) else { return false };
            self.effort_left = effort_left;
            let cell = row * self.board.size + column;
            let (mut left, mut is_stuck) = (*free, false);
            left[row] = SERVED;
            for (left, seen) in left[..self.board.size].iter_mut().zip(self.board.seen_from(cell)) {
                *left &= !seen;
                is_stuck |= *left == 0;
            }
            self.chosen.push(cell);
            let is_found = !is_stuck && self.go_on(&left);
            self.chosen.pop();
            if is_found {
                self.unused[row] &= !(1 << column);
                return true;
            }
        }
        false
    }

    fn go_on(&mut self, free: &Free) -> bool {
        let Some(&row) = self.rows.get(self.chosen.len()) else { return self.serves_extra_houses() };
        // Unused places come first, so that few placements cover them all.
        let (unused, used) = (free[row] & self.unused[row], free[row] & !self.unused[row]);
        (unused != 0 && self.place(unused, free)) || (used != 0 && self.place(used, free))
    }

    /// A cell in every row is also one in every column and block, but may miss a diagonal or an extra house.
    fn serves_extra_houses(&self) -> bool {
        let board = self.board;
        let first_extra = if board.houses().len() > 2 * board.size && board.is_block(2 * board.size) { 3 } else { 2 };
        (first_extra * board.size..board.houses().end).all(|house| {
            board.places(house, self.digit) == 0 || self.chosen.iter().any(|&cell| board.is_in(cell, house))
        })
    }
}
