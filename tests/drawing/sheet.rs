//! What is on the page, and how it is drawn.

use rand::RngExt;

use super::canvas::{Canvas, Colour, Position, Random, mix};
use super::style::{Line, Style};
use super::typeface::Typeface;
use super::writing::{Label, Letter, Lettering, Pen};

pub struct Sheet {
    pub size: usize,
    /// In reading order.
    pub cells: Vec<Square>,
    /// Whether cages have outlines. If not, it takes shades or regions to show them.
    pub is_outlined: bool,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Default)]
pub struct Square {
    /// Heavy lines run between regions.
    pub region: usize,
    pub cage: Option<usize>,
    pub label: Option<Label>,
    pub content: Content,
    pub shade: Option<Colour>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Content {
    #[default]
    Empty,
    Given(u8),
    /// Typed by the player.
    Entered(u8),
    Handwritten(u8),
    /// Pencil marks, typed or handwritten, with bit 0 for the digit 1.
    Notes(u16),
    Scribbles(u16),
    /// A given on the other side of thin paper.
    ShowingThrough(u8),
}

impl Square {
    /// Its pencil marks. In a cage they leave room for a label at the top.
    pub fn notes(self, style: &Style) -> Vec<Letter> {
        let (Content::Notes(digits) | Content::Scribbles(digits)) = self.content else { return Vec::new() };
        let labels = style.labels;
        let band = if self.cage.is_some() { labels.inset[1] + labels.lettering.height + 0.01 } else { 0.0 };
        style.notes.letters(digits, band)
    }
}

/// A sign of another rule.
pub enum Mark {
    /// A line through points, or a disc.
    Stroke(Vec<Position>, Line),
    /// A circle with its radius.
    Ring(Position, f32, Line),
}

impl Sheet {
    /// Some handwriting is drawn with the `scripts`, if there are any.
    pub fn draw(&self, style: &Style, scripts: &[Typeface], random: &mut Random) -> Canvas {
        let mut canvas = Canvas::new(self.size, style.margin, style.cell, style.surround);
        canvas.rectangle([0.0; 2], [self.size as f32; 2], style.paper);
        for ([x, y], square) in self.squares() {
            square.shade.into_iter().for_each(|shade| canvas.rectangle([x, y], [x + 1.0, y + 1.0], shade));
        }
        self.draw_lines(style, &mut canvas);
        if self.is_outlined {
            for ([x, y], square) in self.squares() {
                self.draw_outline([x as i32, y as i32], &style.on_shade(square.shade), &mut canvas);
            }
            self.squares().for_each(|(corner, square)| clear_for_label(corner, square, style, &mut canvas));
        }
        self.marks.iter().for_each(|mark| mark.draw(style.paper, &mut canvas));
        for (corner, square) in self.squares() {
            let style = &style.on_shade(square.shade);
            draw_content(corner, square, style, scripts, random, &mut canvas);
            if let Some(label) = square.label {
                style.labels.lettering.print(&style.labels.letters(label), corner, &mut canvas);
            }
        }
        canvas
    }

    /// The cage of a cell, which may be off the grid.
    pub fn cage_at(&self, [x, y]: [i32; 2]) -> Option<usize> {
        let range = 0..self.size as i32;
        (range.contains(&x) && range.contains(&y)).then(|| self.cells[y as usize * self.size + x as usize].cage)?
    }

    fn squares(&self) -> impl Iterator<Item = (Position, Square)> {
        self.cells
            .iter()
            .enumerate()
            .map(|(index, &square)| ([(index % self.size) as f32, (index / self.size) as f32], square))
    }

    fn draw_lines(&self, style: &Style, canvas: &mut Canvas) {
        let (size, end) = (self.size, self.size as f32);
        let mut rule = |from: Position, to: Position, Line { width, colour }: Line| {
            canvas.rectangle(from.map(|side| side - width / 2.0), to.map(|side| side + width / 2.0), colour);
        };
        for place in (0..=size).map(|place| place as f32) {
            rule([place, 0.0], [place, end], style.thin);
            rule([0.0, place], [end, place], style.thin);
        }
        for (index, ([x, y], square)) in self.squares().enumerate() {
            if x > 0.0 && self.cells[index - 1].region != square.region {
                rule([x, y], [x, y + 1.0], style.thick);
            }
            if y > 0.0 && self.cells[index - size].region != square.region {
                rule([x, y], [x + 1.0, y], style.thick);
            }
        }
        for place in [0.0, end] {
            rule([place, 0.0], [place, end], style.border);
            rule([0.0, place], [end, place], style.border);
        }
    }

