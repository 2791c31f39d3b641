//! Links that carry a puzzle.

mod lz;
mod sudokuwiki;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::text::{
    Cursor, Framed, LineFields, ParseError, Parsed, RawPuzzle, RecordKind, SHORTEST, Settings, Start, Unsupported,
    json, trim, within_limit,
};
use super::{fpuzzles, iss, keen, line, ps, solo};
use crate::{Grid, Puzzle};

/// Who made a link.
#[derive(Clone, Copy)]
enum Site {
    /// It is only the compressed JSON.
    None,
    /// Our own page, wherever it is served.
    Page,
    Fpuzzles,
    SudokuPad,
    SudokuWiki,
    Unsupported(&'static str),
}

/// A part of each site's host name.
const SITES: &[(&str, Site)] = &[
    ("f-puzzles", Site::Fpuzzles),
    ("sudokupad", Site::SudokuPad),
    ("crackingthecryptic", Site::SudokuPad),
    ("cracking-the-cryptic", Site::SudokuPad),
    ("sudokuwiki", Site::SudokuWiki),
    ("sudokumaker", Site::Unsupported("SudokuMaker")),
];

/// How every compressed JSON object starts.
const PACKED_OBJECT: &str = "N4Ig";

/// What starts the fragment of a link to our own page. The compressed JSON of the puzzle follows.
const PAGE_KEY: &str = "sumoku=";

/// The link in a line. It runs to the end, since its `+` signs may have turned into spaces.
fn find(line: &str) -> Option<&str> {
    let is_bare = [
        "www.",
        "sudokupad.app/",
        "beta.sudokupad.app/",
        "f-puzzles.com/",
        "sudokupad://",
        "sudokupad.svencodes.com/",
        "sudokuwiki.org/",
        "fpuz",
        PACKED_OBJECT,
    ]
    .iter()
    .any(|start| line.starts_with(start));
    let start = if is_bare { 0 } else { line.find("sudokupad://").or(line.find("://").map(|scheme| scheme + 3))? };
    Some(line[start..].trim_end_matches(['>', '"', ')']))
}

pub(super) fn test(start: &Start) -> bool {
    find(start.text).is_some_and(|link| site(link).is_some() || read_carried(link, start.settings).is_some())
}

pub(super) fn frame<'a>(start: &Start<'_, 'a>, _: &mut Cursor<'a>) -> Option<Framed<'a>> {
    // A Windows shortcut has more settings after its link, which must pass as titles.
    start.alone(if start.text.starts_with("URL=") { RecordKind::Grid } else { RecordKind::Line })
}

/// The site of a link that we know, and what follows its host.
fn site(link: &str) -> Option<(Site, &str)> {
    if let Some(packed) = link.split_once('#').and_then(|(_, fragment)| fragment.strip_prefix(PAGE_KEY)) {
        return Some((Site::Page, packed));
    }
    match () {
        () if link.starts_with(PACKED_OBJECT) => return Some((Site::None, link)),
        () if link.starts_with("fpuz") => return Some((Site::SudokuPad, link)),
        () if link.contains("/penpa-edit") => return Some((Site::Unsupported("Penpa+"), link)),
        () => {}
    }
    let (host, path) = link.split_once('/')?;
    SITES.iter().find(|(name, _)| host.to_lowercase().contains(name)).map(|&(_, site)| (site, path))
}

pub(super) fn read(text: &str, settings: &Settings) -> Parsed {
    let link = find(trim(text)).unwrap_or(text);
    let mut raw = match site(link) {
        None => read_carried(link, settings).unwrap_or_else(|| Err(ParseError::not(link, "a puzzle"))),
        Some((Site::None, packed)) => unpack(packed),
        Some((Site::Page, packed)) => super::json::read(&expand(packed)?, settings),
        Some((Site::Fpuzzles, path)) => parameter(path, "load").map_or_else(|| Err(short_link("f-puzzles")), unpack),
        Some((Site::SudokuPad, path)) => {
            let id = ["/", "sudoku/", "puzzle/"].iter().fold(path, |path, folder| path.trim_start_matches(folder));
            read_sudokupad(parameter(path, "puzzleid").unwrap_or(id))
        }
        Some((Site::SudokuWiki, path)) => sudokuwiki::read(path, parameter(path, "bd")),
        Some((Site::Unsupported(name), _)) => Err(unsupported(&format!("{name} links"))),
    }?;
    let has_second = link.contains(" http") || link.contains("\thttp");
    raw.doubts
        .extend(has_second.then(|| "the line has a second link, which is not read (put each on its own line)".into()));
    Ok(raw)
}

