//! The views in which a command offers its results.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anstyle::Style;
use sumoku::format::Symbols;
use sumoku::logic::{AFTER_MISTAKES, MistakeReport};
use sumoku::render::html;
use sumoku::{ClassicGrid, Digit, Puzzle};

use super::problem::Problem;
use super::record::Record;
use crate::cli::draw::Drawing;
use crate::cli::input::Entry;
use crate::cli::messages::Log;
use crate::cli::style::{BAD, PLAIN};

/// What a command found out about a puzzle. Only the view that is written is asked for.
pub trait Report {
    /// The answer on one line.
    fn line(&self, subject: &Subject) -> String;

    /// The library's report. The label, the rules and the `message` are added to its fields.
    fn record(&self, _: &Subject) -> Record {
        Record::empty()
    }

    /// The answer for people.
    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        document.paragraph(PLAIN, &self.line(subject));
    }

    /// The answer as sections of a web page.
    fn html(&self, subject: &Subject) -> String {
        html::notice(&self.line(subject))
    }

    /// What is amiss. The warnings, the `message` and the exit status all follow from this.
    fn problems(&self) -> Vec<Problem> {
        Vec::new()
    }

    /// Tells the reader of the [`line`](Self::line) what that has no room for.
    fn beside_line(&self, _: &Subject, _: &mut Log) {}

    /// The puzzle that was made, as JSON. It takes the record's place, so that every command reads it.
    fn product(&self, _: &Subject) -> Option<String> {
        None
    }

    /// `false` for a report that only closes a list for people, and has no line or fields.
    fn is_record(&self) -> bool {
        true
    }

    /// Whether it is worth showing even if Ctrl-C cut the work short.
    fn survives_interrupt(&self) -> bool {
        false
    }

    /// A report is left out if an earlier one had the same key.
    fn key(&self) -> Option<Key> {
        None
    }
}

/// Results that are about no one puzzle, in the same three views.
pub trait Table {
    fn lines(&self) -> Vec<String>;

    fn rows(&self) -> Vec<Record>;

    fn document(&self, document: &mut dyn Document);

    /// The rows, unless a format that can nest values has a better way to hold them.
    fn objects(&self) -> Vec<Record> {
        self.rows()
    }

    /// Tells the reader of the lines or rows what those have no room for.
    fn beside_rows(&self, _: &mut Log) {}
}

/// Output for people, which the writer lays out.
pub trait Document {
    /// Names the puzzle, with a remark if there is one.
    fn heading(&mut self, subject: &Subject, remark: Option<(Style, &str)>);

    /// A paragraph in several styles.
    fn spans(&mut self, spans: &[(Style, &str)]);

    /// A line that must not be wrapped.
    fn line(&mut self, style: Style, text: &str);

    fn drawing(&mut self, drawing: &Drawing);

    fn paragraph(&mut self, style: Style, text: &str) {
        self.spans(&[(style, text)]);
    }

    fn mistakes(&mut self, mistakes: &[MistakeReport]) {
        for mistake in mistakes {
            self.paragraph(BAD, &mistake.text);
        }
        if !mistakes.is_empty() {
            self.paragraph(PLAIN, AFTER_MISTAKES);
        }
    }
}

/// The puzzle that a report is about, and the user's symbols.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub entry: &'a Entry,
    pub symbols: &'a Symbols,
    /// How many reports on this puzzle came before.
    pub part: u64,
}

impl<'a> Subject<'a> {
    pub fn puzzle(&self) -> &'a Puzzle {
        self.entry.puzzle()
    }

    pub fn symbol(&self, digit: Digit) -> char {
        self.symbols.symbol(digit, self.puzzle().size())
    }
}

/// What tells one puzzle from another in 36 bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key([u32; 9]);

impl Key {
    /// Each row is a decimal number.
    pub fn of_classic(grid: &ClassicGrid) -> Self {
        let rows = grid.digits().as_chunks::<9>().0;
        Self(std::array::from_fn(|row| rows[row].iter().fold(0, |number, &digit| number * 10 + u32::from(digit))))
    }

    /// Any other puzzle does not fit, so it gets 128 bits of hashes, and a number that no row is. Only its clues count.
    pub fn of(puzzle: &Puzzle) -> Self {
        if let Some(grid) = puzzle.as_classic() {
            return Self::of_classic(&grid);
        }
        let (hasher, nameless) = (BuildHasherDefault::<DefaultHasher>::default(), puzzle.clone().without_metadata());
        Self(std::array::from_fn(|word| if word < 4 { hasher.hash_one((word, &nameless)) as u32 } else { u32::MAX }))
    }
}
