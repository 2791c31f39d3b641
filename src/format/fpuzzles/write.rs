//! Writing the object.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::keys::{DIRECTIONS, Payload, RULES};
use crate::format::text::figures::{Diagonal, disjoint_groups, have_same_cells, lone_diagonal, outlines};
use crate::format::text::{
    Unsupported, allowed_digits, json, refuse_if, require_usual_blocks, rules_in_words, with_merged_clues,
};
use crate::{BlockShape, Cell, Colour, Constraint, Description, Mark, Puzzle, Rule};

/// The sizes that the editor offers.
const SIZES: std::ops::RangeInclusive<usize> = 3..=16;

/// An object whose keys keep their order.
struct OrderedObject(Vec<(&'static str, Value)>);

impl OrderedObject {
    /// Adds an item to a key's list.
    fn push(&mut self, key: &'static str, item: Value) {
        match self.0.iter_mut().find(|(own, _)| *own == key) {
            Some((_, Value::Array(items))) if item.is_string() && items.contains(&item) => {}
            Some((_, Value::Array(items))) => items.push(item),
            _ => self.0.push((key, json!([item]))),
        }
    }

    fn switch_on(&mut self, key: &'static str) {
        self.0.retain(|(own, _)| *own != key);
        self.0.push((key, json!(true)));
    }
}

impl Serialize for OrderedObject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key, value)))
    }
}

pub(crate) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    let size = puzzle.size();
    refuse_if(!SIZES.contains(&size), "a grid smaller than 3x3 or larger than 16x16")?;
    if !puzzle.has_regions() {
        require_usual_blocks(puzzle)?;
    }
    let puzzle = &with_merged_clues(puzzle)?;
    let cells: Vec<Value> = puzzle.geometry().cells().map(|cell| grid_cell(puzzle, cell)).collect::<Result<_, _>>()?;
    let diagonal = json!(puzzle.geometry().has_diagonals().then_some(true));
    let mut object = OrderedObject(vec![
        ("size", json!(size)),
        ("title", json!(puzzle.label())),
        ("author", json!(puzzle.author())),
        ("ruleset", json!([&*rules_in_words(puzzle)].into_iter().chain(puzzle.notes()).join("\n"))),
        ("grid", cells.chunks(size).collect()),
        ("diagonal+", diagonal.clone()),
        ("diagonal-", diagonal),
    ]);
    let (outlines, disjoint_groups) = (outlines(puzzle), disjoint_groups(puzzle));
    for outline in &outlines {
        object.push("killercage", with_value(json!({"cells": names(outline.cells)}), outline.sum));
    }
    let is_outline = |own: &Constraint| {
        let has_sum = |sum| own.rule() == Rule::SUM && own.value() == sum;
        // SudokuPad takes an extra region for a house, and checks its total.
        (own.rule() == Rule::DISTINCT && own.cells().len() != size)
            || outlines.iter().any(|outline| has_sum(outline.sum) && have_same_cells(outline.cells, own.cells()))
    };
    let mut margins = Margins::default();
    // A sandwich has one place in the margin, while a little killer may stand at either end.
    let described = puzzle.constraints().iter().zip(puzzle.descriptions());
    let (last, first): (Vec<_>, Vec<_>) = described.partition(|(own, _)| own.rule() == Rule::LITTLE_KILLER);
    for (constraint, description) in first.into_iter().chain(last) {
        match lone_diagonal(constraint, puzzle) {
            Some(Diagonal::Rising) => object.switch_on("diagonal+"),
            Some(Diagonal::Falling) => object.switch_on("diagonal-"),
            None if disjoint_groups.contains(&constraint) => object.switch_on("disjointgroups"),
            None if constraint.rule() == Rule::CANDIDATES || is_outline(constraint) => {}
            None if constraint.rule() == Rule::NEGATIVE => {
                add_negative(&mut object, constraint, puzzle).ok_or(Unsupported(description.name))?;
            }
            None => add_constraint(&mut object, &mut margins, constraint, &description, size)?,
        }
    }
    Ok(json::to_string(&object))
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| cell.to_string().to_uppercase()).collect()
}

fn with_value(mut clue: Value, value: Option<impl ToString>) -> Value {
    if let Some(value) = value {
        clue["value"] = json!(value.to_string());
    }
    clue
}

fn grid_cell(puzzle: &Puzzle, cell: Cell) -> Result<Value, Unsupported> {
    let (size, given) = (puzzle.size(), puzzle.givens().get(cell));
    let marks = puzzle.constraints().iter().filter(|own| own.rule() == Rule::CANDIDATES && own.cells().contains(&cell));
    let marks = marks.filter_map(|marks| allowed_digits(marks, size)).reduce(|a, b| a & b);
    let is_impossible =
        marks.is_some_and(|marks| marks.is_empty() || given.is_some_and(|digit| !marks.contains(digit)));
    refuse_if(is_impossible, "a cell that can hold no digit")?;
    let mut object = match (given, marks) {
        (Some(digit), _) => json!({"value": digit, "given": true}),
        // The editor reads the first key, and SudokuPad only the second.
        (None, Some(marks)) => {
            let marks = Vec::from_iter(marks.iter());
            json!({"givenPencilMarks": marks, "centerPencilMarks": marks})
        }
        (None, None) => json!({}),
    };
    let usual = BlockShape::usual(size).map_or(cell.row, |block| block.block_of(cell));
    if let Some(region) = puzzle.region_of(cell).filter(|&region| region != usual) {
        object["region"] = json!(region);
    }
    Ok(object)
}

