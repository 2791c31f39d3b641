//! The lines such as `title:`, `rules:`, `size:` and `diagonal:` above a typed puzzle.

use super::clues::names_a_variant;
use super::context::Settings;
use super::cursor::{MAX_TEXT, SourceText, trim, uncommented};
use super::error::{ParseError, ReadError, excerpt};
use super::fields::words;
use super::raw::RawPuzzle;
use super::rule_lines;
use super::symbols::Symbols;
use super::words::{read_cell, read_dimensions, read_number, read_rules, read_switch};
use crate::{BlockShape, Constraint, Geometry, MAX_CONSTRAINTS, PuzzleKind};

#[derive(Clone, Copy)]
enum HeadingKey {
    Title,
    Author,
    /// Rules in prose.
    Notes,
    Rules,
    Size,
    Block,
    Diagonal,
    /// Givens, whose place is below.
    Givens,
    /// A constraint or regions. Only a constraint without cells may stand here.
    Constraint,
    /// A rule that sumoku lacks.
    Variant,
}

/// A line's key, that key as it is written, and its value.
fn split(line: &str) -> Option<(HeadingKey, &str, &str)> {
    if !line.starts_with(char::is_alphabetic) {
        return None;
    }
    if rule_lines::rule_of(line).is_some() || rule_lines::after_regions(line).is_some() {
        return Some((HeadingKey::Constraint, line.split([':', ' ']).next()?, line));
    }
    let (name, value) = line.split_once([':', '=']).or_else(|| split_unsigned(line))?;
    let (name, value) = (name.trim_end(), trim(value));
    let is = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    let is_rule = || words(value).any(|word| read_cell(word).is_some()) || read_switch(value) == Some(true);
    let key = match () {
        () if is(&["title"]) => return Some((HeadingKey::Title, name, value)),
        () if is(&["author"]) => return Some((HeadingKey::Author, name, value)),
        () if is(&["notes"]) => return Some((HeadingKey::Notes, name, value)),
        () if is(&["rules", "rule"]) => HeadingKey::Rules,
        () if is(&["size"]) => HeadingKey::Size,
        () if is(&["block", "blocks"]) => HeadingKey::Block,
        () if is(&["diagonal", "diagonals"]) => HeadingKey::Diagonal,
        () if name.len() < 3 || name.contains(|c: char| !c.is_alphabetic() && !"- _".contains(c)) => return None,
        () if is(&["given", "givens"]) && is_rule() && value.len() > 1 => HeadingKey::Givens,
        () if misspelt(name, value).is_some() => misspelt(name, value)?.0,
        () if name.len() < 4 => return None,
        // Under any name, this changes the puzzle.
        () if !is(&["name"]) && PuzzleKind::from_name(value).is_some_and(|rules| !rules.has_blocks()) => {
            HeadingKey::Rules
        }
        () if is_rule() && (value.len() > 1 || names_a_variant(name)) => HeadingKey::Variant,
        () => return None,
    };
    Some((key, name, trim(uncommented(value))))
}

/// The heading that a name is one typo away from, if the value suits it.
fn misspelt(name: &str, value: &str) -> Option<(HeadingKey, &'static str)> {
    let (name, value) = (name.to_lowercase(), trim(uncommented(value)));
    let keys = [
        (HeadingKey::Title, "title", true),
        (HeadingKey::Rules, "rules", PuzzleKind::from_name(value).is_some()),
        (HeadingKey::Size, "size", read_number::<u8>(value).is_some() || read_dimensions(value).is_some()),
        (HeadingKey::Block, "block", read_dimensions(value).is_some()),
        (HeadingKey::Diagonal, "diagonal", read_switch(value).is_some()),
    ];
    let is_near = |known: &str| name.len() < 10 && strsim::osa_distance(&name, known) == 1;
    let is_spelt_right = matches!(&*name, "rule" | "blocks" | "diagonals");
    keys.into_iter()
        .find(|&(_, known, suits)| suits && !is_spelt_right && is_near(known))
        .map(|(key, known, _)| (key, known))
}

