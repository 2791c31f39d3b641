//! The values of a JSON or CSV record.

use std::borrow::Cow;

use serde::Serialize;

/// Named values, in the order to write them.
pub type Fields<'a> = [(&'a str, Field<'a>)];

/// One value. Make it with `.into()` from text, a count, a flag or an `Option` of those, or with [`Field::json`].
#[derive(Clone, Debug, PartialEq)]
pub enum Field<'a> {
    /// Left out of a JSON object, and empty in CSV.
    Absent,
    Null,
    Text(Cow<'a, str>),
    Count(u64),
    /// Any other value, written as JSON.
    Json(String),
}

impl Field<'_> {
    /// A fraction, a list or an object.
    pub fn json(value: &impl Serialize) -> Self {
        Self::Json(serde_json::to_string(value).expect("the value has only text as keys"))
    }

    /// A value that is left out where there is none.
    pub fn optional(value: Option<impl Into<Self>>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

impl<'a> From<&'a str> for Field<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Field<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Field<'_> {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<bool> for Field<'_> {
    fn from(flag: bool) -> Self {
        Self::json(&flag)
    }
}

impl<T: Into<Self>> From<Option<T>> for Field<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
