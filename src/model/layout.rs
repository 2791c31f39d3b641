//! Houses and peers as tables of indices.

use std::sync::OnceLock;

use super::geometry::{CellIndex, Geometry, House, MAX_SIZE};
use crate::bits::BitSet;

/// A house's place in [`Layout::houses`].
pub(crate) type HouseIndex = usize;

/// A set of cells of any grid.
pub(crate) type CellSet = BitSet<{ (MAX_SIZE * MAX_SIZE).div_ceil(64) }>;

/// A set of houses fits a `u128`.
pub(crate) const MAX_HOUSES: usize = 128;

/// Rows, columns, blocks or regions, diagonals, then extra houses.
pub(crate) struct Layout {
    /// What each house is called.
    pub(crate) names: Vec<House>,
    /// The cells of each house, in reading order.
    pub(crate) houses: Vec<Vec<CellIndex>>,
    // Few solvers need these two, so they wait until they are asked for.
    houses_of: OnceLock<Vec<Vec<HouseIndex>>>,
    peers: OnceLock<Vec<Vec<CellIndex>>>,
}

impl Layout {
    /// The geometry's houses and these further ones, less any that repeats a house or passes [`MAX_HOUSES`].
    pub(super) fn new(geometry: Geometry, further: Vec<(House, Vec<CellIndex>)>) -> Self {
        let mut names: Vec<House> = geometry.houses().collect();
        let indices = |&house| geometry.cells_of(house).map(|cell| geometry.index(cell)).collect();
        let mut houses: Vec<Vec<CellIndex>> = names.iter().map(indices).collect();
        for (name, cells) in further {
            if matches!(name, House::Region(_)) || (houses.len() < MAX_HOUSES && !houses.contains(&cells)) {
                let place = names.partition_point(|&other| other < name);
                names.insert(place, name);
                houses.insert(place, cells);
            }
        }
        Self { names, houses, houses_of: OnceLock::new(), peers: OnceLock::new() }
    }

    fn cell_count(&self) -> usize {
        self.houses[0].len().pow(2)
    }

    /// The houses of each cell.
    #[inline]
    pub(crate) fn houses_of(&self) -> &[Vec<HouseIndex>] {
        self.houses_of.get_or_init(|| {
            let mut houses_of = vec![Vec::new(); self.cell_count()];
            for (house, cells) in self.houses.iter().enumerate() {
                cells.iter().for_each(|&cell| houses_of[cell].push(house));
            }
            houses_of
        })
    }

    /// The other cells that share a house with each cell, in reading order.
    #[inline]
    pub(crate) fn peers(&self) -> &[Vec<CellIndex>] {
        self.peers.get_or_init(|| peers_within(self.cell_count(), &mut self.houses.iter().map(Vec::as_slice)))
    }

    pub(crate) fn are_peers(&self, first: CellIndex, second: CellIndex) -> bool {
        self.peers()[first].binary_search(&second).is_ok()
    }

    /// The block or jigsaw region that a cell lies in.
    pub(crate) fn region_of(&self, cell: CellIndex) -> Option<usize> {
        self.houses_of()[cell].iter().find_map(|&house| match self.names[house] {
            House::Block(region) | House::Region(region) => Some(region),
            _ => None,
        })
    }
}

/// For each cell, the others that share one of the groups with it, in reading order.
pub(super) fn peers_within(cell_count: usize, groups: &mut dyn Iterator<Item = &[CellIndex]>) -> Vec<Vec<CellIndex>> {
    let mut peers = vec![CellSet::EMPTY; cell_count];
    for group in groups {
        let members: CellSet = group.iter().copied().collect();
        group.iter().for_each(|&cell| peers[cell] |= members);
    }
    let list = |(cell, peers): (CellIndex, CellSet)| {
        let mut list = Vec::with_capacity(3 * cell_count.isqrt());
        list.extend(peers.iter().filter(|&peer| peer != cell));
        list
    };
    peers.into_iter().enumerate().map(list).collect()
}

impl Geometry {
    /// The tables of the regular houses, built on first use.
    pub(crate) fn layout(self) -> &'static Layout {
        const HEIGHTS: usize = MAX_SIZE / 2 + 1;
        static LAYOUTS: OnceLock<Vec<OnceLock<Box<Layout>>>> = OnceLock::new();
        let layouts = LAYOUTS.get_or_init(|| (0..MAX_SIZE * HEIGHTS * 2).map(|_| OnceLock::new()).collect());
        let height = self.block_shape().map_or(0, |shape| shape.height);
        let slot = ((self.size() - 1) * HEIGHTS + height) * 2 + usize::from(self.has_diagonals());
        layouts[slot].get_or_init(|| Box::new(Layout::new(self, Vec::new())))
    }
}
