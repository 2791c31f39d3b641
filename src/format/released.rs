//! A record that a silence ended. Its text stays in the buffer until what comes next shows whether it was whole.

use std::sync::Arc;

use super::csv::is_numbered_line;
use super::formats::{self, Format};
use super::text::{Cursor, NeedMoreInput, ParseError, ReadError, RecordKind, Settings, Start, Wait};

#[derive(Clone)]
pub(super) struct Released {
    /// Its extent in bytes and in lines.
    len: usize,
    lines: usize,
    /// What framing knew when it came to the record.
    previous: Option<RecordKind>,
    settings: Arc<Settings>,
}

impl Released {
    pub(super) fn new(previous: Option<RecordKind>, settings: Arc<Settings>) -> Self {
        Self { len: 0, lines: 0, previous, settings }
    }

    /// Holds the record if the input is silent at its `end`, and otherwise moves the cursor there.
    pub(super) fn hold<'a>(self, cursor: &mut Cursor<'a>, end: Cursor<'a>) -> Option<Self> {
        let (len, lines) = (cursor.rest().len() - end.rest().len(), end.line_number() - cursor.line_number());
        if end.is_before_silence() {
            return Some(Self { len, lines: lines as usize, ..self });
        }
        *cursor = end;
        None
    }

    /// Frames the record again once more has come. If it has grown, gives an error for the new text, and may hold on.
    pub(super) fn resume(
        self,
        cursor: &mut Cursor,
        named: Option<Format>,
    ) -> Result<(Option<ReadError>, Option<Self>), NeedMoreInput> {
        let (mut old_end, mut end) = (*cursor, *cursor);
        old_end.skip_lines(self.len, self.lines);
        // A row that looks like a comment is the next record, and its writer may be waiting.
        let is_before_row = { old_end }.line()?.is_some_and(|next| is_numbered_line(&next.text, &self.settings));
        if !is_before_row && let (Some(late), Some(first)) = ({ old_end }.content(Wait::Yes)?, end.line()?) {
            formats::frame(&Start::new(&first, self.previous, &self.settings), named, &mut end)?;
            if end.rest().len() < old_end.rest().len() {
                let puzzle = format!("the puzzle of line {}", first.line);
                let cause = format!("this text continues {puzzle}, which was answered when the input went silent");
                let error = ParseError::new(cause).help("send the whole puzzle again, without a pause");
                return Ok((Some(error.within(&late)), self.hold(cursor, end)));
            }
        }
        *cursor = old_end;
        Ok((None, None))
    }
}
