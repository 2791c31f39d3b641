//! The digits and pencil marks of a puzzle in progress.

use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use smallvec::SmallVec;

use super::clues::Clues;
use super::effect::{Candidate, Marks};
use crate::bits::bits;
use crate::model::{Cell, CellIndex, CellSet, Digit, DigitSet, House, HouseIndex, Layout};
use crate::{Grid, Position, Puzzle, Watch};

/// Some of a house's cells. Bit `n` stands for its `n`th cell.
pub type Places = u32;

/// Whether exactly two bits are set.
pub fn is_pair(mask: u32) -> bool {
    let rest = mask & mask.wrapping_sub(1);
    rest != 0 && rest & (rest - 1) == 0
}

/// Where a cell sits in one of its houses.
#[derive(Clone, Copy)]
pub struct HousePosition {
    pub house: HouseIndex,
    pub place: Places,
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
    watch: Watch<'a>,
    layout: &'a Layout,
    positions: Vec<SmallVec<[HousePosition; 5]>>,
    cage_of: Vec<Option<usize>>,
    house_sets: Vec<CellSet>,
    /// For each two houses; see [`Self::overlap`].
    overlaps: Vec<Places>,
    /// The other cells that cannot hold the same digit as each cell.
    peers: Vec<CellSet>,
    /// Those of them that share no house with it.
    far_peers: Rc<[Vec<CellIndex>]>,
    digits: Vec<Digit>,
    candidates: Vec<DigitSet>,
    /// For each house and digit; see [`Self::slot`].
    places: Vec<Places>,
    /// The cells that have each digit as a candidate.
    cells_with: Vec<CellSet>,
    /// The cells in which each digit stands.
    filled_with: Vec<CellSet>,
    blanks: usize,
}

impl<'a> PencilGrid<'a> {
    /// The board with the digits of `filled`, which break no rule.
    pub fn new(puzzle: &'a Puzzle, clues: Clues, filled: &Grid, watch: Watch<'a>) -> Self {
        let geometry = puzzle.geometry();
        let (size, count, layout) = (geometry.size(), geometry.cell_count(), puzzle.layout());
        let indices = |cells: &[Cell]| cells.iter().map(|&cell| geometry.index(cell)).collect();
        let mut board = Self {
            puzzle,
            size,
            cages: puzzle.cages().iter().map(|cage| indices(cage.cells())).collect(),
            clues: Rc::new(clues),
            stated: None,
            watch,
            layout,
            positions: vec![SmallVec::new(); count],
            cage_of: geometry.cells().map(|cell| puzzle.cage_of(cell)).collect(),
            house_sets: layout.houses.iter().map(|cells| cells.iter().copied().collect()).collect(),
            overlaps: vec![0; layout.houses.len().pow(2)],
            peers: layout.peers().iter().map(|cells| cells.iter().copied().collect()).collect(),
            far_peers: Rc::default(),
            digits: vec![0; count],
            candidates: vec![geometry.digits(); count],
            places: vec![geometry.digits().0; layout.houses.len() * size],
            cells_with: vec![(0..count).collect(); size],
            filled_with: vec![CellSet::EMPTY; size],
            blanks: count,
        };
        board.connect_cells();
        for &(cell, digits) in &board.clues.clone().printed {
            board.remove(cell, geometry.digits() - digits);
        }
        filled.filled().for_each(|(cell, digit)| board.place(geometry.index(cell), digit));
        board
    }

    fn connect_cells(&mut self) {
        for (house, cells) in self.layout.houses.iter().enumerate() {
            for (number, &cell) in cells.iter().enumerate() {
                self.positions[cell].push(HousePosition { house, place: 1 << number });
                for other in &self.layout.houses_of()[cell] {
                    self.overlaps[house * self.layout.houses.len() + other] |= 1 << number;
                }
            }
        }
        let mut far_peers = vec![Vec::new(); self.peers.len()];
        for group in self.cages.iter().chain(&self.clues.distinct) {
            for &cell in group {
                for &other in group.iter().filter(|&&other| other != cell) {
                    far_peers[cell].extend((!self.peers[cell].contains(other)).then_some(other));
                    self.peers[cell].insert(other);
                }
            }
        }
        self.far_peers = far_peers.into();
    }

