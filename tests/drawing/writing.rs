//! Where the digits, labels and pencil marks of a cell stand, and how they are written. Lengths are in cells.

use std::f32::consts::TAU;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::canvas::{Canvas, Colour, Position, Random};
use super::hand;
use super::typeface::{Typeface, mapped};

#[derive(Clone, Copy)]
pub struct Lettering<'a> {
    pub typeface: &'a Typeface,
    pub height: f32,
    pub stretch: f32,
    pub slant: f32,
    /// The extra room between two letters, in heights.
    pub tracking: f32,
    pub colour: Colour,
}

/// A character in its place in a cell.
#[derive(Clone, Copy)]
pub struct Letter {
    pub symbol: char,
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Letter {
    pub fn centre(self) -> Position {
        [self.left + self.width / 2.0, self.top + self.height / 2.0]
    }
}

impl Lettering<'_> {
    pub fn width(&self, text: &str) -> f32 {
        self.starting_at(text, [0.0; 2]).last().map_or(0.0, |last| last.left + last.width)
    }

    pub fn starting_at(&self, text: &str, [mut left, top]: Position) -> Vec<Letter> {
        let mut letters = Vec::new();
        for symbol in text.chars() {
            let width = self.typeface.glyph(symbol).advance * self.stretch * self.height;
            letters.push(Letter { symbol, left, top, width, height: self.height });
            left += width + self.tracking * self.height;
        }
        letters
    }

    /// Text that would be wider than `room` is made smaller.
    pub fn centred(&self, text: &str, [x, y]: Position, room: f32) -> Vec<Letter> {
        let fitted = Self { height: self.height * (room / self.width(text).abs()).min(1.0), ..*self };
        fitted.starting_at(text, [x - fitted.width(text) / 2.0, y - fitted.height / 2.0])
    }

    /// Prints letters in the cell that has this top left corner.
    pub fn print(&self, letters: &[Letter], [x, y]: Position, canvas: &mut Canvas) {
        for &Letter { symbol, left, top, height, .. } in letters {
            let place = |[u, v]: Position| {
                [x + left + (u * self.stretch + (0.5 - v) * self.slant) * height, y + top + v * height]
            };
            canvas.fill(&mapped(&self.typeface.glyph(symbol).outline, place), self.colour);
        }
    }
}

/// How the digits of a large grid are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numbering {
    /// 1 to 16.
    Numerals,
    /// 1 to 9, and then A to G.
    Capitals,
    SmallLetters,
    /// 1 to 9, A to F, and 0 for the last.
    Hexadecimal,
}

impl Numbering {
    pub const ALL: [Self; 4] = [Self::Numerals, Self::Capitals, Self::SmallLetters, Self::Hexadecimal];

    pub fn text(self, digit: u8) -> String {
        match self {
            _ if digit < 10 => digit.to_string(),
            Self::Numerals => digit.to_string(),
            Self::Capitals => char::from(b'A' + digit - 10).into(),
            Self::SmallLetters => char::from(b'a' + digit - 10).into(),
            Self::Hexadecimal => format!("{:X}", digit % 16),
        }
    }
}

/// A killer cage's sum, or a KenKen cage's number and operator.
#[derive(Clone, Copy)]
pub struct Label {
    pub value: u32,
    /// 0 to 3 stand for plus, minus, times and divided by.
    pub operator: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Labels<'a> {
    pub lettering: Lettering<'a>,
    /// How far they stand from the two nearest sides of the cell.
    pub inset: Position,
    /// Whether those are the right side, and the bottom.
    pub is_far: [bool; 2],
    /// The room that the outline leaves round a label.
    pub clearance: Option<f32>,
    /// Where one digit stands in the room for two: 0 is at its left, and 1 at its right.
    pub alignment: f32,
    pub operators: [char; 4],
    /// The room before an operator, in heights.
    pub gap: f32,
}

