//! The perspective view of a flat grid.

use crate::picture::vision::point::{Frame, Point};

/// Maps a position in cells to one in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Homography([f64; 8]);

impl Homography {
    /// The view without perspective in which this is the first cell.
    pub fn of(cell: Frame) -> Self {
        let Frame { origin, right, down } = cell;
        Self([right.x, down.x, origin.x, right.y, down.y, origin.y, 0.0, 0.0].map(f64::from))
    }

    /// The least-squares fit to pairs of positions in cells and in pixels, if they determine one.
    pub fn fit(pairs: &[(Point, Point)]) -> Option<Self> {
        let mut normal = [[0.0; 9]; 8];
        for (from, to) in pairs {
            let [u, v, x, y] = [from.x, from.y, to.x, to.y].map(f64::from);
            for equation in
                [[u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x, x], [0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y, y]]
            {
                for (row, factor) in normal.iter_mut().zip(equation) {
                    add_multiple(row, &equation, factor);
                }
            }
        }
        // Gauss-Jordan elimination, which needs no pivoting on normal equations.
        for index in 0..8 {
            let pivot = normal[index];
            if pivot[index] < 1e-3 {
                return None;
            }
            for row in (0..8).filter(|&row| row != index) {
                let factor = -normal[row][index] / pivot[index];
                add_multiple(&mut normal[row], &pivot, factor);
            }
        }
        Some(Self(std::array::from_fn(|index| normal[index][8] / normal[index][index])))
    }

    pub fn at(&self, position: Point) -> Point {
        let ([a, b, c, d, e, f, g, h], u, v) = (self.0, f64::from(position.x), f64::from(position.y));
        let depth = g * u + h * v + 1.0;
        Point::new(((a * u + b * v + c) / depth) as f32, ((d * u + e * v + f) / depth) as f32)
    }

    /// The coordinates, in cells, that hold near a position and start there.
    pub fn frame(&self, position: Point) -> Frame {
        let step = |half: Point| self.at(position + half) - self.at(position - half);
        Frame { origin: self.at(position), right: step(Point::new(0.5, 0.0)), down: step(Point::new(0.0, 0.5)) }
    }
}

fn add_multiple(row: &mut [f64; 9], other: &[f64; 9], factor: f64) {
    row.iter_mut().zip(other).for_each(|(value, other)| *value += factor * other);
}
