//! The large digits, and whether they are handwritten.

use super::recogniser::{DIGIT, averaged, is_sure};
use super::scene::Scene;
use crate::picture::evidence::{CellEvidence, Notes, cheapest};
use crate::picture::vision::design::digit;
use crate::picture::vision::network::class_costs;
use crate::picture::vision::plane::{Polarity, quantile};
use crate::picture::vision::point::Frame;

/// The share of a cell's side that is looked at where the digits are small.
const ZOOM: f32 = 0.6;

/// The contrast, in grey levels, below which the middle of a cell is blank.
const FAINTEST: f32 = 25.0;

pub struct Digits {
    pub cells: Vec<CellEvidence>,
    /// Whether they are no larger than pencil marks are elsewhere.
    pub are_small: bool,
    /// Whether a 0 stands for the highest digit.
    pub has_zero: bool,
}

pub fn read(scene: &Scene) -> Digits {
    let size = scene.lattice.size;
    let (outputs, are_small) = look_at_cells(scene);
    let classes = numbering(size, &outputs);
    let cell = |(outputs, &(frame, _)): (&Vec<f32>, &(Frame, Polarity))| CellEvidence {
        frame: scene.in_shares(frame),
        digit: class_costs(&classes.iter().map(|&class| outputs[class]).collect::<Vec<_>>()),
        handwritten: outputs[digit::HANDWRITTEN],
        players: outputs[digit::HANDWRITTEN],
        label: None,
        notes: Notes::None,
        marked: outputs[digit::MARKED],
    };
    Digits {
        cells: outputs.iter().zip(&scene.cells).map(cell).collect(),
        are_small,
        has_zero: classes.contains(&digit::ZERO),
    }
}

/// The network's outputs for each cell, and whether it took a closer look to see the digits.
fn look_at_cells(scene: &Scene) -> (Vec<Vec<f32>>, bool) {
    let classes = if scene.lattice.size > 9 { digit::VALUE } else { 0..10 };
    let costs = |outputs: &[f32]| class_costs(&outputs[classes.clone()]);
    let look = |window: Frame, polarity: Polarity| {
        let look = |window| DIGIT.run(digit::input(scene.pyramid, window, polarity));
        averaged(window, 0.035, &look, &|outputs| scene.is_glance || is_sure(&costs(outputs)))
    };
    let sure = |cells: &[Vec<f32>]| cells.iter().filter(|outputs| is_sure(&costs(outputs)[1..])).count();
    let cells: Vec<_> = scene.cells.iter().map(|&(cell, polarity)| look(cell, polarity)).collect();
    if 4 * sure(&cells) >= cells.len() {
        return (cells, false);
    }
    // Small digits are pencil marks beside large ones, but where there are no large ones they are the givens.
    let closer = |(&(cell, polarity), whole): (&(Frame, Polarity), &Vec<f32>)| {
        let middle = scene.pyramid.sample(cell.part(0.35, 0.35, 0.3, 0.3), 10, 10);
        if quantile(&middle, 1.0) - quantile(&middle, 0.0) < FAINTEST {
            return whole.clone();
        }
        let mut outputs = look(cell.part((1.0 - ZOOM) / 2.0, (1.0 - ZOOM) / 2.0, ZOOM, ZOOM), polarity);
        outputs[digit::MARKED] = whole[digit::MARKED];
        outputs
    };
    let closer: Vec<_> = scene.cells.iter().zip(&cells).map(closer).collect();
    if 2 * sure(&closer) > 3 * sure(&cells) { (closer, true) } else { (cells, false) }
}

/// The network's class for no digit and for each digit, in the way of writing them that explains most of the cells.
fn numbering(size: usize, cells: &[Vec<f32>]) -> Vec<usize> {
    let numerals: Vec<usize> = (0..=size.max(9)).collect();
    if size <= 9 {
        return numerals;
    }
    let letters: Vec<usize> = (0..10).chain(digit::LETTER_A..).take(size + 1).collect();
    let with_zero = [&letters[..size], &[digit::ZERO]].concat();
    let seen: Vec<usize> = cells.iter().map(|outputs| cheapest(&class_costs(&outputs[digit::VALUE]))).collect();
    let unexplained = |classes: &Vec<usize>| seen.iter().filter(|class| !classes.contains(class)).count();
    [numerals, letters, with_zero].into_iter().min_by_key(unexplained).expect("there are numberings")
}
