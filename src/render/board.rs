//! One grid as shapes: its lines, its clues and what is written in it.

use super::cages::{CageEdge, Side, cage_labels, edges};
use super::clues::{Clues, Outline, Surface};
use super::marks::{MarkPainter, arrowhead};
use super::overlay::{Highlight, Overlay, keypad};
use super::shapes::{CAP_HEIGHT, Ink, Lattice, Lettering, Pen, Point, SMALLEST_TYPE, Shape, THINNEST_LINE, Weight};
use super::text::{Measure, Print};
use crate::format::Symbols;
use crate::logic::{Link, LinkKind};
use crate::{Cell, Digit, House, Mark, Puzzle, Sign};

// These lengths are shares of a cell's side.
const CAGE_INSET: f32 = 0.115;
/// The pictures of steps, and a screen, give more of a cell to its candidates.
const NARROW_CAGE_INSET: f32 = 0.09;
const DASH: f32 = 0.07;
/// The most that a cage's label takes, to stay large enough for print.
const LABEL_HEIGHT: f32 = 0.41;
const LABEL_WIDTH: f32 = 0.86;
const OUTSIDE_MARGIN: f32 = 0.9;
const AXES_MARGIN: f32 = 0.45;

/// The size of a digit where there are no cages, and of the smallest mark's type.
const DIGIT: f32 = 0.62;
const MARK_TYPE: f32 = 0.2;

const REMOVED: Ink = Ink([0xd0, 0x10, 0x10]);
pub(super) const ENTERED: Ink = Ink([0x1f, 0x55, 0xd8]);
const PLACED: Ink = Ink([0x10, 0x80, 0x30]);
const LINK: Ink = Ink([0x48, 0x88, 0xf0]);
/// The blue and the pink of a colouring.
const COLOURS: [Ink; 2] = [Ink([0x7c, 0xc0, 0xff]), Ink([0xff, 0x9c, 0xd8])];

/// A puzzle's grid and what is written in it.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    /// The puzzle, whose grid and clues are drawn.
    pub puzzle: &'a Puzzle,
    /// What stands in its cells.
    pub overlay: &'a Overlay,
    /// How its digits are written.
    pub symbols: &'a Symbols,
    /// How large lines and sums are printed.
    pub print: Print,
    /// Whether the rows and columns are numbered.
    pub has_axes: bool,
}

/// A board's shapes, from the lowest layer up.
pub(super) struct Layers {
    /// The puzzle's shaded cells.
    pub shades: Vec<Shape>,
    pub highlights: Vec<Shape>,
    /// The rest of the puzzle: its lines, clues and axes.
    pub clues: Vec<Shape>,
    pub arrows: Vec<Shape>,
    /// The digits, and the candidates that no step marks.
    pub writing: Vec<Shape>,
    /// The candidates that a step marks.
    pub marked: Vec<Shape>,
}

impl Board<'_> {
    /// The board, with all that stands round its grid, in the square that has its top left at `corner`.
    pub(super) fn shapes(self, corner: Point, side: f32, measure: &dyn Measure) -> Vec<Shape> {
        let Layers { shades, highlights, clues, arrows, writing, marked } = self.layers(corner, side, measure);
        [shades, highlights, clues, arrows, writing, marked].concat()
    }

    pub(super) fn layers(self, corner: Point, side: f32, measure: &dyn Measure) -> Layers {
        let clues = &Clues::new(self.puzzle, Surface::Paper);
        let margin = margin(clues);
        let axes = if self.has_axes { AXES_MARGIN } else { 0.0 };
        let pitch = side / (self.puzzle.size() as f32 + 2.0 * margin + axes);
        let lattice = Lattice { corner: corner.moved((margin + axes) * pitch, (margin + axes) * pitch), pitch };
        let painter = Painter { board: self, clues, lattice, measure };
        let marks = MarkPainter {
            clues,
            lattice,
            is_on_screen: self.print == Print::Screen,
            symbol: &|digit| painter.symbol(digit),
        };
        let shades = marks.shades();
        let diagonals = painter.diagonals(shades.is_empty());
        let axes = if self.has_axes { painter.axes(margin + axes / 2.0) } else { Vec::new() };
        let (writing, marked) = painter.writing();
        let arrows = self.overlay.links().iter().flat_map(|link| painter.arrow(link));
        Layers {
            shades: [shades, diagonals].concat(),
            highlights: painter.highlights(),
            clues: [marks.underlay(), painter.lines(), painter.cages(), marks.signs(), axes].concat(),
            arrows: arrows.collect(),
            writing,
            marked,
        }
    }
}

