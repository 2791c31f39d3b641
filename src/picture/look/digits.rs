//! The large digits, and whether they are handwritten.

use super::recogniser::{DIGIT, averaged, is_sure};
use super::scene::Scene;
use crate::picture::evidence::CellEvidence;
use crate::picture::vision::design::digit;
use crate::picture::vision::network::class_costs;
use crate::picture::vision::plane::{Polarity, quantile};
use crate::picture::vision::point::Frame;

/// The share of a cell's side that is looked at where the digits are small.
const ZOOM: f32 = 0.6;

/// The contrast, in grey levels, below which the middle of a cell is blank.
const FAINTEST: f32 = 25.0;

/// The evidence of each cell, in which a digit is the player's as far as it looks handwritten.
///
/// The flag says that the digits are no larger than pencil marks are elsewhere.
pub fn read(scene: &Scene) -> (Vec<CellEvidence>, bool) {
    let cells: Vec<_> = scene.cells.iter().map(|&(cell, polarity)| read_cell(scene, cell, polarity)).collect();
    let sure = |cells: &[CellEvidence]| cells.iter().filter(|cell| is_sure(&cell.digit[1..])).count();
    if 4 * sure(&cells) >= cells.len() {
        return (cells, false);
    }
    // Small digits are pencil marks beside large ones, but where there are no large ones they are the givens.
    let closer = |(&(cell, polarity), whole): (&(Frame, Polarity), &CellEvidence)| {
        let middle = scene.pyramid.sample(cell.part(0.35, 0.35, 0.3, 0.3), 10, 10);
        let is_blank = quantile(&middle, 1.0) - quantile(&middle, 0.0) < FAINTEST;
        let window = cell.part((1.0 - ZOOM) / 2.0, (1.0 - ZOOM) / 2.0, ZOOM, ZOOM);
        if is_blank {
            whole.clone()
        } else {
            CellEvidence { marked: whole.marked, ..read_cell(scene, window, polarity) }
        }
    };
    let closer: Vec<_> = scene.cells.iter().zip(&cells).map(closer).collect();
    if 2 * sure(&closer) > 3 * sure(&cells) { (closer, true) } else { (cells, false) }
}

fn read_cell(scene: &Scene, window: Frame, polarity: Polarity) -> CellEvidence {
    let look = |window| DIGIT.run(digit::input(scene.pyramid, window, polarity));
    let outputs = averaged(window, 0.035, &look, &|outputs| is_sure(&class_costs(&outputs[digit::VALUE])));
    let digit = class_costs(&outputs[digit::VALUE]);
    CellEvidence { digit, players: outputs[digit::HANDWRITTEN], sum: None, marked: outputs[digit::MARKED] }
}
