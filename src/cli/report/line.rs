//! `--format line`: the answer alone.

use super::view::Table;
use super::writer::{InvalidRecord, Rendered, Reported, Writer};

pub(super) struct LineWriter {
    pub(super) is_spaced: bool,
}

impl LineWriter {
    fn start_puzzle(&self, index: u64, out: &mut Rendered) {
        if self.is_spaced && index > 0 {
            out.line("");
        }
    }
}

impl Writer for LineWriter {
    fn report(&self, Reported { subject, report, .. }: &Reported, out: &mut Rendered) {
        if subject.part == 0 {
            self.start_puzzle(subject.entry.index, out);
        }
        if report.is_record() {
            out.line(report.line(subject));
            report.beside_line(subject, &mut out.log);
        }
    }

    fn invalid(&self, record: &InvalidRecord, out: &mut Rendered) {
        self.start_puzzle(record.index, out);
        out.line(record.verdict.word);
    }

    fn table(&self, table: &dyn Table, out: &mut Rendered) {
        table.lines().iter().for_each(|line| out.line(line));
        table.beside_rows(&mut out.log);
    }
}
