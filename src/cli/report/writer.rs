//! What every output format must do.

use itertools::Itertools;
use sumoku::format::Columns;

use super::problem::{Problem, Verdict};
use super::record::Record;
use super::view::{Report, Subject, Table};
use crate::cli::input::Place;
use crate::cli::messages::Log;

/// Renders results in one output format. All the threads of a run share it.
pub trait Writer: Sync {
    /// What comes before the first result.
    fn header(&self, _: &mut Rendered) {}

    fn report(&self, reported: &Reported, out: &mut Rendered);

    fn invalid(&self, record: &InvalidRecord, out: &mut Rendered);

    /// The name of a column that it should keep, and has no place for.
    fn lost_column(&self, _: &Columns) -> Option<String> {
        None
    }

    fn table(&self, table: &dyn Table, out: &mut Rendered);

    /// Whether it has room for more than a few plain values, so that working out the rest is worth the time.
    fn shows_details(&self) -> bool {
        false
    }
}

/// What a command's output looks like, whatever its puzzles.
#[derive(Clone, Copy)]
pub struct Schema {
    /// The fields that every record has, which are the columns in CSV.
    pub columns: &'static [&'static str],
    /// Whether a puzzle may take several lines, so that a blank one must part it from the next.
    pub is_spaced: bool,
    /// Whether lines need no label, solution or other column, so that reading can pass over those.
    pub ignores_fields: bool,
    /// Whether it holds [`Table`]s in place of [`Report`]s.
    pub is_table: bool,
}

impl Schema {
    pub const fn records(columns: &'static [&'static str]) -> Self {
        Self { columns, is_spaced: false, ignores_fields: false, is_table: false }
    }

    pub const fn table(columns: &'static [&'static str]) -> Self {
        Self { is_table: true, ..Self::records(columns) }
    }

    pub const fn ignoring_fields(self) -> Self {
        Self { ignores_fields: true, ..self }
    }

    pub const fn spaced(self) -> Self {
        Self { is_spaced: true, ..self }
    }
}

/// Output and messages that are yet to be written.
#[derive(Default)]
pub struct Rendered {
    pub bytes: Vec<u8>,
    pub log: Log,
}

impl Rendered {
    #[inline]
    pub fn line(&mut self, text: impl AsRef<[u8]>) {
        self.bytes.extend_from_slice(text.as_ref());
        self.bytes.push(b'\n');
    }
}

/// A report, its puzzle, and its problems.
pub struct Reported<'a> {
    pub subject: Subject<'a>,
    pub report: &'a dyn Report,
    pub problems: &'a [Problem],
}

impl Reported<'_> {
    /// The report's problems and the warnings from reading. It is empty if there are none.
    pub(super) fn message(&self) -> String {
        let Subject { entry, symbols, .. } = self.subject;
        let problems = self.problems.iter().map(|problem| problem.text(entry.puzzle(), symbols));
        let warnings = entry.record().into_iter().flat_map(|record| record.warnings()).cloned();
        problems.chain(warnings).join("; ")
    }
}

/// A record of the input that gave no puzzle.
pub struct InvalidRecord<'a> {
    pub index: u64,
    pub place: Place,
    pub verdict: Verdict,
    pub cause: &'a str,
    pub columns: &'a Columns,
}

impl InvalidRecord<'_> {
    pub(super) fn record(&self) -> Record {
        Record::single("status", self.verdict.word).partial()
    }

    pub(super) fn message(&self) -> String {
        format!("{}: {}", self.place, self.cause)
    }
}
