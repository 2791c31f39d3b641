//! Cells that hold the same digit, whichever it is. That digit must suit them all, and have a place in every house.

use itertools::Itertools;

use crate::bits::bits;
use crate::logic::board::{PencilGrid, Places, is_single};
use crate::logic::clusters::Cluster;
use crate::logic::deduction::Reason;
use crate::logic::effect::Marks;
use crate::logic::notation;
use crate::logic::scale::Rating;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::{capitalized, one_of};
use crate::model::{CellIndex, DigitSet, HouseIndex};

/// The most cells that are shown to repeat the first.
const MOST_LINKS: usize = 4;

/// Why a further cell holds the same digit.
#[derive(Clone, Copy)]
enum Link<'a> {
    /// A clue or a difference makes its two cells equal.
    Equal(&'a Cluster),
    /// The digit has one place left in this house.
    LastPlace(HouseIndex),
}

#[derive(Clone)]
struct Twins<'a> {
    cells: Vec<CellIndex>,
    /// One for each cell after the first.
    links: Vec<Link<'a>>,
    /// The candidates that they share.
    digits: DigitSet,
}

pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let is_equality = |pair: &&Cluster| pair.cells.len() == 2 && pair.ways.iter().all(|way| way[0] == way[1]);
    let equalities = state.clusters().iter().filter(is_equality).map(Link::Equal);
    let links = equalities.chain(board.houses().map(Link::LastPlace)).collect_vec();
    for first in board.cells().filter(|&cell| board.digit(cell).is_none()) {
        board.check_time()?;
        let start = Twins { cells: vec![first], links: Vec::new(), digits: board.candidates(first) };
        let mut twins = start.clone();
        while let Some(longer) = links.iter().find_map(|&link| twins.with(board, link)) {
            twins = longer;
            if twins.losses(board).is_some() {
                let twins = twins.shortened(board, &start);
                twins.conclude(state, sink)?;
                break;
            }
        }
    }
    CONTINUE
}

impl<'a> Twins<'a> {
    /// The places of a house, filled ones too, that see none of the cells. `None` if one of the cells is in it.
    fn places(&self, board: &PencilGrid, house: HouseIndex) -> Option<Places> {
        let unseen =
            self.cells.iter().fold(board.all_digits().0, |unseen, &cell| unseen & !board.seen_from(cell)[house]);
        self.cells.iter().all(|&cell| !board.is_in(cell, house)).then_some(unseen)
    }

    /// One more cell, if the link gives one.
    fn with(&self, board: &PencilGrid, link: Link<'a>) -> Option<Self> {
        let cell = match link {
            Link::Equal(pair) => {
                pair.cells.iter().copied().filter(|cell| !self.cells.contains(cell)).exactly_one().ok()?
            }
            Link::LastPlace(house) => {
                let places = self.places(board, house)? & board.places_of_any(house, self.digits);
                let is_forced = is_single(places) && self.digits.is_subset_of(board.missing(house));
                board.house(house)[bits(places).next().filter(|_| is_forced)?]
            }
        };
        if self.links.len() >= 2 * MOST_LINKS {
            return None;
        }
        let mut longer = self.clone();
        longer.cells.push(cell);
        longer.links.push(link);
        longer.digits &= board.candidates(cell);
        Some(longer)
    }

    /// The candidates that go, with the house that has no place for them if that is why.
    fn losses(&self, board: &PencilGrid) -> Option<(Marks, Option<HouseIndex>)> {
        let marks = |digits| Some(board.marks(self.cells.iter().copied(), digits)).filter(|marks| !marks.is_empty());
        let homeless = |house| {
            let places = self.places(board, house)?;
            let digits = self.digits & board.missing(house) & board.digits_where(house, |own| own & places == 0);
            Some((marks(digits)?, Some(house)))
        };
        let unshared = marks(board.all_digits() - self.digits).map(|marks| (marks, None));
        unshared.or_else(|| board.houses().find_map(homeless))
    }

    /// Without the links that it can do without.
    fn shortened(mut self, board: &PencilGrid, start: &Self) -> Self {
        for skipped in (0..self.links.len()).rev() {
            let mut others = self.links.iter().enumerate().filter(|&(number, _)| number != skipped);
            let shorter = others.try_fold(start.clone(), |twins, (_, &link)| twins.with(board, link));
            if let Some(shorter) =
                shorter.filter(|shorter| !shorter.links.is_empty() && shorter.losses(board).is_some())
            {
                self = shorter;
            }
        }
        self
    }

    fn conclude(&self, state: &State, sink: &mut DeductionSink) -> Flow {
        let Some((marks, house)) = self.losses(&state.board).filter(|_| self.links.len() <= MOST_LINKS) else {
            return CONTINUE;
        };
        let lost = marks[0].1;
        sink.remove(Technique::SameDigit, self.links.len() as Rating - 1, marks, || self.reason(state, house, lost))
    }

    fn reason(&self, state: &State, crowded: Option<HouseIndex>, lost: DigitSet) -> Reason {
        let board = &state.board;
        let text = format!("Follow the digit of {}", board.pencilled([self.cells[0]]));
        let mut reason = Reason::from_cells(board, text, self.cells.clone());
        for (&cell, &link) in self.cells[1..].iter().zip(&self.links) {
            let name = board.cell_name(cell);
            reason = match link {
                Link::Equal(pair) => reason.and(pair.subject(state)).then(&format!(" must repeat it in {name}")),
                Link::LastPlace(house) => {
                    let text = format!(". In {} it can only go in {name}", board.house_name(house));
                    reason.then(&text).using_house(board, house, board.candidates(self.cells[0]))
                }
            };
        }
        reason.brief = format!("same digit in {}", notation::cells(board, self.cells.iter().copied()));
        let Some(house) = crowded else {
            return reason.then(&format!(". These cells share only {}", one_of(self.digits)));
        };
        let text = format!(
            ". {} has no place for {} that sees none of them",
            capitalized(board.house_name(house)),
            one_of(lost)
        );
        reason.then(&text).using_house(board, house, lost)
    }
}
