//! `--format grid`: text and drawings for a terminal.

use anstyle::Style;

use super::problem::Verdict;
use super::view::{Document, Subject, Table};
use super::writer::{InvalidRecord, Rendered, Reported, Writer};
use crate::cli::draw::{Drawing, Look};
use crate::cli::style::{FAINT, PLAIN, STRONG, printable};

pub(super) struct GridWriter {
    pub(super) look: Look,
    /// Where text wraps; only on a terminal.
    pub(super) width: Option<usize>,
}

impl GridWriter {
    fn paint(&self, spans: &[(Style, &str)]) -> String {
        spans.iter().map(|&(style, text)| self.look.styling.paint(style, text)).collect()
    }
}

impl Writer for GridWriter {
    fn report(&self, Reported { subject, report, .. }: &Reported, out: &mut Rendered) {
        report.document(subject, &mut Screen { writer: self, out });
    }

    fn invalid(&self, record: &InvalidRecord, out: &mut Rendered) {
        if record.index > 0 {
            out.line("");
        }
        let Verdict { phrase, style, .. } = record.verdict;
        out.line(self.paint(&[(STRONG, &record.place.to_string()), (PLAIN, " "), (style, phrase)]));
    }

    fn table(&self, table: &dyn Table, out: &mut Rendered) {
        table.document(&mut Screen { writer: self, out });
    }

    fn shows_details(&self) -> bool {
        true
    }
}

struct Screen<'a> {
    writer: &'a GridWriter,
    out: &'a mut Rendered,
}

impl Document for Screen<'_> {
    fn heading(&mut self, subject: &Subject, remark: Option<(Style, &str)>) {
        let (entry, puzzle, size) = (subject.entry, subject.puzzle(), subject.puzzle().size());
        if entry.index > 0 || subject.part > 0 {
            self.out.line("");
        }
        let name = puzzle.label().map_or_else(|| entry.place.to_string(), |label| printable(label).into_owned());
        let diagonal = if puzzle.geometry().has_diagonals() { "diagonal " } else { "" };
        let jigsaw = if puzzle.has_regions() { "jigsaw " } else { "" };
        let kind = format!("({size}x{size} {diagonal}{jigsaw}{})", puzzle.kind().printed_name());
        let mut spans = vec![(STRONG, name.as_str()), (PLAIN, " "), (FAINT, &kind)];
        spans.extend(remark.into_iter().flat_map(|remark| [(PLAIN, ": "), remark]));
        self.out.line(self.writer.paint(&spans));
    }

    /// It wraps at the terminal's edge, and goes on under its first word, past any bullet or number.
    fn spans(&mut self, spans: &[(Style, &str)]) {
        let text = self.writer.paint(spans);
        let Some(width) = self.writer.width else { return self.out.line(text) };
        let body = text.trim_start();
        let marker = body.split_once(' ').map(|(word, _)| word).filter(|word| is_marker(word));
        let indent = " ".repeat(text.len() - body.len() + marker.map_or(0, |marker| marker.len() + 1));
        let options = textwrap::Options::new(width).subsequent_indent(&indent).break_words(false);
        self.out.line(textwrap::fill(&text, options));
    }

    fn line(&mut self, style: Style, text: &str) {
        self.out.line(self.writer.paint(&[(style, text)]));
    }

    fn drawing(&mut self, drawing: &Drawing) {
        self.out.bytes.extend_from_slice(drawing.render(&self.writer.look).as_bytes());
    }
}

/// Whether a word is a bullet or the number of a step.
fn is_marker(word: &str) -> bool {
    let number = word.strip_suffix('.').or_else(|| word.strip_prefix('(')?.strip_suffix(')'));
    word == "-" || number.is_some_and(|number| number.parse::<u32>().is_ok())
}
