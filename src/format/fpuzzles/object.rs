//! The object as it is built up for writing.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::Cell;

/// An object whose keys keep their order.
pub(super) struct OrderedObject(pub(super) Vec<(&'static str, Value)>);

impl OrderedObject {
    /// Adds an item to a key's list.
    pub(super) fn push(&mut self, key: &'static str, item: Value) {
        match self.0.iter_mut().find(|(own, _)| *own == key) {
            Some((_, Value::Array(items))) if item.is_string() && items.contains(&item) => {}
            Some((_, Value::Array(items))) => items.push(item),
            _ => self.0.push((key, json!([item]))),
        }
    }

    pub(super) fn switch_on(&mut self, key: &'static str) {
        self.0.retain(|(own, _)| *own != key);
        self.0.push((key, json!(true)));
    }
}

impl Serialize for OrderedObject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key, value)))
    }
}

pub(super) fn names(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| cell.to_string().to_uppercase()).collect()
}

pub(super) fn with_value(mut clue: Value, value: Option<impl ToString>) -> Value {
    if let Some(value) = value {
        clue["value"] = json!(value.to_string());
    }
    clue
}

/// The place one step before a cell, which is in the margin. Rows and columns count from 1.
pub(super) fn place_before(first: Cell, (rows, columns): (isize, isize)) -> String {
    format!("R{}C{}", first.row as isize + 1 - rows, first.column as isize + 1 - columns)
}
