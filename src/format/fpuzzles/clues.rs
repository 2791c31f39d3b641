//! Reading the clues that a rule's key lists.

use itertools::Itertools;
use serde_json::value::RawValue;

use super::keys::{DIRECTIONS, DRAWING_MARKS, Payload};
use crate::format::text::json::{JsonMap, is_set, parse, read_cells, unquoted};
use crate::format::text::shapes::{ray, row_or_column};
use crate::format::text::{NamedCell, ParseError, RawPuzzle, excerpt, on_cells, read_cell, read_number, read_value};
use crate::model::{Need, Parameter};
use crate::{Cell, Constraint, Digit, Rule};

/// The keys that place or draw a clue, besides its colours, whose keys end in `C`.
const DRAWING_KEYS: [&str; 6] = ["cell", "cells", "cloneCells", "lines", "direction", "width"];

/// A place in the grid or its margins.
type RowAndColumn = (usize, usize);

/// Notes what may be a rule and is not applied. The first few are enough for a message.
pub(super) fn note_unapplied(raw: &mut RawPuzzle, what: String) {
    if raw.unapplied.len() < 8 && !raw.unapplied.contains(&what) {
        raw.unapplied.push(what);
    }
}

/// One object of a key's list.
pub(super) struct Element<'a> {
    pub(super) text: &'a str,
    pub(super) fields: JsonMap<'a>,
}

impl<'a> Element<'a> {
    pub(super) fn list(list: Option<&'a RawValue>) -> Result<Vec<Self>, ParseError> {
        let objects: Vec<&RawValue> = list.map_or(Ok(Vec::new()), |list| parse(list.get()))?;
        objects.into_iter().map(|object| Ok(Self { text: object.get(), fields: parse(object.get())? })).collect()
    }

