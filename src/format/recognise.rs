//! Recognising which format a line of text starts.

use itertools::Itertools;

use super::draft::Draft;
use super::error::Fault;
use super::grid::{self, row};
use super::killer::{list, map};
use super::line::{self, Field, Fields, SHORTEST};
use super::source::{Cursor, Passage, Starved, Wait, unwrapped};
use super::{Format, Symbols, csv, iss, link, ps, short, solo, strings};

/// The kind of a record. The last one read decides what an unclear line after it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// One line, JSON, or another program's string. Text after it is a bad record.
    Line,
    /// A line of 16 symbols, which might have been the first row of a 16x16 grid.
    FourByFour,
    /// The rows of givens. Text after it is the next puzzle's title.
    Grid,
    /// A typed killer. Likewise.
    Killer,
}

pub(super) enum Found<'a> {
    /// A border or an empty row.
    Nothing,
    /// Words, or a count.
    Text,
    /// A record that takes only this line.
    Line(Kind, Result<Draft, Fault>),
    /// A record that may take several.
    Lines(Kind, Result<Draft, Fault>, Passage<'a>),
}

/// What is known before a line is looked at.
pub(super) struct Context<'s> {
    pub(super) symbols: &'s Symbols,
    pub(super) format: Option<Format>,
    pub(super) stated_size: Option<usize>,
    pub(super) previous: Option<Kind>,
}

