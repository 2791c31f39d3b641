//! Tables with a column of puzzles.

use std::borrow::Cow;
use std::sync::Arc;

use super::line::{self, FieldPosition};
use super::text::columns::{DELIMITERS, bare, has_odd_quotes, has_open_quote, split, without};
use super::text::{
    Columns, Cursor, Field, LineFields, ParseError, Parsed, RawPuzzle, ReadFn, SHORTEST, Settings, SourceText, Symbols,
    Wait, excerpt, has_clue, names_a_variant, read_dimensions, read_rules, read_switch, spreadsheet_number, trim,
};
use crate::BlockShape;

const PUZZLE_NAMES: &[&str] = &["puzzle", "quizzes", "quiz", "question"];
const SOLUTION_NAMES: &[&str] = &["solution", "solutions", "answer"];
const LABEL_NAMES: &[&str] = &["label", "name", "title"];
const CLUE_NAMES: &[&str] = &["cage", "block", "boxes", "sums", "constraint", "areas", "layout"];

/// A quote that is still open after this many lines is taken to be a stray one.
const MAX_FIELD_LINES: usize = 100;

/// What a header row says about the rows below it.
pub(super) struct Table {
    delimiter: char,
    /// The headers of every column but the puzzle's.
    headers: Arc<[String]>,
    puzzle: usize,
    solution: Option<usize>,
    label: Option<usize>,
    rules: Option<usize>,
    block: Option<usize>,
    diagonal: Option<usize>,
    /// The columns whose names suggest clues that no reader takes, with those names.
    clues: Vec<(usize, String)>,
}