fn unsupported(links: &str) -> ParseError {
    ParseError::new(format!("{links} are not supported"))
        .help("use a link that starts with sudokupad.app/fpuzzles, or take a screenshot")
}

/// Another program's string, or a line of givens, anywhere in a link's path or query.
fn read_carried(link: &str, settings: &Settings) -> Option<Parsed> {
    let (_, path) = link.split_once('/')?;
    let mut values = path.split(['?', '&', '#', '=']).map(|value| percent_decode_str(value).decode_utf8_lossy());
    let string = values.find_map(|value| match () {
        () if iss::starts(&value) => Some(iss::read(&value.replace('+', " "), settings)),
        () if ps::starts(&value) => Some(ps::read(&value, settings)),
        () if keen::starts(&value) => Some(keen::read(&value, settings)),
        () => solo::starts(&value).then(|| solo::read(&value, settings)),
    });
    let (path, symbols) = (percent_decode_str(path).decode_utf8_lossy().replace('?', " "), &settings.symbols);
    string.or_else(|| {
        let parsed = line::read_fields(LineFields::find(&path, symbols, SHORTEST)?, symbols);
        Some(parsed.map(|raw| RawPuzzle { mentions: vec![("link", link.to_owned())], ..raw }))
    })
}

fn parameter<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    path.split(['?', '&']).skip(1).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

fn read_sudokupad(id: &str) -> Parsed {
    if let Some(packed) = id.strip_prefix("fpuzzles").or(id.strip_prefix("fpuz")) {
        return unpack(packed);
    }
    // A short key may start with these letters too.
    match ["scl", "ctc", "scf", "penpa"]
        .into_iter()
        .find(|kind| id.starts_with(kind) && id.split('?').next().is_some_and(|id| id.len() > 20))
    {
        Some(kind) => Err(unsupported(&format!("SudokuPad's `{kind}` links"))),
        None => Err(short_link("SudokuPad")),
    }
}

fn short_link(site: &str) -> ParseError {
    ParseError::new(format!("a short {site} link is a key on their server, and cannot be read offline"))
        .help("use the long link that carries the puzzle itself, or type the puzzle in")
}

fn unpack(packed: &str) -> Parsed {
    fpuzzles::read(&expand(packed)?)
}

fn expand(packed: &str) -> Result<String, ParseError> {
    // A redirect may have encoded the link a second time.
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().replace(' ', "+");
    let text = lz::decompress(&decoded(&decoded(packed)))?;
    json::require_shallow(&text)?;
    Ok(text)
}

/// The fragment of a link that opens the puzzle in our own page.
#[cfg(feature = "web")]
pub(crate) fn page_fragment(json: &str) -> String {
    // Messengers take a `+` or a `/` at the end of a link for punctuation.
    format!("{PAGE_KEY}{}", utf8_percent_encode(lz::compress(json).trim_end_matches('='), NON_ALPHANUMERIC))
}

/// A link that opens the puzzle in SudokuPad.
pub(super) fn write(puzzle: &Puzzle, solution: Option<&Grid>) -> Result<String, Unsupported> {
    let packed = lz::compress(&within_limit(fpuzzles::write(puzzle, solution, fpuzzles::Target::SudokuPad)?)?);
    Ok(format!("https://sudokupad.app/fpuzzles{}", utf8_percent_encode(&packed, NON_ALPHANUMERIC)))
}
