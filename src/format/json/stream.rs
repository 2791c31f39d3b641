//! JSON values one after another, or in an array of any length.

use std::collections::HashSet;

use itertools::Itertools;

use super::frame::{Frame, MAX_DEPTH};
use super::native::Object;
use super::{array, parse, quick};
use crate::MAX_SIZE;
use crate::format::draft::Draft;
use crate::format::error::{Fault, excerpt};
use crate::format::parser::Step;
use crate::format::source::{Cursor, Passage, Starved};
use crate::format::{Format, MAX_TEXT, ReadError, ReadOptions, Record};

/// Unknown keys beyond this many get no warning, which bounds the memory for them.
const MAX_WARNINGS: usize = 100;

#[derive(Default)]
pub(in crate::format) struct Stream {
    /// The line on which the array of puzzles that is being read opened.
    array: Option<u64>,
    /// The scan of a refused value whose end has not been reached.
    refused: Option<Frame>,
    warned: HashSet<String>,
}

impl Stream {
    /// Whether the stream is in the middle of some JSON.
    pub(in crate::format) fn is_open(&self) -> bool {
        self.array.is_some() || self.refused.is_some()
    }

    /// Whether JSON comes next on this line. `[Puzzle]` is a title in .sdk files.
    pub(in crate::format) fn starts(cursor: &Cursor, format: Option<Format>) -> Result<bool, Starved> {
        match &cursor.rest()[indent(cursor.rest())..] {
            rest if format.is_some() => {
                Ok(matches!(format, Some(Format::Json | Format::Fpuzzles)) && matches!(rest, [b'{' | b'[', ..]))
            }
            b"[" | b"[{" if !cursor.holds_the_end() => Err(Starved),
            rest if rest.starts_with(super::SHORTCUT_SECTION.as_bytes()) => Ok(false),
            [b'[', next, ..] if next.is_ascii_alphabetic() => Ok(false),
            rest @ [b'[', ..] => is_row(rest, cursor.holds_the_end()).map(|is_row| !is_row),
            rest => Ok(rest.starts_with(b"{")),
        }
    }

    /// The error for an input that ends inside an array, which may have lost puzzles.
    pub(in crate::format) fn close(&mut self, line: u64) -> Option<ReadError> {
        let opened = self.array.take().filter(|_| self.refused.is_none())?;
        let fault = Fault::new(format!("the JSON array that opens on line {opened} is never closed"));
        Some(fault.help("the input may be cut short; if it is whole, end it with ]").on_line(line))
    }

    pub(in crate::format) fn step(&mut self, cursor: &mut Cursor, options: &ReadOptions) -> Step {
        let rest = cursor.rest();
        if let Some(frame) = &mut self.refused {
            let end = frame.end_in(rest);
            cursor.skip(end.unwrap_or(rest.len()));
            self.refused.take_if(|_| end.is_some());
            return Ok(None);
        }
        let is_between = |byte: &&u8| self.array.is_some() && (byte.is_ascii_whitespace() || **byte == b',');
        match (rest.iter().take_while(is_between).count().max(indent(rest)), rest.first()) {
            (0, Some(b']')) if self.array.take().is_some() => cursor.skip(1),
            (0, Some(b'#')) => drop(cursor.line()?),
            (0, Some(b'[')) if self.array.is_none() && opens_a_list(cursor)? => {
                self.array = Some(cursor.line_number());
                cursor.skip(1);
            }
            (0, _) => return self.value(cursor, options).map(Some),
            (gap, _) => cursor.skip(gap),
        }
        Ok(None)
    }

    fn value(&mut self, cursor: &mut Cursor, options: &ReadOptions) -> Result<Result<Record, ReadError>, Starved> {
        if let Some(record) = self.usual_object(cursor, options) {
            return Ok(record);
        }
        let rest = cursor.rest();
        let (frame, end) = self.frame(cursor);
        let len = end.unwrap_or(rest.len());
        let mut passage = cursor.passage(len);
        let record = if frame.deepest + usize::from(self.array.is_some()) > MAX_DEPTH {
            Err(super::too_deep().within(&passage))
        } else if len > MAX_TEXT {
            Err(Fault::too_long().within(&passage))
        } else if end.is_some() || cursor.holds_the_end() {
            if frame.has_comments {
                let lines = passage.text.lines().map(|line| if line.trim_start().starts_with('#') { "" } else { line });
                passage.text = { lines }.join("\n").into();
            }
            self.record(&passage, options)
        } else {
            return Err(Starved);
        };
        self.refused = end.is_none().then_some(frame);
        cursor.skip(len);
        Ok(record)
    }

