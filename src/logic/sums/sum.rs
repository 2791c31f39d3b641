//! A sum over blank cells, and the candidates that fit it.

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::fillings::{FillingSearch, term_range};
use super::house_group::HouseGroup;
use crate::filters::cage::{self, Fit, PerCell};
use crate::filters::short_sum::{self, Distinct};
use crate::logic::board::PencilGrid;
use crate::logic::changes::{CellMarks, Changes, cell_mark};
use crate::logic::effect::Marks;
use crate::logic::technique::Technique;
use crate::logic::ways::{MOST_CELLS, WayTable, Ways};
use crate::model::{CellIndex, Digit, DigitSet};

/// Where a sum comes from.
pub enum SumOrigin {
    Cage(usize),
    /// A group's total, set against its inner cages and the crossing cages whose bits are set in `counted`.
    HouseGroup {
        group: Rc<HouseGroup>,
        counted: u64,
    },
}

/// The first `added` cells, less the others, make `total`.
pub struct KnownSum {
    pub origin: SumOrigin,
    pub cells: PerCell<CellIndex>,
    pub added: usize,
    pub total: i32,
    /// Whether nothing is subtracted and the cells all see each other.
    pub is_cage_like: bool,
    /// The cells that it began with.
    marks: CellMarks,
    /// Both are kept until one of its cells changes.
    fit: OnceCell<Fit>,
    way_table: OnceCell<Option<Rc<WayTable>>>,
}

impl KnownSum {
    pub fn new(origin: SumOrigin, cells: PerCell<CellIndex>, added: usize, total: i32, is_cage_like: bool) -> Self {
        let marks = cells.iter().fold(0, |marks, &cell| marks | cell_mark(cell));
        Self { origin, cells, added, total, is_cage_like, marks, fit: OnceCell::new(), way_table: OnceCell::new() }
    }

    /// `None` if the cage has no sum or no blank cell, or more cells than there are digits.
    pub fn of_cage(board: &PencilGrid, cage: usize) -> Option<Self> {
        let cells = Some(&board.cages[cage]).filter(|cells| cells.len() <= board.size)?;
        let total = i32::try_from(board.puzzle.cages()[cage].sum()?).ok()?;
        let mut sum = Self::new(SumOrigin::Cage(cage), cells.iter().copied().collect(), cells.len(), total, true);
        cells.iter().for_each(|&cell| sum.fill(board, cell));
        (!sum.cells.is_empty()).then_some(sum)
    }

    /// Whether any of its cells may have changed.
    #[inline]
    pub fn is_touched_by(&self, changes: Changes) -> bool {
        self.marks & changes.cells != 0
    }

    /// Takes a cell out of the sum, if it is in it and has been filled.
    pub fn fill(&mut self, board: &PencilGrid, cell: CellIndex) {
        if let Some(digit) = board.digit(cell)
            && let Some(index) = self.cells.iter().position(|&own| own == cell)
        {
            self.total -= self.sign(index) * i32::from(digit);
            self.added -= usize::from(index < self.added);
            self.cells.remove(index);
            self.forget();
        }
    }

    /// Takes in the removal of candidates.
    #[inline]
    pub fn refresh(&mut self, changes: Changes) {
        if self.is_touched_by(changes) & self.fit.get().is_some() {
            self.forget();
        }
    }

    fn forget(&mut self) {
        self.fit = OnceCell::new();
        self.way_table = OnceCell::new();
    }

    /// How many houses were added up to find this sum.
    pub fn house_count(&self) -> usize {
        match self.origin {
            SumOrigin::Cage(_) => 0,
            SumOrigin::HouseGroup { ref group, .. } => group.houses.len(),
        }
    }

    /// How many cage sums and placed digits must be added up to find it.
    pub fn addend_count(&self, board: &PencilGrid) -> usize {
        let SumOrigin::HouseGroup { ref group, counted } = self.origin else { return 0 };
        group.inner_cages.len() + counted.count_ones() as usize + group.terms(board, counted).count() - self.cells.len()
    }

    /// The technique of holding the cells to this sum.
    pub fn technique(&self, board: &PencilGrid) -> Technique {
        let SumOrigin::HouseGroup { ref group, .. } = self.origin else { return Technique::PrunedCombinations };
        let is_inside = group.houses.iter().any(|&house| board.is_in(self.cells[0], house));
        let is_one_cage = self.cells.iter().all(|cell| board.cage_around(self.cells[0]).contains(cell));
        match (self.cells.len(), is_inside) {
            (1, true) => Technique::Innie,
            (1, false) => Technique::Outie,
            _ if self.is_difference() => Technique::InnieOutieDifference,
            _ if is_one_cage && group.loose.is_empty() => Technique::CageSplit,
            (_, true) => Technique::Innies,
            (_, false) => Technique::Outies,
        }
    }

