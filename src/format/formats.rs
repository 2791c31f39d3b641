//! The list of formats, each with its name, test, framing, reader and writer.

use std::fmt;

use super::fpuzzles::Target;
use super::text::{
    Cursor, Field, Framed, ParseError, Parsed, ReadFn, RecordKind, Settings, SourceText, Start, Symbols, Unsupported,
    spreadsheet_number, within_limit,
};
use super::{fpuzzles, grid, iss, json, keen, killer, line, link, marks, opensudoku, ps, short, solo, sumocue};
use crate::{Grid, Puzzle};

/// Whether a record of a format could start with a line.
type TestFn = fn(&Start) -> bool;

/// Passes the rest of the record without parsing it. It gives `None` if the next lines belie the test.
type FrameFn = for<'a> fn(&Start<'_, 'a>, &mut Cursor<'a>) -> Option<Framed<'a>>;

type WriteFn = Option<fn(&Puzzle) -> Result<String, Unsupported>>;

struct Entry(Format, &'static str, TestFn, FrameFn, ReadFn, WriteFn);

/// The formats, in the order in which they are tried.
///
/// A JSON array, a table and an XML document hold many records, so the framer opens those itself, and comes here for what is left.
#[rustfmt::skip]
static FORMATS: &[Entry] = &[
    Entry(Format::Json,       "json",       |_| false,     one_line,       json::read,       Some(json::write)),
    Entry(Format::Csv,        "csv",        |_| false,     line::frame,    line::read,       None),
    Entry(Format::OpenSudoku, "opensudoku", |_| false,     one_line,       opensudoku::read, None),
    Entry(Format::SumoCue,    "sumocue",    sumocue::test, sumocue::frame, sumocue::read,    None),
    Entry(Format::Ps,         "ps",         ps::test,      ps::frame,      ps::read,         Some(ps::write)),
    Entry(Format::Iss,        "iss",        iss::test,     iss::frame,     iss::read,        Some(iss::write)),
    Entry(Format::Solo,       "solo",       solo::test,    one_line,       solo::read,       None),
    Entry(Format::Keen,       "keen",       keen::test,    one_line,       keen::read,       None),
    Entry(Format::SudokuPad,  "sudokupad",  link::test,    link::frame,    link::read,       Some(|puzzle| link::write(puzzle, None))),
    Entry(Format::Fpuzzles,   "fpuzzles",   link::test,    link::frame,    link::read,       Some(|puzzle| fpuzzles::write(puzzle, None, Target::Editor))),
    Entry(Format::Short,      "short",      short::test,   one_line,       short::read,      None),
    Entry(Format::Marks,      "marks",      marks::test,   marks::frame,   marks::read,      None),
    Entry(Format::Killer,     "killer",     killer::test,  killer::frame,  killer::read,     Some(killer::write)),
    Entry(Format::Line,       "line",       line::test,    line::frame,    line::read,       Some(line::write)),
    Entry(Format::Grid,       "grid",       |_| true,      grid::frame,    grid::read,       None),
];

fn one_line<'a>(start: &Start<'_, 'a>, _: &mut Cursor<'a>) -> Option<Framed<'a>> {
    start.alone(RecordKind::Line)
}

/// Frames the record that starts here, if one does. The caller may have `named` its format.
pub(super) fn frame<'a>(
    start: &Start<'_, 'a>,
    named: Option<Format>,
    cursor: &mut Cursor<'a>,
) -> Option<(Format, Framed<'a>)> {
    let only = match named {
        None | Some(Format::Csv) => (line::is_classic(start) && !marks::is_line(start)).then_some(Format::Line),
        Some(Format::Line | Format::Grid | Format::Killer | Format::Marks) => named,
        // A link may carry any program's string.
        Some(_) if link::test(start) => Some(Format::SudokuPad),
        Some(format @ (Format::Json | Format::Fpuzzles | Format::SudokuPad)) => {
            let error = ParseError::new(format!("this line is not in the {format} format"));
            return Some((format, (RecordKind::Line, Err(error.within(start.line)))));
        }
        Some(_) => named,
    };
    for &Entry(format, _, test, frame, ..) in FORMATS {
        if only.map_or_else(|| test(start), |only| only == format)
            && let Some(framed) = frame(start, cursor)
        {
            return Some((format, framed));
        }
    }
    None
}

/// Reads a table's field, which may hold a line, JSON, a link or another program's string.
pub(super) fn read_field(text: &str, settings: &Settings) -> Parsed {
    if text.starts_with('{') {
        return json::read(text, settings);
    }
    if !Field::new(text, &settings.symbols, settings.shortest).is_some_and(|field| field.is_classic) {
        let field = SourceText::whole(text);
        let start = Start::new(&field, None, settings);
        let mut strings = FORMATS.iter().take_while(|Entry(format, ..)| *format != Format::Killer);
        if let Some(Entry(.., read, _)) = strings.find(|Entry(_, _, test, ..)| test(&start)) {
            return read(text, settings);
        }
        if text.contains(char::is_whitespace) {
            return read_field(&text.replace(char::is_whitespace, ""), settings);
        }
        if text.chars().count() < settings.shortest {
            return Err(spreadsheet_number(text).unwrap_or(ParseError::not(text, "a puzzle")));
        }
    }
    line::read_field(text, &settings.symbols)
}

