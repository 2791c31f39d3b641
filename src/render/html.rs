//! Walkthroughs as one web page that needs no other file. Each step is a section, and a script shows one at a time.

use itertools::Itertools;

use super::{Board, Overlay, Print, notes, svg, title};
use crate::Puzzle;
use crate::format::Symbols;
use crate::logic::{AFTER_MISTAKES, Step, Walkthrough};

/// The start of a page. Any number of [`walkthrough`]s and notices may follow, and nothing need close it.
pub const HEAD: &str = include_str!("page.html");

const KEY: &str = "<p class=\"key\">A step looks at the <span class=\"area\">blue cells</span> and rests on the \
                   <span class=\"focus\">yellow cells</span>. It removes the <s>red candidates</s> and places the \
                   <span class=\"placed\">green ones</span>.</p>";

/// The sections for one puzzle: its start, every step with a picture, and its end.
///
/// `index` counts the puzzles of the page from 0, and keeps their links apart.
pub fn walkthrough(walkthrough: &Walkthrough, index: u64) -> String {
    let explanation = walkthrough.explanation;
    let mut page = Sections::opening(walkthrough, index);
    page.picture(&Overlay::of(explanation.steps().first().map_or(explanation.end(), Step::before).digits()));
    page.paragraph(&walkthrough.legend(false));
    for (number, step) in (1..).zip(explanation.steps()) {
        page.step(walkthrough, number, step);
    }
    page.paragraph(walkthrough.closing());
    page.picture(&Overlay::of(explanation.end().digits()));
    page.finish()
}

/// As [`walkthrough`], for only the step with this number, from 1. `None` if there is no such step.
pub fn one_step(walkthrough: &Walkthrough, index: u64, number: usize) -> Option<String> {
    let step = walkthrough.explanation.steps().get(number.checked_sub(1)?)?;
    let mut page = Sections::opening(walkthrough, index);
    page.step(walkthrough, number, step);
    Some(page.finish())
}

/// The section for a puzzle that has no walkthrough, with the `verdict` on it. A fault is set in red.
pub fn unexplained(puzzle: &Puzzle, symbols: &Symbols, verdict: &str, is_fault: bool) -> String {
    let mut page = Sections::titled(puzzle, symbols, 0);
    if is_fault {
        page.fault(verdict)
    } else {
        page.paragraph(verdict)
    }
    page.rules();
    page.finish()
}

/// A section with only this text.
pub fn notice(text: &str) -> String {
    format!("<section><p>{}</p></section>\n", escaped(text))
}

/// Gathers the picture and the words of one section after another.
struct Sections<'a> {
    puzzle: &'a Puzzle,
    symbols: &'a Symbols,
    index: u64,
    finished: String,
    picture: String,
    words: String,
}

impl<'a> Sections<'a> {
    fn titled(puzzle: &'a Puzzle, symbols: &'a Symbols, index: u64) -> Self {
        let words = format!("<h1>{}</h1>\n", escaped(&title(puzzle)));
        Self { puzzle, symbols, index, finished: String::new(), picture: String::new(), words }
    }

    /// The title, the rules and the player's mistakes.
    fn opening(walkthrough: &Walkthrough<'a>, index: u64) -> Self {
        let mut page = Self::titled(walkthrough.puzzle, walkthrough.symbols, index);
        page.rules();
        let mistakes = walkthrough.mistakes();
        for mistake in &mistakes {
            page.fault(&mistake.text);
        }
        if !mistakes.is_empty() {
            page.paragraph(AFTER_MISTAKES);
        }
        page
    }

    fn rules(&mut self) {
        for note in notes(self.puzzle, self.symbols) {
            self.paragraph(&note);
        }
    }

    fn paragraph(&mut self, text: &str) {
        if !text.is_empty() {
            self.words += &format!("<p>{}</p>\n", escaped(text));
        }
    }

    fn fault(&mut self, text: &str) {
        self.words += &format!("<p class=\"bad\">{}</p>\n", escaped(text));
    }

    fn picture(&mut self, overlay: &Overlay) {
        let board = Board { puzzle: self.puzzle, overlay, symbols: self.symbols, print: Print::Usual, has_axes: true };
        self.picture += &svg::diagram(board, &title(self.puzzle));
    }

    fn step(&mut self, walkthrough: &Walkthrough, number: usize, step: &Step) {
        if !self.words.is_empty() {
            self.words += KEY;
        }
        self.end_section("");
        let mut overlay = Overlay::of(self.puzzle.givens());
        overlay.write_step(step);
        self.picture(&overlay);
        self.words += &format!("<h2>{number}. {}</h2>\n", escaped(&step.technique().title()));
        self.paragraph(&walkthrough.text(step));
        let cited = walkthrough.cited(step);
        if !cited.is_empty() {
            let links = cited.iter().map(|&used| format!("<a href=\"#{}\">{used}</a>", self.anchor(used))).join(", ");
            let steps = if cited.len() > 1 { "steps" } else { "step" };
            self.words += &format!("<p class=\"key\">From {steps} {links}.</p>\n");
        }
        self.end_section(&format!(" id=\"{}\"", self.anchor(number)));
    }

    /// The name of a step's section, which no other puzzle of the page has.
    fn anchor(&self, number: usize) -> String {
        match self.index {
            0 => format!("step-{number}"),
            index => format!("puzzle-{}-step-{number}", index + 1),
        }
    }

    fn end_section(&mut self, attributes: &str) {
        let (picture, words) = (std::mem::take(&mut self.picture), std::mem::take(&mut self.words));
        if !(picture.is_empty() && words.is_empty()) {
            self.finished += &format!("<section{attributes}>\n{picture}<div>\n{words}</div>\n</section>\n");
        }
    }

    fn finish(mut self) -> String {
        self.end_section("");
        self.finished
    }
}

/// Text between tags is escaped in HTML as it is in SVG.
fn escaped(text: &str) -> String {
    ::svg::node::Text::new(text).to_string()
}
