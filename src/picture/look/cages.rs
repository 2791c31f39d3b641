//! Whether the grid has cages, and what marks them: outlines, colours or heavy lines.

use super::scene::Scene;
use super::sums;
use crate::model::CellIndex;
use crate::picture::evidence::{EdgeEvidence, Evidence, SumEvidence, cheapest, join};
use crate::picture::vision::design::sum::Placement;

/// The log-odds of a wall that a colour or a heavy line shows.
const PLAIN_WALL: f32 = 5.0;

/// A way to tell a wall.
type Cue = fn(&EdgeEvidence) -> bool;

/// If there are cages, adds the sums to the evidence, and the walls where they are not outlines. It gives where the
/// sums stand.
pub fn read(scene: &Scene, evidence: &mut Evidence) -> Placement {
    let Evidence { size, cells, edges, .. } = evidence;
    let count = |cue: Cue| edges.iter().filter(|edge| cue(edge)).count();
    let has_outlines = count(|edge| edge.wall() > 3.0) >= *size;
    // Blocks alone make fewer walls than this.
    let others: [Cue; 2] = [|edge| edge.parts_shades, |edge| edge.is_heavy];
    let other = others.into_iter().max_by_key(|&cue| count(cue)).filter(|&cue| 5 * count(cue) > 2 * edges.len());
    let outlines: Cue = |edge| edge.wall() > 0.0;
    let Some(likeliest) = other.or(has_outlines.then_some(outlines)) else { return Placement::USUAL };

    let regions = |cue: Cue| {
        let open: Vec<_> = edges.iter().filter(|edge| !cue(edge)).map(|edge| edge.cells).collect();
        join(cells.len(), &open, None)
    };
    let firsts: Vec<_> = regions(likeliest)
        .into_iter()
        .enumerate()
        .filter(|(cell, first)| cell == first)
        .map(|(cell, _)| cell)
        .collect();
    let placement = sums::placement(scene, &firsts);
    let sums: Vec<_> = (0..cells.len()).map(|cell| sums::read(scene, cell, placement)).collect();

    let bar = if has_outlines { agreement(&regions(outlines), &sums) } else { 0 };
    // Pencil marks in a shaded Sudoku must not pass for sums, so some must have two digits.
    let large = sums.iter().filter(|sum| sum.present > 0.0 && cheapest(&sum.value) >= 10).count();
    match other.filter(|&cue| agreement(&regions(cue), &sums) > bar.max(0) && 3 * large >= *size) {
        Some(cue) => {
            edges.iter_mut().for_each(|edge| edge.outlined = [if cue(edge) { PLAIN_WALL } else { -PLAIN_WALL }; 2])
        }
        None if has_outlines => {}
        None => return placement,
    }
    cells.iter_mut().zip(sums).for_each(|(cell, sum)| cell.sum = Some(sum));
    placement
}

/// The regions that have a sum in their first cell, less twice those that do not and the sums that stand elsewhere.
fn agreement(regions: &[CellIndex], sums: &[SumEvidence]) -> i32 {
    let score = |(cell, sum): (CellIndex, &SumEvidence)| match (regions[cell] == cell, sum.present > 0.0) {
        (true, true) => 1,
        (false, false) => 0,
        _ => -2,
    };
    sums.iter().enumerate().map(score).sum()
}