impl Table {
    /// The table under a line that names a puzzle column and at least one other.
    pub(super) fn from_header(line: &str) -> Option<Self> {
        DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter)).find_map(|delimiter| {
            let names = split(line, delimiter);
            let puzzle = column(&names, PUZZLE_NAMES)?;
            (names.iter().filter(|name| !bare(name).is_empty()).count() > 1)
                .then(|| Self::new(&names, delimiter, puzzle))
        })
    }

    /// The table under a line of unknown names, if there is one for each field of the first row.
    pub(super) fn from_first_row(header: &str, row: &str, found: &LineFields) -> Option<Self> {
        let delimiter = line::delimiter_beside(row, found.puzzle.text)?;
        let (names, fields) = (split(header, delimiter), split(row, delimiter));
        let position = |text: &str| fields.iter().position(|field| bare(field) == text);
        if names.len() != fields.len() || names.iter().filter(|name| !bare(name).is_empty()).count() < 2 {
            return None;
        }
        let table = Self::new(&names, delimiter, position(found.puzzle.text)?);
        Some(Self { solution: table.solution.or(found.solution.and_then(position)), ..table })
    }

    fn new(names: &[Cow<str>], delimiter: char, puzzle: usize) -> Self {
        let other = |wanted| column(names, wanted).filter(|&column| column != puzzle);
        let (solution, label, rules) = (other(SOLUTION_NAMES), other(LABEL_NAMES), other(&["rules"]));
        let (block, diagonal) = (other(&["block", "blocks"]), other(&["diagonal", "diagonals"]));
        let is_clue =
            |name: &str| names_a_variant(name) || CLUE_NAMES.iter().any(|part| name.to_lowercase().contains(part));
        let clues = names.iter().map(|name| excerpt(bare(name))).enumerate();
        let clues = clues.filter(|(column, name)| *column != puzzle && is_clue(name)).collect();
        Self {
            delimiter,
            headers: without(names, puzzle).into(),
            puzzle,
            solution,
            label,
            rules,
            block,
            diagonal,
            clues,
        }
    }

    /// Where the puzzles stand, unless another column may change them.
    pub(super) fn position(&self) -> Option<FieldPosition> {
        (self.rules.is_none() && self.block.is_none() && self.diagonal.is_none() && self.clues.is_empty())
            .then_some(FieldPosition::Column { delimiter: self.delimiter as u8, column: self.puzzle })
    }

    /// The whole row that starts with this line, since a quoted field may hold line breaks.
    pub(super) fn frame<'a>(
        &self,
        first: SourceText<'a>,
        symbols: &Symbols,
        cursor: &mut Cursor<'a>,
    ) -> SourceText<'a> {
        if !has_open_quote(&first.text, self.delimiter) {
            return first;
        }
        let has_puzzle = |line: &SourceText| {
            line.text
                .split(self.delimiter)
                .nth(self.puzzle)
                .is_some_and(|field| Field::new(bare(field), symbols, SHORTEST).is_some())
        };
        let (mut ahead, mut lines) = (*cursor, vec![first]);
        while lines.len() < MAX_FIELD_LINES
            && let Some(line) = ahead.line_if(Wait::unless(has_puzzle(&lines[0])))
            // A stray quote must not swallow the next row.
            && !(has_puzzle(&lines[0]) && has_puzzle(&line))
        {
            let closes = has_odd_quotes(&line.text);
            lines.push(line);
            if closes {
                *cursor = ahead;
                return SourceText::join(&lines);
            }
        }
        lines.swap_remove(0)
    }

    /// Whether a line is one of the table's rows, as against another header or no row at all.
    pub(super) fn has_row(&self, line: &str, settings: &Settings) -> bool {
        // Nearly every row has a line of 81 symbols in place, which spares it being split here.
        if line.len() > 81 && line.split(self.delimiter).nth(self.puzzle).is_some_and(|field| field.len() == 81) {
            return true;
        }
        let fields = split(line, self.delimiter);
        let Some(text) = fields.get(self.puzzle).map(|field| bare(field)).filter(|field| !field.is_empty()) else {
            return fields.len() > 1;
        };
        // An unquoted delimiter may have pushed the puzzle out of its column.
        let fits = || fields.len() <= self.headers.len() + 1 && Self::from_header(line).is_none();
        fields.len() > 1 && (Field::new(text, &settings.symbols, settings.shortest).is_some() || fits())
    }

    /// Whether a line that starts with `#` is a row, as against a remark or a puzzle that is commented out.
    fn has_hash_row(&self, line: &str, settings: &Settings, read_field: ReadFn) -> bool {
        let fields = split(line, self.delimiter);
        let text = fields.get(self.puzzle).map_or("", |field| bare(unhashed(field)));
        if Field::new(text, &settings.symbols, settings.shortest).is_some() || read_field(text, settings).is_ok() {
            return self.puzzle > 0;
        }
        // A row whose puzzle is damaged, or is a spreadsheet's `#N/A`, must not vanish either.
        !is_remark(line) && (fields.len() == self.headers.len() + 1 || has_open_quote(line, self.delimiter))
    }

    /// Reads a row, whose puzzle may be in any format that `read_field` knows.
    pub(super) fn read(&self, row: &str, settings: &Settings, read_field: ReadFn) -> Parsed {
        let fields = split(row, self.delimiter);
        let field = |column: Option<usize>| Some(bare(fields.get(column?)?)).filter(|field| !field.is_empty());
        let missing = || ParseError::new(format!("the row has no puzzle in column {}", self.puzzle + 1));
        let parsed = field(Some(self.puzzle)).ok_or_else(missing).and_then(|text| {
            let mut raw = read_field(text, settings)?;
            // Words such as `none` in the solution column claim no solution.
            let solution =
                field(self.solution).filter(|text| text.len() == raw.size.pow(2) || text.contains(char::is_numeric));
            let read = |text| spreadsheet_number(text).map_or_else(|| settings.symbols.read_line(text), Err);
            raw.solution = solution.map(read).or(raw.solution);
            raw.label = self.label.and_then(|column| Some(trim(fields.get(column)?).to_owned())).or(raw.label);
            raw.rules = field(self.rules).map(read_rules).transpose()?.or(raw.rules);
            if let Some(value) = field(self.block) {
                match read_dimensions(value) {
                    Some((height, width)) => raw.block = Some(BlockShape { height, width }),
                    None => raw.unapplied.push(format!("`{}`, which is not a block shape such as 3x2", excerpt(value))),
                }
            }
            raw.diagonal |= field(self.diagonal).is_some_and(|value| read_switch(value) != Some(false));
            // A word or a small number in such a column describes the puzzle, as a count of its cages does.
            let holds_clues = |value: &&str| {
                value.matches(|c: char| c.is_ascii_digit()).count() > 3
                    || value.len() >= raw.size.pow(2).clamp(9, 36)
                    || has_clue(value)
                    || read_switch(value) == Some(true)
            };
            if let Some((name, value)) =
                self.clues.iter().find_map(|(column, name)| Some((name, field(Some(*column)).filter(holds_clues)?)))
            {
                let help =
                    "put the whole puzzle in the puzzle column as JSON, or remove this column if it holds no rule";
                return Err(ParseError::new(format!(
                    "the column `{name}` seems to hold rules, which cannot be read there"
                ))
                .help(help)
                .at(value));
            }
            if has_open_quote(row, self.delimiter) {
                raw.warnings.push("a quote in this row is never closed, so it is read as plain text".into());
            }
            let is_spare = |column| column != self.puzzle && ![self.rules, self.diagonal].contains(&Some(column));
            let spare = (0..fields.len()).filter(|&column| is_spare(column)).map(|column| &*fields[column]);
            Ok(raw.with_fields_beside(spare))
        });
        let mut values = without(&fields, self.puzzle);
        values.resize(values.len().max(self.headers.len()), String::new());
        line::with_columns(parsed, Columns::new(Some(Arc::clone(&self.headers)), values))
    }
}

