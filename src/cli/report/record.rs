//! A typed report once it is serialized, which is all that the JSON and CSV writers see of it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;

/// Named values, in the order of the report's fields.
pub struct Record {
    /// An object.
    json: String,
    /// Whether it lacks some of the command's columns, which JSON then has as null.
    pub(super) is_partial: bool,
    /// A field that nests, with the text that stands for it in CSV.
    flattened: Option<(&'static str, String)>,
}

impl Record {
    /// The report must serialize as an object.
    pub fn of(report: &impl Serialize) -> Self {
        let json = serde_json::to_string(report).expect("a report has only text as keys");
        Self { json, is_partial: false, flattened: None }
    }

    /// A record of one field.
    pub fn single(name: &str, value: &str) -> Self {
        Self::of(&BTreeMap::from([(name, value)]))
    }

    pub fn empty() -> Self {
        Self { json: "{}".to_owned(), is_partial: false, flattened: None }
    }

    pub fn partial(self) -> Self {
        Self { is_partial: true, ..self }
    }

    /// Has CSV show this text for a list or an object.
    pub fn flattening(self, name: &'static str, text: String) -> Self {
        Self { flattened: Some((name, text)), ..self }
    }

    pub(super) fn json(&self) -> &str {
        &self.json
    }

    /// The JSON without its braces.
    pub(super) fn members(&self) -> &str {
        &self.json[1..self.json.len() - 1]
    }

    /// Each value as text. Null is empty, and lists and objects are JSON.
    pub(super) fn texts(&self) -> BTreeMap<&str, Cow<'_, str>> {
        let values: BTreeMap<&str, &RawValue> = serde_json::from_str(&self.json).expect("a report is an object");
        let mut texts: BTreeMap<_, _> = values.into_iter().map(|(name, value)| (name, text_of(value.get()))).collect();
        texts.extend(self.flattened.iter().map(|(name, text)| (*name, text.into())));
        texts
    }
}

fn text_of(json: &str) -> Cow<'_, str> {
    match json {
        "null" => "".into(),
        _ if !json.starts_with('"') => json.into(),
        _ if !json.contains('\\') => json[1..json.len() - 1].into(),
        _ => serde_json::from_str::<String>(json).expect("it was written as a string").into(),
    }
}
