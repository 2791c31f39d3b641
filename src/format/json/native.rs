//! The native object: SumoKuBot's shape, with optional additions.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::rules::{self, ConstraintOutput};
use crate::format::text::json::{self, Whole, is_set, parse, read_grid, text_of, unquoted};
use crate::format::text::json_scan::MAX_DEPTH;
use crate::format::text::{
    CellSpans, ParseError, Parsed, RawPuzzle, Span, Symbols, Unsupported, counted, excerpt, may_state_rule,
    names_a_variant, read_rules, rule_lines, unusual_blocks,
};
use crate::format::{fpuzzles, killer};
use crate::{BlockShape, Cage, Cell, Puzzle};

/// A cell: `x` is its row and `y` its column, from 0.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(expecting = "a cell such as {\"x\": 0, \"y\": 1}")]
struct Point {
    #[serde(alias = "X")]
    x: Whole,
    #[serde(alias = "Y")]
    y: Whole,
}

impl Point {
    fn cell(self) -> Cell {
        Cell::new(self.x.0 as usize, self.y.0 as usize)
    }
}

/// An object's fields. The small ones stay as text, so that an error in one can be marked.
#[derive(Debug, Default)]
pub(super) struct Object<'a> {
    boxes: Option<Vec<Cage>>,
    sums: Option<Vec<Option<u32>>>,
    /// The value of each of the [`KEYS`].
    known: [Option<&'a RawValue>; KEYS.len()],
    unknown: Vec<(Cow<'a, str>, &'a RawValue)>,
}

const SHAPE: &str = r#"write {"N": 9, "givens": "53..7..."} or {"N": 9, "boxes": [[{"x": 0, "y": 0}]], "sums": [3]}"#;

/// The keys that are read, and the last three, which `generate` writes for the record.
const KEYS: &[&str] = &[
    "N",
    "label",
    "author",
    "notes",
    "rules",
    "givens",
    "diagonal",
    "block",
    "regions",
    "constraints",
    "solution",
    "seed",
    "rating",
    "band",
];

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object::default())
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a puzzle")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(Key(key)) = map.next_key()? {
            let is_new = if key.eq_ignore_ascii_case("boxes") {
                let cage = |points: Vec<Point>| Cage::new(points.into_iter().map(Point::cell), None);
                self.set_boxes(map.next_value::<Option<Vec<_>>>()?.map(|boxes| boxes.into_iter().map(cage).collect()))
            } else if key.eq_ignore_ascii_case("sums") {
                let sums: Option<Vec<Option<Whole>>> = map.next_value()?;
                self.set_sums(sums.map(|sums| sums.into_iter().map(|sum| Some(sum?.0)).collect()))
            } else {
                self.set_other(key.clone(), map.next_value()?)
            };
            if !is_new {
                return Err(de::Error::custom(format!("the key \"{key}\" stands twice")));
            }
        }
        Ok(self)
    }
}

#[inline]
fn place_of(key: &str) -> Option<usize> {
    KEYS.iter().position(|known| known.eq_ignore_ascii_case(key))
}

impl<'a> Object<'a> {
    pub(super) fn is_cage_key(key: &str) -> bool {
        key.eq_ignore_ascii_case("boxes") || key.eq_ignore_ascii_case("sums")
    }

    /// Each of these three gives `false` if the key has been set before.
    pub(super) fn set_boxes(&mut self, boxes: Option<Vec<Cage>>) -> bool {
        std::mem::replace(&mut self.boxes, boxes).is_none()
    }

    pub(super) fn set_sums(&mut self, sums: Option<Vec<Option<u32>>>) -> bool {
        std::mem::replace(&mut self.sums, sums).is_none()
    }

    pub(super) fn set_other(&mut self, key: Cow<'a, str>, value: &'a RawValue) -> bool {
        // A null is the same as no key.
        if value.get() == "null" {
            return true;
        }
        match place_of(&key) {
            Some(place) => return self.known[place].replace(value).is_none(),
            None => self.unknown.push((key, value)),
        }
        true
    }

