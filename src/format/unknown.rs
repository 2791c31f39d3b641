//! Input that is in no known format, and what it seems to be.

use super::text::{Cursor, ParseError, Wait};

/// How pictures start: PNG, JPEG and WebP. `?` is any byte.
const PICTURES: [&[u8]; 3] = [b"\x89PNG", b"\xff\xd8\xff", b"RIFF????WEBP"];

/// The most bytes that a picture's file may have.
pub(super) const MAX_PICTURE: usize = 256 << 20;

const SCREENSHOT: &str = "take a screenshot of the puzzle, or save it as PNG or JPEG, and pass that";
const SAVE_AS_TEXT: &str = "save the puzzles as CSV or plain text";

/// How other files start, what they are, and what to do about it.
const SIGNATURES: &[(&str, &str, &str)] = &[
    ("%PDF", "a PDF", SCREENSHOT),
    ("GIF8", "a GIF picture", SCREENSHOT),
    ("II*\0", "a TIFF picture", SCREENSHOT),
    ("MM\0*", "a TIFF picture", SCREENSHOT),
    ("PK\x03\x04", "a ZIP archive, such as an .xlsx or .docx file", SAVE_AS_TEXT),
    ("{\\rtf", "rich text (RTF)", SAVE_AS_TEXT),
    ("\x1f\u{fffd}", "compressed with gzip", "unpack it first, as in `zcat FILE | sumoku solve`"),
];

/// Whether an input that starts with these bytes is a picture; `None` if they are too few to tell.
pub(super) fn is_picture(start: &[u8]) -> Option<bool> {
    let agrees =
        |signature: &&[u8]| signature.iter().zip(start).all(|(&wanted, &byte)| wanted == b'?' || wanted == byte);
    PICTURES.into_iter().find(agrees).map_or(Some(false), |signature| (start.len() >= signature.len()).then_some(true))
}

/// The error for a whole input whose first line shows that it is not plain text.
pub(super) fn identify(line: &str) -> Option<ParseError> {
    let is_wide = || line.len() > 1 && line.bytes().filter(|&byte| byte == 0).count() == line.len() / 2;
    let (what, help) = match SIGNATURES.iter().find(|(start, ..)| line.starts_with(start)) {
        Some(&(_, what, help)) => (what, help),
        None if line.get(4..8) == Some("ftyp") => ("a HEIC or AVIF picture", SCREENSHOT),
        None if is_wide() => ("UTF-16 without a byte-order mark", "pass --encoding utf-16le or --encoding utf-16be"),
        None if line.contains('\0') => ("binary data", SAVE_AS_TEXT),
        None => return None,
    };
    Some(ParseError::new(format!("the input is not plain UTF-8 text: it seems to be {what}")).help(help))
}

/// The error for a whole input that is MiniZinc's data, whose grid may stand below comments and other assignments.
pub(super) fn identify_minizinc(first: &str, mut ahead: Cursor) -> Option<ParseError> {
    let has_grid = |line: &str| line.contains("[|") || line.contains("array2d(");
    let is_preamble = |line: &str| line.starts_with('%') || (line.contains('=') && line.ends_with([';', '=']));
    let mut is_found = has_grid(first) && first.contains('=');
    if !is_found && is_preamble(first) {
        ahead.skip_while(Wait::No, |line| is_preamble(line) && !has_grid(line));
        is_found = ahead.content_if(Wait::No, has_grid).is_some();
    }
    is_found.then(|| {
        ParseError::new("the input seems to be MiniZinc's data, whose rules are in a model that sumoku cannot read")
            .help("if it is a plain Sudoku, keep only the rows of digits")
    })
}

/// The error for a line that is a puzzle in the private code of Sudoku Coach.
pub(super) fn identify_code(line: &str) -> Option<ParseError> {
    // `contains` is many times faster than a search that gives the place.
    let (_, code) = line.contains("SCv").then(|| line.split_once("SCv"))??;
    matches!(code.as_bytes(), [b'0'..=b'9', b'_', ..]).then(|| {
        ParseError::new("Sudoku Coach's codes are not supported")
            .help("export the puzzle as 81 digits, or take a screenshot")
    })
}

/// Whether a line is like the first of a table or a program that lists cages: `sum,cells`, `cage(3, [1, 2])`.
pub(super) fn heads_cages(line: &str) -> bool {
    let line = line.to_lowercase();
    line.contains([',', ';', '(', '[']) && (line.contains("cage") || (line.contains("sum") && line.contains("cell")))
}

/// The error for a line of text that no format takes.
pub(super) fn text_error(line: &str) -> ParseError {
    let seems = match () {
        () if line.starts_with('<') && line.ends_with('>') && !line.contains("://") => ": it seems to be XML or HTML",
        () if heads_cages(line) => ": it seems to start another program's list of cages",
        () if line.contains("://") => ": it seems to be a link that does not carry its puzzle",
        () if line.matches([',', ';', '\t']).count() > 1 && !line.contains(' ') => {
            ": it seems to be a table with no column of puzzles"
        }
        () => "",
    };
    ParseError::new(format!("this line is not a puzzle in any format that sumoku knows{seems}"))
        .help("a classic puzzle is 81 digits and dots, a cage is `12: r1c1 r1c2`, and a comment starts with #")
        .at(line)
}