/// The key and value of a heading that lacks its colon, which must not pass for a title.
fn split_unsigned(line: &str) -> Option<(&str, &str)> {
    let (name, value) = (line.len() < 20).then(|| line.split_once(' ').unwrap_or((line, "yes")))?;
    let is_heading = match &*name.to_lowercase() {
        "rules" => PuzzleKind::from_name(value).is_some(),
        "size" => read_number::<usize>(value).is_some() || read_dimensions(value).is_some(),
        "block" | "blocks" => read_dimensions(value).is_some(),
        // `Diagonal 1` is the first of a series.
        "diagonal" | "diagonals" => read_switch(value).is_some() && value.len() > 1,
        _ => false,
    };
    is_heading.then_some((name, value))
}

/// What the heading lines have said so far.
#[derive(Default)]
pub(crate) struct Heading {
    title: Option<String>,
    author: Option<String>,
    notes: Option<String>,
    rules: Option<PuzzleKind>,
    size: Option<usize>,
    block: Option<BlockShape>,
    diagonal: bool,
    constraints: Vec<Constraint>,
    /// Whether a puzzle has come since the last line of rules, so that another such line replaces them all.
    are_rules_used: bool,
    /// The same for the notes.
    are_notes_used: bool,
    pub(crate) warnings: Vec<String>,
    /// An error in the heading, which is given in place of the puzzle that it would have changed.
    error: Option<ReadError>,
    /// What to say if no puzzle follows. It is `None` once one has.
    dangling: Option<ReadError>,
}

impl Heading {
    pub(crate) fn is_line(line: &str) -> bool {
        split(line).is_some()
    }

    /// Whether there is anything to apply to the next puzzle.
    pub(crate) fn is_set(&self) -> bool {
        let has_rules = self.rules.is_some() || self.block.is_some() || self.diagonal || !self.constraints.is_empty();
        has_rules
            || self.author.is_some()
            || self.notes.is_some()
            || self.size.is_some()
            || self.error.is_some()
            || self.is_new()
    }

    /// Whether no puzzle has come since its last line.
    pub(crate) fn is_new(&self) -> bool {
        self.dangling.is_some()
    }

    /// Whether a line gives a second title, size or set of rules.
    pub(crate) fn is_restated_by(&self, line: &str) -> bool {
        match split(line) {
            Some((HeadingKey::Title, ..)) => self.title.is_some(),
            Some((HeadingKey::Rules, ..)) => self.rules.is_some(),
            Some((HeadingKey::Size, ..)) => self.size.is_some(),
            _ => false,
        }
    }

    /// Takes in a heading line. After a puzzle, a line of rules replaces all the rules, while a title,
    /// an author or notes cancel none.
    pub(crate) fn take_line(&mut self, line: &SourceText) {
        let Some((key, name, value)) = split(line.trimmed()) else { return };
        if !self.is_new() {
            let error = ParseError::new(format!("no puzzle follows this `{}:` line", excerpt(name)));
            self.dangling = Some(error.help("put it above the puzzle").within(line));
            self.author = None;
        }
        if self.are_rules_used && !matches!(key, HeadingKey::Title | HeadingKey::Author | HeadingKey::Notes) {
            let Self { title, author, notes, are_notes_used, warnings, dangling, .. } = std::mem::take(self);
            let notes = notes.filter(|_| !are_notes_used);
            *self = Self { title, author, notes, warnings, dangling, ..Self::default() };
        }
        if let Some((_, meant)) = misspelt(name, value).filter(|_| self.warnings.len() < 5) {
            self.warnings.push(format!("`{}:` on line {} is read as `{meant}:`", excerpt(name), line.line));
        }
        if let Err(error) = self.set(key, name, value) {
            self.error.get_or_insert(error.within(line));
        }
    }

