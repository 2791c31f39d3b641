//! JSON: the native objects, arrays of givens, and the streams that hold them.

mod native;
mod quick;
mod rules;
mod stream;

pub(super) use native::write;
pub(super) use stream::{SHORTCUT_SECTION, ValueStream, has_bracket, starts};

use super::killer;
use super::text::json::{parse, read_grid};
use super::text::{Parsed, RawPuzzle, Settings};

pub(super) fn read(text: &str, settings: &Settings) -> Parsed {
    if !text.starts_with('{') {
        // A grid has no objects, and nothing inside its rows.
        if text.contains('{') || text.split(']').any(|piece| piece.matches('[').count() > 2) {
            return Err(killer::bare_numbers_error());
        }
        return read_grid(parse(text)?, &settings.symbols).map(RawPuzzle::from_givens);
    }
    quick::object(text).map_or_else(|| parse(text), Ok)?.into_raw(text, &settings.symbols)
}
