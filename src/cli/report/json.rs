//! `--format json`: one object on a line.

use sumoku::Puzzle;

use super::field::{Field, Fields};
use super::view::Table;
use super::writer::{InvalidRecord, Rendered, Reported, Writer};
use crate::cli::style::is_terminal_control;

pub(super) struct JsonWriter {
    pub(super) columns: &'static [&'static str],
}

impl JsonWriter {
    /// The label, the rules, the fields, and then null for each column that those lack.
    fn record(&self, index: u64, puzzle: Option<&Puzzle>, fields: Fields, out: &mut Rendered) {
        let label = puzzle.and_then(Puzzle::label).map(str::to_owned);
        let mut object = vec![("label", label.into()), ("rules", puzzle.map(|puzzle| puzzle.kind().name()).into())];
        object.extend(self.columns.contains(&"index").then_some(("index", index.into())));
        object.extend(fields);
        for &column in self.columns {
            if column != "message" && object.iter().all(|&(name, _)| name != column) {
                object.push((column, Field::Null));
            }
        }
        write_object(&object, &mut out.bytes);
    }
}

impl Writer for JsonWriter {
    fn report(&self, reported @ Reported { subject, report, .. }: &Reported, out: &mut Rendered) {
        if let Some(product) = report.product(subject) {
            out.line(product);
        } else if report.is_record() {
            self.record(subject.entry.index, Some(subject.puzzle()), reported.fields(), out);
        }
    }

    fn invalid(&self, record: &InvalidRecord, out: &mut Rendered) {
        self.record(record.index, None, record.fields(), out);
    }

    fn table(&self, table: &dyn Table, out: &mut Rendered) {
        table.objects().iter().for_each(|object| write_object(object, &mut out.bytes));
    }

    fn shows_details(&self) -> bool {
        true
    }
}

fn write_object(fields: &Fields, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    bytes.push(b'{');
    for (name, field) in fields.iter().filter(|(_, field)| *field != Field::Absent) {
        if bytes.len() > start + 1 {
            bytes.push(b',');
        }
        write_value(bytes, name);
        bytes.push(b':');
        match field {
            Field::Absent | Field::Null => bytes.extend_from_slice(b"null"),
            Field::Text(text) => write_value(bytes, text),
            Field::Count(count) => write_value(bytes, count),
            Field::Json(json, _) => bytes.extend_from_slice(json.as_bytes()),
        }
    }
    bytes.push(b'}');
    escape_for_terminals(bytes, start);
    bytes.push(b'\n');
}

fn write_value(bytes: &mut Vec<u8>, value: &impl serde::Serialize) {
    serde_json::to_writer(bytes, value).expect("text and numbers can be written to memory");
}

/// JSON need escape only the first 32 characters, but terminals obey some later ones too.
fn escape_for_terminals(bytes: &mut Vec<u8>, start: usize) {
    if bytes[start..].iter().copied().max().is_some_and(|highest| highest > b'~') {
        let line = bytes.split_off(start);
        let escape = |c: char| if is_terminal_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
        bytes.extend(String::from_utf8_lossy(&line).chars().flat_map(|c| escape(c).into_bytes()));
    }
}