impl Labels<'_> {
    /// The top left corner of the room for two digits.
    pub fn corner(&self) -> Position {
        let extent = [self.lettering.width("20"), self.lettering.height];
        [0, 1].map(|axis| if self.is_far[axis] { 1.0 - self.inset[axis] - extent[axis] } else { self.inset[axis] })
    }

    pub fn letters(&self, label: Label) -> Vec<Letter> {
        let ([left, top], lettering) = (self.corner(), self.lettering);
        let mut text = label.value.to_string();
        text.extend(label.operator.map(|operator| self.operators[operator]));
        let indent =
            if text.len() == 1 { self.alignment * (lettering.width("20") - lettering.width("0")) } else { 0.0 };
        let mut letters = lettering.starting_at(&text, [left + indent, top]);
        if let (Some(_), Some(operator)) = (label.operator, letters.last_mut()) {
            operator.left += self.gap * lettering.height;
        }
        letters
    }
}

/// How an app sets out pencil marks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoteLayout {
    /// Each digit has its place in a 3x3 pattern.
    Pattern,
    /// Rows of so many are filled from the top left.
    Packed(usize),
    /// One run in the middle.
    Run,
    /// The corners are filled first, and then the sides.
    Corners,
}

#[derive(Clone, Copy)]
pub struct Notes<'a> {
    pub lettering: Lettering<'a>,
    pub layout: NoteLayout,
    /// The side of the square that they fill.
    pub extent: f32,
}

impl Notes<'_> {
    /// The digits, with bit 0 for the digit 1. They keep out of the band of this height at the cell's top.
    pub fn letters(&self, digits: u16, band: f32) -> Vec<Letter> {
        const CORNERS_FIRST: [usize; 9] = [0, 2, 6, 8, 1, 7, 3, 5, 4];
        let digits: Vec<usize> = (1..=9).filter(|digit| digits >> (digit - 1) & 1 == 1).collect();
        let width = if band > 0.0 { self.extent.min(0.76) } else { self.extent };
        let (left, bottom) = (0.5 - width / 2.0, 0.5 + width / 2.0);
        let top = left.max(band);
        let columns = match self.layout {
            NoteLayout::Run => {
                let run: String = digits.iter().take(5).map(usize::to_string).collect();
                return self.lettering.centred(&run, [0.5, (band + self.lettering.height / 2.0).max(0.5)], width);
            }
            NoteLayout::Packed(columns) => columns,
            NoteLayout::Pattern | NoteLayout::Corners => 3,
        };
        let step = [width / columns as f32, (bottom - top) / 3.0];
        let lettering = Lettering { height: self.lettering.height.min(0.82 * step[1]), ..self.lettering };
        let letter = |(rank, digit): (usize, &usize)| {
            let place = match self.layout {
                NoteLayout::Pattern => digit - 1,
                NoteLayout::Corners => CORNERS_FIRST[rank],
                _ => rank,
            };
            let [column, row] = [place % columns, place / columns].map(|index| index as f32 + 0.5);
            lettering.centred(&digit.to_string(), [left + column * step[0], top + row * step[1]], step[0])
        };
        digits.iter().enumerate().flat_map(letter).collect()
    }
}

/// A player's pen and hand.
#[derive(Clone, Copy)]
pub struct Pen {
    pub width: f32,
    pub colour: Colour,
    /// The usual height and slant of a digit.
    pub height: f32,
    pub slant: f32,
}

impl Pen {
    /// Writes a digit near a place, with its own strokes or at times with one of the `scripts`.
    pub fn write(self, digit: u8, centre: Position, scripts: &[Typeface], random: &mut Random, canvas: &mut Canvas) {
        let [x, y] = centre.map(|middle| middle + self.height * random.random_range(-0.14..0.14));
        let height = self.height * random.random_range(0.85..1.15);
        let slant = self.slant + random.random_range(-0.15..0.15);
        let (sin, cos) = (random.random_range(-0.03..0.03) * TAU).sin_cos();
        let place = |[u, v]: Position| [x + (u * cos - v * (sin + slant)) * height, y + (u * sin + v * cos) * height];
        match scripts.choose(random).filter(|_| random.random_bool(0.2)) {
            Some(script) => {
                let glyph = script.glyph(char::from(b'0' + digit));
                canvas.fill(&mapped(&glyph.outline, |[u, v]| place([u - glyph.advance / 2.0, v - 0.5])), self.colour);
            }
            None => {
                for stroke in hand::strokes(digit, random) {
                    let width = self.width.min(0.2 * height) * random.random_range(0.85..1.15);
                    canvas.stroke(&stroke.into_iter().map(place).collect::<Vec<_>>(), width, self.colour);
                }
            }
        }
    }
}