/// The room round the grid for clues outside it.
pub(super) fn margin(clues: &Clues) -> f32 {
    if clues.marks().any(|mark| matches!(mark, Mark::Outside { .. })) { OUTSIDE_MARGIN } else { 0.0 }
}

/// About the smallest side of a board of this size whose digits and clues are all large enough for print.
pub(super) fn printable_side(clues: &Clues, size: usize) -> f32 {
    // A figure is 0.64 of the type's size wide, and an operator 0.84.
    let width = |text: &str| text.chars().map(|c| if c.is_ascii_alphanumeric() { 0.64 } else { 0.84 }).sum::<f32>();
    let labels = cage_labels(clues).into_values().map(|label| LABEL_HEIGHT.min(LABEL_WIDTH / width(&label.text)));
    let marks = clues.marks().filter_map(|mark| match mark {
        Mark::Corner { .. } | Mark::Between { sign: Sign::WhiteDot(Some(_)) | Sign::BlackDot(Some(_)), .. } => {
            Some(MARK_TYPE)
        }
        Mark::Between { sign: Sign::Letter(_), .. } | Mark::Outside { .. } => Some(0.32),
        _ => None,
    });
    let smallest_share = labels.chain(marks).fold(DIGIT, f32::min);
    // The spare hundredth keeps rounding from taking the type just below the limit.
    1.01 * SMALLEST_TYPE / smallest_share * (size as f32 + 2.0 * margin(clues))
}

struct Painter<'a> {
    board: Board<'a>,
    clues: &'a Clues,
    lattice: Lattice,
    measure: &'a dyn Measure,
}

