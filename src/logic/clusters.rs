//! A few blank cells that a sum or some clues tie together, with every way to fill them.

use std::ops::{ControlFlow, Deref};
use std::rc::Rc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::board::PencilGrid;
use super::clues::CluePart;
use super::sums::KnownSum;
use super::ways::{MOST_CELLS, WayTable, Ways};
use crate::filters::cage::PerCell;
use crate::model::{CellIndex, Condition, Digit, DigitSet};

/// The most cells of two clues that are joined at a cell, and of three.
const MOST_CELLS_OF_TWO: usize = 7;
const MOST_CELLS_OF_THREE: usize = 4;

/// The most clusters of joined clues.
const MOST_JOINED: usize = 80;

/// How many digits are tried in listing the ways to fill some clues.
const EFFORT: usize = 3000;

/// A table is slow to filter, so its ways are listed only once its candidates make no more fillings than this.
const MOST_FILLINGS_OF_A_TABLE: u64 = 20_000;

/// What ties the cells together.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Members {
    /// Places in the list of sums that the clusters were made from.
    pub sums: Vec<usize>,
    /// Places among the primitives of the clues.
    pub parts: Vec<usize>,
}

pub struct Cluster {
    pub members: Members,
    /// How many sums and constraints its members are.
    pub clue_count: usize,
    /// Whether it is a sum that follows from the totals of houses.
    pub is_derived: bool,
    /// A sum keeps its own for as long as its candidates stay the same.
    table: Rc<WayTable>,
}

impl Cluster {
    fn new(board: &PencilGrid, members: Members, table: Rc<WayTable>) -> Self {
        let constraints = members.parts.iter().map(|&part| board.clues.primitives[part].constraint).dedup();
        Self { clue_count: members.sums.len() + constraints.count(), members, is_derived: false, table }
    }
}

impl Deref for Cluster {
    type Target = WayTable;

    fn deref(&self) -> &WayTable {
        &self.table
    }
}

/// Each of the `sums`, each clue, and then the cages and clues that meet in a cell.
pub fn clusters(board: &PencilGrid, sums: &[&KnownSum]) -> Vec<Cluster> {
    let mut clusters = Vec::new();
    for (number, sum) in sums.iter().enumerate().filter(|(_, sum)| (2..=MOST_CELLS).contains(&sum.cells.len())) {
        if let Some(table) = sum.way_table(board).filter(|_| !board.is_out_of_time()) {
            let cluster = Cluster::new(board, Members { sums: vec![number], parts: Vec::new() }, table.clone());
            clusters.push(Cluster { is_derived: sum.house_count() > 0, ..cluster });
        }
    }
    let of_parts = |parts: &[usize]| of_members(board, sums, Members { sums: Vec::new(), parts: parts.to_vec() });
    let parts = (0..board.clues.primitives.len()).collect_vec();
    for parts in parts.chunk_by(|&a, &b| board.clues.primitives[a].constraint == board.clues.primitives[b].constraint) {
        match of_parts(parts) {
            Some(whole) => clusters.push(whole),
            None if parts.len() > 1 => clusters.extend(parts.chunks(1).filter_map(of_parts)),
            None => {}
        }
    }
    let joined = joined(board, sums, &clusters);
    clusters.extend(joined);
    clusters
}

/// Two or three of the clusters that share cells. A rule that holds everywhere joins nothing, as it would join all.
fn joined(board: &PencilGrid, sums: &[&KnownSum], clusters: &[Cluster]) -> Vec<Cluster> {
    let is_drawn =
        |&part: &usize| !board.puzzle.constraints()[board.clues.primitives[part].constraint].cells().is_empty();
    let drawn = clusters.iter().filter(|one| !one.is_derived && one.members.parts.iter().all(is_drawn)).collect_vec();
    let join = |one: &Cluster, other: &Cluster, most: usize| {
        let is_short = !(one.cell_set & other.cell_set).is_empty() && (one.cell_set | other.cell_set).len() <= most;
        let union = |own: &[usize], others: &[usize]| own.iter().merge(others).copied().dedup().collect();
        let members = is_short.then(|| Members {
            sums: union(&one.members.sums, &other.members.sums),
            parts: union(&one.members.parts, &other.members.parts),
        });
        members.filter(|members| *members != one.members)
    };
    let build = |members| of_members(board, sums, members);
    let pairs = drawn.iter().tuple_combinations().filter_map(|(one, other)| join(one, other, MOST_CELLS_OF_TWO));
    let mut joined = pairs.take(MOST_JOINED).filter_map(build).collect_vec();
    let triples =
        joined.iter().cartesian_product(&drawn).filter_map(|(two, third)| join(two, third, MOST_CELLS_OF_THREE));
    let triples = triples.unique().take(MOST_JOINED - joined.len()).collect_vec();
    joined.extend(triples.into_iter().filter_map(build));
    joined
}

