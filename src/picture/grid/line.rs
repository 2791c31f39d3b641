//! Measuring the piece of grid line that should run down one side of a cell.

use crate::picture::vision::plane::{Polarity, Pyramid, quantile};
use crate::picture::vision::point::{Frame, Point};

/// The samples across the line, `STEP` cells apart, and along it.
const ACROSS: usize = 29;
const ALONG: usize = 12;
const STEP: f32 = 0.025;
const MIDDLE: usize = ACROSS / 2;

/// In steps: how far the line may be out of place, and how far from it the outlines of cages run.
const SEARCH: usize = 7;
const OUTLINES: usize = 7;

/// The contrast, in grey levels above the noise, of the faintest line.
const FAINTEST: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// How far to the right of the cell's side it lies, in cells.
    pub offset: f32,
    /// Its ink, which grows with its width and its contrast.
    pub weight: f32,
}

impl Line {
    /// The line on the cell's left side, if one runs all the way down it.
    pub fn measure(pyramid: &Pyramid, cell: Frame, polarity: Polarity) -> Option<Self> {
        // Beyond the picture's edge every line that touches it seems to run on.
        if !is_in_view(pyramid, cell.at(0.0, 0.5)) {
            return None;
        }
        let width = ACROSS as f32 * STEP;
        let samples = pyramid.sample(cell.part(-width / 2.0, 0.14, width, 0.72), ACROSS, ALONG);
        let (mut halves, mut squares) = ([[0.0; ACROSS]; 2], [0.0; ACROSS]);
        for (y, row) in samples.chunks_exact(ACROSS).enumerate() {
            for (x, &brightness) in row.iter().enumerate() {
                let ink = polarity.ink(brightness);
                halves[2 * y / ALONG][x] += ink * (2.0 / ALONG as f32);
                squares[x] += ink * ink / ALONG as f32;
            }
        }
        let (mut steady, mut spread) = ([0.0; ACROSS], [0.0; ACROSS]);
        for x in 0..ACROSS {
            let mean = (halves[0][x] + halves[1][x]) / 2.0;
            spread[x] = (squares[x] - mean * mean).max(0.0).sqrt();
            // Dashes and digits come and go along the line, so this leaves little of them.
            steady[x] = mean - spread[x];
        }
        let background = paper(&steady);
        let steady = steady.map(|ink| (ink - background).max(0.0));

        let twice_centre = axis_of_symmetry(&steady);
        let near = |reach: usize| twice_centre.div_ceil(2) - reach..=twice_centre / 2 + reach;
        let least = FAINTEST + 0.7 * quantile(&spread, 0.25);
        let stands_out = |half: &[f32; ACROSS]| {
            let peak = quantile(&half[near(4)], 1.0);
            // The second test keeps the paper between marks of the other polarity from passing for a line.
            peak - paper(half) > least && peak - quantile(half, 0.5) > least / 2.0
        };
        let offset = (twice_centre as f32 / 2.0 - MIDDLE as f32) * STEP;
        halves.iter().all(stands_out).then(|| Self { offset, weight: steady[near(3)].iter().sum() })
    }
}

pub fn is_in_view(pyramid: &Pyramid, Point { x, y }: Point) -> bool {
    let plane = &pyramid.levels[0];
    (0.0..plane.width as f32).contains(&x) && (0.0..plane.height as f32).contains(&y)
}

/// The inkier of the papers on the two sides, so that a step from one shade to another is no line.
fn paper(profile: &[f32; ACROSS]) -> f32 {
    quantile(&profile[..MIDDLE], 0.15).max(quantile(&profile[MIDDLE + 1..], 0.15))
}

/// Twice the index about which most ink is mirrored. Outlines may be darker than the line, but lie on both sides of it.
fn axis_of_symmetry(ink: &[f32; ACROSS]) -> usize {
    let mut best = (0.0, 2 * MIDDLE);
    for twice in 2 * (MIDDLE - SEARCH)..=2 * (MIDDLE + SEARCH) {
        let mirrored: f32 =
            (twice.div_ceil(2) - OUTLINES..=twice / 2 + OUTLINES).map(|x| ink[x].min(ink[twice - x])).sum();
        let remoteness = twice.abs_diff(2 * MIDDLE) as f32 / (2 * SEARCH) as f32;
        // A faint line in its place must win against a bold digit beside it.
        let score = mirrored.sqrt() * (1.0 - 0.75 * remoteness * remoteness);
        // The blank between a line and one outline is an axis too.
        let score = score * (0.1 + ink[twice / 2].max(ink[twice.div_ceil(2)]) / FAINTEST).min(1.0);
        if score > best.0 {
            best = (score, twice);
        }
    }
    best.1
}