impl Painter<'_> {
    fn symbol(&self, digit: Digit) -> char {
        self.board.symbols.symbol(digit, self.board.puzzle.size())
    }

    fn cage_inset(&self) -> f32 {
        if self.board.has_axes || self.board.print == Print::Screen { NARROW_CAGE_INSET } else { CAGE_INSET }
    }

    /// Each diagonal that is a house is shaded, or ruled where shading means something else.
    fn diagonals(&self, may_shade: bool) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for house in [House::FallingDiagonal, House::RisingDiagonal] {
            let cells = self.board.puzzle.cells_of(house);
            if may_shade {
                shapes.extend(cells.map(|cell| self.lattice.square(cell, 1.0, Ink::PALE)));
            } else if self.board.puzzle.geometry().has_diagonals() {
                let points = cells.map(|cell| self.lattice.centre(cell)).collect();
                shapes.push(Shape::stroke(points, 0.04 * self.lattice.pitch, Ink::MIDDLE));
            }
        }
        shapes
    }

    fn highlights(&self) -> Vec<Shape> {
        let square = |cell| {
            let ink = match self.board.overlay.at(cell).highlight? {
                Highlight::Area => [0xe2, 0xee, 0xfc],
                Highlight::Focus => [0xff, 0xe8, 0x9c],
                Highlight::Fault => [0xff, 0xc4, 0xc4],
            };
            Some(self.lattice.square(cell, 1.0, Ink(ink)))
        };
        self.board.puzzle.geometry().cells().filter_map(square).collect()
    }

    /// Whether an outline is drawn on the grid's own lines, as it can be where no block or region needs them.
    fn is_on_grid_lines(&self, outline: &Outline) -> bool {
        outline.is_bold && !self.board.puzzle.kind().has_blocks()
    }

    /// The thin lines between cells, then the heavy ones around the grid and its blocks, regions or bold cages.
    fn lines(&self) -> Vec<Shape> {
        let (puzzle, pitch) = (self.board.puzzle, self.lattice.pitch);
        let weight = match self.board.print {
            Print::Usual => 1.0,
            Print::Large => 1.4,
            Print::Screen => 0.8,
        };
        let thin = Pen { width: weight * THINNEST_LINE, ink: Ink::MIDDLE, dash: None };
        let heavy = Pen { width: weight * (pitch * 0.07).clamp(1.7, 3.2), ink: Ink::BLACK, dash: None };
        let bold_cage =
            |cell| self.clues.outline_of(cell).filter(|&index| self.is_on_grid_lines(&self.clues.outlines[index]));
        let part = |cell| puzzle.geometry().contains(cell).then(|| puzzle.region_of(cell).or_else(|| bold_cage(cell)));
        [self.borders(thin, &|_, _| true), self.borders(heavy, &|first, second| part(first) != part(second))].concat()
    }

    /// A line along each run of sides that part two cells. One of the two may lie off the grid.
    fn borders(&self, pen: Pen, are_parted: &dyn Fn(Cell, Cell) -> bool) -> Vec<Shape> {
        let size = self.board.puzzle.size();
        // Half a pen's width past each end squares the corners.
        let overshoot = pen.width / 2.0 / self.lattice.pitch;
        let mut lines = Vec::new();
        for (is_level, lane) in itertools::iproduct!([true, false], 0..=size) {
            let cell = |lane, along| if is_level { Cell::new(lane, along) } else { Cell::new(along, lane) };
            let point = |along| self.lattice.point(if is_level { (along, lane as f32) } else { (lane as f32, along) });
            let sides: Vec<usize> =
                (0..size).filter(|&along| are_parted(cell(lane.wrapping_sub(1), along), cell(lane, along))).collect();
            for run in sides.chunk_by(|first, next| first + 1 == *next) {
                let (start, end) = (run[0] as f32 - overshoot, (run[0] + run.len()) as f32 + overshoot);
                lines.push(Shape::Line { from: point(start), to: point(end), pen });
            }
        }
        lines
    }

    fn cages(&self) -> Vec<Shape> {
        let (labels, pitch) = (cage_labels(self.clues), self.lattice.pitch);
        // Small cells give more of their room to the sum, so that it can still be read.
        let usual_size = self.board.print.type_size((pitch * 0.26).min(14.0)).min(pitch * 0.34);
        let width = |text: &str| self.measure.width(text, Weight::Regular);
        let label_size = |text: &str| {
            let largest = (LABEL_HEIGHT * pitch).min(LABEL_WIDTH * pitch / width(text));
            usual_size.min(0.76 * pitch / width(text)).max(SMALLEST_TYPE).min(largest)
        };
        let mut shapes = Vec::new();
        for outline in self.clues.outlines.iter().filter(|outline| !self.is_on_grid_lines(outline)) {
            for mut edge in edges(&outline.cage, self.cage_inset()) {
                if let Some(label) = labels.get(&edge.first_cell) {
                    // The outline stops short of the label on both sides.
                    let height = label_size(&label.text) / pitch;
                    match edge.side {
                        Side::Top => edge.from.0 += width(&label.text) * height + 0.01,
                        Side::Left => edge.from.1 += CAP_HEIGHT * height + 0.04,
                        Side::Bottom | Side::Right => {}
                    }
                }
                shapes.push(self.cage_edge(edge, outline.is_bold));
            }
        }
        for (cell, label) in labels {
            let (size, margin) = (label_size(&label.text), self.cage_inset() - 0.025);
            let at = self.lattice.point_in(cell, margin, margin).moved(0.0, CAP_HEIGHT * size);
            shapes.push(Lettering::plain(size).set(label.text, at));
        }
        shapes
    }

    /// A dashed edge starts and ends with a whole dash, so that every corner is drawn.
    fn cage_edge(&self, edge: CageEdge, is_bold: bool) -> Shape {
        let pitch = self.lattice.pitch;
        let width = self.lattice.line_width(0.019).min(0.9) * if is_bold { 2.0 } else { 1.0 };
        let (right, down) = if matches!(edge.side, Side::Top | Side::Bottom) { (width, 0.0) } else { (0.0, width) };
        let from = self.lattice.point(edge.from).moved(-right / 2.0, -down / 2.0);
        let to = self.lattice.point(edge.to).moved(right / 2.0, down / 2.0);
        let length = (to.x - from.x + to.y - from.y).abs();
        let gaps = (length / (DASH * pitch).clamp(1.5, 4.0) / 2.0).floor();
        let dash = (!is_bold && gaps > 0.0).then_some(length / (2.0 * gaps + 1.0));
        let ink = if self.board.print == Print::Screen { Ink::DARK } else { Ink::BLACK };
        Shape::Line { from, to, pen: Pen { width, ink, dash } }
    }

    /// The plain digits and candidates, and the candidates that a step marks.
    fn writing(&self) -> (Vec<Shape>, Vec<Shape>) {
        let (mut plain, mut discs, mut marked) = (Vec::new(), Vec::new(), Vec::new());
        for cell in self.board.puzzle.geometry().cells() {
            let writing = self.board.overlay.at(cell);
            if let Some(digit) = writing.digit {
                plain.push(self.digit(cell, digit));
                continue;
            }
            let digits = if writing.candidates.is_empty() { self.clues.candidates(cell) } else { writing.candidates };
            for digit in digits.iter() {
                let (centre, size) = self.candidate_place(cell, digit);
                let symbol = |lettering: Lettering, ink| lettering.inked(ink).centre(self.symbol(digit), centre);
                let (regular, bold) = (Lettering::plain(size), Lettering::plain(size).bold());
                let is_placed = writing.placed == Some(digit);
                let colour = writing.colours.iter().position(|colour| colour.contains(digit));
                let disc = if is_placed { Some(PLACED) } else { colour.map(|colour| COLOURS[colour]) };
                discs.extend(disc.map(|ink| Shape::stroke(vec![centre], 1.2 * size, ink)));
                if is_placed {
                    marked.push(symbol(bold, Ink::WHITE));
                } else if writing.removed.contains(digit) {
                    let slash = vec![centre.moved(-0.45 * size, 0.4 * size), centre.moved(0.45 * size, -0.4 * size)];
                    marked.extend([symbol(bold, REMOVED), Shape::stroke(slash, 0.06 * size, REMOVED)]);
                } else if disc.is_some() {
                    marked.push(symbol(regular, Ink::BLACK));
                } else {
                    plain.push(symbol(regular, Ink::DARK));
                }
            }
        }
        (plain, [discs, marked].concat())
    }

    fn digit(&self, cell: Cell, digit: Digit) -> Shape {
        // Among cages a digit is smaller and lower, clear of the sum.
        let (share, centre) = if self.clues.outlines.is_empty() { (DIGIT, 0.5) } else { (0.5, 0.6) };
        let weight = if self.board.puzzle.givens().get(cell) == Some(digit) { Weight::Bold } else { Weight::Regular };
        let lettering = Lettering { weight, ..Lettering::plain(share * self.lattice.pitch) };
        let is_entered = self.board.print == Print::Screen && weight == Weight::Regular;
        let lettering = if is_entered { lettering.inked(ENTERED) } else { lettering };
        lettering.centre(self.symbol(digit), self.lattice.point_in(cell, 0.5, centre))
    }

    /// The middle of a candidate, which has its own place in the cell, and the size of its type.
    fn candidate_place(&self, cell: Cell, digit: Digit) -> (Point, f32) {
        let (columns, rows) = keypad(self.board.puzzle.size());
        let inset = self.cage_inset();
        let (left, top, bottom) =
            if self.clues.outlines.is_empty() { (0.08, 0.08, 0.92) } else { (inset + 0.03, inset + 0.19, 1.0 - inset) };
        let (across, down) = ((1.0 - 2.0 * left) / columns as f32, (bottom - top) / rows as f32);
        let index = usize::from(digit) - 1;
        let (column, row) = ((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5);
        let centre = self.lattice.point_in(cell, left + column * across, top + row * down);
        (centre, (1.08 * down).min(0.28) * self.lattice.pitch)
    }

    /// A solid arrow forces the candidate that it points at, and a dashed one rules it out.
    fn arrow(&self, link: &Link) -> Vec<Shape> {
        let [(from, size), (to, _)] = [link.from, link.to].map(|(cell, digit)| self.candidate_place(cell, digit));
        let length = (to.x - from.x).hypot(to.y - from.y);
        if length == 0.0 {
            return Vec::new();
        }
        // It stops short of both digits, unless they are too close for that.
        let gap = (0.55 * size).min(0.3 * length);
        let (start, tip) = (from.towards(to, gap), to.towards(from, gap));
        let dash = (link.kind == LinkKind::RulesOut).then_some(0.3 * size);
        let pen = Pen { width: 0.1 * size, ink: LINK, dash };
        vec![Shape::Line { from: start, to: tip, pen }, arrowhead(start, tip, 0.36 * size, pen.width, LINK)]
    }

    /// The names of the rows and columns, this far outside the grid.
    fn axes(&self, distance: f32) -> Vec<Shape> {
        let lettering = Lettering::plain(0.24 * self.lattice.pitch).inked(Ink::DARK);
        let names = |lane: usize| {
            let (number, middle) = (lane + 1, lane as f32 + 0.5);
            [(format!("r{number}"), (-distance - 0.03, middle)), (format!("c{number}"), (middle, -distance))]
        };
        let names = (0..self.board.puzzle.size()).flat_map(names);
        names.map(|(name, place)| lettering.centre(name, self.lattice.point(place))).collect()
    }
}
