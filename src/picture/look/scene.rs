//! A grid in its picture, held one way up.

use crate::picture::grid::Lattice;
use crate::picture::image::Image;
use crate::picture::vision::plane::{Polarity, Pyramid, quantile};
use crate::picture::vision::point::{Frame, Point};

pub struct Scene<'a> {
    pub image: &'a Image,
    pub pyramid: &'a Pyramid,
    pub lattice: Lattice,
    /// That of most of the print. It need not be that of the lines, which may be gaps between tiles.
    pub polarity: Polarity,
    /// In reading order, each with the polarity of its own ink: a selected cell may be inverted.
    pub cells: Vec<(Frame, Polarity)>,
    /// Whether it is looked at only to tell which way is up, so that nothing is worth a second look.
    pub is_glance: bool,
}

impl<'a> Scene<'a> {
    pub fn new(image: &'a Image, pyramid: &'a Pyramid, lattice: Lattice, is_glance: bool) -> Self {
        let frames: Vec<Frame> = lattice.cells().into_iter().map(|cell| lattice.cell(cell)).collect();
        // For each cell, how far its darkest and its lightest parts are from its paper.
        let extremes = |frame: &Frame| {
            let values = pyramid.sample(frame.part(0.1, 0.1, 0.8, 0.8), 20, 20);
            let [darkest, paper, lightest] = [0.01, 0.5, 0.99].map(|share| quantile(&values, share));
            (paper - darkest, lightest - paper)
        };
        let extremes: Vec<_> = frames.iter().map(extremes).collect();
        let darkness: f32 = extremes.iter().map(|(dark, light)| dark - light).sum();
        let polarity = if darkness >= 0.0 { Polarity::Dark } else { Polarity::Light };
        let own = |&(dark, light): &(f32, f32)| match () {
            () if dark > 2.0 * light + 30.0 => Polarity::Dark,
            () if light > 2.0 * dark + 30.0 => Polarity::Light,
            () => polarity,
        };
        Self {
            image,
            pyramid,
            lattice,
            polarity,
            is_glance,
            cells: frames.into_iter().zip(extremes.iter().map(own)).collect(),
        }
    }

    /// A frame in shares of the picture's width and height.
    pub fn in_shares(&self, frame: Frame) -> Frame {
        let shares = |point: Point| Point::new(point.x / self.image.width as f32, point.y / self.image.height as f32);
        Frame { origin: shares(frame.origin), right: shares(frame.right), down: shares(frame.down) }
    }

    /// How many pixels it takes to get from paper to ink, in the cells that have most contrast.
    pub fn blur(&self) -> f32 {
        let side = self.lattice.cell_side().clamp(8.0, 64.0) as usize;
        let contrast_and_slope = |&(cell, _): &(Frame, Polarity)| {
            let values = self.pyramid.sample(cell, side, side);
            let slopes = values.chunks(side).flat_map(|row| row.windows(2).map(|pair| (pair[1] - pair[0]).abs()));
            (quantile(&values, 0.995) - quantile(&values, 0.005), slopes.fold(1.0, f32::max))
        };
        let mut cells: Vec<_> = self.cells.iter().map(contrast_and_slope).collect();
        cells.sort_by(|one, other| other.0.total_cmp(&one.0));
        let widths: Vec<f32> = cells[..cells.len() / 4].iter().map(|(contrast, slope)| contrast / slope).collect();
        quantile(&widths, 0.5) * self.lattice.cell_side() / side as f32
    }
}

/// The least contrast of a clue, in grey levels.
const FAINTEST_CLUE: f32 = 50.0;

/// Whether signs stand beside the grid, each in line with a row or a column. Text runs on from one to the next.
pub fn has_outside_clues(scene: &Scene) -> bool {
    let contrast = |window: Frame| {
        let values = scene.pyramid.sample(window, 12, 12);
        quantile(&values, 0.98) - quantile(&values, 0.02)
    };
    let clues = scene.lattice.margins().map(|margin| {
        let (mut clues, mut text) = (0, 0);
        for cell in margin {
            let middle = contrast(cell.part(0.25, 0.25, 0.5, 0.55));
            let sides = [0.0, 0.9].map(|left| contrast(cell.part(left, 0.25, 0.1, 0.55)));
            clues += usize::from(middle > FAINTEST_CLUE && sides.iter().all(|&side| side < middle / 3.0));
            text += usize::from(sides.iter().all(|&side| side > FAINTEST_CLUE));
        }
        if text == 0 { clues } else { 0 }
    });
    // One side alone may have a title or a keypad.
    clues.iter().filter(|&&count| count > 0).count() >= 2 && clues.iter().sum::<usize>() >= 3
}
