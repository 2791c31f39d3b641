//! The XML of OpenSudoku: `<opensudoku><game data="003020600..."/></opensudoku>`.

use memchr::memmem;

use super::line;
use super::text::{Cursor, ParseError, Parsed, RawPuzzle, ReadError, Settings, SourceText, counted};

const OPENINGS: [&[u8]; 5] = [b"<?xml", b"<!doctype", b"<html", b"<svg", b"<opensudoku"];

/// An XML document that is being read.
#[derive(Clone, Copy)]
pub(super) struct Document {
    /// The number of its first line, until the root element shows whose document it is.
    first_line: Option<u64>,
}

/// What a step through a document found.
pub(super) enum Tag<'a> {
    Game(SourceText<'a>),
    /// The root of some other program's document.
    Foreign(ReadError),
    End,
}

impl Document {
    /// The document that starts here, if one does.
    pub(super) fn open(cursor: &Cursor) -> Option<Self> {
        let rest = cursor.rest();
        let agrees = |opening: &&[u8]| opening.iter().zip(rest).all(|(own, byte)| own.eq_ignore_ascii_case(byte));
        let opening = OPENINGS.into_iter().find(agrees)?;
        if rest.len() < opening.len() {
            cursor.need_more();
            return None;
        }
        Some(Self { first_line: Some(cursor.line_number()) })
    }

    /// Passes a tag or a comment, or the text before one.
    pub(super) fn step<'a>(&mut self, cursor: &mut Cursor<'a>) -> Option<Tag<'a>> {
        let rest = cursor.rest();
        let close: &[u8] = if rest.starts_with(b"<!--") { b"-->" } else { b">" };
        let len = match memmem::find(rest, close) {
            _ if !rest.starts_with(b"<") => memchr::memchr(b'<', rest).unwrap_or(rest.len()),
            Some(end) => end + close.len(),
            None => {
                cursor.need_more();
                rest.len()
            }
        };
        let tag = cursor.source(len);
        cursor.skip(len);
        let name = tag.text.strip_prefix('<').and_then(|inside| inside.split([' ', '\t', '\r', '\n', '>']).next());
        let name = name.filter(|name| !name.starts_with(['?', '!']))?;
        match self.first_line.take() {
            Some(first_line) if name != "opensudoku" => {
                let what = match &*name.to_lowercase() {
                    "html" => "a web page (HTML)",
                    "svg" => "a drawing (SVG)",
                    _ => "another program's XML",
                };
                let help = "of XML, only OpenSudoku's is read: export the puzzle as text, or take a screenshot of it";
                Some(Tag::Foreign(
                    ParseError::new(format!("the input seems to be {what}")).help(help).on_line(first_line),
                ))
            }
            _ if name == "/opensudoku" => Some(Tag::End),
            _ => (name == "game").then_some(Tag::Game(tag)),
        }
    }
}

/// Reads a `<game>` tag.
pub(super) fn read(tag: &str, settings: &Settings) -> Parsed {
    let data = tag.split_once("data=").and_then(|(_, value)| value.split(['"', '\'']).nth(1));
    let data = data.ok_or_else(|| ParseError::new("there is no `<game data=\"...\"/>` here"))?;
    match data.strip_prefix("version:") {
        Some(backup) => read_backup(backup.trim_start(), settings),
        None => line::read_field(data, &settings.symbols),
    }
}

/// Reads a game in progress: a version, a line break, and `value|notes|editable|` for each cell.
fn read_backup(backup: &str, settings: &Settings) -> Parsed {
    let (version, rest) = backup.split_at(backup.find(|c: char| !c.is_ascii_digit()).unwrap_or(backup.len()));
    // Version 4 adds a second set of notes, and version 5 a colour.
    let fields_per_cell = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => return Err(ParseError::not(version, "a version of OpenSudoku's backups that sumoku knows")),
    };
    // The line break may be written `&#10;`, and version 2 doubles some bars.
    let cells = rest.rsplit(';').next().unwrap_or(rest).trim();
    let fields: Vec<&str> = cells.split('|').filter(|field| !field.is_empty()).collect();
    if fields.len() != 81 * fields_per_cell {
        let cause = format!("the game has {}, not {}", counted(fields.len(), "field"), 81 * fields_per_cell);
        return Err(ParseError::new(cause).help("export it from OpenSudoku again").at(cells));
    }
    let givens = fields.chunks(fields_per_cell).map(|cell| match cell[fields_per_cell - 1] {
        "0" => Ok(cell[0]),
        "1" => Ok(""),
        editable => Err(ParseError::not(editable, "0 or 1, which says whether the cell is editable")),
    });
    let givens: Vec<&str> = givens.collect::<Result<_, _>>()?;
    settings.symbols.read_cells(givens.into_iter(), 9).map(RawPuzzle::from_givens)
}