    /// The value of one of the [`KEYS`]. Inlined, it finds the key's place at compile time.
    #[inline(always)]
    fn get(&self, key: &str) -> Option<&'a RawValue> {
        self.known[KEYS.iter().position(|&known| known == key)?]
    }

    fn get_unknown(&self, key: &str) -> Option<&'a RawValue> {
        self.unknown.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
    }

    fn is_fpuzzles(&self) -> bool {
        self.get("N").is_none() && self.get_unknown("size").is_some() && self.get_unknown("grid").is_some()
    }

    /// The missing key that an unknown one stands for, where to ignore it would lose clues.
    fn meant_key(&self, key: &str, value: &RawValue) -> Option<&'static str> {
        let is_array = value.get().starts_with('[');
        let is_only_grid = (is_array || value.get().len() > 16) && self.boxes.is_none() && self.get("givens").is_none();
        match &*key.to_lowercase() {
            "cages" => Some("boxes"),
            "constraint" => Some("constraints"),
            "sum" | "totals" if is_array && self.sums.is_none() => Some("sums"),
            "diagonals" if self.get("diagonal").is_none() => Some("diagonal"),
            "puzzle" | "grid" | "board" | "given" | "clues" if is_only_grid => Some("givens"),
            _ => None,
        }
    }

    pub(super) fn into_raw(self, text: &str, symbols: &Symbols) -> Parsed {
        if self
            .known
            .iter()
            .flatten()
            .chain(self.unknown.iter().map(|(_, value)| value))
            .any(|value| value.get().len() >= MAX_DEPTH && !value.get().starts_with('"'))
        {
            json::require_shallow(text)?;
        }
        if self.is_fpuzzles() {
            return fpuzzles::read(text);
        }
        if self.get("N").is_none() {
            match (self.get_unknown("cells"), self.get_unknown("cages")) {
                (Some(cells), _) if cells.get().contains('{') => {
                    return Err(ParseError::new("SudokuPad's own JSON (`scl`) is not supported")
                        .help("export the puzzle as f-puzzles JSON, or take a screenshot"));
                }
                (_, Some(cages)) => return Err(killer::bare_numbers_error().at(cages.get())),
                _ => {}
            }
        }
        for (key, value) in self.unknown.iter().filter(|(_, value)| is_set(value)) {
            if names_a_variant(key) {
                let help =
                    r#"write "regions": "aab..." and "constraints": [{"type": "thermo", "cells": ["r1c1", "r1c2"]}]"#;
                return Err(ParseError::new(format!("the key \"{}\" is not supported", excerpt(key)))
                    .help(help)
                    .at(value.get()));
            }
            if let Some(meant) = self.meant_key(key, value) {
                let error = ParseError::new(format!("the key \"{key}\" is not supported: did you mean \"{meant}\"?"));
                return Err(error.help(SHAPE).at(value.get()));
            }
        }
        let missing = || ParseError::new("the JSON object has no \"N\", the size of the grid").help(SHAPE);
        let size = self.get("N").ok_or_else(missing)?.get();
        let mut raw = RawPuzzle::new(size.parse().or_else(|_| parse(size).map(|Whole(size)| size as usize))?)
            .map_err(|error| error.at(size))?;
        raw.label = self.get("label").and_then(text_of);
        raw.author = self.get("author").and_then(text_of);
        raw.notes = self.get("notes").filter(|notes| is_set(notes)).and_then(text_of);
        raw.rules = self.get("rules").map(unquoted).filter(|rules| !rules.is_empty()).map(read_rules).transpose()?;
        raw.diagonal = self.get("diagonal").map_or(Ok(false), |diagonal| parse(diagonal.get()))?;
        if let Some(block) = self.get("block") {
            if let Some(rules) = raw.rules.filter(|rules| !rules.has_blocks()) {
                return Err(ParseError::new(format!("the {rules} rules have no blocks")).at(block.get()));
            }
            let [height, width] = parse::<[Whole; 2]>(block.get())?.map(|side| side.0 as usize);
            raw.block = Some(BlockShape { height, width });
        }
        let grid = |key| self.get(key).filter(|value| is_set(value)).map(|value| read_grid(value, symbols));
        raw.givens = grid("givens").transpose()?;
        raw.solution = grid("solution");
        if let Some(map) = self.get("regions").filter(|map| is_set(map)) {
            rules::read_regions(&mut raw, map);
        }
        for constraint in self.get("constraints").map_or(Ok(Vec::new()), |list| parse(list.get()))? {
            rules::read_constraint(&mut raw, constraint)?;
        }
        raw.unknown_keys = self.unknown.iter().map(|(key, _)| excerpt(key)).collect();
        for (key, value) in self.unknown.iter().filter(|(_, value)| is_set(value)) {
            note_unknown_key(&mut raw, key, value.get());
        }
        raw.may_lack_blocks = true;
        raw.allows_id = raw.rules.is_some();
        raw.find_spans = Some(cell_spans);
        raw.cages = self.into_cages(raw.size, text)?;
        Ok(raw)
    }

    fn into_cages(self, size: usize, text: &str) -> Result<Vec<Cage>, ParseError> {
        let mut boxes = self.boxes.unwrap_or_default();
        if let Some(sums) = self.sums.as_ref().filter(|sums| sums.len() != boxes.len()) {
            let (cages, sums) = (counted(boxes.len(), "cage"), counted(sums.len(), "sum"));
            let error = ParseError::new(format!("\"boxes\" has {cages}, but \"sums\" has {sums}"));
            let error = error.help("give the sums in the order of the cages, with 0 for a cage that has none");
            return Err(error.at(text.matches("\"sums\"").next().unwrap_or(text)));
        }
        let coordinates = || boxes.iter().flat_map(Cage::cells).flat_map(|cell| [cell.row, cell.column]);
        if coordinates().all(|coordinate| coordinate > 0) && coordinates().max() == Some(size) {
            let last = cell_spans(text).into_iter().find(|(cell, _)| cell.row.max(cell.column) == size);
            let error = ParseError::new("the cells seem to count from 1, but \"x\" and \"y\" count from 0");
            return Err(error.help("take 1 from every x and y").at_span(last.map(|(_, span)| span)));
        }
        boxes.iter_mut().zip(self.sums.unwrap_or_default()).for_each(|(cage, sum)| cage.set_sum(sum));
        Ok(boxes)
    }
}

