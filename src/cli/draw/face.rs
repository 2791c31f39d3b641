//! The inside of one cell.

use anstyle::{AnsiColor, Color, Style};
use sumoku::format::Symbols;
use sumoku::render::{Highlight, Writing, keypad};
use sumoku::{Colour, Digit, DigitSet};

use super::drawing::Possible;
use super::heat::Heat;
use super::key::Tag;
use crate::cli::style::{FAINT, STRONG, Styling};

const WRITTEN: Style = AnsiColor::Cyan.on_default();
const NOTE: Style = AnsiColor::Magenta.on_default();
const REMOVED: Style =
    AnsiColor::BrightWhite.on_default().bg_color(Some(Color::Ansi(AnsiColor::Red))).bold().strikethrough();
const PLACED: Style = AnsiColor::Black.on_default().bg_color(Some(Color::Ansi(AnsiColor::BrightGreen))).bold();

/// What a drawing depends on besides its puzzle.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub styling: Styling,
    pub symbols: Symbols,
}

/// A piece of a line in one style.
pub(super) type Span = (Style, String);

/// What all the cells of a drawing share.
#[derive(Clone, Copy)]
pub(super) struct CellStyle {
    /// The size of the grid.
    pub(super) size: usize,
    pub(super) width: usize,
    pub(super) height: usize,
    /// Cells without walls need a dot to be seen.
    pub(super) shows_blanks: bool,
    /// Whether each candidate has its own place in a cell.
    pub(super) is_keypad: bool,
    /// Without colour, brackets set the givens apart from other digits.
    pub(super) brackets_givens: bool,
}

impl CellStyle {
    pub(super) fn middle_line(self) -> usize {
        (self.height - 1) / 2
    }
}

pub(super) struct Face {
    pub(super) given: Option<Digit>,
    pub(super) writing: Writing,
    pub(super) tags: Vec<Tag>,
    pub(super) note: Vec<char>,
    /// The given pencil marks that no solution of a draft has.
    pub(super) ruled_out: DigitSet,
    pub(super) starred: DigitSet,
    /// Whether it is a cell of a draft whose candidates are given pencil marks.
    pub(super) has_given_marks: bool,
    pub(super) heat: Option<Heat>,
}

impl Face {
    /// Shows a cell of a draft on a keypad, among the pencil marks that it is given with.
    pub(super) fn show_among(&mut self, given_marks: DigitSet, possible: Possible) {
        let forced = self.writing.digit.filter(|_| self.is_written() && !given_marks.is_empty());
        let digits = forced.map_or(possible.digits, DigitSet::of);
        if !digits.is_empty() {
            self.writing.digit = None;
            self.writing.candidates = given_marks | digits;
            self.ruled_out = given_marks - digits;
            self.starred = possible.starred;
            self.has_given_marks = !given_marks.is_empty();
        }
    }

    /// Shows a cell of a draft as a list, which takes less room.
    pub(super) fn show_list(&mut self, possible: Possible, is_spaced: bool, symbol: impl Fn(Digit) -> char) {
        for digit in possible.digits.iter() {
            if is_spaced && !self.note.is_empty() {
                self.note.push(' ');
            }
            self.note.extend(possible.starred.contains(digit).then_some('*'));
            self.note.push(symbol(digit));
        }
    }

    /// Whether it holds a digit that is not a given.
    pub(super) fn is_written(&self) -> bool {
        self.writing.digit != self.given
    }

    /// The note in lines of at most this width. A star stays with its digit.
    pub(super) fn note_lines(&self, width: usize) -> Vec<&[char]> {
        let (mut lines, mut rest) = (Vec::new(), &self.note[..]);
        while !rest.is_empty() {
            let end = width.min(rest.len());
            let (line, after) = rest.split_at(if rest[end - 1] == '*' { end - 1 } else { end });
            lines.push(line);
            rest = after;
        }
        lines
    }

    pub(super) fn shows_candidates(&self) -> bool {
        self.writing.digit.is_none() && self.note.is_empty() && !self.writing.candidates.is_empty()
    }

    /// One of the cell's lines, exactly as wide as the shape says.
    pub(super) fn spans(&self, line: usize, shape: CellStyle, look: &Look) -> Vec<Span> {
        if self.shows_candidates() {
            return self.candidates(line, shape, look);
        }
        let (style, mut text) = self.content(line, shape, look);
        let is_middle = line == shape.middle_line();
        if let Some((open, close)) = self.brackets(shape, look).filter(|_| is_middle && text.len() + 2 <= shape.width) {
            text = [&[open], &text[..], &[close]].concat();
        }
        let filler = self.heat.filter(|_| look.styling == Styling::Plain).map_or(' ', Heat::shade);
        let spare = shape.width - text.len();
        let blank = (self.ground().unwrap_or(FAINT), filler.to_string());
        let (mut left, mut right) = (vec![blank.clone(); spare / 2], vec![blank; spare - spare / 2]);
        for (side, &tag) in left.first_mut().into_iter().chain(right.last_mut()).zip(&self.tags).filter(|_| is_middle) {
            *side = self.tag_span(tag);
        }
        [left, vec![(self.ground().unwrap_or(style), text.into_iter().collect())], right].concat()
    }

