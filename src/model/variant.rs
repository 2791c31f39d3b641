//! What a puzzle has beyond its geometry, givens and cages: jigsaw regions and constraints.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::error::PuzzleError;
use super::geometry::{CellIndex, Geometry, House};
use super::layout::Layout;
use super::rule::Constraint;
use super::signature::Role;

/// Each cell's region, or nothing. Regions count in the reading order of their first cells.
pub(super) type Regions = Vec<u8>;

pub(super) struct Variant {
    pub(super) regions: Regions,
    pub(super) constraints: Vec<Constraint>,
    /// It takes longer to make than a jigsaw takes to solve, so it waits until it is needed.
    layout: OnceLock<Option<Box<Layout>>>,
}

impl Variant {
    pub(super) fn new(regions: Regions, constraints: Vec<Constraint>) -> Self {
        Self { regions, constraints, layout: OnceLock::new() }
    }

    /// The houses of its puzzle, which has this geometry; `None` where they are the geometry's own.
    #[inline]
    pub(super) fn layout(&self, geometry: Geometry) -> Option<&Layout> {
        self.layout.get_or_init(|| self.make_layout(geometry)).as_deref()
    }

    fn make_layout(&self, geometry: Geometry) -> Option<Box<Layout>> {
        let size = geometry.size();
        let regions = if self.regions.is_empty() { 0 } else { size };
        let mut further = Vec::from_iter((0..regions).map(|region| (House::Region(region), Vec::with_capacity(size))));
        for (cell, &region) in self.regions.iter().enumerate() {
            further[usize::from(region)].1.push(cell);
        }
        for (number, Constraint { rule, cells, .. }) in self.constraints.iter().enumerate() {
            if cells.len() == size && rule.signature().role == Role::House {
                let mut cells: Vec<CellIndex> = cells.iter().map(|&cell| geometry.index(cell)).collect();
                cells.sort_unstable();
                further.push((House::Extra(number), cells));
            }
        }
        (!further.is_empty()).then(|| Box::new(Layout::new(geometry, further)))
    }
}

/// Numbers the regions, each of which is the cells with one label.
pub(super) fn regions(geometry: Geometry, labels: &[usize]) -> Result<Regions, PuzzleError> {
    if labels.len() != geometry.cell_count() {
        return Err(PuzzleError::RegionMapSize { found: labels.len(), wanted: geometry.cell_count() });
    }
    let wanted = geometry.size();
    // The label and the number of cells of each region.
    let mut tallies: Vec<(usize, usize)> = Vec::with_capacity(wanted);
    // The latest region whose label had each low byte. It nearly always spares the search.
    let mut latest = [0u16; 256];
    let mut regions = vec![0; labels.len()];
    for (region, &label) in regions.iter_mut().zip(labels) {
        let number = &mut latest[label % 256];
        if tallies.get(usize::from(*number)).is_none_or(|&(own, _)| own != label) {
            *number = tallies.iter().position(|&(own, _)| own == label).unwrap_or(tallies.len()) as u16;
            tallies.extend((usize::from(*number) == tallies.len()).then_some((label, 0)));
        }
        tallies[usize::from(*number)].1 += 1;
        // It fits unless there are too many regions, which is an error below.
        *region = *number as u8;
    }
    let Some(&(label, found)) = tallies.iter().find(|&&(_, found)| found != wanted) else { return Ok(regions) };
    let first = labels.iter().take_while(|&&other| other != label).count();
    Err(PuzzleError::RegionSize { cell: geometry.cell(first), found, wanted })
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.regions == other.regions && self.constraints == other.constraints
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.regions, &self.constraints).hash(state);
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variant").field(&self.regions).field(&self.constraints).finish()
    }
}
