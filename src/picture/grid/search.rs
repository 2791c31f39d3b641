//! The search over scales, angles and polarities, and the choice among the grids that it finds.

use super::growth::Crossings;
use super::lattice::Lattice;
use super::line::is_in_view;
use super::seeds::seeds;
use crate::Limits;
use crate::picture::error::{PictureError, check_time};
use crate::picture::vision::plane::{Plane, Polarity, Pyramid};
use crate::picture::vision::point::{Frame, Point};

/// The largest grid that is read, and the size of most.
const MAX_SIZE: usize = 16;
const USUAL_SIZE: usize = 9;

/// In pixels: levels up to the first area are always searched, and those up to the second if that finds nothing.
const AREAS: [usize; 2] = [400_000, 2_500_000];

/// In degrees. Seeds may lean by half the step between two.
const ANGLES: [f32; 7] = [0.0, 13.0, -13.0, 26.0, -26.0, 39.0, -39.0];

/// How many crossings are followed in one plane, which bounds the time on a picture full of patterns.
const MAX_CROSSINGS: usize = 600;

/// Below this many pixels a side, a picture is said to be too small and not to lack a grid.
const TINY: usize = 120;

pub struct Found {
    pub lattice: Lattice,
    /// Whether the picture shows another grid of the same size that is nearly as large.
    pub has_rival: bool,
}

struct Candidate {
    lattice: Lattice,
    score: i32,
    /// Whether few crossings are missing.
    is_clear: bool,
    is_whole: bool,
    /// Whether it is not whole because its lines run out of the picture.
    is_cut_off: bool,
}

pub fn find(pyramid: &Pyramid, limits: &Limits) -> Result<Found, PictureError> {
    let mut candidates = Vec::new();
    let rounds = ANGLES.map(|angle| (angle, 0..AREAS[0])).into_iter().chain([(0.0, AREAS[0]..AREAS[1])]);
    for (angle, areas) in rounds {
        for level in
            (0..pyramid.levels.len()).rev().filter(|&level| areas.contains(&pyramid.levels[level].pixels.len()))
        {
            check_time(limits)?;
            search(pyramid, level, angle, &mut candidates);
        }
        if candidates.iter().any(|candidate| candidate.is_clear && candidate.is_readable()) {
            break;
        }
    }
    let rank = |candidate: &&Candidate| {
        let Candidate { lattice, .. } = candidate;
        let is_usual = matches!(lattice.size, 4 | 6 | 9 | 12 | 16);
        (candidate.is_readable(), is_usual, (lattice.cell_side() * candidate.score as f32) as u32)
    };
    let Plane { width, height, .. } = pyramid.levels[0];
    let best = candidates.iter().max_by_key(rank).ok_or(if width.min(height) < TINY {
        PictureError::Tiny
    } else {
        PictureError::NoGrid
    })?;
    match best.lattice.size {
        _ if best.is_cut_off => Err(PictureError::CutOff),
        size if !best.is_whole => Err(PictureError::Partial { size }),
        size if size > MAX_SIZE => Err(PictureError::TooManyCells { size }),
        size => {
            let is_peer = |other: &Lattice| other.size == size && other.cell_side() > 0.75 * best.lattice.cell_side();
            let peers = candidates.iter().filter(|other| other.is_readable() && is_peer(&other.lattice));
            Ok(Found { lattice: best.lattice.clone(), has_rival: peers.count() > 1 })
        }
    }
}

/// Adds the grids that have seeds in one level, turned by an angle.
fn search(pyramid: &Pyramid, level: usize, angle: f32, candidates: &mut Vec<Candidate>) {
    let (plane, scale) = (&pyramid.levels[level], (1 << level) as f32);
    let (sin, cos) = angle.to_radians().sin_cos();
    let (right, down) = (Point::new(cos, sin) * scale, Point::new(-sin, cos) * scale);
    let (width, height) = (plane.width as f32, plane.height as f32);
    let origin = (Point::new(width, height) * scale - right * width - down * height) * 0.5;
    let pixel = Frame { origin, right, down };
    let turned = (angle != 0.0).then(|| {
        let values = pyramid.sample(pixel.part(0.0, 0.0, width, height), plane.width, plane.height);
        Plane { pixels: values.into_iter().map(|value| value as u8).collect(), ..*plane }
    });
    for polarity in [Polarity::Dark, Polarity::Light] {
        let (mut followed, mut visited) = (0, Vec::<Point>::new());
        for seed in seeds(turned.as_ref().unwrap_or(plane), polarity) {
            let step = |step: Point| right * step.x + down * step.y;
            let seed = Frame {
                origin: pixel.at(seed.origin.x, seed.origin.y),
                right: step(seed.right),
                down: step(seed.down),
            };
            let is_visited = visited.iter().any(|&point| (point - seed.origin).length() < 0.3 * seed.right.length());
            if followed >= MAX_CROSSINGS || is_visited || candidates.iter().any(|candidate| candidate.explains(seed)) {
                continue;
            }
            let crossings = Crossings::grow(pyramid, seed, polarity);
            followed += 1 + crossings.found.len();
            if crossings.found.len() >= 16 {
                visited.extend(crossings.found.iter().map(|&(_, point)| point));
            }
            if let Some(new) = Candidate::new(pyramid, crossings, polarity)
                && !candidates.iter().any(|old| old.overlaps(&new) && old.score >= new.score)
            {
                candidates.retain(|old| !old.overlaps(&new));
                candidates.push(new);
            }
        }
    }
}

impl Candidate {
    fn new(pyramid: &Pyramid, mut crossings: Crossings, polarity: Polarity) -> Option<Self> {
        let square = crossings.best_square().filter(|square| square.found >= 8 && 2 * square.gaps() <= square.found)?;
        let overflows = crossings.overflows(square);
        crossings.keep(square);
        let lattice = Lattice::new(pyramid, &crossings, square, polarity);
        let is_seen = lattice.cells().into_iter().all(|cell| is_in_view(pyramid, lattice.cell(cell).at(0.5, 0.5)));
        // Where the grid runs out of the picture, there is no room for another cell.
        let meets_edge = lattice.margins().iter().flatten().any(|cell| !is_in_view(pyramid, cell.at(0.5, 0.3)));
        // Where a page bends, crossings are lost and the rest may form a smaller square.
        let is_part = lattice.size != USUAL_SIZE && lattice.has_lines_beyond(pyramid);
        let is_whole = is_seen && !overflows && !is_part;
        Some(Self {
            lattice,
            score: square.score(),
            is_clear: 8 * square.gaps() <= square.found,
            is_whole,
            is_cut_off: !is_seen || !is_whole && meets_edge,
        })
    }

    fn is_readable(&self) -> bool {
        self.is_whole && self.lattice.size <= MAX_SIZE
    }

    /// Whether growing a seed would find nothing better. Smaller cells may mean that this grid skips lines.
    fn explains(&self, seed: Frame) -> bool {
        let may_skip_lines = self.lattice.size < USUAL_SIZE && seed.right.length() < 0.7 * self.lattice.cell_side();
        self.is_clear && self.lattice.contains(seed.origin) && !may_skip_lines
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.lattice.contains(other.lattice.centre()) || other.lattice.contains(self.lattice.centre())
    }
}
