//! Where a cage's outline runs and where its sum goes.

use std::collections::BTreeMap;

use super::clues::{Clues, Outline};
use crate::{Cage, Cell};

/// What is written in the corner of a cage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CageLabel {
    /// The sum or target, and the letter of a split cage.
    pub text: String,
    /// Whether the cage lies in several parts, which a letter ties together.
    pub is_split: bool,
}

/// The label in the first cell of each part of each cage: `15`, or `15a` and `a` for a cage in two parts.
pub fn cage_labels(clues: &Clues) -> BTreeMap<Cell, CageLabel> {
    let mut labels = BTreeMap::new();
    let mut tags = (0..).map(tag);
    for Outline { cage, label, .. } in &clues.outlines {
        let parts = cage.parts();
        let is_split = parts.len() > 1;
        let tag = is_split.then(|| tags.next()).flatten().unwrap_or_default();
        let mut label = label.clone();
        for part in parts {
            labels.insert(part[0], CageLabel { text: std::mem::take(&mut label) + &tag, is_split });
        }
    }
    labels.retain(|_, label| !label.text.is_empty());
    labels
}

/// The letters that cannot be taken for one more figure of a sum, or for an operator.
const TAG_LETTERS: &[u8] = b"abcdefhjkmnprstuvwyz";

/// `a` to `z`, then `aa`, `bb` and so on.
fn tag(number: usize) -> String {
    char::from(TAG_LETTERS[number % TAG_LETTERS.len()]).to_string().repeat(number / TAG_LETTERS.len() + 1)
}

/// The side of its cells along which an edge runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

/// A straight stretch of a cage's outline. It runs right or down, and its ends are `(x, y)` in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CageEdge {
    pub side: Side,
    pub first_cell: Cell,
    pub from: (f32, f32),
    pub to: (f32, f32),
}

/// The outline of a cage, `inset` of a cell inside its edge.
pub fn edges(cage: &Cage, inset: f32) -> Vec<CageEdge> {
    let sides = [Side::Top, Side::Bottom, Side::Left, Side::Right];
    itertools::iproduct!(cage.cells(), sides).filter_map(|(&cell, side)| edge_from(cage, cell, side, inset)).collect()
}

/// The edge that starts on this side of this cell, if one does.
fn edge_from(cage: &Cage, first_cell: Cell, side: Side, inset: f32) -> Option<CageEdge> {
    // An edge lies in one lane, a row or a column, and runs along it.
    let is_level = matches!(side, Side::Top | Side::Bottom);
    let Cell { row, column } = first_cell;
    let (lane, start) = if is_level { (row, column) } else { (column, row) };
    let (outer_lane, across) = match side {
        Side::Top | Side::Left => (lane.wrapping_sub(1), lane as f32 + inset),
        Side::Bottom | Side::Right => (lane + 1, lane as f32 + 1.0 - inset),
    };
    let holds = |lane, along| {
        cage.cells().binary_search(&if is_level { Cell::new(lane, along) } else { Cell::new(along, lane) }).is_ok()
    };
    let has_wall = |along| holds(lane, along) && !holds(outer_lane, along);
    let before = start.wrapping_sub(1);
    if !has_wall(start) || has_wall(before) {
        return None;
    }
    let end = (start..).find(|&along| !has_wall(along))?;
    // Where the cage goes on past the edge's end, the corner points inwards and the edge overshoots to reach it.
    let overshoot = |beyond| if holds(lane, beyond) { inset } else { -inset };
    let point = |along| if is_level { (along, across) } else { (across, along) };
    Some(CageEdge {
        side,
        first_cell,
        from: point(start as f32 - overshoot(before)),
        to: point(end as f32 + overshoot(end)),
    })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::render::clues::Surface;
    use crate::{Geometry, Grid, Puzzle};

    fn cage(cells: &[(usize, usize)], sum: u32) -> Cage {
        Cage::new(cells.iter().map(|&(row, column)| Cell::new(row, column)), Some(sum))
    }

    #[test]
    fn every_outline_within_three_by_three_is_closed() {
        for cells in Geometry::latin(3).unwrap().cells().powerset().skip(1) {
            let edges = edges(&Cage::new(cells.clone(), None), 0.125);
            let ends = edges.iter().flat_map(|edge| [edge.from, edge.to]).map(|(x, y)| (x.to_bits(), y.to_bits()));
            assert!(edges.len() >= 4 && ends.counts().values().all(|&count| count == 2), "{cells:?}");
        }
    }

    #[test]
    fn a_letter_ties_the_parts_of_a_cage() {
        let geometry = Geometry::latin(4).unwrap();
        let cages = vec![
            cage(&[(0, 1), (1, 0), (1, 1)], 6),
            cage(&[(0, 3), (1, 2), (2, 2)], 7),
            cage(&[(3, 0), (3, 1)], 0),
            cage(&[(2, 0), (3, 3)], 0),
        ];
        let puzzle = Puzzle::new(geometry, Grid::empty(geometry), cages).unwrap();
        let labels = cage_labels(&Clues::new(&puzzle, Surface::Paper));
        let labels = labels.iter().map(|(cell, label)| format!("{cell} {}", label.text)).collect_vec();
        assert_eq!(labels, ["r1c2 6", "r1c4 7a", "r2c3 a", "r3c1 b", "r4c4 b"]);
    }
}
