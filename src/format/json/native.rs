//! The native object: SumoKuBot's shape, with optional additions.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::frame::MAX_DEPTH;
use super::{array, is_set, parse, text_of, unquoted};
use crate::format::draft::{Draft, names_a_variant, read_rules};
use crate::format::error::{Fault, Spot, counted};
use crate::format::source::Passage;
use crate::format::writer::unusual_blocks;
use crate::format::{ReadError, ReadOptions, Record, fpuzzles};
use crate::{BlockShape, Cage, Cell, Puzzle};

/// A cell: `x` is its row and `y` its column, from 0.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(expecting = "a cell such as {\"x\": 0, \"y\": 1}")]
struct Point {
    #[serde(alias = "X")]
    x: usize,
    #[serde(alias = "Y")]
    y: usize,
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

/// An object's fields. The small ones stay as text, so that a fault in one can be marked.
#[derive(Default)]
pub(super) struct Object<'a> {
    boxes: Option<Vec<Vec<Point>>>,
    sums: Option<Vec<Option<u32>>>,
    /// Every other key with its value.
    others: Vec<(Cow<'a, str>, &'a RawValue)>,
}

const KEYS: &[&str] = &["N", "label", "rules", "givens", "diagonal", "block", "solution"];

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
            let is_repeated = if key.eq_ignore_ascii_case("boxes") {
                std::mem::replace(&mut self.boxes, map.next_value()?).is_some()
            } else if key.eq_ignore_ascii_case("sums") {
                std::mem::replace(&mut self.sums, map.next_value()?).is_some()
            } else {
                let is_repeated = is_known(&key) && self.get(&key).is_some();
                self.others.push((key.clone(), map.next_value()?));
                is_repeated
            };
            if is_repeated {
                return Err(de::Error::custom(format!("the key \"{key}\" stands twice")));
            }
        }
        Ok(self)
    }
}

fn is_known(key: &str) -> bool {
    KEYS.iter().any(|known| known.eq_ignore_ascii_case(key))
}

impl<'a> Object<'a> {
    /// Whether no value is long enough to be nested too deep.
    pub(super) fn is_shallow(&self) -> bool {
        self.others.iter().all(|(_, value)| value.get().len() < MAX_DEPTH || value.get().starts_with('"'))
    }

