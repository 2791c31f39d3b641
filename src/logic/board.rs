//! The digits and pencil marks of a puzzle in progress.

use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use super::changes::{Changes, cell_mark};
use super::clues::Clues;
use super::effect::{Candidate, Marks};
pub use super::sight::Places;
use super::sight::{HousePosition, HouseTables, Peers};
use crate::bits::bits;
use crate::model::{Cell, CellIndex, CellSet, Digit, DigitSet, House, HouseIndex, Layout};
use crate::{Grid, Position, Puzzle, Watch};

/// Whether exactly one bit is set.
#[inline]
pub fn is_single(mask: u32) -> bool {
    let below = mask.wrapping_sub(1);
    mask ^ below > below
}

/// Whether exactly two bits are set.
#[inline]
pub fn is_pair(mask: u32) -> bool {
    is_single(mask & mask.wrapping_sub(1))
}

/// A sum that a step spells out, so that later steps can cite it.
#[derive(Clone)]
pub struct StatedSum {
    /// Each blank cell, with its sign.
    pub terms: Vec<(CellIndex, i32)>,
    /// Empty unless they were listed.
    pub combinations: Vec<DigitSet>,
}

/// A filled cell has no candidates, and its digit is no candidate of any cell that sees it.
#[derive(Clone)]
pub struct PencilGrid<'a> {
    pub puzzle: &'a Puzzle,
    pub size: usize,
    /// The cells of each cage.
    pub cages: Vec<Vec<CellIndex>>,
    pub clues: Rc<Clues>,
    /// The sums spelt out so far, each with its step's index. `None` while nobody will read the reasons, which are
    /// then worded with less care.
    pub stated: Option<Vec<(usize, StatedSum)>>,
    /// Whether a technique may rely on there being only one solution.
    pub has_one_solution: bool,
    watch: Watch<'a>,
    layout: &'a Layout,
    pub tables: Rc<HouseTables>,
    peers: Rc<Peers>,
    cage_of: Vec<Option<usize>>,
    digits: Vec<Digit>,
    candidates: Vec<DigitSet>,
    /// For each house and digit; see [`Self::slot`].
    places: Vec<Places>,
    /// The cells that have each digit as a candidate.
    cells_with: Vec<CellSet>,
    /// The cells in which each digit stands.
    filled_with: Vec<CellSet>,
    /// The blank places of each house.
    blank_places: Vec<Places>,
    /// The digits that stand in each house.
    placed: Vec<DigitSet>,
    blanks: usize,
    /// Since they were last taken.
    changes: Changes,
}

impl<'a> PencilGrid<'a> {
    /// The board with the digits of `filled`, which break no rule.
    pub fn new(puzzle: &'a Puzzle, clues: Clues, filled: &Grid, watch: Watch<'a>) -> Self {
        let geometry = puzzle.geometry();
        let (size, count, layout) = (geometry.size(), geometry.cell_count(), puzzle.layout());
        let indices = |cells: &[Cell]| cells.iter().map(|&cell| geometry.index(cell)).collect();
        let cages: Vec<Vec<CellIndex>> = puzzle.cages().iter().map(|cage| indices(cage.cells())).collect();
        let tables = HouseTables::of(puzzle);
        let mut board = Self {
            puzzle,
            size,
            peers: tables.peers.with_groups(cages.iter().chain(&clues.distinct)),
            tables,
            cages,
            clues: Rc::new(clues),
            stated: None,
            has_one_solution: true,
            watch,
            layout,
            cage_of: geometry.cells().map(|cell| puzzle.cage_of(cell)).collect(),
            digits: filled.digits().to_vec(),
            candidates: vec![geometry.digits(); count],
            places: vec![geometry.digits().0; layout.houses.len() * size],
            cells_with: vec![(0..count).collect(); size],
            filled_with: vec![CellSet::EMPTY; size],
            blank_places: vec![geometry.digits().0; layout.houses.len()],
            placed: vec![DigitSet::EMPTY; layout.houses.len()],
            blanks: count,
            changes: Changes::NONE,
        };
        board.write_all();
        for &(cell, digits) in &board.clues.clone().printed {
            board.remove(cell, geometry.digits() - digits);
        }
        board
    }

