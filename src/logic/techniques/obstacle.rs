//! What one way to fill a cluster runs into at once: a cell, a digit or another cluster that it leaves no option.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::covers::each_cover;
use crate::MAX_SIZE;
use crate::bits::bits;
use crate::filters::matching;
use crate::logic::board::Places;
use crate::logic::clusters::{Cluster, Ways};
use crate::logic::deduction::Reason;
use crate::logic::sink::Flow;
use crate::logic::state::State;
use crate::logic::wording::{list, symbol};
use crate::model::{CellIndex, CellSet, Digit, DigitSet, HouseIndex};

/// The most cells of a house that are said to be left too few digits.
const MOST_CELLS_STARVED: usize = 3;

/// The most ways of a rival that are written out.
const MOST_LISTED: usize = 6;

/// Joined clues with more cells are too much to check as a rival.
const MOST_CELLS_OF_JOINED_RIVAL: usize = 4;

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

/// Finds the obstacles to one cluster's ways, each way when it is first asked about.
pub struct ObstacleSearch<'a> {
    state: &'a State<'a>,
    cluster: &'a Cluster,
    /// The numbers of the clusters that it can hinder.
    rivals: Vec<usize>,
    /// The ways that are known to meet none.
    free: Ways,
    found: Vec<Option<Obstacle>>,
}

impl<'a> ObstacleSearch<'a> {
    /// Derived sums are rivals only `with_derived`.
    pub fn new(state: &'a State, cluster: &'a Cluster, with_derived: bool) -> Self {
        let peers_of = |&cell: &CellIndex| state.board.seeing(CellSet::FULL, [cell]);
        let reach = cluster.cells.iter().map(peers_of).fold(cluster.cell_set, |reach, peers| reach | peers);
        let is_rival = |other: &Cluster| {
            (with_derived || !other.is_derived)
                && (other.clue_count == 1 || other.cells.len() <= MOST_CELLS_OF_JOINED_RIVAL)
                && other.members != cluster.members
                && other.cells.iter().any(|&cell| reach.contains(cell))
        };
        let rivals = state.clusters().iter().positions(is_rival).collect();
        Self { state, cluster, rivals, free: Ways::EMPTY, found: vec![None; cluster.ways.len()] }
    }

    /// Obstacles that between them block all these `ways`, each with those that it stands for. `None` if a way is free.
    pub fn blocking(&mut self, mut ways: Ways) -> Option<Vec<(Obstacle, Ways)>> {
        if !(ways & self.free).is_empty() {
            return None;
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
            self.found[way] = self.first_obstacle(&self.table_after(way));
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
    fn first_obstacle(&self, table: &[DigitSet]) -> Option<Obstacle> {
        let board = &self.state.board;
        if let Some(cell) = board.cells().find(|&cell| table[cell].is_empty() && board.digit(cell).is_none()) {
            return Some(Obstacle::Cell(cell));
        }
        let homeless = |house: HouseIndex| {
            let digits = board.house(house).iter().fold(board.missing(house), |digits, &cell| digits - table[cell]);
            digits.iter().next().map(|digit| Obstacle::Digit(house, digit))
        };
        let rivals =
            || self.rivals.iter().map(|&number| Obstacle::Rival(number)).find(|rival| rival.is_met(self.state, table));
        let own_houses = self.cluster.cells.iter().fold(0, |houses, &cell| houses | board.tables.houses_of[cell]);
        let starved = || bits(own_houses).find_map(|house| self.starved_cells(house, table));
        board.houses().find_map(homeless).or_else(rivals).or_else(starved)
    }

    fn starved_cells(&self, house: HouseIndex, table: &[DigitSet]) -> Option<Obstacle> {
        let board = &self.state.board;
        let blanks = board.cells_at(house, board.blank_places(house));
        let mut digits: ArrayVec<DigitSet, MAX_SIZE> = blanks.map(|cell| table[cell]).collect();
        if matching::filter(&mut digits).is_some() {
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
