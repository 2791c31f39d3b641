//! The colours of paper and ink, which tell shaded cells from plain ones and the player's digits from the givens.

use crate::picture::image::Image;
use crate::picture::vision::plane::{Polarity, quantile};
use crate::picture::vision::point::Frame;

/// Samples along each side of a window.
const SAMPLES: usize = 24;

/// Inks closer than this are one ink, and so are those that a chain of such steps joins.
const SAME_INK: f32 = 0.2;

/// Digits of one ink differ by less than this in a screenshot.
const PHOTO_NOISE: f32 = 0.012;

/// The most tint that a black, a grey or an app's dark blue has.
const NEUTRAL: f32 = 0.45;

/// The colours in a window.
#[derive(Clone, Copy)]
pub struct Swatch {
    paper: [f32; 3],
    /// The ink's tint, as red against blue and green against both, and its strength. The light does not change them.
    ink: [f32; 3],
}

impl Swatch {
    pub fn of(image: &Image, window: Frame, polarity: Polarity) -> Self {
        let at = |index: usize| {
            let [x, y] = [index % SAMPLES, index / SAMPLES].map(|step| (step as f32 + 0.5) / SAMPLES as f32);
            image.at(window.at(x, y)).map(|value| 255.0 - polarity.ink(value.into()))
        };
        let pixels: Vec<[f32; 3]> = (0..SAMPLES * SAMPLES).map(at).collect();
        let lightness: Vec<f32> = pixels.iter().map(|pixel| pixel.iter().sum()).collect();
        let mean_between = |from: f32, to: f32| {
            let range = quantile(&lightness, from)..=quantile(&lightness, to);
            let (mut total, mut count) = ([0.0; 3], 0.0);
            for (pixel, _) in pixels.iter().zip(&lightness).filter(|(_, lightness)| range.contains(lightness)) {
                (total, count) = ([0, 1, 2].map(|channel| total[channel] + pixel[channel]), count + 1.0);
            }
            total.map(|total| total / count)
        };
        let (ink, paper) = (mean_between(0.0, 0.025), mean_between(0.85, 0.97));
        let [red, green, blue] = [0, 1, 2].map(|channel| (paper[channel] - ink[channel]) / (paper[channel] + 1.0));
        let strength = ((red + green + blue) / 3.0).max(0.01);
        Self { paper, ink: [(red - blue) / strength, (green - (red + blue) / 2.0) / strength, 0.7 * strength.ln()] }
    }

    /// How much the paper differs from another's, as a share of white.
    pub fn shade_step(self, other: Self) -> f32 {
        let step = |channel: usize| {
            let (own, other) = (self.paper[channel], other.paper[channel]);
            (own - other).abs() / (own.max(other) + 1.0)
        };
        step(0).max(step(1)).max(step(2))
    }

    /// The paper's, as a share of white.
    pub fn lightness(self) -> f32 {
        self.paper.iter().sum::<f32>() / (3.0 * 255.0)
    }

    pub fn ink(self) -> [f32; 3] {
        self.ink
    }

    fn tint(self) -> f32 {
        self.ink[0].hypot(self.ink[1])
    }

    fn ink_distance(self, other: Self) -> f32 {
        let [red, green, strength] = [0, 1, 2].map(|axis| self.ink[axis] - other.ink[axis]);
        // A strong colour varies more than black does.
        (red.hypot(green) / (1.0 + self.tint().min(other.tint()))).hypot(strength)
    }
}

/// For each printed digit, the log-odds that its colour makes it the player's. The givens have the blackest ink.
///
/// A killer may have no givens, so there the ink must also be neutral or like that of the `sums`.
pub fn players_odds(digits: &[Swatch], sums: &[Swatch]) -> Vec<f32> {
    let nearest =
        |digit: Swatch, ink: &[Swatch]| ink.iter().map(|&other| digit.ink_distance(other)).fold(f32::MAX, f32::min);
    // In a photo every digit has a colour of its own, so it takes more to stand apart.
    let spacing =
        |index: usize| nearest(digits[index], &digits[..index]).min(nearest(digits[index], &digits[index + 1..]));
    let noise = if digits.len() < 8 { 0.0 } else { quantile(&(0..digits.len()).map(spacing).collect::<Vec<_>>(), 0.5) };
    let same_ink = SAME_INK + 3.0 * noise;
    // Glare and blur also fade a digit there, so its strength says less, and no colour is beyond doubt.
    let (weight, sure) = if noise > PHOTO_NOISE { (0.4, 6.0) } else { (1.0, 12.0) };
    let reweighed =
        |&Swatch { paper, ink: [red, green, strength] }| Swatch { paper, ink: [red, green, weight * strength] };
    let digits = &digits.iter().map(reweighed).collect::<Vec<_>>();
    let mean =
        |ink: &[Swatch], of: &dyn Fn(Swatch) -> f32| ink.iter().map(|&digit| of(digit)).sum::<f32>() / ink.len() as f32;
    let may_be_givens = |ink: &Vec<Swatch>| match sums {
        [] => 8 * ink.len() >= digits.len(),
        _ => {
            let [red, green] =
                [0, 1].map(|axis| mean(ink, &|digit| digit.ink[axis]) - mean(sums, &|sum| sum.ink[axis]));
            mean(ink, &Swatch::tint) < NEUTRAL || red.hypot(green) < 2.0 * SAME_INK
        }
    };
    let paleness = |ink: &Vec<Swatch>| mean(ink, &|digit| digit.tint() - digit.ink[2]);
    let givens =
        inks(digits, same_ink).into_iter().filter(may_be_givens).min_by(|a, b| paleness(a).total_cmp(&paleness(b)));
    let odds = |&digit: &Swatch| match &givens {
        Some(givens) => (nearest(digit, givens) / same_ink - 1.0).min(1.0) * sure,
        None if sums.is_empty() => -sure,
        None => sure,
    };
    let mut odds: Vec<f32> = digits.iter().map(odds).collect();
    // One or two odd colours in a photo are more often a shadow than a pen.
    if noise > PHOTO_NOISE && odds.iter().filter(|&&odds| odds > 0.0).count() <= 2 {
        odds.iter_mut().for_each(|odds| *odds = odds.min(-1.0));
    }
    odds
}

/// The digits, grouped by their ink.
fn inks(digits: &[Swatch], same_ink: f32) -> Vec<Vec<Swatch>> {
    let (mut inks, mut unseen) = (Vec::new(), digits.to_vec());
    while let Some(first) = unseen.pop() {
        let (mut ink, mut followed) = (vec![first], 0);
        while let Some(&digit) = ink.get(followed) {
            ink.extend(unseen.extract_if(.., |other| digit.ink_distance(*other) < same_ink));
            followed += 1;
        }
        inks.push(ink);
    }
    inks
}
