//! The small print in the corners of cells: a cage's sum, or its number and operator.

use super::recogniser::{LABEL, averaged, is_sure};
use super::scene::Scene;
use crate::Operator;
use crate::model::CellIndex;
use crate::picture::evidence::{Label, LabelEvidence, cheapest};
use crate::picture::vision::design::label::{self, Placement};
use crate::picture::vision::network::class_costs;
use crate::picture::vision::plane::quantile;

/// This many labels are enough to tell where all of them stand.
const SAMPLE: usize = 12;

/// In the order of the network's classes.
const OPERATORS: [Operator; 4] = [Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Divide];

const MOST_DIGITS: usize = 6;

/// A reading that costs this much more than the best is forgotten, and so are those beyond this many.
const UNLIKELY: f32 = 15.0;
const MOST_READINGS: usize = 40;

/// The log-odds below which a corner is plainly blank.
const BLANK: f32 = -3.0;

/// What a corner shows, character by character.
pub struct Characters {
    /// The log-odds that it holds a label.
    pub present: f32,
    /// For each place, the costs of the network's classes. The first can only be a digit.
    places: Vec<Vec<f32>>,
}

/// Where in this corner the labels stand, which is the same in every cell. It is learnt from the `likely` cells, if
/// any has a label.
pub fn placement(scene: &Scene, corner: [bool; 2], likely: &[CellIndex]) -> Option<Placement> {
    let mut placement = Placement::usual(corner);
    for _ in 0..2 {
        let looks = likely.iter().map(|&index| {
            let (cell, polarity) = scene.cells[index];
            LABEL.run(label::input(scene.pyramid, cell, placement, polarity))
        });
        let labels: Vec<_> = looks.filter(|outputs| outputs[label::PRESENT] > 0.0).take(SAMPLE).collect();
        if labels.is_empty() {
            return None;
        }
        let median = |output| quantile(&labels.iter().map(|outputs| outputs[output]).collect::<Vec<_>>(), 0.5);
        placement = placement.shifted([0, 1, 2].map(|axis| median(label::SHIFT.start + axis)));
    }
    Some(placement)
}

impl Characters {
    /// Moves the window on by one digit for as long as another may follow.
    pub fn read(scene: &Scene, index: CellIndex, mut placement: Placement) -> Self {
        let (cell, polarity) = scene.cells[index];
        let characters = |outputs: &[f32]| [label::FIRST, label::SECOND].map(|scores| class_costs(&outputs[scores]));
        let look_at = |placement: Placement, is_first: bool| {
            let look = |cell| LABEL.run(label::input(scene.pyramid, cell, placement, polarity));
            let is_plain = |outputs: &[f32]| {
                let is_blank = is_first && outputs[label::PRESENT] < BLANK;
                scene.is_glance || is_blank || characters(outputs).iter().all(|costs| is_sure(costs))
            };
            averaged(cell, 0.06 * placement.height, &look, &is_plain)
        };
        let mut outputs = look_at(placement, true);
        let (present, mut places) = (outputs[label::PRESENT], Vec::from(characters(&outputs)));
        while present > BLANK && places.len() <= MOST_DIGITS {
            let last = places.last_mut().expect("two places were read");
            let any_digit = either(&last[label::FIRST]);
            if any_digit > UNLIKELY / 3.0 {
                break;
            }
            // On a bent page the labels are not all at one height.
            let down = outputs[label::SHIFT.start + 1];
            placement = placement.shifted([outputs[label::ADVANCE].clamp(0.3, 1.6), down.clamp(-0.3, 0.3), 0.0]);
            outputs = look_at(placement, false);
            let [again, next] = characters(&outputs);
            // The digit has now been seen twice.
            let scores: Vec<f32> = last.iter().zip(again).map(|(once, twice)| -(once + twice) / 2.0).collect();
            last.iter_mut().zip(class_costs(&scores)).for_each(|(cost, among_digits)| *cost = any_digit + among_digits);
            places.push(next);
        }
        Self { present, places }
    }

    /// Whether the likeliest reading has one.
    pub fn has_operator(&self) -> bool {
        self.likeliest().any(|class| label::OPERATORS.contains(&class))
    }

    pub fn is_lone_digit(&self) -> bool {
        self.likeliest().nth(1) == Some(label::END)
    }

    fn likeliest(&self) -> impl Iterator<Item = usize> {
        let digits = self.places.iter().take_while(|costs| label::FIRST.contains(&cheapest(costs))).count();
        self.places.iter().take(digits + 1).map(|costs| cheapest(costs))
    }

    /// Without operators a label is a sum, of one digit or two, and what looks like an operator is part of an outline.
    pub fn evidence(&self, has_operators: bool) -> LabelEvidence {
        let mut numbers: Vec<(u32, f32)> = (0..).zip(self.places[0].iter().copied()).skip(1).collect();
        let mut readings = Vec::new();
        for costs in &self.places[1..if has_operators { self.places.len() } else { 2 }] {
            for &(value, cost) in &numbers {
                if has_operators {
                    let endings = OPERATORS.map(Some).into_iter().chain([None]).zip(&costs[label::OPERATORS.start..]);
                    readings.extend(endings.map(|(operator, own)| (Label { value, operator }, cost + own)));
                } else {
                    readings.push((Label { value, operator: None }, cost + either(&costs[label::OPERATORS.start..])));
                }
            }
            let longer = |&(value, cost): &(u32, f32)| {
                (0..10).zip(costs).map(move |(digit, own)| (10 * value + digit, cost + own))
            };
            numbers = cheapest_few(numbers.iter().flat_map(longer).collect());
        }
        if !has_operators {
            readings.extend(numbers.into_iter().map(|(value, cost)| (Label { value, operator: None }, cost)));
        }
        LabelEvidence { present: self.present, readings: cheapest_few(readings) }
    }
}

/// The cost that one of several things is so.
fn either(costs: &[f32]) -> f32 {
    let least = costs[cheapest(costs)];
    least - costs.iter().map(|cost| (least - cost).exp()).sum::<f32>().ln()
}

fn cheapest_few<T>(mut readings: Vec<(T, f32)>) -> Vec<(T, f32)> {
    readings.sort_by(|one, other| one.1.total_cmp(&other.1));
    let limit = readings[0].1 + UNLIKELY;
    readings.truncate(readings.partition_point(|&(_, cost)| cost < limit).clamp(1, MOST_READINGS));
    readings
}
