//! What a puzzle has beyond its geometry, givens and cages: jigsaw regions and constraints.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::constraint::Constraint;
use super::error::PuzzleError;
use super::geometry::{CellIndex, Geometry, House};
use super::layout::Layout;
use super::signature::Role;

/// The cells of each region, all in reading order.
pub(super) type Regions = Vec<Vec<CellIndex>>;

pub(super) struct Variant {
    pub(super) regions: Regions,
    pub(super) constraints: Vec<Constraint>,
    /// The puzzle's houses; `None` where they are those of its geometry.
    pub(super) layout: Option<Layout>,
}

impl Variant {
    pub(super) fn new(geometry: Geometry, regions: Regions, constraints: Vec<Constraint>) -> Self {
        let mut further: Vec<_> = (0..).map(House::Region).zip(regions.iter().cloned()).collect();
        for (number, Constraint { rule, cells, .. }) in constraints.iter().enumerate() {
            if cells.len() == geometry.size() && rule.signature().role == Role::House {
                let mut cells: Vec<CellIndex> = cells.iter().map(|&cell| geometry.index(cell)).collect();
                cells.sort_unstable();
                further.push((House::Extra(number), cells));
            }
        }
        Self { regions, constraints, layout: (!further.is_empty()).then(|| Layout::new(geometry, further)) }
    }
}

/// Gathers the cells that have the same label.
pub(super) fn regions(geometry: Geometry, labels: &[usize]) -> Result<Regions, PuzzleError> {
    if labels.len() != geometry.cell_count() {
        return Err(PuzzleError::RegionMapSize { found: labels.len(), wanted: geometry.cell_count() });
    }
    let (mut regions, wanted): (Regions, _) = (Vec::new(), geometry.size());
    for (cell, &label) in labels.iter().enumerate() {
        let region = regions.iter().position(|region| labels[region[0]] == label).unwrap_or_else(|| {
            regions.push(Vec::with_capacity(wanted));
            regions.len() - 1
        });
        regions[region].push(cell);
    }
    match regions.iter().find(|region| region.len() != wanted) {
        Some(region) => Err(PuzzleError::RegionSize { cell: geometry.cell(region[0]), found: region.len(), wanted }),
        None => Ok(regions),
    }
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
