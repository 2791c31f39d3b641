//! `--format csv`: `label`, `puzzle`, the input's other columns, then the command's own.

use std::borrow::Cow;
use std::collections::BTreeMap;

use itertools::Itertools;
use sumoku::format::Columns;

use super::view::Table;
use super::writer::{InvalidRecord, Rendered, Reported, Schema, Writer};
use crate::cli::style::is_terminal_control;

/// The names of the inputs' other columns, in order of first appearance. A name is here as often as any record has it.
#[derive(Default)]
pub struct InputColumns(Vec<String>);

impl InputColumns {
    pub fn add(&mut self, columns: &Columns) {
        let mut unnamed = named(Some(columns)).map(|(name, _)| name).collect_vec();
        for known in &self.0 {
            if let Some(found) = unnamed.iter().position(|name| name == known) {
                unnamed.remove(found);
            }
        }
        // The header is written before any record can be refused, so it takes no damaged name.
        let names = unnamed.into_iter().filter(|name| !columns.is_damaged(name));
        self.0.extend(names.map(Cow::into_owned));
    }
}

/// The text of each field of a record.
type Fields<'a> = BTreeMap<&'a str, Cow<'a, str>>;

pub(super) struct CsvWriter {
    leading: &'static [&'static str],
    kept: Vec<String>,
    own: &'static [&'static str],
}

/// A record's other columns, sorted into those of the output.
struct Arranged<'a> {
    label: Option<&'a str>,
    kept: Vec<&'a str>,
    /// The name of a value that has no column.
    lost: Option<Cow<'a, str>>,
}

impl CsvWriter {
    pub(super) fn new(shape: Schema, InputColumns(mut kept): InputColumns) -> Self {
        if let Some(label) = kept.iter().position(|name| is_label(name)) {
            kept.remove(label);
        }
        kept.retain(|name| !is_restated(name, shape.columns));
        Self { leading: if shape.is_table { &[] } else { &["label", "puzzle"] }, kept, own: shape.columns }
    }

    fn arrange<'a>(&self, columns: Option<&'a Columns>) -> Arranged<'a> {
        let mut values = named(columns).collect_vec();
        let mut take = |is_wanted: &dyn Fn(&str) -> bool| {
            values.iter().position(|(name, _)| is_wanted(name)).map(|found| values.remove(found).1)
        };
        let label = take(&is_label);
        let kept = self.kept.iter().map(|kept| take(&|name| name == kept).unwrap_or("")).collect();
        let lost = values.into_iter().find(|(name, value)| !value.is_empty() && !is_restated(name, self.own));
        Arranged { label, kept, lost: lost.map(|(name, _)| name) }
    }

    /// The label, the puzzle and the kept columns, followed by the fields.
    fn record(&self, [label, puzzle]: [&str; 2], arranged: &Arranged, own: &Fields, out: &mut Rendered) {
        let mut row = Row::new(&mut out.bytes);
        row.text(arranged.label.unwrap_or(label));
        row.text(puzzle);
        arranged.kept.iter().for_each(|value| row.text(value));
        self.end_with(row, own);
    }

    fn end_with(&self, mut row: Row, fields: &Fields) {
        for own in self.own {
            row.text(fields.get(own).map_or("", |text| text));
        }
        row.end();
    }
}

impl Writer for CsvWriter {
    fn header(&self, out: &mut Rendered) {
        let is_taken = |name: &str| self.own.iter().chain(self.leading).any(|own| own.eq_ignore_ascii_case(name));
        let mut row = Row::new(&mut out.bytes);
        self.leading.iter().for_each(|name| row.text(name));
        for name in &self.kept {
            let mut free = name.clone();
            while is_taken(&free) || (free != *name && self.kept.contains(&free)) {
                free.insert_str(0, "input_");
            }
            row.text(&free);
        }
        self.own.iter().for_each(|name| row.text(name));
        row.end();
    }

