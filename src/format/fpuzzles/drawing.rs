//! A constraint's marks as the editor's cosmetic shapes, which SudokuPad draws too.

use serde_json::{Value, json};

use super::object::{OrderedObject, names, place_before};
use crate::{Cell, Colour, Description, Mark, OutsideStyle, Sign};

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";

/// Lets the grid's lines and digits show through a tint.
const TINT_OPACITY: &str = "55";

/// Adds the shapes. Each names the `rule` that it repeats, so that no reader takes it for a rule of its own.
pub(super) fn draw(object: &mut OrderedObject, description: &Description, rule: &str) {
    let colour = colour_code(description.colour().unwrap_or(Colour::Grey));
    for (key, mut shape) in description.marks.iter().flat_map(|mark| shapes(mark, colour, rule)) {
        shape["fromConstraint"] = json!(rule);
        // The script for lockout lines knows its drawings by a key of its own.
        if rule == "Lockout" {
            shape["isLLConstraint"] = json!(true);
        }
        object.push(key, shape);
    }
}

/// A key, and an item for its list.
type Shape = (&'static str, Value);

fn shapes(mark: &Mark, colour: &str, rule: &str) -> Vec<Shape> {
    match *mark {
        Mark::Line { ref cells, .. } => {
            vec![("line", json!({"lines": [names(cells)], "outlineC": colour, "width": 0.25}))]
        }
        Mark::Arrow { ref cells } => cells.last_chunk().map(|&end| chevron(end, "#606060")).into_iter().collect(),
        Mark::Ring(ref cells) => {
            let rim = if colour == colour_code(Colour::Grey) { BLACK } else { colour };
            vec![("circle", figure(cells, 0.8, WHITE, rim))]
        }
        Mark::Diamond(cell) => {
            let mut square = figure(&[cell], 0.6, WHITE, colour);
            square["angle"] = json!(45);
            vec![("rectangle", square)]
        }
        Mark::Tint { ref cells, .. } if rule.ends_with("Indexer") => {
            vec![("cage", json!({"cells": names(cells), "outlineC": colour, "fontC": BLACK}))]
        }
        Mark::Tint { ref cells, .. } => {
            let tint = format!("{colour}{TINT_OPACITY}");
            cells.iter().map(|&cell| ("rectangle", figure(&[cell], 1.0, &tint, &tint))).collect()
        }
        Mark::Cage { ref cells, ref label, .. } => {
            let cage =
                json!({"cells": names(cells), "value": label, "outlineC": BLACK, "fontC": BLACK, "unique": false});
            vec![("cage", cage)]
        }
        Mark::Between { cells, sign: Sign::Greater } => vec![chevron(cells, BLACK)],
        Mark::Outside { cell, step, value, style } => {
            let text = |value: String, size: f64| {
                ("text", json!({"cells": [place_before(cell, step)], "value": value, "fontC": BLACK, "size": size}))
            };
            let framed = |frame: char| vec![text(frame.into(), 1.2), text(value.to_string(), 0.7)];
            match style {
                OutsideStyle::Plain => vec![text(value.to_string(), 1.0)],
                OutsideStyle::Hash => vec![text(format!("#{value}"), 0.8)],
                OutsideStyle::Circle => framed('◯'),
                OutsideStyle::Square => framed('▯'),
                OutsideStyle::Diamond => vec![text('◇'.into(), 1.7), text(value.to_string(), 0.6)],
            }
        }
        // The rules that have these marks have keys, which are drawn.
        Mark::Disc(_) | Mark::Square(_) | Mark::Candidates { .. } | Mark::Shade(_) => Vec::new(),
        Mark::Extreme { .. } | Mark::Between { .. } | Mark::Corner { .. } => Vec::new(),
    }
}

/// A circle or a square, `width` cells wide.
fn figure(cells: &[Cell], width: f64, fill: &str, rim: &str) -> Value {
    json!({"cells": names(cells), "baseC": fill, "outlineC": rim, "fontC": BLACK, "width": width, "height": width})
}

/// A `>` halfway between two cells, which points at the second.
fn chevron(cells @ [from, to]: [Cell; 2], colour: &str) -> Shape {
    let (down, right) = (to.row as f64 - from.row as f64, to.column as f64 - from.column as f64);
    let angle = down.atan2(right).to_degrees().round() as i32;
    ("text", json!({"cells": names(&cells), "value": ">", "fontC": colour, "size": 0.8, "angle": angle}))
}

/// Green, purple, blue, teal, peach and lavender are the colours of the lines that solvers know.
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
        Colour::Peach => "#FFCCAA",
        Colour::Lavender => "#CDB1EC",
        Colour::Black => "#404040",
    }
}