/// Leaves a key that no reader knows to the gate, if it or its value may be a rule.
fn note_unknown_key(raw: &mut RawPuzzle, key: &str, value: &str) {
    if may_state_rule(key, value) {
        raw.unapplied.push(format!("the unknown key `{}: {}`", excerpt(key), excerpt(value)));
    } else {
        raw.mentions.push(("unknown key", format!("{key}: {value}")));
    }
}

/// Where each cell of each cage stands in the text.
fn cell_spans(text: &str) -> CellSpans {
    #[derive(Deserialize)]
    struct Boxes<'a> {
        #[serde(borrow)]
        boxes: Vec<Vec<&'a RawValue>>,
    }
    let points = parse::<Boxes>(text).map_or(Vec::new(), |found| found.boxes).into_iter().flatten();
    points.filter_map(|point| Some((parse::<Point>(point.get()).ok()?.cell(), Span::of(point.get())))).collect()
}

#[derive(Serialize)]
struct NativeOutput<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<&'a str>,
    #[serde(rename = "N")]
    size: usize,
    rules: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    diagonal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    givens: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    boxes: Vec<Vec<Point>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sums: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    constraints: Vec<ConstraintOutput<'a>>,
}

pub(crate) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    let points = |cage: &Cage| {
        cage.cells().iter().map(|cell| Point { x: Whole(cell.row as u32), y: Whole(cell.column as u32) }).collect()
    };
    let written = NativeOutput {
        label: puzzle.label(),
        author: puzzle.author(),
        notes: puzzle.notes(),
        size: puzzle.size(),
        rules: puzzle.kind().name(),
        block: unusual_blocks(puzzle).map(|shape| [shape.height, shape.width]),
        diagonal: puzzle.geometry().has_diagonals(),
        givens: puzzle.givens().filled().next().map(|_| puzzle.givens().to_string()),
        boxes: puzzle.cages().iter().map(points).collect(),
        sums: puzzle.cages().iter().map(|cage| cage.sum().unwrap_or(0)).collect(),
        regions: rule_lines::region_labels(puzzle),
        constraints: ConstraintOutput::list(puzzle),
    };
    Ok(json::to_string(&written))
}