    pub fn place(&mut self, cell: CellIndex, digit: Digit) {
        self.blanks -= usize::from(self.digits[cell] == 0);
        self.digits[cell] = digit;
        self.filled_with[usize::from(digit - 1)].insert(cell);
        self.remove(cell, self.candidates[cell]);
        for peer in (self.peers[cell] & self.cells_with(digit)).iter() {
            self.remove(peer, DigitSet::of(digit));
        }
    }

    pub fn remove(&mut self, cell: CellIndex, digits: DigitSet) {
        for digit in (self.candidates[cell] & digits).iter() {
            self.cells_with[usize::from(digit - 1)].remove(cell);
            for position in &self.positions[cell] {
                let slot = self.slot(position.house, digit);
                self.places[slot] &= !position.place;
            }
        }
        self.candidates[cell] -= digits;
    }

    /// Takes back the removal of a candidate that no filled cell rules out.
    pub fn restore(&mut self, Candidate { cell, digit }: Candidate) {
        self.cells_with[usize::from(digit - 1)].insert(cell);
        for position in &self.positions[cell] {
            let slot = self.slot(position.house, digit);
            self.places[slot] |= position.place;
        }
        self.candidates[cell] |= DigitSet::of(digit);
    }

    /// Whether a limit has ended the work. A search then stops or finds less, but what it does find still holds.
    pub fn is_out_of_time(&self) -> bool {
        self.watch.is_over()
    }