/// A way of writing a puzzle down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The native JSON, which holds every puzzle, or an array of givens.
    Json,
    /// The givens on one line, row by row.
    Line,
    /// A table with a column of puzzles.
    Csv,
    /// The givens as rows, with or without borders.
    Grid,
    /// A killer typed as a map or a list of cages.
    Killer,
    /// The `3x3::k:` string of SumoCue and JSudoku.
    Ps,
    /// A killer in 81 characters: sums, and pointers that lead to them.
    Short,
    /// A string of the Interactive Sudoku Solver.
    Iss,
    /// The JSON of f-puzzles, or a link that carries it.
    Fpuzzles,
    /// A link that opens the puzzle in SudokuPad.
    SudokuPad,
    /// A game id of Solo, from Simon Tatham's puzzles.
    Solo,
    /// Pencil marks: a candidate grid, a line of N*N*N symbols or a HoDoKu string.
    Marks,
    /// The `SumoCueV1` string of SumoCue.
    SumoCue,
    /// The XML of OpenSudoku.
    OpenSudoku,
    /// A game id of Keen, the KenKen among Simon Tatham's puzzles.
    Keen,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Json,
        Self::Line,
        Self::Csv,
        Self::Grid,
        Self::Killer,
        Self::Ps,
        Self::Short,
        Self::Iss,
        Self::Fpuzzles,
        Self::SudokuPad,
        Self::Solo,
        Self::Marks,
        Self::SumoCue,
        Self::OpenSudoku,
        Self::Keen,
    ];

    fn entry(self) -> &'static Entry {
        FORMATS.iter().find(|Entry(format, ..)| *format == self).expect("every format is in the list")
    }

    pub(super) fn read(self, text: &str, settings: &Settings) -> Parsed {
        let Entry(.., read, _) = self.entry();
        read(text, settings)
    }

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        self.entry().1
    }

    /// The format of that name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// Whether [`write()`] writes this format.
    pub fn is_writable(self) -> bool {
        matches!(self.entry(), Entry(.., Some(_)))
    }

    /// Whether it carries the solution, so that a site can confirm a player's solve.
    pub fn holds_solution(self) -> bool {
        matches!(self, Self::Fpuzzles | Self::SudokuPad)
    }

    /// Whether [`write()`] keeps a puzzle's label, author and [notes](Puzzle::notes) in this format.
    pub fn holds_notes(self) -> bool {
        matches!(self, Self::Json | Self::Killer | Self::Fpuzzles | Self::SudokuPad)
    }

    /// The simplest one-line format that holds a puzzle's clues and notes: [`Line`](Self::Line) for plain Sudoku,
    /// otherwise [`Json`](Self::Json). Writing the puzzle in it never fails.
    pub fn simplest_for(puzzle: &Puzzle) -> Self {
        let is_plain = puzzle.geometry().block_shape().is_some() && line::check(puzzle).is_ok();
        if is_plain && puzzle.notes().is_none() { Self::Line } else { Self::Json }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A puzzle that a format cannot hold, or a format that is only read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {format} format cannot {}", match lacks { Some(Unsupported(what)) => format!("hold {what}"), None => "be written".into() })]
pub struct WriteError {
    format: Format,
    lacks: Option<Unsupported>,
}

/// Writes a puzzle so that it reads back with the same rules and clues, or refuses.
///
/// The text has no final line ending. Puzzles written one after another, each followed by a line ending, read back
/// one by one. Unless the format [holds them](Format::holds_notes), the label, author and notes are left out.
///
/// ```
/// use sumoku::format::{Format, write};
///
/// let puzzle = r#"{"N": 4, "diagonal": true}"#.parse()?;
/// let error = write(&puzzle, Format::Line).unwrap_err();
/// assert_eq!(error.to_string(), "the line format cannot hold diagonals");
/// # Ok::<(), sumoku::format::ReadError>(())
/// ```
pub fn write(puzzle: &Puzzle, format: Format) -> Result<String, WriteError> {
    let Entry(.., Some(write)) = format.entry() else { return Err(WriteError { format, lacks: None }) };
    // Saved games and generated puzzles rely on JSON's holding every puzzle.
    let text = if format == Format::Json { write(puzzle) } else { write(puzzle).and_then(within_limit) };
    text.map_err(|lacks| WriteError { format, lacks: Some(lacks) })
}

/// Like [`write()`], with the solution too if the format [holds one](Format::holds_solution).
pub fn write_with_solution(puzzle: &Puzzle, solution: &Grid, format: Format) -> Result<String, WriteError> {
    let text = match format {
        Format::SudokuPad => link::write(puzzle, Some(solution)),
        Format::Fpuzzles => fpuzzles::write(puzzle, Some(solution), Target::Editor),
        _ => return write(puzzle, format),
    };
    text.map_err(|lacks| WriteError { format, lacks: Some(lacks) })
}

impl Symbols {
    /// A puzzle in the simplest form that holds it, which is a line or JSON.
    pub fn write_puzzle(&self, puzzle: &Puzzle) -> String {
        match Format::simplest_for(puzzle) {
            Format::Line => self.write(puzzle.givens()),
            _ => self.write_json(puzzle),
        }
    }

    /// A puzzle as JSON that reads back with this alphabet.
    pub fn write_json(&self, puzzle: &Puzzle) -> String {
        let json = write(puzzle, Format::Json).expect("JSON holds every puzzle");
        if self.is_standard() || puzzle.givens().is_empty() {
            return json;
        }
        let mut object: serde_json::Value = serde_json::from_str(&json).expect("it was written as JSON");
        object["givens"] = self.write(puzzle.givens()).into();
        object.to_string()
    }
}
