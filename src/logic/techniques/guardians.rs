//! What follows when one of a few candidates must be true, or else the puzzle would have two solutions.

use itertools::Itertools;

use super::covers::each_cover;
use crate::logic::board::{PencilGrid, Places};
use crate::logic::deduction::Reason;
use crate::logic::effect::{Marks, digits_in};
use crate::logic::scale::Rating;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::logic::wording::{all_of, list, one_of, symbol};
use crate::model::{CellIndex, DigitSet, HouseIndex};

/// The most other cells that join the guardians in a subset.
const MOST_PARTNERS: usize = 4;

/// What each form of the argument adds to the technique's rating.
pub struct Surcharges {
    pub one_cell: Rating,
    pub several_cells: Rating,
    /// With one partner. Each further one adds a tenth.
    pub subset: Rating,
}

/// The candidates that stand between the board and a deadly pattern.
pub struct Guardians<'a> {
    pub marks: Marks,
    pub technique: Technique,
    pub surcharges: Surcharges,
    /// Says why the pattern is deadly.
    pub pattern: &'a dyn Fn() -> Reason,
}

impl Guardians<'_> {
    pub fn conclude(&self, board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
        let cells = self.marks.iter().map(|mark| mark.0).collect_vec();
        let digits = digits_in(&self.marks);
        if let [cell] = cells[..] {
            let others = board.marks([cell], board.all_digits() - digits);
            return sink.remove(self.technique, self.surcharges.one_cell, others, || self.reason(board, String::new()));
        }
        if let Some(digit) = digits.single() {
            let marks = board.ruled_out_by(digit, cells.iter().copied());
            sink.remove(self.technique, self.surcharges.several_cells, marks, || self.reason(board, String::new()))?;
        }
        for house in board.houses_holding(&cells) {
            let places = board.places_where(house, |cell| cells.contains(&cell));
            self.with_confined_digit(board, house, places, digits, sink)?;
            self.with_subset(board, house, places, digits, sink)?;
        }
        CONTINUE
    }

    /// Two guarded cells that must also hold some other digit have no room for a third.
    fn with_confined_digit(
        &self,
        board: &PencilGrid,
        house: HouseIndex,
        places: Places,
        digits: DigitSet,
        sink: &mut DeductionSink,
    ) -> Flow {
        let mut confined = (board.all_digits() - digits).iter().filter(|&digit| board.places(house, digit) == places);
        let (Some(digit), 2) = (confined.next(), self.marks.len()) else { return CONTINUE };
        let others = |&(cell, kept): &(CellIndex, DigitSet)| {
            board.marks([cell], board.all_digits() - kept - DigitSet::of(digit))
        };
        sink.remove(self.technique, self.surcharges.several_cells, self.marks.iter().flat_map(others).collect(), || {
            let rest = format!(
                ". The other of the two is {}, which has no other place in {}",
                symbol(digit),
                board.house_name(house)
            );
            self.reason(board, rest).using_house(board, house, DigitSet::of(digit))
        })
    }

    /// The guardians act as one cell in a naked subset.
    fn with_subset(
        &self,
        board: &PencilGrid,
        house: HouseIndex,
        places: Places,
        digits: DigitSet,
        sink: &mut DeductionSink,
    ) -> Flow {
        let widened = board.house(house).iter().enumerate().map(|(number, &cell)| {
            let is_partner = places & (1 << number) == 0 && board.digit(cell).is_none();
            if is_partner { (board.candidates(cell) | digits).0 } else { 0 }
        });
        for count in (digits.len() - 1).max(1)..=MOST_PARTNERS {
            each_cover(widened.clone(), count, count + 1, |partners, used| {
                let (used, cells) = (DigitSet(used), board.cells_at(house, partners));
                let others = board.cells_at(house, board.places_of_any(house, used) & !places & !partners);
                sink.remove(
                    self.technique,
                    self.surcharges.subset + count as Rating - 1,
                    board.marks(others, used),
                    || {
                        let (partners, name) = (board.pencilled(cells.clone()), board.house_name(house));
                        let rest = format!(". With {partners}, that uses up {} in {name}", all_of(used));
                        self.reason(board, rest).using_cells(board, cells)
                    },
                )
            })?;
        }
        CONTINUE
    }

    fn reason(&self, board: &PencilGrid, rest: String) -> Reason {
        let mut reason = (self.pattern)();
        reason.text += &match self.marks[..] {
            [(cell, _)] => format!(". Only {} can prevent that", board.cell_name(cell)),
            _ => {
                let options =
                    self.marks.iter().map(|&(cell, digits)| format!("{} is {}", board.cell_name(cell), one_of(digits)));
                format!(". To prevent that, {}{rest}", list(options, "or"))
            }
        };
        reason
    }
}
