//! What one way to fill a cluster runs into at once: a cell, a digit or another cluster that it leaves no option.

use itertools::Itertools;

use super::covers::each_cover;
use crate::bits::{bits, small_count};
use crate::logic::board::Places;
use crate::logic::clusters::Cluster;
use crate::logic::deduction::Reason;
use crate::logic::sink::Flow;
use crate::logic::state::State;
use crate::logic::ways::Ways;
use crate::logic::wording::{list, symbol};
use crate::model::{CellIndex, Digit, DigitSet, HouseIndex};

/// The most cells of a house that are said to be left too few digits.
const MOST_CELLS_STARVED: usize = 3;

/// The most ways of a rival that are written out.
const MOST_LISTED: usize = 6;

/// Joined clues with more cells are too much to check as a rival.
const MOST_CELLS_OF_JOINED_RIVAL: usize = 4;

/// A prime above the number of any way.
const PROBE_STRIDE: usize = 7919;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// A digit has no place left in a house.
    Digit(HouseIndex, Digit),
    /// A cell has no candidate left.
    Cell(CellIndex),
    /// These cells of a house have fewer digits left than they are cells.
    Cells(HouseIndex, Places),
    /// The cluster with this number has no way left.
    Rival(usize),
}

impl Obstacle {
    /// Whether it is met with the digits that `table` has for each cell.
    pub fn is_met(self, state: &State, table: &[DigitSet]) -> bool {
        let board = &state.board;
        match self {
            Self::Digit(house, digit) => !board.cells_for(house, digit).any(|cell| table[cell].contains(digit)),
            Self::Cell(cell) => table[cell].is_empty(),
            Self::Cells(house, places) => {
                let digits = board.cells_at(house, places).fold(DigitSet::EMPTY, |digits, cell| digits | table[cell]);
                digits.len() < places.count_ones() as usize
            }
            Self::Rival(number) => !state.clusters()[number].fits(board, table),
        }
    }

    /// Goes on from a reason that ends in "would leave".
    pub fn after(self, state: &State, mut reason: Reason) -> Reason {
        let board = &state.board;
        let (text, cells) = match self {
            Self::Digit(house, digit) => {
                let places = board.cell_choice(board.cells_for(house, digit));
                let text = format!(" no place for the {} of {} ({places})", symbol(digit), board.house_name(house));
                reason.cells.extend(board.cells_for(house, digit));
                return reason.then(&text).using_house(board, house, DigitSet::of(digit));
            }
            Self::Cell(cell) => (format!(" nothing for {}", board.pencilled([cell])), vec![cell]),
            Self::Cells(house, places) => {
                let cells = board.cells_at(house, places).collect_vec();
                (format!(" too few digits for {}", board.pencilled(cells.iter().copied())), cells)
            }
            Self::Rival(number) => {
                let rival = &state.clusters()[number];
                let cases = rival.cases(state, rival.all, rival.all);
                let cases = if cases.len() <= MOST_LISTED {
                    format!(", which is {}", list(cases, "or"))
                } else {
                    String::new()
                };
                reason.filled.extend(rival.subject(state).filled);
                (format!(" no way to fill {}{cases}", rival.name(state)), rival.cells.clone())
            }
        };
        reason.cells.extend(&cells);
        reason.then(&text).using_cells(board, cells)
    }
}

/// The clusters that can be obstacles, with what each candidate leaves of a sample of their ways.
pub struct Rivals {
    /// Their numbers among the clusters.
    numbers: Vec<usize>,
    /// For each cell and digit, a word for each rival: the sampled ways that are left if the digit goes there.
    left: Vec<u64>,
}

impl Rivals {
    /// Derived sums are rivals only `with_derived`.
    pub fn new(state: &State, with_derived: bool) -> Self {
        let (board, clusters) = (&state.board, state.clusters());
        let is_rival = |cluster: &Cluster| {
            (with_derived || !cluster.is_derived)
                && (cluster.clue_count == 1 || cluster.cells.len() <= MOST_CELLS_OF_JOINED_RIVAL)
        };
        let numbers = clusters.iter().positions(is_rival).collect_vec();
        let mut left = vec![u64::MAX; board.cells().len() * board.size * numbers.len()];
        for (column, rival) in numbers.iter().map(|&number| &clusters[number]).enumerate() {
            for (index, &cell) in rival.cells.iter().enumerate() {
                for digit in board.candidates(cell).iter() {
                    let ways = rival.sampled_with(index, digit);
                    let slot = |cell| (cell * board.size + usize::from(digit - 1)) * numbers.len() + column;
                    left[slot(cell)] &= ways;
                    board.seeing(board.cells_with(digit), [cell]).for_each(|peer| left[slot(peer)] &= !ways);
                }
            }
        }
        Self { numbers, left }
    }

    /// The numbers of those that have no sampled way left once these digits are in these cells.
    fn hindered(&self, size: usize, cells: &[CellIndex], digits: &[Digit]) -> impl Iterator<Item = usize> {
        let mut left = vec![u64::MAX; self.numbers.len()];
        for (&cell, &digit) in cells.iter().zip(digits) {
            let own = &self.left[(cell * size + usize::from(digit - 1)) * left.len()..];
            left.iter_mut().zip(own).for_each(|(left, own)| *left &= own);
        }
        left.into_iter().zip(&self.numbers).filter(|&(left, _)| left == 0).map(|(_, &number)| number)
    }
}

