//! Lines, dots, shading and outside clues that may stand for another rule.

use super::houses::{self, borders_diagonals, is_on_diagonal, parts_blocks};
use super::hypothesis::Hypothesis;
use crate::Cell;
use crate::picture::detail::listed;
use crate::picture::evidence::{EdgeEvidence, Evidence};

/// The log-odds at which a mark counts. On an edge, a pencil mark may look like a dot.
const IN_CELL: f32 = 2.0;
const ON_EDGE: f32 = 4.0;

/// Names whatever the picture shows besides the puzzle that is seen in it.
pub fn unapplied(evidence: &Evidence, seen: &Hypothesis) -> Vec<String> {
    let mut signs = Vec::new();
    let has_heavy_walls = evidence.cages.is_some_and(|cages| cages.has_heavy_walls);
    if seen.variant.regions.is_none() && !has_heavy_walls && houses::are_irregular(evidence) {
        signs.push("the pattern of heavy lines".to_owned());
    }
    for (sign, cells) in [("each line or dot", marked(evidence, seen)), ("the shading", shaded(evidence, seen))] {
        if !cells.is_empty() {
            signs.push(format!("{sign} at {}", listed(&cells)));
        }
    }
    if evidence.has_outside_clues {
        signs.push("each clue outside the grid".to_owned());
    }
    signs
}

/// The cells with a line or a shape in them, or a dot on their left or top edge.
fn marked(evidence: &Evidence, seen: &Hypothesis) -> Vec<Cell> {
    let has_dot = |index| evidence.edges.iter().any(|edge| edge.cells[1] == index && edge.marked > ON_EDGE);
    let is_diagonal = |index| seen.variant.geometry.has_diagonals() && is_on_diagonal(evidence, index);
    let has_shape = |index: usize| {
        let seen = &evidence.cells[index];
        let is_writing = seen.likeliest() != 0 && seen.handwritten > seen.marked;
        seen.marked > IN_CELL && !is_writing && !is_diagonal(index)
    };
    let cells = (0..evidence.cells.len()).filter(|&index| has_shape(index) || has_dot(index));
    cells.map(|index| evidence.cell(index)).collect()
}

/// The cells at which a shade starts or ends that is no ornament.
///
/// Apps and papers shade houses, cages, cells with digits, and the row and the column of the selected cell.
fn shaded(evidence: &Evidence, seen: &Hypothesis) -> Vec<Cell> {
    let (geometry, regions) = (seen.variant.geometry, seen.variant.regions.as_ref());
    let is_unexplained = |edge: &&EdgeEvidence| {
        let [one, other] = edge.cells;
        edge.parts_shades
            && seen.layout.cage_of(one) == seen.layout.cage_of(other)
            && edge.cells.iter().all(|&index| evidence.cells[index].likeliest() == 0)
            && !geometry.block_shape().is_some_and(|shape| parts_blocks(evidence, edge, shape))
            && regions.is_none_or(|regions| regions[one] == regions[other])
            && !(geometry.has_diagonals() && borders_diagonals(evidence, edge))
    };
    let steps: Vec<[Cell; 2]> =
        evidence.edges.iter().filter(is_unexplained).map(|edge| edge.cells.map(|index| evidence.cell(index))).collect();
    let beside_selection = |selected: Cell| {
        let is_lit = |cell: Cell| cell.row == selected.row || cell.column == selected.column;
        let apart =
            steps.iter().filter(|&&[one, other]| is_lit(one) == is_lit(other) && one != selected && other != selected);
        apart.map(|&[_, cell]| cell).collect::<Vec<_>>()
    };
    let mut cells = geometry.cells().map(beside_selection).min_by_key(Vec::len).unwrap_or_default();
    cells.dedup();
    if cells.len() < 3 { Vec::new() } else { cells }
}
