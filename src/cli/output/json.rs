//! One JSON object on a line.

use super::Field;
use crate::cli::style::is_obeyed;

pub(super) fn write_object<'a>(bytes: &mut Vec<u8>, fields: impl Iterator<Item = &'a (&'a str, Field<'a>)>) {
    let start = bytes.len();
    bytes.push(b'{');
    for (name, field) in fields.filter(|(_, field)| *field != Field::Absent) {
        if bytes.len() > start + 1 {
            bytes.push(b',');
        }
        write_value(bytes, name);
        bytes.push(b':');
        match field {
            Field::Absent | Field::Null => bytes.extend_from_slice(b"null"),
            Field::Text(text) => write_value(bytes, text),
            Field::Count(count) => write_value(bytes, count),
            Field::Json(json) => bytes.extend_from_slice(json.as_bytes()),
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
        let escape = |c: char| if is_obeyed(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
        bytes.extend(String::from_utf8_lossy(&line).chars().flat_map(|c| escape(c).into_bytes()));
    }
}