    pub(super) fn unknown_keys(&self) -> Vec<Cow<'a, str>> {
        let keys = self.others.iter().map(|(key, _)| key);
        keys.filter(|key| !is_known(key) && !self.is_fpuzzles()).cloned().collect()
    }

    fn get(&self, key: &str) -> Option<&'a RawValue> {
        let mut set = self.others.iter().filter(|(_, value)| value.get() != "null");
        set.find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
    }

    fn is_fpuzzles(&self) -> bool {
        self.get("N").is_none() && self.get("size").is_some() && self.get("grid").is_some()
    }

    pub(super) fn finish(self, passage: &Passage, options: &ReadOptions) -> Result<Record, ReadError> {
        let draft = || self.draft(&passage.text, options).map_err(|fault| fault.within(passage));
        // Finding where each cell stands takes a second pass, which only a faulty puzzle pays for.
        draft()?.finish(options, passage).or_else(|error| match mentions(&passage.text) {
            mentions if mentions.is_empty() => Err(error),
            mentions => Draft { mentions, ..draft()? }.finish(options, passage),
        })
    }

    fn draft(&self, text: &str, options: &ReadOptions) -> Result<Draft, Fault> {
        if self.is_fpuzzles() {
            return fpuzzles::read(text);
        }
        if let Some((key, value)) =
            self.others.iter().find(|(key, value)| names_a_variant_if_unknown(key) && is_set(value))
        {
            return Err(Fault::unsupported(key).at(value.get()));
        }
        let missing = || Fault::new("the JSON object has no \"N\"").help("give the size of the grid, as in \"N\": 9");
        let size = self.get("N").ok_or_else(missing)?.get();
        let mut draft = Draft::new(parse(size)?).map_err(|fault| fault.at(size))?;
        draft.label = self.get("label").and_then(text_of);
        draft.rules = self.get("rules").map(|rules| read_rules(unquoted(rules))).transpose()?;
        draft.diagonal = self.get("diagonal").map_or(Ok(false), |diagonal| parse(diagonal.get()))?;
        if let Some(block) = self.get("block") {
            if let Some(rules) = draft.rules.filter(|rules| !rules.has_blocks()) {
                return Err(Fault::new(format!("the {rules} rules have no blocks")).at(block.get()));
            }
            let [height, width] = parse(block.get())?;
            draft.block = Some(BlockShape { height, width });
        }
        let grid = |key| self.get(key).filter(|value| is_set(value)).map(|value| array::read(value, &options.symbols));
        draft.givens = grid("givens").transpose()?;
        draft.solution = grid("solution");
        draft.cages = self.cages(draft.size, text)?;
        draft.may_lack_blocks = true;
        Ok(draft)
    }

    fn cages(&self, size: usize, text: &str) -> Result<Vec<Cage>, Fault> {
        let boxes = self.boxes.as_deref().unwrap_or_default();
        if let Some(sums) = self.sums.as_ref().filter(|sums| sums.len() != boxes.len()) {
            let (cages, sums) = (counted(boxes.len(), "cage"), counted(sums.len(), "sum"));
            let fault = Fault::new(format!("\"boxes\" has {cages}, but \"sums\" has {sums}"));
            let fault = fault.help("give the sums in the order of the cages, with 0 for a cage that has none");
            return Err(fault.at(text.matches("\"sums\"").next().unwrap_or(text)));
        }
        let coordinates = || boxes.iter().flatten().flat_map(|point| [point.x, point.y]);
        if coordinates().max() == Some(size) && coordinates().min() > Some(0) {
            let last = mentions(text).into_iter().find(|(cell, _)| cell.row.max(cell.column) == size);
            let fault = Fault::new("the cells seem to count from 1, but \"x\" and \"y\" count from 0");
            return Err(fault.help("take 1 from every x and y").at_spot(last.map(|(_, spot)| spot)));
        }
        let sum = |index: usize| self.sums.as_ref().and_then(|sums| sums[index]);
        let cage =
            |(index, points): (usize, &Vec<Point>)| Cage::new(points.iter().map(|&point| point.into()), sum(index));
        Ok(boxes.iter().enumerate().map(cage).collect())
    }
}

fn names_a_variant_if_unknown(key: &str) -> bool {
    !is_known(key) && (names_a_variant(key) || key.eq_ignore_ascii_case("cages"))
}

/// Where each cell of each cage stands in the text.
fn mentions(text: &str) -> Vec<(Cell, Spot)> {
    #[derive(Deserialize)]
    struct Boxes<'a> {
        #[serde(borrow)]
        boxes: Vec<Vec<&'a RawValue>>,
    }
    let points = parse::<Boxes>(text).map_or(Vec::new(), |found| found.boxes).into_iter().flatten();
    points.filter_map(|point| Some((parse::<Point>(point.get()).ok()?.into(), Spot::of(point.get())))).collect()
}

#[derive(Serialize)]
struct Written<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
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
}

pub(in crate::format) fn write(puzzle: &Puzzle) -> String {
    let points = |cage: &Cage| cage.cells().iter().map(|cell| Point { x: cell.row, y: cell.column }).collect();
    let written = Written {
        label: puzzle.label(),
        size: puzzle.size(),
        rules: puzzle.rules().name(),
        block: unusual_blocks(puzzle).map(|shape| [shape.height, shape.width]),
        diagonal: puzzle.geometry().has_diagonals(),
        givens: puzzle.givens().filled().next().map(|_| puzzle.givens().to_string()),
        boxes: puzzle.cages().iter().map(points).collect(),
        sums: puzzle.cages().iter().map(|cage| cage.sum().unwrap_or(0)).collect(),
    };
    super::to_string(&written)
}
