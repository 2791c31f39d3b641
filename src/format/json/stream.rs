//! JSON values one after another, or in an array of any length.

use itertools::Itertools;

use crate::MAX_SIZE;
use crate::format::text::json::too_deep;
use crate::format::text::json_scan::{MAX_DEPTH, ValueScanner};
use crate::format::text::{Cursor, MAX_TEXT, ParseError, ReadError, SourceText};

/// How a line of a Windows shortcut starts that looks like JSON but is not.
pub(crate) const SHORTCUT_SECTION: &str = "[{0";

/// The most bytes of an object that is taken for another program's cage.
const LONGEST_CAGE: usize = 1024;

type Value<'a> = Result<SourceText<'a>, ReadError>;

/// Whether a bracket comes next on this line.
pub(crate) fn has_bracket(cursor: &Cursor) -> bool {
    matches!(cursor.rest()[indent(cursor.rest())..], [b'{' | b'[', ..])
}

/// Whether JSON comes next on this line. `[Puzzle]` is a title in .sdk files.
pub(crate) fn starts(cursor: &Cursor) -> bool {
    let content = &cursor.rest()[indent(cursor.rest())..];
    if matches!(content, b"{" | b"[" | b"[{") {
        cursor.need_more();
    }
    match content {
        rest if rest.starts_with(SHORTCUT_SECTION.as_bytes()) => false,
        [b'[', next, ..] if next.is_ascii_alphabetic() => false,
        rest @ [b'[', ..] => !is_row(rest, cursor),
        // Rich text starts with a brace too.
        rest => rest.starts_with(b"{") && !rest.starts_with(b"{\\"),
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ValueStream {
    /// The line on which the array of puzzles that is being read opened.
    array: Option<u64>,
    /// The scan of a refused value whose end has not been reached.
    refused: Option<ValueScanner>,
}

impl ValueStream {
    /// Whether the stream is in the middle of some JSON.
    pub(crate) fn is_open(&self) -> bool {
        self.array.is_some() || self.refused.is_some()
    }

    /// The error for an input that ends inside an array, which may have lost puzzles.
    pub(crate) fn close(&mut self, line: u64) -> Option<ReadError> {
        let opened = self.array.take().filter(|_| self.refused.is_none())?;
        let error = ParseError::new(format!("the JSON array that opens on line {opened} is never closed"));
        Some(error.help("the input may be cut short; if it is whole, end it with ]").on_line(line))
    }

    pub(crate) fn step<'a>(&mut self, cursor: &mut Cursor<'a>) -> Option<Value<'a>> {
        let rest = cursor.rest();
        if let Some(scanner) = &mut self.refused {
            let end = scanner.end_in(rest);
            cursor.skip(end.unwrap_or(rest.len()));
            self.refused.take_if(|_| end.is_some());
            return None;
        }
        let is_between = |byte: &&u8| self.array.is_some() && (byte.is_ascii_whitespace() || **byte == b',');
        match (rest.iter().take_while(is_between).count().max(indent(rest)), rest.first()) {
            (0, Some(b']')) if self.array.take().is_some() => cursor.skip(1),
            (0, Some(b'#')) => drop(cursor.line()),
            (0, Some(b'[')) if self.array.is_none() && opens_a_list(cursor) => {
                self.array = Some(cursor.line_number());
                cursor.skip(1);
            }
            (0, _) => return Some(self.value(cursor)),
            (gap, _) => cursor.skip(gap),
        }
        None
    }

    fn value<'a>(&mut self, cursor: &mut Cursor<'a>) -> Value<'a> {
        if self.array.is_none()
            && cursor.rest().starts_with(b"{")
            && let Some(len) = object_line(cursor)
        {
            let source = cursor.source(len);
            cursor.skip_lines(len, 0);
            return Ok(source);
        }
        let rest = cursor.rest();
        let (scanner, end) = self.scan(rest);
        let len = end.unwrap_or(rest.len());
        let mut source = cursor.source(len);
        if end.is_none() && len <= MAX_TEXT {
            cursor.need_more();
        }
        let value = if scanner.deepest + usize::from(self.array.is_some()) > MAX_DEPTH {
            Err(too_deep().within(&source))
        } else if len > MAX_TEXT {
            Err(ParseError::too_long().within(&source))
        } else {
            if scanner.has_comments {
                let lines = source.text.lines().map(|line| if line.trim_start().starts_with('#') { "" } else { line });
                source.text = { lines }.join("\n").into();
            }
            Ok(source)
        };
        self.refused = end.is_none().then_some(scanner);
        cursor.skip(len);
        value
    }

    /// Scans the next value. A record of JSON Lines that is cut short must not take the following ones with it.
    fn scan(&self, bytes: &[u8]) -> (ValueScanner, Option<usize>) {
        let mut scanner = ValueScanner::default();
        if self.array.is_some() || !bytes.starts_with(b"{\"") {
            let end = scanner.end_in(bytes);
            return (scanner, end);
        }
        let mut start = 0;
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let awaits_value = || matches!(bytes[..start].trim_ascii_end(), [.., b'[' | b',' | b':']);
            if start > 0 && line.starts_with(b"{") && (!awaits_value() || size_keys(line) > 0) {
                return (scanner, Some(start));
            }
            if let Some(end) = scanner.end_in(line) {
                return (scanner, Some(start + end));
            }
            start += line.len();
        }
        (scanner, None)
    }
}