/// Whether a line that starts with `#` is a header or a row, and so no comment. The cursor stands after it.
pub(super) fn is_hash_content(
    line: &str,
    table: Option<&Table>,
    settings: &Settings,
    read_field: ReadFn,
    mut ahead: Cursor,
) -> bool {
    if !line.starts_with('#') || !line.contains(DELIMITERS) {
        return false;
    }
    if let Some(header) = Table::from_header(line) {
        // A remark may list words, `puzzle` among them. A header has a puzzle under that word.
        let heads = |row: SourceText| {
            let fields = split(&row.text, header.delimiter);
            let text = fields.get(header.puzzle).map_or("", |field| bare(field));
            let has_blanks = |raw: RawPuzzle| raw.givens.is_none_or(|givens| givens.digits().contains(&0));
            fields.len() == header.headers.len() + 1 && read_field(text, settings).is_ok_and(has_blanks)
        };
        return line[1..].starts_with(header.delimiter) || ahead.line().is_some_and(heads);
    }
    match table {
        Some(table) => table.has_hash_row(line, settings, read_field),
        None if line[1..].starts_with(DELIMITERS) && !is_numbered_line(line, settings) => {
            let heads = |row: SourceText| {
                LineFields::find(&row.text, &settings.symbols, settings.shortest)
                    .is_some_and(|fields| Table::from_first_row(line, &row.text, &fields).is_some())
            };
            ahead.line().is_some_and(heads)
        }
        None => is_numbered_line(line, settings),
    }
}

/// Whether a line is a name such as `#12`, a delimiter and a puzzle, which is a row even with no header above it.
pub(super) fn is_numbered_line(line: &str, settings: &Settings) -> bool {
    let Some((name, rest)) = line.split_once(DELIMITERS) else { return false };
    let is_name = name.starts_with('#') && name.len() < SHORTEST && !is_remark(name);
    let fields = is_name.then(|| LineFields::find(rest, &settings.symbols, SHORTEST)).flatten();
    fields.is_some_and(|fields| !fields.puzzle.is_full && line::delimiter_beside(line, fields.puzzle.text).is_some())
}

fn is_remark(line: &str) -> bool {
    line.starts_with("# ")
}

/// A first field without the `#` that NumPy and others put before a header.
fn unhashed(field: &str) -> &str {
    field.strip_prefix('#').unwrap_or(field)
}

fn column(names: &[Cow<str>], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| names.iter().position(|name| bare(unhashed(name)).eq_ignore_ascii_case(wanted)))
}
