//! Telling handwriting from print by the picture as a whole. The network sees one cell at a time.

use super::scene::Scene;
use crate::model::CellIndex;
use crate::picture::evidence::CellEvidence;
use crate::picture::vision::network::probability;
use crate::picture::vision::plane::quantile;

/// The log-odds of handwriting among the digits that the network learnt from, and those beyond which it is sure.
const TRAINED_ODDS: f32 = -1.2;
const SURE: f32 = 5.0;

/// The log-odds that comparing a digit with its namesakes is worth.
const COMPARISON: f32 = 7.0;

/// Digits are compared in windows of this many samples a side, at each shift up to `PLAY` samples.
const WINDOW: usize = 20;
const PLAY: usize = 3;
const SIDE: usize = WINDOW + 2 * PLAY;

/// Adjusts the odds that each digit is the player's.
pub fn weigh(scene: &Scene, cells: &mut [CellEvidence]) {
    if cells.iter().any(|cell| cell.likeliest() != 0 && cell.players > -SURE) {
        compare_namesakes(scene, cells);
    }
    // How common handwriting is in this picture and which digits are handwritten are estimated in turn.
    let mut shift = 0.0;
    for _ in 0..5 {
        let (mut written, mut printed) = (0.1, 0.5);
        for cell in &*cells {
            written += cell.inked() * probability(cell.players + shift);
            printed += cell.inked() * probability(-cell.players - shift);
        }
        shift = (written / printed).ln() - TRAINED_ODDS;
    }
    cells.iter_mut().for_each(|cell| cell.players += shift);
}

/// Print repeats itself and a hand does not: a digit with a twin is printed, and one unlike a printed namesake is not.
fn compare_namesakes(scene: &Scene, cells: &mut [CellEvidence]) {
    let digits: Vec<CellIndex> = (0..cells.len()).filter(|&cell| cells[cell].likeliest() != 0).collect();
    let window = |&cell: &CellIndex| {
        let (frame, polarity) = scene.cells[cell];
        scene
            .pyramid
            .sample(frame.part(0.15, 0.15, 0.7, 0.75), SIDE, SIDE)
            .into_iter()
            .map(|value| polarity.ink(value))
            .collect()
    };
    let windows: Vec<Vec<f32>> = digits.iter().map(window).collect();
    let is_print = |digit: usize| cells[digits[digit]].players < -SURE;
    // For each digit, how unlike it is to the nearest namesake, and to the nearest that is surely printed.
    let mut nearest = vec![[None::<f32>; 2]; digits.len()];
    for one in 0..digits.len() {
        for other in (0..one).filter(|&other| cells[digits[other]].likeliest() == cells[digits[one]].likeliest()) {
            let unlikeness = unlikeness(&windows[one], &windows[other]);
            for (digit, namesake) in [(one, other), (other, one)] {
                for least in &mut nearest[digit][..1 + usize::from(is_print(namesake))] {
                    *least = Some(least.map_or(unlikeness, |least| least.min(unlikeness)));
                }
            }
        }
    }
    let among_print: Vec<f32> =
        (0..digits.len()).filter(|&digit| is_print(digit)).filter_map(|digit| nearest[digit][1]).collect();
    let usual = quantile(&among_print, 0.5) + 0.015;
    // Where much is written, some digits may come out alike.
    let is_mostly_print = 4 * digits.iter().filter(|&&cell| cells[cell].players > 0.0).count() < digits.len();
    for (cell, [any, print]) in digits.into_iter().zip(nearest) {
        if is_mostly_print && any.is_some_and(|unlikeness| unlikeness < 1.5 * usual) {
            cells[cell].players -= COMPARISON;
        } else if print.is_some_and(|unlikeness| unlikeness > 4.0 * usual + 0.05) && cells[cell].players > -SURE {
            cells[cell].players += COMPARISON;
        }
    }
}

/// One less the correlation of two windows, at the shift that suits them best.
fn unlikeness(one: &[f32], other: &[f32]) -> f32 {
    let mut best: f32 = 0.0;
    for shift in 0..(2 * PLAY + 1).pow(2) {
        let (right, down) = (shift % (2 * PLAY + 1), shift / (2 * PLAY + 1));
        let [mut a, mut b, mut aa, mut bb, mut ab] = [0.0; 5];
        for row in 0..WINDOW {
            for (x, y) in one[(row + PLAY) * SIDE + PLAY..][..WINDOW].iter().zip(&other[(row + down) * SIDE + right..])
            {
                (a, b, aa, bb, ab) = (a + x, b + y, aa + x * x, bb + y * y, ab + x * y);
            }
        }
        let count = (WINDOW * WINDOW) as f32;
        best = best.max((ab - a * b / count) / ((aa - a * a / count) * (bb - b * b / count)).max(1.0).sqrt());
    }
    1.0 - best
}
