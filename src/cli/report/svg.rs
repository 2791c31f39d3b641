//! `--format svg`: a report's drawing, with its words round it.

use anstyle::Style;
use sumoku::format::Symbols;
use sumoku::render::{Board, Caption, Overlay, notes, svg, title};

use super::view::{Document, Subject, Table};
use super::writer::{InvalidRecord, Rendered, Reported, Writer};
use crate::cli::draw::Drawing;

pub(super) struct SvgWriter;

impl Writer for SvgWriter {
    fn report(&self, Reported { subject, report, .. }: &Reported, out: &mut Rendered) {
        // The file holds one picture, so the command refuses any later puzzle.
        if subject.entry.index > 0 {
            return;
        }
        let (puzzle, symbols) = (subject.puzzle(), subject.symbols);
        let mut picture = Picture { symbols, caption: Caption::default(), overlay: Overlay::of(puzzle.givens()) };
        report.document(subject, &mut picture);
        let Picture { mut caption, overlay, .. } = picture;
        caption.notes += &notes(puzzle, symbols).join(" ");
        let frame = Drawing::new(puzzle).axes();
        let board = Board { overlay: &overlay, ..frame.board(symbols) };
        out.bytes.extend(svg::illustration(board, &caption).into_bytes());
    }

    fn invalid(&self, _: &InvalidRecord, _: &mut Rendered) {}

    fn table(&self, _: &dyn Table, _: &mut Rendered) {}
}

struct Picture<'a> {
    symbols: &'a Symbols,
    caption: Caption,
    overlay: Overlay,
}

impl Document for Picture<'_> {
    fn heading(&mut self, subject: &Subject, remark: Option<(Style, &str)>) {
        self.caption.title = title(subject.puzzle());
        self.caption.aside = remark.map_or("", |(_, text)| text).to_owned();
    }

    fn spans(&mut self, spans: &[(Style, &str)]) {
        self.caption.notes.extend(spans.iter().map(|&(_, text)| text).chain(["\n"]));
    }

    fn line(&mut self, style: Style, text: &str) {
        self.paragraph(style, text);
    }

    fn drawing(&mut self, drawing: &Drawing) {
        self.overlay = drawing.board(self.symbols).overlay.clone();
    }
}