    /// Does for all of the digits at once what [`Self::place`] does for one.
    fn write_all(&mut self) {
        let filled = CellSet::of_passing(&self.digits, |&digit| digit != 0);
        if filled.is_empty() {
            return;
        }
        self.blanks -= filled.len();
        for cell in filled.iter() {
            let digit = self.digits[cell];
            self.write(cell, digit);
            self.cells_with[usize::from(digit - 1)] = self.cells_with(digit) - self.peers.sets[cell];
        }
        self.candidates.fill(DigitSet::EMPTY);
        self.places.fill(0);
        for digit in self.all_digits().iter() {
            let cells = self.cells_with(digit) - filled;
            cells.for_each(|cell| self.list(cell, digit));
            self.cells_with[usize::from(digit - 1)] = cells;
        }
    }

    pub fn place(&mut self, cell: CellIndex, digit: Digit) {
        if self.digits[cell] == digit {
            return;
        }
        self.blanks -= usize::from(self.digits[cell] == 0);
        self.write(cell, digit);
        self.remove(cell, self.candidates[cell]);
        for peer in (self.peers.sets[cell] & self.cells_with(digit)).iter() {
            self.unlist(peer, digit);
            self.note_loss(peer, DigitSet::of(digit));
        }
    }

    /// Enters a digit in the tables of filled cells.
    #[inline]
    fn write(&mut self, cell: CellIndex, digit: Digit) {
        self.digits[cell] = digit;
        self.filled_with[usize::from(digit - 1)].insert(cell);
        for position in &self.tables.positions[cell] {
            self.blank_places[position.house] &= !position.place;
            self.placed[position.house] |= DigitSet::of(digit);
        }
    }

    pub fn remove(&mut self, cell: CellIndex, digits: DigitSet) {
        let lost = self.candidates[cell] & digits;
        if !lost.is_empty() {
            lost.iter().for_each(|digit| self.unlist(cell, digit));
            self.note_loss(cell, lost);
        }
    }

    /// Takes a candidate out of the tables that go by digit.
    #[inline]
    fn unlist(&mut self, cell: CellIndex, digit: Digit) {
        self.cells_with[usize::from(digit - 1)].remove(cell);
        let (places, size) = (&mut self.places[usize::from(digit - 1)..], self.size);
        self.tables.positions[cell].iter().for_each(|position| places[position.house * size] &= !position.place);
    }

    #[inline]
    fn note_loss(&mut self, cell: CellIndex, digits: DigitSet) {
        self.candidates[cell] -= digits;
        self.changes |= Changes { houses: self.tables.houses_of[cell], cells: cell_mark(cell), digits };
    }

    /// Adds a candidate to its cell and to its houses.
    #[inline]
    fn list(&mut self, cell: CellIndex, digit: Digit) {
        self.candidates[cell] |= DigitSet::of(digit);
        let (places, size) = (&mut self.places[usize::from(digit - 1)..], self.size);
        self.tables.positions[cell].iter().for_each(|position| places[position.house * size] |= position.place);
    }

