//! Telling this picture's print from its handwriting by how its digits look: their ink, size, place and sharpness.
//!
//! The network knows print and handwriting in general. The digits that it is sure of show what each is like here.

use super::colour::Swatch;
use super::scene::Scene;
use crate::model::CellIndex;
use crate::picture::vision::network::probability;
use crate::picture::vision::plane::quantile;

/// The ink's two tints and its strength; the digit's top, bottom and middle; and how sharp its strokes are.
const TRAITS: usize = 7;

/// The least spread of each, which is that of measuring it.
const NOISE: [f32; TRAITS] = [0.05, 0.04, 0.04, 0.015, 0.015, 0.015, 0.05];

/// The most log-odds that one trait is worth.
const MOST_FOR_TRAIT: f32 = 5.0;

/// A digit is measured in this many samples a side, which leave out this share of the cell on each side.
const SAMPLES: usize = 30;
const MARGIN: f32 = 0.11;

pub struct Traits([f32; TRAITS]);

impl Traits {
    pub fn of(scene: &Scene, index: CellIndex) -> Self {
        let ((cell, polarity), side) = (scene.cells[index], 1.0 - 2.0 * MARGIN);
        let values = scene.pyramid.sample(cell.part(MARGIN, MARGIN, side, side), SAMPLES, SAMPLES);
        let ink: Vec<f32> = values.into_iter().map(|value| polarity.ink(value)).collect();
        let (paper, darkest) = (quantile(&ink, 0.4), quantile(&ink, 0.99));
        let inked: Vec<usize> = (0..ink.len()).filter(|&sample| 2.0 * ink[sample] > paper + darkest).collect();
        let in_cells = |steps: usize| side * steps as f32 / SAMPLES as f32;
        let rows: Vec<f32> = inked.iter().map(|sample| in_cells(sample / SAMPLES)).collect();
        let columns: Vec<f32> = inked.iter().map(|sample| in_cells(sample % SAMPLES)).collect();
        let middle = (quantile(&columns, 0.05) + quantile(&columns, 0.95)) / 2.0;
        let slopes: Vec<f32> =
            ink.chunks(SAMPLES).flat_map(|row| row.windows(2).map(|pair| (pair[1] - pair[0]).abs())).collect();
        let sharpness = ((quantile(&slopes, 0.98) + 1.0) / (darkest - paper + 1.0)).ln();
        let [red, green, strength] = Swatch::of(scene.image, cell.part(0.25, 0.22, 0.5, 0.56), polarity).ink();
        Self([red, green, strength, quantile(&rows, 0.05), quantile(&rows, 0.95), middle, sharpness])
    }
}

/// Adds what their traits say to the log-odds that each digit is handwritten.
pub fn weigh(digits: &[Traits], odds: &[f32]) -> Vec<f32> {
    let mut weighed = odds.to_vec();
    // What each kind looks like, and which digits are of that kind, are estimated in turn.
    for _ in 0..4 {
        let chances = |sign: f32| weighed.iter().map(|odds| probability(sign * odds).powi(2)).collect::<Vec<_>>();
        let (written, printed) = (chances(1.0), chances(-1.0));
        weighed = odds.to_vec();
        for (index, noise) in NOISE.into_iter().enumerate() {
            let values: Vec<f32> = digits.iter().map(|digit| digit.0[index]).collect();
            let [hand, print] = [&written, &printed].map(|weights| Spread::of(&values, weights, noise));
            for (odds, &value) in weighed.iter_mut().zip(&values) {
                *odds += (print.cost(value) - hand.cost(value)).clamp(-MOST_FOR_TRAIT, MOST_FOR_TRAIT);
            }
        }
    }
    weighed
}

/// A Student's t-distribution, whose long tails allow for a blot or a shadow.
struct Spread {
    mean: f32,
    scale: f32,
}

impl Spread {
    const FREEDOM: f32 = 5.0;

    fn of(values: &[f32], weights: &[f32], noise: f32) -> Self {
        let total = weights.iter().sum::<f32>().max(f32::EPSILON);
        let mean_of = |of: &dyn Fn(f32) -> f32| {
            values.iter().zip(weights).map(|(&value, weight)| of(value) * weight).sum::<f32>() / total
        };
        let mean = mean_of(&|value| value);
        Self { mean, scale: (1.2 * mean_of(&|value| (value - mean).abs())).hypot(noise) }
    }

    fn cost(&self, value: f32) -> f32 {
        let distance = (value - self.mean) / self.scale;
        self.scale.ln() + (Self::FREEDOM + 1.0) / 2.0 * (distance * distance / Self::FREEDOM).ln_1p()
    }
}
