//! What goes on each page, decided before any is drawn so that pages can refer to later ones.

use std::ops::Range;

use super::design::{Design, Slots, is_recto};
use crate::logic::Grade;
use crate::render::clues::capitalized;
use crate::render::collection::Summary;
use crate::render::text::Measure;

/// What one page holds.
#[derive(Clone)]
pub enum Content {
    Blank,
    Title,
    Contents,
    /// One of the pages of rules, from 0.
    PuzzleKind(usize),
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

/// A part of a book.
pub struct Section {
    pub name: String,
    pub page: usize,
    /// The numbers of its first and last puzzles.
    pub numbers: Option<(usize, usize)>,
}

pub struct Plan<'a> {
    design: &'a Design,
    pub pages: Vec<Content>,
    pub entries: Vec<Entry>,
    pub sections: Vec<Section>,
    pub answer_slots: Slots,
}

impl<'a> Plan<'a> {
    pub fn new(design: &'a Design, mut summaries: Vec<Summary>, rules_pages: usize, measure: &dyn Measure) -> Self {
        let largest_size = summaries.iter().map(|summary| summary.size).max().unwrap_or(1);
        let answer_slots = design.answer_slots(largest_size, measure);
        let mut plan = Self { design, pages: Vec::new(), entries: Vec::new(), sections: Vec::new(), answer_slots };
        if design.is_book {
            plan.add_front_matter(rules_pages);
            summaries
                .sort_by_key(|summary| summary.grade.map_or(u32::MAX, |grade| (10.0 * grade.rating()).round() as u32));
        }
        let band = |summary: &Summary| summary.grade.map(Grade::band).filter(|_| design.is_book);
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

    fn add_front_matter(&mut self, rules_pages: usize) {
        for content in [Content::Title, Content::Contents] {
            self.skip_to_recto();
            self.pages.push(content);
        }
        self.sections.push(Section { name: "The rules".to_owned(), page: self.next_page(), numbers: None });
        self.pages.extend((0..rules_pages).map(Content::PuzzleKind));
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
