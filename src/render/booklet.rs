//! Lays figures out on pages, with the answers at the back.

use sumoku::Grid;

use super::figure::{Figure, HEADING_HEIGHT, NOTES_HEIGHT};
use super::shapes::{Anchor, Grey, Lettering, Page, Pen, Point, Shape, Weight};
use super::text::{Measure, fit, tidy};
use super::{Paper, PerPage};

const MARGIN: f32 = 40.0;
const GUTTER: f32 = 20.0;
const HEADER_HEIGHT: f32 = 28.0;
const LARGEST_CELL: f32 = 72.0;

/// How a booklet is set.
#[derive(Clone, Debug)]
pub struct Booklet {
    /// What stands at the head of each page.
    pub title: Option<String>,
    pub paper: Paper,
    pub per_page: PerPage,
}

/// A run of pages with the same layout.
struct Section<'a> {
    header: Option<String>,
    columns: usize,
    rows: usize,
    /// Each figure with its number and, among the answers, its answer.
    entries: Vec<(usize, &'a Figure, Option<&'a Grid>)>,
}

impl Booklet {
    /// The pages, made one at a time so that a long booklet takes little memory.
    pub(super) fn pages<'a>(&'a self, figures: &'a [Figure], measure: &'a dyn Measure) -> impl Iterator<Item = Page> {
        let sections = [self.puzzles(figures), self.answers(figures)];
        let pages = sections.into_iter().flat_map(move |section| {
            let count = section.entries.len().div_ceil(section.columns * section.rows);
            (0..count).map(move |index| self.page(&section, index, measure))
        });
        pages.zip(1..).map(|(mut page, number): (Page, usize)| {
            let lettering = Lettering { grey: Grey::DARK, anchor: Anchor::Middle, ..Lettering::plain(9.0) };
            let at = Point::new(page.width / 2.0, page.height - MARGIN + 12.0);
            page.shapes.push(Shape::Text { at, text: number.to_string(), lettering });
            page
        })
    }

    fn puzzles<'a>(&self, figures: &'a [Figure]) -> Section<'a> {
        let (columns, rows) = match self.per_page {
            PerPage::One => (1, 1),
            PerPage::Two => (1, 2),
            PerPage::Four => (2, 2),
            PerPage::Six => (2, 3),
        };
        let entries = (1..).zip(figures).map(|(number, figure)| (number, figure, None)).collect();
        Section { header: self.title.as_deref().map(tidy), columns, rows, entries }
    }

    /// Answers are set as small as the largest of them can still be read.
    fn answers<'a>(&self, figures: &'a [Figure]) -> Section<'a> {
        let entries: Vec<_> = (1..)
            .zip(figures)
            .filter_map(|(number, figure)| Some((number, figure, Some(figure.answer.as_ref()?))))
            .collect();
        let is_small = entries.iter().all(|(_, figure, _)| figure.puzzle.size() <= 9);
        let (columns, rows) = if is_small { (3, 4) } else { (2, 2) };
        Section { header: Some("Answers".to_owned()), columns, rows, entries }
    }

    fn page(&self, section: &Section, index: usize, measure: &dyn Measure) -> Page {
        let (width, height) = match self.paper {
            Paper::A4 => (595.276, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        let mut shapes = section.header.as_ref().map_or_else(Vec::new, |text| header(text, width, measure));
        let top = MARGIN + if shapes.is_empty() { 0.0 } else { HEADER_HEIGHT };
        let slot_width = (width - 2.0 * MARGIN + GUTTER) / section.columns as f32 - GUTTER;
        let slot_height = (height - top - MARGIN) / section.rows as f32;
        let board_height = slot_height - HEADING_HEIGHT - NOTES_HEIGHT;
        let slots = section.columns * section.rows;
        for (slot, &(number, figure, answer)) in section.entries[index * slots..].iter().take(slots).enumerate() {
            let side = slot_width.min(board_height).min(LARGEST_CELL * figure.puzzle.size().max(3) as f32);
            let (row, column) = ((slot / section.columns) as f32, (slot % section.columns) as f32);
            // A little above the middle of its slot, a board looks centred.
            let corner = Point::new(
                MARGIN + column * (slot_width + GUTTER) + (slot_width - side) / 2.0,
                top + row * slot_height + HEADING_HEIGHT + (board_height - side) * 0.4,
            );
            shapes.extend(figure.shapes(Some(number), answer, corner, side, measure));
        }
        Page { width, height, shapes }
    }
}

fn header(text: &str, page_width: f32, measure: &dyn Measure) -> Vec<Shape> {
    let room = page_width - 2.0 * MARGIN;
    let lettering = Lettering { weight: Weight::Bold, ..Lettering::plain(16.0) };
    let mut shapes = fit(text, Point::new(MARGIN, MARGIN + 12.0), room, lettering, measure);
    let from = Point::new(MARGIN, MARGIN + 20.0);
    shapes.push(Shape::Line {
        from,
        to: from.moved(room, 0.0),
        pen: Pen { width: 0.6, grey: Grey::BLACK, dash: None },
    });
    shapes
}
