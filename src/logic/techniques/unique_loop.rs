//! Unique rectangles and longer loops: cells in which two digits could swap without breaking any rule.
//!
//! These hold only because the puzzle is known to have one solution.

use arrayvec::ArrayVec;

use super::guardians::{Guardians, Surcharges};
use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::scale::Rating;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::logic::wording::all_of;
use crate::model::{CellIndex, DigitSet};

const LONGEST_LOOP: usize = 10;

/// How many cells are tried from each start, which bounds the search on large grids.
const EFFORT: usize = 2000;

struct LoopSearch<'a> {
    board: &'a PencilGrid<'a>,
    pair: DigitSet,
    /// It turns at every cell, along a row first.
    path: ArrayVec<CellIndex, LONGEST_LOOP>,
    effort_left: usize,
}

pub fn find(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    if !board.has_one_solution {
        return CONTINUE;
    }
    for start in board.bivalue_cells().iter() {
        board.check_time()?;
        let path = [start].into_iter().collect();
        let mut search = LoopSearch { board, pair: board.candidates(start), path, effort_left: EFFORT };
        search.extend(0, DigitSet::EMPTY, sink)?;
    }
    CONTINUE
}

impl LoopSearch<'_> {
    /// So far `guarded` cells have the `extras` besides the pair.
    fn extend(&mut self, guarded: usize, extras: DigitSet, sink: &mut DeductionSink) -> Flow {
        let (board, length) = (self.board, self.path.len());
        let position = board.positions(self.path[length - 1])[(length - 1) % 2];
        if length % 2 == 0 && board.is_in(self.path[0], position.house) {
            return self.conclude(sink);
        }
        let both = board.places(position.house, self.pair.lowest()) & board.places(position.house, self.pair.highest());
        for cell in board.cells_at(position.house, both & !position.place) {
            let own = board.candidates(cell) - self.pair;
            let (guarded, extras) = (guarded + usize::from(!own.is_empty()), extras | own);
            let is_usable = guarded <= 2 || extras.single().is_some();
            // A loop is found from its first unguarded cell.
            let is_found_earlier = own.is_empty() & (cell < self.path[0]);
            if !is_usable | is_found_earlier {
                continue;
            }
            let next_line = board.positions(cell)[length % 2].house;
            let is_new_line = self.path[1..].iter().all(|&earlier| !board.is_in(earlier, next_line));
            if is_new_line && length < LONGEST_LOOP && self.effort_left > 0 {
                self.effort_left -= 1;
                self.path.push(cell);
                self.extend(guarded, extras, sink)?;
                self.path.pop();
            }
        }
        CONTINUE
    }

    /// Whether every house and cage would keep its digits if the two swapped, and no other clue would notice.
    fn can_swap(&self) -> bool {
        let is_balanced = |contains: &dyn Fn(CellIndex) -> bool| {
            let signs = self.path.iter().zip([1, -1].into_iter().cycle());
            signs.filter(|&(&cell, _)| contains(cell)).map(|(_, sign)| sign).sum::<i32>() == 0
        };
        self.path.iter().all(|&cell| {
            !self.board.clues.cells.contains(cell)
                && self.board.positions(cell)[2..]
                    .iter()
                    .all(|position| is_balanced(&|other| self.board.is_in(other, position.house)))
                && is_balanced(&|other| self.board.cage_around(cell).contains(&other))
        })
    }

    fn conclude(&self, sink: &mut DeductionSink) -> Flow {
        let (board, cells) = (self.board, self.path.iter().copied());
        if !self.can_swap() {
            return CONTINUE;
        }
        let marks = board.marks(cells.clone(), board.all_digits() - self.pair);
        if marks.is_empty() {
            return CONTINUE;
        }
        board.check_time()?;
        let pattern = || {
            let (names, pair) = (board.cell_list(cells.clone()), all_of(self.pair));
            let text = format!("If {names} held only {pair}, those could swap and give a second solution");
            Reason::from_cells(board, text, self.path.to_vec())
        };
        let (technique, length): (_, Rating) = match self.path.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 1),
            8 => (Technique::UniqueLoop, 2),
            _ => (Technique::UniqueLoop, 5),
        };
        let surcharges = Surcharges { one_cell: length, several_cells: length, subset: length };
        Guardians { marks, technique, surcharges, pattern: &pattern }.conclude(board, sink)
    }
}