    fn set(&mut self, key: HeadingKey, name: &str, value: &str) -> Result<(), ParseError> {
        let expected = |what, help| ParseError::not(value, what).help(help);
        match key {
            HeadingKey::Title => self.title = Some(value.to_owned()),
            HeadingKey::Author => self.author = Some(value.to_owned()),
            HeadingKey::Notes => {
                if std::mem::take(&mut self.are_notes_used) {
                    self.notes = None;
                }
                match &mut self.notes {
                    Some(notes) if notes.len() > MAX_TEXT => return Err(ParseError::too_long()),
                    Some(notes) => notes.extend(["\n", value]),
                    None => self.notes = Some(value.to_owned()),
                }
            }
            HeadingKey::Rules => self.rules = Some(read_rules(value)?),
            HeadingKey::Size => {
                let square = read_dimensions(value).filter(|(height, width)| height == width).map(|(size, _)| size);
                let size = read_number(value).or(square).ok_or_else(|| expected("a size", "write `size: 9`"))?;
                self.size = Some(Geometry::latin(size).map_err(|error| ParseError::new(error).at(value))?.size());
            }
            HeadingKey::Block => {
                let help = "write height and width, as in `block: 3x2`; for no blocks write `rules: sumoku`";
                let (height, width) = read_dimensions(value).ok_or_else(|| expected("a block shape", help))?;
                self.block = Some(BlockShape { height, width });
            }
            HeadingKey::Diagonal => {
                self.diagonal = read_switch(value).ok_or_else(|| expected("yes or no", "write `diagonal: yes`"))?;
            }
            HeadingKey::Givens => {
                return Err(ParseError::new("these givens follow no killer").help("put them under its sums").at(name));
            }
            HeadingKey::Constraint
                if rule_lines::holds_everywhere(value) && self.constraints.len() <= MAX_CONSTRAINTS =>
            {
                let mut raw = RawPuzzle::default();
                rule_lines::read(&mut raw, &[value], &Symbols::default())?;
                self.constraints.extend(raw.constraints);
            }
            HeadingKey::Constraint => {
                let error = ParseError::new(format!("this `{name}` line has no killer or grid above it"));
                return Err(error.help("put it under the cages, or under the rows of givens").at(name));
            }
            HeadingKey::Variant => {
                let help = "the headings are title, author, notes, rules, size, block and diagonal, and constraints go under the cages; start a comment with #";
                return Err(ParseError::unsupported(name).help(help).at(name));
            }
        }
        Ok(())
    }

    /// The caller's settings, with the heading's where the caller has none.
    pub(crate) fn under(&self, own: &Settings) -> Settings {
        let (rules, block) = (own.rules.or(self.rules.filter(|_| own.block.is_none())), own.block.or(self.block));
        Settings {
            rules,
            block,
            diagonal: own.diagonal || self.diagonal,
            size: self.size,
            author: self.author.clone(),
            notes: self.notes.clone(),
            constraints: self.constraints.clone(),
            ..own.clone()
        }
    }

    /// The title of the record that comes now, or the heading's error. The settings stay for later records.
    pub(crate) fn take_title(&mut self) -> Result<Option<String>, ReadError> {
        self.dangling = None;
        self.are_rules_used = true;
        self.are_notes_used = true;
        self.error.clone().map_or(Ok(self.title.take().filter(|title| !title.is_empty())), Err)
    }

    /// The first line of a heading that says enough to stand for an empty grid.
    pub(crate) fn empty_grid_line(&self) -> Option<u64> {
        self.dangling
            .as_ref()
            .filter(|_| self.error.is_none() && (self.size.is_some() || self.rules.is_some()))
            .map(ReadError::line)
    }

    /// The error for a heading at the end of the input.
    pub(crate) fn close(&mut self) -> Option<ReadError> {
        self.dangling.take().map(|dangling| self.error.take().unwrap_or(dangling))
    }
}
