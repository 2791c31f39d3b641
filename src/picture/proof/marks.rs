//! Lines, dots, shading and outside clues that may stand for another rule.

use super::blocks::{self, parts_blocks};
use super::reading::listed;
use crate::picture::evidence::{EdgeEvidence, Evidence};
use crate::{Cell, Puzzle};

/// The log-odds at which a mark counts. On an edge, a pencil mark may look like a dot.
const IN_CELL: f32 = 2.0;
const ON_EDGE: f32 = 4.0;

/// Names whatever the picture shows besides the puzzle that is seen in it.
pub fn unapplied(evidence: &Evidence, puzzle: &Puzzle) -> Vec<String> {
    let mut signs = Vec::new();
    if blocks::jigsaw(evidence).is_some() {
        signs.push("the layout of jigsaw regions".to_owned());
    } else if evidence.has_cages() && blocks::drawn(evidence).is_none() {
        signs.push("any Calcudoku operator beside the cages' numbers".to_owned());
    } else if blocks::are_irregular(evidence) {
        signs.push("the pattern of heavy lines".to_owned());
    }
    for (sign, cells) in [("each line or dot", marked(evidence)), ("the shading", shaded(evidence, puzzle))] {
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
fn marked(evidence: &Evidence) -> Vec<Cell> {
    let has_dot = |index| evidence.edges.iter().any(|edge| edge.cells[1] == index && edge.marked > ON_EDGE);
    let cells = (0..evidence.cells.len()).filter(|&index| evidence.cells[index].marked > IN_CELL || has_dot(index));
    cells.map(|index| evidence.cell(index)).collect()
}

/// The cells at which a shade starts or ends that is no ornament.
///
/// Apps and papers shade blocks, cages, cells with digits, and the row and the column of the selected cell.
fn shaded(evidence: &Evidence, puzzle: &Puzzle) -> Vec<Cell> {
    let is_unexplained = |edge: &&EdgeEvidence| {
        let [one, other] = edge.cells.map(|index| puzzle.cage_of(evidence.cell(index)));
        edge.parts_shades
            && one == other
            && edge.cells.iter().all(|&index| evidence.cells[index].likeliest() == 0)
            && !puzzle.geometry().block_shape().is_some_and(|shape| parts_blocks(evidence, edge, shape))
    };
    let steps: Vec<[Cell; 2]> =
        evidence.edges.iter().filter(is_unexplained).map(|edge| edge.cells.map(|index| evidence.cell(index))).collect();
    let beside_selection = |selected: Cell| {
        let is_lit = |cell: Cell| cell.row == selected.row || cell.column == selected.column;
        let apart =
            steps.iter().filter(|&&[one, other]| is_lit(one) == is_lit(other) && one != selected && other != selected);
        apart.map(|&[_, cell]| cell).collect::<Vec<_>>()
    };
    let mut cells = puzzle.geometry().cells().map(beside_selection).min_by_key(Vec::len).unwrap_or_default();
    cells.dedup();
    if cells.len() < 3 { Vec::new() } else { cells }
}