    fn field(&self, name: &str) -> Result<&'a RawValue, ParseError> {
        self.fields
            .get(name)
            .copied()
            .ok_or_else(|| ParseError::new(format!("this clue has no \"{name}\"")).at(self.text))
    }

    pub(super) fn cells(&self) -> Result<Vec<NamedCell<'a>>, ParseError> {
        read_cells(self.field("cells")?)
    }

    /// What is written on it. A question mark says nothing.
    pub(super) fn value(&self) -> Option<&'a str> {
        self.fields
            .get("value")
            .map(|value| unquoted(value).trim().trim_end_matches(".0"))
            .filter(|value| !matches!(*value, "" | "?" | "null"))
    }

    /// Notes a key that is not drawing and is not among those that are `read`, since it may change the clue.
    pub(super) fn note_other_keys(&self, raw: &mut RawPuzzle, read: &[&str]) {
        let is_known = |key: &str| {
            [read, &DRAWING_KEYS, &DRAWING_MARKS].iter().any(|keys| keys.contains(&key)) || key.ends_with('C')
        };
        if let Some((key, _)) = self.fields.iter().find(|(key, value)| !is_known(key) && is_set(value)) {
            note_unapplied(raw, format!("the key \"{}\" of a clue", excerpt(key)));
        }
    }

    /// Whether it is a drawing that only shows a rule which has its own key.
    pub(super) fn repeats_a_rule(&self) -> bool {
        DRAWING_MARKS.iter().any(|&mark| self.fields.get(mark).is_some_and(|mark| is_set(mark)))
    }

    /// Its lines. The editor leaves one of a single cell where the setter only clicked.
    fn lines(&self) -> Result<Vec<Vec<NamedCell<'a>>>, ParseError> {
        parse::<Vec<&RawValue>>(self.field("lines")?.get())?.into_iter().map(read_cells).collect()
    }

    pub(super) fn add_to(&self, raw: &mut RawPuzzle, rule: Rule, shape: Payload) -> Result<(), ParseError> {
        let takes_digits = rule.signature().takes(Parameter::Digits);
        self.note_other_keys(raw, if takes_digits { &["values"] } else { &["value"] });
        let number =
            |word| read_value(word).ok_or_else(|| ParseError::unsupported(&format!("the clue `{word}`")).at(word));
        let value = self.value().map(number).transpose()?;
        if value.is_none() && rule.signature().value == Need::Required && rule.0.default_value(raw.size).is_none() {
            note_unapplied(raw, format!("a `{rule}` clue without a value"));
            return Ok(());
        }
        match shape {
            Payload::Switch => {}
            Payload::Cell => {
                let name = unquoted(self.field("cell")?);
                raw.add_rule(
                    rule,
                    value,
                    self.text,
                    &[(read_cell(name).ok_or_else(|| ParseError::not(name, "a cell"))?, name)],
                );
            }
            Payload::Diagonal if !self.fields.get("cells").is_some_and(|cells| is_set(cells)) => {
                let cells = self.diagonal_from_margin(raw.size)?;
                raw.add_constraint(Constraint::new(rule, cells).with_optional_value(value), self.text, &[]);
            }
            Payload::Cells | Payload::Diagonal => {
                let digits = self.fields.get("values").filter(|digits| is_set(digits));
                let digits: Vec<Digit> =
                    digits.map_or(Ok(Vec::new()), |digits| parse(&digits.get().replace('"', "")))?;
                let cells = self.cells()?;
                // An empty circle asks for nothing.
                if !takes_digits || !digits.is_empty() {
                    let constraint = on_cells(rule, &cells).with_optional_value(value).with_digits(digits);
                    raw.add_constraint(constraint, self.text, &cells);
                }
            }
            Payload::Clone => {
                let areas = [self.cells()?, read_cells(self.field("cloneCells")?)?];
                raw.add_in_groups(Constraint::new(rule, []), self.text, &areas);
            }
            Payload::Lines => self
                .lines()?
                .iter()
                .filter(|line| line.len() > 1)
                .for_each(|line| raw.add_rule(rule, value, self.text, line)),
            Payload::Arrow => {
                let mut bulb = self.cells()?;
                bulb.sort_by_key(|&(cell, _)| cell);
                if bulb.len() > raw.size {
                    return Err(ParseError::new("the bulb of this arrow is longer than a row").at(self.text));
                }
                for line in self.lines()? {
                    let [(start, name), ref shaft @ ..] = line[..] else { continue };
                    if bulb.iter().all(|&(cell, _)| cell != start) {
                        let error = ParseError::new("this line of an arrow does not start in its bulb");
                        return Err(error.help("put a cell of the bulb first").at(name));
                    }
                    if !shaft.is_empty() {
                        raw.add_rule(rule, Some(bulb.len() as u32), self.text, &[&bulb, shaft].concat());
                    }
                }
            }
            Payload::Margin => {
                let cells = self.line_from_margin(raw.size)?;
                raw.add_constraint(Constraint::new(rule, cells).with_optional_value(value), self.text, &[]);
            }
        }
        Ok(())
    }

    /// The name of the clue's place, and its row and column. The margins are rows and columns 0 and N + 1.
    fn place(&self) -> Result<(&'a str, Option<RowAndColumn>), ParseError> {
        let name = unquoted(self.field("cell")?);
        let numbers = name.trim_start_matches(['R', 'r']).split(['C', 'c']).map(read_number::<usize>).collect_tuple();
        Ok((name, numbers.and_then(|(row, column)| row.zip(column))))
    }

    /// The diagonal that a clue in the margin points along.
    fn diagonal_from_margin(&self, size: usize) -> Result<Vec<Cell>, ParseError> {
        let direction = unquoted(self.field("direction")?);
        let &(_, step) = (DIRECTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(direction)))
            .ok_or_else(|| ParseError::not(direction, "a direction: UL, UR, DL or DR"))?;
        let (name, place) = self.place()?;
        let place = place.map(|(row, column)| Cell::new(row.wrapping_sub(1), column.wrapping_sub(1)));
        let first = place.filter(|cell| cell.row >= size || cell.column >= size).map(|cell| cell.stepped(step));
        let cells = first.map(|first| ray(first, step, size)).filter(|cells| !cells.is_empty());
        cells.ok_or_else(|| {
            ParseError::not(name, &format!("a place in the margin from which {direction} leads into the grid"))
        })
    }

    /// The row or column that a clue in the margin looks along.
    fn line_from_margin(&self, size: usize) -> Result<Vec<Cell>, ParseError> {
        let (name, place) = self.place()?;
        let is_margin = |number| number == 0 || number == size + 1;
        let (mut cells, margin) = match place {
            Some((row, column)) if is_margin(column) && !is_margin(row) => (row_or_column(true, row - 1, size), column),
            Some((row, column)) if is_margin(row) && !is_margin(column) => {
                (row_or_column(false, column - 1, size), row)
            }
            _ => return Err(ParseError::not(name, "beside a row or column")),
        };
        if margin > 0 {
            cells.reverse();
        }
        Ok(cells)
    }
}
