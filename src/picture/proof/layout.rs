//! The likeliest ways to divide the grid into cages, given that each cage has one sum within its reach.

use crate::model::{CellIndex, sum_range};
use crate::picture::evidence::{Evidence, cheapest, join};

/// Evidence with log-odds or a cost beyond this, about a thousand to one, is clear and is never overruled.
pub const CLEAR: f32 = 7.0;

/// Pencil marks can look like sums, so no corner counts for more than this.
const MOST_FOR_SUM: f32 = 5.0;

/// The costs of what is rare in print.
const UNCAGED: f32 = 3.0;
const NO_SUM: f32 = 4.0;
const SUM_NOT_FIRST: f32 = 3.0;
const CELL_TOO_MANY: f32 = 6.0;

const MAX_LAYOUTS: usize = 12;

pub struct Layout {
    pub cages: Vec<Outline>,
    /// Beside a grid in which nothing is outlined and no corner has a sum.
    pub cost: f32,
    /// For each cell, the first cell of its cage or of its uncaged area.
    regions: Vec<CellIndex>,
}

pub struct Outline {
    pub cells: Vec<CellIndex>,
    /// The cell with the sum, and the cost of each sum.
    pub sum: Option<(CellIndex, Vec<f32>)>,
}

/// The best layout that changing one wall at a time leads to, and those next to it, cheapest first.
pub fn likeliest(evidence: &Evidence) -> Vec<Layout> {
    if evidence.cells.iter().all(|cell| cell.sum.is_none()) {
        return vec![Layout { cages: Vec::new(), cost: 0.0, regions: Vec::new() }];
    }
    let mut edges: Vec<_> = evidence.edges.iter().collect();
    edges.sort_by_key(|edge| (edge.wall() * 1000.0) as i32);
    let open: Vec<_> = edges.iter().filter(|edge| edge.wall() < 0.0).map(|edge| edge.cells).collect();
    let mut best = Layout::new(evidence, join(evidence.cells.len(), &open, None));
    loop {
        let is_inside = |&[one, other]: &[CellIndex; 2]| best.regions[one] == best.regions[other];
        let open: Vec<_> = edges.iter().map(|edge| edge.cells).filter(is_inside).collect();
        let mut layouts: Vec<Layout> = Vec::new();
        for edge in edges.iter().filter(|edge| edge.wall().abs() < CLEAR) {
            let regions = match is_inside(&edge.cells) {
                true => join(evidence.cells.len(), &open, Some(edge.cells)),
                false => join(evidence.cells.len(), &[&open[..], &[edge.cells]].concat(), None),
            };
            if layouts.iter().all(|layout| layout.regions != regions) {
                layouts.push(Layout::new(evidence, regions));
            }
        }
        layouts.sort_by_key(|layout| (layout.cost * 1000.0) as i32);
        if layouts.first().is_none_or(|next| next.cost >= best.cost) {
            layouts.truncate(MAX_LAYOUTS - 1);
            layouts.insert(0, best);
            return layouts;
        }
        best = layouts.swap_remove(0);
    }
}

impl Layout {
    fn new(evidence: &Evidence, regions: Vec<CellIndex>) -> Self {
        // What each region gains by having an outline. The two sides of an edge are hardly independent witnesses.
        let mut outlined = vec![0.0; regions.len()];
        for edge in evidence.edges.iter().filter(|edge| regions[edge.cells[0]] != regions[edge.cells[1]]) {
            (0..2).for_each(|side| outlined[regions[edge.cells[side]]] += 0.6 * edge.outlined[side]);
        }
        let (mut cages, mut cost) = (Vec::new(), 0.0);
        for first in (0..regions.len()).filter(|&cell| regions[cell] == cell) {
            let (cage, own) =
                Outline::new(evidence, (first..regions.len()).filter(|&cell| regions[cell] == first).collect());
            cost += (own - outlined[first]).min(UNCAGED);
            cages.extend((own - outlined[first] < UNCAGED).then_some(cage));
        }
        Self { cages, cost, regions }
    }
}

impl Outline {
    /// The cage with its likeliest place for a sum, and its cost.
    fn new(evidence: &Evidence, cells: Vec<CellIndex>) -> (Self, f32) {
        let reach = sum_range(evidence.size, cells.len().min(evidence.size));
        let (mut sum, mut cost) = (None, NO_SUM);
        for &cell in &cells {
            let Some(corner) = evidence.cells[cell].sum.as_ref().filter(|corner| corner.present > -CLEAR) else {
                continue;
            };
            // A sum that is out of reach stays open to a misprint, but only on clear evidence.
            let cost_of = |(value, cost): (u32, &f32)| if reach.contains(&value) { *cost } else { cost + CLEAR };
            let costs: Vec<f32> = (0..).zip(&corner.value).map(cost_of).collect();
            let place = if cell == cells[0] { 0.0 } else { SUM_NOT_FIRST };
            let own = place + costs[cheapest(&costs)] - corner.present.min(MOST_FOR_SUM);
            if own < cost {
                (sum, cost) = (Some((cell, costs)), own);
            }
        }
        let excess = cells.len().saturating_sub(evidence.size);
        (Self { cells, sum }, cost + CELL_TOO_MANY * excess as f32)
    }
}