    /// Draws the part of a cage's outline that lies in one cell.
    fn draw_outline(&self, cell: [i32; 2], style: &Style, canvas: &mut Canvas) {
        let (Some(cage), outlines) = (self.cage_at(cell), &style.cages) else { return };
        for (axis, outward) in [(0, -1), (0, 1), (1, -1), (1, 1)] {
            let arranged = |across: f32, along: f32| if axis == 0 { [across, along] } else { [along, across] };
            let is_inside = |across: i32, along: i32| {
                let step = arranged(across as f32, along as f32);
                self.cage_at([cell[0] + step[0] as i32, cell[1] + step[1] as i32]) == Some(cage)
            };
            if is_inside(outward, 0) {
                continue;
            }
            // The side ends at a corner of the cage, goes straight on, or turns round an inner corner.
            let reach = |way: i32| match (is_inside(0, way) && !outlines.is_broken, is_inside(outward, way)) {
                (false, _) => 0.5 - outlines.inset,
                (true, false) => 0.5,
                (true, true) => 0.5 + outlines.inset,
            };
            let across = cell[axis] as f32 + 0.5 + outward as f32 * (0.5 - outlines.inset);
            let (middle, half) = (cell[1 - axis] as f32 + 0.5, outlines.line.width / 2.0);
            let (start, end) = (middle - reach(-1), middle + reach(1));
            let period: f32 = outlines.pattern.iter().sum();
            let mut along = if outlines.is_broken { start } else { (start / period).floor() * period };
            for &[dash, gap] in outlines.pattern.as_chunks().0.iter().cycle() {
                if along >= end {
                    break;
                }
                let (from, to) = (along.max(start), (along + dash).min(end));
                canvas.rectangle(arranged(across - half, from), arranged(across + half, to), outlines.line.colour);
                along += dash + gap;
            }
        }
    }
}

impl Mark {
    fn draw(&self, paper: Colour, canvas: &mut Canvas) {
        match *self {
            Self::Stroke(ref points, line) => canvas.stroke(points, line.width, line.colour),
            Self::Ring([x, y], radius, line) => {
                canvas.stroke(&[[x, y]; 2], 2.0 * radius + line.width, line.colour);
                canvas.stroke(&[[x, y]; 2], 2.0 * radius - line.width, paper);
            }
        }
    }
}

fn clear_for_label([x, y]: Position, square: Square, style: &Style, canvas: &mut Canvas) {
    let (Some(label), Some(room), labels) = (square.label, style.labels.clearance, style.labels) else { return };
    let (start, letters) = (labels.corner(), labels.letters(label));
    let last = letters[letters.len() - 1];
    let end = [last.left + last.width, last.top + last.height];
    // The grid's lines stay, unless the label stands on them.
    let line = style.thick.width / 2.0;
    let span = |axis: usize| match labels.is_far[axis] {
        true => (start[axis] - room, end[axis].max(1.0 - line)),
        false => (start[axis].min(line), end[axis] + room),
    };
    let [(left, right), (top, bottom)] = [0, 1].map(span);
    canvas.rectangle([x + left, y + top], [x + right, y + bottom], square.shade.unwrap_or(style.paper));
}

fn draw_content(
    corner: Position,
    square: Square,
    style: &Style,
    scripts: &[Typeface],
    random: &mut Random,
    canvas: &mut Canvas,
) {
    let in_cell = |[x, y]: Position| [corner[0] + x, corner[1] + y];
    let mut print = |digit: u8, offset: Position, lettering: Lettering| {
        let letters = lettering.centred(&style.numbering.text(digit), offset.map(|offset| 0.5 + offset), 0.9);
        lettering.print(&letters, corner, canvas);
    };
    // Where there are labels, givens are not so large that they cover them.
    let givens =
        Lettering { height: style.givens.height.min(if square.cage.is_some() { 0.68 } else { 1.0 }), ..style.givens };
    match square.content {
        Content::Empty => {}
        Content::Given(digit) => print(digit, style.offset, givens),
        Content::Entered(digit) => print(digit, style.offset, Lettering { colour: style.entered, ..givens }),
        Content::ShowingThrough(digit) => {
            let colour = mix(style.paper, givens.colour, random.random_range(0.03..0.12));
            print(digit, [0; 2].map(|_| random.random_range(-0.2..0.2)), Lettering { colour, stretch: -1.0, ..givens });
        }
        Content::Handwritten(digit) => style.pen.write(digit, in_cell([0.5; 2]), scripts, random, canvas),
        Content::Notes(_) => style.notes.lettering.print(&square.notes(style), corner, canvas),
        Content::Scribbles(_) => {
            for letter in square.notes(style) {
                let pen = Pen { height: letter.height, width: style.pen.width / 2.0, ..style.pen };
                pen.write(letter.symbol as u8 - b'0', in_cell(letter.centre()), &[], random, canvas);
            }
        }
    }
}
