//! Looking at every cell and edge, with the grid held the way up that is most legible.

mod cages;
mod colour;
mod digits;
mod edges;
mod handwriting;
mod recogniser;
mod scene;
mod sums;

use self::colour::{Swatch, players_odds};
use self::scene::Scene;
use crate::Limits;
use crate::picture::evidence::{CellEvidence, Evidence, cheapest};
use crate::picture::failure::{Failure, check_time};
use crate::picture::grid::Lattice;
use crate::picture::image::Image;
use crate::picture::vision::design::sum::Placement;
use crate::picture::vision::network::probability;
use crate::picture::vision::plane::Pyramid;

pub fn survey(image: &Image, pyramid: &Pyramid, lattice: &Lattice, limits: &Limits) -> Result<Evidence, Failure> {
    check_time(limits)?;
    let mut best = Survey::new(Scene::new(image, pyramid, lattice.clone()));
    // A phone that is held flat over a page cannot tell which way is up, so its orientation tag may be wrong.
    let mut lattice = lattice.clone();
    for _ in 1..4 {
        if best.is_upright() {
            break;
        }
        check_time(limits)?;
        lattice = lattice.turned();
        let turned = Survey::new(Scene::new(image, pyramid, lattice.clone()));
        if turned.legible() > 1.1 * best.legible() + 1.0 {
            best = turned;
        }
    }
    Ok(best.finish())
}

struct Survey<'a> {
    scene: Scene<'a>,
    evidence: Evidence,
    sums: Placement,
}

impl<'a> Survey<'a> {
    fn new(scene: Scene<'a>) -> Self {
        let (cells, has_small_digits) = digits::read(&scene);
        let (edges, has_outside_clues) = (edges::read(&scene), scene::has_outside_clues(&scene));
        let mut evidence = Evidence { size: scene.lattice.size, cells, edges, has_small_digits, has_outside_clues };
        let sums = cages::read(&scene, &mut evidence);
        Self { scene, evidence, sums }
    }

    /// About how many printed digits and sums are read with confidence.
    fn legible(&self) -> f32 {
        let confidence = |costs: &[f32]| (-4.0 * costs[cheapest(costs)]).exp();
        let legible = |cell: &CellEvidence| {
            let sum = cell.sum.as_ref().map_or(0.0, |sum| probability(sum.present) * confidence(&sum.value));
            probability(-cell.players) * confidence(&cell.digit[1..]) + sum
        };
        self.evidence.cells.iter().map(legible).sum()
    }

    fn is_upright(&self) -> bool {
        let cells = &self.evidence.cells;
        let has_sums = cells.iter().any(|cell| cell.sum.is_some());
        let expected =
            cells.iter().map(CellEvidence::inked).sum::<f32>() + if has_sums { cells.len() as f32 / 4.0 } else { 0.0 };
        self.legible() >= 0.8 * expected
    }

    /// Decides which digits are the player's.
    fn finish(self) -> Evidence {
        let Self { scene, mut evidence, sums: Placement { left, top, height } } = self;
        handwriting::weigh(&scene, &mut evidence.cells);
        let (mut printed, mut digits, mut sums) = (Vec::new(), Vec::new(), Vec::new());
        for (cell, &(frame, polarity)) in evidence.cells.iter_mut().zip(&scene.cells) {
            if cell.sum.as_ref().is_some_and(|sum| sum.present > 0.0) {
                sums.push(Swatch::of(scene.image, frame.part(left, top, height, height), polarity));
            }
            if cell.likeliest() != 0 && cell.players < 3.0 {
                // The upper part of a digit may be mixed up with a sum.
                let top = if cell.sum.is_some() { 0.46 } else { 0.28 };
                digits.push(Swatch::of(scene.image, frame.part(0.28, top, 0.44, 0.78 - top), polarity));
                printed.push(cell);
            }
        }
        for (cell, odds) in printed.into_iter().zip(players_odds(&digits, &sums)) {
            cell.players = cell.players.max(odds);
        }
        evidence
    }
}
