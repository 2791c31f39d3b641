//! The outlines of a font's digits and signs.

use std::collections::BTreeMap;

use ttf_parser::{Face, OutlineBuilder};

use super::canvas::Position;

/// Line segments that form closed outlines.
pub type Outline = Vec<[Position; 2]>;

const SYMBOLS: &str = "0123456789ABCDEFGabcdefg+-–−×x*÷/:";

/// Digits, letters and operators, scaled so that the 8 reaches from y = 0 down to y = 1.
pub struct Typeface(BTreeMap<char, Glyph>);

pub struct Glyph {
    pub outline: Outline,
    pub advance: f32,
}

impl Typeface {
    pub fn new(font: &[u8]) -> Self {
        let face = Face::parse(font, 0).expect("a font");
        let eight = face.glyph_index('8').and_then(|eight| face.glyph_bounding_box(eight)).expect("the font has an 8");
        let (top, height) = (f32::from(eight.y_max), f32::from(eight.height()));
        let glyph = |symbol| {
            let (index, mut pen) = (face.glyph_index(symbol)?, Pen::default());
            face.outline_glyph(index, &mut pen)?;
            let outline = mapped(&pen.outline, |[x, y]| [x / height, (top - y) / height]);
            Some((symbol, Glyph { outline, advance: f32::from(face.glyph_hor_advance(index)?) / height }))
        };
        Self(SYMBOLS.chars().filter_map(glyph).collect())
    }

    pub fn has(&self, symbol: char) -> bool {
        self.0.contains_key(&symbol)
    }

    pub fn glyph(&self, symbol: char) -> &Glyph {
        &self.0[&symbol]
    }
}

pub fn mapped(outline: &Outline, map: impl Fn(Position) -> Position) -> Outline {
    outline.iter().map(|ends| ends.map(&map)).collect()
}

#[derive(Default)]
struct Pen {
    outline: Outline,
    start: Position,
    last: Position,
}

impl Pen {
    /// Follows a Bézier curve in a few straight steps.
    fn curve(&mut self, controls: &[Position]) {
        let controls = [&[self.last], controls].concat();
        for share in [0.25, 0.5, 0.75, 1.0] {
            let mut points = controls.clone();
            while points.len() > 1 {
                let between =
                    |pair: &[Position]| [0, 1].map(|axis| pair[0][axis] * (1.0 - share) + pair[1][axis] * share);
                points = points.windows(2).map(between).collect();
            }
            self.line_to(points[0][0], points[0][1]);
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        (self.start, self.last) = ([x, y], [x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.outline.push([self.last, [x, y]]);
        self.last = [x, y];
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.curve(&[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.curve(&[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        self.line_to(self.start[0], self.start[1]);
    }
}
