//! The views in which a command offers its results.

use anstyle::Style;
use itertools::Itertools;
use serde_json::Value;
use sumoku::format::{self, Format, Symbols};
use sumoku::{ClassicGrid, Digit, Grid, Puzzle};

use super::field::Fields;
use super::key::Key;
use super::problem::Problem;
use crate::cli::draw::Drawing;
use crate::cli::input::Entry;
use crate::cli::messages::Log;
use crate::cli::style::{PLAIN, STRONG};

/// What a command found out about a puzzle. Only the view that is written is asked for.
pub trait Report {
    /// The answer on one line.
    fn line(&self, subject: &Subject) -> String;

    /// The answer as named values. The label, the rules and the `message` are added to them.
    fn fields(&self, _: &Subject) -> Fields {
        Fields::new()
    }

    /// The answer for people.
    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        document.paragraph(PLAIN, &self.line(subject));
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

    fn rows(&self) -> Vec<Fields>;

    fn document(&self, document: &mut dyn Document);

    /// The rows, unless a format that can nest values has a better way to hold them.
    fn objects(&self) -> Vec<Fields> {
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

    fn step(&mut self, step: &PicturedStep) {
        self.drawing(&step.drawing);
        let heading = format!("{}{}: ", step.title, PicturedStep::sources(&step.uses));
        self.spans(&[(PLAIN, &format!("{}. ", step.number)), (STRONG, &heading), (PLAIN, &step.text)]);
    }
}

/// A step of an explanation, with its picture.
pub struct PicturedStep<'a> {
    pub number: usize,
    pub title: String,
    pub text: String,
    /// The numbers of the earlier steps that it cites.
    pub uses: Vec<usize>,
    pub drawing: Drawing<'a>,
}

impl PicturedStep<'_> {
    /// What follows the title of a step that cites these: " (from 3, 5)".
    pub fn sources(uses: &[usize]) -> String {
        if uses.is_empty() { String::new() } else { format!(" (from {})", uses.iter().join(", ")) }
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

    /// A grid on one line.
    pub fn grid_text(&self, grid: &Grid) -> String {
        match ClassicGrid::from_grid(grid).filter(|_| self.symbols.is_standard()) {
            Some(classic) => String::from_utf8(classic.to_line().into()).expect("digits are ASCII"),
            None => self.symbols.write(grid),
        }
    }

    /// A puzzle in the simplest form that holds it.
    pub fn puzzle_text(&self, puzzle: &Puzzle) -> String {
        let is_line = Format::simplest_for(puzzle) == Format::Line;
        if is_line { self.grid_text(puzzle.givens()) } else { self.puzzle_json(puzzle) }
    }

    /// A puzzle as JSON that the same `--symbols` would read.
    pub fn puzzle_json(&self, puzzle: &Puzzle) -> String {
        let json = format::write(puzzle, Format::Json).expect("JSON holds every puzzle");
        if self.symbols.is_standard() || puzzle.givens().filled().next().is_none() {
            return json;
        }
        let mut object: Value = serde_json::from_str(&json).expect("it was written as JSON");
        object["givens"] = self.symbols.write(puzzle.givens()).into();
        object.to_string()
    }
}