    pub fn sign(&self, index: usize) -> i32 {
        if index < self.added { 1 } else { -1 }
    }

    pub fn is_difference(&self) -> bool {
        self.added < self.cells.len()
    }

    /// The digits that the placed ones leave for each cell.
    pub fn unseen(&self, board: &PencilGrid) -> PerCell<DigitSet> {
        self.cells.iter().map(|&cell| board.unseen(cell)).collect()
    }

    /// What fits the board's candidates. Combinations are listed only if the sum is like a cage.
    pub fn fit(&self, board: &PencilGrid) -> &Fit {
        self.fit.get_or_init(|| self.fit_to(board, &self.candidates(board.candidate_table())))
    }

    /// Whether it is already known that every candidate fits.
    #[inline]
    pub fn is_known_to_fit(&self, board: &PencilGrid) -> bool {
        let keeps_all =
            |fit: &Fit| self.cells.iter().zip(&fit.usable).all(|(&cell, &usable)| board.candidates(cell) == usable);
        self.fit.get().is_some_and(keeps_all)
    }

    /// What fits any `candidates`.
    pub fn fit_to(&self, board: &PencilGrid, candidates: &[DigitSet]) -> Fit {
        match self.is_cage_like {
            true => Fit::new(candidates, self.total as u32),
            false => Fit { usable: self.fillings(board).usable(candidates), combinations: Vec::new() },
        }
    }

    /// Keeps those of the `candidates`, which are among the board's, that it can use, and says whether it can be made.
    pub fn filter(&self, board: &PencilGrid, candidates: &mut [DigitSet]) -> bool {
        if self.cells.len() <= 3 && !self.is_difference() {
            let sees = |a: usize, b: usize| self.cells.get(b).is_some_and(|&other| board.sees(self.cells[a], other));
            let distinct = Distinct { first_second: sees(0, 1), first_third: sees(0, 2), second_third: sees(1, 2) };
            return short_sum::filter(candidates, self.total, distinct).is_some();
        } else if let Some(table) = self.way_table(board) {
            return table.filter(board, candidates);
        } else if self.is_cage_like {
            return cage::filter_among(&self.fit(board).combinations, candidates).is_some();
        }
        let usable = self.fillings(board).usable(candidates);
        candidates.copy_from_slice(&usable);
        !usable[0].is_empty()
    }

    /// The ways to fill the cells, unless there are more than `most`.
    pub fn ways(&self, board: &PencilGrid, most: usize) -> Option<Vec<PerCell<Digit>>> {
        let mut ways = Vec::new();
        let flow = self.fillings(board).run(&self.fit(board).usable, &mut |way| {
            ways.push(way.iter().copied().collect());
            if ways.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        flow.is_continue().then_some(ways)
    }

    /// All of its ways, unless there are too many.
    pub fn way_table(&self, board: &PencilGrid) -> Option<&Rc<WayTable>> {
        let tabulate = || {
            let ways = (self.cells.len() <= MOST_CELLS).then(|| self.ways(board, Ways::CAPACITY))??;
            Some(Rc::new(WayTable::new(board, self.cells.to_vec(), ways)))
        };
        self.way_table.get_or_init(tabulate).as_ref()
    }

    fn fillings(&self, board: &PencilGrid) -> FillingSearch {
        FillingSearch::new(board, &self.cells, self.added, self.total)
    }

    /// The least and the most that the cell at `index` contributes with these candidates.
    pub fn term_range(&self, index: usize, digits: DigitSet) -> (i32, i32) {
        term_range(digits, index < self.added)
    }

    /// The candidates of the sum's cells, out of those of every cell.
    pub fn candidates(&self, table: &[DigitSet]) -> PerCell<DigitSet> {
        self.cells.iter().map(|&cell| table[cell]).collect()
    }

    pub fn cells_for(&self, board: &PencilGrid, digit: Digit) -> PerCell<CellIndex> {
        self.cells.iter().copied().filter(|&cell| board.candidates(cell).contains(digit)).collect()
    }

    /// The candidates that a `narrower` fit has no use for; none if the sum alone rules out as much.
    pub fn lost_to(&self, board: &PencilGrid, narrower: &Fit) -> Marks {
        if narrower.usable == self.fit(board).usable { Marks::new() } else { self.all_but(board, &narrower.usable) }
    }

    /// The candidates that are not among the digits `kept` for each cell.
    pub fn all_but(&self, board: &PencilGrid, kept: &[DigitSet]) -> Marks {
        let lost = self.cells.iter().zip(kept).map(|(&cell, &kept)| (cell, board.candidates(cell) - kept));
        lost.filter(|(_, digits)| !digits.is_empty()).collect()
    }
}
