//! The `title:`, `rules:`, `size:`, `block:` and `diagonal:` lines above a typed puzzle.

use std::fmt::Write;

use super::draft::{names_a_variant, read_cell, read_number, read_rules};
use super::error::{Fault, excerpt};
use super::source::{Passage, trim, uncommented};
use super::writer::unusual_blocks;
use super::{ReadError, ReadOptions, Record, line};
use crate::{BlockShape, Geometry, Puzzle, Rules};

#[derive(Clone, Copy)]
enum Key {
    Title,
    Rules,
    Size,
    Block,
    Diagonal,
    /// Givens, whose place is below.
    Givens,
    /// A rule that sumoku lacks.
    Variant,
}

/// A line's key, that key as it is written, and its value.
fn split(line: &str) -> Option<(Key, &str, &str)> {
    if !line.starts_with(char::is_alphabetic) {
        return None;
    }
    let (name, value) = line.split_once([':', '=']).or_else(|| split_unsigned(line))?;
    let (name, value) = (name.trim_end(), trim(value));
    let is = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    let is_rule = || line::words(value).any(|word| read_cell(word).is_some()) || read_switch(value) == Some(true);
    let key = match () {
        () if is(&["title"]) => return Some((Key::Title, name, value)),
        () if is(&["rules", "rule"]) => Key::Rules,
        () if is(&["size"]) => Key::Size,
        () if is(&["block", "blocks"]) => Key::Block,
        () if is(&["diagonal", "diagonals"]) => Key::Diagonal,
        () if name.len() < 4 || name.contains(|c: char| !c.is_alphabetic() && !"- _".contains(c)) => return None,
        () if is(&["given", "givens"]) && is_rule() && value.len() > 1 => Key::Givens,
        // Under any name, this changes the puzzle.
        () if !is(&["name"]) && Rules::from_name(value).is_some_and(|rules| !rules.has_blocks()) => Key::Rules,
        () if is_rule() && (value.len() > 1 || names_a_variant(name)) => Key::Variant,
        () => return None,
    };
    Some((key, name, trim(uncommented(value))))
}

/// The key and value of a heading that lacks its colon, which must not pass for a title.
fn split_unsigned(line: &str) -> Option<(&str, &str)> {
    let (name, value) = (line.len() < 20).then(|| line.split_once(' ').unwrap_or((line, "yes")))?;
    let is_heading = match &*name.to_lowercase() {
        "rules" => Rules::from_name(value).is_some(),
        "size" => read_number::<usize>(value).is_some() || read_dimensions(value).is_some(),
        "block" | "blocks" => read_dimensions(value).is_some(),
        // `Diagonal 1` is the first of a series.
        "diagonal" | "diagonals" => read_switch(value).is_some() && value.len() > 1,
        _ => false,
    };
    is_heading.then_some((name, value))
}

fn read_switch(value: &str) -> Option<bool> {
    match &*value.to_lowercase() {
        "yes" | "y" | "true" | "on" | "1" | "both" => Some(true),
        "no" | "n" | "false" | "off" | "0" | "none" => Some(false),
        _ => None,
    }
}

/// The two numbers of `3x2`.
pub(super) fn read_dimensions(value: &str) -> Option<(usize, usize)> {
    let (height, width) = value.split_once(['x', 'X', '×'])?;
    Some((read_number(height.trim())?, read_number(width.trim())?))
}

/// What the heading lines have said so far.
#[derive(Default)]
pub(super) struct Heading {
    title: Option<String>,
    rules: Option<Rules>,
    size: Option<usize>,
    block: Option<BlockShape>,
    diagonal: bool,
    /// A fault in the heading, which is given in place of the puzzle that it would have changed.
    error: Option<ReadError>,
    /// What to say if no puzzle follows. It is `None` once one has.
    dangling: Option<ReadError>,
}

impl Heading {
    pub(super) fn is_line(line: &str) -> bool {
        split(line).is_some()
    }

    /// Whether there is anything to apply to the next puzzle.
    pub(super) fn is_set(&self) -> bool {
        let has_rules = self.rules.is_some() || self.block.is_some() || self.diagonal;
        has_rules || self.size.is_some() || self.error.is_some() || self.dangling.is_some()
    }

