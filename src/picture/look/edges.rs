//! What lies on each edge between two cells.

use super::colour::Swatch;
use super::recogniser::WALL;
use super::scene::Scene;
use crate::picture::evidence::EdgeEvidence;
use crate::picture::grid::Line;
use crate::picture::vision::design::wall;
use crate::picture::vision::plane::quantile;

/// The least difference between two papers, as a share of white, that is a shade. Uneven light adds to it.
const SHADE: f32 = 0.035;

pub fn read(scene: &Scene) -> Vec<EdgeEvidence> {
    let (size, mut edges, mut shade_steps) = (scene.lattice.size, Vec::new(), Vec::new());
    for (index, &(cell, _)) in scene.cells.iter().enumerate() {
        for (place, step, frame) in [(index % size, 1, cell), (index / size, size, cell.transposed())] {
            if place == 0 {
                continue;
            }
            let outputs = WALL.run(wall::input(scene.pyramid, frame, scene.polarity));
            let paper = |left| Swatch::of(scene.image, frame.part(left, 0.15, 0.25, 0.7), scene.polarity);
            shade_steps.push(paper(-0.4).shade_step(paper(0.15)));
            edges.push(EdgeEvidence {
                cells: [index - step, index],
                outlined: wall::OUTLINED.map(|side| outputs[side]),
                marked: outputs[wall::MARKED],
                weight: Line::measure(scene.pyramid, frame, scene.lattice.lines).map_or(0.0, |line| line.weight),
                is_heavy: false,
                parts_shades: false,
            });
        }
    }
    let weights: Vec<f32> = edges.iter().map(|edge| edge.weight).collect();
    let (thin, thick) = (quantile(&weights, 0.2), quantile(&weights, 0.85));
    let least_shade = SHADE + 8.0 * quantile(&shade_steps, 0.25);
    for (edge, step) in edges.iter_mut().zip(shade_steps) {
        edge.is_heavy = thick > 2.0 * thin && 2.0 * edge.weight > thin + thick;
        edge.parts_shades = step > least_shade;
    }
    edges
}
