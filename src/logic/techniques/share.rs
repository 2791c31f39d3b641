//! The cells that a cage, a sum or some clues have in one house, and how many of some digits they must take there.

use std::rc::Rc;

use itertools::Itertools;

use super::alternation::Alternation;
use super::clue_wording::demand;
use crate::bits::small_count;
use crate::filters::cage::Fit;
use crate::logic::board::{PencilGrid, Places, is_single};
use crate::logic::clusters::Cluster;
use crate::logic::deduction::Reason;
use crate::logic::effect::Marks;
use crate::logic::state::{CageKinds, State};
use crate::logic::sums::KnownSum;
use crate::logic::ways::{Projection, Usage};
use crate::logic::wording::combination_list;
use crate::model::{CellIndex, Digit, DigitSet, HouseIndex};

/// The most sets of digits that are written out.
const MOST_LISTED: usize = 6;

pub struct Share<'a> {
    house: HouseIndex,
    pub places: Places,
    source: Source<'a>,
}

/// Digits that a house lacks, to be counted.
#[derive(Clone, Copy)]
pub enum Counted {
    /// Up to three, made up with zeros.
    Few([Digit; 3]),
    /// All but so few.
    AllBut([Digit; 3]),
    Many,
}

enum Source<'a> {
    /// With the sets of digits that it can have in the house.
    Cluster(&'a Cluster, Rc<Projection>),
    /// A cage with too many ways to be a cluster, and what it has outside the house.
    Cage(&'a KnownSum, Outside),
    Alternation(&'a Alternation),
}

/// The cells of a cage that lie outside a house.
#[derive(Clone, Copy)]
struct Outside {
    cells: usize,
    candidates: DigitSet,
}

impl Outside {
    fn new(board: &PencilGrid, sum: &KnownSum, house: HouseIndex) -> Self {
        let outside = sum.cells.iter().filter(|&&cell| !board.is_in(cell, house));
        let candidates = outside.clone().fold(DigitSet::EMPTY, |digits, &cell| digits | board.candidates(cell));
        Self { cells: outside.count(), candidates }
    }

    /// How many of some digits of the cage cannot go in them.
    #[inline]
    fn overflow(self, digits: DigitSet) -> usize {
        small_count(digits.0) - small_count((self.candidates & digits).0).min(self.cells)
    }
}

impl<'a> Share<'a> {
    /// The shares of two or more cells.
    pub fn all_in(state: &'a State, house: HouseIndex) -> Vec<Self> {
        let board = &state.board;
        let places_of = |cells: &[CellIndex]| {
            let positions = cells.iter().flat_map(|&cell| board.positions(cell));
            let places = positions.fold(0, |places, own| if own.house == house { places | own.place } else { places });
            Some(places).filter(|&places| places != 0 && !is_single(places))
        };
        let of_cluster = |cluster: &'a Cluster| {
            let places = places_of(&cluster.cells)?;
            let inside = cluster.cells.iter().positions(|&cell| board.is_in(cell, house));
            let projection = cluster.projection(inside.fold(0, |indices, index| indices | 1 << index));
            Some(Self { house, places, source: Source::Cluster(cluster, projection) })
        };
        let is_large = |sum: &&KnownSum| state.clusters().iter().all(|cluster| cluster.cells[..] != sum.cells[..]);
        let of_cage = |sum: &'a KnownSum| {
            Some(Self {
                house,
                places: places_of(&sum.cells)?,
                source: Source::Cage(sum, Outside::new(board, sum, house)),
            })
        };
        let cages =
            state.cage_like_sums(CageKinds::HiddenCages).filter(|sum| places_of(&sum.cells).is_some()).filter(is_large);
        state.clusters().iter().filter_map(of_cluster).chain(cages.filter_map(of_cage)).collect()
    }

    pub fn of_alternation(board: &PencilGrid, house: HouseIndex, alternation: &'a Alternation) -> Option<Self> {
        let places = board.places_where(house, |cell| alternation.sides.iter().any(|side| side.contains(&cell)));
        (places != 0).then_some(Self { house, places, source: Source::Alternation(alternation) })
    }

    /// The fewest of these `digits` that it can take, and no fewer than the most. `counted` names the same digits.
    #[inline]
    pub fn range(&self, board: &PencilGrid, digits: DigitSet, counted: Counted) -> (usize, usize) {
        let indexed = match (&self.source, counted) {
            (Source::Cluster(_, projection), Counted::Few(few)) => projection.range_of(few),
            (Source::Cluster(_, projection), Counted::AllBut(few)) => {
                let cells = small_count(self.places);
                projection.range_of(few).map(|(least, most)| (cells - most, cells - least))
            }
            _ => None,
        };
        indexed.unwrap_or_else(|| self.plain_range(board, digits))
    }

    fn plain_range(&self, board: &PencilGrid, digits: DigitSet) -> (usize, usize) {
        let least = match &self.source {
            Source::Cluster(_, projection) => {
                // A bit for each number of the digits that some set has.
                let counts =
                    projection.sets.iter().fold(0u32, |counts, &set| counts | 1 << small_count((set & digits).0));
                return counts.checked_ilog2().map_or((0, 0), |most| (counts.trailing_zeros() as usize, most as usize));
            }
            Source::Cage(sum, outside) => {
                sum.fit(board).combinations.iter().map(|&set| outside.overflow(set & digits)).min()
            }
            Source::Alternation(alternation) => alternation.sides.iter().map(|side| self.count(board, side)).min(),
        };
        (least.unwrap_or(0), self.places.count_ones() as usize)
    }

    /// The candidates that go if it can take at `most` so many of the `digits`.
    pub fn losses(&self, board: &PencilGrid, digits: DigitSet, most: usize) -> Marks {
        match self.source {
            Source::Cluster(cluster, ref projection) => {
                let mut kept = Usage::default();
                for (&set, usage) in projection.sets.iter().zip(&projection.usage) {
                    if small_count((set & digits).0) <= most {
                        kept.iter_mut().zip(usage).for_each(|(kept, &used)| *kept |= used);
                    }
                }
                let lost = cluster.cells.iter().zip(kept).map(|(&cell, kept)| (cell, board.candidates(cell) - kept));
                let lost: Marks = lost.filter(|(_, digits)| !digits.is_empty()).collect();
                // What the cluster rules out alone is another technique's.
                if lost.is_empty() || lost == cluster.unused(board) { Marks::new() } else { lost }
            }
            Source::Cage(sum, outside) => {
                let kept = kept_combinations(board, sum, outside, digits, most);
                sum.lost_to(board, &Fit::among(kept, &sum.candidates(board.candidate_table())))
            }
            Source::Alternation(alternation) => {
                let crowded = alternation.sides.iter().filter(|side| self.count(board, side) > most);
                board.marks(crowded.flatten().copied(), digits)
            }
        }
    }

    fn count(&self, board: &PencilGrid, cells: &[CellIndex]) -> usize {
        cells.iter().filter(|&&cell| board.is_in(cell, self.house)).count()
    }

    /// Says that it takes an `amount`, such as "at least two of them", in its cells of the house.
    pub fn reason(&self, state: &State, amount: &str) -> Reason {
        let board = &state.board;
        let cells = board.cell_list(board.cells_at(self.house, self.places));
        match &self.source {
            Source::Cluster(cluster, projection) => {
                let sets = &projection.sets;
                let is_whole = cluster.cells.len() == self.places.count_ones() as usize;
                let place = if is_whole { String::new() } else { format!(" in {cells}") };
                let listed =
                    if sets.len() <= MOST_LISTED { format!(" ({})", combination_list(sets)) } else { String::new() };
                cluster.subject(state).then(&format!(" can hold {amount}{place}{listed}"))
            }
            Source::Cage(sum, _) => cage_options(board, sum).then(&format!(", with {amount} in {cells}")),
            Source::Alternation(alternation) => self.alternation_reason(board, alternation),
        }
    }

    /// Says what is left of it if it can take at `most` so many of the `digits`.
    pub fn capped_reason(&self, state: &State, digits: DigitSet, most: usize) -> Reason {
        let board = &state.board;
        match &self.source {
            Source::Cluster(cluster, projection) => {
                let kept = projection.sets.iter().copied().filter(|&set| (set & digits).len() <= most).collect_vec();
                cluster.subject(state).then(&format!(" must then have {} there", combination_list(&kept)))
            }
            Source::Cage(sum, outside) => {
                let kept = combination_list(&kept_combinations(board, sum, *outside, digits, most));
                cage_options(board, sum).then(&format!(", which comes down to {kept}"))
            }
            Source::Alternation(alternation) => self.alternation_reason(board, alternation),
        }
    }

    fn alternation_reason(&self, board: &PencilGrid, alternation: &Alternation) -> Reason {
        let linked = alternation.sides.concat();
        let further = if alternation.constraints.len() > 1 { ", and other clues carry that on" } else { "" };
        let name = |side: &Vec<CellIndex>| {
            let inside = side.iter().copied().filter(|&cell| board.is_in(cell, self.house)).sorted().collect_vec();
            board.cell_list(if inside.is_empty() { side[..1].to_vec() } else { inside })
        };
        let text = match alternation.sides.each_ref().map(|side| side.is_empty()) {
            [_, true] => {
                format!("Its cells are all of that kind, {} included, or none is", name(&alternation.sides[0]))
            }
            _ => {
                let [one, other] = alternation.sides.each_ref().map(name);
                format!("That kind of digit is either in {one}, or else in {other}")
            }
        };
        let reason = demand(board, alternation.constraints[0], &linked);
        reason.then(&format!("{further}. {text}")).using_cells(board, linked)
    }
}

fn cage_options(board: &PencilGrid, sum: &KnownSum) -> Reason {
    Reason { spoiler_free: None, ..sum.options(board) }.using_cells(board, sum.cells.iter().copied())
}

/// Those of a cage that need put at `most` so many of the `digits` in the house.
fn kept_combinations(
    board: &PencilGrid,
    sum: &KnownSum,
    outside: Outside,
    digits: DigitSet,
    most: usize,
) -> Vec<DigitSet> {
    sum.fit(board).combinations.iter().copied().filter(|&set| outside.overflow(set & digits) <= most).collect()
}
