//! Reading a string's items.

use itertools::Itertools;

use super::clues::{
    add_automata, add_patterns, add_relations, add_rule, cell, each_cell_once, line, malformed, number, read_cells,
};
use super::items::{INDEXES, Item, MAX_SIZE, NEGATIVES, RULES, Split, diagonal_from, joined, read_short_cell};
use crate::format::text::shapes::rectangle;
use crate::format::text::{
    NamedCell, ParseError, Parsed, RawPuzzle, Settings, Span, excerpt, read_dimensions, unwrapped,
};
use crate::{BlockShape, Cell, Constraint, Digit, DigitSet, PuzzleKind, Rule};

pub(crate) fn read(text: &str, _: &Settings) -> Parsed {
    let split = Split::new(unwrapped(text));
    let find = |name: &str, parts: &[&str]| {
        split
            .items()
            .find(|item| item.name == name && item.parts.iter().map(|part| joined(part)).eq(parts.iter().copied()))
            .map(|item| item.text)
    };
    let mut raw = RawPuzzle::new(split.items().rfind(|item| item.name == "Shape").map_or(Ok(9), read_shape)?)?;
    raw.rules = find("NoBoxes", &[]).map(|_| PuzzleKind::Latin);
    raw.add_diagonals(find("Diagonal", &["1"]), find("Diagonal", &["-1"]));
    raw.reserve_constraints(split.items().filter(|item| item.parts.len() > 1).count());
    split.items().try_for_each(|item| read_item(&mut raw, item))?;
    // Two puzzles that were run together are all but sure to have no solution, so the gate can tell.
    if super::may_be_several(text) {
        raw.unapplied.push("a line break that may end a puzzle (put a blank line between puzzles)".into());
    }
    if let Some(text) = find("AntiConsecutive", &[]) {
        // This one holds across dots too, which exempt their cells from a negative constraint.
        let dots = raw.constraints.iter().filter(|dot| [Rule::DIFFERENCE, Rule::RATIO].contains(&dot.rule()));
        for apart in
            dots.map(|dot| Constraint::new(Rule::WHISPER, dot.cells().iter().copied()).with_value(2)).collect_vec()
        {
            raw.add_constraint(apart, text, &[]);
        }
    }
    Ok(raw)
}

fn read_item(raw: &mut RawPuzzle, Item { text, name, parts }: Item) -> Result<(), ParseError> {
    if matches!(name, "" | "Given") {
        return parts.iter().filter(|part| !part.is_empty()).try_for_each(|part| add_given(raw, part));
    }
    if let Some(&(_, rule, kind, value)) = RULES.iter().find(|(own, ..)| *own == name) {
        return add_rule(raw, rule, kind, value, text, parts);
    }
    if let Some((_, relations)) = NEGATIVES.iter().find(|(own, _)| *own == name && parts.is_empty()) {
        relations
            .iter()
            .for_each(|&rule| raw.add_constraint(Constraint::new(Rule::NEGATIVE, []).with_relation(rule), text, &[]));
        return Ok(());
    }
    let size = raw.size;
    let block = || {
        BlockShape::usual(size)
            .ok_or_else(|| ParseError::new(format!("`{name}` needs a size that has blocks")).at(text))
    };
    match (name, parts) {
        ("Shape", _) | ("NoBoxes", []) => {}
        ("Diagonal", [direction]) if matches!(&*joined(direction), "1" | "-1") => {}
        // ISS reads an empty sum as 0, which is none.
        ("Cage", ["", cells @ ..]) if !cells.is_empty() => add_cage(raw, 0, &read_cells(cells)?, text),
        ("Cage", [sum, cells @ ..]) => add_cage(raw, number(sum)?, &read_cells(cells)?, text),
        ("Jigsaw", [map] | [_, map]) => add_jigsaw(raw, map),
        ("DisjointSets", []) => raw.add_disjoint_groups(block()?, text),
        ("Windoku", []) => {
            let block = block()?;
            let corners = |side: usize| (1..size - side).step_by(side + 1);
            for (row, column) in corners(block.height).cartesian_product(corners(block.width)) {
                raw.add_distinct(rectangle(Cell::new(row, column), block, (1, 1)), text);
            }
        }
        ("PillArrow", [length, cells @ ..]) => {
            let (length, mut cells) = (number(length)?, read_cells(cells)?);
            let pill = cells.get_mut(..length as usize).unwrap_or_default();
            pill.sort_by_key(|&(cell, _)| cell);
            // Each cell after the first is one decimal digit.
            pill.iter().skip(1).for_each(|&(cell, name)| raw.add_candidates(cell, name, DigitSet::all(size.min(9))));
            raw.add_rule(Rule::ARROW, Some(length), text, &cells);
        }
        ("LittleKiller", [sum, first]) => {
            let cells =
                diagonal_from(cell(first)?, size).ok_or_else(|| ParseError::not(first, "the start of a diagonal"))?;
            raw.add_constraint(Constraint::new(Rule::LITTLE_KILLER, cells).with_value(number(sum)?), text, &[]);
        }
        ("Sandwich", [sum, name]) => {
            raw.add_constraint(Constraint::new(Rule::SANDWICH, line(name, size)?).with_value(number(sum)?), text, &[]);
        }
        ("Indexing", [kind, cells @ ..]) => {
            let index = INDEXES.iter().find(|(own, _)| *own == joined(kind));
            let &(_, rule) = index.ok_or_else(|| ParseError::not(kind, "a kind of index: R or C"))?;
            raw.add_rule(rule, None, text, &read_cells(cells)?);
        }
        ("Pair" | "PairX" | "Binary" | "BinaryX", [key, lines @ ..]) => add_relations(raw, name, key, lines, text)?,
        ("Regex", [code, lines @ ..]) => add_patterns(raw, code, lines, text)?,
        ("NFA", [code, lines @ ..]) => add_automata(raw, code, lines, text)?,
        ("Quad", [corner, digits @ ..]) => {
            let cells = rectangle(cell(corner)?, BlockShape { height: 2, width: 2 }, (1, 1));
            let digits: Vec<Digit> = digits.iter().map(|digit| number(digit)).try_collect()?;
            raw.add_constraint(Constraint::new(Rule::QUAD, cells).with_digits(digits), text, &[]);
        }
        ("Cage" | "NoBoxes" | "Diagonal" | "Jigsaw" | "PillArrow" | "LittleKiller" | "Sandwich" | "Quad", _)
        | ("Indexing" | "Pair" | "PairX" | "Binary" | "BinaryX" | "Regex" | "NFA", _) => return Err(malformed(text)),
        _ => return Err(ParseError::unsupported(name).at(text.split('~').next().unwrap_or(text))),
    }
    Ok(())
}

