//! Clues outside the grid.

use super::scene::Scene;
use crate::format::picture::vision::plane::quantile;
use crate::format::picture::vision::point::Frame;

/// The least contrast of a clue, in grey levels.
const FAINTEST: f32 = 50.0;

/// Whether signs stand beside the grid, each in line with a row or a column. Text runs on from one to the next.
pub fn have_clues(scene: &Scene) -> bool {
    let contrast = |window: Frame| {
        let values = scene.pyramid.sample(window, 12, 12);
        quantile(&values, 0.98) - quantile(&values, 0.02)
    };
    let clues = scene.lattice.margins().map(|margin| {
        let (mut clues, mut text) = (0, 0);
        for cell in margin {
            let middle = contrast(cell.part(0.25, 0.25, 0.5, 0.55));
            let sides = [0.0, 0.9].map(|left| contrast(cell.part(left, 0.25, 0.1, 0.55)));
            clues += usize::from(middle > FAINTEST && sides.iter().all(|&side| side < middle / 3.0));
            text += usize::from(sides.iter().all(|&side| side > FAINTEST));
        }
        if text == 0 { clues } else { 0 }
    });
    // One side alone may have a title or a keypad.
    clues.iter().filter(|&&count| count > 0).count() >= 2 && clues.iter().sum::<usize>() >= 3
}
