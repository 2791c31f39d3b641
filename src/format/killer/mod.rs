//! Killers typed by hand, as a map of labels with their sums or as a list of cages.

mod areas;
mod cages;
mod list;
mod map;
mod numbers;
mod sums;
mod write;

pub(super) use list::starts_with_rules;
pub(super) use numbers::error as bare_numbers_error;
pub(super) use write::write;

use super::line;
use super::text::{Cursor, Framed, Parsed, RecordKind, Settings, Start, Wait, rule_lines, trim};

pub(super) fn test(start: &Start) -> bool {
    line::test(start)
        && (!line::is_whole(start) || map::is_one_line(start.text) || map::split_one_line(start.text).is_some())
}

pub(super) fn frame<'a>(start: &Start<'_, 'a>, cursor: &mut Cursor<'a>) -> Option<Framed<'a>> {
    let Settings { size, symbols, .. } = start.settings;
    let wait = if line::has_four_by_four(start) { Wait::No } else { start.wait() };
    // A constraint comes this far only if it is no part of the heading.
    let source = if rule_lines::rule_of(start.text).is_some() || list::starts_at(start.text, *cursor, wait) {
        Some(Ok(list::frame(start.line, cursor, *size)))
    } else if let Some(source) = areas::frame(start, cursor) {
        Some(Ok(source))
    } else if let Some(error) = numbers::refuse(start, cursor) {
        Some(Err(error))
    } else {
        map::frame(start.line, cursor, wait, *size, symbols).map(Ok)
    };
    source.map(|source| (RecordKind::Killer, source))
}

pub(super) fn read(text: &str, settings: &Settings) -> Parsed {
    let (lines, rules) = rule_lines::partition(text);
    let lines: Vec<&str> = lines.into_iter().map(trim).collect();
    let mut raw = match list::is_list(&lines) {
        true => list::read(&lines, settings),
        false => areas::read(&lines, settings).unwrap_or_else(|| map::read(lines, settings)),
    }?;
    rule_lines::read(&mut raw, &rules, &settings.symbols).map(|()| raw)
}
