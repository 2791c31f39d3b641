//! `--format html`: one page that needs no other file. Each step is a section, and a script shows one at a time.

use anstyle::Style;
use itertools::Itertools;
use sumoku::render::{notes, svg, title};

use super::view::{Document, PicturedStep, Subject, Table};
use super::writer::{InvalidRecord, Rendered, Reported, Writer};
use crate::cli::draw::Drawing;
use crate::cli::style::{BAD, PLAIN};

const HEAD: &str = include_str!("../../render/page.html");

const KEY: &str = "<p class=\"key\">A step looks at the <span class=\"area\">blue cells</span> and rests on the \
                   <span class=\"focus\">yellow cells</span>. It removes the <s>red candidates</s> and places the \
                   <span class=\"placed\">green ones</span>.</p>";

pub(super) struct HtmlWriter;

impl Writer for HtmlWriter {
    fn header(&self, out: &mut Rendered) {
        out.line(HEAD);
    }

    fn report(&self, Reported { subject, report, .. }: &Reported, out: &mut Rendered) {
        let mut page = WebPage { subject, out, picture: String::new(), words: String::new() };
        report.document(subject, &mut page);
        page.end_section("");
    }

    fn invalid(&self, record: &InvalidRecord, out: &mut Rendered) {
        out.line(format!("<section><p>{}</p></section>", escaped(&format!("{}: {}", record.place, record.cause))));
    }

    fn table(&self, _: &dyn Table, _: &mut Rendered) {}

    fn shows_details(&self) -> bool {
        true
    }
}

/// Gathers the picture and the words of one section after another.
struct WebPage<'a> {
    subject: &'a Subject<'a>,
    out: &'a mut Rendered,
    picture: String,
    words: String,
}

impl WebPage<'_> {
    fn end_section(&mut self, attributes: &str) {
        let (picture, words) = (std::mem::take(&mut self.picture), std::mem::take(&mut self.words));
        if !(picture.is_empty() && words.is_empty()) {
            self.out.line(format!("<section{attributes}>\n{picture}<div>\n{words}</div>\n</section>"));
        }
    }

    /// The name of a step's section, which no other puzzle of the page has.
    fn anchor(&self, number: usize) -> String {
        match self.subject.entry.index {
            0 => format!("step-{number}"),
            index => format!("puzzle-{}-step-{number}", index + 1),
        }
    }
}

impl Document for WebPage<'_> {
    fn heading(&mut self, subject: &Subject, remark: Option<(Style, &str)>) {
        let puzzle = subject.puzzle();
        self.words += &format!("<h1>{}</h1>\n", escaped(&title(puzzle)));
        remark.into_iter().for_each(|(style, text)| self.paragraph(style, text));
        for note in notes(puzzle, subject.symbols) {
            self.paragraph(PLAIN, &note);
        }
    }

    fn spans(&mut self, spans: &[(Style, &str)]) {
        let text: String = spans.iter().map(|&(_, text)| text).collect();
        let class = if spans.iter().any(|&(style, _)| style == BAD) { " class=\"bad\"" } else { "" };
        if !text.is_empty() {
            self.words += &format!("<p{class}>{}</p>\n", escaped(&text));
        }
    }

    fn line(&mut self, style: Style, text: &str) {
        self.paragraph(style, text);
    }

    fn drawing(&mut self, drawing: &Drawing) {
        self.picture += &svg::diagram(drawing.board(self.subject.symbols), &title(self.subject.puzzle()));
    }

    fn step(&mut self, step: &PicturedStep) {
        let PicturedStep { number, title, text, uses, drawing } = step;
        if !self.words.is_empty() {
            self.words += KEY;
        }
        self.end_section("");
        self.drawing(drawing);
        self.words += &format!("<h2>{number}. {}</h2>\n", escaped(title));
        self.paragraph(PLAIN, text);
        if !uses.is_empty() {
            let links = uses.iter().map(|&used| format!("<a href=\"#{}\">{used}</a>", self.anchor(used))).join(", ");
            self.words +=
                &format!("<p class=\"key\">From step{} {links}.</p>\n", if uses.len() > 1 { "s" } else { "" });
        }
        self.end_section(&format!(" id=\"{}\"", self.anchor(*number)));
    }
}

/// Text between tags is escaped in HTML as it is in SVG.
fn escaped(text: &str) -> String {
    ::svg::node::Text::new(text).to_string()
}
