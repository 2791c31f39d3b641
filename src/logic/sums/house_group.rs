//! Groups of whole houses, set against the cages that cover them. Here any [`Total`] counts as a cage.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::bits::bits;
use crate::logic::board::PencilGrid;
use crate::logic::clues::Total;
use crate::model::{CellIndex, CellSet, HouseIndex};

/// The most blocks in a group.
const MOST_BLOCKS: u32 = 4;

/// Houses that do not overlap, so that their total is known.
pub struct HouseGroup {
    pub houses: Vec<HouseIndex>,
    /// The group's total less the sums of the cages that lie wholly inside.
    remainder: i32,
    pub inner_cages: Vec<usize>,
    /// The cages with a sum that lie partly inside.
    pub crossings: Vec<Crossing>,
    /// The cells inside that are in no cage with a sum.
    pub loose: Vec<CellIndex>,
}

/// A cage that crosses a group's edge. Bit `n` stands for its `n`th cell.
pub struct Crossing {
    pub cage: usize,
    inside: u16,
    outside: u16,
}

/// A puzzle's groups, each set against the cages when it is first needed.
#[derive(Default)]
pub struct HouseGroups {
    groups: OnceCell<Vec<OnceCell<Option<Rc<HouseGroup>>>>>,
    /// The cells that are in no cage with a sum.
    loose: OnceCell<CellSet>,
}

impl HouseGroups {
    /// Each house, each run of rows or columns and each small connected group of blocks, smallest first.
    pub fn houses<'a>(board: &'a PencilGrid) -> &'a [Vec<HouseIndex>] {
        board.tables.groups.get_or_init(|| {
            let mut groups: Vec<Vec<HouseIndex>> = board.houses().map(|house| vec![house]).collect();
            for length in 2..=board.size {
                groups.extend(board.line_runs(length));
            }
            let houses_of = |blocks| bits(blocks).map(|block| 2 * board.size + block).collect();
            groups.extend(block_groups(board).into_iter().map(houses_of));
            groups.sort_by_key(Vec::len);
            groups
        })
    }

    /// The group at this place among the [`Self::houses`], unless too many cages cross its edge.
    pub fn get(&self, board: &PencilGrid, number: usize) -> Option<&Rc<HouseGroup>> {
        let all = Self::houses(board);
        let loose = self.loose.get_or_init(|| {
            let totalled = board.clues.totals.iter().flat_map(|total| total.cells.iter().copied()).collect();
            board.cells().collect::<CellSet>() - totalled
        });
        let groups = self.groups.get_or_init(|| vec![OnceCell::new(); all.len()]);
        groups[number].get_or_init(|| HouseGroup::new(board, all[number].clone(), *loose).map(Rc::new)).as_ref()
    }
}

/// The connected groups of two or more blocks, with a bit for each block.
fn block_groups(board: &PencilGrid) -> Vec<u32> {
    let (size, layout) = (board.size, board.puzzle.layout());
    let count = board.houses().filter(|&house| board.is_block(house)).count();
    let mut neighbours = vec![0u32; count];
    let borders = board.cells().flat_map(|cell| [(cell, cell + 1), (cell, cell + size)]);
    for (cell, next) in borders.filter(|&(cell, next)| next < size * size && (next % size != 0 || next == cell + size))
    {
        if let Some((a, b)) = layout.region_of(cell).zip(layout.region_of(next)) {
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a;
        }
    }
    let mut groups = Vec::new();
    let mut latest: Vec<u32> = (0..count).map(|block| 1 << block).collect();
    for _ in 1..MOST_BLOCKS {
        let grow = |&group: &u32| {
            let next = bits(group).fold(0, |next, own| next | neighbours[own]) & !group;
            bits(next).map(move |block| group | 1 << block)
        };
        latest = latest.iter().flat_map(grow).collect();
        latest.sort_unstable();
        latest.dedup();
        groups.extend(&latest);
    }
    groups
}

impl HouseGroup {
    fn new(board: &PencilGrid, houses: Vec<HouseIndex>, loose: CellSet) -> Option<Self> {
        let cells = board.cells_in(&houses);
        let mut remainder = (board.puzzle.geometry().house_total() * houses.len() as u32) as i32;
        let (mut inner_cages, mut crossings) =
            (Vec::with_capacity(2 * houses.len()), Vec::with_capacity(2 * board.size));
        for (cage, &Total { cells: ref members, sum, .. }) in board.clues.totals.iter().enumerate() {
            let inside = mask_of(members, |cell| cells.contains(cell));
            let outside = !inside & (u16::MAX >> (16 - members.len()));
            if outside == 0 {
                remainder -= sum as i32;
                inner_cages.push(cage);
            } else if inside != 0 {
                crossings.push(Crossing { cage, inside, outside });
            }
        }
        let loose = (cells & loose).iter().collect();
        (crossings.len() <= u64::BITS as usize).then_some(Self { houses, remainder, inner_cages, crossings, loose })
    }

    /// Each cell that a sum is over, with `true` for one inside the group and `false` for one outside.
    pub fn terms(&self, board: &PencilGrid, counted: u64) -> impl Iterator<Item = (CellIndex, bool)> {
        let of_cages = self.crossings.iter().enumerate().flat_map(move |(number, crossing)| {
            let is_innie = counted & (1 << number) == 0;
            let part = if is_innie { crossing.inside } else { crossing.outside };
            bits(part).map(move |bit| (board.clues.totals[crossing.cage].cells[bit], is_innie))
        });
        of_cages.chain(self.loose.iter().map(|&cell| (cell, true)))
    }

    /// What the innies less the outies come to.
    pub fn balance(&self, board: &PencilGrid, counted: u64) -> i32 {
        let sums = bits(counted).map(|number| board.clues.totals[self.crossings[number].cage].sum);
        self.remainder - sums.sum::<u32>() as i32
    }

    /// Which crossing cages to count for a sum of innies, for one of outies and for the shortest sum.
    pub fn choices(&self, blank: &[u16]) -> [u64; 3] {
        let mut choices = [0; 3];
        for (number, crossing) in self.crossings.iter().enumerate() {
            let [inside, outside] =
                [crossing.inside, crossing.outside].map(|part| (part & blank[crossing.cage]).count_ones());
            let is_counted = [outside == 0 && inside > 0, inside > 0, outside < inside];
            for (counted, is_counted) in choices.iter_mut().zip(is_counted) {
                *counted |= u64::from(is_counted) << number;
            }
        }
        choices
    }
}

pub fn mask_of(cells: &[CellIndex], is_in: impl Fn(CellIndex) -> bool) -> u16 {
    cells.iter().enumerate().fold(0, |mask, (bit, &cell)| mask | u16::from(is_in(cell)) << bit)
}
