//! Where each cell of a grid lies.

use super::growth::{Crossings, Node, Square};
use super::line::Line;
use crate::Cell;
use crate::picture::vision::plane::{Polarity, Pyramid, quantile};
use crate::picture::vision::point::{Frame, Point};

/// A thick border's middle may lie this many cells outside the grid, so only what is beyond that is a bend in the page.
const BORDER_PLAY: f32 = 0.05;

/// Near a book's spine the cells narrow fast, so a border is also sought this many cells further in.
const NARROWING: f32 = 0.2;

/// A crossing lies on a straight line if it is within this many cells of it.
const STRAIGHT: f32 = 0.025;

/// The corners of all the cells, which follow a page that is not flat.
#[derive(Clone)]
pub struct Lattice {
    pub size: usize,
    /// Whether the lines are darker or lighter than the cells.
    pub lines: Polarity,
    /// Whether its lines are straight and run along the picture's sides, as in a screenshot.
    pub is_square_on: bool,
    /// In reading order.
    corners: Vec<Point>,
}

impl Lattice {
    /// The crossings must be those inside the square.
    pub(super) fn new(pyramid: &Pyramid, crossings: &Crossings, square: Square, lines: Polarity) -> Self {
        let Square { corner: (left, top), size, .. } = square;
        if let Some(lattice) = Self::square_on(pyramid, crossings, square, lines) {
            return lattice;
        }
        let (is_bent, mut corners) = (crossings.is_bent(), Vec::new());
        for y in 0..=size {
            for x in 0..=size {
                let inner = (left + x.clamp(1, size - 1), top + y.clamp(1, size - 1));
                let (across, down) = (bend(crossings, inner, (0, 1)).x, bend(crossings, inner, (1, 0)).y);
                let frame = crossings.frame((left + x, top + y)).part(across, down, 1.0, 1.0);
                let [across, down] = [(frame, x, y), (frame.transposed(), y, x)].map(|(frame, across, along)| {
                    if across % size != 0 {
                        return 0.0;
                    }
                    // The sides of the cells before the corner and after it, seen from inside the grid.
                    let inward = if across == 0 { 1.0 } else { -1.0 };
                    let starts = [(along > 0).then_some(-1.0), (along < size).then_some(0.0)].into_iter().flatten();
                    let sides = starts.map(|start| frame.part(0.0, start, inward, 1.0));
                    let offsets: Vec<f32> = sides.filter_map(|side| border(pyramid, side, lines, is_bent)).collect();
                    inward * median(&offsets)
                });
                corners.push(frame.at(across, down));
            }
        }
        Self { size: size as usize, lines, is_square_on: false, corners }
    }

    /// A screenshot's lines are straight, so each is placed by all its pieces, and marks beside a few mislead nothing.
    fn square_on(pyramid: &Pyramid, crossings: &Crossings, square: Square, lines: Polarity) -> Option<Self> {
        let size = square.size as usize;
        let columns = straight_lines(crossings, size, |&((x, _), point)| (x - square.corner.0, point.x))?;
        let rows = straight_lines(crossings, size, |&((_, y), point)| (y - square.corner.1, point.y))?;
        // `point` makes a point of a distance across the lines and one along them.
        let refined = |across: &[f32], along: &[f32], point: fn(f32, f32) -> Point| -> Vec<f32> {
            let step = (across[size] - across[0]) / size as f32;
            let place = |(line, &at): (usize, &f32)| {
                let inward = if line == size { -step } else { step };
                let offset = |ends: &[f32]| {
                    let side = Frame {
                        origin: point(at, ends[0]),
                        right: point(inward, 0.0),
                        down: point(0.0, ends[1] - ends[0]),
                    };
                    match line % size {
                        0 => border(pyramid, side, lines, false),
                        _ => Line::measure(pyramid, side, lines).map(|line| line.offset),
                    }
                };
                at + inward * median(&along.windows(2).filter_map(offset).collect::<Vec<_>>())
            };
            across.iter().enumerate().map(place).collect()
        };
        let (columns, rows) = (refined(&columns, &rows, Point::new), refined(&rows, &columns, |y, x| Point::new(x, y)));
        let corners = rows.iter().flat_map(|&y| columns.iter().map(move |&x| Point::new(x, y))).collect();
        Some(Self { size, lines, is_square_on: true, corners })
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

/// Where each line of one direction lies, the borders included, if most crossings keep to such lines. `place` gives a
/// crossing's line and its pixel across that.
fn straight_lines(
    crossings: &Crossings,
    size: usize,
    place: impl Fn(&(Node, Point)) -> (i32, f32),
) -> Option<Vec<f32>> {
    let places: Vec<(i32, f32)> = crossings.found.iter().map(place).collect();
    let inner = |line: i32| {
        let pixels: Vec<f32> = places.iter().filter(|&&(own, _)| own == line).map(|&(_, pixel)| pixel).collect();
        (!pixels.is_empty()).then(|| median(&pixels))
    };
    let mut lines: Vec<f32> = (1..size as i32).map(inner).collect::<Option<_>>()?;
    let step = median(&lines.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>());
    lines.insert(0, lines[0] - step);
    lines.push(lines[size - 1] + step);
    let straight = places.iter().filter(|&&(line, pixel)| (pixel - lines[line as usize]).abs() < STRAIGHT * step);
    (5 * straight.count() >= 3 * places.len()).then_some(lines)
}

/// How many cells a line lies from its place on a smooth page: the median over a crossing and its neighbours `along` it.
fn bend(crossings: &Crossings, (x, y): Node, along: Node) -> Point {
    let (mut across, mut down) = (Vec::new(), Vec::new());
    for &(node, point) in &crossings.found {
        if (node.0 - x).abs() <= along.0 && (node.1 - y).abs() <= along.1 {
            let frame = crossings.frame(node);
            let area = cross(frame.right, frame.down);
            across.push(cross(point - frame.origin, frame.down) / area);
            down.push(cross(frame.right, point - frame.origin) / area);
        }
    }
    Point::new(median(&across), median(&down))
}

fn median(values: &[f32]) -> f32 {
    (quantile(values, 0.49) + quantile(values, 0.51)) / 2.0
}

/// How many cells inside a cell's left side the grid's border runs.
fn border(pyramid: &Pyramid, cell: Frame, lines: Polarity, is_bent: bool) -> Option<f32> {
    if !is_bent {
        // Inward, it may be a cage's outline that is found.
        return Line::measure(pyramid, cell, lines).map(|line| (line.offset + BORDER_PLAY).min(0.0));
    }
    let measure = |shift: f32| {
        Line::measure(pyramid, cell.part(shift, 0.0, 1.0, 1.0), lines).map(|line| (line.offset + shift, line.weight))
    };
    match (measure(0.0), measure(NARROWING)) {
        (Some((_, weight)), Some((offset, inner))) if inner > 1.5 * weight => Some(offset),
        (near, inner) => near.or(inner).map(|(offset, _)| offset),
    }
}

fn cross(a: Point, b: Point) -> f32 {
    a.x * b.y - a.y * b.x
}
