//! A board together with what is known about its sums.

use std::cell::OnceCell;
use std::rc::Rc;

use super::board::PencilGrid;
use super::changes::SearchHistory;
use super::clues::Clues;
use super::clusters::{Cluster, clusters};
use super::effect::{Candidate, Effect};
use super::screens::Screens;
use super::solution::LogicError;
use super::sums::{DerivedSums, HouseGroups, KnownSum};
use crate::model::CellIndex;
use crate::{Limits, Position, Puzzle};

/// More houses, addends or cells than any sum has.
pub const ANY: usize = usize::MAX;

const LARGEST_HIDDEN_CAGE: usize = 5;

/// Which sums a technique treats as cages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CageKinds {
    Cages,
    /// Also short derived sums whose cells all see each other.
    HiddenCages,
}

pub struct State<'a> {
    pub board: PencilGrid<'a>,
    pub screens: Screens,
    pub history: SearchHistory,
    /// Whether the ladder has its slowest rungs. It is set before the first search.
    pub has_break_ins: bool,
    cage_sums: Vec<KnownSum>,
    /// The places among those of the cages that still have a blank cell.
    open_cages: Vec<usize>,
    /// For each blank cell, the place of its cage.
    sum_at: Vec<Option<usize>>,
    /// They depend on the puzzle alone, so copies share them.
    house_groups: Rc<HouseGroups>,
    derived_sums: DerivedSums,
    clusters: OnceCell<Vec<Cluster>>,
}

impl<'a> State<'a> {
    /// `start` has the givens, and breaks no rule.
    pub fn new(puzzle: &'a Puzzle, start: &Position, limits: &'a Limits) -> Result<Self, LogicError> {
        let watch = limits.watch();
        let mut board = PencilGrid::new(puzzle, Clues::new(puzzle, &watch)?, start.digits(), watch);
        for cell in board.cells() {
            let marks = start.marks(board.cell_name(cell));
            if !marks.is_empty() {
                board.remove(cell, board.all_digits() - marks);
            }
        }
        Ok(Self::on(board, Rc::default()))
    }

    /// A second state with the same board.
    pub fn fork(&self) -> Self {
        Self::on(self.board.clone(), self.house_groups.clone())
    }

    fn on(board: PencilGrid<'a>, house_groups: Rc<HouseGroups>) -> Self {
        let mut cage_sums = Vec::with_capacity(board.cages.len());
        cage_sums.extend((0..board.cages.len()).filter_map(|cage| KnownSum::of_cage(&board, cage)));
        let mut sum_at = vec![None; board.cells().len()];
        for (place, sum) in cage_sums.iter().enumerate() {
            sum.cells.iter().for_each(|&cell| sum_at[cell] = Some(place));
        }
        let (screens, history) = (Screens::new(&board), SearchHistory::default());
        Self {
            board,
            screens,
            history,
            has_break_ins: true,
            open_cages: (0..cage_sums.len()).collect(),
            sum_at,
            cage_sums,
            house_groups,
            derived_sums: DerivedSums::default(),
            clusters: OnceCell::new(),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.board.blanks() == 0
    }

    /// The cages that have a sum and a blank cell.
    pub fn cage_sums(&self) -> impl Iterator<Item = &KnownSum> + Clone {
        self.open_cages.iter().map(|&place| &self.cage_sums[place])
    }

    /// The sums of at most so many `cells` that follow from the totals of at most so many `houses`, simplest first.
    pub fn derived_sums(&self, cells: usize, houses: usize) -> impl Iterator<Item = &KnownSum> {
        self.derived_sums.up_to(&self.board, &self.house_groups, cells, houses)
    }

    /// The sums of several cells that all see each other.
    pub fn cage_like_sums(&self, kinds: CageKinds) -> impl Iterator<Item = &KnownSum> {
        let houses = if kinds == CageKinds::HiddenCages { ANY } else { 0 };
        let hidden = self.derived_sums(LARGEST_HIDDEN_CAGE, houses).filter(|sum| sum.is_cage_like);
        self.cage_sums().chain(hidden).filter(|sum| sum.cells.len() > 1)
    }

    /// Whether there are cages, or clues on several cells.
    pub fn has_clues(&self) -> bool {
        !self.board.cages.is_empty() || !self.board.clues.primitives.is_empty()
    }

    /// The cages, then the derived sums that are short enough to be filled by hand.
    pub fn short_sums(&self) -> impl Iterator<Item = &KnownSum> {
        self.cage_sums().chain(self.derived_sums(LARGEST_HIDDEN_CAGE, ANY))
    }

    /// Those of the [short sums](Self::short_sums) and of the clues.
    pub fn clusters(&self) -> &[Cluster] {
        self.clusters.get_or_init(|| clusters(&self.board, &self.short_sums().collect::<Vec<_>>()))
    }

    pub fn apply<'e>(&mut self, effects: impl IntoIterator<Item = &'e Effect>) {
        for effect in effects {
            self.make(effect);
        }
        self.refresh();
    }

    /// Applies an effect to the board alone, and says whether that changed. [`Self::refresh`] must follow.
    pub fn make(&mut self, effect: &Effect) -> bool {
        let is_new = effect.is_new(self.board.candidate_table());
        match effect {
            Effect::Place(found) => {
                self.board.place(found.cell, found.digit);
                self.fill_cage(found.cell);
                self.derived_sums.fill(&self.board, found.cell);
            }
            Effect::Remove(marks) => marks.iter().for_each(|&(cell, digits)| self.board.remove(cell, digits)),
        }
        is_new
    }

    fn fill_cage(&mut self, cell: CellIndex) {
        let Some(place) = self.sum_at[cell].take() else { return };
        self.cage_sums[place].fill(&self.board, cell);
        if self.cage_sums[place].cells.is_empty() {
            self.open_cages.retain(|&other| other != place);
        }
    }

    /// Takes back the removal of a candidate that no filled cell rules out.
    pub fn restore(&mut self, candidate: Candidate) {
        self.board.restore(candidate);
        self.refresh();
    }

    /// Brings all that is known up to date with the board.
    pub fn refresh(&mut self) {
        let changes = self.board.take_changes();
        self.screens.forget(changes);
        self.clusters.take();
        self.history.add(changes);
        self.open_cages.iter().for_each(|&place| self.cage_sums[place].refresh(changes));
        self.derived_sums.refresh(changes);
    }
}
