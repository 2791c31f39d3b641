//! A record that has been found in the input but not yet parsed.

use std::sync::Arc;
use std::{fmt, io};

use itertools::Itertools;

use super::csv::Table;
use super::formats::{self, Format};
use super::options::ReadOptions;
use super::text::{
    LineFields, ParseError, Parsed, ReadError, Record, SHORTEST, Settings, SourceText, row, spreadsheet_number, words,
};
use super::unknown::{self, MAX_PICTURE};

/// One record of the input, not yet parsed. Finding it takes little time, and any thread may then parse it.
pub struct Frame {
    content: Content,
    /// Whether bytes up to its end could not be decoded.
    has_lost_text: bool,
}

pub(super) enum Content {
    Text(Unparsed),
    Picture(Vec<u8>, Box<ReadOptions>),
    Invalid(ReadError),
}

impl Frame {
    pub(super) fn new(content: Content, has_lost_text: bool) -> Self {
        Self { content, has_lost_text }
    }

    /// The line on which the record starts, from 1, or that of an error which framing found.
    pub fn line(&self) -> u64 {
        match &self.content {
            Content::Text(text) => text.source.line,
            Content::Picture(..) => 1,
            Content::Invalid(error) => error.line(),
        }
    }

    /// Whether the record is a picture, which is then the whole input.
    pub fn is_picture(&self) -> bool {
        matches!(self.content, Content::Picture(..))
    }

    /// The file of a picture that is within the limit, and the options to read it with.
    pub(crate) fn picture(&self) -> Option<(&[u8], &ReadOptions)> {
        match &self.content {
            Content::Picture(bytes, options) if bytes.len() <= MAX_PICTURE => Some((bytes, options)),
            _ => None,
        }
    }

    /// About how many bytes it holds, for a caller that gathers frames in bounded memory.
    pub fn size(&self) -> usize {
        match &self.content {
            Content::Text(text) => text.source.text.len(),
            Content::Picture(bytes, _) => bytes.len(),
            Content::Invalid(error) => error.text().len(),
        }
    }

    /// The failure of the input, if this stands for that and for no record.
    pub fn io_error(&self) -> Option<&io::Error> {
        if let Content::Invalid(error) = &self.content { error.io_error() } else { None }
    }

    /// Parses the record. Each unknown JSON key gets a warning, even if an earlier record had the same key.
    pub fn parse(self) -> Result<Record, ReadError> {
        self.parse_with(&mut |_| true)
    }

    /// Parses the record, with a warning for each unknown key that `is_new`.
    pub(super) fn parse_with(self, is_new: &mut dyn FnMut(&str) -> bool) -> Result<Record, ReadError> {
        match self.content {
            Content::Text(text) => {
                let mut parsed = text.parse(is_new);
                let columns = match &mut parsed {
                    Ok(record) => &mut record.columns,
                    Err(error) => error.columns_mut(),
                };
                columns.has_lost_text = self.has_lost_text;
                parsed
            }
            Content::Picture(bytes, _) if bytes.len() > MAX_PICTURE => {
                Err(ParseError::new(format!("the picture is larger than the limit of {} MiB", MAX_PICTURE >> 20))
                    .on_line(1))
            }
            Content::Picture(..) => Err(ReadError::on_line(1, "this is a picture, which only `load` reads")),
            Content::Invalid(error) => Err(error),
        }
    }
}

impl From<Result<Unparsed, ReadError>> for Content {
    fn from(text: Result<Unparsed, ReadError>) -> Self {
        text.map_or_else(Self::Invalid, Self::Text)
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").field("line", &self.line()).finish_non_exhaustive()
    }
}

/// A record's text, with all that parsing it needs to know of the input round it.
pub(super) struct Unparsed {
    pub(super) source: SourceText<'static>,
    pub(super) format: Format,
    pub(super) settings: Arc<Settings>,
    /// The table whose row it is.
    pub(super) table: Option<Arc<Table>>,
    pub(super) title: Option<String>,
    pub(super) warnings: Vec<String>,
    /// The titles above it that name a rule.
    pub(super) rule_titles: Vec<String>,
    /// A neighbour that may be meant as a part of it.
    pub(super) unapplied: Option<&'static str>,
}

impl Unparsed {
    fn read(&self) -> Parsed {
        match &self.table {
            Some(table) => table.read(&self.source.text, &self.settings, formats::read_field),
            None => self.format.read(&self.source.text, &self.settings),
        }
    }

    /// Whether it is more than a stray piece of some other kind of text. That takes more to show `among_prose`.
    pub(super) fn is_meant_as_puzzle(&self, among_prose: bool) -> bool {
        let (text, symbols) = (&*self.source.text, &self.settings.symbols);
        let lines = text.lines().filter(|line| !line.is_empty()).collect_vec();
        let is_square = || {
            let widths = lines.iter().filter_map(|line| row::width(line, symbols)).collect_vec();
            let size = row::usual_width(widths.iter().copied());
            size > 3 && widths.iter().filter(|&&width| width == size).count().abs_diff(size) < 3
        };
        let has_puzzle_shape = match self.format {
            Format::Csv if !among_prose => true,
            Format::Line | Format::Csv => {
                LineFields::find(text, symbols, SHORTEST).is_some()
                    || words(text).any(|word| spreadsheet_number(word).is_some())
            }
            Format::Grid => is_square(),
            Format::Killer => lines.len() > 4 && (!among_prose || text.contains(['=', ':'])),
            _ => !among_prose || text.len() > 80,
        };
        has_puzzle_shape || self.read().is_ok_and(|raw| raw.size > 3 || !among_prose)
    }

    /// The error for many rows of numbers that make no grid, which is not that one of them is too long.
    pub(super) fn table_error(&self) -> Option<ReadError> {
        let (first, rest) = self.source.text.split_once('\n').filter(|_| self.format == Format::Grid)?;
        (first.contains([',', ';']) && rest.lines().count() > 3)
            .then(|| unknown::text_error(first).within(&self.source))
    }

    fn parse(self, is_new: &mut dyn FnMut(&str) -> bool) -> Result<Record, ReadError> {
        let (source, settings) = (&self.source, &*self.settings);
        let mut raw = self.read().map_err(|error| error.within(source))?;
        if let Some(size) = settings.size.filter(|&size| size != raw.size) {
            let cause = format!("the puzzle is {0}x{0}, but the `size:` line above it says {size}", raw.size);
            return Err(ParseError::new(cause).on_line(source.line));
        }
        raw.label = self.title.or(raw.label);
        raw.warnings.extend(self.warnings);
        raw.mentions.extend(self.rule_titles.into_iter().map(|title| ("title", title)));
        raw.unapplied.extend(self.unapplied.map(str::to_owned));
        let unknown_keys = std::mem::take(&mut raw.unknown_keys);
        let mut record = raw.finish(settings, source)?;
        let unknown_keys = unknown_keys.iter().filter(|key| is_new(key));
        record.warnings.extend(unknown_keys.map(|key| format!("the unknown key \"{key}\" is ignored")));
        Ok(record)
    }
}
