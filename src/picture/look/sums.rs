//! The small numbers in the corners of cells.

use super::recogniser::{SUM, averaged, is_sure};
use super::scene::Scene;
use crate::model::CellIndex;
use crate::picture::evidence::SumEvidence;
use crate::picture::vision::design::sum::{self, Placement};
use crate::picture::vision::network::class_costs;
use crate::picture::vision::plane::quantile;

/// This many sums are enough to tell where all of them stand.
const SAMPLE: usize = 12;

/// Where the sums stand, which is the same in every cell. It is learnt from the cells that are `likely` to have one.
pub fn placement(scene: &Scene, likely: &[CellIndex]) -> Placement {
    let mut placement = Placement::USUAL;
    for _ in 0..2 {
        let looks = likely.iter().map(|&index| {
            let (cell, polarity) = scene.cells[index];
            SUM.run(sum::input(scene.pyramid, cell, placement, polarity))
        });
        let sums: Vec<_> = looks.filter(|outputs| outputs[sum::PRESENT] > 0.0).take(SAMPLE).collect();
        let median = |output| quantile(&sums.iter().map(|outputs| outputs[output]).collect::<Vec<_>>(), 0.5);
        placement = placement.shifted([0, 1, 2].map(|axis| median(sum::SHIFT.start + axis)));
    }
    placement
}

pub fn read(scene: &Scene, index: CellIndex, placement: Placement) -> SumEvidence {
    let (cell, polarity) = scene.cells[index];
    let look = |cell| SUM.run(sum::input(scene.pyramid, cell, placement, polarity));
    let digits = |outputs: &[f32]| [sum::FIRST, sum::SECOND].map(|scores| class_costs(&outputs[scores]));
    let is_plain = |outputs: &[f32]| outputs[sum::PRESENT] < -3.0 || digits(outputs).iter().all(|costs| is_sure(costs));
    let outputs = averaged(cell, 0.06 * placement.height, &look, &is_plain);
    let [first, second] = digits(&outputs);
    let cost =
        |value: usize| if value < 10 { first[value] + second[10] } else { first[value / 10] + second[value % 10] };
    SumEvidence { present: outputs[sum::PRESENT], value: (0..100).map(cost).collect() }
}
