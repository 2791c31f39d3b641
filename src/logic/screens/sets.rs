//! Cells of one house that have few digits between them.

use arrayvec::ArrayVec;

use crate::MAX_SIZE;
use crate::bits::{bits, small_count};
use crate::filters::matching;
use crate::logic::board::{PencilGrid, is_pair};
use crate::logic::sight::Places;
use crate::model::{CellIndex, Digit, DigitSet, HouseIndex};

/// The most cells in an almost locked set.
const LARGEST_SET: usize = 5;

/// Cells of a house with one more digit between them than there are cells.
#[derive(Clone, Copy)]
pub struct AlmostLockedSet {
    pub house: HouseIndex,
    pub places: Places,
    pub digits: DigitSet,
    /// The number of cells.
    pub size: usize,
}

impl AlmostLockedSet {
    /// A house's cells with two candidates, which are the smallest such sets.
    pub fn of_single_cells(board: &PencilGrid, house: HouseIndex) -> impl Iterator<Item = Self> {
        let places = board.places_where(house, |cell| is_pair(board.candidates(cell).0));
        let digits_at = move |place: usize| board.candidates(board.house(house)[place]);
        bits(places).map(move |place| Self { house, places: 1 << place, digits: digits_at(place), size: 1 })
    }

    pub fn cells<'a>(&self, board: &PencilGrid<'a>) -> impl Iterator<Item = CellIndex> + Clone + use<'a> {
        board.cells_at(self.house, self.places)
    }

    #[inline]
    pub fn places_for(&self, board: &PencilGrid, digit: Digit) -> Places {
        self.places & board.places(self.house, digit)
    }

    pub fn cells_for<'a>(
        &self,
        board: &PencilGrid<'a>,
        digit: Digit,
    ) -> impl Iterator<Item = CellIndex> + Clone + use<'a> {
        board.cells_at(self.house, self.places_for(board, digit))
    }
}

/// Subsets remove exactly the candidates that no way of filling the house uses.
pub fn has_subset(board: &PencilGrid, house: HouseIndex) -> bool {
    let blanks = || board.cells_at(house, board.blank_places(house)).map(|cell| board.candidates(cell));
    let mut usable: ArrayVec<DigitSet, MAX_SIZE> = blanks().collect();
    matching::filter(&mut usable).is_none() || blanks().ne(usable.iter().copied())
}

pub fn almost_locked(board: &PencilGrid, house: HouseIndex) -> Vec<AlmostLockedSet> {
    let cells = bits(board.blank_places(house)).map(|place| (1 << place, board.candidates(board.house(house)[place])));
    let cells: ArrayVec<(Places, DigitSet), MAX_SIZE> = cells.collect();
    let mut sets = Vec::with_capacity(4 * cells.len());
    grow(AlmostLockedSet { house, places: 0, digits: DigitSet::EMPTY, size: 0 }, &cells, &mut sets);
    sets
}

/// Adds each of the `rest` to the `chosen` cells, and then goes on with the later ones.
fn grow(chosen: AlmostLockedSet, mut rest: &[(Places, DigitSet)], sets: &mut Vec<AlmostLockedSet>) {
    let size = chosen.size + 1;
    while let [(place, digits), later @ ..] = rest {
        let set = AlmostLockedSet { places: chosen.places | place, digits: chosen.digits | *digits, size, ..chosen };
        let width = small_count(set.digits.0);
        if width == size + 1 && size > 1 {
            sets.push(set);
        }
        // The set can still come down to one spare digit only if enough cells are left to add.
        if size < LARGEST_SET && !later.is_empty() && width <= LARGEST_SET.min(size + later.len()) + 1 {
            grow(set, later, sets);
        }
        rest = later;
    }
}