    /// Takes back the removal of a candidate that no filled cell rules out.
    pub fn restore(&mut self, Candidate { cell, digit }: Candidate) {
        self.cells_with[usize::from(digit - 1)].insert(cell);
        self.list(cell, digit);
        // A pattern anywhere may now have something to remove.
        self.changes = self.everything();
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Changes {
        std::mem::replace(&mut self.changes, Changes::NONE)
    }

    /// All of the houses and the digits, as changed.
    pub fn everything(&self) -> Changes {
        Changes::all(self.houses().len(), self.size)
    }

    /// Whether a limit has ended the work. A search then stops or finds less, but what it does find still holds.
    #[inline]
    pub fn is_out_of_time(&self) -> bool {
        self.watch.is_over()
    }

    /// Breaks once the time is up.
    #[inline]
    pub fn check_time(&self) -> ControlFlow<()> {
        if self.is_out_of_time() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn blanks(&self) -> usize {
        self.blanks
    }

    #[inline]
    pub fn cells(&self) -> Range<CellIndex> {
        0..self.digits.len()
    }

    #[inline]
    pub fn houses(&self) -> Range<HouseIndex> {
        0..self.tables.cell_sets.len()
    }

    #[inline]
    pub fn all_digits(&self) -> DigitSet {
        DigitSet::all(self.size)
    }

    #[inline]
    pub fn digit(&self, cell: CellIndex) -> Option<Digit> {
        Some(self.digits[cell]).filter(|&digit| digit != 0)
    }

    #[inline]
    pub fn candidates(&self, cell: CellIndex) -> DigitSet {
        self.candidates[cell]
    }

    /// A cell's candidates, or its digit.
    #[inline]
    pub fn possible(&self, cell: CellIndex) -> DigitSet {
        self.digit(cell).map_or(self.candidates[cell], DigitSet::of)
    }

    /// The peers of a cell in which a digit stands.
    pub fn blockers(&self, cell: CellIndex, digit: Digit) -> CellSet {
        self.peers.sets[cell] & self.filled_with[usize::from(digit - 1)]
    }

    /// The digits that stand in none of a cell's peers.
    pub fn unseen(&self, cell: CellIndex) -> DigitSet {
        let mut seen = self.positions(cell).iter().fold(DigitSet::EMPTY, |seen, own| seen | self.placed[own.house]);
        seen |= self.far_peers(cell).iter().filter_map(|&peer| self.digit(peer)).collect();
        (self.all_digits() - seen) | self.possible(cell)
    }

    /// The digits, with every candidate marked.
    pub fn position(&self) -> Position {
        let mut position = Position::from(Grid::from_digits(self.digits.clone()).expect("the digits fill a grid"));
        for cell in self.cells().filter(|&cell| self.digits[cell] == 0) {
            position.set_marks(self.cell_name(cell), self.candidates[cell]);
        }
        position
    }

    /// The earlier steps whose sums have come down to these `terms`, or to the same with the sides swapped.
    pub fn stating(&self, terms: &[(CellIndex, i32)]) -> impl Iterator<Item = &(usize, StatedSum)> {
        self.stated.iter().flatten().filter(|(_, stated)| {
            let blanks = stated.terms.iter().filter(|term| self.digits[term.0] == 0);
            let agrees = |flip: i32| blanks.clone().all(|&(cell, sign)| terms.contains(&(cell, flip * sign)));
            blanks.clone().count() == terms.len() && (agrees(1) || agrees(-1))
        })
    }

    /// The candidates of every cell.
    #[inline]
    pub fn candidate_table(&self) -> &[DigitSet] {
        &self.candidates
    }

    /// The cells with exactly two candidates.
    pub fn bivalue_cells(&self) -> CellSet {
        CellSet::of_passing(&self.candidates, |digits| is_pair(digits.0))
    }

    /// Those of `cells` that are filled.
    pub fn filled_among(&self, cells: &[CellIndex]) -> Vec<CellIndex> {
        cells.iter().copied().filter(|&cell| self.digits[cell] != 0).collect()
    }

    /// Those of `cells` that have a digit as a candidate.
    pub fn holders_among(&self, cells: &[CellIndex], digit: Digit) -> Vec<CellIndex> {
        cells.iter().copied().filter(|&cell| self.candidates[cell].contains(digit)).collect()
    }

    /// Where a house and a digit are in [`Self::place_table`].
    #[inline]
    pub fn slot(&self, house: HouseIndex, digit: Digit) -> usize {
        house * self.size + usize::from(digit - 1)
    }

    #[inline]
    pub fn places(&self, house: HouseIndex, digit: Digit) -> Places {
        self.places[self.slot(house, digit)]
    }

    /// The places of every digit in every house.
    #[inline]
    pub fn place_table(&self) -> &[Places] {
        &self.places
    }

    /// The digits whose places in a house pass a test.
    #[inline]
    pub fn digits_where(&self, house: HouseIndex, is_wanted: impl Fn(Places) -> bool) -> DigitSet {
        let places = &self.places[house * self.size..][..self.size];
        DigitSet(places.iter().rev().fold(0, |digits, &places| digits << 1 | u32::from(is_wanted(places))))
    }

    pub fn places_of_any(&self, house: HouseIndex, digits: DigitSet) -> Places {
        digits.iter().fold(0, |places, digit| places | self.places(house, digit))
    }

    pub fn places_where(&self, house: HouseIndex, is_wanted: impl Fn(CellIndex) -> bool) -> Places {
        let cells = self.house(house).iter().enumerate();
        cells.fold(0, |places, (number, &cell)| places | Places::from(is_wanted(cell)) << number)
    }

    /// The places of `house` that also lie in `other`.
    #[inline]
    pub fn overlap(&self, house: HouseIndex, other: HouseIndex) -> Places {
        self.tables.overlaps[house * self.tables.cell_sets.len() + other]
    }

    /// For each house, the places that see a cell.
    #[inline]
    pub fn seen_from(&self, cell: CellIndex) -> &[Places] {
        self.peers.seen_from(cell, &self.tables)
    }

    #[inline]
    pub fn blank_places(&self, house: HouseIndex) -> Places {
        self.blank_places[house]
    }

    /// The digits that do not stand in a house yet.
    #[inline]
    pub fn missing(&self, house: HouseIndex) -> DigitSet {
        self.all_digits() - self.placed[house]
    }

    #[inline]
    pub fn is_in(&self, cell: CellIndex, house: HouseIndex) -> bool {
        self.tables.cell_sets[house].contains(cell)
    }

    #[inline]
    pub fn cells_with(&self, digit: Digit) -> CellSet {
        self.cells_with[usize::from(digit - 1)]
    }

    #[inline]
    pub fn house(&self, house: HouseIndex) -> &'a [CellIndex] {
        &self.layout.houses[house]
    }

    pub fn cells_in(&self, houses: &[HouseIndex]) -> CellSet {
        houses.iter().fold(CellSet::EMPTY, |cells, &house| cells | self.tables.cell_sets[house])
    }

    /// Each run of so many rows, then each of so many columns.
    pub fn line_runs(&self, length: usize) -> impl Iterator<Item = Vec<HouseIndex>> + use<> {
        let starts = (0..=self.size - length).chain(self.size..=2 * self.size - length);
        starts.map(move |first| (first..first + length).collect())
    }

    pub fn house_id(&self, house: HouseIndex) -> House {
        self.layout.names[house]
    }

    /// Whether it is a block, or a jigsaw's region in place of one.
    #[inline]
    pub fn is_block(&self, house: HouseIndex) -> bool {
        self.tables.blocks >> house & 1 == 1
    }

    #[inline]
    pub fn cells_at(&self, house: HouseIndex, places: Places) -> impl Iterator<Item = CellIndex> + Clone + use<'a> {
        let cells = self.house(house);
        bits(places).map(|place| cells[place])
    }

