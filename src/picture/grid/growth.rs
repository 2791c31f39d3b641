//! Following a grid's lines outward from one crossing.

use rustc_hash::FxHashMap;

use super::homography::Homography;
use super::line::Line;
use crate::picture::vision::plane::{Polarity, Pyramid, quantile};
use crate::picture::vision::point::{Frame, Point};

/// How many cells from the seed crossings are sought: enough to tell the largest grid that is read from a larger one.
const REACH: i32 = 20;

/// How far from a node, in cells, crossings say where the page bends, and how firmly they must agree on a slope.
const NEIGHBOURHOOD: f32 = 1.2;
const STIFFNESS: f32 = 0.1;

/// A page is bent if its lines lie this many cells from those of a flat one.
const BENT: f32 = 0.02;

/// How often a node is tried, since each new neighbour tells better where it lies.
const TRIES: usize = 3;

/// A position in the lattice, as cells to the right of the seed and below it.
pub type Node = (i32, i32);

/// The crossings that belong together. A grid's border has none, since lines only end there.
pub struct Crossings {
    /// The flat page that fits them best.
    view: Homography,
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
        let (mut wave, mut tries) = (vec![(0, 0)], FxHashMap::default());
        while !wave.is_empty() {
            let known = crossings.found.len();
            for node in wave.drain(..) {
                let point = crossing_near(pyramid, crossings.frame(node), polarity);
                *tries.entry(node).or_default() += if point.is_some() { TRIES } else { 1 };
                crossings.found.extend(point.map(|point| (node, point)));
            }
            // Once the lattice is sure, longer steps pass over a line that glare has wiped out.
            let reach = if crossings.found.len() >= 12 { 2 } else { 1 };
            let most_tries = if crossings.found.len() >= 4 { TRIES } else { 1 };
            for &((x, y), _) in &crossings.found[known..] {
                for (right, down) in [(1, 0), (1, 1), (reach, 0)] {
                    for node in
                        [(x + right, y + down), (x - down, y + right), (x - right, y - down), (x + down, y - right)]
                    {
                        let is_open = tries.get(&node).is_none_or(|&tries: &usize| tries < most_tries);
                        if node.0.abs().max(node.1.abs()) <= REACH && is_open && !wave.contains(&node) {
                            wave.push(node);
                        }
                    }
                }
            }
            crossings.refit();
        }
        crossings
    }

    /// The coordinates, in cells, that hold near a node and start there.
    ///
    /// No one view fits a bent page. So what the crossings nearby lie off the flat view is fitted with a plane, by
    /// weighted least squares, and added to it.
    pub fn frame(&self, node: Node) -> Frame {
        let flat = self.view.frame(position(node));
        let (mut normal, mut moments) = ([[0.0; 3]; 3], [Point::default(); 3]);
        for &(other, point) in &self.found {
            let Point { x, y } = position(other) - position(node);
            if x.abs().max(y.abs()) <= 3.0 {
                let weight = (-(x * x + y * y) / (2.0 * NEIGHBOURHOOD * NEIGHBOURHOOD)).exp();
                let (terms, miss) = ([1.0, x, y], point - self.view.at(position(other)));
                for (row, term) in terms.into_iter().enumerate() {
                    (0..3).for_each(|column| normal[row][column] += weight * term * terms[column]);
                    moments[row] = moments[row] + miss * (weight * term);
                }
            }
        }
        let total = normal[0][0];
        if total == 0.0 {
            return flat;
        }
        (1..3).for_each(|slope| normal[slope][slope] += STIFFNESS * total);
        let [shift, right, down] = solved(normal, moments);
        Frame { origin: flat.origin + shift, right: flat.right + right, down: flat.down + down }
    }

    /// Whether the crossings lie far from where a flat page would have them.
    pub fn is_bent(&self) -> bool {
        let miss = |&(node, _): &(Node, Point)| {
            let flat = self.view.frame(position(node));
            (self.frame(node).origin - flat.origin).length() / flat.right.length()
        };
        quantile(&self.found.iter().map(miss).collect::<Vec<_>>(), 0.9) > BENT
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
        let prior = if matches!(self.size, 6 | 9 | 12 | 16) { 3 * self.size - 6 } else { 0 };
        3 * self.found - 2 * self.gaps() + prior
    }
}

fn position((x, y): Node) -> Point {
    Point::new(x as f32, y as f32)
}

/// Solves normal equations by Gauss-Jordan elimination.
fn solved(mut normal: [[f32; 3]; 3], mut values: [Point; 3]) -> [Point; 3] {
    for index in 0..3 {
        let (pivot, value) = (normal[index], values[index]);
        for row in (0..3).filter(|&row| row != index) {
            let factor = normal[row][index] / pivot[index];
            (0..3).for_each(|column| normal[row][column] -= factor * pivot[column]);
            values[row] = values[row] - value * factor;
        }
    }
    [0, 1, 2].map(|index| values[index] * normal[index][index].recip())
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
