//! Where each cell of a grid lies.

use super::growth::{Crossings, Node, Square, position};
use super::line::Line;
use crate::Cell;
use crate::picture::vision::plane::{Polarity, Pyramid, quantile};
use crate::picture::vision::point::{Frame, Point};

/// A thick border's middle may lie this many cells outside the grid, so only what is beyond that is a bend in the page.
const BORDER_PLAY: f32 = 0.05;

/// The corners of all the cells, which follow a page that is not flat.
#[derive(Clone)]
pub struct Lattice {
    pub size: usize,
    /// Whether the lines are darker or lighter than the cells.
    pub lines: Polarity,
    /// In reading order.
    corners: Vec<Point>,
}

impl Lattice {
    /// The crossings must be those inside the square.
    pub(super) fn new(pyramid: &Pyramid, crossings: &Crossings, square: Square, lines: Polarity) -> Self {
        let Square { corner: (left, top), size, .. } = square;
        let mut corners = Vec::new();
        for y in 0..=size {
            for x in 0..=size {
                let inner = (left + x.clamp(1, size - 1), top + y.clamp(1, size - 1));
                let bend = Point::new(bend(crossings, inner, (0, 1)).x, bend(crossings, inner, (1, 0)).y);
                let frame = crossings.view.frame(position((left + x, top + y)) + bend);
                let [across, down] = [(frame, x, y), (frame.transposed(), y, x)].map(|(frame, across, along)| {
                    let side = frame.part(0.0, if along < size { 0.0 } else { -1.0 }, 1.0, 1.0);
                    let border = (across % size == 0).then(|| Line::measure(pyramid, side, lines)).flatten();
                    border.map_or(0.0, |Line { offset, .. }| {
                        beyond_play(if across == 0 { -offset } else { offset }) * offset.signum()
                    })
                });
                corners.push(frame.at(across, down));
            }
        }
        Self { size: size as usize, lines, corners }
    }

    pub fn cell(&self, Cell { row, column }: Cell) -> Frame {
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| self.corner(row + down, column + right));
        let (right, down) = ((b - a + d - c) * 0.5, (c - a + d - b) * 0.5);
        Frame { origin: (a + b + c + d) * 0.25 - (right + down) * 0.5, right, down }
    }

    /// In reading order.
    pub fn cells(&self) -> Vec<Cell> {
        (0..self.size * self.size).map(|index| Cell::new(index / self.size, index % self.size)).collect()
    }

    /// The side of the middle cell, in pixels.
    pub fn cell_side(&self) -> f32 {
        let Frame { right, down, .. } = self.cell(Cell::new(self.size / 2, self.size / 2));
        right.length().min(down.length())
    }

    pub fn contains(&self, point: Point) -> bool {
        let outline = [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)].map(|(y, x)| self.corner(y * self.size, x * self.size));
        outline.windows(2).all(|side| cross(side[1] - side[0], point - side[0]) > 0.0)
    }

    pub fn centre(&self) -> Point {
        (self.corner(0, 0) + self.corner(self.size, self.size)) * 0.5
    }

    /// The same grid, with what was its right side at the top.
    pub fn turned(&self) -> Self {
        let side = self.size + 1;
        let corners = (0..side * side).map(|index| self.corner(index % side, self.size - index / side)).collect();
        Self { corners, ..*self }
    }

    /// For each side of the grid, the cells that would lie beyond it, in order. Their `right` runs along the side.
    pub fn margins(&self) -> [Vec<Frame>; 4] {
        let mut lattice = self.clone();
        [(); 4].map(|()| {
            lattice = lattice.turned();
            (0..self.size).map(|column| lattice.cell(Cell::new(0, column)).part(0.0, -1.0, 1.0, 1.0)).collect()
        })
    }

    /// Whether most of the lines that meet one of its sides run on.
    pub(super) fn has_lines_beyond(&self, pyramid: &Pyramid) -> bool {
        self.margins().iter().any(|margin| {
            let near_halves = margin[1..].iter().map(|cell| cell.part(0.0, 0.3, 1.0, 0.6));
            let lines = near_halves.filter(|&half| Line::measure(pyramid, half, self.lines).is_some());
            4 * lines.count() >= 3 * (self.size - 1)
        })
    }

    fn corner(&self, row: usize, column: usize) -> Point {
        self.corners[row * (self.size + 1) + column]
    }
}

/// How many cells a line lies from its place in the flat view: the median over a crossing and its neighbours `along` it.
fn bend(crossings: &Crossings, (x, y): Node, along: Node) -> Point {
    let (mut across, mut down) = (Vec::new(), Vec::new());
    for &(node, point) in &crossings.found {
        if (node.0 - x).abs() <= along.0 && (node.1 - y).abs() <= along.1 {
            let frame = crossings.view.frame(position(node));
            let area = cross(frame.right, frame.down);
            across.push(cross(point - frame.origin, frame.down) / area);
            down.push(cross(frame.right, point - frame.origin) / area);
        }
    }
    let median = |values: &[f32]| (quantile(values, 0.49) + quantile(values, 0.51)) / 2.0;
    Point::new(median(&across), median(&down))
}

/// The part of a border's distance from its place that is not play. Inward, it may be a cage's outline that was found.
fn beyond_play(outward: f32) -> f32 {
    (outward - BORDER_PLAY).max(0.0)
}

fn cross(a: Point, b: Point) -> f32 {
    a.x * b.y - a.y * b.x
}