/// Gives `None` if the editor has no way to say it.
fn add_negative(object: &mut OrderedObject, negative: &Constraint, puzzle: &Puzzle) -> Option<()> {
    let of_rule = |rule| puzzle.constraints().iter().filter(move |own| own.rule() == rule);
    match (negative.relation()?.name(), negative.value()) {
        ("difference", None | Some(1)) => object.switch_on("nonconsecutive"),
        ("xv", None) => object.push("negative", json!("xv")),
        ("ratio", _) => {
            // The editor denies each ratio that some dot has, or else the usual one.
            let ratio = |own: &Constraint| own.value().unwrap_or(2);
            let denied = of_rule(Rule::NEGATIVE).filter(|own| own.relation() == Some(Rule::RATIO)).map(ratio);
            let marked = of_rule(Rule::RATIO).map(ratio).pad_using(1, |_| 2);
            (BTreeSet::from_iter(denied) == BTreeSet::from_iter(marked))
                .then(|| object.push("negative", json!("ratio")))?;
        }
        _ => return None,
    }
    Some(())
}

fn add_constraint(
    object: &mut OrderedObject,
    margins: &mut Margins,
    constraint: &Constraint,
    description: &Description,
    size: usize,
) -> Result<(), Unsupported> {
    let (rule, cells, value) = (constraint.rule(), constraint.cells(), constraint.stated_value(size));
    let unsupported = || Unsupported(description.name.clone());
    let &(key, _, shape) = RULES.iter().find(|&&(_, own, _)| own == rule).ok_or_else(unsupported)?;
    match shape {
        Payload::Switch => object.switch_on(key),
        Payload::Cell => cells.iter().for_each(|&cell| object.push(key, json!({"cell": names(&[cell])[0]}))),
        Payload::Cells if rule.0.border_relation().is_some() && !cells[0].touches(cells[1]) => {
            return Err(unsupported());
        }
        Payload::Cells if rule == Rule::XV => {
            object.push(key, json!({"cells": names(cells), "value": if value == Some(5) { "V" } else { "X" }}))
        }
        Payload::Cells if rule == Rule::QUAD => {
            object.push(key, json!({"cells": names(cells), "values": constraint.digits()}))
        }
        Payload::Cells => object.push(key, with_value(json!({"cells": names(cells)}), value)),
        Payload::Lines => object.push(key, with_value(json!({"lines": [names(cells)]}), value)),
        Payload::UndrawnLines => {
            object.push(key, with_value(json!({"lines": [names(cells)]}), value));
            let colour = colour_code(description.colour().unwrap_or(Colour::Grey));
            object.push(
                "line",
                json!({"lines": [names(cells)], "outlineC": colour, "width": 0.25, "isNewConstraint": true}),
            );
        }
        Payload::Arrow => {
            let (bulb, shaft) = cells.split_at(constraint.number() as usize);
            let start = bulb.iter().min_by_key(|cell| cell.distance(shaft[0])).ok_or_else(unsupported)?;
            object.push(key, json!({"cells": names(bulb), "lines": [names(&[&[*start], shaft].concat())]}));
        }
        Payload::Margin | Payload::Diagonal => {
            let [Mark::Outside { step, .. }] = description.marks[..] else { return Err(unsupported()) };
            let no_room = || Unsupported(format!("{}, whose place in the margin is taken", description.name));
            let end = margins.take(constraint, step).ok_or_else(no_room)?;
            let mut clue = with_value(json!({"cell": end.place()}), value);
            if let Some((direction, _)) = DIRECTIONS.iter().find(|&&(_, step)| step == end.step) {
                clue["direction"] = json!(direction);
                clue["cells"] = names(&end.cells);
            }
            object.push(key, clue);
        }
    }
    Ok(())
}

/// The first three are the colours of the editor's own lines.
fn colour_code(colour: Colour) -> &'static str {
    match colour {
        Colour::Green => "#67F067",
        Colour::Purple => "#F067F0",
        Colour::Blue => "#2ECBFF",
        Colour::Grey => "#CFCFCF",
        Colour::Orange => "#FFA040",
        Colour::Red => "#F86060",
        Colour::Teal => "#33BBAA",
        Colour::Pink => "#FFB0D0",
        Colour::Brown => "#B88858",
        Colour::Yellow => "#F0DC50",
        Colour::Navy => "#5060C0",
        Colour::Black => "#404040",
    }
}

/// A row, column or diagonal, as it is seen from one of its ends.
struct End {
    cells: Vec<Cell>,
    step: (isize, isize),
}

impl End {
    /// The clue stands one step before the first cell, and rows and columns count from 1.
    fn place(&self) -> String {
        let (first, (rows, columns)) = (self.cells[0], self.step);
        format!("R{}C{}", first.row as isize + 1 - rows, first.column as isize + 1 - columns)
    }
}

/// The places outside the grid that hold a clue.
#[derive(Default)]
struct Margins(Vec<String>);

impl Margins {
    /// Finds a free end for a clue whose cells go by this step.
    fn take(&mut self, constraint: &Constraint, step: (isize, isize)) -> Option<End> {
        let near = End { cells: constraint.cells().to_vec(), step };
        let far = End { cells: near.cells.iter().rev().copied().collect(), step: (-step.0, -step.1) };
        let ends = match constraint.rule() == Rule::SANDWICH {
            // Solvers expect it at the top or on the left.
            true => vec![if step.0 + step.1 > 0 { near } else { far }],
            false => vec![near, far],
        };
        let end = ends.into_iter().find(|end| !self.0.contains(&end.place()))?;
        self.0.push(end.place());
        Some(end)
    }
}