fn lines(kind: Kind, passage: Passage<'_>, read: impl FnOnce(&str) -> Result<Draft, Fault>) -> Found<'_> {
    Found::Lines(kind, read(&passage.text), passage)
}

/// Whether a line is a date or ends in one, which has digits and dashes enough to pass for a row.
fn is_dated(line: &str) -> bool {
    let (words, date) = line.rsplit_once(' ').unwrap_or(("", line));
    let parts = date.split(['-', '/']).map(|part| part.parse::<u16>().ok().map(|number| (number, part.len())));
    let is_date = matches!(
        parts.collect_tuple(),
        Some(
            (Some((1900..=2100, 4)), Some((1..=12, 2)), Some((1..=31, 2)))
                | (Some((1..=31, _)), Some((1..=31, _)), Some((1900..=2100, 4)))
        )
    );
    is_date && (words.is_empty() || words.contains(char::is_alphabetic))
}

impl Context<'_> {
    /// The fewest symbols that make a line a puzzle.
    pub(super) fn shortest(&self) -> usize {
        if self.format == Some(Format::Line) { 1 } else { SHORTEST }
    }

    /// A program that sends one line at a time waits for an answer to each, even to a bad one.
    fn wait(&self) -> Wait {
        Wait::unless(matches!(self.previous, Some(Kind::Line | Kind::FourByFour)))
    }

    /// Recognises and reads what starts on a line, given the line's likeliest puzzle field.
    pub(super) fn recognise<'a>(
        &self,
        line: &Passage<'a>,
        fields: Option<Fields>,
        cursor: &mut Cursor<'a>,
    ) -> Result<Found<'a>, Starved> {
        let text = line.trimmed();
        let one = |draft| Found::Line(Kind::Line, draft);
        let in_link = || link::find(text).and_then(|link| link::read(link, self.symbols));
        Ok(match (self.format, fields) {
            (None | Some(Format::Line | Format::Csv), Some(fields)) if fields.puzzle.is_classic => self.line(fields),
            (None, _) if ps::find(text).is_some() => self.ps(line, cursor)?,
            (None, _) if iss::starts(unwrapped(text)) => self.iss(line, cursor)?,
            (None, _) => match strings::read(text, self.symbols) {
                // A Windows shortcut has more settings after its link.
                Some(draft) if text.starts_with("URL=") => Found::Line(Kind::Grid, draft),
                Some(draft) => one(draft),
                None => self.givens_or_killer(line, fields, cursor)?,
            },
            (Some(Format::Line), Some(fields)) => self.line(fields),
            (Some(Format::Line), None) => Found::Text,
            (Some(Format::Csv), _) => self.givens_or_killer(line, fields, cursor)?,
            (Some(Format::Grid), _) => self.grid(line, cursor)?,
            (Some(Format::Killer), _) => self.killer(line, Wait::Yes, cursor)?.unwrap_or(Found::Text),
            (Some(_), _) if link::find(text).is_some() => in_link().map_or(Found::Text, one),
            (Some(Format::Ps), _) => self.ps(line, cursor)?,
            (Some(Format::Iss), _) => self.iss(line, cursor)?,
            (Some(Format::Solo), _) => one(solo::read(text)),
            (Some(Format::Short), _) => one(short::read(short::find(text).unwrap_or(text))),
            (Some(format), _) => one(Err(Fault::new(format!("this line is not in the {format} format")))),
        })
    }

    fn ps<'a>(&self, line: &Passage<'a>, cursor: &mut Cursor<'a>) -> Result<Found<'a>, Starved> {
        Ok(lines(Kind::Line, ps::gather(line, cursor)?, |text| ps::read(unwrapped(ps::find(text).unwrap_or(text)))))
    }

    fn iss<'a>(&self, line: &Passage<'a>, cursor: &mut Cursor<'a>) -> Result<Found<'a>, Starved> {
        Ok(lines(Kind::Line, iss::gather(line, cursor)?, |text| iss::read(unwrapped(text))))
    }

    fn line<'a>(&self, fields: Fields) -> Found<'a> {
        let kind = if fields.puzzle.len == SHORTEST { Kind::FourByFour } else { Kind::Line };
        Found::Line(kind, fields.read(self.symbols))
    }

    fn givens_or_killer<'a>(
        &self,
        line: &Passage<'a>,
        fields: Option<Fields>,
        cursor: &mut Cursor<'a>,
    ) -> Result<Found<'a>, Starved> {
        let text = line.trimmed();
        if row::is_border(text) || csv::is_empty_row(text) {
            return self.grid(line, cursor);
        }
        if let Some(draft) = self.spread_line(text, fields) {
            return Ok(Found::Line(Kind::Line, draft));
        }
        let four = fields.filter(|fields| fields.puzzle.is_four_by_four(self.symbols));
        let is_next_four = four.is_some() && self.previous == Some(Kind::FourByFour) && self.stated_size.is_none();
        if let Some(fields) = fields.filter(|fields| is_next_four || fields.puzzle.len > row::WIDEST) {
            return Ok(self.line(fields));
        }
        if let Some(killer) = self.killer(line, if four.is_some() { Wait::No } else { self.wait() }, cursor)? {
            return Ok(killer);
        }
        if let Some(fields) = four {
            return Ok(self.sixteen_rows(line, cursor)?.unwrap_or_else(|| self.line(fields)));
        }
        if let Some(fault) = line::words(text).find_map(line::mangled) {
            return Ok(Found::Line(Kind::Line, Err(fault)));
        }
        if let Some(fault) = self.damaged_four_by_four(text, cursor)? {
            return Ok(Found::Line(Kind::FourByFour, Err(fault)));
        }
        Ok(match (self.grid(line, cursor)?, fields) {
            (Found::Text, Some(fields)) => self.line(fields),
            (found, _) => found,
        })
    }

    /// A whole grid on one line, with separators between its rows or its cells.
    fn spread_line(&self, text: &str, fields: Option<Fields>) -> Option<Result<Draft, Fault>> {
        let cells = row::cells(text);
        let size = cells.len().isqrt();
        if cells.len() <= row::WIDEST || row::legibility(&cells, size.max(9), self.symbols) < 90 {
            return None;
        }
        match fields.map(|fields| fields.puzzle.len) {
            Some(len) if len == cells.len() || len == 81 => None,
            // One of a classic line's symbols has been mistyped as a separator.
            Some(_) if text.len() == 81 && cells.len() == 80 => Some(line::read(text, self.symbols)),
            Some(_) if cells.len() != 81 => None,
            _ if size * size == cells.len() => {
                Some(self.symbols.read_cells(cells.into_iter(), size).map(Draft::from_givens))
            }
            _ if text.contains(char::is_alphabetic) || text.contains(['=', ':']) || self.stated_size.is_some() => None,
            _ => Some(line::read(
                &cells.iter().map(|&cell| if cell.is_empty() { "." } else { cell }).collect::<String>(),
                self.symbols,
            )),
        }
    }

    fn killer<'a>(
        &self,
        line: &Passage<'a>,
        wait: Wait,
        cursor: &mut Cursor<'a>,
    ) -> Result<Option<Found<'a>>, Starved> {
        let size = self.stated_size;
        if list::starts_at(line.trimmed(), *cursor, wait)? {
            return Ok(Some(lines(Kind::Killer, list::gather(line, cursor, size)?, |text| {
                list::read(text, size, self.symbols)
            })));
        }
        let passage = map::gather(line, cursor, wait, size, self.symbols)?;
        Ok(passage.map(|passage| lines(Kind::Killer, passage, |text| map::read(text, size, self.symbols))))
    }

    fn grid<'a>(&self, line: &Passage<'a>, cursor: &mut Cursor<'a>) -> Result<Found<'a>, Starved> {
        let text = line.trimmed();
        if is_dated(text) || self.is_count(line, *cursor)? {
            return Ok(Found::Text);
        }
        Ok(match grid::gather(line, cursor, self.wait(), self.symbols)? {
            Some(passage) => {
                // A lone row among lines is one of them, cut short.
                let kind =
                    if self.wait() == Wait::No && !passage.text.contains('\n') { Kind::Line } else { Kind::Grid };
                lines(kind, passage, |text| grid::read(text, self.symbols))
            }
            None if row::is_border(text) || csv::is_empty_row(text) => Found::Nothing,
            None => Found::Text,
        })
    }

    /// Whether a line is the number of puzzles, or a grid's number or size, as against its first row.
    fn is_count(&self, line: &Passage, mut ahead: Cursor) -> Result<bool, Starved> {
        let digits = line.trimmed().trim_end_matches([',', ';', '.', ':']).replace(' ', "");
        if self.wait() == Wait::No || digits.len() >= SHORTEST || digits.parse::<u64>().is_err() {
            return Ok(false);
        }
        while ahead.content_if(Wait::Yes, row::is_border)?.is_some() {}
        // The tabs round a lone digit are the blanks of its row.
        let own = row::cells(&line.text).len();
        Ok(match ahead.content(Wait::Yes)?.map(|next| row::width(&next.text, self.symbols)) {
            Some(Some(width)) => width >= own + 3,
            Some(None) => self.previous.is_none(),
            None => false,
        })
    }

    /// Refuses a 16x16 grid whose first row reads as a 4x4 puzzle, if its other rows have arrived.
    fn sixteen_rows<'a>(&self, line: &Passage<'a>, cursor: &mut Cursor<'a>) -> Result<Option<Found<'a>>, Starved> {
        let (mut ahead, mut higher) = (*cursor, 0);
        let is_row = |text: &str| text.chars().count() == SHORTEST && row::width(text, self.symbols).is_some();
        for _ in 1..SHORTEST {
            let Some(row) = ahead.content_if(Wait::No, is_row)? else { return Ok(None) };
            higher += usize::from(!self.is_four_by_four(row.trimmed()));
        }
        // One such line is likelier to be a mistyped 4x4.
        if higher < 2 || !is_row(line.trimmed()) {
            return Ok(None);
        }
        *cursor = ahead;
        let cause = "this line reads as a 4x4 puzzle, but the lines below have digits above 4: for a 16x16 grid pass --from grid";
        Ok(Some(Found::Line(Kind::Grid, Err(Fault::new(cause)))))
    }

    fn is_four_by_four(&self, text: &str) -> bool {
        Fields::find(text, self.symbols, SHORTEST).is_some_and(|fields| fields.puzzle.is_four_by_four(self.symbols))
    }

    /// The fault of a line among 4x4 puzzles that would otherwise start a grid and take them as its rows.
    fn damaged_four_by_four(&self, text: &str, cursor: &Cursor) -> Result<Option<Fault>, Starved> {
        let field = line::words(text).find_map(|word| Field::new(word, self.symbols, SHORTEST - 4));
        let Some(field) = field.filter(|field| field.len <= SHORTEST + 4) else { return Ok(None) };
        let follows_one = self.previous == Some(Kind::FourByFour);
        if field.len == SHORTEST {
            let cause = "this line has a digit above 4, but follows a 4x4 puzzle: for a 16x16 grid pass --from grid";
            return Ok(follows_one.then(|| Fault::new(cause).at(field.text)));
        }
        let is_among_them =
            follows_one || { *cursor }.content_if(self.wait(), |next| self.is_four_by_four(next))?.is_some();
        Ok(line::read(field.text, self.symbols).err().filter(|_| is_among_them))
    }
}