fn of_members(board: &PencilGrid, sums: &[&KnownSum], members: Members) -> Option<Cluster> {
    let sums = members.sums.iter().map(|&number| sums[number]).collect_vec();
    let parts = members.parts.iter().map(|&part| &board.clues.primitives[part]).collect_vec();
    let cells = sums.iter().flat_map(|sum| &sum.cells[..]).chain(parts.iter().flat_map(|part| &part.cells));
    let cells = cells.copied().filter(|&cell| board.digit(cell).is_none()).unique().collect_vec();
    if !(2..=MOST_CELLS).contains(&cells.len()) {
        return None;
    }
    let candidates = cells.iter().map(|&cell| board.candidates(cell)).collect();
    let is_plain = |part: &&CluePart| {
        matches!(part.condition, Condition::Pair(_) | Condition::Linear { .. } | Condition::Combination(_))
    };
    let fillings: u64 = cells.iter().map(|&cell| board.candidates(cell).len() as u64).product();
    if fillings > MOST_FILLINGS_OF_A_TABLE && !parts.iter().all(is_plain) {
        return None;
    }
    let mut search = WaySearch { board, sums, parts, cells, ways: Vec::new(), effort_left: EFFORT };
    search.fill(candidates, 0).continue_value()?;
    Some(Cluster::new(board, members, Rc::new(WayTable::new(board, search.cells, search.ways))))
}

struct WaySearch<'a> {
    board: &'a PencilGrid<'a>,
    sums: Vec<&'a KnownSum>,
    parts: Vec<&'a CluePart>,
    cells: Vec<CellIndex>,
    ways: Vec<PerCell<Digit>>,
    effort_left: usize,
}

impl WaySearch<'_> {
    /// Chooses a digit for each cell from `next` on. It breaks where it cannot list every way.
    fn fill(&mut self, mut options: PerCell<DigitSet>, next: usize) -> ControlFlow<()> {
        if self.effort_left == 0 || self.ways.len() == Ways::CAPACITY {
            return ControlFlow::Break(());
        }
        self.effort_left -= 1;
        let can_hold = self.narrow(&mut options);
        self.board.check_time()?;
        if !can_hold {
            return ControlFlow::Continue(());
        }
        let Some(&cell) = self.cells.get(next) else {
            self.ways.push(options.iter().map(|digits| digits.lowest()).collect());
            return ControlFlow::Continue(());
        };
        for digit in options[next].iter().map(DigitSet::of) {
            let mut chosen = options.clone();
            chosen[next] = digit;
            for later in (next + 1..chosen.len()).filter(|&later| self.board.sees(cell, self.cells[later])) {
                chosen[later] -= digit;
            }
            self.fill(chosen, next + 1)?;
        }
        ControlFlow::Continue(())
    }

    /// Holds the `options` to each member once, and says whether all can hold.
    fn narrow(&self, options: &mut [DigitSet]) -> bool {
        let board = self.board;
        let mut apply = |cells: &[CellIndex], filter: &dyn Fn(&mut [DigitSet]) -> bool| {
            let index_of = |cell| self.cells.iter().position(|&own| own == cell);
            let digits_of = |&cell: &CellIndex| index_of(cell).map_or(board.possible(cell), |index| options[index]);
            let mut digits: SmallVec<[DigitSet; 16]> = cells.iter().map(digits_of).collect();
            let can_hold = !digits.contains(&DigitSet::EMPTY) && filter(&mut digits);
            for (index, digits) in
                cells.iter().zip(digits).filter_map(|(&cell, digits)| Some((index_of(cell)?, digits)))
            {
                options[index] = digits;
            }
            can_hold
        };
        self.sums.iter().all(|sum| apply(&sum.cells, &|digits| sum.filter(board, digits)))
            && self.parts.iter().all(|part| apply(&part.cells, &|digits| part.filter(board, digits)))
    }
}
