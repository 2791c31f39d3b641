//! `--format html`: one page that needs no other file, with the sections of each puzzle in turn.

use sumoku::render::html;

use super::view::Table;
use super::writer::{InvalidRecord, Rendered, Reported, Writer};

pub(super) struct HtmlWriter;

impl Writer for HtmlWriter {
    fn header(&self, out: &mut Rendered) {
        out.line(html::HEAD);
    }

    fn report(&self, Reported { subject, report, .. }: &Reported, out: &mut Rendered) {
        out.bytes.extend(report.html(subject).into_bytes());
    }

    fn invalid(&self, record: &InvalidRecord, out: &mut Rendered) {
        out.bytes.extend(html::notice(&record.message()).into_bytes());
    }

    fn table(&self, _: &dyn Table, _: &mut Rendered) {}

    fn shows_details(&self) -> bool {
        true
    }
}