    fn report(&self, reported @ Reported { subject, report, .. }: &Reported, out: &mut Rendered) {
        if report.is_record() {
            let (entry, puzzle, record) = (subject.entry, subject.puzzle(), report.record(subject));
            let mut fields = record.texts();
            fields.insert("rules", puzzle.kind().name().into());
            fields.insert("index", entry.index.to_string().into());
            fields.insert("message", reported.message().into());
            let leading = [puzzle.label().unwrap_or(""), &subject.symbols.write_puzzle(puzzle)];
            self.record(leading, &self.arrange(entry.columns()), &fields, out);
        }
    }

    fn invalid(&self, record: &InvalidRecord, out: &mut Rendered) {
        let status = record.record();
        let mut fields = status.texts();
        fields.insert("index", record.index.to_string().into());
        fields.insert("message", record.message().into());
        let mut arranged = self.arrange(Some(record.columns));
        for value in arranged.label.iter_mut().chain(&mut arranged.kept) {
            if record.columns.is_damaged(value) {
                *value = "";
            }
        }
        self.record(["", ""], &arranged, &fields, out);
    }

    fn lost_column(&self, columns: &Columns) -> Option<String> {
        self.arrange(Some(columns)).lost.map(Cow::into_owned)
    }

    fn table(&self, table: &dyn Table, out: &mut Rendered) {
        table.rows().iter().for_each(|row| self.end_with(Row::new(&mut out.bytes), &row.texts()));
        table.beside_rows(&mut out.log);
    }
}

fn is_label(name: &str) -> bool {
    name.eq_ignore_ascii_case("label")
}

/// The input's `rules` were read as part of the puzzle, so a command that writes them needs no second column.
fn is_restated(name: &str, own: &[&str]) -> bool {
    name.eq_ignore_ascii_case("rules") && own.contains(&"rules")
}

/// Each value with its header, or with a made-up one.
fn named(columns: Option<&Columns>) -> impl Iterator<Item = (Cow<'_, str>, &str)> {
    let headers = columns.and_then(Columns::headers).unwrap_or_default();
    columns.into_iter().flat_map(Columns::values).enumerate().map(|(index, value)| {
        let name = headers.get(index).map_or_else(|| format!("column_{}", index + 1).into(), Cow::from);
        (name, value.as_str())
    })
}

/// A row that is being appended to some bytes.
struct Row<'a> {
    bytes: &'a mut Vec<u8>,
    writer: csv_core::Writer,
    is_started: bool,
}

impl<'a> Row<'a> {
    fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes, writer: csv_core::Writer::new(), is_started: false }
    }

    fn text(&mut self, text: &str) {
        if std::mem::replace(&mut self.is_started, true) {
            self.append(0, |writer, room| writer.delimiter(room).1);
        }
        let text = escape_csv(text);
        self.append(text.len(), |writer, room| writer.field(text.as_bytes(), room).2);
    }

    fn end(mut self) {
        self.append(0, |writer, room| writer.terminator(room).1);
    }

    fn append(&mut self, length: usize, write: impl FnOnce(&mut csv_core::Writer, &mut [u8]) -> usize) {
        // Quoting at most doubles a field, and adds two quotes and a line ending.
        let start = self.bytes.len();
        self.bytes.resize(start + 2 * length + 4, 0);
        let written = write(&mut self.writer, &mut self.bytes[start..]);
        self.bytes.truncate(start + written);
    }
}

/// Text that a spreadsheet will not run as a formula, nor a terminal obey.
fn escape_csv(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    let is_harmful = |c: char| is_terminal_control(c) && c != '\n' && c != '\t';
    let is_plain = text.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte));
    if !is_formula && is_plain {
        return text.into();
    }
    let guard = if is_formula { "'" } else { "" };
    format!("{guard}{}", text.replace("\r\n", "\n").replace(is_harmful, "\u{FFFD}")).into()
}
