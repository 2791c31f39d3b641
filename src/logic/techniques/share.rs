//! The cells that a cage, a sum or some clues have in one house, and how many of some digits they must take there.

use itertools::Itertools;

use super::alternation::Alternation;
use super::clue_wording::demand;
use crate::filters::cage::Fit;
use crate::logic::board::{PencilGrid, Places};
use crate::logic::clusters::Cluster;
use crate::logic::deduction::Reason;
use crate::logic::effect::Marks;
use crate::logic::state::{CageKinds, State};
use crate::logic::sums::KnownSum;
use crate::logic::wording::combination_list;
use crate::model::{CellIndex, DigitSet, HouseIndex};

/// The most sets of digits that are written out.
const MOST_LISTED: usize = 6;

pub struct Share<'a> {
    house: HouseIndex,
    pub places: Places,
    source: Source<'a>,
}

enum Source<'a> {
    /// With the sets of digits that it can have in the house.
    Cluster(&'a Cluster, Vec<DigitSet>),
    /// A cage with too many ways to be a cluster.
    Cage(&'a KnownSum),
    Alternation(&'a Alternation),
}

impl<'a> Share<'a> {
    /// The shares of two or more cells.
    pub fn all_in(state: &'a State, house: HouseIndex) -> Vec<Self> {
        let board = &state.board;
        let places_of = |cells: &[CellIndex]| {
            Some(board.places_where(house, |cell| cells.contains(&cell))).filter(|places| places.count_ones() > 1)
        };
        let of_cluster = |cluster: &'a Cluster| {
            let places = places_of(&cluster.cells)?;
            let sets =
                (0..cluster.ways.len()).map(|way| digits_in(board, house, cluster, way)).sorted().dedup().collect();
            Some(Self { house, places, source: Source::Cluster(cluster, sets) })
        };
        let is_large = |sum: &&KnownSum| state.clusters().iter().all(|cluster| cluster.cells[..] != sum.cells[..]);
        let of_cage =
            |sum: &'a KnownSum| Some(Self { house, places: places_of(&sum.cells)?, source: Source::Cage(sum) });
        let cages =
            state.cage_like_sums(CageKinds::HiddenCages).filter(|sum| places_of(&sum.cells).is_some()).filter(is_large);
        state.clusters().iter().filter_map(of_cluster).chain(cages.filter_map(of_cage)).collect()
    }

    pub fn of_alternation(board: &PencilGrid, house: HouseIndex, alternation: &'a Alternation) -> Option<Self> {
        let places = board.places_where(house, |cell| alternation.sides.iter().any(|side| side.contains(&cell)));
        (places != 0).then_some(Self { house, places, source: Source::Alternation(alternation) })
    }

    /// The fewest of these `digits` that it can take.
    pub fn least(&self, board: &PencilGrid, digits: DigitSet) -> usize {
        let least = match &self.source {
            Source::Cluster(_, sets) => sets.iter().map(|&set| (set & digits).len()).min(),
            Source::Cage(sum) => {
                sum.fit(board).combinations.iter().map(|&set| self.fewest_inside(board, sum, set & digits)).min()
            }
            Source::Alternation(alternation) => alternation.sides.iter().map(|side| self.count(board, side)).min(),
        };
        least.unwrap_or(0)
    }

    /// Whether it may take more than so many of the `digits`.
    pub fn can_exceed(&self, digits: DigitSet, most: usize) -> bool {
        match &self.source {
            Source::Cluster(_, sets) => sets.iter().any(|&set| (set & digits).len() > most),
            Source::Cage(_) | Source::Alternation(_) => self.places.count_ones() as usize > most,
        }
    }

    /// The candidates that go if it can take at `most` so many of the `digits`.
    pub fn losses(&self, board: &PencilGrid, digits: DigitSet, most: usize) -> Marks {
        match self.source {
            Source::Cluster(cluster, _) => {
                let is_kept = |&way: &usize| (digits_in(board, self.house, cluster, way) & digits).len() <= most;
                let lost = cluster.unused_by(board, cluster.all.iter().filter(is_kept).collect());
                // What the cluster rules out alone is another technique's.
                if lost == cluster.unused_by(board, cluster.all) { Marks::new() } else { lost }
            }
            Source::Cage(sum) => {
                let kept = self.kept_combinations(board, sum, digits, most);
                sum.lost_to(board, &Fit::among(kept, &sum.candidates(board.candidate_table())))
            }
            Source::Alternation(alternation) => {
                let crowded = alternation.sides.iter().filter(|side| self.count(board, side) > most);
                board.marks(crowded.flatten().copied(), digits)
            }
        }
    }

    fn kept_combinations(&self, board: &PencilGrid, sum: &KnownSum, digits: DigitSet, most: usize) -> Vec<DigitSet> {
        let sets = sum.fit(board).combinations.iter().copied();
        sets.filter(|&set| self.fewest_inside(board, sum, set & digits) <= most).collect()
    }

    /// How many of a cage's `digits` cannot go in its cells outside the house.
    fn fewest_inside(&self, board: &PencilGrid, sum: &KnownSum, digits: DigitSet) -> usize {
        let outside = sum.cells.iter().filter(|&&cell| !board.is_in(cell, self.house));
        let leaving = outside.clone().fold(DigitSet::EMPTY, |all, &cell| all | board.candidates(cell)) & digits;
        digits.len() - leaving.len().min(outside.count())
    }

    fn count(&self, board: &PencilGrid, cells: &[CellIndex]) -> usize {
        cells.iter().filter(|&&cell| board.is_in(cell, self.house)).count()
    }

    /// Says that it takes an `amount`, such as "at least two of them", in its cells of the house.
    pub fn reason(&self, state: &State, amount: &str) -> Reason {
        let board = &state.board;
        let cells = board.cell_list(board.cells_at(self.house, self.places));
        match &self.source {
            Source::Cluster(cluster, sets) => {
                let is_whole = cluster.cells.len() == self.places.count_ones() as usize;
                let place = if is_whole { String::new() } else { format!(" in {cells}") };
                let listed =
                    if sets.len() <= MOST_LISTED { format!(" ({})", combination_list(sets)) } else { String::new() };
                cluster.subject(state).then(&format!(" can hold {amount}{place}{listed}"))
            }
            Source::Cage(sum) => cage_options(board, sum).then(&format!(", with {amount} in {cells}")),
            Source::Alternation(alternation) => self.alternation_reason(board, alternation),
        }
    }

    /// Says what is left of it if it can take at `most` so many of the `digits`.
    pub fn capped_reason(&self, state: &State, digits: DigitSet, most: usize) -> Reason {
        let board = &state.board;
        match &self.source {
            Source::Cluster(cluster, sets) => {
                let kept = sets.iter().copied().filter(|&set| (set & digits).len() <= most).collect_vec();
                cluster.subject(state).then(&format!(" must then have {} there", combination_list(&kept)))
            }
            Source::Cage(sum) => {
                let kept = combination_list(&self.kept_combinations(board, sum, digits, most));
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

/// The digits that one of a cluster's ways puts in a house.
fn digits_in(board: &PencilGrid, house: HouseIndex, cluster: &Cluster, way: usize) -> DigitSet {
    let inside = cluster.cells.iter().zip(&cluster.ways[way]).filter(|&(&cell, _)| board.is_in(cell, house));
    inside.map(|(_, &digit)| digit).collect()
}
