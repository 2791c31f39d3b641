//! Innies and outies: the sums that the totals of whole houses imply.
//!
//! Most positions need only the shortest sums from the fewest houses, so each is built when it is first asked for.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::blank_counts::BlankCounts;
use super::house_group::{HouseGroup, HouseGroups};
use super::sum::{KnownSum, SumOrigin};
use crate::filters::cage::PerCell;
use crate::logic::board::PencilGrid;
use crate::logic::changes::Changes;
use crate::model::CellIndex;

/// The most blank cells in a derived sum.
const LONGEST_SUM: usize = 6;

/// Groups are looked through in tiers, each up to so many houses.
const TIERS: [usize; 3] = [1, 3, usize::MAX];

/// The short sums for one set of blank cells, each from the smallest group that gives it.
#[derive(Default)]
pub struct DerivedSums {
    counts: OnceCell<BlankCounts>,
    tiers: [OnceCell<Vec<LazySum>>; TIERS.len()],
    /// The cells of the sums built so far, a byte for each, and their number.
    known: RefCell<FxHashSet<(u64, usize)>>,
}

struct LazySum {
    group: usize,
    /// Which of [`HouseGroup::choices`] it is.
    choice: usize,
    length: usize,
    /// `None` if it says nothing new.
    sum: OnceCell<Option<Box<KnownSum>>>,
}

impl DerivedSums {
    /// The sums of at most so many `cells` from at most so many `houses`. Those from fewer houses come first.
    pub fn up_to<'a>(
        &'a self,
        board: &'a PencilGrid,
        groups: &'a HouseGroups,
        cells: usize,
        houses: usize,
    ) -> impl Iterator<Item = &'a KnownSum> {
        let has_none = board.clues.totals.is_empty() || houses == 0;
        let tiers = if has_none { 0 } else { TIERS.partition_point(|&most| most < houses) + 1 };
        let listed = (0..tiers).flat_map(move |tier| self.tiers[tier].get_or_init(|| self.list(board, tier)));
        let short = listed.filter(move |lazy| lazy.length <= cells);
        let sums = short.filter_map(move |lazy| lazy.sum.get_or_init(|| self.build(board, groups, lazy)).as_deref());
        sums.take_while(move |sum| sum.house_count() <= houses)
    }

    /// Takes in the removal of candidates.
    pub fn refresh(&mut self, changes: Changes) {
        for lazy in self.tiers.iter_mut().filter_map(OnceCell::get_mut).flatten() {
            if let Some(Some(sum)) = lazy.sum.get_mut() {
                sum.refresh(changes);
            }
        }
    }

    /// Takes in that a cell is filled, after which the sums are listed afresh.
    pub fn fill(&mut self, board: &PencilGrid, cell: CellIndex) {
        if let Some(counts) = self.counts.get_mut() {
            counts.fill(board, cell);
        }
        if self.tiers[0].get().is_some() {
            self.tiers = Default::default();
            self.known.get_mut().clear();
        }
    }

    fn counts(&self, board: &PencilGrid) -> &BlankCounts {
        self.counts.get_or_init(|| BlankCounts::new(board))
    }

    fn list(&self, board: &PencilGrid, tier: usize) -> Vec<LazySum> {
        let (counts, all) = (self.counts(board), HouseGroups::houses(board));
        let end_of = |tier: usize| all.partition_point(|houses| houses.len() <= TIERS[tier]);
        let (start, end) = (tier.checked_sub(1).map_or(0, end_of), end_of(tier));
        let mut sums = Vec::with_capacity(end - start);
        for (group, houses) in all.iter().enumerate().take(end).skip(start) {
            for (choice, length) in counts.lengths(houses).map(|length| length as usize).into_iter().enumerate() {
                if (1..=LONGEST_SUM).contains(&length) {
                    sums.push(LazySum { group, choice, length, sum: OnceCell::new() });
                }
            }
        }
        sums
    }

    /// Sums of one length are always built in the order of the list, so the first of two that are equal is kept.
    fn build(&self, board: &PencilGrid, groups: &HouseGroups, lazy: &LazySum) -> Option<Box<KnownSum>> {
        let group = groups.get(board, lazy.group)?;
        let choices = group.choices(&self.counts(board).masks);
        let counted = choices[lazy.choice];
        // Without a cage it says only what the houses do.
        let has_cage = counted != 0 || !group.inner_cages.is_empty();
        if !has_cage || choices[..lazy.choice].contains(&counted) {
            return None;
        }
        let sum = sum_of(board, group, counted);
        let key = sum.cells.iter().fold(sum.added as u64, |key, &cell| key << 8 | cell as u64);
        self.known.borrow_mut().insert((key, lazy.length)).then(|| Box::new(sum))
    }
}

fn sum_of(board: &PencilGrid, group: &Rc<HouseGroup>, counted: u64) -> KnownSum {
    let mut total = group.balance(board, counted);
    let (mut cells, mut subtracted) = (PerCell::new(), PerCell::new());
    for (cell, is_innie) in group.terms(board, counted) {
        match (board.digit(cell), is_innie) {
            (Some(digit), true) => total -= i32::from(digit),
            (Some(digit), false) => total += i32::from(digit),
            (None, true) => cells.push(cell),
            (None, false) => subtracted.push(cell),
        }
    }
    if total < 0 {
        (cells, subtracted, total) = (subtracted, cells, -total);
    }
    cells.sort_unstable();
    subtracted.sort_unstable();
    let sees_earlier = |index: usize| cells[..index].iter().all(|&other| board.sees(cells[index], other));
    let is_cage_like = subtracted.is_empty() && (1..cells.len()).all(sees_earlier);
    let added = cells.len();
    cells.extend(subtracted);
    KnownSum::new(SumOrigin::HouseGroup { group: group.clone(), counted }, cells, added, total, is_cage_like)
}