/// The length of a first line that is one native object, judged by counts that take far less time than a scan.
fn object_line(cursor: &Cursor) -> Option<usize> {
    // Many values may share a line, so the search for its end is cut short.
    const LONGEST: usize = 8 << 10;
    let bytes = &cursor.rest()[..cursor.rest().len().min(LONGEST)];
    let line = match memchr::memchr(b'\n', bytes) {
        Some(len) => bytes[..len].trim_ascii_end(),
        None => {
            if bytes.len() < LONGEST && !cursor.is_idle() {
                cursor.need_more();
            }
            return None;
        }
    };
    // Setting one bit makes a brace of a bracket. Counting in a byte, without an early exit, vectorises well.
    let step = |byte: u8| u8::from(byte | 0x20 == b'{').wrapping_sub(u8::from(byte | 0x20 == b'}'));
    let is_balanced = || line.iter().fold(0u8, |depth, &byte| depth.wrapping_add(step(byte))) == 0;
    let is_object = line.starts_with(b"{\"") && line.ends_with(b"}") && size_keys(line) == 1 && is_balanced();
    is_object.then_some(line.len())
}

/// How often `"N"` stands in a line, which is once for each native object.
fn size_keys(line: &[u8]) -> usize {
    memchr::memchr_iter(b'N', line).filter(|&at| line[..at].ends_with(b"\"") && line[at..].starts_with(b"N\"")).count()
}

/// The length of the spaces, and of a joined file's byte-order mark, before the content of a line.
fn indent(bytes: &[u8]) -> usize {
    let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    bytes.len() - unmarked.len() + unmarked.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// Whether brackets open one row of a grid in source code, or a grid as NumPy prints it, with no commas.
fn is_row(bytes: &[u8], cursor: &Cursor) -> bool {
    let depth = bytes.iter().take_while(|&&byte| byte == b'[').count();
    let len = bytes[depth..].iter().take_while(|byte| byte.is_ascii_digit() || b", .".contains(byte)).count();
    let (row, rest) = bytes[depth..].split_at(len);
    let cells = row.split(|byte| b", ".contains(byte)).filter(|cell| !cell.is_empty()).count();
    if matches!(rest, [] | [b']']) {
        cursor.need_more();
    }
    match rest {
        [b']', ..] if !row.contains(&b',') => cells > 1,
        // Sixteen cells are a 4x4 grid, unless more rows follow.
        [b']', after @ ..] => depth == 1 && cells <= MAX_SIZE && (cells != 16 || after.starts_with(b",")),
        _ => false,
    }
}

/// Whether an object is short, and has cells but no size.
fn is_cage(object: &[u8]) -> bool {
    let keys = || object.split(|&byte| byte == b'"').skip(1).step_by(2);
    let has = |names: &[&str]| keys().any(|key| names.iter().any(|name| key.eq_ignore_ascii_case(name.as_bytes())));
    object.len() <= LONGEST_CAGE && has(&["cells", "sum", "total"]) && !has(&["N", "size"])
}

/// Whether the array at the cursor lists puzzles, as against being one grid.
fn opens_a_list(cursor: &Cursor) -> bool {
    let too_few_bytes = || {
        cursor.need_more();
        false
    };
    match cursor.rest()[1..].trim_ascii_start() {
        [b']' | b'#', ..] => true,
        // An array of cages is one puzzle, in some other program's form.
        object @ [b'{', ..] => {
            let end = ValueScanner::default().end_in(object);
            if end.is_none() && object.len() <= LONGEST_CAGE {
                cursor.need_more();
            }
            end.is_none_or(|len| !is_cage(&object[..len]))
        }
        [b'[', row @ ..] => row.trim_ascii_start().first().map_or_else(too_few_bytes, |&first| first == b'['),
        [b'"', text @ ..] => memchr::memchr(b'"', text).map_or_else(too_few_bytes, |len| len > MAX_SIZE),
        [] => too_few_bytes(),
        _ => false,
    }
}
