//! The fields of a delimited row, and those that are kept beside a puzzle.

use std::borrow::Cow;
use std::sync::Arc;

use super::cursor::trim;

pub(crate) const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// Fields beyond this many stay together in the last, which bounds a row's memory.
pub(crate) const MAX_FIELDS: usize = 4096;

/// The fields that stand beside a puzzle, such as an id, a rating or its solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    pub(crate) headers: Option<Arc<[String]>>,
    pub(crate) values: Vec<String>,
    /// Whether bytes up to the end of the record could not be decoded.
    pub(crate) has_lost_text: bool,
}

impl Columns {
    pub(crate) fn new(headers: Option<Arc<[String]>>, values: Vec<String>) -> Self {
        Self { headers, values, has_lost_text: false }
    }

    /// Whether text taken from this record holds U+FFFD in place of bytes that could not be decoded.
    pub fn is_damaged(&self, text: &str) -> bool {
        self.has_lost_text && text.contains(char::REPLACEMENT_CHARACTER)
    }

    /// The fields in the input's order, without the puzzle.
    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// The header of each value, if the input has a header row.
    pub fn headers(&self) -> Option<&[String]> {
        self.headers.as_deref()
    }
}

pub(crate) fn without(fields: &[Cow<str>], skipped: usize) -> Vec<String> {
    fields.iter().enumerate().filter(|&(column, _)| column != skipped).map(|(_, field)| field.as_ref().into()).collect()
}

/// A field without its spaces, and the `'` or `="..."` that keeps a spreadsheet from reading it as a number.
pub(crate) fn bare(field: &str) -> &str {
    trim(trim(field).trim_start_matches(['\'', '=', '"']).trim_end_matches('"'))
}

/// Whether a line is a spreadsheet's row with nothing in it.
pub(crate) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| DELIMITERS.contains(&c) || c == '"' || c == ' ')
}

/// Whether a field opens with a quote that the text does not close.
pub(crate) fn has_open_quote(row: &str, delimiter: char) -> bool {
    has_odd_quotes(row) && row.split(delimiter).any(|field| field.starts_with('"'))
}

pub(crate) fn has_odd_quotes(text: &str) -> bool {
    memchr::memchr_iter(b'"', text.as_bytes()).count() % 2 == 1
}

/// The fields of a row, unquoted. They are slices of it unless its quoting needs a CSV parser.
pub(crate) fn split(row: &str, delimiter: char) -> Vec<Cow<'_, str>> {
    let mut fields = Vec::with_capacity(8);
    let has_quotes = row.contains('"') && !has_open_quote(row, delimiter);
    for field in row.splitn(MAX_FIELDS, delimiter) {
        let unquoted = trim(field).strip_prefix('"').and_then(|field| field.strip_suffix('"')).unwrap_or(field);
        if has_quotes && unquoted.contains('"') {
            return split_quoted(row, delimiter);
        }
        fields.push(unquoted.into());
    }
    fields
}

fn split_quoted(row: &str, delimiter: char) -> Vec<Cow<'_, str>> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter as u8).build();
    let (mut rest, mut buffer, mut fields) = (row.as_bytes(), vec![0; row.len()], Vec::new());
    while fields.len() < MAX_FIELDS {
        let (result, taken, len) = reader.read_field(rest, &mut buffer);
        fields.push(String::from_utf8_lossy(&buffer[..len]).into_owned().into());
        rest = &rest[taken..];
        if result != (csv_core::ReadFieldResult::Field { record_end: false }) {
            break;
        }
    }
    fields
}