/// A cell that a cage lists twice counts twice towards its sum.
fn add_cage(raw: &mut RawPuzzle, sum: u32, cells: &[NamedCell], text: &str) {
    let different = each_cell_once(cells.to_vec());
    if different.len() == cells.len() || sum == 0 {
        return raw.add_overlapping_cage(&different, Some(sum), text);
    }
    raw.warnings.push(format!("`.{}` lists a cell twice, so its sum counts that cell twice", excerpt(text)));
    raw.add_rule(Rule::SUM, Some(sum), text, cells);
    raw.add_rule(Rule::DISTINCT, None, text, &different);
}

/// The size. The digits may be stated too, if they are the usual ones.
fn read_shape(item: Item) -> Result<usize, ParseError> {
    let parts = item.parts.iter().map(|part| joined(part)).collect_vec();
    let are_usual =
        |size: usize| parts[1..].iter().all(|digits| digits.strip_prefix("1-").unwrap_or(digits) == size.to_string());
    match parts.first().and_then(|shape| read_dimensions(shape)) {
        Some((height, width)) if height == width && (1..=MAX_SIZE).contains(&height) && are_usual(height) => Ok(height),
        _ => Err(ParseError::new(format!("the shape `{}` is not supported", excerpt(&parts.join("~"))))
            .help(format!("the grid must be a square of up to {MAX_SIZE}x{MAX_SIZE}, with as many digits as rows"))
            .at(item.text)),
    }
}

/// Reads a cell with its digit or its candidates: `R1C2_5`, `R1C2_1_3`.
fn read_given(part: &str, size: usize) -> Result<(Cell, DigitSet), ParseError> {
    if let [ref name @ .., b'_', digit @ b'1'..=b'9'] = *part.as_bytes()
        && let Some(cell) = read_short_cell(name)
        && usize::from(digit - b'0') <= size
    {
        return Ok((cell, DigitSet::of(digit - b'0')));
    }
    read_any_given(part, size)
}

fn read_any_given(part: &str, size: usize) -> Result<(Cell, DigitSet), ParseError> {
    let (name, digits) = part.split_once(['_']).unwrap_or((part, ""));
    let digit = |digit| number::<Digit>(digit).ok().filter(|&digit| (1..=size).contains(&digit.into()));
    let (cell, digits) = (cell(name)?, digits.split(['_']).map(digit).collect::<Option<DigitSet>>());
    Ok((cell, digits.ok_or_else(|| ParseError::not(part, &format!("a cell with digits from 1 to {size}")))?))
}

fn add_given(raw: &mut RawPuzzle, part: &str) -> Result<(), ParseError> {
    let (cell, digits) = read_given(part, raw.size)?;
    let is_new = raw.givens.as_ref().and_then(|givens| givens.get(cell)).is_none_or(|given| digits.contains(given));
    match digits.single() {
        Some(digit) if is_new => raw.add_given(cell, part, digit)?,
        _ => raw.add_candidates(cell, part, digits),
    }
    Ok(())
}

/// Regions replace blocks that are switched off, and otherwise add to them. One label may be for the cells in none.
fn add_jigsaw(raw: &mut RawPuzzle, map: &str) {
    let labels = joined(map);
    let (labels, size) = (labels.as_bytes(), raw.size);
    let mut counts = [0u32; 1 << u8::BITS];
    labels.iter().for_each(|&label| counts[usize::from(label)] += 1);
    let others = counts.iter().filter(|&&count| count != 0 && count != size as u32).count();
    let has_blocks = raw.rules.is_none() && BlockShape::usual(size).is_some();
    // The model words the error of a map that is malformed.
    if labels.len() != size * size || others > 1 || (others == 0 && !has_blocks && raw.regions.is_none()) {
        raw.regions = Some((labels.iter().map(|&label| label.into()).collect(), Span::of(map)));
        return;
    }
    for label in labels.iter().filter(|&&label| counts[usize::from(label)] == size as u32).unique() {
        let cells = labels.iter().positions(|own| own == label).map(|index| Cell::new(index / size, index % size));
        raw.add_distinct(cells.collect(), map);
    }
}
