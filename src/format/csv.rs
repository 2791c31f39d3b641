//! Tables with a column of puzzles, and the other fields of a puzzle's line.

use std::borrow::Cow;
use std::sync::Arc;

use super::classic::Place;
use super::draft::{Draft, read_rules};
use super::error::{Fault, Spot};
use super::line::{self, Field, Fields};
use super::source::{Cursor, Passage, Starved, trim};
use super::{Columns, Symbols, strings};

const DELIMITERS: [char; 3] = ['\t', ';', ','];
const PUZZLE_NAMES: &[&str] = &["puzzle", "quizzes", "quiz", "question"];
const SOLUTION_NAMES: &[&str] = &["solution", "solutions", "answer"];
const LABEL_NAMES: &[&str] = &["label", "name", "title"];

/// A quote that is still open after this many lines is taken to be a stray one.
const MAX_FIELD_LINES: usize = 100;

/// Fields beyond this many stay together in the last, which bounds a row's memory.
const MAX_FIELDS: usize = 4096;

/// What a header row says about the rows below it.
pub(super) struct Table {
    delimiter: char,
    /// The headers of every column but the puzzle's.
    headers: Arc<[String]>,
    puzzle: usize,
    solution: Option<usize>,
    label: Option<usize>,
    rules: Option<usize>,
}

impl Table {
    /// The table under a line that names a puzzle column and at least one other.
    pub(super) fn from_header(line: &str) -> Option<Self> {
        DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter)).find_map(|delimiter| {
            let names = split(line, delimiter);
            let puzzle = column(&names, PUZZLE_NAMES)?;
            (names.iter().filter(|name| !name.is_empty()).count() > 1).then(|| Self::new(&names, delimiter, puzzle))
        })
    }

    /// The table under a line of unknown names, if there is one for each field of the first row.
    pub(super) fn from_first_row(header: &str, row: &str, found: &Fields) -> Option<Self> {
        let delimiter = delimiter_beside(row, found.puzzle.text)?;
        let (names, fields) = (split(header, delimiter), split(row, delimiter));
        let position = |text: &str| fields.iter().position(|field| field == text);
        if names.len() != fields.len() || names.iter().filter(|name| !name.is_empty()).count() < 2 {
            return None;
        }
        let table = Self::new(&names, delimiter, position(found.puzzle.text)?);
        Some(Self { solution: table.solution.or(found.solution.and_then(position)), ..table })
    }

    fn new(names: &[Cow<str>], delimiter: char, puzzle: usize) -> Self {
        let other = |wanted| column(names, wanted).filter(|&column| column != puzzle);
        let (solution, label, rules) = (other(SOLUTION_NAMES), other(LABEL_NAMES), other(&["rules"]));
        Self { delimiter, headers: without(names, puzzle).into(), puzzle, solution, label, rules }
    }

    /// Where the puzzles stand, unless another column may change them.
    pub(super) fn place(&self) -> Option<Place> {
        self.rules.is_none().then_some(Place::Column { delimiter: self.delimiter as u8, column: self.puzzle })
    }

    /// The whole row that starts with this line, since a quoted field may hold line breaks.
    pub(super) fn gather<'a>(&self, first: Passage<'a>, cursor: &mut Cursor<'a>) -> Result<Passage<'a>, Starved> {
        let has_odd_quotes = |line: &Passage| memchr::memchr_iter(b'"', line.text.as_bytes()).count() % 2 == 1;
        if !has_odd_quotes(&first) || !first.text.split(self.delimiter).any(|field| field.starts_with('"')) {
            return Ok(first);
        }
        let (mut ahead, mut lines) = (*cursor, vec![first]);
        while lines.len() < MAX_FIELD_LINES
            && let Some(line) = ahead.line()?
        {
            let closes = has_odd_quotes(&line);
            lines.push(line);
            if closes {
                *cursor = ahead;
                return Ok(Passage::join(&lines));
            }
        }
        Ok(lines.swap_remove(0))
    }

    /// Reads a row. Gives `None` for a line that does not fit the table: another header, or no row at all.
    pub(super) fn read(
        &self,
        row: &str,
        symbols: &Symbols,
        shortest: usize,
    ) -> Option<(Result<Draft, Fault>, Columns)> {
        let fields = split(row, self.delimiter);
        let field = |column: Option<usize>| Some(bare(fields.get(column?)?)).filter(|field| !field.is_empty());
        let puzzle = field(Some(self.puzzle));
        let draft = match puzzle {
            _ if fields.len() == 1 => return None,
            Some(text) => match strings::read_field(text, symbols, shortest) {
                Err(_) if Self::from_header(row).is_some() => return None,
                // An unquoted delimiter has pushed the puzzle out of its column.
                Err(_) if fields.len() > self.headers.len() + 1 && Field::new(text, symbols, shortest).is_none() => {
                    return None;
                }
                draft => draft,
            },
            None => Err(Fault::new(format!("the row has no puzzle in column {}", self.puzzle + 1))),
        };
        let draft = draft.and_then(|mut draft| {
            // Words such as `none` in the solution column claim no solution.
            let solution =
                field(self.solution).filter(|text| text.len() == draft.size.pow(2) || text.contains(char::is_numeric));
            let read = |text| line::mangled(text).map_or_else(|| symbols.read_line(text), Err);
            draft.solution = solution.map(read).or(draft.solution);
            draft.label = self.label.and_then(|column| Some(fields.get(column)?.to_string())).or(draft.label);
            draft.rules = field(self.rules).map(read_rules).transpose()?.or(draft.rules);
            Ok(draft)
        });
        let mut values = without(&fields, self.puzzle);
        values.resize(values.len().max(self.headers.len()), String::new());
        Some((draft, Columns { headers: Some(Arc::clone(&self.headers)), values }))
    }
}

