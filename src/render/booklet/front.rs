//! The pages of a book that hold only words: the title, the contents, the author's own, the rules and the dividers.

use super::design::Design;
use super::matter::{Block, Part};
use crate::render::figure::LEADING;
use crate::render::rulebook::{Chapter, Rulebook};
use crate::render::shapes::{Anchor, Frame, Ink, Lettering, Pen, Point, Shape, THINNEST_LINE};
use crate::render::text::{Measure, fit, wrap};

pub const RULES_TITLE: &str = "The rules";

/// A line of text, and how far its baseline lies below the top of its page's type area.
pub struct TextLine {
    text: String,
    lettering: Lettering,
    depth: f32,
}

/// A part of a book.
pub struct Section {
    pub name: String,
    pub page: usize,
    /// The numbers of its first and last puzzles.
    pub numbers: Option<(usize, usize)>,
}

/// Sets paragraphs one under another, on as many pages as they take.
pub struct Flow<'a> {
    design: &'a Design,
    measure: &'a dyn Measure,
    pages: Vec<Vec<TextLine>>,
    depth: f32,
}

impl<'a> Flow<'a> {
    pub fn new(design: &'a Design, measure: &'a dyn Measure) -> Self {
        Self { design, measure, pages: vec![Vec::new()], depth: 0.0 }
    }

    /// The pages that explain the puzzles.
    pub fn rules(self, rulebook: &Rulebook) -> Vec<Vec<TextLine>> {
        let mut blocks = Vec::new();
        for Chapter { heading, rules } in rulebook.chapters() {
            blocks.extend((!heading.is_empty()).then_some(Block::Heading(heading)));
            blocks.extend(rules.into_iter().map(|rule| Block::Paragraph(rule.to_owned())));
        }
        let digits = "The digits run from 1 to the number of cells in a row.";
        blocks.insert(blocks.len().min(1), Block::Paragraph(digits.to_owned()));
        self.part(&Part { title: RULES_TITLE.to_owned(), blocks })
    }

    /// The pages of a part, under its title.
    pub(super) fn part(mut self, part: &Part) -> Vec<Vec<TextLine>> {
        let body = self.lettering(10.5);
        self.paragraph(&part.title, self.lettering(20.0).bold(), 0);
        self.depth += 0.5 * body.size;
        for block in &part.blocks {
            self.depth += 0.5 * body.size;
            match block {
                Block::Heading(text) => {
                    self.depth += 0.7 * body.size;
                    self.paragraph(text, self.lettering(12.0).bold(), 2);
                }
                Block::Paragraph(text) => self.paragraph(text, body, 0),
                Block::Item(text) => self.paragraph(&format!("• {text}"), body, 0),
            }
        }
        self.pages
    }

    /// Small lines that end at the foot of a page. No lines take no page.
    pub fn copyright(mut self, lines: &[String]) -> Vec<Vec<TextLine>> {
        let small = self.lettering(8.5);
        for line in lines {
            self.depth += if line.is_empty() { small.size } else { 0.0 };
            self.paragraph(line, small, 0);
        }
        self.pages.retain(|page| !page.is_empty());
        if let [only] = &mut self.pages[..] {
            let spare = self.design.type_area(1).height - only[only.len() - 1].depth;
            only.iter_mut().for_each(|line| line.depth += spare);
        }
        self.pages
    }

    /// A large heading in the upper middle of a page, over a rule and some smaller lines.
    pub fn display(mut self, heading: &str, lines: &[&str], area: Frame) -> Vec<Shape> {
        self.depth = area.height / 4.0;
        let mut large = self.lettering(30.0).bold().anchored(Anchor::Middle);
        let widest_word = heading.split(' ').map(|word| self.measure.width(word, large.weight)).fold(0.0, f32::max);
        let whole = self.measure.width(heading, large.weight);
        large.size = large.size.min(area.width / widest_word).min(3.0 * area.width / whole);
        self.paragraph(heading, large, 0);
        let from = area.corner.moved(0.35 * area.width, self.depth + 20.0);
        self.depth += 24.0;
        for line in lines {
            self.depth += 8.0;
            self.paragraph(line, self.lettering(13.0).anchored(Anchor::Middle), 0);
        }
        let mut shapes = set(&self.pages[0], area);
        shapes.push(rule(from, 0.3 * area.width));
        shapes
    }

    pub fn contents(mut self, sections: &[Section], area: Frame) -> Vec<Shape> {
        let plain = self.lettering(12.0);
        self.paragraph("Contents", self.lettering(20.0).bold(), 0);
        let mut shapes = set(&self.pages[0], area);
        let pitch = (2.4 * plain.size).min((area.height - self.depth) / (sections.len() + 1) as f32);
        for (row, section) in sections.iter().enumerate() {
            let at = area.corner.moved(0.0, self.depth + (row as f32 + 1.5) * pitch);
            let right = plain.anchored(Anchor::End);
            shapes.extend(fit(&section.name, at, 0.88 * area.width, plain, self.measure));
            shapes.push(right.set(section.page.to_string(), at.moved(area.width, 0.0)));
            if let Some(text) = puzzle_numbers(section) {
                shapes.push(self.lettering(10.0).inked(Ink::DARK).set(text, at.moved(0.36 * area.width, 0.0)));
            }
        }
        shapes
    }

    fn lettering(&self, usual_size: f32) -> Lettering {
        Lettering::plain(self.design.print.type_size(usual_size))
    }

    /// Each line goes to the next page unless `kept_with` more would fit under it.
    fn paragraph(&mut self, text: &str, lettering: Lettering, kept_with: u8) {
        let (area, pitch) = (self.design.type_area(1), LEADING * lettering.size);
        for text in wrap(text, area.width, lettering, self.measure) {
            if self.depth + f32::from(1 + kept_with) * pitch > area.height {
                self.pages.push(Vec::new());
                self.depth = 0.0;
            }
            self.depth += pitch;
            let page = self.pages.len() - 1;
            self.pages[page].push(TextLine { text, lettering, depth: self.depth });
        }
    }
}

pub fn set(lines: &[TextLine], area: Frame) -> Vec<Shape> {
    let shape = |line: &TextLine| {
        let indent = if line.lettering.anchor == Anchor::Middle { area.width / 2.0 } else { 0.0 };
        line.lettering.set(&line.text, area.corner.moved(indent, line.depth))
    };
    lines.iter().map(shape).collect()
}

/// A thin level line.
pub fn rule(from: Point, length: f32) -> Shape {
    Shape::Line { from, to: from.moved(length, 0.0), pen: Pen { width: THINNEST_LINE, ink: Ink::BLACK, dash: None } }
}

/// "Puzzles 1 to 12", for a section that has some.
pub fn puzzle_numbers(section: &Section) -> Option<String> {
    let (first, last) = section.numbers?;
    Some(if first == last { format!("Puzzle {first}") } else { format!("Puzzles {first} to {last}") })
}
