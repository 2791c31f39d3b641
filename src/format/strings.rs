//! Telling apart the forms in which a whole puzzle is one string.

use super::draft::Draft;
use super::error::{Fault, excerpt};
use super::line::{self, Field};
use super::{Symbols, iss, json, link, ps, short, solo};

/// Reads the text if it is a link or another program's string.
pub(super) fn read(text: &str, symbols: &Symbols) -> Option<Result<Draft, Fault>> {
    match () {
        () if ps::starts(text) => Some(ps::read(text)),
        () if iss::starts(text) => Some(iss::read(text)),
        () if solo::starts(text) => Some(solo::read(text)),
        () => {
            link::find(text).and_then(|link| link::read(link, symbols)).or_else(|| short::find(text).map(short::read))
        }
    }
}

/// Reads a table's field, which may hold a line, JSON or any such string.
pub(super) fn read_field(text: &str, symbols: &Symbols, shortest: usize) -> Result<Draft, Fault> {
    if text.starts_with('{') {
        return json::read(text, symbols);
    }
    let field = Field::new(text, symbols, shortest);
    if !field.is_some_and(|field| field.is_classic) {
        if let Some(draft) = read(text, symbols) {
            return draft;
        }
        if text.contains(char::is_whitespace) {
            return read_field(&text.replace(char::is_whitespace, ""), symbols, shortest);
        }
        if text.chars().count() < shortest {
            return Err(
                line::mangled(text).unwrap_or(Fault::new(format!("`{}` is not a puzzle", excerpt(text))).at(text))
            );
        }
    }
    line::read(text, symbols)
}
