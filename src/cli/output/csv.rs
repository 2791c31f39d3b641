//! CSV output: `label`, `puzzle`, the input's other columns, then the command's own.

use std::borrow::Cow;

use sumoku::format::Columns;

use super::{Field, Fields};
use crate::cli::style::is_obeyed;

const LEADING: [&str; 2] = ["label", "puzzle"];

/// The columns of a run's output. The first record settles which ones are kept from the input.
pub struct Table {
    kept: Vec<String>,
    own: &'static [&'static str],
}

impl Table {
    pub fn new(first: Option<&Columns>, own: &'static [&'static str]) -> Self {
        let names = named(first).map(|(name, _)| name.into_owned());
        Self { kept: names.filter(|name| !is_label(name) && !is_restated(name, own)).collect(), own }
    }

    pub(super) fn write_header(&self, row: &mut Row) {
        let is_taken = |name: &str| self.own.iter().chain(&LEADING).any(|own| own.eq_ignore_ascii_case(name));
        LEADING.iter().for_each(|name| row.text(name));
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

    /// Gives `false` if the record has a column that the table lacks.
    pub(super) fn write_row(
        &self,
        row: &mut Row,
        [label, puzzle]: [&str; 2],
        columns: Option<&Columns>,
        fields: &Fields,
    ) -> bool {
        let mut values: Vec<(Cow<str>, &str)> = named(columns).collect();
        let mut take = |is_wanted: &dyn Fn(&str) -> bool| {
            values.iter().position(|(name, _)| is_wanted(name)).map(|found| values.remove(found).1)
        };
        row.text(take(&is_label).unwrap_or(label));
        row.text(puzzle);
        self.kept.iter().for_each(|kept| row.text(take(&|name| name == kept).unwrap_or("")));
        for own in self.own {
            row.field(fields.iter().find(|(name, _)| name == own).map_or(&Field::Absent, |(_, field)| field));
        }
        row.end();
        values.iter().all(|(name, value)| value.is_empty() || is_restated(name, self.own))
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
pub(super) struct Row<'a> {
    bytes: &'a mut Vec<u8>,
    writer: &'a mut csv_core::Writer,
    is_started: bool,
}

impl<'a> Row<'a> {
    pub(super) fn new(bytes: &'a mut Vec<u8>, writer: &'a mut csv_core::Writer) -> Self {
        Self { bytes, writer, is_started: false }
    }

    pub(super) fn field(&mut self, field: &Field) {
        match field {
            Field::Absent | Field::Null => self.text(""),
            Field::Text(text) => self.text(text),
            Field::Json(json) => self.text(json),
            Field::Count(count) => self.text(&count.to_string()),
        }
    }

    fn text(&mut self, text: &str) {
        if std::mem::replace(&mut self.is_started, true) {
            self.append(0, |writer, room| writer.delimiter(room).1);
        }
        let text = inert(text);
        self.append(text.len(), |writer, room| writer.field(text.as_bytes(), room).2);
    }

    pub(super) fn end(&mut self) {
        self.append(0, |writer, room| writer.terminator(room).1);
    }

    fn append(&mut self, length: usize, write: impl FnOnce(&mut csv_core::Writer, &mut [u8]) -> usize) {
        // Quoting at most doubles a field, and adds two quotes and a line ending.
        let start = self.bytes.len();
        self.bytes.resize(start + 2 * length + 4, 0);
        let written = write(self.writer, &mut self.bytes[start..]);
        self.bytes.truncate(start + written);
    }
}

/// Text that a spreadsheet will not run as a formula, nor a terminal obey.
fn inert(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    let is_harmful = |c: char| is_obeyed(c) && c != '\n' && c != '\t';
    let is_plain = text.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte));
    if !is_formula && is_plain {
        return text.into();
    }
    let guard = if is_formula { "'" } else { "" };
    format!("{guard}{}", text.replace("\r\n", "\n").replace(is_harmful, "\u{FFFD}")).into()
}
