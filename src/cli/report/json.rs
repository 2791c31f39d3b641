//! `--format json`: one object on a line.

use sumoku::Puzzle;

use super::record::Record;
use super::view::Table;
use super::writer::{InvalidRecord, Rendered, Reported, Writer};
use crate::cli::style::is_terminal_control;

/// The columns that the writer fills, whatever the report.
const ADDED: [&str; 3] = ["rules", "index", "message"];

pub(super) struct JsonWriter {
    pub(super) columns: &'static [&'static str],
}

impl JsonWriter {
    /// The label, the rules, the record's fields, any message, and null for each column that a partial record lacks.
    fn write(&self, index: u64, puzzle: Option<&Puzzle>, record: &Record, message: &str, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        bytes.extend_from_slice(b"{\"label\":");
        write_value(bytes, &puzzle.and_then(Puzzle::label));
        write_member(bytes, "rules", &puzzle.map(|puzzle| puzzle.kind().name()));
        if self.columns.contains(&"index") {
            write_member(bytes, "index", &index);
        }
        if !record.members().is_empty() {
            bytes.push(b',');
            bytes.extend_from_slice(record.members().as_bytes());
        }
        if !message.is_empty() {
            write_member(bytes, "message", &message);
        }
        if record.is_partial {
            let present = record.texts();
            let is_lacking = |column: &&&str| !ADDED.contains(column) && !present.contains_key(**column);
            for column in self.columns.iter().filter(is_lacking) {
                write_member(bytes, column, &());
            }
        }
        bytes.push(b'}');
        end_line(bytes, start);
    }
}

impl Writer for JsonWriter {
    fn report(&self, reported @ Reported { subject, report, .. }: &Reported, out: &mut Rendered) {
        if let Some(product) = report.product(subject) {
            out.line(product);
        } else if report.is_record() {
            let (record, message) = (report.record(subject), reported.message());
            self.write(subject.entry.index, Some(subject.puzzle()), &record, &message, &mut out.bytes);
        }
    }

    fn invalid(&self, invalid: &InvalidRecord, out: &mut Rendered) {
        self.write(invalid.index, None, &invalid.record(), &invalid.message(), &mut out.bytes);
    }

    fn table(&self, table: &dyn Table, out: &mut Rendered) {
        for object in table.objects() {
            let start = out.bytes.len();
            out.bytes.extend_from_slice(object.json().as_bytes());
            end_line(&mut out.bytes, start);
        }
    }

    fn shows_details(&self) -> bool {
        true
    }
}

fn write_member(bytes: &mut Vec<u8>, name: &str, value: &impl serde::Serialize) {
    bytes.push(b',');
    write_value(bytes, &name);
    bytes.push(b':');
    write_value(bytes, value);
}

fn write_value(bytes: &mut Vec<u8>, value: &impl serde::Serialize) {
    serde_json::to_writer(bytes, value).expect("text and numbers can be written to memory");
}

/// Ends the line that begins at `start`. JSON need escape only the first 32 characters, but terminals obey some later ones too.
fn end_line(bytes: &mut Vec<u8>, start: usize) {
    if bytes[start..].iter().copied().max().is_some_and(|highest| highest > b'~') {
        let line = bytes.split_off(start);
        let escape = |c: char| if is_terminal_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
        bytes.extend(String::from_utf8_lossy(&line).chars().flat_map(|c| escape(c).into_bytes()));
    }
    bytes.push(b'\n');
}
