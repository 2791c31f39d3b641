//! The likeliest ways to divide the grid into cages, given that each cage has one label that it can meet.

use super::hypothesis::{Answers, label_at};
use crate::Operator;
use crate::model::{CellIndex, sum_range};
use crate::picture::evidence::{Evidence, Label, join};

/// Evidence with log-odds or a cost beyond this, about a thousand to one, is clear and is never overruled.
pub const CLEAR: f32 = 7.0;

/// Pencil marks can look like labels, so no corner counts for more than this.
const MOST_FOR_LABEL: f32 = 5.0;

/// The costs of what is rare in print.
const UNCAGED: f32 = 3.0;
const NO_LABEL: f32 = 4.0;
const LABEL_ELSEWHERE: f32 = 3.0;
const CELL_TOO_MANY: f32 = 6.0;

const MAX_LAYOUTS: usize = 12;

pub struct Layout {
    pub cages: Vec<Outline>,
    /// Beside a grid in which nothing is outlined and no corner has a label.
    pub cost: f32,
    /// For each cell, the first cell of its cage or of its uncaged area.
    regions: Vec<CellIndex>,
}

pub struct Outline {
    pub cells: Vec<CellIndex>,
    /// The cell with the label, and what that may say.
    pub label: Option<(CellIndex, Answers)>,
}

/// The best layout that changing one wall at a time leads to, and those next to it, cheapest first.
pub fn likeliest(evidence: &Evidence) -> Vec<Layout> {
    if evidence.cages.is_none() {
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
    pub fn cage_of(&self, cell: CellIndex) -> Option<usize> {
        self.cages.iter().position(|cage| cage.cells.contains(&cell))
    }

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
    /// The cage with its likeliest place for a label, and its cost.
    fn new(evidence: &Evidence, cells: Vec<CellIndex>) -> (Self, f32) {
        let (mut label, mut cost) = (None, NO_LABEL);
        let usual = [cells[0], corner_cell(evidence, &cells)];
        for &index in &cells {
            let Some(seen) = evidence.cells[index].label.as_ref().filter(|seen| seen.present > -CLEAR) else {
                continue;
            };
            // A label that cannot be met stays open to a misprint, but only on clear evidence.
            let answer = |&(label, cost): &(Label, f32)| {
                let misprint = if can_meet(evidence, cells.len(), label) { 0.0 } else { CLEAR };
                (label_at(evidence.cell(index), Some(label)), cost + misprint)
            };
            let mut answers: Answers = seen.readings.iter().map(answer).collect();
            answers.sort_by(|one, other| one.1.total_cmp(&other.1));
            let place = if usual.contains(&index) { 0.0 } else { LABEL_ELSEWHERE };
            let own = place + answers[0].1 - seen.present.min(MOST_FOR_LABEL);
            if own < cost {
                (label, cost) = (Some((index, answers)), own);
            }
        }
        let excess = cells.len().saturating_sub(evidence.size);
        (Self { cells, label }, cost + CELL_TOO_MANY * excess as f32)
    }
}

/// The cell of a cage that lies farthest towards the corner in which labels stand.
fn corner_cell(evidence: &Evidence, cells: &[CellIndex]) -> CellIndex {
    let [is_right, is_bottom] = evidence.cages.map_or([false; 2], |cages| cages.corner);
    let distance = |place: usize, is_far: bool| if is_far { evidence.size - place } else { place };
    let distances =
        |&index: &CellIndex| (distance(index / evidence.size, is_bottom), distance(index % evidence.size, is_right));
    cells.iter().copied().min_by_key(distances).expect("a cage has cells")
}

/// Whether a cage of this many cells is ever printed with this label. It only rules out what is plainly wrong.
fn can_meet(evidence: &Evidence, cells: usize, Label { value, operator }: Label) -> bool {
    let (size, count) = (evidence.size as u32, cells as u32);
    match operator {
        None if cells > 1 && evidence.has_operators() => false,
        None => sum_range(evidence.size, cells.min(evidence.size)).contains(&value),
        Some(_) if cells == 1 => value <= size,
        Some(Operator::Add) => count < value && value < count * size,
        Some(Operator::Subtract) => value < size,
        Some(Operator::Divide) => value <= size,
        Some(Operator::Multiply | Operator::Hidden) => {
            let without = |rest: u32, digit: u32| {
                (0..cells).fold(rest, |rest, _| if rest % digit == 0 { rest / digit } else { rest })
            };
            (2..=size).rev().fold(value, without) == 1 && value < size.saturating_pow(count)
        }
    }
}