    /// Breaks once the time is up.
    pub fn check_time(&self) -> ControlFlow<()> {
        if self.is_out_of_time() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn blanks(&self) -> usize {
        self.blanks
    }

    pub fn cells(&self) -> Range<CellIndex> {
        0..self.digits.len()
    }

    pub fn houses(&self) -> Range<HouseIndex> {
        0..self.house_sets.len()
    }

    pub fn all_digits(&self) -> DigitSet {
        DigitSet::all(self.size)
    }

    pub fn digit(&self, cell: CellIndex) -> Option<Digit> {
        Some(self.digits[cell]).filter(|&digit| digit != 0)
    }

    pub fn candidates(&self, cell: CellIndex) -> DigitSet {
        self.candidates[cell]
    }

    /// A cell's candidates, or its digit.
    pub fn possible(&self, cell: CellIndex) -> DigitSet {
        self.digit(cell).map_or(self.candidates[cell], DigitSet::of)
    }

    /// The peers of a cell in which a digit stands.
    pub fn blockers(&self, cell: CellIndex, digit: Digit) -> CellSet {
        self.peers[cell] & self.filled_with[usize::from(digit - 1)]
    }

    /// The digits that stand in none of a cell's peers.
    pub fn unseen(&self, cell: CellIndex) -> DigitSet {
        (self.all_digits() - self.candidates[cell])
            .iter()
            .filter(|&digit| self.blockers(cell, digit).is_empty())
            .collect::<DigitSet>()
            | self.candidates[cell]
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
    pub fn candidate_table(&self) -> &[DigitSet] {
        &self.candidates
    }

    /// The cells with exactly two candidates.
    pub fn bivalue_cells(&self) -> impl Iterator<Item = CellIndex> {
        self.cells().filter(|&cell| is_pair(self.candidates[cell].0))
    }

    /// Those of `cells` that are filled.
    pub fn filled_among(&self, cells: &[CellIndex]) -> Vec<CellIndex> {
        cells.iter().copied().filter(|&cell| self.digits[cell] != 0).collect()
    }

    /// Those of `cells` that have a digit as a candidate.
    pub fn holders_among(&self, cells: &[CellIndex], digit: Digit) -> Vec<CellIndex> {
        cells.iter().copied().filter(|&cell| self.candidates[cell].contains(digit)).collect()
    }

    pub fn each_candidate(&self) -> impl Iterator<Item = Candidate> {
        self.cells().flat_map(|cell| self.candidates[cell].iter().map(move |digit| Candidate { cell, digit }))
    }

    /// Where a house and a digit are in [`Self::place_table`].
    pub fn slot(&self, house: HouseIndex, digit: Digit) -> usize {
        house * self.size + usize::from(digit - 1)
    }

    pub fn places(&self, house: HouseIndex, digit: Digit) -> Places {
        self.places[self.slot(house, digit)]
    }

    /// The places of every digit in every house.
    pub fn place_table(&self) -> &[Places] {
        &self.places
    }

    pub fn places_of_any(&self, house: HouseIndex, digits: DigitSet) -> Places {
        digits.iter().fold(0, |places, digit| places | self.places(house, digit))
    }

    pub fn places_where(&self, house: HouseIndex, is_wanted: impl Fn(CellIndex) -> bool) -> Places {
        let cells = self.house(house).iter().enumerate();
        cells.fold(0, |places, (number, &cell)| places | Places::from(is_wanted(cell)) << number)
    }

    /// The places of `house` that also lie in `other`.
    pub fn overlap(&self, house: HouseIndex, other: HouseIndex) -> Places {
        self.overlaps[house * self.house_sets.len() + other]
    }

    /// The places of a house that see a cell outside it.
    pub fn seen_in(&self, house: HouseIndex, cell: CellIndex) -> Places {
        match self.far_peers[cell][..] {
            [] => self.positions[cell].iter().fold(0, |places, position| places | self.overlap(house, position.house)),
            _ => self.places_where(house, |other| self.sees(cell, other)),
        }
    }

    pub fn is_in(&self, cell: CellIndex, house: HouseIndex) -> bool {
        self.house_sets[house].contains(cell)
    }

    pub fn cells_with(&self, digit: Digit) -> CellSet {
        self.cells_with[usize::from(digit - 1)]
    }

    pub fn house(&self, house: HouseIndex) -> &'a [CellIndex] {
        &self.layout.houses[house]
    }

    pub fn cells_in(&self, houses: &[HouseIndex]) -> CellSet {
        houses.iter().fold(CellSet::EMPTY, |cells, &house| cells | self.house_sets[house])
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
    pub fn is_block(&self, house: HouseIndex) -> bool {
        matches!(self.house_id(house), House::Block(_) | House::Region(_))
    }

    pub fn cells_at(&self, house: HouseIndex, places: Places) -> impl Iterator<Item = CellIndex> + Clone + use<'a> {
        let cells = self.house(house);
        bits(places).map(|place| cells[place])
    }

    /// The cells of a house that have a digit as a candidate.
    pub fn cells_for(&self, house: HouseIndex, digit: Digit) -> impl Iterator<Item = CellIndex> + Clone + use<'a> {
        self.cells_at(house, self.places(house, digit))
    }

    /// A cell's row, its column, then its other houses.
    pub fn positions(&self, cell: CellIndex) -> &[HousePosition] {
        &self.positions[cell]
    }

    /// The houses that hold every one of these cells.
    pub fn houses_holding(&self, cells: &[CellIndex]) -> impl Iterator<Item = HouseIndex> {
        let houses = self.positions[cells[0]].iter().map(|position| position.house);
        houses.filter(|&house| cells[1..].iter().all(|&cell| self.house_sets[house].contains(cell)))
    }

    /// The cells of a cell's cage, itself included; none if it has no cage.
    pub fn cage_around(&self, cell: CellIndex) -> &[CellIndex] {
        self.cage_of[cell].map_or(&[], |cage| &self.cages[cage])
    }

    /// The peers that a cell has through its cage or a constraint, and not through a house.
    pub fn far_peers(&self, cell: CellIndex) -> &[CellIndex] {
        &self.far_peers[cell]
    }

    pub fn sees(&self, cell: CellIndex, other: CellIndex) -> bool {
        self.peers[cell].contains(other)
    }

    /// Those of `among` that see every one of `cells`.
    pub fn seeing(&self, among: CellSet, cells: impl IntoIterator<Item = CellIndex>) -> CellSet {
        cells.into_iter().fold(among, |seeing, cell| seeing & self.peers[cell])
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