/// Finds the obstacles to one cluster's ways, each way when it is first asked about.
pub struct ObstacleSearch<'a> {
    state: &'a State<'a>,
    cluster: &'a Cluster,
    rivals: &'a Rivals,
    /// The ways that are known to meet none.
    free: Ways,
    found: Vec<Option<Obstacle>>,
    /// The way from which the latest call looked first.
    probe: usize,
}

impl<'a> ObstacleSearch<'a> {
    pub fn new(state: &'a State, cluster: &'a Cluster, rivals: &'a Rivals) -> Self {
        Self { state, cluster, rivals, free: Ways::EMPTY, found: vec![None; cluster.ways.len()], probe: 0 }
    }

    /// Whether one of these ways is already known to meet no obstacle.
    pub fn has_free(&self, ways: Ways) -> bool {
        !(ways & self.free).is_empty()
    }

    /// Obstacles that between them block all these `ways`, each with those that it stands for. `None` if a way is free.
    pub fn blocking(&mut self, mut ways: Ways) -> Option<Vec<(Obstacle, Ways)>> {
        // Neighbouring ways have most digits in common, so a free one from far along serves more of the later calls.
        self.probe = (self.probe + PROBE_STRIDE) % self.found.len().max(1);
        if let Some(way) = ways.iter().find(|&way| way >= self.probe) {
            self.obstacle_to(way)?;
        }
        let mut obstacles = Vec::new();
        for way in ways.iter() {
            let obstacle = self.obstacle_to(way)?;
            obstacles.extend((!obstacles.contains(&obstacle)).then_some(obstacle));
        }
        let tables = ways.iter().map(|way| (way, self.table_after(way))).collect_vec();
        let blocked_by = |obstacle: Obstacle| -> (Obstacle, Ways) {
            (obstacle, tables.iter().filter(|(_, table)| obstacle.is_met(self.state, table)).map(|way| way.0).collect())
        };
        let blocked = obstacles.into_iter().map(blocked_by).collect_vec();
        let mut chosen = Vec::new();
        while !ways.is_empty() {
            let &(obstacle, own) = blocked.iter().min_by_key(|(_, own)| (ways - *own).len())?;
            chosen.push((obstacle, own & ways));
            ways = ways - own;
        }
        Some(chosen)
    }

    fn obstacle_to(&mut self, way: usize) -> Option<Obstacle> {
        if self.found[way].is_none() {
            self.found[way] = self.first_obstacle(way);
        }
        if self.found[way].is_none() {
            self.free.insert(way);
        }
        self.found[way]
    }

    /// The candidates of every cell once a way is written in. Its own cells keep their digits.
    fn table_after(&self, way: usize) -> Vec<DigitSet> {
        let board = &self.state.board;
        let mut table = board.candidate_table().to_vec();
        for (&cell, &digit) in self.cluster.cells.iter().zip(&self.cluster.ways[way]) {
            board.seeing(board.cells_with(digit), [cell]).for_each(|peer| table[peer] -= DigitSet::of(digit));
            table[cell] = DigitSet::of(digit);
        }
        table
    }

    /// The plainest kind comes first.
    fn first_obstacle(&self, way: usize) -> Option<Obstacle> {
        let (board, table) = (&self.state.board, &self.table_after(way));
        // Filled cells have no candidates either.
        if table.iter().filter(|digits| !digits.is_empty()).count() < board.blanks() {
            return board
                .cells()
                .find(|&cell| table[cell].is_empty() && board.digit(cell).is_none())
                .map(Obstacle::Cell);
        }
        let homeless = |house: HouseIndex| {
            let digits = board.house(house).iter().fold(board.missing(house), |digits, &cell| digits - table[cell]);
            digits.iter().next().map(|digit| Obstacle::Digit(house, digit))
        };
        let rivals = || {
            let hindered = self.rivals.hindered(board.size, &self.cluster.cells, &self.cluster.ways[way]);
            let others = hindered.filter(|&number| self.state.clusters()[number].members != self.cluster.members);
            others.map(Obstacle::Rival).find(|rival| rival.is_met(self.state, table))
        };
        let own_houses = self.cluster.cells.iter().fold(0, |houses, &cell| houses | board.tables.houses_of[cell]);
        let starved = || bits(own_houses).find_map(|house| self.starved_cells(house, table));
        board.houses().find_map(homeless).or_else(rivals).or_else(starved)
    }

    fn starved_cells(&self, house: HouseIndex, table: &[DigitSet]) -> Option<Obstacle> {
        let board = &self.state.board;
        // The digits of the cluster's own cells are in no other cell of the house.
        let is_narrow = |&&cell: &&CellIndex| {
            (1..MOST_CELLS_STARVED).contains(&small_count(table[cell].0)) & !self.cluster.cell_set.contains(cell)
        };
        if board.house(house).iter().filter(is_narrow).count() < 2 {
            return None;
        }
        let mut found = None;
        let _ = (2..=MOST_CELLS_STARVED).try_for_each(|count| {
            each_cover(board.house(house).iter().map(|&cell| table[cell].0), count, count - 1, |places, _| {
                found = Some(Obstacle::Cells(house, places));
                Flow::Break(())
            })
        });
        found
    }
}
