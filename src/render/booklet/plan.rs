//! What goes on each page, decided before any is drawn so that pages can refer to later ones.

use std::ops::Range;

use itertools::Itertools;

use super::design::{Design, Slots, is_recto};
use super::front::{Flow, RULES_TITLE, Section, TextLine};
use crate::logic::Grade;
use crate::render::clues::capitalized;
use crate::render::collection::Summary;
use crate::render::rulebook::Rulebook;
use crate::render::text::Measure;

/// What one page holds.
pub enum Content {
    Blank,
    Title,
    Contents,
    /// The back of the title page, which has no number.
    Copyright(Vec<TextLine>),
    /// A page of the author's own, or of the rules.
    Text(Vec<TextLine>),
    /// The page that opens a section, by the section's index.
    Divider(usize),
    /// Some of a section's entries.
    Puzzles(usize, Range<usize>),
    /// The answers to these entries.
    Answers(Vec<usize>),
}

/// A puzzle's place in the booklet.
pub struct Entry {
    pub summary: Summary,
    pub number: usize,
    pub page: usize,
    pub answer_page: Option<usize>,
}

pub struct Plan<'a> {
    design: &'a Design,
    pub pages: Vec<Content>,
    pub entries: Vec<Entry>,
    pub sections: Vec<Section>,
    pub answer_slots: Slots,
}

impl<'a> Plan<'a> {
    pub fn new(design: &'a Design, mut summaries: Vec<Summary>, rulebook: &Rulebook, measure: &dyn Measure) -> Self {
        let answer_slots = design.answer_slots(&summaries, measure);
        let mut plan = Self { design, pages: Vec::new(), entries: Vec::new(), sections: Vec::new(), answer_slots };
        if design.is_book {
            plan.add_front_matter(rulebook, measure);
        }
        if design.is_book && !design.keeps_order {
            summaries
                .sort_by_key(|summary| summary.grade.map_or(u32::MAX, |grade| (10.0 * grade.rating()).round() as u32));
        }
        // Puzzles in an order of their own have sections only if each band is in one piece.
        let bands = summaries.iter().map(|summary| summary.grade.map(Grade::band));
        let has_sections = design.is_book && bands.dedup().all_unique();
        let band = |summary: &Summary| summary.grade.map(Grade::band).filter(|_| has_sections);
        for section in summaries.chunk_by(|first, second| band(first) == band(second)) {
            let ungraded = if section.len() == summaries.len() { "puzzles" } else { "more puzzles" };
            plan.add_puzzles(band(&section[0]).map_or(ungraded, |band| band.name()), section);
        }
        plan.add_answers();
        if design.is_book {
            plan.skip_to_recto();
        }
        plan
    }

    fn next_page(&self) -> usize {
        self.design.first_page + self.pages.len()
    }

    fn skip_to_recto(&mut self) {
        if !is_recto(self.next_page()) {
            self.pages.push(Content::Blank);
        }
    }

    fn add_front_matter(&mut self, rulebook: &Rulebook, measure: &dyn Measure) {
        let design = self.design;
        let flow = || Flow::new(design, measure);
        self.skip_to_recto();
        self.pages.push(Content::Title);
        self.pages.extend(flow().copyright(&design.front_matter.copyright).into_iter().map(Content::Copyright));
        self.skip_to_recto();
        self.pages.push(Content::Contents);
        for part in &design.front_matter.parts {
            self.add_text(&part.title, flow().part(part));
        }
        self.add_text(RULES_TITLE, flow().rules(rulebook));
    }

    fn add_text(&mut self, title: &str, pages: Vec<Vec<TextLine>>) {
        if !title.is_empty() {
            self.sections.push(Section { name: title.to_owned(), page: self.next_page(), numbers: None });
        }
        self.pages.extend(pages.into_iter().map(Content::Text));
    }

    /// Starts a section, and gives its index.
    fn open_section(&mut self, name: &str, numbers: Option<(usize, usize)>) -> usize {
        let index = self.sections.len();
        if self.design.is_book {
            self.skip_to_recto();
        }
        self.sections.push(Section { name: capitalized(name), page: self.next_page(), numbers });
        self.pages.extend(self.design.is_book.then_some(Content::Divider(index)));
        index
    }

    fn add_puzzles(&mut self, name: &str, summaries: &[Summary]) {
        let first_number = self.design.first_number + self.entries.len();
        let section = self.open_section(name, Some((first_number, first_number + summaries.len() - 1)));
        for together in summaries.chunks(self.design.puzzle_slots().count()) {
            let (start, page) = (self.entries.len(), self.next_page());
            for &summary in together {
                let number = self.design.first_number + self.entries.len();
                self.entries.push(Entry { summary, number, page, answer_page: None });
            }
            self.pages.push(Content::Puzzles(section, start..self.entries.len()));
        }
    }

    fn add_answers(&mut self) {
        let answered: Vec<usize> =
            (0..self.entries.len()).filter(|&entry| self.entries[entry].summary.has_answer).collect();
        if !answered.is_empty() {
            self.open_section("answers", None);
        }
        for together in answered.chunks(self.answer_slots.count()) {
            let page = self.next_page();
            together.iter().for_each(|&entry| self.entries[entry].answer_page = Some(page));
            self.pages.push(Content::Answers(together.to_vec()));
        }
    }
}