    /// A row of the keypad. Without colour, `-` marks a candidate that goes, and `=` one that is placed.
    fn candidates(&self, line: usize, shape: CellStyle, look: &Look) -> Vec<Span> {
        let Writing { candidates, removed, placed, highlight, .. } = self.writing;
        let (columns, ground) = (keypad(shape.size).0, self.ground().unwrap_or(FAINT));
        let is_plain = look.styling == Styling::Plain;
        let mut spans = Vec::new();
        for digit in (line * columns + 1..=(line + 1) * columns).map(|digit| digit as Digit) {
            let (sign, style) = match digit {
                _ if placed == Some(digit) => ('=', PLACED),
                _ if removed.contains(digit) => ('-', REMOVED),
                _ if self.ruled_out.contains(digit) => ('-', ground.strikethrough()),
                _ if self.starred.contains(digit) => ('*', ground),
                _ => (' ', ground),
            };
            let symbol = if candidates.contains(digit) { look.symbols.symbol(digit, shape.size) } else { ' ' };
            let has_sign = is_plain || (self.ruled_out | self.starred).contains(digit);
            spans.extend([(ground, if has_sign { sign } else { ' ' }.to_string()), (style, symbol.to_string())]);
        }
        let sign = match highlight.filter(|_| is_plain && line == 0) {
            Some(Highlight::Focus) => "*",
            Some(Highlight::Fault) => "!",
            Some(Highlight::Area) => "'",
            None if self.has_given_marks && line == 0 => "°",
            None => " ",
        };
        let tag = line.checked_sub(1).and_then(|index| self.tags.get(index));
        spans.push(tag.map_or((ground, sign.to_owned()), |&tag| self.tag_span(tag)));
        spans
    }

    fn content(&self, line: usize, shape: CellStyle, look: &Look) -> (Style, Vec<char>) {
        if !self.note.is_empty() {
            let lines = self.note_lines(shape.width);
            let part = line.checked_sub((shape.height - lines.len()) / 2).and_then(|part| lines.get(part));
            return (NOTE, part.map_or(vec![' '], |part| part.to_vec()));
        }
        let (style, character) = match self.writing.digit {
            _ if line != shape.middle_line() => (FAINT, ' '),
            Some(digit) => (if self.is_written() { WRITTEN } else { STRONG }, look.symbols.symbol(digit, shape.size)),
            None => (FAINT, if shape.shows_blanks { '.' } else { ' ' }),
        };
        (style, vec![character])
    }

    /// Among candidates every digit has brackets, lest it pass for one of them.
    fn brackets(&self, shape: CellStyle, look: &Look) -> Option<(char, char)> {
        let is_set_apart = shape.is_keypad || shape.brackets_givens && !self.is_written();
        match self.writing.highlight.filter(|_| look.styling == Styling::Plain) {
            Some(Highlight::Area) => Some(('(', ')')),
            Some(Highlight::Focus) => Some(('>', '<')),
            Some(Highlight::Fault) => Some(('!', '!')),
            None => (is_set_apart && self.writing.digit.is_some()).then_some(('[', ']')),
        }
    }

    fn tag_span(&self, tag: Tag) -> Span {
        (tag_style(tag).or(self.ground()).unwrap_or(FAINT), tag.character.to_string())
    }

    /// A style for the whole cell. It sets both colours, to be legible on light and dark terminals alike.
    fn ground(&self) -> Option<Style> {
        let highlighted = self.writing.highlight.map(|highlight| match highlight {
            Highlight::Area => AnsiColor::BrightWhite.on(AnsiColor::Blue),
            Highlight::Focus => AnsiColor::Black.on(AnsiColor::BrightYellow),
            Highlight::Fault => AnsiColor::BrightWhite.on(AnsiColor::Red).bold(),
        });
        highlighted.or(self.heat.map(Heat::style))
    }
}

pub(super) fn tag_style(tag: Tag) -> Option<Style> {
    Some(AnsiColor::Black.on(match tag.colour? {
        Colour::Grey => AnsiColor::White,
        Colour::Green => AnsiColor::BrightGreen,
        Colour::Purple => AnsiColor::BrightMagenta,
        Colour::Blue => AnsiColor::BrightCyan,
        Colour::Orange | Colour::Brown | Colour::Peach => AnsiColor::Yellow,
        Colour::Red => AnsiColor::BrightRed,
        Colour::Teal => AnsiColor::Cyan,
        Colour::Pink => AnsiColor::Magenta,
        Colour::Yellow => AnsiColor::BrightYellow,
        Colour::Navy | Colour::Lavender => AnsiColor::BrightBlue,
        Colour::Black => AnsiColor::BrightBlack,
    }))
}
