//! Walkthroughs as one web page that needs no other file. Each step is a section, and a script shows one at a time.

use itertools::Itertools;

use super::series::Series;
use super::{Board, Overlay, Print, notes, title};
use crate::Puzzle;
use crate::format::Symbols;
use crate::logic::{AFTER_MISTAKES, Step, Technique, Walkthrough};

/// The start of a page. Any number of [`walkthrough`]s and notices may follow, and nothing need close it.
pub const HEAD: &str = include_str!("page.html");

const KEY: &str = "<p class=\"key\">A step looks at the <span class=\"area\">blue cells</span> and rests on the \
                   <span class=\"focus\">yellow cells</span>. It removes the <s>red candidates</s> and places the \
                   <span class=\"placed\">green ones</span>. A solid arrow forces the candidate that it points at, \
                   and a dashed one rules it out.</p>";

/// What marks a key step.
const STAR: &str = " ★";

/// The sections for one puzzle: its start, every step with a picture, and its end.
///
/// `index` counts the puzzles of the page from 0, and keeps their links apart.
pub fn walkthrough(walkthrough: &Walkthrough, index: u64) -> String {
    let explanation = walkthrough.explanation;
    let mut page = Sections::opening(walkthrough, index);
    page.picture(&Overlay::of(explanation.steps().first().map_or(explanation.end(), Step::before).digits()));
    page.paragraph(&walkthrough.legend(false));
    page.words += KEY;
    page.contents(walkthrough);
    for (number, step) in (1..).zip(explanation.steps()) {
        page.step(walkthrough, number, step);
    }
    page.paragraph(walkthrough.closing());
    let mut end = Overlay::of(explanation.end().digits());
    end.write_position(explanation.end());
    page.picture(&end);
    page.finish()
}

/// As [`walkthrough`], for only the step with this number, from 1. `None` if there is no such step.
pub fn one_step(walkthrough: &Walkthrough, index: u64, number: usize) -> Option<String> {
    let step = walkthrough.explanation.steps().get(number.checked_sub(1)?)?;
    let mut page = Sections::opening(walkthrough, index);
    page.words += KEY;
    page.step(&walkthrough.with_all_detail(true), number, step);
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
    /// The numbers of the key steps.
    keys: Vec<usize>,
    series: Series,
    finished: String,
    picture: String,
    words: String,
}

impl<'a> Sections<'a> {
    fn titled(puzzle: &'a Puzzle, symbols: &'a Symbols, index: u64) -> Self {
        let words = format!("<h1>{}</h1>\n", escaped(&title(puzzle)));
        let series = Series::new(if index == 0 { "s".to_owned() } else { format!("p{index}s") });
        Self {
            puzzle,
            symbols,
            index,
            keys: Vec::new(),
            series,
            finished: String::new(),
            picture: String::new(),
            words,
        }
    }

    /// The title, the rules and the player's mistakes.
    fn opening(walkthrough: &Walkthrough<'a>, index: u64) -> Self {
        let mut page = Self::titled(walkthrough.puzzle, walkthrough.symbols, index);
        page.keys = walkthrough.key_steps();
        if let Some(caution) = walkthrough.caution() {
            page.words += &format!("<p><b>{}</b></p>\n", escaped(&caution));
        }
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
        self.picture += &self.series.picture(board);
    }

    /// The list of steps to jump by. A run of singles, or of one routine technique, is one entry.
    fn contents(&mut self, walkthrough: &Walkthrough) {
        let steps = (1..).zip(walkthrough.explanation.steps()).collect_vec();
        let mut entries = String::new();
        let are_alike = |a: Technique, b: Technique| (a.is_single() && b.is_single()) || (a == b && a.is_routine());
        for run in steps.chunk_by(|(_, a), (_, b)| are_alike(a.technique(), b.technique())) {
            let (number, step) = run[0];
            let name = if run.len() > 1 && step.technique().is_single() {
                "Singles".to_owned()
            } else {
                self.heading(number, step)
            };
            let link = format!("<a href=\"#{}\">{name}</a>", self.anchor(number));
            let class = if self.keys.contains(&number) { " class=\"star\"" } else { "" };
            entries += &format!("<li value=\"{number}\"{class}>{link}</li>\n");
        }
        let key = if self.keys.is_empty() {
            String::new()
        } else {
            format!("<p class=\"key\">{STAR} marks a key step.</p>\n")
        };
        self.words += &format!("{key}<ol class=\"contents\">\n{entries}</ol>\n");
    }

    fn heading(&self, number: usize, step: &Step) -> String {
        escaped(&step.technique().title()) + if self.keys.contains(&number) { STAR } else { "" }
    }

    /// A step's text. An assumption has a list between its first line and its last, and may be folded.
    fn reasoning(&mut self, walkthrough: &Walkthrough, step: &Step) {
        let text = walkthrough.text(step);
        let [first, list @ .., last] = &text.lines().collect_vec()[..] else { return self.paragraph(&text) };
        let item = |line: &&str| match line.len() - line.trim_start().len() {
            0 => format!("<li>{}</li>\n", escaped(line)),
            indent => format!("<li style=\"margin-left:{indent}ex\">{}</li>\n", escaped(line.trim_start())),
        };
        let items = list.iter().map(item).join("");
        let proof =
            format!("<p>{}</p>\n<ol class=\"proof\">\n{items}</ol>\n<p>{}</p>\n", escaped(first), escaped(last));
        self.words += &match walkthrough.outline(step) {
            Some(outline) => format!("<details><summary>{}</summary>\n{proof}</details>\n", escaped(&outline)),
            None => proof,
        };
    }

    fn step(&mut self, walkthrough: &Walkthrough, number: usize, step: &Step) {
        self.end_section("");
        let mut overlay = Overlay::of(self.puzzle.givens());
        overlay.write_step(step);
        self.picture(&overlay);
        self.words += &format!("<h2>{number}. {}</h2>\n", self.heading(number, step));
        self.reasoning(walkthrough, step);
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
        self.series.style_sheet() + &self.finished
    }
}

/// Text between tags is escaped in HTML as it is in SVG.
fn escaped(text: &str) -> String {
    ::svg::node::Text::new(text).to_string()
}
