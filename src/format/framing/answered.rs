//! A record that was given because the input went idle. Its text stays in the buffer until what comes next shows
//! whether it was whole.

use std::sync::Arc;

use crate::format::csv::is_numbered_line;
use crate::format::formats::{self, Format};
use crate::format::text::{Cursor, ParseError, ReadError, RecordKind, Settings, Start, Wait};

#[derive(Clone)]
pub(super) struct Answered {
    /// Its length in bytes.
    len: usize,
    lines: usize,
    /// The kind of the record before it, and the settings that it was framed with.
    previous: Option<RecordKind>,
    settings: Arc<Settings>,
}

impl Answered {
    /// Keeps the record from the cursor to `end` if the input is idle there. Otherwise passes it.
    pub(super) fn keep_or_pass<'a>(
        cursor: &mut Cursor<'a>,
        end: Cursor<'a>,
        previous: Option<RecordKind>,
        settings: &Arc<Settings>,
    ) -> Option<Self> {
        if !end.is_before_idle_end() {
            *cursor = end;
            return None;
        }
        Some(Self {
            len: cursor.rest().len() - end.rest().len(),
            lines: (end.line_number() - cursor.line_number()) as usize,
            previous,
            settings: Arc::clone(settings),
        })
    }

    /// Frames the record again once more has come. If it has grown, gives an error for the new text, and the longer
    /// record if the input is idle again.
    pub(super) fn recheck(&self, cursor: &mut Cursor, named: Option<Format>) -> (Option<ReadError>, Option<Self>) {
        let mut old_end = *cursor;
        old_end.skip_lines(self.len, self.lines);
        match self.continuation(*cursor, old_end, named) {
            Some((error, new_end)) => (Some(error), Self::keep_or_pass(cursor, new_end, self.previous, &self.settings)),
            None => {
                *cursor = old_end;
                (None, None)
            }
        }
    }

    /// The error for text after `old_end` that belongs to the record at the cursor, and the end of that text.
    fn continuation<'a>(
        &self,
        mut cursor: Cursor<'a>,
        old_end: Cursor<'a>,
        named: Option<Format>,
    ) -> Option<(ReadError, Cursor<'a>)> {
        // A row that looks like a comment is the next record, and its writer may be waiting.
        let mut ahead = old_end;
        if is_numbered_line(&ahead.line()?.text, &self.settings) {
            return None;
        }
        let late = old_end.peek(Wait::Yes)?;
        let first = cursor.line()?;
        formats::frame(&Start::new(&first, self.previous, &self.settings), named, &mut cursor);
        let has_grown = cursor.rest().len() < old_end.rest().len();
        if !has_grown {
            return None;
        }
        let line = first.line;
        let cause =
            format!("this text continues the puzzle of line {line}, which was answered when the input went silent");
        let error = ParseError::new(cause).help("send the whole puzzle again, without a pause");
        Some((error.within(&late), cursor))
    }
}
