//! Links that carry a puzzle.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::draft::Draft;
use super::error::Fault;
use super::line::{Fields, SHORTEST};
use super::writer::Lacks;
use super::{Symbols, fpuzzles, iss, json, lz, ps, solo};
use crate::Puzzle;

const SUDOKUPAD_HOSTS: &[&str] = &["sudokupad", "crackingthecryptic", "cracking-the-cryptic"];

/// How every compressed JSON object starts.
const PACKED_OBJECT: &str = "N4Ig";

/// The link in a line. It runs to the end, since its `+` signs may have turned into spaces.
pub(super) fn find(line: &str) -> Option<&str> {
    let is_bare = ["www.", "sudokupad.app/", "beta.sudokupad.app/", "f-puzzles.com/", "fpuz", PACKED_OBJECT]
        .iter()
        .any(|start| line.starts_with(start));
    let start = if is_bare { 0 } else { line.find("://")? + 3 };
    Some(line[start..].trim_end_matches(['>', '"', ')']))
}

/// Reads what [`find`] found. Gives `None` for a link to some other site that has no puzzle in it.
pub(super) fn read(link: &str, symbols: &Symbols) -> Option<Result<Draft, Fault>> {
    if link.starts_with(PACKED_OBJECT) {
        return Some(unpack(link));
    }
    let (host, path) = if link.starts_with("fpuz") { (SUDOKUPAD_HOSTS[0], link) } else { link.split_once('/')? };
    let host = host.to_lowercase();
    if SUDOKUPAD_HOSTS.iter().any(|known| host.contains(known)) {
        return Some(read_sudokupad(parameter(path, "puzzleid").unwrap_or(path.trim_start_matches("sudoku/"))));
    }
    if host.contains("f-puzzles") {
        return Some(parameter(path, "load").map_or_else(|| Err(short_link("f-puzzles")), unpack));
    }
    let mut values = path.split(['?', '&', '#', '=']).map(|value| percent_decode_str(value).decode_utf8_lossy());
    let carried = values.find_map(|value| match () {
        () if iss::starts(&value) => Some(iss::read(&value.replace('+', " "))),
        () if ps::starts(&value) => Some(ps::read(&value)),
        () => solo::starts(&value).then(|| solo::read(&value)),
    });
    carried.or_else(|| read_line(path, symbols))
}

/// A line of givens anywhere in a link's path or query.
fn read_line(path: &str, symbols: &Symbols) -> Option<Result<Draft, Fault>> {
    let path = percent_decode_str(path).decode_utf8_lossy().replace('?', " ");
    Fields::find(&path, symbols, SHORTEST).map(|fields| fields.read(symbols))
}

fn parameter<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    path.split(['?', '&']).skip(1).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

fn read_sudokupad(id: &str) -> Result<Draft, Fault> {
    if let Some(packed) = id.strip_prefix("fpuzzles").or(id.strip_prefix("fpuz")) {
        return unpack(packed);
    }
    // A short key may start with these letters too.
    match ["scl", "ctc", "scf"]
        .into_iter()
        .find(|kind| id.starts_with(kind) && id.split('?').next().is_some_and(|id| id.len() > 20))
    {
        Some(kind) => Err(Fault::new(format!("SudokuPad's `{kind}` links are not supported"))
            .help("use a link that starts with sudokupad.app/fpuzzles, or type the puzzle in")),
        None => Err(short_link("SudokuPad")),
    }
}

fn short_link(site: &str) -> Fault {
    Fault::new(format!("a short {site} link is a key on their server, and cannot be read offline"))
        .help("use the long link that carries the puzzle itself, or type the puzzle in")
}

fn unpack(packed: &str) -> Result<Draft, Fault> {
    // A redirect may have encoded the link a second time.
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().replace(' ', "+");
    let text = lz::decompress(&decoded(&decoded(packed)))?;
    json::require_shallow(&text)?;
    fpuzzles::read(&text)
}

/// A link that opens the puzzle in SudokuPad.
pub(super) fn write(puzzle: &Puzzle) -> Result<String, Lacks> {
    let packed = lz::compress(&fpuzzles::write(puzzle)?);
    Ok(format!("https://sudokupad.app/fpuzzles{}", utf8_percent_encode(&packed, NON_ALPHANUMERIC)))
}
