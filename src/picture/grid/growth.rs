//! Following a grid's lines outward from one crossing.

use super::homography::Homography;
use super::line::Line;
use crate::picture::vision::plane::{Polarity, Pyramid};
use crate::picture::vision::point::{Frame, Point};

/// How many cells from the seed crossings are sought: enough to tell the largest grids from a 9x9.
const REACH: i32 = 16;

/// A position in the lattice, as cells to the right of the seed and below it.
pub type Node = (i32, i32);

/// The crossings that belong together. A grid's border has none, since lines only end there.
pub struct Crossings {
    pub view: Homography,
    /// Each with where it lies in the picture.
    pub found: Vec<(Node, Point)>,
}

/// The crossings inside a square grid.
#[derive(Clone, Copy)]
pub struct Square {
    /// The grid's top left corner.
    pub corner: Node,
    pub size: i32,
    /// How many of its crossings were found.
    pub found: i32,
}

impl Crossings {
    pub fn grow(pyramid: &Pyramid, seed: Frame, polarity: Polarity) -> Self {
        let mut crossings = Self { view: Homography::of(seed), found: Vec::new() };
        let (mut wave, mut tried) = (vec![(0, 0)], vec![(0, 0)]);
        while !wave.is_empty() {
            let known = crossings.found.len();
            for node in wave.drain(..) {
                let frame = crossings.view.frame(position(node));
                crossings.found.extend(crossing_near(pyramid, frame, polarity).map(|point| (node, point)));
            }
            // Once the lattice is sure, longer steps pass over a line that glare has wiped out.
            let reach = if crossings.found.len() >= 12 { 2 } else { 1 };
            for &((x, y), _) in &crossings.found[known..] {
                for (right, down) in [(1, 0), (1, 1), (reach, 0)] {
                    for node in
                        [(x + right, y + down), (x - down, y + right), (x - right, y - down), (x + down, y - right)]
                    {
                        if node.0.abs().max(node.1.abs()) <= REACH && !tried.contains(&node) {
                            tried.push(node);
                            wave.push(node);
                        }
                    }
                }
            }
            crossings.refit();
        }
        crossings
    }

    /// The square that holds most crossings and fewest gaps.
    pub fn best_square(&self) -> Option<Square> {
        let (xs, ys) = (self.found.iter().map(|((x, _), _)| *x), self.found.iter().map(|((_, y), _)| *y));
        let (left, right, top, bottom) = (xs.clone().min()?, xs.max()?, ys.clone().min()?, ys.max()?);
        let mut best: Option<Square> = None;
        for size in 4..=(right - left).max(bottom - top) + 3 {
            // The square lies among the crossings, or they lie in it.
            let starts = |first: i32, last: i32| (first - 1).min(last + 1 - size)..=(first - 1).max(last + 1 - size);
            for y in starts(top, bottom) {
                for x in starts(left, right) {
                    let square = Square { corner: (x, y), size, found: self.count((x, y), (x + size, y + size)) };
                    best = best.filter(|best| best.score() >= square.score()).or(Some(square));
                }
            }
        }
        best
    }

    /// Whether the lattice carries on past a side of the square.
    pub fn overflows(&self, square: Square) -> bool {
        let Square { corner: (left, top), size, .. } = square;
        // Text beside a grid makes a few false crossings, and a 9x9 is seldom part of anything larger.
        let outside = |count: i32| count > if size == 9 { 6 } else { size / 2 };
        [0, size].into_iter().any(|side| {
            outside(self.count((left + side - 1, top), (left + side + 1, top + size)))
                || outside(self.count((left, top + side - 1), (left + size, top + side + 1)))
        })
    }

    /// Forgets the crossings outside a square.
    pub fn keep(&mut self, Square { corner: (x, y), size, .. }: Square) {
        self.found.retain(|&(node, _)| is_between(node, (x, y), (x + size, y + size)));
        self.refit();
    }

    fn count(&self, from: Node, to: Node) -> i32 {
        self.found.iter().filter(|&&(node, _)| is_between(node, from, to)).count() as i32
    }

    fn refit(&mut self) {
        let pairs: Vec<_> = self.found.iter().map(|&(node, point)| (position(node), point)).collect();
        self.view = Homography::fit(&pairs).filter(|_| pairs.len() >= 6).unwrap_or(self.view);
    }
}

impl Square {
    pub fn gaps(self) -> i32 {
        (self.size - 1).pow(2) - self.found
    }

    /// A usual size is worth a little less than the gaps in one more row and column.
    pub fn score(self) -> i32 {
        let prior = if matches!(self.size, 6 | 9) { 3 * self.size - 6 } else { 0 };
        3 * self.found - 2 * self.gaps() + prior
    }
}

pub fn position((x, y): Node) -> Point {
    Point::new(x as f32, y as f32)
}

fn is_between((x, y): Node, from: Node, to: Node) -> bool {
    from.0 < x && x < to.0 && from.1 < y && y < to.1
}

/// Where two lines cross near the frame's origin, if they do.
fn crossing_near(pyramid: &Pyramid, frame: Frame, polarity: Polarity) -> Option<Point> {
    let offset = |frame: Frame| {
        let above = Line::measure(pyramid, frame.part(0.0, -1.0, 1.0, 1.0), polarity)?.offset;
        let below = Line::measure(pyramid, frame, polarity)?.offset;
        ((above - below).abs() < 0.15).then_some((above + below) / 2.0)
    };
    Some(frame.at(offset(frame)?, offset(frame.transposed())?))
}
