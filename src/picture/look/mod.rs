//! Looking at every cell and edge, with the grid held the way up that is most legible.

mod appearance;
mod cages;
mod colour;
mod digits;
mod edges;
mod labels;
mod notes;
mod ownership;
mod recogniser;
mod scene;

use self::scene::Scene;
use crate::Limits;
use crate::picture::error::{PictureError, check_time};
use crate::picture::evidence::{CellEvidence, Evidence, cheapest};
use crate::picture::grid::Lattice;
use crate::picture::image::Image;
use crate::picture::vision::design::label::Placement;
use crate::picture::vision::network::probability;
use crate::picture::vision::plane::Pyramid;

pub fn survey(image: &Image, pyramid: &Pyramid, lattice: &Lattice, limits: &Limits) -> Result<Evidence, PictureError> {
    check_time(limits)?;
    let survey = |lattice: &Lattice, is_glance| Survey::new(Scene::new(image, pyramid, lattice.clone(), is_glance));
    let mut best = survey(lattice, false);
    // A phone that is held flat over a page cannot tell which way is up, so its orientation tag may be wrong.
    let mut lattice = lattice.clone();
    for _ in 1..4 {
        if best.is_upright() {
            break;
        }
        check_time(limits)?;
        lattice = lattice.turned();
        let turned = survey(&lattice, true);
        if turned.legible() > 1.1 * best.legible() + 1.0 {
            best = turned;
        }
    }
    if best.scene.is_glance {
        best = survey(&best.scene.lattice, false);
    }
    Ok(best.finish())
}

struct Survey<'a> {
    scene: Scene<'a>,
    evidence: Evidence,
    labels: Placement,
}

impl<'a> Survey<'a> {
    fn new(scene: Scene<'a>) -> Self {
        let digits::Digits { cells, are_small, has_zero } = digits::read(&scene);
        let mut evidence = Evidence {
            size: scene.lattice.size,
            cells,
            edges: edges::read(&scene),
            cages: None,
            has_small_digits: are_small,
            has_zero,
            has_outside_clues: scene::has_outside_clues(&scene),
            cell_side: scene.lattice.cell_side(),
            blur: scene.blur(),
        };
        let labels = cages::read(&scene, &mut evidence);
        Self { scene, evidence, labels }
    }

    /// About how many printed digits and labels are read with confidence.
    fn legible(&self) -> f32 {
        let confidence = |cost: f32| (-4.0 * cost).exp();
        let legible = |cell: &CellEvidence| {
            let label = cell.label.as_ref().map(|label| probability(label.present) * confidence(label.readings[0].1));
            let digit = confidence(cell.digit[1 + cheapest(&cell.digit[1..])]);
            probability(-cell.handwritten) * digit + label.unwrap_or(0.0)
        };
        self.evidence.cells.iter().map(legible).sum()
    }

    fn is_upright(&self) -> bool {
        let Evidence { cells, cages, .. } = &self.evidence;
        // Handwriting is never legible print, but enough of the digits that have only one way up decide it.
        let is_upright_print = |cell: &&CellEvidence| cell.handwritten < -2.0 && matches!(cell.likeliest(), 2..=5 | 7);
        if cells.iter().filter(is_upright_print).count() >= self.evidence.size {
            return true;
        }
        let labels = if cages.is_some() { cells.len() as f32 / 4.0 } else { 0.0 };
        let expected = cells.iter().map(CellEvidence::inked).sum::<f32>() + labels;
        // A screenshot is seldom on its side.
        let share = if self.scene.lattice.is_square_on { 0.6 } else { 0.8 };
        // With nothing to read, this may be a puzzle whose labels were missed because they lie on their side.
        self.legible() >= (share * expected).max(1.0)
    }

    /// Adds what is the player's.
    fn finish(self) -> Evidence {
        let Self { scene, mut evidence, labels } = self;
        ownership::decide(&scene, labels, &mut evidence);
        notes::read(&scene, labels, &mut evidence.cells);
        evidence
    }
}
