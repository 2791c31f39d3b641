//! What lies on each edge between two cells.

use super::colour::Swatch;
use super::recogniser::WALL;
use super::scene::Scene;
use crate::model::CellIndex;
use crate::picture::evidence::EdgeEvidence;
use crate::picture::grid::Line;
use crate::picture::vision::design::wall;
use crate::picture::vision::plane::quantile;
use crate::picture::vision::point::Frame;

/// The least difference between two papers, as a share of white, that is a shade. Uneven light adds to it.
const SHADE: f32 = 0.035;

/// How much heavier than the thin lines the heavy ones are, at the least.
const HEAVIER: f32 = 1.4;

/// The log-odds that a line with the usual weight of the heavy ones is one of them.
const USUAL_ODDS: f32 = 7.5;

pub fn read(scene: &Scene) -> Vec<EdgeEvidence> {
    let (size, mut edges) = (scene.lattice.size, Vec::new());
    for (index, &(cell, _)) in scene.cells.iter().enumerate() {
        for (place, step, frame) in [(index % size, 1, cell), (index / size, size, cell.transposed())] {
            if place > 0 {
                edges.push(read_edge(scene, frame, [index - step, index]));
            }
        }
    }
    let least_shade = SHADE + 8.0 * quantile(&edges.iter().map(|edge| edge.shade_step).collect::<Vec<_>>(), 0.25);
    edges.iter_mut().for_each(|edge| edge.parts_shades = edge.shade_step > least_shade);
    weigh(&mut edges);
    edges
}

/// The edge on the left side of a frame.
fn read_edge(scene: &Scene, frame: Frame, cells: [CellIndex; 2]) -> EdgeEvidence {
    let outputs = WALL.run(wall::input(scene.pyramid, frame, scene.polarity));
    let [before, after] =
        [-0.4, 0.15].map(|left| Swatch::of(scene.image, frame.part(left, 0.15, 0.25, 0.7), scene.polarity));
    // A shadow takes as much from a line's contrast as from the paper's brightness.
    let light = before.lightness().min(after.lightness()).max(0.1);
    let weight = |polarity| Line::measure(scene.pyramid, frame, polarity).map_or(0.0, |line| line.weight / light);
    EdgeEvidence {
        cells,
        outlined: wall::OUTLINED.map(|side| outputs[side]),
        marked: outputs[wall::MARKED],
        weight: weight(scene.lattice.lines),
        heavy: -USUAL_ODDS,
        contrary_weight: weight(scene.lattice.lines.opposite()),
        shade_step: before.shade_step(after),
        parts_shades: false,
    }
}

/// Parts the lines into thin and heavy ones, if there are both, by moving a threshold to between their medians.
fn weigh(edges: &mut [EdgeEvidence]) {
    // Roots, since heavy lines vary more than thin ones.
    let roots: Vec<f32> = edges.iter().map(|edge| edge.weight.sqrt()).collect();
    let (mut thin, mut heavy) = (quantile(&roots, 0.15), quantile(&roots, 0.85));
    for _ in 0..3 {
        let (below, above): (Vec<f32>, Vec<f32>) = roots.iter().partition(|&&root| 2.0 * root <= thin + heavy);
        (thin, heavy) = (quantile(&below, 0.5), quantile(&above, 0.5));
    }
    if heavy > HEAVIER.sqrt() * thin {
        for (edge, root) in edges.iter_mut().zip(roots) {
            edge.heavy = USUAL_ODDS * ((2.0 * root - thin - heavy) / (heavy - thin)).clamp(-1.0, 1.0);
        }
    }
}