    /// The cells of a house that have a digit as a candidate.
    #[inline]
    pub fn cells_for(&self, house: HouseIndex, digit: Digit) -> impl Iterator<Item = CellIndex> + Clone + use<'a> {
        self.cells_at(house, self.places(house, digit))
    }

    /// A cell's row, its column, then its other houses.
    #[inline]
    pub fn positions(&self, cell: CellIndex) -> &[HousePosition] {
        &self.tables.positions[cell]
    }

    /// The houses that hold every one of these cells.
    pub fn houses_holding(&self, cells: &[CellIndex]) -> impl Iterator<Item = HouseIndex> {
        let houses = self.tables.positions[cells[0]].iter().map(|position| position.house);
        houses.filter(|&house| cells[1..].iter().all(|&cell| self.tables.cell_sets[house].contains(cell)))
    }

    /// The cells of a cell's cage, itself included; none if it has no cage.
    pub fn cage_around(&self, cell: CellIndex) -> &[CellIndex] {
        self.cage_of[cell].map_or(&[], |cage| &self.cages[cage])
    }

    /// The peers that a cell has through its cage or a constraint, and not through a house.
    #[inline]
    pub fn far_peers(&self, cell: CellIndex) -> &[CellIndex] {
        &self.peers.far[cell]
    }

    #[inline]
    pub fn peers(&self, cell: CellIndex) -> &CellSet {
        &self.peers.sets[cell]
    }

    #[inline]
    pub fn sees(&self, cell: CellIndex, other: CellIndex) -> bool {
        self.peers.sets[cell].contains(other)
    }

    /// Those of `among` that see every one of `cells`.
    pub fn seeing(&self, among: CellSet, cells: impl IntoIterator<Item = CellIndex>) -> CellSet {
        cells.into_iter().fold(among, |seeing, cell| seeing & self.peers.sets[cell])
    }

    /// The candidates that go if `digit` is in one of `cells`.
    pub fn ruled_out_by(&self, digit: Digit, cells: impl IntoIterator<Item = CellIndex>) -> Marks {
        self.seeing(self.cells_with(digit), cells).iter().map(|cell| (cell, DigitSet::of(digit))).collect()
    }

    /// Those of `digits` that are candidates of `cells`.
    pub fn marks(&self, cells: impl IntoIterator<Item = CellIndex>, digits: DigitSet) -> Marks {
        let marks = cells.into_iter().map(|cell| (cell, self.candidates[cell] & digits));
        marks.filter(|(_, digits)| !digits.is_empty()).collect()
    }

    pub fn cell_name(&self, cell: CellIndex) -> Cell {
        self.puzzle.geometry().cell(cell)
    }
}
