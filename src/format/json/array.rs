//! Givens as a JSON value: a line, an array of rows, or a flat array of cells.

use serde_json::value::RawValue;

use super::{parse, unquoted};
use crate::Grid;
use crate::format::Symbols;
use crate::format::error::{Fault, counted};
use crate::format::symbols::characters;

pub(in crate::format) fn read(value: &RawValue, symbols: &Symbols) -> Result<Grid, Fault> {
    let text = value.get();
    if text.starts_with('"') {
        // Only a line without escapes can have a fault marked in place.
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
            return Err(Fault::new(cause).help("write a grid as an array of rows").at(text));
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
            let (width, height) = (counted(row.len(), "cell"), counted(items.len(), "row"));
            return Err(Fault::new(format!("this row has {width}, but the grid has {height}")).at(item.get()));
        }
        cells.extend(row);
    }
    symbols.read_cells(cells.into_iter(), items.len())
}

fn cell(value: &RawValue) -> &str {
    if value.get() == "null" { "" } else { unquoted(value).trim() }
}
