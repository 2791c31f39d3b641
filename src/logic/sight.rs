//! Where cells lie in their houses, and which cells see each other.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use smallvec::SmallVec;

use crate::model::{CellIndex, CellSet, House, HouseIndex, Layout};
use crate::{Geometry, Puzzle};

/// Some of a house's cells. Bit `n` stands for its `n`th cell.
pub type Places = u32;

/// Where a cell sits in one of its houses.
#[derive(Clone, Copy)]
pub struct HousePosition {
    pub house: HouseIndex,
    pub place: Places,
}

/// What follows from the houses alone.
pub struct HouseTables {
    /// For each cell: its row, its column, then its other houses.
    pub positions: Vec<Vec<HousePosition>>,
    /// For each cell, a bit for each of its houses.
    pub houses_of: Vec<u128>,
    pub cell_sets: Vec<CellSet>,
    /// For each two houses, the places of the first that lie in the second.
    pub overlaps: Vec<Places>,
    /// A bit for each block, or each region of a jigsaw.
    pub blocks: u128,
    pub peers: Rc<Peers>,
    /// The groups of houses that innies and outies are taken over.
    pub groups: OnceCell<Vec<Vec<HouseIndex>>>,
}

impl HouseTables {
    /// Making them takes longer than grading an easy puzzle, so each thread keeps those of its last regular grid.
    pub fn of(puzzle: &Puzzle) -> Rc<Self> {
        thread_local! {
            static LAST: RefCell<Option<(Geometry, Rc<HouseTables>)>> = const { RefCell::new(None) };
        }
        let (geometry, layout) = (puzzle.geometry(), puzzle.layout());
        if !std::ptr::eq(layout, geometry.layout()) {
            return Rc::new(Self::new(layout));
        }
        LAST.with_borrow_mut(|last| {
            last.take_if(|(other, _)| *other != geometry);
            last.get_or_insert_with(|| (geometry, Rc::new(Self::new(layout)))).1.clone()
        })
    }

    fn new(layout: &Layout) -> Self {
        let (houses, cells) = (layout.houses.len(), layout.houses_of().len());
        let (mut positions, mut houses_of) = (vec![Vec::new(); cells], vec![0; cells]);
        let mut overlaps = vec![0; houses * houses];
        for (house, members) in layout.houses.iter().enumerate() {
            for (number, &cell) in members.iter().enumerate() {
                positions[cell].push(HousePosition { house, place: 1 << number });
                houses_of[cell] |= 1 << house;
                for other in &layout.houses_of()[cell] {
                    overlaps[house * houses + other] |= 1 << number;
                }
            }
        }
        let as_sets = |lists: &[Vec<CellIndex>]| lists.iter().map(|cells| cells.iter().copied().collect()).collect();
        let peers = Peers { sets: as_sets(layout.peers()), far: vec![SmallVec::new(); cells], seen: OnceCell::new() };
        let cell_sets = as_sets(&layout.houses);
        let is_block = |&house: &HouseIndex| matches!(layout.names[house], House::Block(_) | House::Region(_));
        let blocks = (0..houses).filter(is_block).fold(0, |blocks, house| blocks | 1 << house);
        Self { positions, houses_of, cell_sets, overlaps, blocks, peers: Rc::new(peers), groups: OnceCell::new() }
    }
}

/// The other cells that cannot hold the same digit as each cell.
pub struct Peers {
    pub sets: Vec<CellSet>,
    /// Those that share no house with it.
    pub far: Vec<SmallVec<[CellIndex; 2]>>,
    /// For each cell and house; see [`Self::seen_from`].
    seen: OnceCell<Vec<Places>>,
}

impl Peers {
    /// These peers, and those that the cells of each group are to each other.
    pub fn with_groups<'a>(self: &Rc<Self>, groups: impl Iterator<Item = &'a Vec<CellIndex>>) -> Rc<Self> {
        let mut groups = groups.peekable();
        if groups.peek().is_none() {
            return self.clone();
        }
        let (mut sets, mut far) = (self.sets.clone(), Vec::new());
        far.resize_with(sets.len(), SmallVec::new);
        for group in groups {
            for &cell in group {
                for &other in group {
                    if other != cell && !sets[cell].contains(other) {
                        far[cell].push(other);
                        sets[cell].insert(other);
                    }
                }
            }
        }
        Rc::new(Self { sets, far, seen: OnceCell::new() })
    }

    /// For each house, the places that a cell sees.
    #[inline]
    pub fn seen_from(&self, cell: CellIndex, tables: &HouseTables) -> &[Places] {
        let houses = tables.cell_sets.len();
        let seen = self.seen.get_or_init(|| {
            let mut seen = vec![0; self.sets.len() * houses];
            for (seen, peers) in seen.chunks_mut(houses).zip(&self.sets) {
                for position in peers.iter().flat_map(|peer| &tables.positions[peer]) {
                    seen[position.house] |= position.place;
                }
            }
            seen
        });
        &seen[cell * houses..][..houses]
    }
}
