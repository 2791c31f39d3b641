//! A board with its heading above it and any notes below.

use super::board::Board;
use super::error::RenderError;
use super::legend::{notes, title};
use super::overlay::Overlay;
use super::shapes::{Anchor, Frame, Ink, Lettering, Point, SMALLEST_TYPE, Shape, Weight};
use super::text::{Measure, Print, fit, wrap};
use crate::format::Symbols;
use crate::logic::Band;
use crate::{Puzzle, Status};

const LARGEST_CELL: f32 = 72.0;
/// The distance between baselines, as a share of the size of the type.
pub const LEADING: f32 = 1.35;
/// A board gives up this share of its side, and no more, to make room for its notes.
const MOST_SHRINKAGE: f32 = 0.45;

/// A puzzle and what is printed with it.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The givens, and anything else that is written in the puzzle.
    pub overlay: Overlay,
    /// How many solutions it has.
    pub status: Status,
    /// Its difficulty, if that is to be printed.
    pub band: Option<Band>,
    /// The solution, if it is to be printed.
    pub answer: Option<Overlay>,
    /// How its digits are written.
    pub symbols: Symbols,
}

impl Figure {
    pub(super) fn board(&self, print: Print) -> Board<'_> {
        Board { puzzle: &self.puzzle, overlay: &self.overlay, symbols: &self.symbols, print, has_axes: false }
    }

    /// What keeps its answer from passing for the only one, unless it is.
    pub(super) fn answer_caveat(&self) -> Option<&'static str> {
        match self.status {
            Status::Unique => None,
            Status::Multiple => Some("one of several"),
            _ => Some("there may be others"),
        }
    }

    pub(super) fn answer_board(&self, print: Print) -> Option<Board<'_>> {
        self.answer.as_ref().map(|overlay| Board { overlay, ..self.board(print) })
    }
}

/// The words round a board.
#[derive(Default)]
pub struct Caption {
    /// What stands before the title.
    pub number: Option<usize>,
    /// The heading.
    pub title: String,
    /// What stands at the right of the heading.
    pub aside: String,
    /// The paragraphs under the board, one a line.
    pub notes: String,
}

impl Caption {
    pub(super) fn of(figure: &Figure) -> Self {
        let aside = match figure.status {
            Status::Multiple => "several solutions",
            Status::NoSolution => "no solution",
            _ => figure.band.map_or("", Band::name),
        };
        let notes = notes(&figure.puzzle, &figure.symbols).join(" ");
        Self { number: None, title: title(&figure.puzzle), aside: aside.to_owned(), notes }
    }

    /// The height of the caption and a board with this side.
    pub(super) fn height_with(&self, side: f32, print: Print, measure: &dyn Measure) -> f32 {
        let lettering = note_lettering(side, print);
        let lines = wrap(&self.notes, side, lettering, measure).len();
        heading_height(side, print) + side + (lines as f32 + 0.7) * LEADING * lettering.size
    }

    /// The side of the largest board of this size that fits a frame with the caption.
    pub(super) fn side_within(&self, frame: Frame, size: usize, print: Print, measure: &dyn Measure) -> Option<f32> {
        let widest = frame.width.min(frame.height).min(LARGEST_CELL * size.max(3) as f32);
        let sides = (0..=(100.0 * MOST_SHRINKAGE) as u8).map(|percent| widest * (1.0 - f32::from(percent) / 100.0));
        sides.into_iter().find(|&side| self.height_with(side, print, measure) <= frame.height)
    }

    /// The board and its caption, as large as fits the frame.
    pub(super) fn within(&self, board: Board, frame: Frame, measure: &dyn Measure) -> Result<Vec<Shape>, RenderError> {
        let side = self.side_within(frame, board.puzzle.size(), board.print, measure).ok_or(RenderError::NoRoom)?;
        // A little above the middle of its frame, a board looks centred.
        let spare = frame.height - self.height_with(side, board.print, measure);
        Ok(self.around(board, frame.corner.moved((frame.width - side) / 2.0, 0.4 * spare), side, measure))
    }

    /// A board with this side, and its caption. The heading has its top left at `corner`.
    pub(super) fn around(&self, board: Board, corner: Point, side: f32, measure: &dyn Measure) -> Vec<Shape> {
        let print = board.print;
        let corner = corner.moved(0.0, heading_height(side, print));
        let mut shapes = self.heading(corner, side, print, measure);
        shapes.extend(board.shapes(corner, side, measure));
        let lettering = note_lettering(side, print);
        for (row, line) in wrap(&self.notes, side, lettering, measure).into_iter().enumerate() {
            shapes.push(lettering.set(line, corner.moved(0.0, side + (row as f32 + 1.3) * LEADING * lettering.size)));
        }
        shapes
    }

    fn heading(&self, corner: Point, side: f32, print: Print, measure: &dyn Measure) -> Vec<Shape> {
        let plain = heading_lettering(side, print);
        let baseline = corner.moved(0.0, -0.55 * plain.size);
        let (mut left, mut right) = (0.0, side);
        let mut shapes = Vec::new();
        if let Some(text) = self.number.map(|number| number.to_string()) {
            left += (measure.width(&text, Weight::Bold) + 0.7) * plain.size;
            shapes.push(plain.bold().set(text, baseline));
        }
        if !self.aside.is_empty() {
            let lettering = Lettering::plain(print.type_size(0.85 * heading_lettering(side, Print::Usual).size));
            right -= measure.width(&self.aside, Weight::Regular) * lettering.size + plain.size;
            shapes.push(lettering.inked(Ink::DARK).anchored(Anchor::End).set(&self.aside, baseline.moved(side, 0.0)));
        }
        if !self.title.is_empty() {
            let lettering = if self.number.is_some() { plain } else { plain.bold() };
            shapes.extend(fit(&self.title, baseline.moved(left, 0.0), right - left, lettering, measure));
        }
        shapes
    }
}

fn heading_lettering(side: f32, print: Print) -> Lettering {
    Lettering::plain(print.type_size((side / 22.0).clamp(9.0, 14.0)))
}

fn heading_height(side: f32, print: Print) -> f32 {
    1.9 * heading_lettering(side, print).size
}

fn note_lettering(side: f32, print: Print) -> Lettering {
    Lettering::plain(print.type_size((side / 40.0).clamp(SMALLEST_TYPE, 10.0))).inked(Ink::DARK)
}