    pub(super) fn size(&self) -> Option<usize> {
        self.size
    }

    /// Takes in the line if it is a heading line. The first one after a puzzle starts a new heading.
    pub(super) fn take_line(&mut self, line: &Passage) -> bool {
        let Some((key, name, value)) = split(line.trimmed()) else { return false };
        if self.dangling.is_none() {
            let fault = Fault::new(format!("no puzzle follows this `{}:` line", excerpt(name)));
            *self = Self { dangling: Some(fault.help("put it above the puzzle").within(line)), ..Self::default() };
        }
        if let Err(fault) = self.set(key, name, value) {
            self.error.get_or_insert(fault.within(line));
        }
        true
    }

    fn set(&mut self, key: Key, name: &str, value: &str) -> Result<(), Fault> {
        let expected = |what, help| Fault::new(format!("`{}` is not {what}", excerpt(value))).help(help).at(value);
        match key {
            Key::Title => self.title = Some(value.to_owned()),
            Key::Rules => self.rules = Some(read_rules(value)?),
            Key::Size => {
                let square = read_dimensions(value).filter(|(height, width)| height == width).map(|(size, _)| size);
                let size = read_number(value).or(square).ok_or_else(|| expected("a size", "write `size: 9`"))?;
                self.size = Some(Geometry::latin(size).map_err(|error| Fault::new(error).at(value))?.size());
            }
            Key::Block => {
                let help = "write height and width, as in `block: 3x2`; for no blocks write `rules: sumoku`";
                let (height, width) = read_dimensions(value).ok_or_else(|| expected("a block shape", help))?;
                self.block = Some(BlockShape { height, width });
            }
            Key::Diagonal => {
                self.diagonal = read_switch(value).ok_or_else(|| expected("yes or no", "write `diagonal: yes`"))?;
            }
            Key::Givens => {
                return Err(Fault::new("these givens follow no killer").help("put them under its sums").at(name));
            }
            Key::Variant => {
                let help = "the headings are title, rules, size, block and diagonal; start a comment with #";
                return Err(Fault::unsupported(name).help(help).at(name));
            }
        }
        Ok(())
    }

    /// The caller's options, with the heading's settings where the caller has none.
    pub(super) fn under(&self, options: &ReadOptions) -> ReadOptions {
        let rules = options.rules.or(self.rules.filter(|_| options.block.is_none()));
        let options = options.clone().with_rules(rules).with_blocks(options.block.or(self.block));
        ReadOptions { diagonal: options.diagonal || self.diagonal, ..options }
    }

    /// Gives a record the title and holds it to the size. The other settings stay for the records that follow.
    pub(super) fn apply(&mut self, record: Result<Record, ReadError>) -> Result<Record, ReadError> {
        let title = self.title.take().filter(|title| !title.is_empty());
        self.dangling = None;
        let mut record = self.error.clone().map_or(record, Err)?;
        let found = record.puzzle.size();
        if let Some(size) = self.size.filter(|&size| size != found) {
            let cause = format!("the puzzle is {found}x{found}, but the `size:` line above it says {size}");
            return Err(Fault::new(cause).on_line(record.line));
        }
        if title.is_some() {
            record.puzzle = record.puzzle.with_label(title);
        }
        Ok(record)
    }

    /// The error for a heading at the end of the input.
    pub(super) fn close(&mut self) -> Option<ReadError> {
        self.dangling.take().map(|dangling| self.error.take().unwrap_or(dangling))
    }
}

/// The heading lines of a puzzle, each with its line ending.
pub(super) fn write(puzzle: &Puzzle) -> String {
    let title = puzzle.label().map(|label| format!("title: {}\n", label.replace(char::is_control, " ")));
    let mut text = title.unwrap_or_default() + &format!("rules: {}\nsize: {}\n", puzzle.rules(), puzzle.size());
    if let Some(shape) = unusual_blocks(puzzle) {
        let _ = writeln!(text, "block: {shape}");
    }
    text + if puzzle.geometry().has_diagonals() { "diagonal: yes\n" } else { "" }
}