    /// Scans the next value. A record of JSON Lines that is cut short must not take the following ones with it.
    fn frame(&self, cursor: &Cursor) -> (Frame, Option<usize>) {
        let rest = cursor.rest();
        let scan = |mut frame: Frame| {
            let end = frame.end_in(rest);
            (frame, end)
        };
        if self.array.is_some() || !rest.starts_with(b"{\"") {
            return scan(Frame::default());
        }
        let one_line = scan(Frame::of_one_line());
        // Nearly always the next line's first byte settles it, which spares each bad line a scan of the whole buffer.
        if one_line.1.and_then(|end| rest.get(..=end)).is_some_and(|start| !is_sound_so_far(start)) {
            return one_line;
        }
        let whole = scan(Frame::default());
        let is_sound = |end| parse::<serde::de::IgnoredAny>(&cursor.passage(end).text).is_ok();
        if whole.1.is_some_and(is_sound) || is_sound_so_far(rest) { whole } else { one_line }
    }

    /// Reads a well-formed native object in a single pass, which is how nearly all JSON arrives.
    fn usual_object(&mut self, cursor: &mut Cursor, options: &ReadOptions) -> Option<Result<Record, ReadError>> {
        let (object, len) =
            quick::object(cursor.rest()).filter(|(object, len)| *len <= MAX_TEXT && object.is_shallow())?;
        let passage = cursor.passage(len);
        cursor.skip(len);
        Some(self.object(object, &passage, options))
    }

    fn record(&mut self, passage: &Passage, options: &ReadOptions) -> Result<Record, ReadError> {
        let place = |fault: Fault| fault.within(passage);
        if passage.text.starts_with('{') {
            return self.object(parse(&passage.text).map_err(place)?, passage, options);
        }
        let givens = parse(&passage.text).and_then(|value| array::read(value, &options.symbols));
        Draft::from_givens(givens.map_err(place)?).finish(options, passage)
    }

    fn object(&mut self, object: Object, passage: &Passage, options: &ReadOptions) -> Result<Record, ReadError> {
        let unknown = object.unknown_keys();
        let mut record = object.finish(passage, options)?;
        for key in unknown.iter().map(|key| excerpt(key)) {
            if self.warned.len() < MAX_WARNINGS && self.warned.insert(key.clone()) {
                record.warnings.push(format!("the unknown key \"{key}\" is ignored"));
            }
        }
        Ok(record)
    }
}

/// The length of the spaces, and of a joined file's byte-order mark, before the content of a line.
fn indent(bytes: &[u8]) -> usize {
    let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    bytes.len() - unmarked.len() + unmarked.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// Whether brackets open one row of a grid in source code, or a grid as NumPy prints it, with no commas.
fn is_row(bytes: &[u8], holds_the_end: bool) -> Result<bool, Starved> {
    let depth = bytes.iter().take_while(|&&byte| byte == b'[').count();
    let len = bytes[depth..].iter().take_while(|byte| byte.is_ascii_digit() || b", ".contains(byte)).count();
    let (row, rest) = bytes[depth..].split_at(len);
    let cells = row.split(|byte| !byte.is_ascii_digit()).filter(|cell| !cell.is_empty()).count();
    match rest {
        [] if !holds_the_end => Err(Starved),
        [b']', ..] if !row.contains(&b',') => Ok(cells > 1),
        // Sixteen cells are a 4x4 grid, unless more rows follow.
        [b']', after @ ..] => Ok(depth == 1 && cells <= MAX_SIZE && (cells != 16 || after.starts_with(b","))),
        _ => Ok(false),
    }
}

/// Whether the bytes could be the start of a well-formed value that has more to come.
fn is_sound_so_far(bytes: &[u8]) -> bool {
    let ends_a_record = |line: &[u8]| line.starts_with(b"{\"") && line.windows(3).any(|key| key == b"\"N\"");
    serde_json::from_slice::<serde::de::IgnoredAny>(bytes).is_err_and(|error| error.is_eof())
        && !bytes.split(|&byte| byte == b'\n').skip(1).any(ends_a_record)
}

/// Whether the array at the cursor lists puzzles, as against being one grid.
fn opens_a_list(cursor: &Cursor) -> Result<bool, Starved> {
    let unknown = if cursor.holds_the_end() { Ok(false) } else { Err(Starved) };
    match cursor.rest()[1..].trim_ascii_start() {
        [b'{' | b']' | b'#', ..] => Ok(true),
        [b'[', row @ ..] => row.trim_ascii_start().first().map_or(unknown, |&first| Ok(first == b'[')),
        [b'"', text @ ..] => memchr::memchr(b'"', text).map_or(unknown, |len| Ok(len > MAX_SIZE)),
        [] => unknown,
        _ => Ok(false),
    }
}
