//! How a booklet is set, and the measures that follow from that.

use super::matter::FrontMatter;
use crate::render::collection::Summary;
use crate::render::figure::Caption;
use crate::render::paper::{POINTS_PER_MILLIMETRE, Paper, PerPage};
use crate::render::shapes::{Frame, Point};
use crate::render::text::{Measure, Print};

const WIDEST_MARGIN: f32 = 40.0;
const COLUMN_GAP: f32 = 20.0;
/// An answer that would have to grow by more than this to print its clues goes without them.
const MOST_GROWTH: f32 = 1.6;

/// How a booklet is set.
#[derive(Clone, Debug)]
pub struct Design {
    /// The title; without one, a book is named after its kind of puzzle.
    pub title: Option<String>,
    /// The author, on the title page and in the properties of the file.
    pub author: Option<String>,
    /// Whether it has front matter, sections and page references.
    pub is_book: bool,
    /// What the author adds to the front of a book.
    pub front_matter: FrontMatter,
    /// Whether a book keeps its puzzles in their order, and does not sort them from easy to hard.
    pub keeps_order: bool,
    /// The size of a page.
    pub paper: Paper,
    /// What the binding adds to the inner margin, in points.
    pub gutter: f32,
    /// How many puzzles share a page.
    pub per_page: PerPage,
    /// How large everything is printed.
    pub print: Print,
    /// The number of the first page.
    pub first_page: usize,
    /// The number of the first puzzle.
    pub first_number: usize,
}

/// The columns and rows of equal frames into which a page is divided.
#[derive(Clone, Copy)]
pub struct Slots {
    columns: usize,
    rows: usize,
}

impl Slots {
    pub fn count(self) -> usize {
        self.columns * self.rows
    }

    /// A frame of the page's body, by its place in reading order.
    pub fn frame(self, body: Frame, slot: usize) -> Frame {
        let (across, height) = ((body.width + COLUMN_GAP) / self.columns as f32, body.height / self.rows as f32);
        let corner = body.corner.moved((slot % self.columns) as f32 * across, (slot / self.columns) as f32 * height);
        Frame { corner, width: across - COLUMN_GAP, height }
    }
}

/// Odd pages lie on the right of the binding.
pub fn is_recto(page: usize) -> bool {
    page % 2 == 1
}

impl Design {
    /// The side of a cell, in millimetres, in a puzzle of this size with no notes; `None` if there is no room for it.
    pub fn cell_millimetres(&self, size: usize, measure: &dyn Measure) -> Option<f32> {
        let frame = self.puzzle_slots().frame(self.body(1, self.has_headers()), 0);
        let side = Caption::default().side_within(frame, size, self.print, measure)?;
        Some(side / size as f32 / POINTS_PER_MILLIMETRE)
    }

    /// Whether pages of puzzles have a header.
    pub(super) fn has_headers(&self) -> bool {
        self.is_book || self.title.is_some()
    }

    /// What lies within a page's margins.
    pub(super) fn type_area(&self, page: usize) -> Frame {
        let Paper { width, height } = self.paper;
        let margin = (width / 12.0).min(WIDEST_MARGIN);
        // A book's page numbers keep within the margins too, since its edges are trimmed.
        let foot = if self.is_book { 2.0 * self.print.type_size(9.0) } else { 0.0 };
        let corner = Point::new(margin + if is_recto(page) { self.gutter } else { 0.0 }, margin);
        Frame { corner, width: width - 2.0 * margin - self.gutter, height: height - 2.0 * margin - foot }
    }

    pub(super) fn header_size(&self) -> f32 {
        self.print.type_size(if self.is_book { 10.0 } else { 16.0 })
    }

    /// The type area less any header.
    pub(super) fn body(&self, page: usize, has_header: bool) -> Frame {
        let area = self.type_area(page);
        let header = if has_header { self.header_size() + 12.0 } else { 0.0 };
        Frame { corner: area.corner.moved(0.0, header), height: area.height - header, ..area }
    }

    pub(super) fn puzzle_slots(&self) -> Slots {
        let (fewer, more) = self.per_page.columns_and_rows();
        let is_upright = self.paper.height >= self.paper.width;
        if is_upright { Slots { columns: fewer, rows: more } } else { Slots { columns: more, rows: fewer } }
    }

    /// Answers are set as small as all of them can still be read and printed.
    pub(super) fn answer_slots(&self, puzzles: &[Summary], measure: &dyn Measure) -> Slots {
        let scale = if self.print == Print::Large { 1.5 } else { 1.0 };
        let side = |puzzle: &Summary| {
            let readable = scale * (15.0 * puzzle.size as f32).clamp(138.0, 235.0);
            if puzzle.printable_side <= MOST_GROWTH * readable { readable.max(puzzle.printable_side) } else { readable }
        };
        let side = puzzles.iter().map(side).fold(1.0, f32::max);
        let body = self.body(1, true);
        let columns = (body.width + COLUMN_GAP) / (side + COLUMN_GAP);
        let rows = body.height / Caption::default().height_with(side, self.print, measure);
        Slots { columns: (columns as usize).max(1), rows: (rows as usize).max(1) }
    }
}
