//! JSON: the native objects, arrays of givens, and the streams that hold them.

mod array;
mod frame;
mod native;
mod number;
mod quick;
mod stream;

use serde::Deserialize;
use serde_json::value::RawValue;

pub(super) use array::read as read_grid;
pub(super) use native::{read, write};
pub(super) use stream::Stream;

use super::error::{Fault, excerpt};

/// How a line of a Windows shortcut starts that looks like JSON but is not.
pub(super) const SHORTCUT_SECTION: &str = "[{0";

fn too_deep() -> Fault {
    Fault::new(format!("the JSON is nested deeper than the limit of {}", frame::MAX_DEPTH))
}

/// Refuses JSON that is nested too deep.
pub(super) fn require_shallow(text: &str) -> Result<(), Fault> {
    let mut frame = frame::Frame::default();
    frame.end_in(text.trim_start().as_bytes());
    if frame.deepest > frame::MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
}

/// Parses JSON, marking the place at which it goes wrong.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        let fault = match message.split_once(", expected ") {
            _ if error.is_eof() => Fault::new("the JSON is cut short").help("close every [, { and \""),
            Some((found, wanted)) => {
                let wanted = if matches!(wanted, "usize" | "u32") { "a whole number from 0" } else { wanted };
                let found = found.trim_start_matches("invalid type: ").trim_start_matches("invalid value: ");
                Fault::new(format!("expected {wanted} in the JSON, but found {}", excerpt(found)))
            }
            None if text.contains(['“', '\'']) && error.is_syntax() => {
                Fault::new(format!("bad JSON: {message}")).help("JSON's strings stand in straight double quotes")
            }
            None => Fault::new(format!("bad JSON: {message}")),
        };
        let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
        let up_to_fault = line.char_indices().take_while(|&(start, _)| start < error.column().max(1));
        match up_to_fault.last().filter(|_| !error.is_eof()) {
            Some((start, c)) => fault.at(&line[start..start + c.len_utf8()]),
            None => fault.at(text.trim_end().split_inclusive(|_| true).next_back().unwrap_or(text)),
        }
    })
}

/// Whether a value is true or non-empty, so that it may stand for a rule.
pub(super) fn is_set(value: &RawValue) -> bool {
    let inside = value.get().trim_matches(|c: char| c.is_whitespace() || "[]{}\"".contains(c));
    !inside.is_empty() && !matches!(value.get(), "null" | "false" | "0")
}

/// A string's content, or a number as it is written.
pub(super) fn text_of(value: &RawValue) -> Option<String> {
    match value.get() {
        "null" => None,
        text => Some(serde_json::from_str(text).unwrap_or_else(|_| text.to_owned())),
    }
}

/// A value as it is written, without a string's quotes.
pub(super) fn unquoted(value: &RawValue) -> &str {
    value.get().trim_matches('"')
}

/// Writes JSON on one line, with the control characters that JSON leaves bare escaped too, to keep them off terminals.
pub(super) fn to_string(value: &impl serde::Serialize) -> String {
    let text = serde_json::to_string(value).expect("plain data with string keys is always JSON");
    if !text.contains(char::is_control) {
        return text;
    }
    text.chars().map(|c| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }).collect()
}
