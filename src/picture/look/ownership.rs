//! Telling the player's digits from the givens, by the picture as a whole. The network sees one cell at a time.

use super::appearance::{self, Traits};
use super::colour::{Swatch, players_odds};
use super::scene::Scene;
use crate::model::CellIndex;
use crate::picture::evidence::{CellEvidence, Evidence};
use crate::picture::vision::design::label::Placement;
use crate::picture::vision::network::probability;
use crate::picture::vision::plane::quantile;

/// The log-odds of handwriting among the digits that the network learnt from, and those beyond which it is sure.
const TRAINED_ODDS: f32 = -1.2;
const SURE: f32 = 5.0;

/// It takes this many digits of a kind to tell what that kind looks like.
const FEWEST_EXAMPLES: usize = 4;

/// The log-odds that comparing a digit with its namesakes is worth.
const COMPARISON: f32 = 7.0;

/// Digits are compared in windows of this many samples a side, at each shift up to `PLAY` samples.
const WINDOW: usize = 20;
const PLAY: usize = 3;
const SIDE: usize = WINDOW + 2 * PLAY;

/// Sets the odds that each digit is the player's. Any labels stand at this placement.
pub fn decide(scene: &Scene, labels: Placement, evidence: &mut Evidence) {
    weigh_handwriting(scene, &mut evidence.cells);
    // A page that is written on has no typed digits, and its pen may be blacker than its print.
    if !weigh_appearance(scene, &mut evidence.cells) {
        weigh_colours(scene, labels, &mut evidence.cells);
    }
    if evidence.has_operators() {
        // A KenKen prints a large digit only in a cage of one cell, in place of its label.
        for (index, cell) in evidence.cells.iter_mut().enumerate() {
            let is_alone = evidence.edges.iter().all(|edge| !edge.cells.contains(&index) || edge.wall() > 0.0);
            if !is_alone || cell.label.as_ref().is_some_and(|label| label.present > 0.0) {
                cell.players = 2.0 * SURE;
            }
        }
    }
}

/// It does nothing, and says so, unless there is enough of both print and handwriting to learn from.
fn weigh_appearance(scene: &Scene, cells: &mut [CellEvidence]) -> bool {
    let digits: Vec<CellIndex> = (0..cells.len()).filter(|&cell| cells[cell].likeliest() != 0).collect();
    let odds: Vec<f32> = digits.iter().map(|&cell| cells[cell].handwritten).collect();
    let (written, printed) = (odds.iter().filter(|&&odds| odds > SURE), odds.iter().filter(|&&odds| odds < 0.0));
    if written.count().min(printed.count()) < FEWEST_EXAMPLES {
        return false;
    }
    let traits: Vec<_> = digits.iter().map(|&cell| Traits::of(scene, cell)).collect();
    for (cell, odds) in digits.into_iter().zip(appearance::weigh(&traits, &odds)) {
        (cells[cell].handwritten, cells[cell].players) = (odds, odds);
    }
    true
}

fn weigh_colours(scene: &Scene, labels: Placement, cells: &mut [CellEvidence]) {
    let Placement { left, top, height } = labels;
    let (mut printed, mut digits, mut labels) = (Vec::new(), Vec::new(), Vec::new());
    for (cell, &(frame, polarity)) in cells.iter_mut().zip(&scene.cells) {
        if cell.label.as_ref().is_some_and(|label| label.present > 0.0) {
            labels.push(Swatch::of(scene.image, frame.part(left, top, height, height), polarity));
        }
        if cell.likeliest() != 0 && cell.handwritten < 3.0 {
            // The upper part of a digit may be mixed up with a label.
            let top = if cell.label.is_some() { 0.46 } else { 0.28 };
            digits.push(Swatch::of(scene.image, frame.part(0.28, top, 0.44, 0.78 - top), polarity));
            printed.push(cell);
        }
    }
    for (cell, odds) in printed.into_iter().zip(players_odds(&digits, &labels)) {
        cell.players = cell.players.max(odds);
    }
}

fn weigh_handwriting(scene: &Scene, cells: &mut [CellEvidence]) {
    if cells.iter().any(|cell| cell.likeliest() != 0 && cell.handwritten > -SURE) {
        compare_namesakes(scene, cells);
    }
    // How common handwriting is in this picture and which digits are handwritten are estimated in turn.
    let mut shift = 0.0;
    for _ in 0..5 {
        let (mut written, mut printed) = (0.1, 0.5);
        for cell in &*cells {
            written += cell.inked() * probability(cell.handwritten + shift);
            printed += cell.inked() * probability(-cell.handwritten - shift);
        }
        shift = (written / printed).ln() - TRAINED_ODDS;
    }
    for cell in cells {
        cell.handwritten += shift;
        cell.players = cell.handwritten;
    }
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
    let is_print = |digit: usize| cells[digits[digit]].handwritten < -SURE;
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
    let is_mostly_print = 4 * digits.iter().filter(|&&cell| cells[cell].handwritten > 0.0).count() < digits.len();
    for (cell, [any, print]) in digits.into_iter().zip(nearest) {
        if is_mostly_print && any.is_some_and(|unlikeness| unlikeness < 1.5 * usual) {
            cells[cell].handwritten -= COMPARISON;
        } else if print.is_some_and(|unlikeness| unlikeness > 4.0 * usual + 0.05) && cells[cell].handwritten > -SURE {
            cells[cell].handwritten += COMPARISON;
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
