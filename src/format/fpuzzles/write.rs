//! Writing the object.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::{Value, json};

use super::drawing::draw;
use super::keys::{DIRECTIONS, Payload, REDRAWN, RULES, TYPED_RULES};
use super::object::{OrderedObject, names, place_before, with_value};
use crate::format::text::figures::{Diagonal, disjoint_groups, is_outline, lone_diagonal, outlines};
use crate::format::text::{
    Unsupported, allowed_digits, constraint_line, json, refuse_if, require_usual_blocks, rules_in_words,
    with_merged_clues,
};
use crate::model::CellOrder;
use crate::{BlockShape, Cell, Constraint, Description, Grid, Mark, Puzzle, Rule};

/// The sizes that the editor offers.
const SIZES: std::ops::RangeInclusive<usize> = 3..=16;

/// The program that will open the object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    /// It solves, so it must know every rule.
    Editor,
    /// It only shows the puzzle, so a drawing and a sentence will do for a rule.
    SudokuPad,
}

/// With the `solution`, the site can confirm a solve.
pub(crate) fn write(puzzle: &Puzzle, solution: Option<&Grid>, target: Target) -> Result<String, Unsupported> {
    let size = puzzle.size();
    refuse_if(!SIZES.contains(&size), "a grid smaller than 3x3 or larger than 16x16")?;
    if !puzzle.has_regions() && target == Target::Editor {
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
    let (mut margins, mut typed) = (Margins::default(), Vec::new());
    // Other clues have one place in the margin, while a little killer may stand at either end.
    let described = puzzle.constraints().iter().zip(puzzle.descriptions());
    let (last, first): (Vec<_>, Vec<_>) = described.partition(|(own, _)| own.rule() == Rule::LITTLE_KILLER);
    for (constraint, description) in first.into_iter().chain(last) {
        let end = margins.take(constraint, &description)?;
        let keyed = match lone_diagonal(constraint, puzzle) {
            Some(Diagonal::Rising) => Some(Keyed::Switch("diagonal+")),
            Some(Diagonal::Falling) => Some(Keyed::Switch("diagonal-")),
            None if disjoint_groups.contains(&constraint) => Some(Keyed::Switch("disjointgroups")),
            None if constraint.rule() == Rule::CANDIDATES || is_outline(constraint, &outlines, size) => continue,
            None if constraint.rule() == Rule::NEGATIVE => keyed_negative(constraint, puzzle),
            None => keyed(constraint, end, size),
        };
        match keyed {
            Some(Keyed::Switch(key)) => object.switch_on(key),
            Some(Keyed::Items(key, items)) => {
                items.into_iter().for_each(|item| object.push(key, item));
                redraw(&mut object, constraint, &description, size);
            }
            None if target == Target::Editor => return Err(Unsupported(description.name)),
            None => {
                let is_unexplained = constraint.automaton().is_some() && puzzle.notes().is_none();
                refuse_if(is_unexplained, &format!("{} without notes that put it into words", description.name))?;
                draw(&mut object, &description, constraint.rule().name());
                typed.push(constraint.clone());
            }
        }
    }
    constraint_line::write(&typed, size).into_iter().for_each(|line| object.push(TYPED_RULES, json!(line)));
    object.0.push(("solution", json!(solution.map(Grid::digits))));
    Ok(json::to_string(&object))
}

/// A constraint as the editor says it.
enum Keyed {
    Switch(&'static str),
    Items(&'static str, Vec<Value>),
}

/// Draws a constraint whose key is not drawn.
fn redraw(object: &mut OrderedObject, constraint: &Constraint, description: &Description, size: usize) {
    if let Some(&(rule, name)) = REDRAWN.iter().find(|(rule, _)| *rule == constraint.rule()) {
        // The script drops a whisper with an unusual gap, so it must not know that one's drawing.
        let is_unusual = rule == Rule::WHISPER && constraint.stated_value(size).is_some();
        draw(object, description, if is_unusual { rule.name() } else { name });
    }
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
    match puzzle.region_of(cell) {
        Some(region) if region != usual => object["region"] = json!(region),
        None if BlockShape::usual(size).is_some() => object["region"] = Value::Null,
        _ => {}
    }
    Ok(object)
}

/// Gives `None` if the editor has no way to say it.
fn keyed_negative(negative: &Constraint, puzzle: &Puzzle) -> Option<Keyed> {
    let of_rule = |rule| puzzle.constraints().iter().filter(move |own| own.rule() == rule);
    let denies = |name: &str| Keyed::Items("negative", vec![json!(name)]);
    match (negative.relation()?.name(), negative.value()) {
        ("difference", None | Some(1)) => Some(Keyed::Switch("nonconsecutive")),
        ("xv", None) => Some(denies("xv")),
        ("ratio", _) => {
            // The editor denies each ratio that some dot has, or else the usual one.
            let ratio = |own: &Constraint| own.value().unwrap_or(2);
            let denied = of_rule(Rule::NEGATIVE).filter(|own| own.relation() == Some(Rule::RATIO)).map(ratio);
            let marked = of_rule(Rule::RATIO).map(ratio).pad_using(1, |_| 2);
            (BTreeSet::from_iter(denied) == BTreeSet::from_iter(marked)).then(|| denies("ratio"))
        }
        _ => None,
    }
}

/// Likewise for any other constraint. One in the margin stands at the `end`.
fn keyed(constraint: &Constraint, end: Option<End>, size: usize) -> Option<Keyed> {
    let (rule, cells, value) = (constraint.rule(), constraint.cells(), constraint.stated_value(size));
    let &(key, _, payload) = RULES.iter().find(|&&(_, own, _)| own == rule)?;
    let item = match payload {
        Payload::Switch => return Some(Keyed::Switch(key)),
        Payload::Cell => {
            return Some(Keyed::Items(key, cells.iter().map(|&cell| json!({"cell": names(&[cell])[0]})).collect()));
        }
        Payload::Cells if rule.0.border_relation().is_some() && !cells[0].touches(cells[1]) => return None,
        Payload::Cells if rule == Rule::XV => {
            json!({"cells": names(cells), "value": if value == Some(5) { "V" } else { "X" }})
        }
        Payload::Cells if rule == Rule::QUAD => json!({"cells": names(cells), "values": constraint.digits()}),
        Payload::Cells => with_value(json!({"cells": names(cells)}), value),
        // Of the lines, only a whisper has its value read.
        Payload::Lines if value.is_some() && rule != Rule::WHISPER => return None,
        Payload::Lines => with_value(json!({"lines": [names(cells)]}), value),
        Payload::Clone => {
            let groups = constraint.groups()?;
            json!({"cells": names(groups[0]), "cloneCells": names(groups[1])})
        }
        Payload::Arrow => {
            let (bulb, shaft) = cells.split_at(constraint.number() as usize);
            let start = bulb.iter().min_by_key(|cell| cell.distance(shaft[0]))?;
            json!({"cells": names(bulb), "lines": [names(&[&[*start], shaft].concat())]})
        }
        Payload::Margin | Payload::Diagonal => {
            let end = end?;
            let mut clue = with_value(json!({"cell": end.place()}), value);
            if let Some((direction, _)) = DIRECTIONS.iter().find(|&&(_, step)| step == end.step) {
                clue["direction"] = json!(direction);
                clue["cells"] = names(&end.cells);
            }
            clue
        }
    };
    Some(Keyed::Items(key, vec![item]))
}

/// A row, column or diagonal, as it is seen from one of its ends.
struct End {
    cells: Vec<Cell>,
    step: (isize, isize),
}

impl End {
    fn place(&self) -> String {
        place_before(self.cells[0], self.step)
    }
}

/// The places outside the grid that hold a clue.
#[derive(Default)]
struct Margins(Vec<String>);

impl Margins {
    /// Finds a free end for a constraint, if it stands in the margin.
    fn take(&mut self, constraint: &Constraint, description: &Description) -> Result<Option<End>, Unsupported> {
        let [Mark::Outside { step, .. }] = description.marks[..] else { return Ok(None) };
        let near = End { cells: constraint.cells().to_vec(), step };
        let far = End { cells: near.cells.iter().rev().copied().collect(), step: (-step.0, -step.1) };
        let ends = if constraint.rule().signature().order == CellOrder::Fixed {
            vec![near]
        } else if constraint.rule() == Rule::SANDWICH {
            // Solvers expect it at the top or on the left.
            vec![if step.0 + step.1 > 0 { near } else { far }]
        } else {
            vec![near, far]
        };
        let no_room = || Unsupported(format!("{}, whose place in the margin is taken", description.name));
        let end = ends.into_iter().find(|end| !self.0.contains(&end.place())).ok_or_else(no_room)?;
        self.0.push(end.place());
        Ok(Some(end))
    }
}