fn column(names: &[Cow<str>], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
}

fn without(fields: &[Cow<str>], skipped: usize) -> Vec<String> {
    fields.iter().enumerate().filter(|&(column, _)| column != skipped).map(|(_, field)| field.as_ref().into()).collect()
}

/// A field without the `'` or `="..."` that keeps a spreadsheet from reading it as a number.
fn bare(field: &str) -> &str {
    field.trim_start_matches(['\'', '=', '"']).trim_end_matches('"')
}

/// Whether a line is a spreadsheet's row with nothing in it.
pub(super) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| DELIMITERS.contains(&c) || c == '"' || c == ' ')
}

/// The fields of a row, trimmed and unquoted. They are slices of it unless its quoting needs a CSV parser.
fn split(row: &str, delimiter: char) -> Vec<Cow<'_, str>> {
    let mut fields = Vec::with_capacity(8);
    let has_quotes = row.contains('"');
    for field in row.splitn(MAX_FIELDS, delimiter).map(trim) {
        let unquoted = field.strip_prefix('"').and_then(|field| field.strip_suffix('"')).map_or(field, trim);
        if has_quotes && unquoted.contains('"') {
            return split_quoted(row, delimiter);
        }
        fields.push(unquoted.into());
    }
    fields
}

fn split_quoted(row: &str, delimiter: char) -> Vec<Cow<'_, str>> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter as u8).build();
    let (mut rest, mut buffer, mut fields) = (row.as_bytes(), vec![0; row.len()], Vec::new());
    while fields.len() < MAX_FIELDS {
        let (result, taken, len) = reader.read_field(rest, &mut buffer);
        fields.push(trim(&String::from_utf8_lossy(&buffer[..len])).to_owned().into());
        rest = &rest[taken..];
        if result != (csv_core::ReadFieldResult::Field { record_end: false }) {
            break;
        }
    }
    fields
}

/// The text before and after a slice of a line.
fn around<'a>(line: &'a str, piece: &str) -> Option<(&'a str, &'a str)> {
    Spot::of(piece).range_in(line).map(|range| (&line[..range.start], &line[range.end..]))
}

fn delimiter_beside(line: &str, puzzle: &str) -> Option<char> {
    let (before, after) = around(line, puzzle)?;
    let is_filler = |c: &char| "\"'= ".contains(*c);
    let neighbours = [after.chars().find(|c| !is_filler(c)), before.chars().rfind(|c| !is_filler(c))];
    neighbours.into_iter().flatten().find(|c| DELIMITERS.contains(c) || matches!(c, ':' | '|'))
}

/// The other fields of a line that has no header. A comment is one field.
pub(super) fn columns_beside(line: &str, puzzle: &str) -> Columns {
    let Some((before, after)) = around(line, puzzle) else { return Columns::default() };
    let values = match delimiter_beside(line, puzzle) {
        Some(delimiter) => {
            let fields = split(line, delimiter);
            without(&fields, fields.iter().position(|field| bare(field) == puzzle).unwrap_or(fields.len()))
        }
        None => {
            let (after, comment) = after.split_once('#').unwrap_or((after, ""));
            let words = before.split_whitespace().chain(after.split_whitespace()).chain([trim(comment)]);
            words.filter(|word| !bare(word).is_empty()).take(MAX_FIELDS).map(String::from).collect()
        }
    };
    Columns { headers: None, values }
}
