//! What the formats that are written in JSON share.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use serde::de::{self, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::error::{ParseError, counted, excerpt, is_unprintable};
use super::json_scan::{MAX_DEPTH, ValueScanner};
use super::raw::NamedCell;
use super::symbols::{Symbols, characters};
use super::words::{read_cell, read_number};
use crate::Grid;

/// An object in which no key stands twice, since the later value would hide the earlier.
#[derive(Default)]
pub(crate) struct JsonMap<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Deref for JsonMap<'a> {
    type Target = BTreeMap<String, &'a RawValue>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'a> Deserialize<'a> for JsonMap<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'a> Visitor<'a> for JsonMap<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a map")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            if self.contains_key(&key) {
                return Err(de::Error::custom(format!("the key \"{}\" stands twice", excerpt(&key))));
            }
            self.0.insert(key, entries.next_value()?);
        }
        Ok(self)
    }
}

pub(crate) fn too_deep() -> ParseError {
    ParseError::new(format!("the JSON is nested deeper than the limit of {MAX_DEPTH}"))
}

/// Refuses JSON that is nested too deep.
pub(crate) fn require_shallow(text: &str) -> Result<(), ParseError> {
    let mut scanner = ValueScanner::default();
    scanner.end_in(text.trim_start().as_bytes());
    if scanner.deepest > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
}

/// Parses JSON, marking the place at which it goes wrong.
pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ParseError> {
    serde_json::from_str(text).map_err(|error| located(&error, text))
}

/// The error in plain words, at its place in the text.
fn located(error: &serde_json::Error, text: &str) -> ParseError {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let worded = match message.split_once(", expected ") {
        _ if error.is_eof() => ParseError::new("the JSON is cut short").help("close every [, { and \""),
        Some((found, wanted)) => {
            let wanted = if matches!(wanted, "usize" | "u32") { "a whole number from 0" } else { wanted };
            let found = found.trim_start_matches("invalid type: ").trim_start_matches("invalid value: ");
            ParseError::new(format!("expected {wanted} in the JSON, but found {}", excerpt(found)))
        }
        None if text.contains(['“', '\'']) && error.is_syntax() => {
            ParseError::new(format!("bad JSON: {message}")).help("JSON's strings stand in straight double quotes")
        }
        None => ParseError::new(format!("bad JSON: {message}")),
    };
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
    let up_to_fault = line.char_indices().take_while(|&(start, _)| start < error.column().max(1));
    match up_to_fault.last().filter(|_| !error.is_eof()) {
        Some((start, c)) => worded.at(&line[start..start + c.len_utf8()]),
        None => worded.at(text.trim_end().split_inclusive(|_| true).next_back().unwrap_or(text)),
    }
}

/// Whether a value is true or non-empty, so that it may stand for a rule.
pub(crate) fn is_set(value: &RawValue) -> bool {
    let inside = value.get().trim_matches(|c: char| c.is_whitespace() || "[]{}\"".contains(c));
    !inside.is_empty() && !matches!(value.get(), "null" | "false" | "0")
}

/// A string's content, or a number as it is written.
pub(crate) fn text_of(value: &RawValue) -> Option<String> {
    match value.get() {
        "null" => None,
        text if !text.contains('\\') => Some(unquoted(value).into()),
        text => Some(serde_json::from_str(text).unwrap_or_else(|_| text.to_owned())),
    }
}

/// A value as it is written, without a string's quotes.
pub(crate) fn unquoted(value: &RawValue) -> &str {
    value.get().trim_matches('"')
}

/// Writes JSON on one line, with the control characters that JSON leaves bare escaped too, to keep them off terminals.
pub(crate) fn to_string(value: &impl serde::Serialize) -> String {
    let text = serde_json::to_string(value).expect("plain data with string keys is always JSON");
    if !text.contains(is_unprintable) {
        return text;
    }
    text.chars().map(|c| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }).collect()
}

/// Givens as a JSON value: a line, an array of rows, or a flat array of cells.
pub(crate) fn read_grid(value: &RawValue, symbols: &Symbols) -> Result<Grid, ParseError> {
    let text = value.get();
    if text.starts_with('"') {
        // Only a line without escapes can have an error marked in place.
        return match text.contains('\\') {
            true => symbols.read_line(&parse::<String>(text)?.replace(char::is_whitespace, "")),
            false => symbols.read_line(unquoted(value).trim()),
        };
    }
    let items: Vec<&RawValue> = parse(text)?;
    let is_row = |item: &&RawValue| item.get().starts_with('[') || cell(item).chars().count() > 2;
    if !items.iter().any(is_row) {
        let size = items.len().isqrt();
        if size * size != items.len() || size == 0 {
            let cause = format!("the array has {}, which do not fill a square", counted(items.len(), "cell"));
            return Err(ParseError::new(cause).help("write a grid as an array of rows").at(text));
        }
        return symbols.read_cells(items.into_iter().map(cell), size);
    }
    let mut cells = Vec::new();
    for item in &items {
        let row: Vec<&str> = match item.get().starts_with('[') {
            true => parse::<Vec<&RawValue>>(item.get())?.into_iter().map(cell).collect(),
            false => characters(unquoted(item)).collect(),
        };
        if row.len() != items.len() {
            let help = "a grid has as many cells in each row as rows; if these are cages, type each as `12: r1c1 r1c2`";
            let (width, height) = (counted(row.len(), "cell"), counted(items.len(), "row"));
            return Err(ParseError::new(format!("this row has {width}, but the grid has {height}"))
                .help(help)
                .at(item.get()));
        }
        cells.extend(row);
    }
    symbols.read_cells(cells.into_iter(), items.len())
}

fn cell(value: &RawValue) -> &str {
    if value.get() == "null" { "" } else { unquoted(value).trim() }
}

/// An array of cells written `r1c2`.
pub(crate) fn read_cells(names: &RawValue) -> Result<Vec<NamedCell<'_>>, ParseError> {
    let cell = |name| {
        Ok((read_cell(name).ok_or_else(|| ParseError::not(name, "a cell").help("a cell is written r1c2"))?, name))
    };
    parse::<Vec<&RawValue>>(names.get())?.into_iter().map(unquoted).map(cell).collect()
}

/// A whole number as programs write it: `17`, `17.0` or `"17"`.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Whole(pub(crate) u32);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor)
    }
}

struct WholeVisitor;

impl Visitor<'_> for WholeVisitor {
    type Value = Whole;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number from 0")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Whole, E> {
        number.try_into().map(Whole).map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Whole, E> {
        let whole = number as u32;
        if f64::from(whole) == number {
            Ok(Whole(whole))
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Whole, E> {
        read_number(text.trim()).map(Whole).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
